"""Rank the moves in a position, after choosing an evaluator and a search depth that suit it."""

from functools import cache
from typing import NamedTuple

from model.board import Board, Direction
from model.coach import network
from model.coach.heuristic import HEURISTIC
from model.coach.odds import HEURISTIC_CURVE, LEARNED_CURVE, Curve, survival_after
from model.coach.search import Evaluator, Search, afterstates, free_cells
from model.standard.game import SIZES
from model.standard.tiles import Matrix

QUICK, DEEP = 500, 9_000
"""Roughly the most leaves in a search tree. Unlike a time limit, this gives repeatable answers."""

LARGE, MANY_LARGE = 1024, 4
"""With this many tiles of this size, 4x4 has little room, so even a quick search goes deep."""

CUTOFF = 0.004
"""A line of play that is less likely than this is not searched further."""

LARGEST_LEARNED = 8192
"""The largest tile that the network often met in training."""

FITTED_SIZE, FITTED_TILE = 5, 1024
"""Beyond this size or this tile, survival can be 20 points out on a crowded board."""

SAFE = 95
"""A move is safe if its survival is at least this percentage."""

TIE_MARGIN = 2
"""Survivals that differ by at most this many percentage points count as equal."""

FINE = 5
"""A move is fine if its chance is less than this many percentage points below the best."""


class Option(NamedTuple):
    """A legal move, and how good it is.

    Attributes:
        move: Its direction.
        value: A finer measure than `chance`, which breaks ties.
        chance: Its survival, or its chance to win, in percent.
        risky: Whether it is more likely than another move to lose soon, whatever its chance.
    """

    move: Direction
    value: float
    chance: int
    risky: bool = False

    def is_as_good_as(self, other: "Option") -> bool:
        """Tell whether this move is not risky, and its chance is close to the other's."""
        return other.chance - self.chance < FINE and not self.risky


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
    matrix, evaluator, _ = _choose_evaluator(board)
    large = sum(tile >= LARGE for row in board.matrix for tile in row)
    cramped = board.size == 4 and large >= MANY_LARGE
    return Search(evaluator, twos_only, CUTOFF).rank(matrix, _depth(board, deep or cramped))


def survival(board: Board, twos_only: bool = False) -> dict[Direction, float]:
    """Return each legal move's chance of lasting 100 more moves, if the coach plays on.

    It is an estimate, the same each time. The best move comes first.

    Args:
        board: The position, on 4x4 or larger.
        twos_only: Expect no new tile to be a 4.

    Examples:
        >>> board = Board([[2, 4, 8, 16], [32, 64, 128, 256], [2, 4, 8, 16], [0, 32, 64, 128]])
        >>> survival(board)[Direction.LEFT]
        0.0
    """
    options = weigh_moves(board, deep=True, twos_only=twos_only)
    return {option.move: option.chance / 100 for option in options}


def weigh_moves(board: Board, deep: bool, twos_only: bool) -> list[Option]:
    """List the legal moves by survival, the best first. Value decides among the safest."""
    if board.size < SIZES[0]:
        raise ValueError(f"survival needs a board of size {SIZES[0]} or more, not {board.size}")
    matrix, evaluator, curve = _choose_evaluator(board)
    search, depth = Search(evaluator, twos_only, CUTOFF), _depth(board, deep)
    afters = {move: after for move, after, _ in afterstates(matrix)}
    options = [
        Option(move, value, round(100 * survival_after(search, curve, afters[move], depth - 1, 1)))
        for move, value in search.rank(matrix, depth)
    ]
    level = max((option.chance for option in options), default=0) - TIE_MARGIN
    return sorted(options, key=lambda option: -min(option.chance, level))


def survival_is_reliable(board: Board) -> bool:
    """Tell whether a board is like those that the curves of survival were fitted to."""
    return board.size <= FITTED_SIZE and board.max_tile <= FITTED_TILE


def best_move(board: Board, twos_only: bool) -> Direction:
    """Choose a move by a quick search. Autoplay and the arena play by this."""
    return rank_moves(board, twos_only=twos_only)[0][0]


def caveat(size: int) -> str:
    """Return a warning if the weights that this size needs cannot be loaded, or else ""."""
    return _network()[1] if size == 4 else ""


def _choose_evaluator(board: Board) -> tuple[Matrix, Evaluator, Curve]:
    """Return the matrix to search, the evaluator for it, and that evaluator's survival curve."""
    if board.size == 4 and (learned := _network()[0]) and (scaled := _scaled_down(board.matrix)):
        return scaled, learned, LEARNED_CURVE
    return board.matrix, HEURISTIC, HEURISTIC_CURVE


@cache
def _network() -> tuple[Evaluator | None, str]:
    try:
        return network.load(), ""
    except (OSError, ValueError) as error:
        fault = "missing" if isinstance(error, FileNotFoundError) else "damaged"
        return None, f"The coach's weights are {fault}, so it uses its simpler heuristic."


def _depth(board: Board, deep: bool) -> int:
    """Return how many moves ahead a search can look without making too many leaves."""
    free = free_cells(board.matrix)
    branches = 2 * (free + 1) * 4  # a 2 or a 4, in any free cell, and then any of 4 moves
    depth = 1 if free > 1 else 3  # a nearly full board has few moves, and the most danger
    while 4 * branches**depth <= (DEEP if deep else QUICK):
        depth += 1
    return depth


def _scaled_down(matrix: Matrix) -> Matrix | None:
    """Halve the largest tiles until none is above `LARGEST_LEARNED`, or as far as possible.

    Only tiles above a missing value are halved, so unequal tiles stay unequal.
    Return None if a tile is left that is too large for the network to read.
    """
    while max(tiles := set(sum(matrix, ()))) > LARGEST_LEARNED:
        gaps = [tile // 2 for tile in tiles if tile > 32 and tile // 2 not in tiles]
        if not gaps:
            return matrix if max(tiles) <= network.LARGEST else None
        gap = max(gaps)
        matrix = tuple(tuple(tile // 2 if tile > gap else tile for tile in row) for row in matrix)
    return matrix
