"""The board, and the keys that play on it."""

from functools import partial
from typing import TYPE_CHECKING

from controller.screens import export, hint
from controller.screens.autoplay import Autopilot, AutoplayScreen
from controller.screens.explain import ExplainScreen
from controller.screens.menu import MenuScreen
from controller.screens.rankings import RankingsScreen
from controller.screens.replay import ReplayScreen
from controller.screens.screen import Action, Screen
from model.board import Board, Direction, Status
from model.history import History
from model.rules import Rules
from model.text import counted
from view.frame import Banner, Button, Frame, Motion
from view.layout import tile_label

if TYPE_CHECKING:
    from controller.game import Game

WON, LOST = "You have won the game!", "You have lost the game!"
"""How a game's end is announced."""

HOW_TO_MOVE = "Join equal tiles. Move with the arrows, W A S D or a drag."
AFTER_THE_END = "U takes back a move, and V shows where the game went wrong."

MOVE_KEYS = {Direction.UP: "w", Direction.LEFT: "a", Direction.DOWN: "s", Direction.RIGHT: "d"}
"""The letters that do the same as the arrows."""

BANNER_MOVES = 20
"""For how many moves the banner of a win stays, so that a fast player sees it too."""

STRAY_MOVES = 10
"""How far a new game may have gone for undo to bring back the old one.

Without a limit, holding U down would run on into the game before.
"""


class PlayScreen(Screen):
    """The game itself."""

    def __init__(self, game: "Game") -> None:
        super().__init__(game)
        self.adviser = hint.Adviser(game.session)
        self.autopilot = Autopilot()

    def actions(self) -> list[Action]:
        """List the keys of play. To add one, add a row."""
        game, autopilot = self.game, self.autopilot
        moves = [
            Action([direction.value, letter], "", "Move the tiles", partial(self.move, direction))
            for direction, letter in MOVE_KEYS.items()
        ]
        return [
            *moves,
            Action(["n"], "New game", "Start a new game", partial(game.new_game, self.rules), True),
            Action(["u", "ctrl+z"], "Undo", "Take back a move, or a new game", self.undo),
            Action(["y", "ctrl+y"], "Redo", "Make that move again", self.redo),
            Action(["h"], "Hint", "Ask the coach (marks the game)", self.adviser.ask),
            Action(["p"], "Autoplay", "Let the coach play (ends ranking)", self.autoplay),
            Action(["+", "="], "", "Set the speed of autoplay", autopilot.faster),
            Action(["-"], "", "Set the speed of autoplay", autopilot.slower),
            Action(["v"], "Review", "Replay the game and see its mistakes", self.review),
            Action(["x"], "Explain", "Take the last move apart", self.explain),
            Action(["r"], "Rankings", "Show rankings and recent games", self.rankings),
            Action(["e"], "Export", "Write the game to a file", self.export),
            Action(["escape"], "Menu", "Choose a size or a target", self.menu),
        ]

    def frame(self) -> Frame:
        """Show the board, with a banner or a hint when there is one."""
        rules, board = self.rules, self.session.board
        goal = tile_label(rules.target)
        aim = f"Get to {goal}!" if board.max_tile < rules.target else f"{goal} reached!"
        terms = ["twos only"] * rules.twos_only + ["unranked"] * (not self.session.game.ranked)
        frame = Frame(
            subtitle=f"{aim}  ({', '.join(terms)})" if terms else aim,
            instructions=AFTER_THE_END if board.stuck else HOW_TO_MOVE,
            board=board,
            best=self.session.best(rules),
            banner=self._banner(board),
        )
        return self.adviser.add_to(frame)

    def greeting(self) -> str:
        """Say how the game stands."""
        return self.ending() or "Your move"

    def move(self, direction: Direction) -> str:
        """Make a move."""
        before = self.session.board
        if not self.session.move(direction):
            return f"Cannot move {direction.value}" + (f". {self.ending()}" if before.stuck else "")
        self.game.motion = Motion.of_move(before, direction)
        return self.ending() or f"Moved {direction.value}"

    def undo(self) -> str:
        """Take back a move, or bring back the game that this one has only just replaced."""
        history, replaced = self.session.history, self.session.game.replaced
        if self.session.undo():
            move = history.moves[history.cursor]
            self.game.motion = Motion.of_move(history.board, move).backwards()
            return f"Undid {move.value}"
        if replaced and len(history.moves) <= STRAY_MOVES:
            return self.reopen(replaced)
        return "Nothing to undo"

    def redo(self) -> str:
        """Make again the move that was taken back."""
        history, before = self.session.history, self.session.board
        if not self.session.redo():
            return "Nothing to redo"
        move = history.moves[history.cursor - 1]
        self.game.motion = Motion.of_move(before, move)
        return self.ending() or f"Redid {move.value}"

    def resume(self, rules: Rules) -> str:
        """Come to the last game by these rules, or to a new one if that is over."""
        self.game.home()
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
        self.game.home()
        return self._resumed()

    def begin(self, history: History, ranked: bool) -> str:
        """Come to a game that was set up elsewhere, and say where an unfinished one has gone."""
        _, displaces = self.session.store.latest(history.rules)
        self.session.begin(history, ranked)
        self.game.home()
        news = self.ending() or f"New game: {history.rules}"
        return f"{news}. The last one is under R, in Recent games" if displaces else news

    def autoplay(self) -> str:
        """Hand the game to the coach, or to the bot."""
        return self.ending() if self.session.board.stuck else self.game.open(AutoplayScreen(self))

    def review(self) -> str:
        """Open the replay of this game."""
        history = self.session.history
        if not history.cursor:
            return "There is no move to review yet"
        return self.game.open(ReplayScreen(self.game, history, history.cursor))

    def explain(self) -> str:
        """Open the steps of the last move."""
        if not self.session.history.cursor:
            return "Make a move first, and X will explain it"
        return self.game.open(ExplainScreen(self.game))

    def rankings(self) -> str:
        """Open the rankings."""
        return self.game.open(RankingsScreen(self.game, self.rules))

    def export(self) -> str:
        """Write this game's record."""
        return export.write(self.session.history, self.session.store.database.folder)

    def menu(self) -> str:
        """Open the menu."""
        return self.game.open(MenuScreen(self.game))

    def _resumed(self) -> str:
        history = self.session.history
        news = f"Resumed your game after {counted(history.cursor, 'move')}"
        return f"{news}. {self.ending()}" if self.ending() else news

    def ending(self) -> str:
        """Announce a win that has just come, or that no move is left. Otherwise give ""."""
        history = self.session.history
        if history.won_at == history.cursor:
            return WON
        if not history.board.stuck:
            return ""
        return LOST if history.board.status is Status.LOST else f"No moves are left. {WON}"

    def _banner(self, board: Board) -> Banner | None:
        won, history = board.max_tile >= board.target, self.session.history
        if board.stuck:
            buttons = (Button("Try again", "n"), Button("Quit", "q"))
            return Banner(WON if won else LOST, f"Final score: {board.score}", won, buttons)
        if won and history.cursor < (history.won_at or 0) + BANNER_MOVES:
            return Banner(WON, "Keep going for more.", won)
        return None
