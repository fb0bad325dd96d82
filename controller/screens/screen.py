"""What every screen has: a table of keys, which also yields its buttons and its help."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from model.rules import Rules
from model.text import excerpt
from view.frame import Button, Event, Frame

if TYPE_CHECKING:
    from controller.game import Game


class Action(NamedTuple):
    """A row of a key table.

    Attributes:
        keys: The keys that set it off. Its button shows the first.
        label: The words on its button, or "" for no button.
        help: Its line on the help screen, or "" for none. Rows with the same line share it.
        run: Does it, and returns the status line.
        strong: Whether its button stands out.
    """

    keys: list[str]
    label: str
    help: str
    run: Callable[[], str]
    strong: bool = False


class Screen(ABC):
    """One thing that the player can be looking at. It needs `actions`, `frame` and `greeting`."""

    def __init__(self, game: "Game") -> None:
        self.game = game
        self.session = game.session

    @abstractmethod
    def actions(self) -> list[Action]:
        """List this screen's own keys."""

    @abstractmethod
    def frame(self) -> Frame:
        """Say what is on show."""

    @abstractmethod
    def greeting(self) -> str:
        """Give the status line for when this screen comes to the top."""

    @property
    def rules(self) -> Rules:
        """The rules that a new game from here would have."""
        return self.session.history.rules

    @property
    def pace(self) -> float | None:
        """The seconds until `tick` should be called, or None if only events matter."""
        return None

    def tick(self) -> str:
        """Do a little work between events. Return a new status line, or ""."""
        return ""

    def key_table(self) -> list[Action]:
        """List this screen's keys, and then the game's that it has not taken over."""
        own = self.actions()
        taken = {key for action in own for key in action.keys}
        return own + [action for action in self.game.actions() if set(action.keys) - taken]

    def buttons(self) -> tuple[Button, ...]:
        """Make a button of each action that has a label."""
        table = self.key_table()
        return tuple(Button(label, keys[0], strong) for keys, label, _, _, strong in table if label)

    def handle(self, event: Event) -> str:
        """Run the action of a key, in either case, and return the status line."""
        for action in self.key_table():
            if event.key.lower() in action.keys:
                return action.run()
        return f"{excerpt(event.key)} is not a valid key. Press ? for help"
