"""Practice: the position before a mistake, to be played again with the answer hidden."""

import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial

from controller.app.chances import arrows, bar, bars, measure
from controller.app.screen import MOVE_KEYS, Action, Screen, Stack
from model.board import Direction
from model.coach.advice import FINE, Option
from model.coach.lessons import LESSONS
from model.coach.practice import Puzzle, Puzzles
from model.coach.reasons import Reason, reason
from model.coach.review import SLICE, Review
from model.coach.winning import advise, caveat
from model.play.paths import Motion
from model.session.session import Session
from model.standard.game import StandardBoard
from view.pages.page import Arrow, Note, Page
from view.reports.reasons import HABIT_ADVICE, explain

RECENT_GAMES = 10
"""How many of the player's games the menu's practice draws on."""

QUESTION = Note("Find a better move", "The game went wrong here. What would you play now?")


def of_review(stack: Stack, review: Review) -> str:
    """Practise the mistakes of the game under review, one from each situation."""
    return stack.open(PracticeScreen(stack, Puzzles([review])))


def of_lesson(stack: Stack, habit: str) -> str:
    """Practise the positions of a habit's lesson."""
    puzzles = Puzzles([])
    puzzles.ready.extend(LESSONS[habit].puzzles)
    return stack.open(PracticeScreen(stack, puzzles, habit))


def of_recent_games(stack: Stack) -> str:
    """Practise the positions that were missed before, and then new ones from recent games."""
    marks = stack.session.store.practice_marks()
    missed = [text for text, solved in marks.items() if not solved]
    puzzles = Puzzles(_recent_reviews(stack.session), missed, seen=marks)
    return stack.open(PracticeScreen(stack, puzzles))


def _recent_reviews(session: Session) -> Iterator[Review]:
    for game_id in session.store.recent_games(RECENT_GAMES):
        with suppress(ValueError):  # a damaged game has nothing to teach
            history = session.load(game_id).history
            yield Review(history.copy(history.moves_made))


class PracticeScreen(Screen):
    """Sets one puzzle after another. Only the first try at each counts, and no game is touched.

    Args:
        stack: The open screens.
        puzzles: The positions to set.
        lesson: The habit whose lesson they belong to, or "" if they are the player's mistakes.
    """

    def __init__(self, stack: Stack, puzzles: Puzzles, lesson: str = "") -> None:
        super().__init__(stack)
        self._puzzles, self._lesson = puzzles, lesson
        self._puzzle: Puzzle | None = None
        self._options: list[Option] = []
        self._number = 0
        self._marks: dict[int, bool] = {}  # for each puzzle's number, whether it was solved
        self._page = Page()
        self._answered = False

    def actions(self) -> list[Action]:
        """List the keys. There are none while a puzzle is being looked for."""
        puzzle = self._puzzle
        if puzzle is None:
            return []
        moves = [
            Action([way.value, letter], "", "Try a move", partial(self._try, puzzle, way))
            for way, letter in MOVE_KEYS.items()
        ]
        return [
            *moves,
            Action([" ", "m", "l"], "Next", "Go to the next position", self._next, self._answered),
            Action(["u", "ctrl+z"], "Try again", "Try again", partial(self._ask, puzzle)),
            Action(["h"], "Answer", "Show the answer", partial(self._reveal, puzzle)),
        ]

    def frame(self) -> Page:
        """Show the puzzle as the last key left it, or how the search for one is going."""
        page, puzzle = self._page, self._puzzle
        meaning = measure(puzzle.board, puzzle.twos_only).lower() if puzzle else ""
        if puzzle is None:
            review, size = self._puzzles.review, self.rules.size
            note = Note("Looking for mistakes", f"{review.progress if review else 1:.0%} of a game")
            page = Page(board=page.board or StandardBoard(((0,) * size,) * size), note=note)
        return replace(
            page,
            title="Practice",
            subtitle=self._count() if puzzle else "",
            instructions=f"Arrows move. Percentages are the {meaning}." if puzzle else "",
            best=self.store.best(self.rules.size),
        )

    def greeting(self) -> str:
        """Say what to do."""
        if self._puzzle is None:
            return "Looking for mistakes to practise"
        return f"{self._count()}: your move. {caveat(self._puzzle.board.size)}".strip()

    @property
    def pace(self) -> float | None:
        """No pause while a puzzle is being looked for."""
        return 0 if self._puzzle is None else None

    def tick(self) -> str:
        """Look a little further for a puzzle. Set it if there is one, or leave if none is left."""
        puzzles, deadline = self._puzzles, time.perf_counter() + SLICE
        while puzzles.review and not puzzles.ready and time.perf_counter() < deadline:
            puzzles.look_further()
        if puzzles.ready:
            self._puzzle = puzzle = puzzles.ready.popleft()
            self._options = advise(puzzle.board, puzzle.twos_only)
            self._number += 1
            return self._ask(puzzle)
        return "" if puzzles.review else self._leave()

    def _next(self) -> str:
        self._puzzle = None
        return self.tick() or self.greeting()

    def _leave(self) -> str:
        self.stack.back()
        if not self._number:
            return "There are no mistakes to practise"
        news = f"Practice is over: {self._tally()} right first time"
        finished = self._lesson or all(self._marks.values())
        return news if finished else f"{news}. L on the menu brings back the rest"

    def _ask(self, puzzle: Puzzle) -> str:
        habit = self._lesson
        question = Note("Find the best move", HABIT_ADVICE[habit]) if habit else QUESTION
        self._page, self._answered = Page(board=puzzle.board, note=question), False
        return self.greeting()

    def _try(self, puzzle: Puzzle, move: Direction) -> str:
        board, best = puzzle.board, self._options[0]
        if self._page.board != board:
            return "U tries again, and Space goes on"
        tried = next((option for option in self._options if option.move is move), None)
        if tried is None:
            return f"Cannot move {move.value}"
        as_good = best.chance - tried.chance < FINE and not tried.risky
        right = tried is best or (as_good and move is not puzzle.played)
        self._mark(puzzle, right)
        better, worse = (move, puzzle.played) if right else (best.move, move)
        why = reason(board, better, worse, puzzle.twos_only)
        if right:
            heading = "That is the best move" if tried is best else "As good as the best"
            note = Note(heading, self._against_the_game(puzzle, move, why), bars(self._options))
        else:
            word = "risky" if tried.risky else ""
            items = bar(move.value, word, tried.chance), bar("best", "", best.chance, chosen=True)
            note = Note("There is a better move", explain(why, None, move), items)
        self.stack.motion = motion = Motion.of_move(board, move)
        marked = tuple({path.target for path in motion.paths if why and path.source in why.cells})
        self._page, self._answered = Page(board=board.swipe(move), note=note, marked=marked), right
        return (
            "Correct. Space goes on" if right else "Not that one. U tries again, H shows the answer"
        )

    def _reveal(self, puzzle: Puzzle) -> str:
        best = self._options[0].move
        why = reason(puzzle.board, best, puzzle.played, puzzle.twos_only)
        self._mark(puzzle, False)
        text = self._against_the_game(puzzle, best, why)
        self._answered = True
        self._page = Page(
            board=puzzle.board,
            note=Note(f"The answer: {best.value}", text, bars(self._options)),
            arrows=(Arrow(puzzle.played, good=False), *arrows(best, why)),
            marked=why.cells if why else (),
        )
        return f"The best move here: {best.value}. Space goes on"

    def _against_the_game(self, puzzle: Puzzle, better: Direction, why: Reason | None) -> str:
        """Say what was played in the game, if there was one, and why this move is better."""
        played = "" if self._lesson else f"In the game you moved {puzzle.played.value}."
        return f"{played} {explain(why, better, puzzle.played)}".strip()

    def _mark(self, puzzle: Puzzle, solved: bool) -> None:
        if self._number not in self._marks:
            self._marks[self._number] = solved
            if not self._lesson:
                self.store.note_practice(puzzle.to_text(), solved)

    def _count(self) -> str:
        more = " so far" if self._puzzles.review else ""
        return f"Position {self._number} of {self._number + len(self._puzzles.ready)}{more}"

    def _tally(self) -> str:
        return f"{sum(self._marks.values())} of {len(self._marks)}"
