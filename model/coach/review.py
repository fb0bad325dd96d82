"""Review a game: what each move cost, where the game turned, and why."""

import math
import time
from functools import partial
from typing import NamedTuple

from model.board import Board, Direction
from model.coach import advice, playouts, winning
from model.coach.advice import FINE, SAFE
from model.coach.reasons import Reason, extra_risk, reason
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
        effort: The play-outs that the chances rest on, or None if they are estimates.
        unclear: Whether the move seems to cost something, but that could not be confirmed.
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
    effort: playouts.Effort | None = None
    unclear: bool = False

    @property
    def cost(self) -> int:
        """How many percentage points the move gave up."""
        return self.before - self.after

    @property
    def is_mistake(self) -> bool:
        """Whether it cost much, or was a gamble that cost something or would usually lose."""
        if self.by_winning and self.is_gamble and self.reason:
            return self.cost >= FINE or (self.cost > 0 and self.reason.odds > 0.5)
        return self.cost >= MISTAKE and not self.unclear

    @property
    def is_gamble(self) -> bool:
        """Whether it needlessly risked losing at once."""
        return self.reason is not None and self.reason.kind == "loses at once"

    @property
    def grade(self) -> str:
        """One word for the move: forced, best, fine, unclear, risky, mistake or blunder."""
        if self.unclear:
            return "unclear"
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
    if winning.wins(board, played):  # the player asked for no more than the target
        best = chosen = chosen._replace(risky=False)
    why = None if chosen.is_as_good_as(best) else reason(board, best.move, played, twos_only)
    tied = math.isclose(chosen.value, best.value)  # mirror images may differ by a rounding error
    if not why and (tied or chosen.chance > best.chance):
        best = chosen
    forced = len(options) == 1
    return Verdict(number, played, best.move, best.chance, chosen.chance, forced, why, by_winning)


def confirm(board: Board, verdict: Verdict, twos_only: bool) -> Verdict:
    """Check an estimate that finds fault with a move. If it cannot be checked, blame nothing."""
    if verdict.cost < FINE:
        return verdict
    if verdict.by_winning and verdict.cost >= MISTAKE:
        return played_out(board, verdict, playouts.QUICK)
    if verdict.is_gamble or (not verdict.by_winning and _survival_holds(board, verdict, twos_only)):
        return verdict
    return verdict._replace(reason=None, unclear=True)


def played_out(board: Board, verdict: Verdict, effort: playouts.Effort) -> Verdict:
    """Replace a verdict's chances to win by the results of some games after each of its moves."""
    before = playouts.chance_to_win(board.swipe(verdict.best).matrix, effort)
    after = playouts.chance_to_win(board.swipe(verdict.played).matrix, effort)
    checked = verdict._replace(before=before, after=after, effort=effort)
    if checked.cost >= FINE or checked.is_gamble:
        return checked
    if checked.cost > 0:
        return checked._replace(reason=None)
    return checked._replace(best=verdict.played, before=after, reason=None)


def _survival_holds(board: Board, verdict: Verdict, twos_only: bool) -> bool:
    """Tell whether a fall in survival can be trusted, or else is shown by an exact calculation."""
    if advice.survival_is_reliable(board):
        return True
    risk = extra_risk(board, verdict.best, verdict.played, twos_only)
    return round(100 * risk) >= min(verdict.cost, MISTAKE)


def costliest_first(mistakes: list[Verdict]) -> list[Verdict]:
    """Sort some mistakes by their cost."""
    return sorted(mistakes, key=lambda mistake: -mistake.cost)


def one_per_situation(mistakes: list[Verdict], close: int = SAME_SITUATION) -> list[Verdict]:
    """List mistakes with the costliest first, leaving out any that is close to a costlier one."""
    kept: list[Verdict] = []
    for mistake in costliest_first(mistakes):
        if all(abs(mistake.number - other.number) > close for other in kept):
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
        self._estimates: list[Verdict] = []  # the verdicts as they were before any play-outs
        self._done = not history.moves

    @property
    def done(self) -> bool:
        """Whether every move has its verdict, and every turning point is confirmed."""
        return self._done

    @property
    def progress(self) -> float:
        """The share of the moves that have a verdict."""
        return 1.0 if self.done else len(self.verdicts) / len(self.history.moves)

    def judge_some(self, seconds: float = 0.03) -> int:
        """Work for a short time, and return how many more moves have a verdict."""
        deadline, start = time.perf_counter() + seconds, len(self.verdicts)
        while not self.done and time.perf_counter() < deadline:
            if len(self.verdicts) < len(self.history.moves):
                self._judge_next()
            else:
                self._confirm_a_turning_point()
        return len(self.verdicts) - start

    def turning_points(self) -> list[Verdict]:
        """List the few moves that gave up most of the chance to win, the costliest first."""
        return self._costliest_falls() if self.done else []

    def other_mistakes(self) -> list[Verdict]:
        """List the mistakes that are not turning points, the costliest first.

        One is left out if it only passes up the same better move as a costlier one close by.
        """
        points, others = self.turning_points(), []
        for move in Direction:
            others += one_per_situation([one for one in self.mistakes if one.best is move])
        return costliest_first([one for one in others if one not in points])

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

    def _costliest_falls(self) -> list[Verdict]:
        costly = [one for one in self.mistakes if one.by_winning and one.cost >= TURNING_POINT]
        lasting_first = sorted(one_per_situation(costly), key=self.recovered_from)
        return costliest_first(lasting_first[:MOST_TURNING_POINTS])

    def _judge_next(self) -> None:
        board, played = next(self._turns)
        twos_only = self.history.rules.twos_only
        self.scorecard.add(board, played, twos_only)
        by_winning = winning.applies(board, twos_only)
        estimate = judge(board, played, twos_only, len(self.verdicts) + 1, by_winning)
        self._estimates.append(estimate)
        verdict = self._with_luck(confirm(board, estimate, twos_only))
        self.verdicts.append(verdict)
        if verdict.is_mistake:
            self.mistakes.append(verdict)
        if verdict.luck:
            self.unlucky.append(verdict)

    def _confirm_a_turning_point(self) -> None:
        """Play one out in full. If it turns out cheaper, another mistake may take its place."""
        unsure = [one for one in self._costliest_falls() if one.effort != playouts.FULL]
        if not unsure:
            self._done = True
            return
        index = unsure[0].number - 1
        self.verdicts[index] = played_out(self.history.board_at(index), unsure[0], playouts.FULL)
        for changed in self.verdicts[index : index + 2]:  # the next tile's luck depends on it too
            self.verdicts[changed.number - 1] = self._with_luck(changed)
        self.mistakes = [one for one in self.verdicts if one.is_mistake]
        self.unlucky = [one for one in self.verdicts if one.luck]

    def _with_luck(self, verdict: Verdict) -> Verdict:
        """Add what the new tile before a move cost.

        The estimates must show the fall too, or it is only where play-outs corrected them.
        """
        index = verdict.number - 1
        if index == 0 or self.verdicts[index - 1].by_winning != verdict.by_winning:
            return verdict
        fall = self.verdicts[index - 1].after - verdict.before
        estimated_fall = self._estimates[index - 1].after - self._estimates[index].before
        return verdict._replace(luck=fall if min(fall, estimated_fall) >= MISTAKE else 0)
