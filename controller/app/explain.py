"""How a move works: the steps of the last move, with the boards that `utils.py` returns."""

from functools import partial
from typing import NamedTuple

import utils
from controller.app.screen import Action, Screen, Stack
from model.board import TURNS, Board, Direction
from model.play.paths import Motion, trace
from model.standard.game import StandardBoard
from model.words import counted
from view.pages.page import Item, Note, Page


class Step(NamedTuple):
    """One stage of a move: the call that makes it, what it does, and the board that results."""

    call: str
    sentence: str
    board: Board
    motion: Motion


def steps(before: Board, direction: Direction, after: Board) -> list[Step]:
    """List the steps of a move, from the board before it to the board with its new tile."""
    name, turns = direction.value, TURNS[direction]
    start = Step(f"move {name}", "The rules know only one move: to the right.", before, Motion())
    turned = _rotated(start, turns, f"Turn the board until {name} points right")
    slid = _slid(turned, "In every row, push the tiles to the right.")
    merged = _merged(slid)
    closed = _slid(merged, "Slide again, to close any gaps that merging left.")
    back = _rotated(closed, (4 - turns) % 4, "Turn the board back")
    still = Motion(trace(back.board, back.board, direction))
    sentence = "The board has changed, so one new tile appears."
    if back.board != before.swipe(direction):  # only a student's own swipe can differ
        sentence = "utils.swipe really gave this, with a new tile. It differs from these steps!"
    spawned = Step("new tile", sentence, after, still)
    return [start, turned, slid, merged, closed, back, spawned]


def _rotated(last: Step, turns: int, purpose: str) -> Step:
    board = _board_after(last, utils.rotate(last.board.matrix, turns))
    sentence = f"{purpose}: {counted(turns, 'quarter turn')} clockwise."
    motion = Motion(turns=turns)
    if turns == 0:
        sentence = "This move is to the right already, so the board needs no turning."
        motion = Motion(trace(board, board, Direction.RIGHT))
    return Step(f"utils.rotate(matrix, {turns})", sentence, board, motion)


def _slid(last: Step, sentence: str) -> Step:
    rows = tuple(utils.slide(row) for row in last.board.matrix)
    board = _board_after(last, rows)
    motion = Motion(trace(last.board, board, Direction.RIGHT))
    return Step("utils.slide(row)", sentence, board, motion)


def _merged(last: Step) -> Step:
    results = [utils.merge(row) for row in last.board.matrix]
    points = sum(gained for _, gained in results)
    board = _board_after(last, tuple(row for row, _ in results), points)
    sentence = "Join equal neighbours, the rightmost pair first. Each new tile scores its value."
    motion = Motion(trace(last.board, board, Direction.RIGHT), points)
    return Step("utils.merge(row)", sentence, board, motion)


def _board_after(last: Step, matrix: utils.Matrix, points: int = 0) -> Board:
    return StandardBoard(matrix, last.board.score + points, last.board.target)


def last_move(stack: Stack) -> str:
    """Open the steps of the last move, if there is one."""
    session, history = stack.session, stack.session.history
    if session.unsaved_move:
        before, direction = session.unsaved_move
    elif history.moves_made and history.board == session.board:
        last = history.moves_made - 1
        before, direction = history.board_at(last), history.move_at(last)
    else:
        return "Make a move first, and X will show how it works"
    return stack.open(ExplainScreen(stack, steps(before, direction, session.board)))


class ExplainScreen(Screen):
    """Shows the steps of a move one at a time, forwards or backwards."""

    def __init__(self, stack: Stack, move_steps: list[Step]) -> None:
        super().__init__(stack)
        self._steps = move_steps
        self._index = 0

    def actions(self) -> list[Action]:
        """List the keys."""
        forwards = ["right", "d", "x", " ", "enter"]
        return [
            Action(["left", "a"], "Step back", "Go back one step", partial(self._step, -1)),
            Action(forwards, "Step on", "Show the next step", partial(self._step, 1)),
        ]

    def frame(self) -> Page:
        """Show this step's board, and the list of steps with this one highlighted."""
        first, step = self._steps[0], self._steps[self._index]
        items = (Item(other.call, "", other is step) for other in self._steps[1:])
        points = f"Points so far: {step.board.score - first.board.score}"
        return Page(
            title="How a move works",
            subtitle="Rotate, swipe, rotate back",
            instructions="utils.swipe is the three steps between the two turns.",
            board=step.board,
            scores=None,
            note=Note(points, step.sentence, tuple(items)),
        )

    def greeting(self) -> str:
        """Name the step."""
        call, last = self._steps[self._index].call, len(self._steps) - 1
        if self._index == 0:
            return f"Before the {call}. Right and Left go through its {last} steps"
        ending = ". Esc returns to the game" if self._index == last else ""
        return f"Step {self._index} of {last}: {call}{ending}"

    def _step(self, change: int) -> str:
        if self._index + change in range(len(self._steps)):
            motion = self._steps[self._index + max(change, 0)].motion
            self.stack.motion = motion if change > 0 else motion.backwards()
            self._index += change
        return self.greeting()
