"""Referee the arena's games. Each has a new process, so that nothing carries over to the next."""

from collections.abc import Generator, Iterable
from contextlib import closing
from threading import Event
from typing import NamedTuple

from controller.errors import BotError
from controller.workers.bot_process import BotProcess, Entrant
from controller.workers.parallel import in_parallel
from model.classroom.arena import MAX_MOVES, GameOutcome
from model.match import Match
from model.rules import Rules


class Fixture(NamedTuple):
    """A game to be played. `time_limit` is the processor time allowed for one move."""

    bot: Entrant
    seed: int
    size: int
    time_limit: float


def play_all(fixtures: Iterable[Fixture], workers: int) -> Generator[GameOutcome, None, None]:
    """Yield each result as its game ends. Closing the generator ends every process."""
    return in_parallel(play, fixtures, workers)


def play(fixture: Fixture, stop: Event) -> GameOutcome:
    """Play one game. A bot that forfeits keeps the score that it had."""
    match = Match(Rules(fixture.size), fixture.seed)
    refusals: list[str] = []
    seconds = 0.0
    try:
        with closing(BotProcess(fixture.bot, refusals, fixture.seed, stop=stop)) as bot:
            outcome = _play_to_the_end(match, bot, fixture.time_limit)
            seconds = bot.thinking_seconds()
    except BotError as error:  # it could not be loaded
        outcome = f"forfeit: {error}"
    board = match.board
    return GameOutcome(
        bot=fixture.bot.name,
        seed=fixture.seed,
        score=board.score,
        max_tile=board.max_tile,
        moves=match.moves_made,
        seconds=seconds,
        outcome=outcome,
        refusals=tuple(refusals),
    )


def _play_to_the_end(match: Match, bot: BotProcess, time_limit: float) -> str:
    """Make the bot's moves, and return the outcome."""
    try:
        while not match.board.stuck:
            if match.moves_made == MAX_MOVES:
                return "stopped"
            match.move(bot.choose(match.board, time_limit))
    except BotError as error:
        return f"forfeit: {error}"
    return str(match.board.status.value)
