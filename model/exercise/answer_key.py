"""The recorded answers that a student's functions are compared with.

Only inputs and answers are stored, so a student's copy can check itself without holding a
solution. A known mistake is stored as hashes of the answers that a function with it gives.
"""

import hashlib
import json
from pathlib import Path
from typing import Any

from model.exercise import SIZES, Arguments

ANSWERS = Path(__file__).with_name("answers.json")
"""The file that `tests/tools/record_answers.py` writes."""


class AnswerKey:
    """Recorded inputs and their correct outputs. `FullKey` adds cases that students cannot see.

    Attributes:
        sizes: The sizes of board that are marked.
        cases: For each function, the right answers by their arguments, the smallest first.
    """

    def __init__(self, sizes: range | None = None) -> None:
        recorded = json.loads(ANSWERS.read_text(encoding="utf-8"))
        self.sizes = sizes or SIZES
        self.cases: dict[str, dict[Arguments, Any]] = {
            stage: {call: right for call, right in _tuples(cases) if size_of(call) in self.sizes}
            for stage, cases in recorded["cases"].items()
        }
        self._recorded = {stage: list(cases) for stage, cases in self.cases.items()}
        self._mistakes: dict[str, list[tuple[str, list[str]]]] = recorded["mistakes"]

    def right_answer(self, stage: str, arguments: Arguments) -> Any:
        """Return the right answer, or None if it was not recorded."""
        return self.cases[stage].get(arguments)

    def diagnose(self, stage: str, answers: dict[Arguments, Any], sizes: range) -> str:
        """If exactly one known mistake gives these answers, return its advice. Else return ""."""
        theirs = fingerprints({call: answers.get(call) for call in self._recorded[stage]}, sizes)
        fitting = {advice for advice, known in self._mistakes[stage] if {*theirs} <= {*known}}
        return fitting.pop() if len(fitting) == 1 else ""

    def simpler_calls(self, call: Arguments, sizes: range) -> list[Arguments]:
        """Return no calls, because only `FullKey` knows the answer to one that is not recorded."""
        return []


def fingerprints(answers: dict[Arguments, Any], sizes: range) -> list[str]:
    """Return one hash of the answers for each board size."""
    by_size = ([size, *(answers[c] for c in answers if size_of(c) == size)] for size in sizes)
    return [hashlib.sha256(json.dumps(some).encode()).hexdigest()[:12] for some in by_size]


def size_of(call: Arguments) -> int:
    """Return the size of the board that a call is about."""
    return len(call[0])


def complexity(call: Arguments) -> tuple[Any, ...]:
    """Return a key that sorts calls by board size, then number of tiles, then their values.

    An empty board is a poor example of a mistake, so it sorts after the others of its size.
    """
    tiles, *turns = call
    cells = tiles if isinstance(tiles[0], int) else sum(tiles, ())
    count = len(cells) - cells.count(0)
    return len(tiles), count or len(cells) + 1, sum(cells), cells[::-1], turns != [1], turns


def _tuples(value: Any) -> Any:
    """Turn JSON's lists back into tuples, at every depth."""
    return tuple(map(_tuples, value)) if isinstance(value, list) else value
