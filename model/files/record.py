"""Write a game as short text, and read it back.

The reader takes the text word by word, whatever its case, so a record
survives being rewrapped or quoted in an e-mail.
"""

import re
import textwrap
from pathlib import Path

from model.board import Board
from model.history import History, Progress, to_letters
from model.rules import Rules
from model.text import LONGEST_NUMBER, counted, excerpt, read_text

VERSION = 1
"""The version of the format that this release writes."""

LIMIT_KB = 4 * 1024
"""The size of the largest record."""

MOST_MOVES = 1_000_000
"""The most moves in a record."""

_HEADING = re.compile(r"turtle2048[\s>]+record[\s>]+(?=\d)", re.IGNORECASE)
_SPAWNS = {False: "standard", True: "twos"}


def format_record(history: History) -> str:
    """Write a game's moves up to its cursor.

    Examples:
        >>> history = History(Rules(), seed=7)
        >>> history.play_letters("LURD")
        >>> print(format_record(history))
        turtle2048 record 1
        size 4
        target 2048
        spawns standard
        seed 7
        moves 4
        LURD
        end
    """
    rules, letters = history.rules, to_letters(history.moves[: history.moves_made])
    lines = [f"turtle2048 record {VERSION}", f"size {rules.size}", f"target {rules.target}"]
    lines += [f"spawns {_SPAWNS[rules.twos_only]}", f"seed {history.seed}"]
    if history.start:
        lines += ["board", *(" ".join(map(str, row)) for row in history.start.matrix)]
    groups = " ".join(letters[start : start + 10] for start in range(0, len(letters), 10))
    return "\n".join([*lines, f"moves {len(letters)}", *textwrap.wrap(groups, 66), "end"])


def read_record(path: Path, progress: Progress | None = None) -> History:
    """Read a record file. Raises `OSError`, or `ValueError` with the cause."""
    return parse_record(read_text(path, LIMIT_KB), progress)


def parse_record(text: str, progress: Progress | None = None) -> History:
    """Play through the record in a text. What stands before and after it is ignored.

    Raises:
        ValueError: With the cause, and the number of any impossible move.

    Examples:
        >>> mail = "> TURTLE2048 record 1 size 4 target 2048 spawns twos seed 7 moves 2 l u end"
        >>> [move.value for move in parse_record(mail).moves]
        ['left', 'up']
    """
    _, *records = _HEADING.split(text)
    if not records:
        raise ValueError("not a record: the words 'turtle2048 record 1' are missing")
    if len(records) > 1:
        raise ValueError(f"ambiguous: there are {len(records)} records here; keep one to a file")
    words = _Words(records[0])
    if (version := words.number("the version")) != VERSION:
        raise ValueError(f"the record has version {version}: it needs a newer turtle2048")
    history = _opening(words)
    history.play_letters(_letters(words), progress)
    return history


class _Words:
    """The words of a record, taken from the front one at a time."""

    def __init__(self, text: str) -> None:
        self._left: list[str] = re.findall(r"[^\s>]+", text.lower())[::-1]

    def take(self, wanted: str) -> str:
        if not self._left:
            raise ValueError(f"the record is cut short: {wanted} is missing")
        return self._left.pop()

    def skip(self, word: str) -> bool:
        found = self._left[-1:] == [word]
        if found:
            self._left.pop()
        return found

    def expect(self, word: str) -> None:
        if (found := self.take(repr(word))) != word:
            raise ValueError(f"expected {word!r}, but found {excerpt(found)}")

    def number(self, wanted: str) -> int:
        word = self.take(wanted)
        if not re.fullmatch(rf"-?\d{{1,{LONGEST_NUMBER}}}", word):
            raise ValueError(f"{wanted} must be a whole number, not {excerpt(word)}")
        return int(word)

    def field(self, name: str) -> int:
        self.expect(name)
        return self.number(repr(name))


def _opening(words: _Words) -> History:
    size, target = words.field("size"), words.field("target")
    words.expect("spawns")
    if (spawns := words.take("the kind of spawns")) not in _SPAWNS.values():
        raise ValueError(f"'spawns' must be 'standard' or 'twos', not {excerpt(spawns)}")
    rules, seed = Rules(size, target, spawns == _SPAWNS[True]), words.field("seed")
    if not words.skip("board"):
        return History(rules, seed)
    rows = [[words.number("a cell of the board") for _ in range(size)] for _ in range(size)]
    return History(rules, seed, Board(rows))


def _letters(words: _Words) -> str:
    count = words.field("moves")
    if count > MOST_MOVES:
        raise ValueError(f"the record has too many moves: the limit is {MOST_MOVES:,}")
    groups = []
    while not words.skip("end"):
        groups.append(words.take("'end'"))
    letters = "".join(groups).upper()
    if stray := re.search("[^LRUD]", letters):
        raise ValueError(f"move {stray.end()} is {stray[0]!r}, not L, R, U or D")
    if len(letters) != count:
        raise ValueError(f"the record announces {counted(count, 'move')}, but has {len(letters):,}")
    return letters
