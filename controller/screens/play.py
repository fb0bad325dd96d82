"""The board, and the keys that play on it."""

from collections.abc import Callable
from functools import partial

from controller.game import news
from controller.screens.screen import Action, Screen, Stack
from model.board import Board, Direction
from model.history import History
from model.paths import Motion
from model.rules import Rules
from model.text import counted
from view.page import Banner, Button, Page, tile_label

WON, LOST = "You have won the game!", "You have lost the game!"
"""How a game's end is announced."""

HOW_TO_MOVE = "Join equal tiles. Move with the arrows, W A S D or a drag."
AFTER_THE_END = "U takes back a move, and V shows where the game went wrong."

MOVE_KEYS = {Direction.UP: "w", Direction.LEFT: "a", Direction.DOWN: "s", Direction.RIGHT: "d"}
"""The letters that do the same as the arrows."""

BANNER_MOVES = 20
"""For how many moves the banner of a win stays, so that a fast player sees it too."""


class PlayScreen(Screen):
    """The game itself.

    Args:
        stack: The open screens.
        make_move: Makes a move as the core does, and returns the status line.
    """

    def __init__(self, stack: Stack, make_move: Callable[[Direction], str]) -> None:
        super().__init__(stack)
        self._make_move = make_move

    def actions(self) -> list[Action]:
        """List the keys that move, and those that take moves back."""
        moves = [
            Action([direction.value, letter], "", "Move the tiles", partial(self.move, direction))
            for direction, letter in MOVE_KEYS.items()
        ]
        return [
            *moves,
            Action(["u", "ctrl+z"], "Undo", "Take back a move, or a new game", self.undo),
            Action(["y", "ctrl+y"], "Redo", "Make that move again", self.redo),
        ]

    def frame(self) -> Page:
        """Show the board, with a banner when there is one."""
        rules, board = self.rules, self.session.board
        goal = tile_label(rules.target)
        aim = f"Get to {goal}!" if board.max_tile < rules.target else f"{goal} reached!"
        terms = ["twos only"] if rules.twos_only else []
        if not self.session.game.ranked:
            terms.append("unranked")
        return Page(
            subtitle=f"{aim}  ({', '.join(terms)})" if terms else aim,
            instructions=AFTER_THE_END if board.stuck else HOW_TO_MOVE,
            board=board,
            best=self.session.best(rules),
            banner=self._banner(board),
        )

    def greeting(self) -> str:
        """Say how the game stands."""
        return self.ending() or "Your move"

    def move(self, direction: Direction) -> str:
        """Make a move."""
        before = self.session.board
        status = self._make_move(direction)
        if self.session.board is before:
            return f"{status}. {self.ending()}" if before.stuck else status
        self.stack.motion = Motion.of_move(before, direction)
        return self.ending() or status

    def undo(self) -> str:
        """Take back a move, or bring back the game that this one has only just replaced."""
        history, replaced = self.session.history, self.session.game_behind
        if self.session.undo():
            move = history.moves[history.moves_made]
            self.stack.motion = Motion.of_move(history.board, move).backwards()
            return f"Undid {move.value}"
        if replaced:
            return self.reopen(replaced)
        return "Nothing to undo"

    def redo(self) -> str:
        """Make again the move that was taken back."""
        history, before = self.session.history, self.session.board
        if not self.session.redo():
            return "Nothing to redo"
        move = history.moves[history.moves_made - 1]
        self.stack.motion = Motion.of_move(before, move)
        return self.ending() or f"Redid {move.value}"

    def resume(self, rules: Rules) -> str:
        """Come to the last game by these rules, or to a new one if that is over."""
        self.stack.home()
        try:
            resumed = self.session.resume(rules)
        except ValueError as error:
            return f"New game, because {error}"
        return self._resumed() if resumed else f"New game: {rules}"

    def reopen(self, game_id: str) -> str:
        """Come to any saved game."""
        try:
            self.session.reopen(game_id)
        except ValueError as error:
            return f"Cannot go back to it: {error}"
        self.stack.home()
        return self._resumed()

    def begin(self, history: History, ranked: bool) -> str:
        """Come to a game that was set up elsewhere, and say where an unfinished one has gone."""
        _, displaces = self.session.store.latest(history.rules)
        self.session.begin(history, ranked)
        self.stack.home()
        status = self.ending() or f"New game: {history.rules}"
        return f"{status}. The last one is under R, in Recent games" if displaces else status

    def _resumed(self) -> str:
        history = self.session.history
        status = f"Resumed your game after {counted(history.moves_made, 'move')}"
        return f"{status}. {self.ending()}" if self.ending() else status

    def ending(self) -> str:
        """Announce a win that has just come, or that no move is left. Otherwise give ""."""
        history = self.session.history
        return news(history.board) if history.just_won or history.board.stuck else ""

    def _banner(self, board: Board) -> Banner | None:
        won, history = board.max_tile >= board.target, self.session.history
        if board.stuck:
            buttons = (Button("Try again", "n"), Button("Quit", "q"))
            return Banner(WON if won else LOST, f"Final score: {board.score}", won, buttons)
        if won and history.moves_made < (history.won_at or 0) + BANNER_MOVES:
            return Banner(WON, "Keep going for more.", won)
        return None
