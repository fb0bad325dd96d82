"""Replay and review: step through a game while the coach judges each of its moves."""

import time
from collections.abc import Callable
from functools import partial

from controller.screens.screen import Action, Screen, Stack
from model.coach.advice import caveat
from model.coach.review import Review, Verdict
from model.history import History
from model.paths import Motion
from model.rules import Rules
from model.text import counted
from view.frame import Event
from view.page import SEEK, Arrow, Graph, Item, Note, Page, Pointed

STEP_PAUSE = 0.2
"""The seconds between two moves while the replay plays."""

SLICE = 0.008
"""The seconds of analysis on each tick: half a frame, so that the window stays alive."""

GRAPH_POINTS = 240
"""The most points on the graph, however long the game."""

Begin = Callable[[History, bool], str]
"""Makes a game the current one, ranked or not, and returns the status line."""


def of_current_game(stack: Stack, begin: Begin) -> str:
    """Open the review of the moves made so far."""
    history = stack.session.history
    if not history.moves_made:
        return "There is no move to review yet"
    return stack.open(ReplayScreen(stack, history, history.moves_made, begin))


def of_saved_game(stack: Stack, begin: Begin, game_id: str) -> str:
    """Open the review of any saved game."""
    try:
        history = stack.session.load(game_id).history
    except ValueError as error:
        return f"Cannot review it: {error}"
    return stack.open(ReplayScreen(stack, history, len(history.moves), begin))


class ReplayScreen(Screen):
    """Works on a copy of a game's first `length` moves, so the game itself is safe."""

    def __init__(self, stack: Stack, history: History, length: int, begin: Begin) -> None:
        super().__init__(stack)
        self._begin = begin
        self._history = history.copy(length)
        self._history.seek(0)
        self._review = Review(self._history)
        self._length = length
        self._playing = False

    @property
    def rules(self) -> Rules:
        """The rules of the game on show."""
        return self._history.rules

    def actions(self) -> list[Action]:
        """List the keys."""
        cursor, jump, go = self._history.moves_made, max(self._length // 20, 10), self._go
        return [
            Action(
                ["m"], "Next mistake", "Go to the next marked mistake", self._next_mistake, True
            ),
            Action(["left", "a"], "Step back", "One move back", partial(go, cursor - 1)),
            Action(["right", "d"], "Step on", "One move on", partial(go, cursor + 1)),
            Action(["up", "page up"], "", "Jump back", partial(go, cursor - jump)),
            Action(["down", "page down"], "", "Jump on", partial(go, cursor + jump)),
            Action(["home"], "", "Go to the start or the end", partial(go, 0)),
            Action(["end"], "", "Go to the start or the end", partial(go, self._length)),
            Action([" ", "p"], "Pause" if self._playing else "Play", "Play or pause", self._toggle),
            Action(["c"], "Play here", "Take up play from here, unranked", self._take_up),
            Action(["v"], "", "", self.stack.back),
        ]

    def handle(self, event: Event) -> str:
        """Jump to where the graph was clicked, or run the action of a key."""
        if isinstance(event, Pointed) and event.key == SEEK:
            return self._go(round(event.value * self._length))
        return super().handle(event)

    def frame(self) -> Page:
        """Show the position, and the verdict on the move that was made from it."""
        cursor, verdicts = self._history.moves_made, self._review.verdicts
        verdict = verdicts[cursor] if cursor < len(verdicts) else None
        arrows = []
        if verdict and verdict.is_mistake and not self._playing:
            arrows = [Arrow(verdict.played, good=False), Arrow(verdict.best)]
        return Page(
            title="Review",
            subtitle=str(self.rules),
            instructions="Left and Right step. Up, Down or a click on the graph jumps.",
            board=self._history.board,
            best=self.session.best(self.rules),
            arrows=tuple(arrows),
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
        return None if self._review.done else 0

    def tick(self) -> str:
        """Judge a few moves, and step on if the replay is playing."""
        deadline = time.perf_counter() + SLICE
        while not self._review.done and time.perf_counter() < deadline:
            self._review.judge_next()
        if not self._playing:
            return ""
        status = self._go(self._history.moves_made + 1)
        self._playing = self._history.moves_made < self._length
        return status

    def _go(self, cursor: int) -> str:
        history, before, start = self._history, self._history.board, self._history.moves_made
        history.seek(cursor)
        self._playing = False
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
        worst = self._review.worst()
        if not worst:
            return "The coach found no mistake" if self._review.done else "Still analysing"
        mistake = next(
            (one for one in worst if one.number - 1 > self._history.moves_made), worst[0]
        )
        self._go(mistake.number - 1)
        count = f"Mistake {worst.index(mistake) + 1} of {len(worst)}"
        return f"{count}: played {mistake.played.value}, but {mistake.best.value} was better"

    def _take_up(self) -> str:
        return self._begin(self._history.copy(self._history.moves_made), False)

    def whole_game(self) -> History:
        """Give a copy of the game on show, at its last move."""
        return self._history.copy(self._length)

    def _note(self, verdict: Verdict | None) -> Note:
        cursor = self._history.moves_made
        if cursor == self._length:
            share = f"{self._review.accuracy():.0%} of the moves were the coach's choice."
            return Note("The end", share if self._review.done and self._length else "")
        played = Item("Played", self._history.moves[cursor].value)
        heading = f"Move {cursor + 1:,}"
        if verdict is None:
            return Note(heading, items=(played,))
        items = [played, Item("Best", verdict.best.value, chosen=True)]
        if verdict.cost:
            items.append(Item("Cost", self._review.cost_in_words(verdict)))
        return Note(f"{heading}: a mistake" if verdict.is_mistake else heading, items=tuple(items))

    def _graph(self) -> Graph:
        review, length, worst = self._review, max(self._length, 1), self._review.worst()
        sample = review.verdicts[:: length // GRAPH_POINTS + 1]
        shown = sorted({*sample, *worst, *review.verdicts[-1:]})
        heights = [verdict.prospects for verdict in shown] or [0]
        low = min(*heights, 0.8 * max(heights))  # so that a ripple does not look like a cliff
        span = max(heights) - low or 1
        points = {one: ((one.number - 1) / length, (one.prospects - low) / span) for one in shown}
        label = "Prospects, with the worst mistakes marked"
        return Graph(
            label if review.done else f"Analysing the game: {review.progress:.0%}",
            tuple(points.values()),
            tuple(points[verdict] for verdict in worst),
            self._history.moves_made / length,
        )
