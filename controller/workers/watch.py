"""A bot for `--bot`. It thinks in another process, so the window lives whatever it does."""

import io
import sys
import time
from pathlib import Path

from controller.errors import BotError, UsageError
from controller.workers import bots
from controller.workers.child import Line
from controller.workers.worker import START_UP, Worker
from model.board import Board, Direction
from model.files.text import printable

PATIENCE = 10.0
"""The seconds that a watched bot may think about one move."""

MOST_PRINTED = 20_000
"""The characters of a bot's prints that are shown for one move."""


class WatchedBot:
    """Loads a bot at once, and again after it has hung. Raises `UsageError` if it cannot."""

    def __init__(self, bot: str, twos_only: bool) -> None:
        self.name = Path(bot).name
        self._arguments = bot, twos_only
        self._worker: Worker | None = None
        self._asked: Board | None = None
        self._asked_at = 0.0
        self._printed = ""
        try:
            if flaw := bots.flaw(bot):
                raise BotError(flaw)
            self._start()
        except BotError as error:
            raise UsageError(f"{bot} {error}") from None

    def choose(self, board: Board) -> Direction | None:
        """Return the bot's move, or None if it is still thinking. Raises `BotError`."""
        worker = self._worker or self._start()
        if self._asked is None:
            self._asked, self._asked_at = board, time.monotonic()
            worker.send(board)
        try:
            kind, answer = self._receive(worker, 0.008)
        except TimeoutError:
            if time.monotonic() < self._asked_at + PATIENCE:
                return None
            self.close()
            raise BotError(f"took over {PATIENCE:g} s for a move") from None
        asked, self._asked = self._asked, None
        if asked != board:  # the player moved while the bot thought
            return None
        if kind == "error":
            raise BotError(answer)
        return Direction(answer)

    def printed(self) -> str:
        """Quote the bot's last print, for a view that covers the terminal. It may be ""."""
        lines = self._printed.strip().splitlines()
        return f"It printed: {printable(lines[-1])[:58]}" if lines else ""

    def close(self) -> None:
        """End the bot's process."""
        if self._worker:
            self._worker.close()
        self._worker = self._asked = None

    def _start(self) -> Worker:
        worker = self._worker = Worker(_serve, *self._arguments, megabytes=bots.MEMORY)
        try:
            kind, answer = self._receive(worker, START_UP)
        except TimeoutError:
            kind, answer = "error", "did not finish loading"
        if kind == "error":
            self.close()
            raise BotError(answer)
        return worker

    def _receive(self, worker: Worker, seconds: float) -> tuple[str, str]:
        """Wait for an answer, and meanwhile show what the bot prints."""
        deadline = time.monotonic() + seconds
        try:
            while True:
                kind, text = worker.receive(deadline - time.monotonic())
                if kind != "print":
                    return kind, text
                print(text, end="", file=sys.stderr, flush=True)
                self._printed = (self._printed + text)[-1000:]
        except EOFError as error:
            self.close()
            raise BotError(str(error)) from None


class _Prints(io.TextIOBase):
    """Stands in for the bot's `sys.stdout`. IDLE shows only what our own process prints."""

    def __init__(self, line: Line) -> None:
        self._line = line
        self.room = MOST_PRINTED

    def write(self, text: str) -> int:
        if self.room > 0:
            self._line.send(("print", text[: self.room]))
        self.room -= len(text)
        return len(text)


def _serve(line: Line, name: str, twos_only: bool) -> None:
    """Run in the worker. Answer each board with a direction, or with what went wrong."""
    prints = sys.stdout = sys.stderr = _Prints(line)
    try:
        bot = bots.load(name, twos_only=twos_only)
    except BotError as error:
        line.send(("error", str(error)))
        return
    line.send(("ready", ""))
    while True:
        board, prints.room = line.receive(), MOST_PRINTED
        try:
            line.send(("move", bot(board).value))
        except BotError as error:
            line.send(("error", str(error)))
