"""Two ways to start the game: by its main.py, or with no window, to try a view that main omits."""

import runpy
import sys
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import Any

from .player import Player
from .source import ViewClass


def run_main(folder: Path) -> None:
    """Do what `python main.py` does."""
    runpy.run_path(str(folder / "main.py"), run_name="__main__")


def run_without_main(player: Player, view: ViewClass | None = None) -> None:
    """Play with no window, and with a view of the project's if one is named."""
    game_class = import_module("controller.game").Game
    match_class = import_module("model.match").Match
    rules_class = import_module("model.rules").Rules
    keyboard = Keyboard(player)
    outermost = keyboard
    if view:
        view_class = getattr(import_module(view.module), view.name)
        outermost = attach(view_class, keyboard)
    game_class(outermost, match_class(rules_class(), seed=1)).start()


class Keyboard:
    """A view with no window, whose keys come from a `Player`."""

    def __init__(self, player: Player) -> None:
        self._player = player
        self.recorder = player.recorder

    def show(self, frame: object) -> None:
        """Tell the recorder of a frame, and pass it on to the other view if there is one."""
        self.recorder.frame = frame
        self.recorder.forget_changes()
        if self.recorder.other_view:
            self.recorder.other_view.show(frame)

    def next_event(self) -> object:
        """Return the script's next key."""
        key = self._player.next_key()
        return sys.modules["view.frame"].Event(key.lower())


def attach(view_class: Any, keyboard: Keyboard) -> Any:
    """Make a view, by trying the likely arguments. Return the view to give to the controller.

    That is the new view if it wraps the keyboard. Otherwise the keyboard shows it the frames.
    """
    path = Path("game.html")
    choices: list[list[object]] = [[keyboard, path], [keyboard], [], [path]]
    for arguments in choices:
        with suppress(TypeError, AttributeError):
            view = view_class(*arguments)
            if keyboard in arguments and hasattr(view, "next_event"):
                return view
            keyboard.recorder.other_view = view
            break
    return keyboard
