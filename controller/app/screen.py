"""What every screen has: a table of keys, which also yields its buttons and its help."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import NamedTuple

from model.board import Direction
from model.files.text import excerpt
from model.play.paths import Motion
from model.rules import Rules
from model.session.session import Session
from view.frame import Event
from view.pages.page import SIGN, Button, Page

MOVE_KEYS = {Direction.UP: "w", Direction.LEFT: "a", Direction.DOWN: "s", Direction.RIGHT: "d"}
"""The letters that do the same as the arrows."""

WORDS = {
    **{"undo": "u", "redo": "y", "new": "n", "hint": "h", "quit": "q", "help": "?"},
    **{"menu": "escape", "esc": "escape", "back": "escape", "space": " ", "name": SIGN},
    **{"autoplay": "p", "review": "v", "learn": "l", "practice": "l", "practise": "l"},
    **{"rankings": "r", "explain": "x", "export": "e", "rename": "f2"},
    **{"lessons": "g", "progress": "o"},
}
"""The words that may be typed in place of keys, where the game is played a line at a time."""

OTHER_RULES = "your code has changed the rules"
"""Why a game is not saved, and why undo and the coach cannot work on it."""

GROUPS = LEARN, YOUR_GAMES, MORE = "Learn to play", "Your games", "More"
"""The headings of the menu's buttons, with what a newcomer wants first."""


class Action(NamedTuple):
    """A row of a key table.

    Attributes:
        keys: The keys that run it. Its button shows the first.
        label: The words on its button, or "" for no button.
        help: Its line on the help screen, or "" for none. Rows with the same line share it.
        run: Does it, and returns the status line.
        strong: Whether its button stands out.
        group: The heading that its button has in the menu.
    """

    keys: list[str]
    label: str
    help: str
    run: Callable[[], str]
    strong: bool = False
    group: str = MORE

    @property
    def button(self) -> Button:
        """What to click in place of the key."""
        return Button(self.label, self.keys[0], self.strong, self.group)


class Screen(ABC):
    """One thing that the player can be looking at. It needs `actions`, `frame` and `greeting`."""

    about_one_game = True
    """Whether it must close when another game comes into play."""

    def __init__(self, stack: "Stack") -> None:
        self.stack = stack
        self.session = stack.session
        self.store = stack.session.store

    @abstractmethod
    def actions(self) -> list[Action]:
        """List this screen's own keys."""

    @abstractmethod
    def frame(self) -> Page:
        """Say what is on show."""

    @abstractmethod
    def greeting(self) -> str:
        """Return the status line for when this screen comes to the top."""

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
        """List this screen's keys, and then those that the app adds, unless they are taken."""
        table = self.actions()
        for action in self.stack.keys_for(self):
            taken = {key for earlier in table for key in earlier.keys}
            if not taken.issuperset(action.keys):
                table.append(action)
        return table

    def buttons(self) -> tuple[Button, ...]:
        """Make a button of each action that has a label."""
        return tuple(action.button for action in self.key_table() if action.label)

    def action_for(self, key: str) -> Action | None:
        """Find the action of a key, in either case, or of a word that stands for one."""
        key = WORDS.get(key, key.lower())
        return next((action for action in self.key_table() if key in action.keys), None)

    def handle(self, event: Event) -> str:
        """Run the action of a key, and return the status line."""
        if action := self.action_for(event.key):
            return action.run()
        return f"{excerpt(event.key)} is not a valid key. Press ? for help"


class Stack:
    """The screens that are open, each lying over the one that it was opened from.

    Attributes:
        session: The model, which every screen may read and change.
        keys_for: Lists the keys that lead from a screen to other features.
        motion: What the next page is to animate. A screen sets it.
    """

    def __init__(self, session: Session, keys_for: Callable[[Screen], list[Action]]) -> None:
        self.session = session
        self.keys_for = keys_for
        self.motion: Motion | None = Motion()
        self._screens: list[Screen] = []

    @property
    def top(self) -> Screen:
        """The screen on show."""
        return self._screens[-1]

    def open(self, screen: Screen) -> str:
        """Lay a screen over the others, and return its greeting."""
        self._screens.append(screen)
        return screen.greeting()

    def back(self) -> str:
        """Take the top screen away, and return the greeting of the one under it."""
        self._screens.pop()
        return self.top.greeting()

    def home(self) -> None:
        """Take away every screen but the first."""
        del self._screens[1:]
