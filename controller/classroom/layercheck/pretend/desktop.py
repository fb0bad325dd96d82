"""What the pretend windows hold, and a keyboard for the game's own window."""

import itertools
import re
import string
from collections.abc import Callable
from typing import Any

ARROWS = ["Left", "Right", "Up", "Down"]
ORDINARY_KEYS = [*ARROWS, "space", *string.ascii_lowercase, *string.digits]

CLOSE = "WM_DELETE_WINDOW"
"""The event of closing the window. It is pressed like a key, as is a click or a button."""

CLICK, BUTTON = "<Button", "<Command-"
"""How the name of a click starts, as in "<Button-1>", and that of a button, before its text."""

NOT_KEYS = {"Key", "KeyPress", "KeyRelease", "Configure", "Destroy", "Enter", "Leave", "Motion"}
NOT_KEYS |= {"FocusIn", "FocusOut", "Map", "Unmap", "Expose", "MouseWheel", "Visibility"}

CHARACTERS = {"space": " ", "Return": "\r", "Escape": "\x1b", "Tab": "\t", "BackSpace": "\b"}

PATIENCE = 100
"""How often a program may look for events in vain, before it seems to be waiting for a key."""

ANY_KEYS = ["space", "Return", "<Button-1>"]
"""What a person presses when a game says "Press a key to go on"."""

Handler = Callable[..., object]


class TclError(Exception):
    """What tkinter raises for a bad colour, font or key, or when the window has gone."""


class PretendEvent:
    """What a handler is told of a key or a click. Any detail that is not set here is faked."""

    def __init__(self, key: str = "", widget: Any = None) -> None:
        self.keysym = key
        self.char = key if len(key) == 1 else CHARACTERS.get(key, "")
        self.widget = widget
        self.x = self.y = self.x_root = self.y_root = self.state = 0
        self.num = 1

    def __getattr__(self, name: str) -> int:
        if name.startswith("_"):
            raise AttributeError(name)
        self.widget.desktop.fake(f"event.{name}")
        return 0


class Desktop:
    """All that the pretend windows hold.

    Attributes:
        items: The options of each thing that is drawn, such as its "text", by its number.
        bindings: For each widget of the main window, the functions to call at each event.
        listeners: The widgets that hear keys, because they have asked for the focus.
        timers: The functions that are waiting for their time to come, by their numbers.
        numbers: Gives each item and timer its number.
        on_update: Is called whenever the program lets the window look for events.
        idle_polls: How often it has done so with no key to be had.
        faked: What the program has used that does not behave here as it really would.
        root: The main window, once there is one.
        destroyed: True once the main window has been closed.
    """

    def __init__(self) -> None:
        self.items: dict[int, dict[str, Any]] = {}
        self.bindings: dict[object, dict[str, list[Handler]]] = {}
        self.listeners: set[object] = set()
        self.timers: dict[int, Handler] = {}
        self.numbers = itertools.count(1)
        self.on_update: Handler = self.let_time_pass
        self.idle_polls = 0
        self.faked: list[str] = []
        self.root: Any = None
        self.destroyed = False

    def fake(self, what: str) -> None:
        """Note that the program has used something that is only imitated."""
        if what not in self.faked:
            self.faked.append(what)

    def texts(self) -> list[str]:
        """Return every piece of text that is on show."""
        return [str(item["text"]) for item in self.items.values() if "text" in item]

    def colours(self) -> set[str]:
        """Return every colour that something is filled with."""
        return {str(item["fill"]) for item in self.items.values() if item.get("fill")}

    def keys(self) -> list[str]:
        """Return the keys and the buttons that the program listens for. A is left out if a is."""
        events = [event for events in self.bindings.values() for event in events]
        keys = [re.sub(r"^<(?:Key\w*-)?(\w+)>$", r"\1", event) for event in events]
        if {"Key", "KeyPress", "KeyRelease"}.intersection(keys):  # it listens for any key
            keys += ORDINARY_KEYS
        keys = [key for key in keys if key.islower() or key.lower() not in keys]
        return [key for key in dict.fromkeys(keys) if key != CLOSE and self.handlers(key)]

    def buttons(self) -> list[str]:
        """Return the buttons of the main window."""
        return [key for key in self.keys() if key.startswith(BUTTON)]

    def handlers(self, key: str) -> list[tuple[object, Handler]]:
        """Return the functions that one press of a key or a button calls, each with its widget."""
        handlers = []
        for widget, bindings in self.bindings.items():
            for event in self._events_for(key, widget):
                handlers += [(widget, function) for function in bindings.get(event, [])]
        return handlers

    def _events_for(self, key: str, widget: object) -> list[str]:
        """Return the events that a widget gets from one press."""
        if key == CLOSE or key.startswith((CLICK, BUTTON)):
            return [key]
        is_listening = widget is self.root or widget in self.listeners
        if not is_listening or not key.isalnum() or key in NOT_KEYS:
            return []
        presses = [f"<KeyPress-{key}>", f"<Key-{key}>", f"<{key}>", key, "<KeyPress>", "<Key>"]
        releases = [f"<KeyRelease-{key}>", "<KeyRelease>"]
        events = []
        for choices in (presses, releases):  # of each, only the closest binding is used
            events += [event for event in choices if self.bindings[widget].get(event)][:1]
        return events

    def press(self, key: str) -> None:
        """Press a key or a button."""
        for widget, handler in self.handlers(key):
            if key == CLOSE or key.startswith(BUTTON):
                handler()
            else:
                handler(PretendEvent(key, widget))

    def let_time_pass(self) -> bool:
        """Run the timers. After a long wait, as on a welcome screen, press a key and return True.

        Each time, that is the next of the likely keys and the buttons.
        """
        self.run_timers()
        self.idle_polls += 1
        waits, polls_over = divmod(self.idle_polls, PATIENCE)
        if polls_over:
            return False
        self.fake("a wait for any key")
        listened_for = [key for key in ANY_KEYS if self.handlers(key)]
        keys = [*listened_for, *self.buttons(), "y"]
        self.press(keys[(waits - 1) % len(keys)])
        return True

    def run_timers(self) -> None:
        """Call every function that is waiting for its time."""
        for number in list(self.timers):
            if function := self.timers.pop(number, None):  # an earlier one may have cancelled it
                function()
