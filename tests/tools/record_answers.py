"""Record the answers that `check` compares with: `python tests/tools/record_answers.py`."""

import itertools
import json
import sys
from pathlib import Path
from random import Random

ROOT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(ROOT))

import utils
from controller.classroom.check import ANSWERS


def random_row(dice, size, tiles=(0, 0, 2, 2, 4, 4, 8, 1024, 65536)):
    return tuple(tiles[int(dice.random() * len(tiles))] for _ in range(size))


def rows(dice):
    found = {row for size in (2, 3, 4) for row in itertools.product((0, 2, 4, 8), repeat=size)}
    found |= {random_row(dice, size) for size in range(4, 9) for _ in range(16)}
    found |= {(2,) * size for size in range(5, 9)} | {(512, 512), (1024, 1024, 2048, 2048)}
    return sorted(found, key=lambda row: (len(row), len(row) - row.count(0) or 9, sum(row), row))


def squares(dice):
    """Give small boards with one busy row, and then full boards of each size."""
    small = [row for size in (2, 3, 4) for row in itertools.product((0, 2, 4), repeat=size)]
    found = {(row, *[(0,) * len(row)] * (len(row) - 1)) for row in small}
    found |= {((2, 2), (2, 2)), ((0, 0), (2, 2)), ((0, 0), (2, 0)), ((2, 0), (2, 0))}
    for size in [2, 3, 4, 4, 4, 5, 6, 7, 8] * 3:
        found.add(tuple(random_row(dice, size) for _ in range(size)))

    def bulk(matrix):
        tiles = sum(matrix, ())
        return len(matrix), len(tiles) - tiles.count(0) or 99, sum(tiles), matrix

    return sorted(found, key=bulk)


def turnings():
    for size in range(2, 9):
        matrix = tuple(
            tuple(2 ** ((row * size + column) % 17 + 1) for column in range(size))
            for row in range(size)
        )
        yield from [(matrix, 1), (matrix, 2), (matrix, 3), (matrix, 0), (matrix,)]


def recording():
    dice = Random(2048)
    one_row = [(row,) for row in rows(dice)]
    calls = {
        "slide": one_row,
        "merge": one_row,
        "rotate": turnings(),
        "swipe": [(matrix,) for matrix in squares(dice)],
    }
    answers = {
        name: [(arguments, getattr(utils, name)(*arguments)) for arguments in cases]
        for name, cases in calls.items()
    }
    return json.dumps(answers, separators=(",", ":")) + "\n"


if __name__ == "__main__":
    ANSWERS.write_text(recording(), encoding="utf-8")
