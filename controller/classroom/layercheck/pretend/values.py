"""Stand-ins for tkinter's `StringVar`, `IntVar` and the like."""

from typing import Any

from .desktop import Desktop, Handler

FIRST_VALUES = {"Variable": "", "StringVar": "", "IntVar": 0, "DoubleVar": 0.0, "BooleanVar": False}
"""The value with which each class starts, which also gives the type of its later values."""


class PretendVariable:
    """Holds a value, which counts as on show. A subclass has a `desktop` and a `first_value`."""

    desktop: Desktop
    first_value: Any

    def __init__(self, master: object = None, value: object = None, name: object = None) -> None:
        self._number = next(self.desktop.numbers)
        self._observers: list[Handler] = []
        self.times_set = 0
        self.set(self.first_value if value is None else value)

    def set(self, value: object) -> None:
        """Change the value, and tell the observers."""
        self.desktop.items[self._number] = {"text": value}
        self.times_set += 1
        for observer in self._observers:
            observer("", "", "write")

    def get(self) -> object:
        """Return the value. No person has typed or ticked anything that would change it."""
        self.desktop.fake("a variable of tkinter")
        kind = type(self.first_value)
        return kind(self.desktop.items[self._number]["text"])

    def trace_add(self, mode: str, callback: Handler) -> None:
        """Call a function whenever the value is set."""
        self._observers.append(callback)

    trace = trace_add
