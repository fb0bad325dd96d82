"""Choose the evaluator and the depth for a position, and rank its moves."""

from functools import cache

from model.board import Board, Direction
from model.coach import network
from model.coach.heuristic import HEURISTIC
from model.coach.search import Evaluator, Search
from utils import Matrix

QUICK, DEEP = 500, 9_000
"""Roughly the most leaves in a tree. A count, unlike a clock, gives the same answer each time."""

CUTOFF = 0.004
"""The likelihood below which a line of play is not followed further."""

LARGEST_LEARNED = 8192
"""The largest tile that the network met often in training."""


def rank_moves(
    board: Board, deep: bool = False, *, twos_only: bool = False
) -> list[tuple[Direction, float]]:
    """List the legal moves with their values, the best first.

    On 4x4 a value estimates the points still to come. On other sizes, it is the
    health of the board, from 0 to 100.

    Args:
        board: The position.
        deep: Search further, as a hint does.
        twos_only: Expect no new tile to be a 4.

    Examples:
        >>> board = Board([[0, 0, 0, 0], [2, 0, 0, 0], [8, 4, 2, 0], [512, 512, 16, 4]])
        >>> [move.value for move, value in rank_moves(board)][0]
        'left'
    """
    matrix, evaluator = board.matrix, HEURISTIC
    if board.size == 4 and (learned := _network()[0]) and (familiar := _familiar(matrix)):
        matrix, evaluator = familiar, learned
    depth = _depth(board, DEEP if deep else QUICK)
    return Search(evaluator, twos_only, CUTOFF).rank(matrix, depth)


def best_move(board: Board, twos_only: bool) -> Direction:
    """Choose a move at the quick setting. This is the coach as a bot."""
    return rank_moves(board, twos_only=twos_only)[0][0]


def caveat(size: int) -> str:
    """Say so if the coach must do without its weights on this size, or else give ""."""
    return _network()[1] if size == 4 else ""


def counts_points(size: int) -> bool:
    """Tell whether values on this size are points, rather than health."""
    return size == 4 and not caveat(size)


@cache
def _network() -> tuple[Evaluator | None, str]:
    try:
        return network.load(), ""
    except (OSError, ValueError) as error:
        fault = "missing" if isinstance(error, FileNotFoundError) else "damaged"
        return None, f"The coach's weights are {fault}, so it uses its simpler heuristic."


def _depth(board: Board, leaves: int) -> int:
    """Find how many moves ahead fit: each adds a 2 or a 4 in any free cell, then 4 replies."""
    branches = 2 * (len(board.empty_cells()) + 1) * 4
    depth = 1
    while 4 * branches**depth <= leaves:
        depth += 1
    return depth


def _familiar(matrix: Matrix) -> Matrix | None:
    """Halve the largest tiles until the network knows them, or give None if there is no room.

    Only tiles above a missing value are halved, so unequal tiles stay unequal.
    """
    while max(tiles := set(sum(matrix, ()))) > LARGEST_LEARNED:
        gaps = [tile // 2 for tile in tiles if tile > 32 and tile // 2 not in tiles]
        if not gaps:
            return None
        gap = max(gaps)
        matrix = tuple(tuple(tile // 2 if tile > gap else tile for tile in row) for row in matrix)
    return matrix
