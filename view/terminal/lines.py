"""Text mode for a pipe, a screen reader or IDLE: read one command from each line of input."""

import sys
import time
from collections import Counter
from dataclasses import replace

from model.board import Board, Cell
from model.play.paths import Motion
from model.words import printable
from view.frame import CLOSE, Event, Frame
from view.pages.entered import Entered
from view.pages.keys import as_meant, is_other_script, typed_key
from view.pages.page import TICK, Button, Page
from view.terminal import text

DETAILS = "details"
"""The command that turns on, or off, a description of each move's merges and new tile."""

MAX_TICKS = 2000
"""The moves that autoplay makes before it reads a line. On a large board it may never lose."""

PROGRESS_SECONDS = 5
"""How often the analysis of a game reports its progress."""


class LineView:
    """Prints the position at the start and after each command, with no escape codes."""

    def __init__(self) -> None:
        self._frame = Page()
        self._printed: Page | None = None
        self._held: Page | None = None  # a command's result, held back while work continues
        self._ticks = 0
        self._reported_at = 0.0
        self._details = False
        self._description = ""

    def show(self, frame: Frame) -> None:
        """Keep a frame, for `next_event` to print."""
        old_board = self._frame.board
        self._frame = Page.of(frame)
        board = self._frame.board
        motion = self._frame.timing.motion
        if board != old_board:
            self._description = describe_move(motion, board) if motion and board else ""

    def next_event(self) -> Event:
        """Return `TICK` while autoplay or analysis runs. Otherwise print, and read a command."""
        if self._frame.timing.pace is not None and self._ticks < MAX_TICKS:
            self._report_work()
            return TICK
        if self._frame.timing.motion:
            self._print_held()
        self._ticks = 0
        self._held = None
        self._print(self._frame)
        while line := sys.stdin.readline():
            command = printable(line).strip()
            if event := self._command(command):
                return event
        return CLOSE

    def show_progress(self, share: float) -> list[Event]:
        """Print how much of a long game has loaded, on standard error."""
        print(self._frame.loading(share).status, file=sys.stderr)
        return []

    def close(self) -> None:
        """Do nothing: there is nothing to restore."""

    def _report_work(self) -> None:
        """Print each move of autoplay, or the progress of analysis, which has no limit of ticks."""
        frame = self._frame
        now = time.monotonic()
        if self._printed is None and self._held is None:
            self._held = frame
            self._reported_at = now
        elif frame.timing.motion:
            self._print_held()
            self._print(frame)
        elif frame.graph and now > self._reported_at + PROGRESS_SECONDS:
            self._reported_at = now
            print(frame.graph.label, file=sys.stderr)
        is_autoplay = frame.timing.pace or frame.timing.motion
        if is_autoplay or self._ticks == 0:
            self._ticks += 1

    def _print_held(self) -> None:
        if self._held:
            self._print(self._held)
        self._held = None

    def _command(self, line: str) -> Event | None:
        """Return the event for a line, or None if the controller has nothing to do."""
        page = self._frame
        word = line.lower()
        if not line and not page.typing:
            if page.timing.pace is None:
                self._ticks = 0
                return None
            self._ticks = 1  # an empty line continues autoplay
            return TICK
        self._printed = None
        if page.typing:
            return Entered("enter", text=line)
        if word == DETAILS:
            self._details = not self._details
            self._print(page)
            return None
        if len(word) == 1 and is_other_script(word):
            return as_meant(typed_key(word), page)
        labels = {button.label.lower(): button.key for button in _buttons(page)}
        return Event(labels.get(word, word))

    def _print(self, page: Page) -> None:
        if page == self._printed:
            return
        self._printed = page
        plain = replace(page, table=page.table.without_commas()) if page.table else page
        lines = text.tab_lines(page) + text.lists_lines(plain)
        if page.board and page.scores:  # programs read this line
            lines.append(f"Score: {page.board.score}  Best: {page.scores.best}")
        if page.board:
            lines += text.board_lines(page.board)
        if page.graph:
            lines += text.graph_lines(page.graph)
        if page.note and not page.note.aside:
            lines += text.note_lines(page.note)
        if page.choices:
            lines.append("  ".join(text.key_words(page.common.buttons)))
        remarks = _remarks(page)
        if self._details and page is self._frame:
            remarks.append(self._description)
        bracketed = [f"[{remark}]" for remark in remarks if remark]
        status = "  ".join([page.status, *bracketed])
        print(*lines, status, "", sep="\n", flush=True)


def describe_move(motion: Motion, board: Board) -> str:
    """Describe the merges and the new tile of the move that led to a board.

    Examples:
        >>> motion = Motion.of_move(Board([[2, 2], [0, 0]]), "left")
        >>> describe_move(motion, Board([[4, 0], [0, 2]]))
        'Merged 4 in row 1, column 1. New 2 in row 2, column 2'
    """
    arrivals = Counter(path.target for path in motion.paths)
    cells = [(row, column) for row in range(board.size) for column in range(board.size)]
    filled = [(row, column) for row, column in cells if board.matrix[row][column]]
    merged = []
    new = []
    for cell in filled:
        if arrivals[cell] > 1:
            merged.append(f"Merged {_tile_at(board, cell)}")
        elif motion.paths and arrivals[cell] == 0:
            new.append(f"New {_tile_at(board, cell)}")
    return ". ".join(merged + new)


def _tile_at(board: Board, cell: Cell) -> str:
    row, column = cell
    tile = board.matrix[row][column] or "the gap"
    return f"{tile} in row {row + 1}, column {column + 1}"


def _remarks(page: Page) -> list[str]:
    """List the additions to the status line. The lines above it are fixed, for programs."""
    remarks = [page.common.warning]
    if page.board and page.pointers.marked:
        tiles = [_tile_at(page.board, cell) for cell in page.pointers.marked]
        remarks.append("Look at " + "; ".join(tiles))
    if page.note and page.note.aside and not page.note.tip:
        remarks.append(", ".join(f"{item.label} {item.detail}" for item in page.note.items))
        remarks.append(page.note.text)
    if page.banner and page.banner.final:
        remarks.append(page.banner.text)
    return remarks


def _buttons(page: Page) -> list[Button]:
    buttons = list(page.banner.buttons) if page.banner else []
    buttons += page.tabs
    buttons += page.common.buttons
    for choice in page.choices:
        buttons += choice.buttons
    return buttons
