"""How to win: a lesson for each habit, with a picture and some positions to try."""

from collections.abc import Callable
from functools import partial

from controller.app.chances import bar, pointers
from controller.app.screen import Action, Screen, Stack
from model.coach.habits import LEARNING_ORDER
from model.coach.lessons import LESSONS
from model.coach.reasons import reason
from view.coach.habits import HABIT_WORDS
from view.coach.reasons import fact
from view.pages.page import Note, Page


class LessonsScreen(Screen):
    """Shows one lesson at a time.

    Args:
        stack: The open screens.
        practise: Called with a habit's name, to open its positions as puzzles.
        habit: The lesson to open on, or "" for the first.
    """

    def __init__(self, stack: Stack, practise: Callable[[str], str], habit: str = "") -> None:
        super().__init__(stack)
        self._practise = practise
        self._habit = habit or LEARNING_ORDER[0]

    def actions(self) -> list[Action]:
        """List the keys."""
        practise = partial(self._practise, self._habit)
        return [
            Action(["left", "a"], "Previous", "Go to the lesson before", partial(self._turn, -1)),
            Action(["right", "d", " "], "Next", "Go to the next lesson", partial(self._turn, 1)),
            Action(["l"], "Try it", "Try this position, and some more", practise, strong=True),
        ]

    def frame(self) -> Page:
        """Show the example, the advice, and how far the habits so far will take a player."""
        lesson = LESSONS[self._habit]
        board, _, played = lesson.puzzles[0]
        why = reason(board, lesson.better, played)
        rates = [bar(f"Reach {tile}", "", share) for tile, share in lesson.reaches.items()]
        return Page(
            title="How to win",
            subtitle=f"Lesson {LEARNING_ORDER.index(self._habit) + 1} of {len(LESSONS)}",
            instructions="The bars show how far a bot gets with only the habits so far.",
            board=board,
            scores=None,
            pointers=pointers(lesson.better, why, played),
            note=Note(self._habit.capitalize(), HABIT_WORDS[self._habit].lesson, tuple(rates)),
        )

    def greeting(self) -> str:
        """Say what the example shows."""
        lesson = LESSONS[self._habit]
        better, (board, _, played) = lesson.better, lesson.puzzles[0]
        why = reason(board, better, played)
        moves = f"Here {better.value} is better than {played.value}."
        return f"{moves} {fact(why, better, played)}" if why else moves

    def _turn(self, step: int) -> str:
        self._habit = LEARNING_ORDER[(LEARNING_ORDER.index(self._habit) + step) % len(LESSONS)]
        return self.greeting()
