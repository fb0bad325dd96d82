"""Go over a game and say what each move cost."""

import heapq
import math
from typing import NamedTuple

from model.board import Direction
from model.coach.advice import counts_points, rank_moves
from model.history import History
from model.text import counted

MISTAKE = 0.03
"""A move that gives up this share of the prospects, or more, is a mistake."""

MARKED = 10
"""How many of the costliest mistakes are singled out."""


class Verdict(NamedTuple):
    """The coach's view of one move.

    Attributes:
        number: The move's number, from 1.
        played: The move that was made.
        best: The move that the coach prefers, which is `played` in a tie.
        prospects: The value of the best move.
        cost: How much less the move played is worth.
    """

    number: int
    played: Direction
    best: Direction
    prospects: float
    cost: float

    @property
    def share(self) -> float:
        """The cost as a share of the prospects: 1 for a move that throws the game away."""
        return self.cost / self.prospects if self.cost else 0.0

    @property
    def is_mistake(self) -> bool:
        """Whether the cost is too large to be a matter of taste."""
        return self.share >= MISTAKE


class Review:
    """The verdicts on a game, made one at a time so that a window can stay alive meanwhile.

    Examples:
        >>> from model.rules import Rules
        >>> history = History(Rules(), seed=1)
        >>> history.play_letters("LURD")
        >>> review = Review(history)
        >>> while not review.done:
        ...     review.judge_next()
        >>> [verdict.played.value for verdict in review.verdicts]
        ['left', 'up', 'right', 'down']
    """

    def __init__(self, history: History) -> None:
        self.verdicts: list[Verdict] = []
        self._worst: list[Verdict] = []
        self._history = history
        self._turns = history.turns()

    @property
    def done(self) -> bool:
        """Whether every move has its verdict."""
        return len(self.verdicts) == len(self._history.moves)

    @property
    def progress(self) -> float:
        """The share of the moves that have a verdict."""
        return 1.0 if self.done else len(self.verdicts) / len(self._history.moves)

    def judge_next(self) -> None:
        """Make one more verdict."""
        board, played = next(self._turns)
        ranked = rank_moves(board, twos_only=self._history.rules.twos_only)
        best, prospects = ranked[0]
        cost = prospects - dict(ranked)[played]
        if cost <= prospects * 1e-9:  # mirror images may differ by a rounding error
            best, cost = played, 0.0
        verdict = Verdict(len(self.verdicts) + 1, played, best, prospects, cost)
        self.verdicts.append(verdict)
        if verdict.is_mistake:
            self._worst = costliest([*self._worst, verdict], MARKED)

    def worst(self) -> list[Verdict]:
        """List the costliest mistakes so far, in the order that they were made."""
        return sorted(self._worst)

    def cost_in_words(self, verdict: Verdict) -> str:
        """Give a move's cost in points where values are points, or else as a share."""
        if counts_points(self._history.rules.size):
            return counted(math.ceil(verdict.cost), "point")
        return f"{verdict.share:.2%}" if verdict.share >= 0.0001 else "under 0.01%"

    def accuracy(self) -> float:
        """Give the share of the moves judged so far that were the coach's choice too."""
        return sum(not verdict.cost for verdict in self.verdicts) / (len(self.verdicts) or 1)


def costliest(verdicts: list[Verdict], count: int) -> list[Verdict]:
    """Pick the moves that cost most, the dearest first. Those that cost nothing are left out."""
    costly = (verdict for verdict in verdicts if verdict.cost)
    return heapq.nlargest(count, costly, key=lambda verdict: verdict.cost)
