"""Text mode on a terminal: single keys, colours, and a picture redrawn in place."""

import os
import shutil
import signal
import sys
import time
from collections import deque
from collections.abc import Callable
from contextlib import ExitStack, suppress

from view.frame import CLOSE, Event, Frame
from view.pages.keys import as_meant, typed_key
from view.pages.page import TICK, Page
from view.terminal import keyboard
from view.terminal.fitting import screen_lines

_ENTER = "\x1b[?1049h\x1b[?25l\x1b[?7l"  # use the alternate screen, hide the cursor, never wrap
_LEAVE = "\x1b[?7h\x1b[?25h\x1b[?1049l"  # undo those three
_HOME, _CLEAR_LINE, _CLEAR_BELOW = "\x1b[H", "\x1b[K", "\x1b[J"


class Terminal:
    """A `PageView` that takes over the terminal until it is closed."""

    def __init__(self) -> None:
        self._frame = Page()
        self._painted: tuple[os.terminal_size, Page] | None = None
        self._events: deque[Event] = deque()
        self._restore_terminal, self._restore_signals = ExitStack(), ExitStack()
        self._suspend_requested = False
        self._take_over()
        # Treat these two like Ctrl-C, so that the terminal is restored.
        self._on_signal("SIGTERM", signal.default_int_handler)
        self._on_signal("SIGHUP", signal.default_int_handler)
        self._on_signal("SIGTSTP", self._request_suspend)

    def show(self, frame: Frame) -> None:
        """Keep a frame, for `next_event` to draw."""
        self._frame = Page.of(frame)

    def next_event(self) -> Event:
        """Return the oldest key. While waiting, redraw if the page or the size changes."""
        timeout = self._frame.timing.pace
        deadline = time.monotonic() + (float("inf") if timeout is None else timeout)
        while not self._events:
            self._paint(self._frame)
            self._read_keys(max(0, min(deadline - time.monotonic(), 0.2)))
            if not self._events and time.monotonic() >= deadline:
                return TICK
        return as_meant(self._events.popleft(), self._frame)

    def show_progress(self, share: float) -> list[Event]:
        """Show how much of a long game has loaded, and return the events that are waiting."""
        self._paint(self._frame.loading(share))
        self._read_keys(0)
        return [as_meant(event, Page()) for event in self._events]

    def close(self) -> None:
        """Put the terminal back as it was."""
        self._restore_signals.close()
        self._restore_terminal.close()

    def _take_over(self) -> None:
        self._restore_terminal.enter_context(keyboard.single_keys())
        self._restore_terminal.callback(_print_if_connected, _LEAVE)
        print(_ENTER, end="")
        self._painted = None

    def _on_signal(self, name: str, handler: Callable[..., object]) -> None:
        if number := getattr(signal, name, None):  # Windows lacks some signals
            self._restore_signals.callback(signal.signal, number, signal.signal(number, handler))

    def _request_suspend(self, *_: object) -> None:
        self._suspend_requested = True  # acting now could interrupt a write

    def _read_keys(self, seconds: float) -> None:
        """Add the keys that arrive within some seconds to the queue."""
        try:
            keys = keyboard.split_keys(keyboard.read(seconds))
        except (EOFError, OSError):
            keys = ["ctrl+d"]
        self._events += (CLOSE if key in ("ctrl+c", "ctrl+d") else typed_key(key) for key in keys)
        if sys.platform != "win32" and self._suspend_requested:
            self._suspend_requested = False
            self._restore_terminal.close()
            os.kill(os.getpid(), signal.SIGSTOP)  # the shell has the terminal until `fg`
            self._take_over()

    def _paint(self, frame: Page) -> None:
        size = shutil.get_terminal_size()
        if (size, frame) != self._painted:
            self._painted, lines = (size, frame), screen_lines(frame, *size)
            sys.stdout.write(_HOME + f"{_CLEAR_LINE}\n".join(lines) + _CLEAR_BELOW)
            sys.stdout.flush()


def _print_if_connected(codes: str) -> None:
    with suppress(OSError):  # after a hang-up, there is no terminal to restore
        print(codes, end="", flush=True)
