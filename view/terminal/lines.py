"""Text mode for a pipe, or a console that gives only whole lines: one command a line."""

import sys
from collections import deque
from dataclasses import replace

from model.text import printable
from view.frame import CLOSE, Event, Frame
from view.page import SIGN, TICK, Page
from view.terminal import text

WORDS = {
    **{"undo": "u", "redo": "y", "new": "n", "hint": "h", "quit": "q", "help": "?"},
    **{"menu": "escape", "esc": "escape", "back": "escape", "space": " ", "name": SIGN},
}
"""The commands that are not simply the name of a key."""

MOST_TICKS = 2000
"""How long autoplay runs before the next line is read. On a large board it might never end."""


class LineView:
    """Prints the position at the start and after each command, with no escape codes."""

    def __init__(self) -> None:
        self._frame = Page()
        self._printed: Page | None = None
        self._waiting: deque[Event] = deque()
        self._ticks = 0

    def show(self, frame: Frame) -> None:
        """Take the next frame."""
        self._frame = Page.of(frame)

    def next_event(self) -> Event:
        """Let work that is under way go on, or else print the frame and read a command."""
        timeout = self._frame.pace
        if self._waiting:
            return self._waiting.popleft()
        if timeout is not None and self._ticks < MOST_TICKS:
            self._ticks += 1
            if self._printed is None or self._printed.board != self._frame.board:
                self._print()
            return TICK
        self._ticks = 0
        self._print()
        while line := sys.stdin.readline():
            command = printable(line).strip()
            if self._frame.typing:  # the line replaces what the field holds
                self._waiting += map(Event, [*command, "enter"])
                self._printed = None
                return Event("ctrl+u")
            if command:
                self._printed = None
                return Event(WORDS.get(command.lower(), command.lower()))
            if timeout is not None:  # an empty line lets autoplay go on
                self._ticks = 1
                return TICK
        return CLOSE

    def show_progress(self, share: float) -> None:
        """Say how much of a long game has loaded, apart from the positions."""
        print(self._frame.loading(share).status, file=sys.stderr)

    def close(self) -> None:
        """Do nothing: there is nothing to give back."""

    def _print(self) -> None:
        frame = self._frame
        if frame == self._printed:
            return
        self._printed, remarks = frame, [frame.warning]
        if frame.note and frame.note.aside:
            remarks.append(", ".join(f"{item.label} {item.detail}" for item in frame.note.items))
            frame = replace(frame, note=None)
        lines = text.frame_lines(frame, text.board_lines(frame.board) if frame.board else [])
        status = frame.status + "".join(f"  [{remark}]" for remark in remarks if remark)
        print(*lines, status, "", sep="\n", flush=True)
