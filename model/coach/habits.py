"""Five habits that win 2048 about four times in ten, with no search at all.

Each habit is a function that rates a move: the higher, the better. The *steady player* keeps
the moves that do best by the first habit, then those of them that do best by the second, and
so on.

Home can be any corner. The docstrings speak as if it were the bottom left.
"""

import math
import random
from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from model.board import Board, Cell, Direction
from model.coach.search import afterstates, spawns
from model.standard.game import TURNS
from model.standard.tiles import Matrix, rotate


class Home(NamedTuple):
    """Where the large tiles live.

    Attributes:
        snake: The cells from the corner along the bottom row, and back along the next.
        away: The direction that lifts the tiles off the bottom row.
    """

    snake: tuple[Cell, ...]
    away: Direction


class Outcome(NamedTuple):
    """A legal move, with its points and the tiles as it leaves them, before the new tile."""

    move: Direction
    matrix: Matrix
    points: int
    home: Home
    twos_only: bool


def corner(after: Outcome) -> int:
    """Keep the largest tile in its corner."""
    row, column = after.home.snake[0]
    return after.matrix[row][column] == max(map(max, after.matrix))


def way_out(after: Outcome) -> int:
    """Do not risk a position with no move, or where every move gives up the corner."""
    if pairs(after.matrix) or _has_room(after):
        return 0  # no new tile can do that
    risk = 0.0
    for matrix, chance in spawns(after.matrix, after.twos_only):
        replies = outcomes(matrix, after.home, after.twos_only)
        if not any(corner(reply) >= corner(after) for reply in replies):
            risk += chance
    return -math.ceil(round(risk * 20, 6))  # in twentieths, so that like risks are equal


def chain(after: Outcome) -> int:
    """Keep the tiles falling in size along the snake."""
    return sum(links(after))


def three_ways(after: Outcome) -> int:
    """Do not move up."""
    return after.move is not after.home.away


def set_up(after: Outcome) -> int:
    """Merge, and above all leave equal tiles side by side."""
    return after.points + 2 * sum(pairs(after.matrix))


HABITS = {
    "corner": corner,
    "way out": way_out,
    "chain": chain,
    "three ways": three_ways,
    "set-up": set_up,
}
"""The habits by name, the most important first."""

LEARNING_ORDER = ("three ways", "corner", "set-up", "chain", "way out")
"""Their names, the easiest first."""


def steady_move(board: Board, twos_only: bool = False) -> Direction:
    """Choose the move that does best by the habits, at random if several tie.

    Examples:
        >>> steady_move(Board([[0, 0, 0, 0], [0, 0, 0, 0], [0, 0, 4, 2], [64, 16, 8, 0]])).value
        'down'
    """
    kept, _ = sift(board.matrix, twos_only)
    return kept[int(random.random() * len(kept))].move


def sift(
    matrix: Matrix, twos_only: bool = False, home: Home | None = None
) -> tuple[list[Outcome], dict[Direction, str]]:
    """Return the moves that the habits keep, and for each other move the habit that drops it."""
    kept = list(outcomes(matrix, home or find_home(matrix), twos_only))
    dropped: dict[Direction, str] = {}
    for name, habit in HABITS.items():
        if len(kept) > 1:
            ratings = [habit(after) for after in kept]
            best = max(ratings)
            dropped |= {after.move: name for after, rating in zip(kept, ratings) if rating < best}
            kept = [after for after in kept if after.move not in dropped]
    return kept, dropped


def outcomes(matrix: Matrix, home: Home, twos_only: bool) -> Iterator[Outcome]:
    """Yield the outcome of each legal move."""
    for move, turned, points in afterstates(matrix):
        yield Outcome(move, rotate(turned, -TURNS[move] % 4), points, home, twos_only)


def links(after: Outcome) -> list[int]:
    """List the tiles along the snake, up to the first gap or rise."""
    tiles: list[int] = []
    for row, column in after.home.snake:
        tile = after.matrix[row][column]
        if not tile or (tiles and tile > tiles[-1]):
            break
        tiles.append(tile)
    return tiles


def pairs(matrix: Matrix) -> list[int]:
    """List one tile from each two equal neighbours."""
    lines = [*matrix, *zip(*matrix)]
    return [one for line in lines for one, other in pairwise(line) if one and one == other]


def _has_room(after: Outcome) -> bool:
    """Tell whether a safe next move would fill two empty cells. One new tile cannot block it."""
    tiles = sum(after.matrix, ())
    for reply in outcomes(after.matrix, after.home, after.twos_only):
        filled = [new for old, new in zip(tiles, sum(reply.matrix, ())) if new and not old]
        if len(filled) > 1 and corner(reply) >= corner(after):
            return max(tiles) > 4  # or else the new tile may itself become the largest
    return False


def find_home(matrix: Matrix) -> Home:
    """Choose the home that has the most weight near the head of its snake."""

    def weight(home: Home) -> int:
        tail_first = enumerate(reversed(home.snake), 1)
        return sum([place * matrix[row][column] for place, (row, column) in tail_first])

    return max(homes(len(matrix)), key=weight)


@cache
def homes(size: int) -> list[Home]:
    """List the 8 homes: each corner with its snake along a row, and then along a column."""
    forwards, found = range(size), []
    for edge, inner, away in (size - 1, size - 2, Direction.UP), (0, 1, Direction.DOWN):
        for along in forwards, forwards[::-1]:
            snake = [(edge, n) for n in along] + [(inner, n) for n in reversed(along)]
            found.append(Home(tuple(snake), away))
    sideways = {Direction.UP: Direction.LEFT, Direction.DOWN: Direction.RIGHT}
    return found + [
        Home(tuple((column, row) for row, column in snake), sideways[away]) for snake, away in found
    ]
