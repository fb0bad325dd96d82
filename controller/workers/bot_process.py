"""The parent's side of a bot. The bot sees only boards, and the parent judges each answer."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path
from random import Random
from threading import Event
from typing import NamedTuple

from controller.errors import BotError, UsageError
from controller.workers import ROOT, bots
from controller.workers.job import Job
from controller.workers.loading import shortened
from controller.workers.room import files_beside
from controller.workers.time_limit import WorkerError
from controller.workers.worker import START_UP_SECONDS, Worker
from model.board import Board, Direction

MEMORY_LIMIT_MB = 1024

# What a bot may import of the game. Only an installed copy has the last.
_GAME = [ROOT / name for name in ("utils.py", "model", "view", "controller", "__init__.py")]


class Entrant(NamedTuple):
    """A bot that is ready to be started.

    Attributes:
        name: A built-in bot's name, or the path of a file.
        files: That file and those beside it, which are copied for each game.
        problem: What is wrong with its source, or "".
    """

    name: str
    files: dict[str, Path]
    problem: str = ""


def find_bot(name: str) -> Entrant:
    """Look for a bot, without running it. Raises `UsageError` if there is none of that name."""
    if name in bots.BUILT_IN:
        return Entrant(name, {})
    if not os.path.isfile(name):
        raise UsageError(f"{name}: no such file (the built-in bots are {', '.join(bots.BUILT_IN)})")
    path = Path(name).absolute()
    problem = bots.problem_with(path)
    return Entrant(name, {} if problem else files_beside(path), problem)


class BotProcess:
    """One bot in a worker. It raises `BotError` if the bot cannot load, or fails to move.

    Args:
        entrant: The bot.
        refusals: A list that gets a sentence on each thing that the bot was refused.
        seed: With one, the bot's random numbers repeat. They do not reveal the new tiles.
        twos_only: Tells a built-in bot that no 4 is spawned.
        show: Is given what the bot prints. Without it, that is thrown away.
        stop: Is set if the whole run is stopped.

    Attributes:
        alive: False once the bot has hung or died, or has been closed.
    """

    def __init__(
        self,
        entrant: Entrant,
        refusals: list[str],
        seed: int | None = None,
        twos_only: bool = False,
        show: Callable[[str], None] | None = None,
        stop: Event | None = None,
    ) -> None:
        if entrant.problem:
            raise BotError(entrant.problem)
        name = entrant.name
        if entrant.files:  # the "./" tells a file from a built-in bot of the same name
            name = os.path.join(".", Path(name).name)
        generator = Random() if seed is None else Random(f"bot:{seed}")
        own_seed = generator.random()
        watched = show is not None
        run = partial(bots.answer_boards, name, own_seed, twos_only, watched)
        job = Job(run, MEMORY_LIMIT_MB, also_readable=[*_GAME, *entrant.files.values()])
        self._worker = Worker(job, entrant.files, refusals, stop)
        self._show = show
        self.alive = True
        self._limit = self._worker.limit(START_UP_SECONDS, "did not finish loading")
        try:
            while self._poll("ready", self._limit.interval) is None:
                pass
        except BaseException:
            self.close()
            raise
        self._loading_seconds = self._worker.processor_seconds()

    def choose(self, board: Board, seconds: float) -> Direction:
        """Return the bot's move, for which it may use some seconds of processor time."""
        self.ask(board, seconds)
        while True:
            if move := self.answer(self._limit.interval):
                return move

    def ask(self, board: Board, seconds: float) -> None:
        """Give the bot a board, and do not wait for its answer."""
        self._board = board
        self._limit = self._worker.limit(seconds, f"took over {seconds:g} s for a move")
        self._worker.send(board)

    def answer(self, patience: float) -> Direction | None:
        """Return the bot's move, or None if that does not come within `patience` seconds."""
        name = self._poll("move", patience)
        if name is None:
            return None
        try:
            move = Direction(name)
        except ValueError:
            raise BotError(f"returned {shortened(repr(name))}, which is not a direction") from None
        if self._board.swipe(move).matrix == self._board.matrix:
            raise BotError(f"chose {move.value}, an impossible move")
        return move

    def thinking_seconds(self) -> float:
        """Return the processor time that the bot has used since it was loaded."""
        return self._worker.processor_seconds() - self._loading_seconds

    def close(self) -> None:
        """End the bot's process."""
        if self.alive:
            self.alive = False
            self._worker.close()

    def _poll(self, wanted: str, patience: float) -> str | None:
        """Return the value of a message of the wanted kind, if one comes. Show what is printed."""
        shapes = {wanted: str, "error": str, "print": str}
        try:
            while message := self._worker.poll(shapes, patience, self._limit):
                kind, text = message
                if kind == "error":
                    raise BotError(shortened(text, 400))
                if kind == wanted:
                    return str(text)
                if self._show:
                    self._show(text)
        except WorkerError as error:
            self.close()
            raise BotError(str(error)) from None
        return None
