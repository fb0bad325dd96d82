"""Replay and review: the coach's verdict on a game, and then its moves one by one."""

from collections.abc import Callable
from functools import cached_property, partial

from controller.app.chances import bar, pointers
from controller.app.screen import OTHER_RULES, Action, Screen, Stack
from model.coach.advice import SAFE
from model.coach.review import MISTAKE, Review, Verdict, one_per_situation
from model.coach.winning import caveat
from model.play.history import History
from model.play.paths import Motion
from model.rules import Rules
from model.words import counted
from view.coach.habits import advice, scorecard_items, what_is_counted
from view.coach.reasons import sentences
from view.coach.review import (
    RECOVERED,
    bad_luck,
    measure_name,
    mistake_count,
    results,
    summary,
    why_better,
)
from view.frame import Event
from view.pages.page import SEEK, Cause, Graph, Mark, Note, Page, Pointed, Pointers, Scores

STEP_PAUSE = 0.2
"""The seconds between two moves while the replay plays."""

GRAPH_POINTS, GRAPH_MARKS = 240, 70
"""The most points on the graph, and the most marks of each kind, however long the game is."""

HOW_TO_MOVE = "Arrows or a click on the graph move. End shows the verdict."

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
    """Shows a copy of a game's first `length` moves, so the game itself is never changed.

    It opens at the end of the game, where the verdict is shown. If the verdict names a move, it
    then goes to that move, unless the player has already gone elsewhere.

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

    @property
    def rules(self) -> Rules:
        """The rules of the game being replayed."""
        return self._history.rules

    def actions(self) -> list[Action]:
        """List the keys."""
        cursor, jump, go = self._history.moves_made, max(self._length // 20, 10), self._go
        onward = 0 if self._just_opened else cursor  # from the verdict, Right starts at move 1
        watch = "Pause" if self._playing else "Watch"
        any_ahead = bool(self.review.mistakes) or not self.review.done
        return [
            Action(["m"], "Next mistake", "Go to the next mistake", self._next_mistake, any_ahead),
            Action(["left", "a"], "", "One move back", partial(go, cursor - 1)),
            Action(["right", "d"], "", "One move on", partial(go, onward + 1)),
            Action(["up", "page up"], "", "Jump back", partial(go, cursor - jump)),
            Action(["down", "page down"], "", "Jump on", partial(go, onward + jump)),
            Action(["home"], "", "Go to the start", partial(go, 0)),
            Action(["end"], "", "Go to the end, and the verdict", partial(go, self._length)),
            Action([" ", "p"], watch, "Watch or pause", self._toggle),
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
        on_the_board, at_verdict = Pointers(), cursor == self._length and self.review.done
        habit = self.review.scorecard.to_work_on() if at_verdict and self.review.scorecard else ""
        if verdict and verdict.grade in ("risky", "mistake", "blunder") and not self._playing:
            on_the_board = pointers(verdict.best, verdict.reason, verdict.played)
        return Page(
            title="Review",
            subtitle=self.subtitle,
            instructions=what_is_counted(habit) if habit else HOW_TO_MOVE,
            board=self._history.board,
            scores=Scores(self.store.best(self.rules.size)),
            pointers=on_the_board,
            graph=self._graph(),
            note=self._note(verdict),
        )

    def greeting(self) -> str:
        """Say how long the game is."""
        return f"Replay of {counted(self._length, 'move')}. {caveat(self.rules.size)}".strip()

    @property
    def pace(self) -> float | None:
        """A regular pause while the replay plays, and none while there are moves to judge."""
        if self._playing:
            return STEP_PAUSE
        return None if self.review.done else 0

    def tick(self) -> str:
        """Judge a few moves, and step on if the replay is playing."""
        self.review.judge_some()
        if self._just_opened and self.review.done and (decisive := self.review.decisive()):
            self._go(decisive.number - 1)
            return f"{self._verdict.heading}. End shows the verdict, and M the next mistake"
        if not self._playing:
            return ""
        status = self._go(self._history.moves_made + 1)
        self._playing = self._history.moves_made < self._length
        return status

    def _go(self, cursor: int) -> str:
        history, before, start = self._history, self._history.board, self._history.moves_made
        history.seek(cursor)
        self._playing = self._just_opened = False
        if history.moves_made == start + 1:
            self.stack.motion = Motion.of_move(before, history.move_at(start))
        elif history.moves_made == start - 1:
            undone = history.move_at(history.moves_made)
            self.stack.motion = Motion.of_move(history.board, undone).backwards()
        return f"After {history.moves_made:,} of {counted(self._length, 'move')}"

    def _toggle(self) -> str:
        if self._history.moves_made == self._length:
            self._go(0)
        self._playing = not self._playing
        return "Playing" if self._playing else "Paused"

    def _next_mistake(self) -> str:
        """Go to the next mistake. After the last comes the verdict, and then the first again."""
        review, cursor = self.review, self._history.moves_made
        passed = 0 if cursor == self._length else cursor + 1
        mistake = next((one for one in review.mistakes if one.number > passed), None)
        if mistake is None and not review.done:
            return "Still analysing"
        if not review.mistakes:
            return "The coach found no mistake"
        if mistake is None:
            self._go(self._length)
            return "The verdict. L lets you practise the mistakes, and G shows how to win"
        self._go(mistake.number - 1)
        count = f"Mistake {review.mistakes.index(mistake) + 1} of {len(review.mistakes)}"
        moves = f"played {mistake.played.value}, but {mistake.best.value} was better"
        recovered = mistake in review.turning_points() and review.recovered_from(mistake)
        status = f"{count}{'' if review.done else ' so far'}: {moves}"
        return f"{status}. {RECOVERED}" if recovered else status

    def _play_from_here(self) -> str:
        game = self._history.copy(self._history.moves_made)
        if not game.seeded:  # another program's game has no seed, so only its board is kept
            game = History(game.rules, self.session.new_seed(), game.board)
        return self._begin(game, False)

    def whole_game(self) -> History:
        """Return a copy of the game being replayed, at its last move."""
        return self._history.copy(self._length)

    def _note(self, verdict: Verdict | None) -> Note:
        cursor, board = self._history.moves_made, self._history.board
        if cursor == self._length:
            return self._verdict if self.review.done else Note("Analysing", "One moment, please.")
        heading, played = f"Move {cursor + 1:,}", self._history.move_at(cursor)
        if verdict is None:
            return Note(heading, f"Played {played.value}.")
        grade = "turning point" if verdict in self.review.turning_points() else verdict.grade
        heading += f": {grade}"
        if verdict.after > SAFE and not verdict.reason:  # the bars would be full
            return Note(heading, f"Played {played.value}, which was safe.")
        items = [bar(played.value, "played", verdict.after, chosen=verdict.best is played)]
        if verdict.best is not played:
            word = "best" if verdict.cost >= 0 else "safer"
            items.append(bar(verdict.best.value, word, verdict.before, chosen=True))
        boards = results(board, verdict)
        why = why_better(board, verdict, self.rules.twos_only)
        text = sentences(bad_luck(verdict), why or ("Compare the results." if boards else ""))
        return Note(heading, text, tuple(items), boards=boards)

    @cached_property
    def _verdict(self) -> Note:
        (headline, *details), card = summary(self.review), self.review.scorecard
        if not card:
            return Note(headline, sentences(*details))
        text = sentences(mistake_count(self.review), advice([card]))
        return Note(headline, text, scorecard_items([card], "Your habits"))

    def _graph(self) -> Graph:
        """Plot the chance at evenly spaced moves, and at mistakes and bad luck.

        Where the marks of mistakes would overlap, only the costliest has one.
        """
        review, length = self.review, max(self._length, 1)
        sample = review.verdicts[:: length // GRAPH_POINTS + 1] + review.verdicts[-1:]
        mistakes = one_per_situation(review.mistakes, close=length // GRAPH_MARKS)
        unlucky = review.unlucky[-GRAPH_MARKS:]
        points = {one.number - 1: one.after for one in (*sample, *mistakes, *unlucky)}
        falls = [(one, one.before + one.luck, one.before, Cause.LUCK) for one in unlucky]
        for one in mistakes:
            cause = Cause.MISTAKE if one.cost >= MISTAKE else Cause.GAMBLE
            falls.append((one, one.before, one.after, cause))
        return Graph(
            self._graph_label() if review.done else f"Analysing the game: {review.progress:.0%}",
            tuple((made / length, chance / 100) for made, chance in sorted(points.items())),
            tuple(
                Mark((one.number - 1) / length, high / 100, low / 100, cause)
                for one, high, low, cause in falls
            ),
            self._history.moves_made / length,
            scale=("0%", "50%", "100%"),
        )

    def _graph_label(self) -> str:
        verdicts = self.review.verdicts
        if not verdicts or not verdicts[0].by_winning:
            return "Survival: the chance to last 100 moves"
        measure = measure_name(True, self.rules.target)
        if verdicts[-1].by_winning:
            return f"Steady player's {measure}"
        return f"{measure.capitalize()}, then to last 100 moves"
