"""Replay and review: the coach's verdict on a game, and then its moves one by one."""

import time
from collections.abc import Callable
from functools import cached_property, partial

from controller.app.chances import arrows, bar, habit_bars
from controller.app.screen import OTHER_RULES, Action, Screen, Stack
from model.coach.review import SLICE, Review, Verdict
from model.coach.winning import caveat
from model.files.text import counted
from model.play.history import History
from model.play.paths import Motion
from model.rules import Rules
from view.frame import Event
from view.pages.page import SEEK, Arrow, Cause, Graph, Mark, Note, Page, Pointed
from view.reports.reasons import explain
from view.reports.review import summary

STEP_PAUSE = 0.2
"""The seconds between two moves while the replay plays."""

GRAPH_POINTS, GRAPH_MARKS = 240, 30
"""The most points on the graph, and the most mistakes marked on it, however long the game."""

Begin = Callable[[History, bool], str]
"""Makes a game the current one, ranked or not, and returns the status line."""


def of_current_game(stack: Stack, begin: Begin) -> str:
    """Open the review of the moves made so far."""
    history = stack.session.history
    if history.board != stack.session.board:
        return f"Cannot review this game: {OTHER_RULES}"
    if not history.moves_made:
        return "There is no move to review yet"
    return stack.open(ReplayScreen(stack, history, history.moves_made, begin))


def of_saved_game(stack: Stack, begin: Begin, game_id: str) -> str:
    """Open the review of any saved game."""
    try:
        game = stack.session.load(game_id)
    except ValueError as error:
        return f"Cannot review it: {error}"
    screen = ReplayScreen(stack, game.history, len(game.history.moves), begin)
    if game.nickname != stack.session.store.player:
        screen.subtitle = f"Played by {game.nickname or 'someone with no name'}"
    return stack.open(screen)


class ReplayScreen(Screen):
    """Works on a copy of a game's first `length` moves, so the game itself is safe.

    It opens at the end of the game, where the verdict is shown. Once every move is judged, it
    goes to the costliest turning point, unless the game was won or the player has moved on.

    Attributes:
        review: What the coach has found so far.
        subtitle: Says which game this is.
    """

    def __init__(self, stack: Stack, history: History, length: int, begin: Begin) -> None:
        super().__init__(stack)
        self._begin = begin
        self._history = history.copy(length)
        self.review = Review(self._history)
        self.subtitle = str(history.rules)
        self._length = length
        self._playing = False
        self._just_opened = True
        self._lows: list[Verdict] = []

    @property
    def rules(self) -> Rules:
        """The rules of the game on show."""
        return self._history.rules

    def actions(self) -> list[Action]:
        """List the keys."""
        cursor, jump, go = self._history.moves_made, max(self._length // 20, 10), self._go
        onward = 0 if self._just_opened else cursor  # the first step on is the game's first move
        any_ahead = bool(self.review.mistakes) or not self.review.done
        return [
            Action(["m"], "Next mistake", "Go to the next mistake", self._next_mistake, any_ahead),
            Action(["left", "a"], "", "One move back", partial(go, cursor - 1)),
            Action(["right", "d"], "", "One move on", partial(go, onward + 1)),
            Action(["up", "page up"], "", "Jump back", partial(go, cursor - jump)),
            Action(["down", "page down"], "", "Jump on", partial(go, onward + jump)),
            Action(["home"], "", "Go to the start", partial(go, 0)),
            Action(["end"], "", "Go to the end, and the verdict", partial(go, self._length)),
            Action(
                [" ", "p"], "Pause" if self._playing else "Watch", "Watch or pause", self._toggle
            ),
            Action(["c"], "Take over", "Play on from here, unranked", self._play_from_here),
            Action(["v"], "", "", self.stack.back),
        ]

    def handle(self, event: Event) -> str:
        """Jump to where the graph was clicked, or run the action of a key."""
        if isinstance(event, Pointed) and event.key == SEEK:
            return self._go(round(event.value * self._length))
        return super().handle(event)

    def frame(self) -> Page:
        """Show the position, and the verdict on the move that was made from it."""
        cursor, verdicts = self._history.moves_made, self.review.verdicts
        verdict = verdicts[cursor] if cursor < len(verdicts) else None
        pointers: tuple[Arrow, ...] = ()
        why = None
        if verdict and verdict.grade in ("risky", "mistake", "blunder") and not self._playing:
            why = verdict.reason
            pointers = (Arrow(verdict.played, good=False), *arrows(verdict.best, why))
        return Page(
            title="Review",
            subtitle=self.subtitle,
            instructions="Arrows or a click on the graph move. End shows the verdict.",
            board=self._history.board,
            best=self.store.best(self.rules.size),
            arrows=pointers,
            marked=why.cells if why else (),
            graph=self._graph(),
            note=self._note(verdict),
        )

    def greeting(self) -> str:
        """Say how long the game is."""
        return f"Replay of {counted(self._length, 'move')}. {caveat(self.rules.size)}".strip()

    @property
    def pace(self) -> float | None:
        """A steady beat while playing, and no pause while there are moves to judge."""
        if self._playing:
            return STEP_PAUSE
        return None if self.review.done else 0

    def tick(self) -> str:
        """Judge a few moves, and step on if the replay is playing."""
        deadline = time.perf_counter() + SLICE
        while not self.review.done and time.perf_counter() < deadline:
            self.review.judge_next()
        if not self._playing:
            untouched = self.review.done and self._just_opened and self._history.won_at is None
            return self._next_mistake() if untouched and self.review.turning_points() else ""
        status = self._go(self._history.moves_made + 1)
        self._playing = self._history.moves_made < self._length
        return status

    def _go(self, cursor: int) -> str:
        history, before, start = self._history, self._history.board, self._history.moves_made
        history.seek(cursor)
        self._playing = self._just_opened = False
        if history.moves_made == start + 1:
            self.stack.motion = Motion.of_move(before, history.moves[start])
        elif history.moves_made == start - 1:
            self.stack.motion = Motion.of_move(history.board, history.moves[start - 1]).backwards()
        return f"After {history.moves_made:,} of {counted(self._length, 'move')}"

    def _toggle(self) -> str:
        if self._history.moves_made == self._length:
            self._go(0)
        self._playing = not self._playing
        return "Playing" if self._playing else "Paused"

    def _next_mistake(self) -> str:
        """Go through the highlights in their order, then to the verdict, and round again."""
        review, cursor = self.review, self._history.moves_made
        stops, points = review.highlights(), review.turning_points()
        if not stops:
            return "The coach found no mistake" if review.done else "Still analysing"
        cursors = [stop.number - 1 for stop in stops]
        if cursor == cursors[-1] and review.done:
            self._go(self._length)
            return "The verdict. L sets these positions as practice, and G shows how to win"
        ahead = next((place for place, one in enumerate(cursors) if one > cursor), 0)
        stop = stops[(cursors.index(cursor) + 1) % len(stops) if cursor in cursors else ahead]
        self._go(stop.number - 1)
        name, kind = (
            ("Turning point", points) if stop in points else ("Mistake", stops[len(points) :])
        )
        count = f"{name} {kind.index(stop) + 1} of {len(kind)}{'' if review.done else ' so far'}"
        luck = ". You got away with it" if stop in points and review.recovered_from(stop) else ""
        return f"{count}: played {stop.played.value}, but {stop.best.value} was better{luck}"

    def _play_from_here(self) -> str:
        game = self._history.copy(self._history.moves_made)
        if not game.seeded:  # its tiles came from a list, so play goes on from the position alone
            game = History(game.rules, self.session.new_seed(), game.board)
        return self._begin(game, False)

    def whole_game(self) -> History:
        """Return a copy of the game on show, at its last move."""
        return self._history.copy(self._length)

    def _note(self, verdict: Verdict | None) -> Note:
        cursor = self._history.moves_made
        if cursor == self._length:
            if not self.review.done:
                return Note("Analysing", "The verdict is on its way.")
            headline, *sentences = self._summary
            return Note(headline, " ".join(sentences), habit_bars(self.review.scorecard))
        heading, played = f"Move {cursor + 1:,}", self._history.moves[cursor].value
        if verdict is None:
            return Note(heading, f"Played {played}.")
        items = [bar(played, "played", verdict.after, chosen=verdict.best is verdict.played)]
        if verdict.best is not verdict.played:
            items.append(bar(verdict.best.value, "best", verdict.before, chosen=True))
        grade = "turning point" if verdict in self.review.turning_points() else verdict.grade
        why = explain(verdict.reason, verdict.best, verdict.played)
        return Note(f"{heading}: {grade}", why, tuple(items))

    @cached_property
    def _summary(self) -> list[str]:
        return summary(self.review)

    def _graph(self) -> Graph:
        """Draw the lowest chance in each stretch of moves, so that no dip is missed."""
        review, length = self.review, max(self._length, 1)
        stretch = length // GRAPH_POINTS + 1
        judged = len(review.verdicts) if review.done else len(review.verdicts) - stretch + 1
        for start in range(len(self._lows) * stretch, judged, stretch):
            moves = review.verdicts[start : start + stretch]
            self._lows.append(min(moves, key=lambda verdict: verdict.after))
        marked = sorted(review.highlights(), key=lambda verdict: -verdict.cost)[:GRAPH_MARKS]
        points = {
            one.number: ((one.number - 1) / length, one.after / 100)
            for one in (*self._lows, *marked)
        }
        label = "Survival: the chance to last 100 more moves"
        if review.verdicts and review.verdicts[0].by_winning:
            later = "" if review.verdicts[-1].by_winning else ", then survival"
            label = f"Chance to win for a player with the five habits{later}"
        return Graph(
            label if review.done else f"Analysing the game: {review.progress:.0%}",
            tuple(sorted(points.values())),
            tuple(
                Mark(points[one.number][0], one.before / 100, one.after / 100, Cause.MISTAKE)
                for one in marked
            ),
            self._history.moves_made / length,
            scale=("0%", "50%", "100%"),
        )
