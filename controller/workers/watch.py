"""The bot for `--bot`. It runs in a worker, so that it cannot freeze or crash the window."""

import sys
from pathlib import Path

from controller.errors import BotError, UsageError
from controller.workers.bot_process import BotProcess, find_bot
from model.board import Board, Direction
from model.words import printable

TIMEOUT_SECONDS = 10.0
"""The processor time for one move."""

_PATIENCE = 0.008  # half a frame, after which the window needs its turn


class WatchedBot:
    """Asks a bot for moves, and restarts it after a hang. Raises `UsageError` if it cannot load."""

    def __init__(self, bot: str, twos_only: bool) -> None:
        self.name = Path(bot).name
        self._entrant = find_bot(bot)
        self._twos_only = twos_only
        self._asked: Board | None = None
        self._printed = ""
        self._refusals: list[str] = []
        self._refusals_shown = 0
        try:
            self._process = self._start()
        except BotError as error:
            raise UsageError(f"{bot} {error}") from None

    def choose(self, board: Board) -> Direction | None:
        """Return the bot's move, or None if it is still thinking. Raises `BotError`."""
        if not self._process.alive:
            self._process = self._start()
        if self._asked is None:
            self._asked = board
            self._process.ask(board, TIMEOUT_SECONDS)
        is_out_of_date = self._asked != board  # the player has moved while the bot thought
        try:
            move = self._process.answer(_PATIENCE)
        except BotError:
            self._asked = None
            if is_out_of_date and self._process.alive:
                return None
            raise
        finally:
            self._show_refusals()
        if move is not None:
            self._asked = None
        return None if is_out_of_date else move

    def printed(self) -> str:
        """Quote the last line that the bot printed, which text mode would hide, or return ""."""
        lines = self._printed.strip().splitlines()
        if not lines:
            return ""
        last_line = lines[-1]
        return f"It printed: {last_line[:58]}"

    def close(self) -> None:
        """End the bot's process."""
        self._process.close()

    def _start(self) -> BotProcess:
        try:
            return BotProcess(self._entrant, self._refusals, None, self._twos_only, self._show)
        finally:
            self._show_refusals()

    def _show(self, text: str) -> None:
        lines = [printable(line) for line in text.split("\n")]
        text = "\n".join(lines)
        print(text, end="", file=sys.stderr, flush=True)
        self._printed = (self._printed + text)[-1000:]

    def _show_refusals(self) -> None:
        for sentence in self._refusals[self._refusals_shown :]:
            print(printable(f"{self.name}: {sentence}."), file=sys.stderr)
        self._refusals_shown = len(self._refusals)
