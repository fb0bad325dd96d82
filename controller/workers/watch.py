"""The bot for `--bot`. It runs in a worker, so that it cannot freeze or crash the window."""

import io
import sys
import time
from functools import partial
from pathlib import Path

from controller.errors import BotError, UsageError
from controller.workers import bots
from controller.workers.child import ParentPipe
from controller.workers.worker import START_UP_SECONDS, Worker
from model.board import Board, Direction
from model.words import printable

TIMEOUT_SECONDS = 10.0
"""The time limit for one move."""

MAX_PRINTED = 20_000
"""The most characters of a bot's output that are shown for one move."""


class WatchedBot:
    """Asks a bot for moves, and restarts it after a hang. Raises `UsageError` if it cannot load."""

    def __init__(self, bot: str, twos_only: bool) -> None:
        self.name = Path(bot).name
        self._job = partial(_serve, bot, twos_only)
        self._worker: Worker | None = None
        self._asked: Board | None = None
        self._asked_at = 0.0
        self._printed = ""
        if problem := bots.check_file(bot):
            raise UsageError(f"{bot} {problem}")
        try:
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
            if time.monotonic() < self._asked_at + TIMEOUT_SECONDS:
                return None
            self.close()
            raise BotError(f"took over {TIMEOUT_SECONDS:g} s for a move") from None
        asked, self._asked = self._asked, None
        if asked != board:  # the player moved while the bot thought
            return None
        if kind == "error":
            raise BotError(answer)
        return Direction(answer)

    def printed(self) -> str:
        """Quote the last line that the bot printed, which text mode would hide, or return ""."""
        lines = self._printed.strip().splitlines()
        return f"It printed: {printable(lines[-1])[:58]}" if lines else ""

    def close(self) -> None:
        """End the bot's process."""
        if self._worker:
            self._worker.close()
        self._worker = self._asked = None

    def _start(self) -> Worker:
        worker = self._worker = Worker(self._job, bots.MEMORY_LIMIT_MB)
        try:
            kind, answer = self._receive(worker, START_UP_SECONDS)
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


class _OutputToParent(io.TextIOBase):
    """Sends the bot's output to the parent, because IDLE shows only what the parent prints."""

    def __init__(self, parent: ParentPipe) -> None:
        self._parent = parent
        self.characters_left = MAX_PRINTED

    def write(self, text: str) -> int:
        if self.characters_left > 0:
            self._parent.send(("print", text[: self.characters_left]))
        self.characters_left -= len(text)
        return len(text)


def _serve(name: str, twos_only: bool, parent: ParentPipe) -> None:
    """Run in the worker. Answer each board with a direction, or with what went wrong."""
    output = sys.stdout = sys.stderr = _OutputToParent(parent)
    try:
        bot = bots.load(name, twos_only=twos_only)
    except BotError as error:
        parent.send(("error", str(error)))
        return
    parent.send(("ready", ""))
    while True:
        board, output.characters_left = parent.receive(), MAX_PRINTED
        try:
            parent.send(("move", bot(board).value))
        except BotError as error:
            parent.send(("error", str(error)))
