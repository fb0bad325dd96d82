"""The screens that choose and rename the player. On these, letters are text and not commands."""

from dataclasses import replace
from functools import partial

from controller.app.screen import Action, Screen
from model.session.players import choose_player, rename_player
from model.store import CannotOpenError
from model.store.names import LONGEST_NAME, NO_NAME, as_known, checked_name
from model.words import counted
from view.frame import Event
from view.pages.entered import Entered
from view.pages.page import PICK, SIGN, Column, Note, Page, Pointed, Table

PLAYERS_SHOWN = 10
"""How many players are listed at once."""

_COLUMNS = (Column("Player", 0.7), Column("Games", 0.25, numeric=True))


class _NameField(Screen):
    """A text field beside the screen that it was opened from. Typing replaces the name in it."""

    def __init__(self, under: Screen, typed: str | None = None) -> None:
        super().__init__(under.stack)
        self._under = under
        self._text = self.store.player if typed is None else typed
        self._edited = typed is not None

    def actions(self) -> list[Action]:
        """List the keys that edit the text, and the one that cancels."""
        return [
            Action(["backspace"], "", "", lambda: self._edit(self._text[:-1])),
            Action(["ctrl+u"], "", "", lambda: self._edit("")),
            Action(["escape"], "Cancel", "", self.stack.back),
        ]

    def key_table(self) -> list[Action]:
        """Leave out the game's keys, so that a name may hold an N or a Q."""
        return self.actions()

    def handle(self, event: Event) -> str:
        """Add a character to the field, take a whole line, or run an action."""
        if isinstance(event, Entered):
            try:
                self._set_text(event.text)
            except ValueError as error:
                return f"{error}. Type another"
        if len(event.key) == 1:
            before = self._text if self._edited else ""
            return self._edit(before + event.key)
        if any(event.key in action.keys for action in self.actions()):
            return super().handle(event)
        return self.greeting()

    def _page(self, heading: str, effect: str) -> Page:
        note = Note(heading, effect, field=self._text)
        under = self._under.frame()
        return replace(under, note=note, banner=None, instructions="", choices=(), tabs=())

    def _set_text(self, text: str) -> None:
        self._text = checked_name(text)
        self._edited = True

    def _edit(self, text: str) -> str:
        try:
            self._set_text(text)
        except ValueError as error:
            return str(error)
        return f"{len(self._text)} of {LONGEST_NAME} characters"


class NicknameScreen(_NameField):
    """Asks who is playing: a name is typed, or picked from those who have played."""

    def __init__(self, under: Screen) -> None:
        super().__init__(under)
        self._games = {self.store.player: 0} | self.store.players()
        self._names = sorted(self._games, key=str.casefold)

    def actions(self) -> list[Action]:
        """List the keys that are not text."""
        row = self._row()
        another = row is not None and self._name() != self.store.player
        rename = "Rename" if self.store.player and not another else ""
        new_player = "" if self.store.player or another else "New player"
        return [
            Action(["enter", SIGN], "OK", "", self._choose, strong=True),
            Action(["up"], "", "", lambda: self._pick((row or 0) - 1)),
            Action(["down"], "", "", lambda: self._pick(0 if row is None else row + 1)),
            Action(["f2", "ctrl+r"], rename, "", self._rename),
            Action(["ctrl+n"], new_player, "", partial(self._choose, claim=False)),
            *super().actions(),
        ]

    def handle(self, event: Event) -> str:
        """Put a name that was clicked into the field, or else handle a key."""
        if isinstance(event, Pointed) and event.key == PICK:
            return self._pick(self._first_row() + int(event.value))
        return super().handle(event)

    def frame(self) -> Page:
        """Show the field, what Enter would do, and the players if there is a choice of them."""
        page = self._page("Who is playing?", self._effect())
        if len(self._names) == 1:
            return page
        first = self._first_row()
        names = self._names[first : first + PLAYERS_SHOWN]
        rows = tuple((name or NO_NAME, f"{self._games[name]:,}") for name in names)
        more = "Up and Down show more." if len(self._names) > PLAYERS_SHOWN else ""
        row = self._row()
        # With -1 no row stands out, but the rows can still be clicked.
        selected = -1 if row is None else row - first
        table = Table("Who has played", _COLUMNS, rows, selected, more)
        return Page(title="Players", table=table, note=page.note)

    def greeting(self) -> str:
        """Say what to do."""
        return "Type your name. Enter plays under it, and Esc cancels"

    def _name(self) -> str:
        """Return the name in the field, or a known name that differs from it only in case."""
        return as_known(self._text.strip(), self._names)

    def _row(self) -> int | None:
        return self._names.index(self._name()) if self._name() in self._names else None

    def _first_row(self) -> int:
        row = self._row() or 0
        return row - row % PLAYERS_SHOWN

    def _effect(self) -> str:
        name = self._name()
        if not self.store.player and (not name or name not in self._games):
            games = self._games[""]
            whose = f"all {games:,} games that have none" if games > 1 else "this game"
            return f"Your name goes on {whose}. For someone else, choose New player."
        if name == self.store.player:
            return "Each player has their own games and their own best. The rankings are shared."
        if name in self._games:
            return f"Enter goes back to the games of {name or NO_NAME}."
        return f"A new player. {self.store.player} keeps this game."

    def _pick(self, row: int) -> str:
        self._text = self._names[row % len(self._names)]
        self._edited = False
        return f"Enter plays as {self._text or NO_NAME}"

    def _rename(self) -> str:
        self.stack.back()
        return self.stack.open(RenameScreen(self._under, self._text if self._edited else None))

    def _choose(self, claim: bool = True) -> str:
        session = self.session
        name = self._name()
        game = session.game
        status = f"Playing as {name}" if name else "Playing with no name"
        try:
            choose_player(session, name, claim)
        except CannotOpenError as error:
            status += f". New game, because {error}"
        self.stack.back()
        if session.game is game:
            return status
        if self._under.about_one_game:  # it still shows the previous player's game
            self.stack.home()
        moves = session.history.moves_made
        return f"{status}. Resumed your game after {counted(moves, 'move')}" if moves else status


class RenameScreen(_NameField):
    """Changes the name on all of the current player's games."""

    def actions(self) -> list[Action]:
        """List the keys that are not text."""
        return [Action(["enter"], "Rename", "", self._rename, strong=True), *super().actions()]

    def frame(self) -> Page:
        """Show the field."""
        name = self.store.player
        whose = f"of {name}" if name else "that have no name"
        return self._page("Rename", f"The new name goes on all the games {whose}.")

    def greeting(self) -> str:
        """Say what to do."""
        return "Type the new name. Enter renames, and Esc cancels"

    def _rename(self) -> str:
        try:
            rename_player(self.session, self._text.strip())
        except ValueError as error:
            return f"Not renamed: {error}. Type another, or press Esc"
        self.stack.back()
        return f"Renamed to {self.store.player}"
