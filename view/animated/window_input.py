"""Turn Tk's keys, clicks and drags into a queue of events."""

import sys
import tkinter
from collections.abc import Callable
from dataclasses import dataclass

from model.words import printable
from view.frame import CLOSE, Event
from view.pages.keys import KEYPAD, LETTER_ROWS, TwoWayKey, is_other_script, typed_key

SWIPE_PIXELS = 24
"""How far the mouse must be dragged to make a move. A shorter drag is a click."""

_NAMES = {"return": "enter", "prior": "page up", "next": "page down", "iso_left_tab": "tab"}
_MODIFIERS = ("shift", "control", "alt", "meta", "super", "hyper", "win_", "iso_", "mode_")
_LOCKS = ("caps", "num_", "scroll")
_OTHER_SILENT_KEYS = ("multi_", "dead_", "xf86", "print", "??")
_IGNORED = _MODIFIERS + _LOCKS + _OTHER_SILENT_KEYS  # how the names of these keys start

_SHIFT, _CONTROL, _COMMAND = 0x1, 0x4, 0x8  # bits of an event's state; Command is a Mac's
_ALT = {"win32": 0x20000, "darwin": 0}  # on a Mac, Alt types characters
_ALT_OR_SUPER = 0x8 | 0x40  # on X11

# Each row of an American keyboard, by the keycode that X11 gives its first key.
_X11_ROWS = {10: "1234567890", 24: LETTER_ROWS[0], 38: LETTER_ROWS[1], 52: LETTER_ROWS[2]}
_WINDOWS_KEYPAD = range(0x60, 0x6A)
_PUNCTUATION = {("/", "q"), ("'", "w"), (";", "q")}  # Hebrew and Greek type these with Q or W


@dataclass(frozen=True, kw_only=True)
class Click(Event):
    """A click at a pixel. Its meaning is looked up when it leaves the queue, on the page by then.

    Attributes:
        double: True for the second click of a double click.
    """

    x: int
    y: int
    double: bool = False


class Input:
    """Adds the player's input to a queue.

    The callbacks do nothing else. If one drew, Tk could run the next callback in the middle of
    it, and keys would be handled out of order.

    Args:
        canvas: Where the input arrives.
        queue: The events that are waiting, oldest first.
        wake: Called whenever the queue has grown.
    """

    def __init__(
        self, canvas: tkinter.Canvas, queue: list[Event], wake: Callable[[], None]
    ) -> None:
        self._queue = queue
        self._wake = wake
        self._pressed_at: Click | None = None
        self._composing = False
        window = canvas.winfo_toplevel()  # on Windows this may have the focus, not the canvas
        window.bind("<KeyPress>", self._on_key)
        # For an accented letter, a Mac sends the accent between these two, and then the letter.
        window.bind("<<TkStartIMEMarkedText>>", lambda _: self._set_composing(True))
        window.bind("<<TkEndIMEMarkedText>>", lambda _: self._set_composing(False))
        window.bind("<<TkAccentBackspace>>", lambda _: self.put(Event("backspace")))
        canvas.bind("<ButtonPress-1>", self._on_press)
        canvas.bind("<Double-ButtonPress-1>", lambda event: self._on_press(event, double=True))
        canvas.bind("<ButtonRelease-1>", self._on_release)
        canvas.focus_set()

    def put(self, item: Event) -> None:
        """Add an event to the end of the queue."""
        self._queue.append(item)
        self._wake()

    def _set_composing(self, composing: bool) -> None:
        self._composing = composing

    def _on_key(self, event: "tkinter.Event[tkinter.Misc]") -> None:
        if self._composing:
            return
        for key in key_events(event):
            self.put(key)

    def _on_press(self, event: "tkinter.Event[tkinter.Canvas]", double: bool = False) -> None:
        self._pressed_at = Click("click", x=event.x, y=event.y, double=double)

    def _on_release(self, event: "tkinter.Event[tkinter.Canvas]") -> None:
        if self._pressed_at is None:
            return
        start = self._pressed_at
        self._pressed_at = None
        across, down = event.x - start.x, event.y - start.y
        if max(abs(across), abs(down)) < SWIPE_PIXELS:
            self.put(start)
        elif abs(across) > abs(down):
            self.put(Event("right" if across > 0 else "left"))
        else:
            self.put(Event("down" if down > 0 else "up"))


def key_events(press: "tkinter.Event[tkinter.Misc]", platform: str = sys.platform) -> list[Event]:
    """Return the events for a key: none for a modifier alone or a window manager's shortcut.

    Tk reports the key's name in the current layout (`keysym`), what it types (`char`), a bit for
    each modifier that is down (`state`), and a number that no layout changes (`keycode`).
    """
    state = int(press.state)
    name = press.keysym.lower().removeprefix("kp_")
    name = _NAMES.get(name, name)
    typed = printable(press.char) if press.char >= " " else ""
    place = _american_key(press.keycode, platform)
    control = bool(state & _CONTROL)
    shift = bool(state & _SHIFT)
    if state & _ALT.get(platform, _ALT_OR_SUPER):
        alt_gr = platform == "win32" and control  # which Windows reports as Ctrl and Alt
        return [Event(character) for character in typed] if alt_gr else []
    if platform == "darwin" and state & _COMMAND:  # Cmd+C is Copy, and must not quit
        return _shortcut(name, place, shift) if name in ("z", "y") else []
    if control:
        return _shortcut(name, place, shift)
    if len(typed) == 1:
        on_windows_keypad = platform == "win32" and press.keycode in _WINDOWS_KEYPAD
        on_keypad = press.keysym.startswith("KP_") or on_windows_keypad
        return [_character(typed, place, shift, on_keypad)]
    if typed:  # an input method gives a whole word at once
        return [Event(character) for character in typed]
    return [] if name.startswith(_IGNORED) else [Event(name)]


def _american_key(keycode: int, platform: str) -> str:
    """Return the letter or digit that an American keyboard has for a keycode, or "".

    On X11 a keycode is a position on the keyboard. On Windows it is the character code of the
    American key.
    """
    if platform == "darwin":
        return ""
    for first_code, row in _X11_ROWS.items():
        for x11_code, key in enumerate(row, first_code):
            code = ord(key.upper()) if platform == "win32" else x11_code
            if code == keycode:
                return key
    return ""


def _shortcut(name: str, place: str, shift: bool) -> list[Event]:
    """Return the events for a key that was pressed with Ctrl, or with Command on a Mac."""
    is_ascii_character = len(name) == 1 and name.isascii()
    if place.isalpha() and not is_ascii_character:
        name = place
    if name.startswith(_IGNORED):
        return []
    if name == "c":
        return [CLOSE]
    return [Event("ctrl+shift+z" if shift and name == "z" else f"ctrl+{name}")]


def _character(typed: str, place: str, shift: bool, on_keypad: bool) -> Event:
    """Return the event for a character. `place` is the American key in the same position."""
    if typed in KEYPAD and on_keypad:
        return TwoWayKey(typed, command=KEYPAD[typed])
    is_foreign = is_other_script(typed) or (typed, place) in _PUNCTUATION
    if place.isalpha() and is_foreign:
        return TwoWayKey(typed, command=place)
    is_unshifted_digit = place.isdigit() and not shift  # on AZERTY, that key types a letter
    if is_unshifted_digit and typed != place:
        return TwoWayKey(typed, command=place)
    if place or typed.isdigit():
        return Event(typed)
    return typed_key(typed)
