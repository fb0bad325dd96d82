"""A bot for `--bot`. It thinks in another process, so the window lives whatever it does."""

import time
from pathlib import Path

from controller.classroom import bots
from controller.classroom.worker import START_UP, Line, Worker
from controller.errors import BotError, UsageError
from model.board import Board, Direction

PATIENCE = 10.0
"""The seconds that a watched bot may think about one move."""


class WatchedBot:
    """Loads a bot at once, and again after it has hung. Raises `UsageError` if it cannot."""

    def __init__(self, bot: str, twos_only: bool) -> None:
        self.name = Path(bot).name
        self._arguments = bot, twos_only
        self._asked: Board | None = None
        self._asked_at = 0.0
        flaw = bots.flaw(bot) or self._start()
        if flaw:
            raise UsageError(f"{bot} {flaw}")

    def choose(self, board: Board) -> Direction | None:
        """Give the bot's move, or None if it is still thinking. Raises `BotError`."""
        if self._worker.line.closed and (flaw := self._start()):
            raise BotError(flaw)
        if self._asked is None:
            self._asked, self._asked_at = board, time.monotonic()
            self._worker.send(board)
        try:
            answer: Direction | str = self._worker.receive(0.008)
        except TimeoutError:
            if time.monotonic() < self._asked_at + PATIENCE:
                return None
            self.close()
            raise BotError(f"took over {PATIENCE:g} s for a move") from None
        except EOFError:
            self.close()
            raise BotError("ended its process") from None
        asked, self._asked = self._asked, None
        if asked != board:  # the player moved while the bot thought
            return None
        if not isinstance(answer, Direction):
            raise BotError(answer)
        return answer

    def close(self) -> None:
        """End the bot's process."""
        self._asked = None
        self._worker.close()

    def _start(self) -> str:
        """Start the process. Say why the bot did not load, or give ""."""
        self._worker = Worker(_serve, *self._arguments, quiet=False)
        flaw = "did not finish loading"
        try:
            flaw = self._worker.receive(START_UP)
        except (TimeoutError, EOFError):
            pass
        finally:
            if flaw:
                self.close()
        return flaw


def _serve(line: Line, name: str, twos_only: bool) -> None:
    """Run in the worker. Answer each board with a direction, or with what went wrong."""
    try:
        bot = bots.load(name, twos_only)
    except BotError as error:
        line.send(str(error))
        return
    line.send("")
    while True:
        try:
            line.send(bot(line.recv()))
        except BotError as error:
            line.send(str(error))
