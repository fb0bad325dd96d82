"""Expectimax: the player picks the best move, and chance gets the average.

An *afterstate* is the matrix after a move and before its new tile.
"""

from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import NamedTuple

import utils
from model.board import TURNS, Direction
from model.rules import CHANCE_OF_TWO
from utils import Matrix, Row


class Evaluator(NamedTuple):
    """A way to judge afterstates where the search stops.

    Attributes:
        estimate: The worth of an afterstate. It is the same however the matrix
            is turned. A lost game is worth 0.
        per_point: What each point scored on the way adds to that worth.
    """

    estimate: Callable[[Matrix], float]
    per_point: int


class Search:
    """One look ahead. It knows the odds of a new tile, but never where one will fall.

    Args:
        evaluator: Judges the leaves of the tree.
        twos_only: Whether every new tile is a 2.
        cutoff: A line of play less likely than this is followed no further.

    Examples:
        >>> points_alone = Evaluator(estimate=lambda matrix: 0, per_point=1)
        >>> Search(points_alone).rank(((2, 2), (0, 0)), depth=1)[0]
        (<Direction.LEFT: 'left'>, 4)
    """

    def __init__(self, evaluator: Evaluator, twos_only: bool = False, cutoff: float = 0) -> None:
        self.estimate, self.per_point = evaluator
        self.spawns = {2: 1.0} if twos_only else {2: CHANCE_OF_TWO, 4: 1 - CHANCE_OF_TWO}
        self.cutoff = cutoff
        self._known: dict[tuple[Matrix, int], float] = {}

    def rank(self, matrix: Matrix, depth: int) -> list[tuple[Direction, float]]:
        """Value each legal move by looking `depth` moves ahead, and put the best first."""
        values = {
            turns: points * self.per_point + self.expected(after, depth - 1, 1.0)
            for turns, after, points in _moves(matrix)
        }
        ranked = [(move, values[TURNS[move]]) for move in Direction if TURNS[move] in values]
        return sorted(ranked, key=lambda pair: -pair[1])

    def best(self, matrix: Matrix, depth: int, likelihood: float) -> float:
        """Take the player's turn: the value of the best move, or 0 if there is none."""
        best = 0.0
        for _, after, points in _moves(matrix):
            value = points * self.per_point + self.expected(after, depth - 1, likelihood)
            if value > best:
                best = value
        return best

    def expected(self, after: Matrix, depth: int, likelihood: float) -> float:
        """Take chance's turn: the average over every new tile in every empty cell."""
        if likelihood < self.cutoff:
            depth = 0
        value = self._known.get((after, depth))  # many lines of play meet again
        if value is None:
            value = self._average(after, depth, likelihood) if depth else self.estimate(after)
            self._known[after, depth] = value
        return value

    def _average(self, after: Matrix, depth: int, likelihood: float) -> float:
        cells = sum(row.count(0) for row in after)
        total = 0.0
        for tile, chance in self.spawns.items():
            for spawned in _spawns(after, tile):
                total += chance / cells * self.best(spawned, depth, likelihood * chance / cells)
        return total


def _moves(matrix: Matrix) -> Iterator[tuple[int, Matrix, int]]:
    """Yield the turns, afterstate and points of each legal move.

    This is rotate and swipe without the rotation back, which no evaluator would notice.
    """
    for turns in range(4):
        turned = utils.rotate(matrix, turns)
        after, points = zip(*map(_swipe_row, turned))
        if after != turned:
            yield turns, after, sum(points)


def _spawns(matrix: Matrix, tile: int) -> Iterator[Matrix]:
    """Yield the matrix with the tile in each of its empty cells."""
    for index, row in enumerate(matrix):
        for filled in _fillings(row, tile):
            yield (*matrix[:index], filled, *matrix[index + 1 :])


@lru_cache(maxsize=2**15)
def _swipe_row(row: Row) -> tuple[Row, int]:
    (after,), points = utils.swipe((row,))
    return after, points


@lru_cache(maxsize=2**12)
def _fillings(row: Row, tile: int) -> list[Row]:
    return [(*row[:place], tile, *row[place + 1 :]) for place in range(len(row)) if not row[place]]
