"""Play each game in a new process, so that nothing carries over from one game to the next."""

import time
from collections.abc import Generator, Iterable
from contextlib import closing
from functools import partial
from threading import Event
from typing import NamedTuple

from controller.errors import BotError
from controller.workers import bots
from controller.workers.child import ParentPipe
from controller.workers.parallel import in_parallel
from controller.workers.worker import START_UP_SECONDS, Worker
from model.classroom.arena import MAX_MOVES, GameOutcome
from model.match import Match
from model.rules import Rules

GRACE_SECONDS = 0.5
"""How long after the time limit a bot's process is ended, if it has still not moved."""

_TOO_SLOW = "took over {:g} s for a move"


class Fixture(NamedTuple):
    """A game to be played. `time_limit` is the seconds allowed for one move."""

    bot: str
    seed: int
    size: int
    time_limit: float


def play_all(fixtures: Iterable[Fixture], workers: int) -> Generator[GameOutcome, None, None]:
    """Yield each result as its game ends. Closing the generator ends every process."""
    return in_parallel(play, fixtures, workers)


def play(fixture: Fixture, stop: Event) -> GameOutcome:
    """Play one game in a worker. A bot that forfeits keeps the score that it had."""
    progress, outcome = (0, 0, 0, 0.0), ""
    timeout, timeout_reason = max(START_UP_SECONDS, fixture.time_limit), "did not finish loading"
    worker = Worker(partial(_referee, fixture, MAX_MOVES), bots.MEMORY_LIMIT_MB, stop=stop)
    with closing(worker):
        try:
            while not outcome:
                progress, outcome = worker.receive(timeout)
                timeout = fixture.time_limit + GRACE_SECONDS
                timeout_reason = _TOO_SLOW.format(fixture.time_limit)
        except (TimeoutError, EOFError) as error:
            outcome = f"forfeit: {str(error) or timeout_reason}"
    return GameOutcome(fixture.bot, fixture.seed, *progress, outcome)


def _referee(fixture: Fixture, max_moves: int, parent: ParentPipe) -> None:
    """Run in the worker. Send the progress before each move, and at the end with the outcome."""
    progress, thinking_time = (0, 0, 0, 0.0), 0.0
    try:
        bot, match = bots.load(fixture.bot, fixture.seed), Match(Rules(fixture.size), fixture.seed)
        while True:
            board = match.board
            progress = board.score, board.max_tile, match.moves_made, thinking_time
            if board.stuck or match.moves_made == max_moves:
                parent.send((progress, board.status.value if board.stuck else "stopped"))
                return
            parent.send((progress, ""))
            start = time.perf_counter()
            move = bot(board)
            seconds = time.perf_counter() - start
            if seconds > fixture.time_limit:
                raise BotError(_TOO_SLOW.format(fixture.time_limit))
            thinking_time += seconds
            match.move(move)
    except BotError as error:
        parent.send((progress, f"forfeit: {error}"))
