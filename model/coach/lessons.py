"""The positions that teach each habit, and how far the habits take a player.

The large tiles are in the bottom left. Each position names a tempting move that is clearly worse.
"""

from typing import NamedTuple

from model.board import Direction
from model.coach.practice import Puzzle
from model.standard.game import BY_WORD, StandardBoard


class Lesson(NamedTuple):
    """One habit's lesson.

    Attributes:
        reaches: For some tiles, the percentage of games that reach it with the habits so far.
        better: The move to make in the first position, which the lesson shows as its example.
        puzzles: The positions to try.
    """

    reaches: dict[int, int]
    better: Direction
    puzzles: list[Puzzle]


def _lesson(reaches: tuple[int, int], better: str, *positions: str) -> Lesson:
    puzzles = []
    for position in positions:
        rows, tempting = position.split(", not ")
        matrix = tuple(tuple(map(int, row.split())) for row in rows.split("/"))
        puzzles.append(Puzzle(StandardBoard(matrix), twos_only=False, played=BY_WORD[tempting]))
    return Lesson(dict(zip((1024, 2048), reaches)), BY_WORD[better], puzzles)


LESSONS = {
    "three ways": _lesson(
        (2, 0),
        "right",
        "2 0 0 0 / 4 0 0 0 / 16 8 2 0 / 512 256 64 16, not up",
        "0 0 0 0 / 0 2 0 0 / 2 8 4 0 / 128 64 16 4, not up",
        "0 0 0 2 / 0 2 4 8 / 0 2 8 32 / 256 128 64 16, not up",
        "4 0 0 0 / 8 4 0 0 / 4 16 8 2 / 256 128 64 0, not up",
    ),
    "corner": _lesson(
        (12, 0),
        "up",
        "0 2 0 0 / 4 4 0 0 / 4 16 4 0 / 64 512 16 2, not down",
        "0 0 0 0 / 0 2 2 0 / 2 32 8 8 / 256 128 128 32, not right",
        "0 0 0 0 / 0 0 4 2 / 4 8 16 2 / 0 512 256 4, not down",
        "0 2 0 0 / 8 8 0 0 / 8 64 4 2 / 32 512 32 8, not down",
    ),
    "set-up": _lesson(
        (62, 12),
        "down",
        "0 2 8 2 / 0 2 8 16 / 32 64 128 32 / 1024 512 256 64, not left",
        "0 8 2 0 / 8 16 32 2 / 16 64 128 8 / 1024 512 256 32, not right",
        "4 8 2 0 / 8 16 2 4 / 8 32 128 32 / 1024 512 256 64, not right",
        "2 4 8 2 / 0 4 32 8 / 8 64 128 64 / 1024 512 256 128, not down",
    ),
    "chain": _lesson(
        (74, 23),
        "right",
        "0 0 0 2 / 0 0 2 4 / 0 8 32 32 / 1024 512 256 64, not left",
        "0 0 0 4 / 0 0 2 16 / 2 32 16 32 / 1024 512 256 32, not left",
        "0 0 0 4 / 0 2 4 2 / 4 16 16 16 / 1024 512 256 64, not left",
        "0 0 2 4 / 2 4 8 2 / 0 16 128 32 / 1024 512 128 64, not left",
    ),
    "way out": _lesson(
        (86, 46),
        "down",
        "0 0 0 0 / 2 4 8 4 / 0 4 16 32 / 1024 512 256 128, not left",
        "0 0 0 0 / 2 4 2 4 / 0 32 64 32 / 1024 512 128 64, not left",
        "0 0 0 0 / 4 2 8 2 / 0 8 16 64 / 1024 512 256 128, not left",
        "8 2 4 8 / 4 16 2 0 / 16 32 64 8 / 512 256 128 16, not right",
    ),
}
"""The lessons, by the habit's name."""
