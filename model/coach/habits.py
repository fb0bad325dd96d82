"""Five habits that win 2048 about four times in ten, with no search at all.

Each habit is a function that rates a move: the higher, the better. The *steady player* is a bot
that keeps the moves with the best rating by the first habit, then the best of those by the
second habit, and so on.

The large tiles can be kept in any corner. The docstrings assume that it is the bottom left.
"""

import math
import random
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import pairwise, product
from operator import mul
from typing import NamedTuple

from model.board import Board, Cell, Direction
from model.coach.search import spawns, swipe_to_end, swipe_to_start
from model.standard.tiles import Matrix, Row

# Each move, how it changes a line, and whether its lines are the columns.
_SWIPES = (
    (Direction.RIGHT, swipe_to_end, False),
    (Direction.UP, swipe_to_start, True),
    (Direction.LEFT, swipe_to_start, False),
    (Direction.DOWN, swipe_to_end, True),
)


class Home(NamedTuple):
    """The corner and the edge where a player keeps the large tiles.

    Attributes:
        snake: The cells from the corner along the bottom row, and back along the next.
        away: The direction that lifts the tiles off the bottom row.
        weights: For each cell, row by row, how early it comes in the snake: 0 if it is not in it.
    """

    snake: tuple[Cell, ...]
    away: Direction
    weights: tuple[int, ...]


class Outcome(NamedTuple):
    """The result of a legal move, before the new tile appears."""

    move: Direction
    matrix: Matrix
    points: int
    home: Home
    twos_only: bool


Habit = Callable[[Outcome], int]
"""A function that rates a move."""


def corner(after: Outcome) -> int:
    """Keep the largest tile in its corner."""
    row, column = after.home.snake[0]
    return after.matrix[row][column] == max(map(max, after.matrix))


def way_out(after: Outcome) -> int:
    """Do not risk a position with no move, or where every move gives up the corner."""
    if pairs(after.matrix) or _has_unblockable_move(after):
        return 0  # a shortcut: no new tile can cause either
    risk = 0.0
    for matrix, chance in spawns(after.matrix, after.twos_only):
        replies = outcomes(matrix, after.home, after.twos_only)
        if not any(corner(reply) >= corner(after) for reply in replies):
            risk += chance
    return -math.ceil(round(risk * 20, 6))  # in steps of 5%, so that similar risks tie


def chain(after: Outcome) -> int:
    """Keep the tiles falling in size along the snake."""
    return sum(chain_tiles(after.matrix, after.home))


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

_QUICK_HABITS = [habit for habit in HABITS.values() if habit is not way_out]

LEARNING_ORDER = ("three ways", "corner", "set-up", "chain", "way out")
"""The habits' names in the order of the lessons, the easiest first."""


def steady_move(board: Board, twos_only: bool = False) -> Direction:
    """Choose the move that does best by the habits, at random if several tie.

    Examples:
        >>> steady_move(Board([[0, 0, 0, 0], [0, 0, 0, 0], [0, 0, 4, 2], [64, 16, 8, 0]])).value
        'down'
    """
    kept = steady_choices(board.matrix, twos_only)
    return kept[int(random.random() * len(kept))].move


def steady_choices(matrix: Matrix, twos_only: bool = False) -> list[Outcome]:
    """List the moves that the steady player chooses among in a position."""
    moves = list(outcomes(matrix, find_home(matrix), twos_only))
    # The way out is slow to rate, and it matters only if the other habits choose a risky move.
    favourites = best_by_habits(moves, _QUICK_HABITS)
    if all(way_out(after) == 0 for after in favourites):
        return favourites
    return best_by_habits(moves)


def best_by_habits(moves: list[Outcome], by: Iterable[Habit] = HABITS.values()) -> list[Outcome]:
    """Narrow down some moves by each habit in turn. Those that are left keep their order."""
    for habit in by:
        if len(moves) > 1:
            ratings = [habit(after) for after in moves]
            highest = max(ratings)
            moves = [after for after, rating in zip(moves, ratings) if rating == highest]
    return moves


def is_needless_risk(board: Board, move: Direction) -> bool:
    """Tell whether another move, as good for the corner, would have left a better way out."""
    after = board.swipe(move)
    if pairs(after.matrix):
        return False  # a shortcut, as in `way_out`
    home = max(homes(board.size), key=lambda one: chain_tiles(after.matrix, one)[:1])
    moves = {one.move: one for one in outcomes(board.matrix, home, twos_only=False)}
    rivals = [one for one in moves.values() if corner(one) >= corner(moves[move])]
    return way_out(moves[move]) < max(map(way_out, rivals))


def outcomes(matrix: Matrix, home: Home, twos_only: bool) -> Iterator[Outcome]:
    """Yield the outcome of each legal move."""
    columns = tuple(zip(*matrix))
    for move, swipe, vertical in _SWIPES:
        lines = columns if vertical else matrix
        swiped, points = zip(*map(swipe, lines))
        if swiped != lines:
            after = tuple(zip(*swiped)) if vertical else swiped
            yield Outcome(move, after, sum(points), home, twos_only)


def in_a_corner(matrix: Matrix, tile: int) -> bool:
    """Tell whether any of the four corners holds this tile or a larger one."""
    return max(matrix[0][0], matrix[0][-1], matrix[-1][0], matrix[-1][-1]) >= tile


def chain_tiles(matrix: Matrix, home: Home) -> list[int]:
    """List the tiles along a home's snake, up to the first empty cell or larger tile."""
    tiles: list[int] = []
    for row, column in home.snake:
        tile = matrix[row][column]
        if not tile or (tiles and tile > tiles[-1]):
            break
        tiles.append(tile)
    return tiles


def pairs(matrix: Matrix) -> list[int]:
    """List the value of each pair of equal tiles that are side by side."""
    found: list[int] = []
    for line in (*matrix, *zip(*matrix)):
        found += _pairs_in_line(line)
    return found


@lru_cache(maxsize=2**15)
def _pairs_in_line(line: Row) -> list[int]:
    return [one for one, other in pairwise(line) if one and one == other]


def _has_unblockable_move(after: Outcome) -> bool:
    """Tell whether a safe next move uses two empty cells, so that one new tile cannot block it."""
    tiles, at_home = sum(after.matrix, ()), corner(after)
    for reply in outcomes(after.matrix, after.home, after.twos_only):
        if corner(reply) or not at_home:
            filled = [new for old, new in zip(tiles, sum(reply.matrix, ())) if new and not old]
            if len(filled) > 1:
                return max(tiles) > 4  # or else the new tile may itself become the largest
    return False


def find_home(matrix: Matrix, among: Sequence[Home] = ()) -> Home:
    """Choose the home whose snake starts with the largest tiles, from all 8 or those given."""
    tiles = sum(matrix, ())
    return max(among or homes(len(matrix)), key=lambda home: sum(map(mul, home.weights, tiles)))


@cache
def homes(size: int) -> list[Home]:
    """List the 8 homes: two along the bottom row, two along the top, and four along columns."""
    forwards, on_rows, on_columns = range(size), [], []
    bottom = size - 1, size - 2, Direction.UP, Direction.LEFT
    top = 0, 1, Direction.DOWN, Direction.RIGHT
    for edge, inner, away, sideways in bottom, top:
        for along in forwards, forwards[::-1]:
            snake = [(edge, n) for n in along] + [(inner, n) for n in reversed(along)]
            on_rows.append(_home(snake, away, size))
            on_columns.append(_home([(column, row) for row, column in snake], sideways, size))
    return on_rows + on_columns


def _home(snake: list[Cell], away: Direction, size: int) -> Home:
    weight_of = {cell: len(snake) - place for place, cell in enumerate(snake)}
    cells = product(range(size), range(size))
    return Home(tuple(snake), away, tuple(weight_of.get(cell, 0) for cell in cells))
