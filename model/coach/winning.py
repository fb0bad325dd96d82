"""The chance to win: how often the steady player of `habits.py` would reach 2048 from here.

Survival assumes that the coach plays on, and the coach recovers from almost any mistake. The
steady player does not, so this chance falls at the mistakes that make a person lose. It is
estimated by two more n-tuple networks: one for most of the game, and one for its end.
"""

import math
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from model.board import Board, Direction
from model.coach import advice, network
from model.coach.advice import TIE_MARGIN, Option
from model.coach.habits import steady_choices
from model.coach.search import afterstates, free_cells, spawns
from model.standard.tiles import Matrix

GOAL = 2048
"""The tile that counts as a win."""

ROOMY = 4
"""With this many free cells, no move can lose soon."""

LATE = 1800
"""The sum of the tiles at which the late network takes over from the early one."""

EARLY_WEIGHTS = Path(__file__).with_name("chances.bin")
LATE_WEIGHTS = Path(__file__).with_name("late-chances.bin")
"""The two networks' weights, in the same format as `network.WEIGHTS`."""

STEPS_PER_LOG_ODDS = 32
"""The weights add up to the log-odds of a win, times this."""


def applies(board: Board, twos_only: bool) -> bool:
    """Tell whether a position is judged by the chance to win. If not, it is judged by survival."""
    standard = board.size == 4 and not twos_only
    return standard and board.max_tile < GOAL and bool(_weights())


def wins(board: Board, move: Direction) -> bool:
    """Tell whether a move makes the target for the first time."""
    return board.max_tile < board.target <= board.swipe(move).max_tile


def advise(board: Board, twos_only: bool) -> list[Option]:
    """List the legal moves, the best first, by the chance to win if it applies, or by survival."""
    if applies(board, twos_only):
        return weigh_moves(board, deep=True)
    return advice.weigh_moves(board, deep=True, twos_only=twos_only)


def weigh_moves(board: Board, deep: bool) -> list[Option]:
    """List the legal moves with their chances to win, the best first.

    If `deep`, look one tile ahead, and put any risky move last.
    """
    options, risky = [], _risky_moves(board) if deep else set()
    for move, after, _ in afterstates(board.matrix):
        chance = lookahead_estimate(after) if deep else network_estimate(after)
        options.append(Option(move, chance, round(chance), move in risky))
    return sorted(options, key=lambda option: (option.risky, -option.value))


def _risky_moves(board: Board) -> set[Direction]:
    """Find the moves with clearly less survival than another: a danger that only a search sees."""
    if free_cells(board.matrix) >= ROOMY:
        return set()
    survival = advice.weigh_moves(board, deep=False, twos_only=False)
    safest = max((option.chance for option in survival), default=0)
    return {option.move for option in survival if option.chance < safest - TIE_MARGIN}


def network_estimate(after: Matrix) -> float:
    """Return the network's own estimate for an afterstate, in percent."""
    if max(map(max, after)) >= GOAL:
        return 100
    early, late = _weights()
    weights = early if sum(map(sum, after)) < LATE else late
    log_odds = network.total(weights, after) / STEPS_PER_LOG_ODDS
    return 100 / (1 + math.exp(-log_odds))


def lookahead_estimate(after: Matrix) -> float:
    """Average the network's estimate with its estimate after the new tile and the steady reply."""
    now, later, can_lose = network_estimate(after), 0.0, False
    if now == 100:
        return now
    for matrix, chance in spawns(after, twos_only=False):
        replies = steady_choices(matrix)
        later += sum(chance * network_estimate(reply.matrix) / len(replies) for reply in replies)
        can_lose = can_lose or not replies
    return later if can_lose else (now + later) / 2  # only `later` has that risk exactly


def caveat(size: int) -> str:
    """Return a warning if this size needs weights that cannot be loaded, or else ""."""
    if size == 4 and not advice.caveat(size) and not _weights():
        return "The weights of the chance to win are missing or damaged, so it is not shown."
    return advice.caveat(size)


@cache
def _weights() -> tuple[Sequence[int], ...]:
    """Return the early weights and the late ones, or nothing if either cannot be loaded."""
    try:
        return network.unpack(EARLY_WEIGHTS), network.unpack(LATE_WEIGHTS)
    except (OSError, ValueError):
        return ()
