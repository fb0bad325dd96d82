"""The chance to win: how often the steady player of `habits.py` would reach 2048 from here.

Survival assumes that the coach plays on, and the coach can mend almost anything. The steady
player cannot, so this chance falls at the slips that beat a person. A second n-tuple network
has learned it.
"""

import math
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from model.board import Board
from model.coach import advice, network
from model.coach.advice import TIE_MARGIN, Option
from model.coach.habits import sift
from model.coach.search import afterstates, spawns
from model.standard.tiles import Matrix

GOAL = 2048
"""The tile that counts as a win."""

WEIGHTS = Path(__file__).with_name("chances.bin")
"""The shipped weights, in the format of `network.pack`."""

STEPS_PER_LOG_ODDS = 32
"""The weights add up to the log-odds of a win, times this."""


def applies(board: Board, twos_only: bool) -> bool:
    """Tell whether a position is judged by the chance to win. If not, it is judged by survival."""
    standard = board.size == 4 and not twos_only
    return standard and board.max_tile < GOAL <= board.target and bool(_weights())


def advise(board: Board, twos_only: bool) -> list[Option]:
    """List the legal moves as a hint does, the best first, by the measure that applies."""
    if applies(board, twos_only):
        return weigh_moves(board, deep=True)
    return advice.weigh_moves(board, deep=True, twos_only=twos_only)


def weigh_moves(board: Board, deep: bool) -> list[Option]:
    """List the legal moves with their chances to win, the best first.

    A deep look goes one tile ahead. It also puts last any move whose survival is clearly less
    than another's, because the network can overlook a danger that a search sees.
    """
    options = []
    survival = advice.weigh_moves(board, deep=False, twos_only=False) if deep else []
    safest = max((option.chance for option in survival), default=0)
    risky = {option.move for option in survival if option.chance < safest - TIE_MARGIN}
    for move, after, _ in afterstates(board.matrix):
        chance = looking_ahead(after) if deep else at_a_glance(after)
        options.append(Option(move, chance, round(chance), move in risky))
    return sorted(options, key=lambda option: (option.risky, -option.value))


def at_a_glance(after: Matrix) -> float:
    """Return the network's own estimate for an afterstate, in percent."""
    if max(map(max, after)) >= GOAL:
        return 100
    return 100 / (1 + math.exp(-network.total(_weights(), after) / STEPS_PER_LOG_ODDS))


def looking_ahead(after: Matrix) -> float:
    """Average the network's estimate with its estimate after the new tile and the steady reply."""
    now, later, can_lose = at_a_glance(after), 0.0, False
    if now == 100:
        return now
    for matrix, chance in spawns(after, twos_only=False):
        replies, _ = sift(matrix)
        later += sum(chance * at_a_glance(reply.matrix) / len(replies) for reply in replies)
        can_lose = can_lose or not replies
    return later if can_lose else (now + later) / 2  # only the look ahead sees that risk exactly


def caveat(size: int) -> str:
    """Say so if either network must do without its weights on this size, or else return ""."""
    if size == 4 and not advice.caveat(size) and not _weights():
        return f"{WEIGHTS.name} is missing or damaged, so the coach shows survival."
    return advice.caveat(size)


@cache
def _weights() -> Sequence[int]:
    try:
        return network.unpack(WEIGHTS)
    except (OSError, ValueError):
        return ()
