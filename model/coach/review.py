"""Review a game: what each move cost, where the game turned, and why."""

import math
import time
from functools import partial
from typing import NamedTuple

from model.board import Board, Direction
from model.coach import advice, winning
from model.coach.advice import FINE, SAFE
from model.coach.reasons import Reason, reason
from model.coach.scorecard import Scorecard
from model.coach.search import free_cells
from model.play.history import History

MISTAKE, TURNING_POINT, BLUNDER = 10, 15, 30
"""How many percentage points a move must cost to be called each of these."""

MOST_TURNING_POINTS = 3
"""How many turning points a review lists."""

SAME_SITUATION = 10
"""Mistakes at most this many moves apart are usually one mistake, made again."""


class Verdict(NamedTuple):
    """The coach's judgement of one move. Chances are in percent.

    Attributes:
        number: The move's number, from 1.
        played: The move that was made.
        best: The move that the coach prefers, which is `played` in a tie.
        before: The chance after the best move.
        after: The chance after the move played.
        forced: Whether it was the only legal move.
        reason: What was wrong with it. None if it was fine, or if no simple fact explains it.
        by_winning: Whether the chances are to win. If not, they are survival.
        luck: What the new tile before this move cost, if it cost as much as a mistake, or else 0.
    """

    number: int
    played: Direction
    best: Direction
    before: int
    after: int
    forced: bool
    reason: Reason | None
    by_winning: bool = False
    luck: int = 0

    @property
    def cost(self) -> int:
        """How many percentage points the move gave up."""
        return self.before - self.after

    @property
    def is_mistake(self) -> bool:
        """Whether it cost much, or needlessly risked losing at once."""
        gamble = self.by_winning and self.reason is not None and self.reason.kind == "loses at once"
        return self.cost >= (0 if gamble else MISTAKE)

    @property
    def grade(self) -> str:
        """One word for the move: forced, best, fine, risky, mistake or blunder."""
        if self.best is self.played:
            return "forced" if self.forced else "best"
        if not self.is_mistake:
            return "fine" if self.cost < FINE and not self.reason else "risky"
        return "mistake" if self.cost < BLUNDER else "blunder"


def judge(
    board: Board, played: Direction, twos_only: bool, number: int = 0, by_winning: bool = False
) -> Verdict:
    """Judge a move by a quick search, and search again as deeply as a hint if it looks bad."""
    weigh = winning.weigh_moves if by_winning else partial(advice.weigh_moves, twos_only=twos_only)
    for deep in False, True:
        options = weigh(board, deep=deep)
        best, chosen = options[0], next(option for option in options if option.move is played)
        looks_good = chosen.is_as_good_as(best) and free_cells(board.swipe(played).matrix) > 1
        if looks_good if by_winning else chosen.chance >= SAFE:
            break
    why = None if chosen.is_as_good_as(best) else reason(board, best.move, played, twos_only)
    tied = math.isclose(chosen.value, best.value)  # mirror images may differ by a rounding error
    if not why and (tied or chosen.chance > best.chance):
        best = chosen
    forced = len(options) == 1
    return Verdict(number, played, best.move, best.chance, chosen.chance, forced, why, by_winning)


def costliest_first(mistakes: list[Verdict]) -> list[Verdict]:
    """Sort some mistakes by their cost."""
    return sorted(mistakes, key=lambda mistake: -mistake.cost)


def one_per_situation(mistakes: list[Verdict]) -> list[Verdict]:
    """List mistakes with the costliest first, leaving out any that is close to a costlier one."""
    kept: list[Verdict] = []
    for mistake in costliest_first(mistakes):
        if all(abs(mistake.number - other.number) > SAME_SITUATION for other in kept):
            kept.append(mistake)
    return kept


class Review:
    """The verdicts on a game. They are made a few at a time, so that a window stays responsive.

    Attributes:
        history: The game.
        end: Its last position.
        verdicts: One for each move judged so far.
        mistakes: Those that were mistakes or blunders, in the order that they were made.
        unlucky: Those that came after a new tile that cost as much as a mistake.
        scorecard: How well the habits were kept.

    Examples:
        >>> from model.rules import Rules
        >>> history = History(Rules(), seed=1)
        >>> history.play_letters("LURD")
        >>> review = Review(history)
        >>> review.judge_some(seconds=60), review.done, review.mistakes
        (4, True, [])
    """

    def __init__(self, history: History) -> None:
        self.history = history
        self.end = history.board_at(len(history.moves))
        self.verdicts: list[Verdict] = []
        self.mistakes: list[Verdict] = []
        self.unlucky: list[Verdict] = []
        self.scorecard = Scorecard()
        self._turns = history.turns()

    @property
    def done(self) -> bool:
        """Whether every move has its verdict."""
        return len(self.verdicts) == len(self.history.moves)

    @property
    def progress(self) -> float:
        """The share of the moves that have a verdict."""
        return 1.0 if self.done else len(self.verdicts) / len(self.history.moves)

    def judge_some(self, seconds: float = 0.03) -> int:
        """Judge moves for a short time, and return how many were judged."""
        deadline, start = time.perf_counter() + seconds, len(self.verdicts)
        while not self.done and time.perf_counter() < deadline:
            self._judge_next()
        return len(self.verdicts) - start

    def turning_points(self) -> list[Verdict]:
        """List the few moves that gave up most of the chance to win, the costliest first."""
        costly = [one for one in self.mistakes if one.by_winning and one.cost >= TURNING_POINT]
        lasting_first = sorted(one_per_situation(costly), key=self.recovered_from)
        return costliest_first(lasting_first[:MOST_TURNING_POINTS])

    def recovered_from(self, point: Verdict) -> bool:
        """Tell whether the chance later came back, for several moves, to what it had been."""
        level, later = point.before + point.luck - FINE, self.verdicts[point.number :]
        return sum(one.after > level for one in later) > SAME_SITUATION

    def last_safe(self) -> int:
        """Return the number of the last move at which survival was high, or 0 if it never was."""
        safe = (one for one in self.verdicts if one.by_winning or one.before >= SAFE)
        return max((one.number for one in safe), default=0)

    def decisive(self) -> Verdict | None:
        """Find the move at which a finished game was lost, if any one move stands out."""
        if not self.end.stuck or not self.verdicts:
            return None
        if (last := self.verdicts[-1]).by_winning:
            falls = self.turning_points() + [one for one in self.unlucky if one.luck >= BLUNDER]
            if last.is_mistake and last.before >= TURNING_POINT:  # so it was not just bad luck
                falls.append(last)
            return next((one for one in falls if not self.recovered_from(one)), None)
        since = self.last_safe()
        late = [one for one in self.mistakes if one.number >= since and not one.by_winning]
        return max(late, key=lambda one: one.cost, default=None)

    def mistakes_by_survival(self) -> list[Verdict]:
        """List the mistakes that cost survival, with survival as their chances, the worst first."""
        measured = []
        for mistake in self.mistakes:
            if mistake.by_winning:
                chances = advice.survival(self.history.board_at(mistake.number - 1))
                before, after = (round(100 * chances[m]) for m in (mistake.best, mistake.played))
                mistake = mistake._replace(before=before, after=after, by_winning=False)
            measured.append(mistake)
        return costliest_first([mistake for mistake in measured if mistake.is_mistake])

    def _judge_next(self) -> None:
        board, played = next(self._turns)
        twos_only = self.history.rules.twos_only
        self.scorecard.add(board, played, twos_only)
        by_winning = winning.applies(board, twos_only)
        verdict = judge(board, played, twos_only, len(self.verdicts) + 1, by_winning)
        if self.verdicts and self.verdicts[-1].by_winning == by_winning:
            luck = self.verdicts[-1].after - verdict.before
            if luck >= MISTAKE:
                verdict = verdict._replace(luck=luck)
                self.unlucky.append(verdict)
        self.verdicts.append(verdict)
        if verdict.is_mistake:
            self.mistakes.append(verdict)
