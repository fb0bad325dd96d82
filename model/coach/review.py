"""Go over a game and say what each move cost."""

from typing import NamedTuple

from model.board import Direction
from model.coach.advice import rank_moves
from model.history import History

MISTAKE = 0.03
"""A move that gives up this share of the prospects, or more, is a mistake."""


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
        self.mistakes: list[Verdict] = []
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
        if verdict.share >= MISTAKE:
            self.mistakes.append(verdict)

    def accuracy(self) -> float:
        """Give the share of the moves judged so far that were the coach's choice too."""
        return sum(not verdict.cost for verdict in self.verdicts) / (len(self.verdicts) or 1)
