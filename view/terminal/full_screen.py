"""Text mode on a terminal: single keys, colours, and a picture redrawn in place."""

import os
import shutil
import signal
import sys
import textwrap
import time
from collections import deque
from contextlib import ExitStack

from view.frame import CLOSE, Event, Frame
from view.page import TICK, Page, key_label
from view.terminal import keyboard, text
from view.theme import THEMES

_ENTER = "\x1b[?1049h\x1b[?25l\x1b[?7l"  # a spare screen, no cursor, no wrapping
_LEAVE = "\x1b[?7h\x1b[?25h\x1b[?1049l"
_HOME, _CLEAR_LINE, _CLEAR_BELOW = "\x1b[H", "\x1b[K", "\x1b[J"


class Terminal:
    """A `PageView` that takes over the terminal until it is closed."""

    def __init__(self) -> None:
        self._frame = Page()
        self._painted: list[str] = []
        self._keys: deque[str] = deque()
        self._undo = ExitStack()
        self._undo.enter_context(keyboard.single_keys())
        for name in ("SIGTERM", "SIGHUP"):  # leave as on Ctrl-C, so that the terminal is restored
            if number := getattr(signal, name, None):
                usual = signal.signal(number, signal.default_int_handler)
                self._undo.callback(signal.signal, number, usual)
        self._undo.callback(print, _LEAVE, end="", flush=True)
        print(_ENTER, end="")

    def show(self, frame: Frame) -> None:
        """Take the next frame."""
        self._frame = Page.of(frame)

    def next_event(self) -> Event:
        """Give the oldest key. While there is none, keep the picture fitted to the terminal."""
        timeout = self._frame.pace
        deadline = time.monotonic() + (float("inf") if timeout is None else timeout)
        while not self._keys:
            self._paint(self._frame)
            try:
                typed = keyboard.read(max(0, min(deadline - time.monotonic(), 0.5)))
            except (EOFError, OSError):
                return CLOSE
            self._keys += keyboard.split_keys(typed)
            if not self._keys and time.monotonic() >= deadline:
                return TICK
        key = self._keys.popleft()
        return CLOSE if key in ("ctrl+c", "ctrl+d") else Event(key)

    def show_progress(self, share: float) -> None:
        """Say how much of a long game has loaded."""
        self._paint(self._frame.loading(share))

    def close(self) -> None:
        """Put the terminal back as it was."""
        self._undo.close()

    def _paint(self, frame: Page) -> None:
        lines = screen_lines(frame, *shutil.get_terminal_size())
        if lines != self._painted:
            self._painted = lines
            sys.stdout.write(_HOME + f"{_CLEAR_LINE}\n".join(lines) + _CLEAR_BELOW)
            sys.stdout.flush()


def screen_lines(frame: Page, width: int, height: int) -> list[str]:
    """Fill a terminal with a frame: tall tiles if they fit, and the keys if there is room."""
    head = [f"{frame.title}  {frame.subtitle}    {frame.name}", ""] if frame.board else []
    news = [f"{frame.banner.heading} {frame.banner.text}"] if frame.banner else []
    foot = ["", *news, frame.status_line, *filter(None, [frame.warning])]
    buttons = (frame.banner.buttons if frame.banner else ()) + frame.buttons
    keys = {key: f"{key_label(key)}:{label}".replace(" ", "\xa0") for label, key, _ in buttons}
    for tall in (True, False):
        body = text.frame_lines(frame, _board(frame, tall))
        lines = _wrapped([*head, *body, *foot, "  ".join(keys.values())], width)
        if len(lines) <= height:
            return lines
    bottom = _wrapped(foot[1:], width)
    return (_wrapped(body, width)[: max(height - len(bottom), 0)] + bottom)[:height]


def _board(frame: Page, tall: bool) -> list[str]:
    if frame.board is None:
        return []
    if os.environ.get("NO_COLOR"):
        return text.board_lines(frame.board)
    return text.coloured_board_lines(frame.board, THEMES[frame.theme], tall)


def _wrapped(lines: list[str], width: int) -> list[str]:
    """Break the lines of prose that are too long. Rows of tiles stay whole."""
    return [
        piece.replace("\xa0", " ")
        for line in lines
        for piece in (
            textwrap.wrap(line, max(width - 1, 1)) if line and "\x1b" not in line else [line]
        )
    ]
