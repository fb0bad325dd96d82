"""Help: a table of the keys of the screen that it was opened from."""

from controller.app.screen import MOVE_KEYS, Action, Screen
from model.rules import Rules
from view.pages.labels import key_label
from view.pages.page import SIGN, Column, Note, Page, Table

HOW_TO_PLAY = (
    "A move slides every tile. Two equal tiles merge into their sum, "
    "and then a new tile appears. Build the target tile before the board fills up."
)
"""The rules, for someone who has never played."""


class HelpScreen(Screen):
    """Lists the keys of another screen."""

    def __init__(self, under: Screen) -> None:
        super().__init__(under.stack)
        self._under = under

    def actions(self) -> list[Action]:
        """Let the keys that opened help close it too."""
        return [Action(["escape", "?", "f1"], "Back", "", self.stack.back)]

    def frame(self) -> Page:
        """Show a row for each line of help, with the keys that share it."""
        keys: dict[str, list[str]] = {}
        taken = {SIGN, "="}
        for action in self._under.key_table():
            free = [key for key in action.keys if key not in taken]
            taken.update(free)
            if action.help and free:
                keys.setdefault(action.help, []).extend(free)
        rows = tuple((_key_names(sharing), line) for line, sharing in keys.items())
        return Page(
            title="Help",
            subtitle="2048 is by Gabriele Cirulli",
            instructions="Letters work in either case. The arrows suit every keyboard.",
            table=Table("Keys", (Column("Key", 0.38), Column("Action", 0.62)), rows),
            note=Note("How to play", HOW_TO_PLAY),
        )

    def greeting(self) -> str:
        """Say how to leave."""
        return "Help. Esc goes back"

    @property
    def rules(self) -> Rules:
        """The rules of the screen underneath."""
        return self._under.rules


def _key_names(keys: list[str]) -> str:
    """List some keys by name, shortening the four arrows to "Arrows"."""
    are_moves = set(keys) == {*MOVE_KEYS.values(), *(direction.value for direction in MOVE_KEYS)}
    return "Arrows, W A S D" if are_moves else ", ".join(map(key_label, keys))
