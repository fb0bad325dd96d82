"""What the pretend windows hold, and a keyboard for them."""

import itertools
import re
import string
from collections.abc import Callable
from types import SimpleNamespace
from typing import Any

ARROWS = ["Left", "Right", "Up", "Down"]
ORDINARY_KEYS = [*ARROWS, "space", *string.ascii_lowercase, *string.digits]

CLOSE = "WM_DELETE_WINDOW"
"""The event of closing the window. It is pressed like a key, as is a click or a button."""

Handler = Callable[..., object]


class TclError(Exception):
    """What tkinter raises for a bad colour, font or key, or when the window has gone."""


class Desktop:
    """All that the pretend windows hold.

    Attributes:
        items: The options of each thing that is drawn, such as its "text", by its number.
        bindings: The function to call for each event, such as "<KeyPress-Left>".
        timers: The functions that are waiting for their time to come, by their numbers.
        numbers: Gives each item and timer its number.
        on_update: Is called whenever the program lets the window look for events.
        root: The main window, once there is one.
        has_focus: True once the program listens for keys.
        destroyed: True once the main window has been closed.
    """

    def __init__(self) -> None:
        self.items: dict[int, dict[str, Any]] = {}
        self.bindings: dict[str, Handler | None] = {}
        self.timers: dict[int, Handler] = {}
        self.numbers = itertools.count(1)
        self.on_update: Handler = lambda: None
        self.root: Any = None
        self.has_focus = False
        self.destroyed = False

    def texts(self) -> list[str]:
        """Return every piece of text that is on show."""
        return [str(item["text"]) for item in self.items.values() if "text" in item]

    def colours(self) -> set[str]:
        """Return every colour that something is filled with."""
        return {item["fill"] for item in self.items.values() if item.get("fill")}

    def keys(self) -> list[str]:
        """Return the keys and the buttons that the program listens for. A is left out if a is."""
        keys = [re.sub(r"^<(?:Key\w*-)?(\w+)>$", r"\1", event) for event in self.bindings]
        if "Key" in keys or "KeyPress" in keys:  # it listens for any key
            keys += ORDINARY_KEYS
        keys = [key for key in keys if key.islower() or key.lower() not in keys]
        return [key for key in dict.fromkeys(keys) if key != CLOSE and self.handlers(key)]

    def handlers(self, key: str) -> list[Handler]:
        """Return the functions that one press of a key or a button calls."""
        if key == CLOSE or key.startswith(("<Button", "<Command")):
            events = [key]
        elif self.has_focus and key.isalnum() and key not in ("Configure", "Key", "KeyPress"):
            presses = [f"<KeyPress-{key}>", f"<Key-{key}>", f"<{key}>", key, "<KeyPress>", "<Key>"]
            bound = [event for event in presses if event in self.bindings]
            events = [*bound[:1], f"<KeyRelease-{key}>"]  # only the closest binding gets a press
        else:
            events = []
        handlers = [self.bindings.get(event) for event in events]
        return [handler for handler in handlers if handler]

    def press(self, key: str) -> None:
        """Press a key or a button."""
        character = key if len(key) == 1 else ""
        event = SimpleNamespace(keysym=key, char=character, x=0, y=0, state=0)
        for handler in self.handlers(key):
            if key == CLOSE or key.startswith("<Command"):
                handler()
            else:
                handler(event)

    def run_timers(self) -> None:
        """Call every function that is waiting for its time."""
        for number in list(self.timers):
            if function := self.timers.pop(number, None):  # an earlier one may have cancelled it
                function()
