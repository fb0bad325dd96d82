"""Turn Tk's keys, clicks and drags into a queue of events."""

import sys
import tkinter
from collections import deque
from collections.abc import Callable
from typing import NamedTuple

from model.text import printable
from view.frame import CLOSE, Event

DRAG = 24
"""The pixels that the mouse must travel for a swipe."""

_NAMES = {"return": "enter", "prior": "page up", "next": "page down", "iso_left_tab": "tab"}
_SILENT = ("shift", "control", "alt", "meta", "super", "hyper", "win_", "caps", "num_", "scroll")
_SILENT_TOO = ("iso_", "mode_", "multi_", "dead_", "xf86", "print", "??")
_CONTROL = 0x4
_COMMAND = 0x8 if sys.platform == "darwin" else 0
_WINDOW_MANAGER = {"win32": 0x20000, "darwin": 0}.get(sys.platform, 0x8 | 0x40)  # Alt, Super


class Click(NamedTuple):
    """A click at a pixel. What it means depends on the frame on show when its turn comes."""

    x: int
    y: int


class Input:
    """The player's input, oldest first.

    The callbacks only queue. One that drew would let Tk run the next callback
    inside it, and keys would be handled out of order.

    Args:
        canvas: Where the input arrives.
        wake: Called whenever the queue has grown.
    """

    def __init__(self, canvas: tkinter.Canvas, wake: Callable[[], None]) -> None:
        self.queue: deque[Event | Click] = deque()
        self._wake = wake
        self._pressed_at: Click | None = None
        canvas.bind("<KeyPress>", self._on_key)
        canvas.bind("<ButtonPress-1>", self._on_press)
        canvas.bind("<ButtonRelease-1>", self._on_release)
        canvas.focus_set()

    def put(self, item: Event | Click) -> None:
        """Add to the end of the queue."""
        self.queue.append(item)
        self._wake()

    def _on_key(self, event: "tkinter.Event[tkinter.Canvas]") -> None:
        if key := key_name(event.keysym, event.char, int(event.state)):
            self.put(CLOSE if key == "ctrl+c" else Event(key))

    def _on_press(self, event: "tkinter.Event[tkinter.Canvas]") -> None:
        self._pressed_at = Click(event.x, event.y)

    def _on_release(self, event: "tkinter.Event[tkinter.Canvas]") -> None:
        if self._pressed_at is None:
            return
        start, self._pressed_at = self._pressed_at, None
        across, down = event.x - start.x, event.y - start.y
        if max(abs(across), abs(down)) < DRAG:
            self.put(start)
        elif abs(across) > abs(down):
            self.put(Event("right" if across > 0 else "left"))
        else:
            self.put(Event("down" if down > 0 else "up"))


def key_name(keysym: str, char: str, state: int) -> str:
    r"""Name a key, or give "" for a modifier alone or a window manager's shortcut.

    Examples:
        >>> key_name("N", "N", 0), key_name("KP_Left", "", 0), key_name("z", "\x1a", 0x4)
        ('N', 'left', 'ctrl+z')
        >>> key_name("Shift_L", "", 0)
        ''
    """
    name = keysym.lower().removeprefix("kp_")
    name, typed = _NAMES.get(name, name), printable(char) if char >= " " else ""
    if state & _WINDOW_MANAGER and not (sys.platform == "win32" and state & _CONTROL and typed):
        return ""  # the exception is AltGr, which Windows reports as Ctrl and Alt
    if name.startswith(_SILENT + _SILENT_TOO) and not typed:
        return ""
    if state & (_CONTROL | _COMMAND) and not state & _WINDOW_MANAGER:
        return f"ctrl+{name}"
    return typed or name
