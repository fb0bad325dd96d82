"""Record the answers that `check` compares with: `python tests/tools/record_answers.py`.

No recorded tile is 512 or 1024. Some Pythons share those numbers and some do not, so code that
compares tiles with `is` would give different answers on each.
"""

import itertools
import json
import sys
from pathlib import Path
from random import Random
from types import SimpleNamespace

ROOT = Path(__file__).resolve().parents[2]
sys.path[:0] = [str(ROOT), str(ROOT / "tests")]

from tools.known_mistakes import MISTAKES

import utils
from controller.exercise.answering import answer
from controller.exercise.calls import Exercise
from model.classroom.full_key import random_calls
from model.exercise import SIZES, STAGES
from model.exercise.answer_key import ANSWERS, complexity, fingerprints


def hard_rows(size):
    """Return the rows that chance would seldom draw: the longest gaps and the most merges."""
    distinct = tuple(2 ** (place + 1) for place in range(size))
    pairs = tuple(2 ** (place // 2 + 1) for place in range(size))
    gap = (0,) * (size - 2)
    rows = [(0, *gap, 0), (2, *gap, 0), (2, *gap, 2), (2, *gap, 4), (2, 2, *gap), (2,) * size]
    rows += [distinct, distinct[::-1], (*distinct[1:], 0), pairs, pairs[::-1]]
    rows += [(*distinct[size - 3 : 0 : -1], 4, 2, 2)[-size:], (2, 2, *distinct[1:-1])]
    return [*rows, (2048, 2048, *gap), (*gap, 65536, 65536)]


def one_tile_or_pair(size):
    for tiles in [(2,), (2, 2)]:
        for place in range(size - len(tiles) + 1):
            yield (0,) * place + tiles + (0,) * (size - place - len(tiles))


def small_rows():
    return [row for size in (2, 3, 4) for row in itertools.product((0, 2, 4), repeat=size)]


def boards_to_swipe():
    """Return boards with one busy row, and boards whose rows are all alike or all different."""
    for row in small_rows() + [row for size in SIZES[3:] for row in hard_rows(size)[:6]]:
        yield (row, *[(0,) * len(row)] * (len(row) - 1))
    yield from [((0, 0), (2, 2)), ((0, 0), (2, 0)), ((2, 0), (2, 0))]
    for power in [*range(3, 9), *range(11, 17)]:
        yield ((0, 0, 2**power, 2**power), *[(0,) * 4] * 3)
    for size in SIZES:
        rows = hard_rows(size)
        yield from [((2,) * size,) * size, tuple(rows[-size:]), tuple(rows[5:] * 2)[:size]]


def boards_to_turn():
    yield from [((2, 0), (0, 0)), ((2, 2), (0, 0)), ((2, 0), (2, 0))]
    for size in SIZES:
        tiles = itertools.cycle(2**power for power in range(1, 14) if power not in (9, 10))
        yield tuple(tuple(itertools.islice(tiles, size)) for _ in range(size))


def calls():
    drawn = random_calls(Random("handout"), SIZES, 2, scales=[1, 1, 1, 4, 1024])
    swipes = {*drawn["swipe"], *((board,) for board in boards_to_swipe())}
    rows = {row for size in SIZES for row in [*hard_rows(size), *one_tile_or_pair(size)]}
    rows |= {row for (board,) in swipes for row in board}
    # A student's copy lends `swipe` these answers, so they must hold every step of a swipe.
    while more := {new for row in rows for new in (utils.slide(row), utils.merge(row)[0])} - rows:
        rows |= more
    one_row = [(row,) for row in rows]
    turns = [(1,), (2,), (3,), (0,), ()]
    turnings = {*drawn["rotate"], *((board, *turn) for board in boards_to_turn() for turn in turns)}
    found = {"slide": one_row, "merge": one_row, "rotate": turnings, "swipe": swipes}
    return {stage: sorted(found[stage], key=complexity) for stage in STAGES}


def answers_of(model, stage, cases):
    """Call a model exactly as `check` calls a student's function."""
    program = SimpleNamespace(names={stage: model, "__file__": ""}, unwritten=[])
    exercise = Exercise(program)
    return {arguments: answer(exercise, stage, arguments)[0] for arguments in cases}


def recording():
    asked = calls()
    cases = {
        stage: [(arguments, getattr(utils, stage)(*arguments)) for arguments in asked[stage]]
        for stage in STAGES
    }
    # The right answers go in with no advice, so that on some sizes they are taken for no mistake.
    known = {stage: {tuple(fingerprints(dict(cases[stage]), SIZES)): ""} for stage in STAGES}
    for stage, advice, models, _ in MISTAKES:
        for model in models:
            prints = tuple(fingerprints(answers_of(model, stage, asked[stage]), SIZES))
            first = known[stage].setdefault(prints, advice)
            # Within a whole swipe, some mistakes look alike and some do no harm.
            assert first == advice or stage == "swipe", f"no case tells apart: {first} / {advice}"
    mistakes = {stage: [item[::-1] for item in known[stage].items()] for stage in STAGES}
    return json.dumps({"cases": cases, "mistakes": mistakes}, separators=(",", ":")) + "\n"


if __name__ == "__main__":
    ANSWERS.write_bytes(recording().encode("utf-8"))
