"""The board, and the keys that play on it."""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property, partial

from controller.app.screen import (
    BESIDE_THE_BOARD,
    MOVE_KEYS,
    OTHER_RULES,
    Action,
    Screen,
    Stack,
    sentences,
)
from controller.game import news
from model.board import Board, Direction, Status
from model.play.history import History
from model.play.paths import Motion
from model.rules import Rules
from model.store import CannotOpenError
from model.words import counted, printable
from view.frame import Frame
from view.pages.labels import tile_label
from view.pages.page import Banner, Button, Item, Note, Page, Scores

HOW_TO_MOVE = "Move with the arrows or a drag. Press ? for help."
AFTER_THE_END = "U takes back the last move."

WELCOME = Note(
    "New to 2048?",
    "The arrows slide all the tiles, and two equal tiles merge. Press G for five short lessons.",
    aside=True,
    tip=True,
)
"""Stands beside the board until the first move."""

SAVED_EARLIER = Note(
    "A game from before your edit",
    "It goes on by your rules. Press N to play by them from the first tile.",
    aside=True,
    tip=True,
)
"""Stands beside a game that is resumed after the rules have been edited, until the next move."""

SHORT_TITLE = len("2048")
"""A longer title takes the room of the count of moves, which stands beside it."""

BANNER_MOVES = 20
"""For how many moves the banner of a win stays, so that a fast player sees it too."""


class PlayScreen(Screen):
    """The game itself.

    Args:
        stack: The open screens.
        make_move: Makes a move as the core does, and returns the status line.
        core_frame: Returns what the core would show.
    """

    def __init__(
        self, stack: Stack, make_move: Callable[[Direction], str], core_frame: Callable[[], Frame]
    ) -> None:
        super().__init__(stack)
        self._make_move, self._core_frame = make_move, core_frame
        self._resumed_at: Board | None = None

    def actions(self) -> list[Action]:
        """List the keys that move, and those that take moves back."""
        moves = [
            Action([direction.value, letter], "", "Move the tiles", partial(self.move, direction))
            for direction, letter in MOVE_KEYS.items()
        ]
        return [
            *moves,
            Action(["u", "ctrl+z"], "Undo", "Take back a move, or a new game", self.undo),
            Action(["y", "ctrl+y", "ctrl+shift+z"], "Redo", "Make that move again", self.redo),
        ]

    def key_table(self) -> list[Action]:
        """Return the keys of play. They never change, so the table is built only once."""
        return self._key_table

    @cached_property
    def _key_table(self) -> list[Action]:
        return super().key_table()

    def buttons(self) -> tuple[Button, ...]:
        """Show only the few buttons that a player wants in the middle of a game."""
        lessons = () if self.session.match.moves_made else self._buttons_for("g")
        return lessons + self._buttons_for(*BESIDE_THE_BOARD)

    def frame(self) -> Page:
        """Show the core's frame, with the best score and a banner when there is one."""
        rules, page, banner = self.rules, Page.of(self._core_frame()), self._banner()
        title, subtitle, status = map(_one_line, (page.title, page.subtitle, page.status))
        if banner and subtitle == news(self.session.board):  # the status line has that news
            subtitle = f"Target: {rules.target}"
        terms = ["twos only"] if rules.twos_only else []
        if not self.session.is_ranked:
            terms.append("unranked")
        moves = self.session.match.moves_made if len(title) <= SHORT_TITLE else None
        return replace(
            page,
            title=title,
            status=status,
            subtitle=f"{subtitle} ({', '.join(terms)})" if terms else subtitle,
            instructions=AFTER_THE_END if banner and banner.final else HOW_TO_MOVE,
            scores=Scores(self.store.best(rules.size), moves),
            banner=banner,
            note=None if banner else self._note(page),
        )

    def _note(self, page: Page) -> Note | None:
        if page.board is None:  # the core shows only words, and the logo takes the title's place
            return Note(_one_line(page.title), "", aside=True)
        if self.session.board is self._resumed_at and not self.session.can_save:
            return SAVED_EARLIER
        return None if self.session.match.moves_made else WELCOME

    def greeting(self) -> str:
        """Say how the game stands."""
        return self.ending() or "Your move"

    def move(self, direction: Direction) -> str:
        """Make a move."""
        before = self.session.board
        status = self._make_move(direction)
        if self.session.board is before:
            return sentences(status, self.ending()) if before.stuck else status
        history = self.session.history
        if self.session.can_save and history.moves_made:  # an edited core may have gone another way
            direction = history.move_at(history.moves_made - 1)
        self.stack.motion = Motion.of_move(before, direction)
        return self.ending() or status

    def undo(self) -> str:
        """Take back a move, or bring back the game that this one has only just replaced."""
        if not self.session.can_save:
            return f"Cannot undo: {OTHER_RULES}"
        history, replaced = self.session.history, self.session.replaced_game_id
        was_ranked = self.session.game.ranked
        if self.session.undo():
            move = history.move_at(history.moves_made)
            self.stack.motion = Motion.of_move(history.board, move).backwards()
            if self.session.game.ranked and not was_ranked:
                return f"Undid {move.value}. Ranked again, and marked as helped"
            return f"Undid {move.value}"
        if replaced:
            return self.reopen(replaced)
        return "Nothing to undo"

    def redo(self) -> str:
        """Repeat the move that was taken back."""
        if not self.session.can_save:
            return f"Cannot redo: {OTHER_RULES}"
        history, before = self.session.history, self.session.board
        if not self.session.redo():
            return "Nothing to redo"
        move = history.move_at(history.moves_made - 1)
        self.stack.motion = Motion.of_move(before, move)
        return self.ending() or f"Redid {move.value}"

    def resume(self, rules: Rules) -> str:
        """Switch to the last game by these rules, or to a new one if that is over."""
        self.stack.home()
        try:
            resumed = self.session.resume(rules)
        except CannotOpenError as error:
            began = self.session.is_playing(rules)
            return f"New game, because {error}" if began else f"Cannot play that game: {error}"
        return self._resumed() if resumed else f"New game: {rules}"

    def reopen(self, game_id: str) -> str:
        """Switch to any saved game."""
        try:
            self.session.reopen(game_id)
        except CannotOpenError as error:
            return f"Cannot go back to it: {error}"
        self.stack.home()
        return self._resumed()

    def begin(self, history: History, ranked: bool) -> str:
        """Switch to a game that was set up elsewhere, and say where to find the one it replaces."""
        last, unfinished = self.store.latest(history.rules)
        displaces = unfinished and last in self.store.recent_games(limit=100)
        try:
            self.session.begin(history, ranked)
        except CannotOpenError as error:
            return f"Cannot play that game: {error}"
        self.stack.home()
        status = self.ending() or f"New game: {history.rules}"
        if not displaces or not self.session.can_save:
            return status
        kept = "Your unfinished game is kept under R, in Recent games"
        return f"{status} {kept}" if self.ending() else f"{status}. {kept}"

    def _resumed(self) -> str:
        history, self._resumed_at = self.session.history, self.session.board
        status = "Resumed your game"
        if history.moves_made:
            status += f" after {counted(history.moves_made, 'move')}"
        return f"{status}. {self.ending()}" if self.ending() else status

    def ending(self) -> str:
        """Announce a win that has just come, or that no move is left. Otherwise return ""."""
        board = self.session.board
        just_won = self.session.history.just_won and self.session.can_save
        return news(board) if just_won or board.stuck else ""

    def _banner(self) -> Banner | None:
        history = self.session.history
        if self.session.board.stuck:
            return self._end_card()
        if history.won_at is None or not self.session.can_save:
            return None
        if not 0 <= history.moves_made - history.won_at < BANNER_MOVES:
            return None
        first = self.session.is_ranked and self.store.career(self.rules).wins == 1
        badge = "First win by these rules!" if first else "Keep going for more."
        facts = Item("Target", tile_label(self.rules.target)), Item("Moves", f"{history.won_at:,}")
        return Banner("You win!", badge, True, self._review_button(), facts, badge)

    def _end_card(self) -> Banner:
        board, place = self.session.board, self.session.place()
        largest = tile_label(board.max_tile)
        facts = [Item("Largest tile", largest)]
        text = f"Final score: {board.score:,}. Largest tile: {largest}."
        if place is not None:
            facts.append(Item("Ranking", f"#{place}"))
            text += f" Number {place} in the rankings."
        badge = "New best" if self.session.is_new_best else ""
        if badge:
            text += f" {badge}!"
        won, buttons = board.status is Status.WON, self._review_button()
        return Banner("Game over", text, won, buttons, tuple(facts), badge, final=True)

    def _review_button(self) -> tuple[Button, ...]:
        return tuple(button._replace(strong=True) for button in self._buttons_for("v"))

    def _buttons_for(self, *keys: str) -> tuple[Button, ...]:
        buttons = {button.key: button for button in super().buttons()}
        return tuple(buttons[key] for key in keys if key in buttons)


def _one_line(value: object) -> str:
    """Write a part of the core's frame, where a student may have put a value of any kind."""
    return printable(str(value))
