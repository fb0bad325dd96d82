"""Count how well a player keeps each habit, in ways that they can check on the board."""

from collections import Counter
from collections.abc import Sequence
from statistics import fmean

from model.board import Board, Direction
from model.coach import habits
from model.coach.winning import GOAL
from model.standard.game import TURNS

STEADY = {"three ways": 0.95, "corner": 1.0, "set-up": 0.74, "chain": 0.67, "way out": 0}
"""The steady player's median figures, in the form that `Scorecard.figure` returns."""

ENOUGH = {"three ways": 0.9, "corner": 0.6, "set-up": 0.66, "chain": 0.5}
"""A habit needs work if it is kept less often than this."""

ENOUGH_IN_ONE_GAME = ENOUGH | {"corner": 0.5}
"""One unlucky tile can cost even the steady player its corner for much of a game."""

TOO_MANY_RISKS = 3
"""The way out needs work if games have this many needless risks each."""

ENOUGH_GAMES = 5
"""Chain and way out vary so much that they are named only from this many games."""

EARLY_TILE, LATE_TILE = 32, 64
"""Corner and set-up are counted from the early tile on; chain and way out, from the late one."""

CHAIN_LENGTH = 5
"""How many tiles in order count as a chain."""


class Scorecard:
    """The counts for one standard game on 4x4 until 2048.

    Attributes:
        counted: For each habit's name, how many moves were looked at.
        kept: How many of those moves kept the habit.
    """

    def __init__(self) -> None:
        self.counted: Counter[str] = Counter()
        self.kept: Counter[str] = Counter()
        self._directions = dict.fromkeys(TURNS, 0)

    def __bool__(self) -> bool:
        """False until a game has gone far enough to have habits."""
        return self.counted["corner"] > 0

    def add(self, board: Board, played: Direction, twos_only: bool) -> bool:
        """Count one move. Return False instead if the habits are not counted in its position."""
        if board.size != 4 or twos_only or board.max_tile >= GOAL:
            return False
        self._directions[played] += 1
        self.counted["three ways"] += 1
        self.kept["three ways"] = self.counted["three ways"] - min(self._directions.values())
        after = board.swipe(played)
        if board.max_tile >= EARLY_TILE:
            self._count("corner", habits.in_a_corner(board.matrix, board.max_tile))
            self._count("set-up", bool(habits.pairs(after.matrix)))
        if board.max_tile >= LATE_TILE:
            chains = [habits.chain_tiles(after.matrix, home) for home in habits.homes(4)]
            if lengths := [len(chain) for chain in chains if chain[:1] == [after.max_tile]]:
                self._count("chain", max(lengths) >= CHAIN_LENGTH)
            self._count("way out", not habits.is_needless_risk(board, played))
        return True

    def figure(self, habit: str) -> float | None:
        """Return the share of moves that kept a habit, or for the way out, the risks taken.

        Return None if the habit never came up.
        """
        counted, kept = self.counted[habit], self.kept[habit]
        if not counted:
            return None
        return counted - kept if habit == "way out" else kept / counted

    def to_work_on(self) -> str:
        """Name the habit to work on after this game alone, or return ""."""
        return to_work_on([self])

    def _count(self, habit: str, kept: bool) -> None:
        self.counted[habit] += 1
        self.kept[habit] += kept


def figures(cards: Sequence[Scorecard], habit: str) -> list[float]:
    """List a habit's figure for each game in which it came up."""
    return [figure for card in cards if (figure := card.figure(habit)) is not None]


def falls_short(cards: Sequence[Scorecard], habit: str) -> bool:
    """Tell whether a habit's mean figure is poor. A long game counts no more than a short one."""
    found = figures(cards, habit)
    if not found:
        return False
    if habit == "way out":
        return fmean(found) >= TOO_MANY_RISKS
    enough = ENOUGH if len(found) > 1 else ENOUGH_IN_ONE_GAME
    return fmean(found) < enough[habit]


def to_work_on(cards: Sequence[Scorecard]) -> str:
    """Name the first habit, in the order of the lessons, that surely needs work, or return ""."""
    if falls_short(cards, "corner"):  # a player who keeps a corner has no need of three ways
        return "three ways" if falls_short(cards, "three ways") else "corner"
    later = ["set-up", "chain", "way out"] if len(cards) >= ENOUGH_GAMES else ["set-up"]
    return next((habit for habit in later if falls_short(cards, habit)), "")
