"""What every screen has: a table of keys, from which its buttons and its help are made."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import NamedTuple

from model.board import Direction
from model.play.paths import Motion
from model.rules import Rules
from model.session.session import Session
from model.words import excerpt
from view.frame import Event
from view.pages.page import SIGN, Button, Page

MOVE_KEYS = {Direction.UP: "w", Direction.LEFT: "a", Direction.DOWN: "s", Direction.RIGHT: "d"}
"""The letters that do the same as the arrows."""

WORDS = {
    "undo": "u",
    "redo": "y",
    "new": "n",
    "hint": "h",
    "quit": "q",
    "help": "?",
    "menu": "escape",
    "esc": "escape",
    "back": "escape",
    "space": " ",
    "name": SIGN,
    "autoplay": "p",
    "review": "v",
    "learn": "l",
    "practice": "l",
    "practise": "l",
    "rankings": "r",
    "explain": "x",
    "export": "e",
    "rename": "f2",
    "lessons": "g",
    "progress": "o",
}
"""The words that may be typed in place of keys, in the text mode that reads whole lines."""

OTHER_RULES = "your code has changed the rules"
"""Why a game is not saved, and why undo and the coach cannot work on it."""

BESIDE_THE_BOARD = ("u", "h", "n", "escape")
"""The keys whose buttons are always shown beside the board. The other buttons are in the menu."""

LEARN = "Learn to play"
YOUR_GAMES = "Your games"
MORE = "More"

GROUPS = (LEARN, YOUR_GAMES, MORE)
"""The headings of the menu's buttons, in the order that they are shown."""


def sentences(*parts: object) -> str:
    """Join some parts of a status line. The core may answer with a value of any kind.

    Examples:
        >>> sentences("New game", "Good luck!", "", 3)
        'New game. Good luck! 3'
    """
    texts = [str(part) for part in parts if part != ""]
    for index, text in enumerate(texts[:-1]):
        if not text.endswith((".", "!", "?")):
            texts[index] = f"{text}."
    return " ".join(texts)


class Action(NamedTuple):
    """A row of a key table: some keys, and what they do.

    Attributes:
        keys: The keys that run it. Its button shows the first.
        label: The words on its button, or "" for no button.
        help: Its line on the help screen, or "" for none. Rows with the same line share it.
        run: The function to call. It returns the status line.
        strong: Whether its button stands out.
        group: The heading that its button has in the menu.
    """

    keys: list[str]
    label: str
    help: str
    run: Callable[[], str]
    strong: bool = False
    group: str = MORE


class Screen(ABC):
    """One screen, such as the menu. A subclass defines `actions`, `frame` and `greeting`."""

    about_one_game = True
    """Whether it must close when a change of player brings up another game."""

    def __init__(self, stack: "Stack") -> None:
        self.stack = stack
        self.session = stack.session
        self.store = stack.session.store

    @abstractmethod
    def actions(self) -> list[Action]:
        """List this screen's own keys."""

    @abstractmethod
    def frame(self) -> Page:
        """Return the page to show."""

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
        own = self.actions()
        taken = {key for action in own for key in action.keys}
        from_the_app = self.stack.keys_for(self)
        added = [action for action in from_the_app if not taken.issuperset(action.keys)]
        return own + added

    def buttons(self) -> tuple[Button, ...]:
        """Make a button of each action that has a label."""
        labelled = (action for action in self.key_table() if action.label)
        return tuple(Button(action.label, action.keys[0], action.strong) for action in labelled)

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
    """The screens that are open, with the newest on top.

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
        """The screen that the player sees."""
        return self._screens[-1]

    def open(self, screen: Screen) -> str:
        """Put a screen on top of the others, and return its greeting."""
        self._screens.append(screen)
        return screen.greeting()

    def back(self) -> str:
        """Close the top screen, and return the greeting of the one under it."""
        self._screens.pop()
        return self.top.greeting()

    def home(self) -> None:
        """Close every screen but the first, which is the board."""
        del self._screens[1:]
