"""Practice: the position before a mistake, to be played again with the answer hidden."""

from dataclasses import replace
from functools import partial

from controller.app.career import recent_games
from controller.app.chances import bar, bars, measure, pointers
from controller.app.screen import MOVE_KEYS, Action, Screen, Stack
from model.board import Direction
from model.coach.advice import Option
from model.coach.lessons import LESSONS
from model.coach.practice import Puzzle, Puzzles
from model.coach.reasons import Reason, effect, reason
from model.coach.review import Review
from model.coach.winning import advise, caveat
from model.play.paths import Motion
from model.standard.game import StandardBoard
from view.coach.habits import HABIT_WORDS
from view.coach.reasons import explain, recommend, sentences
from view.pages.page import Note, Page, Pointers

RECENT_GAMES = 10
"""How many of the player's games are searched for mistakes, when practice starts from the menu."""

QUESTION = Note("Find a better move", "You made a mistake here. What would you play now?")
RIGHT, WRONG = "Correct. Space goes on", "Not that one. U tries again, H shows the answer"


def of_review(stack: Stack, review: Review) -> str:
    """Practise the mistakes of the game under review, one from each situation."""
    return stack.open(PracticeScreen(stack, Puzzles([review])))


def of_lesson(stack: Stack, habit: str) -> str:
    """Practise the positions of a habit's lesson, starting with its example."""
    puzzles = Puzzles([])
    puzzles.ready.extend(LESSONS[habit].puzzles)
    return stack.open(PracticeScreen(stack, puzzles, habit))


def of_recent_games(stack: Stack) -> str:
    """Practise the positions that were missed before, and then new ones from recent games."""
    marks = stack.session.store.practice_marks()
    missed = [text for text, solved in marks.items() if not solved]
    histories = (game.history for game in recent_games(stack.session, RECENT_GAMES))
    reviews = (Review(history.copy(history.moves_made)) for history in histories)
    return stack.open(PracticeScreen(stack, Puzzles(reviews, missed, seen=marks)))


class PracticeScreen(Screen):
    """Shows one puzzle after another. Only the first try at each counts, and no game is changed.

    Args:
        stack: The open screens.
        puzzles: The positions to show.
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
        """Show the puzzle and the last answer to it, or the progress of the search for one."""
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
            scores=None,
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
        """Search a little more for a puzzle. Show it if one is found, or leave if none is left."""
        puzzles = self._puzzles
        if not puzzles.ready:
            puzzles.look_further()
        if puzzles.ready:
            self._puzzle = puzzle = puzzles.ready.popleft()
            self._options = advise(puzzle.board, puzzle.twos_only)
            self._number += 1
            return self._ask(puzzle)
        return "" if puzzles.searching else self._leave()

    def _next(self) -> str:
        self._puzzle = None
        return self.tick() or self.greeting()

    def _leave(self) -> str:
        self.stack.back()
        if not self._number:
            return "There are no mistakes to practise"
        right, tried = sum(self._marks.values()), len(self._marks)
        news = f"Practice is over: {right} of {tried} right first time"
        finished = self._lesson or all(self._marks.values())
        return news if finished else f"{news}. L on the menu brings back the rest"

    def _ask(self, puzzle: Puzzle) -> str:
        habit = self._lesson
        question = Note("Find the best move", HABIT_WORDS[habit].lesson) if habit else QUESTION
        self._page, self._answered = Page(board=puzzle.board, note=question), False
        return self.greeting()

    def _try(self, puzzle: Puzzle, move: Direction) -> str:
        board, best = puzzle.board, self._options[0]
        if self._page.board != board:
            return "U tries again, and Space goes on"
        tried = next((option for option in self._options if option.move is move), None)
        if tried is None:
            return f"Cannot move {move.value}"
        right = tried is best or (tried.is_as_good_as(best) and move is not puzzle.played)
        self._mark(puzzle, right)
        worse = puzzle.played if tried is best else move
        why = reason(board, best.move, worse, puzzle.twos_only)
        if tried is best:
            note = self._answer_note("That is the best move", puzzle, why)
        elif right:
            does = recommend(effect(board, best.move, puzzle.twos_only), why, best.move, move)
            text = sentences(f"The best was {best.move.value}.", does)
            note = Note("Nearly as good as the best", text, bars(self._options, best))
        else:
            word = "risky" if tried.risky else ""
            items = bar(move.value, word, tried.chance), bar("best", "", best.chance, chosen=True)
            note = Note("There is a better move", explain(why, None, move), items)
        self.stack.motion = motion = Motion.of_move(board, move)
        marked = tuple({path.target for path in motion.paths if why and path.source in why.cells})
        self._page = Page(board=board.swipe(move), note=note, pointers=Pointers(marked=marked))
        self._answered = right
        return RIGHT if right else WRONG

    def _reveal(self, puzzle: Puzzle) -> str:
        best = self._options[0].move
        why = reason(puzzle.board, best, puzzle.played, puzzle.twos_only)
        self._mark(puzzle, False)
        self._answered = True
        self._page = Page(
            board=puzzle.board,
            note=self._answer_note(f"The answer: {best.value}", puzzle, why),
            pointers=pointers(best, why, puzzle.played),
        )
        return f"The best move here: {best.value}. Space goes on"

    def _answer_note(self, heading: str, puzzle: Puzzle, why: Reason | None) -> Note:
        """Say what was played in the game, if there was one, and why the best move is better."""
        best = self._options[0]
        played = "" if self._lesson else f"In the game you moved {puzzle.played.value}."
        does = effect(puzzle.board, best.move, puzzle.twos_only)
        text = sentences(played, recommend(does, why, best.move, puzzle.played))
        return Note(heading, text, bars(self._options, best))

    def _mark(self, puzzle: Puzzle, solved: bool) -> None:
        if self._number not in self._marks:
            self._marks[self._number] = solved
            if not self._lesson:
                self.store.note_practice(puzzle.to_text(), solved)

    def _count(self) -> str:
        more = " so far" if self._puzzles.searching else ""
        return f"Position {self._number} of {self._number + len(self._puzzles.ready)}{more}"
