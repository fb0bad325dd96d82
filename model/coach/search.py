"""Expectimax search: take the best of the player's moves, and the average over the new tiles.

An *afterstate* is the matrix after a move and before its new tile.
"""

from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import NamedTuple

from model.board import Direction
from model.standard.game import CHANCE_OF_TWO, TURNS
from model.standard.tiles import Matrix, Row, rotate, swipe

_BY_TURNS = sorted(TURNS.items(), key=lambda pair: pair[1])


class Evaluator(NamedTuple):
    """A way to rate the afterstates at which the search stops.

    Attributes:
        estimate: Returns the value of an afterstate, which must be the same however the matrix
            is rotated. A lost game has the value 0.
        per_point: How much each point that is scored on the way adds to that value.
    """

    estimate: Callable[[Matrix], float]
    per_point: int


class Search:
    """One search of the game tree. It uses the odds of each new tile, and never the game's seed.

    Args:
        evaluator: Rates the leaves of the tree.
        twos_only: Whether every new tile is a 2.
        cutoff: A line of play less likely than this is followed no further.

    Examples:
        >>> points_alone = Evaluator(estimate=lambda matrix: 0, per_point=1)
        >>> Search(points_alone).rank(((2, 2), (0, 0)), depth=1)[0]
        (<Direction.LEFT: 'left'>, 4)
    """

    def __init__(self, evaluator: Evaluator, twos_only: bool = False, cutoff: float = 0) -> None:
        self.estimate, self.per_point = evaluator
        self.twos_only = twos_only
        self.cutoff = cutoff
        self._values: dict[tuple[Matrix, int], float] = {}
        self._replies: dict[tuple[Matrix, int], Matrix | None] = {}

    def rank(self, matrix: Matrix, depth: int) -> list[tuple[Direction, float]]:
        """Value each legal move by looking `depth` moves ahead, and put the best first."""
        values = {
            move: points * self.per_point + self.expected(after, depth - 1, 1.0)
            for move, after, points in afterstates(matrix)
        }
        ranked = [(move, values[move]) for move in TURNS if move in values]
        return sorted(ranked, key=lambda pair: -pair[1])

    def best(self, matrix: Matrix, depth: int, likelihood: float) -> float:
        """Return the value of the best move, or 0 if there is no move."""
        best = 0.0
        reply = None
        for _, after, points in afterstates(matrix):
            value = points * self.per_point + self.expected(after, depth - 1, likelihood)
            if reply is None or value > best:
                best = value
                reply = after
        self._replies[matrix, depth] = reply
        return best

    def reply(self, matrix: Matrix, depth: int, likelihood: float) -> Matrix | None:
        """Return the afterstate of the move that `best` chooses, or None if there is no move."""
        if (matrix, depth) not in self._replies:
            self.best(matrix, depth, likelihood)
        return self._replies[matrix, depth]

    def expected(self, after: Matrix, depth: int, likelihood: float) -> float:
        """Return the value of an afterstate: the average over each new tile in each empty cell."""
        if likelihood < self.cutoff:
            depth = 0
        value = self._values.get((after, depth))  # different moves often lead to the same matrix
        if value is None:
            value = self._average(after, depth, likelihood) if depth else self.estimate(after)
            self._values[after, depth] = value
        return value

    def _average(self, after: Matrix, depth: int, likelihood: float) -> float:
        total = 0.0
        for matrix, chance in spawns(after, self.twos_only):
            total += chance * self.best(matrix, depth, likelihood * chance)
        return total


def afterstates(matrix: Matrix) -> Iterator[tuple[Direction, Matrix, int]]:
    """Yield each legal move with its afterstate and its points.

    To save time, the afterstate is not rotated back. Evaluators give the same value either way.
    """
    for move, turns in _BY_TURNS:
        if turns:
            matrix = rotate(matrix)  # each move needs one quarter turn more than the last
        swiped_rows = map(swipe_to_end, matrix)
        after, points = zip(*swiped_rows)  # all the rows, and the points of each
        if after != matrix:
            yield move, after, sum(points)


def spawns(after: Matrix, twos_only: bool) -> Iterator[tuple[Matrix, float]]:
    """Yield each position that the new tile can make, with its chance."""
    cells = free_cells(after)
    tiles = {2: 1.0} if twos_only else {2: CHANCE_OF_TWO, 4: 1 - CHANCE_OF_TWO}
    for tile, chance in tiles.items():
        for index, row in enumerate(after):
            for filled in _rows_with_tile(row, tile):
                matrix = (*after[:index], filled, *after[index + 1 :])
                yield matrix, chance / cells


def with_new_tile(after: Matrix, roll: float, twos_only: bool) -> Matrix:
    """Return the one of `spawns` that a number from 0 to 1 picks, in proportion to its chance."""
    for matrix, chance in spawns(after, twos_only):
        roll -= chance
        if roll < 0:
            return matrix
    return matrix  # the chances can add up to a hair under 1


def free_cells(matrix: Matrix) -> int:
    """Count the cells without a tile."""
    cells = sum(matrix, ())  # the rows, joined end to end
    return cells.count(0)


@lru_cache(maxsize=2**15)
def swipe_to_end(line: Row) -> tuple[Row, int]:
    """Swipe a row right, or a column down. Return the result and the points."""
    (after,), points = swipe((line,))
    return after, points


@lru_cache(maxsize=2**15)
def swipe_to_start(line: Row) -> tuple[Row, int]:
    """Swipe a row left, or a column up. Return the result and the points."""
    after, points = swipe_to_end(line[::-1])
    return after[::-1], points


@lru_cache(maxsize=2**12)
def _rows_with_tile(row: Row, tile: int) -> list[Row]:
    gaps = [place for place, cell in enumerate(row) if cell == 0]
    return [(*row[:gap], tile, *row[gap + 1 :]) for gap in gaps]
