"""Play bots on the same seeds, on all cores, and keep each one's accidents to itself."""

import os
import random
import time
from collections import deque
from collections.abc import Generator, MutableSequence
from multiprocessing.connection import wait
from typing import NamedTuple, cast

from controller.classroom import bots
from controller.classroom.worker import PROCESSES, START_UP, Line, Worker
from controller.errors import BotError
from model.history import History
from model.rules import Rules

MOST_MOVES = 100_000
"""A game is stopped here. On a large board even random play might never end."""


class Fixture(NamedTuple):
    """A game to be played. `time_limit` is the seconds allowed for one move."""

    bot: str
    seed: int
    size: int
    time_limit: float


class Result(NamedTuple):
    """A game played. Its outcome is "won", "lost", "stopped", or "forfeit: " and the reason."""

    bot: str
    seed: int
    score: int
    max_tile: int
    moves: int
    seconds: float
    outcome: str


def cores() -> int:
    """Count the cores that this process may use. Windows can wait on only about 60."""
    allowed = getattr(os, "sched_getaffinity", None)
    return min(len(allowed(0)) if allowed else os.cpu_count() or 1, 60)


def play_all(fixtures: list[Fixture], workers: int) -> Generator[Result, None, None]:
    """Yield each result as its game ends. Closing the iterator ends every process."""
    waiting = deque(fixtures)
    seats = [_Seat() for _ in range(min(workers, len(fixtures)))]
    try:
        while waiting or any(seat.fixture for seat in seats):
            for seat in seats:
                if waiting and not seat.fixture:
                    seat.begin(waiting.popleft())
            busy = [seat for seat in seats if seat.fixture]
            wait([seat.worker.line for seat in busy if seat.worker], timeout=0.05)
            yield from filter(None, [seat.result() for seat in busy])
    finally:
        for seat in seats:
            seat.close()


class _Seat:
    """A worker with its game. Its figures are in shared memory, so they outlive a forfeit."""

    def __init__(self) -> None:
        self.worker: Worker | None = None
        self.fixture: Fixture | None = None
        self._bot = ""
        # The score, the largest tile, the moves (-1 while loading) and the seconds of thought.
        self._figures = cast(MutableSequence[float], PROCESSES.RawArray("d", 4))
        self._moves, self._since = -1.0, 0.0

    def begin(self, fixture: Fixture) -> None:
        if self.worker is None or fixture.bot != self._bot:  # no bot inherits another's process
            self.close()
            self.worker, self._bot = Worker(_serve, self._figures), fixture.bot
        self._figures[:] = [0, 0, -1, 0]
        self.fixture, self._moves, self._since = fixture, -1, time.monotonic()
        self.worker.send(fixture)

    def result(self) -> Result | None:
        """Give the result if the game is over, or if it has to be ended."""
        assert self.worker is not None
        assert self.fixture is not None
        try:
            outcome = self.worker.receive(0)
        except (TimeoutError, EOFError) as error:
            reason = (
                "ended its process" if isinstance(error, EOFError) else self._late(self.fixture)
            )
            if not reason:
                return None
            self.close()
            outcome = f"forfeit: {reason}"
        (bot, seed, *_), self.fixture = self.fixture, None
        score, tile, moves, seconds = self._figures
        return Result(bot, seed, int(score), int(tile), max(int(moves), 0), seconds, outcome)

    def close(self) -> None:
        if self.worker:
            self.worker.close()
        self.worker = None

    def _late(self, fixture: Fixture) -> str:
        """Give the reason for a forfeit if no move has been made for too long."""
        if self._figures[2] != self._moves:
            self._moves, self._since = self._figures[2], time.monotonic()
        waited = time.monotonic() - self._since
        if self._moves < 0:
            return "did not finish loading" if waited > max(START_UP, fixture.time_limit) else ""
        # A move that ends late is caught by the worker. The margin is for one that never ends.
        return _too_slow(fixture) if waited > fixture.time_limit + 0.25 else ""


def _too_slow(fixture: Fixture) -> str:
    return f"took over {fixture.time_limit:g} s for a move"


def _serve(line: Line, figures: MutableSequence[float]) -> None:
    """Run in the worker. Answer each fixture with its outcome."""
    while True:
        try:
            line.send(_play(line.recv(), figures))
        except BotError as error:
            line.send(f"forfeit: {error}")


def _play(fixture: Fixture, figures: MutableSequence[float]) -> str:
    # A bot's own dice repeat from run to run, and tell it nothing about the tiles.
    random.seed(random.Random(f"bot:{fixture.seed}").random())
    bot, history = bots.load(fixture.bot), History(Rules(fixture.size), fixture.seed)
    thought = 0.0
    while True:
        board = history.board
        figures[:] = [board.score, board.max_tile, history.moves_made, thought]
        if board.stuck:
            return board.status.value
        if history.moves_made == MOST_MOVES:
            return "stopped"
        start = time.perf_counter()
        move = bot(board)
        seconds = time.perf_counter() - start
        if seconds > fixture.time_limit:
            raise BotError(_too_slow(fixture))
        thought += seconds
        history.move(move)
