"""The nickname field: the one place where a letter is just a letter."""

import unicodedata
from dataclasses import replace

from controller.screens.screen import Action, Screen
from model.session import LONGEST_NICKNAME
from model.text import printable
from view.frame import Event
from view.page import SIGN, Note, Page


class NicknameScreen(Screen):
    """A text field beside the screen that it was opened from."""

    def __init__(self, under: Screen) -> None:
        super().__init__(under.stack)
        self._under = under
        self._text = self.session.nickname

    def actions(self) -> list[Action]:
        """List the keys that are not text."""
        return [
            Action(["enter", SIGN], "Save", "", self._save, strong=True),
            Action(["backspace"], "", "", lambda: self._edit(self._text[:-1])),
            Action(["ctrl+u"], "Clear", "", lambda: self._edit("")),
            Action(["escape"], "Cancel", "", self.stack.back),
        ]

    def key_table(self) -> list[Action]:
        """Leave out the game's keys, so that a name may hold an N or a Q."""
        return self.actions()

    def handle(self, event: Event) -> str:
        """Add a character to the field, or run an action."""
        if len(event.key) == 1:
            return self._edit(self._text + event.key)
        if any(event.key in action.keys for action in self.actions()):
            return super().handle(event)
        return self.greeting()

    def frame(self) -> Page:
        """Show the field."""
        game, effect = self.session.game, "It signs this game and the next ones."
        if game.nickname and game.history.moves:
            effect = f"It replaces {game.nickname} on this game. New player? Esc and N first."
        note = Note("Your name", effect, field=self._text)
        return replace(self._under.frame(), note=note, banner=None, instructions="", choices=())

    def greeting(self) -> str:
        """Say what to do."""
        return "Type your name. Enter saves it, and Esc cancels"

    def _edit(self, text: str) -> str:
        text = unicodedata.normalize("NFC", printable(text))
        if len(text) > LONGEST_NICKNAME:
            return f"A name holds at most {LONGEST_NICKNAME} characters"
        self._text = text
        return f"{len(text)} of {LONGEST_NICKNAME} characters"

    def _save(self) -> str:
        self.session.sign(self._text.strip())
        self.stack.back()
        return f"Signed as {self.session.nickname}" if self.session.nickname else "Name cleared"
