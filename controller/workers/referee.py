"""Play one game with one bot. This runs in the bot's worker."""

import time

from controller.errors import BotError
from controller.workers import bots
from controller.workers.child import Line
from model.match import Match
from model.rules import Rules


def referee(line: Line, name: str, seed: int, size: int, time_limit: float, moves: int) -> None:
    """Play up to some moves, and send the outcome as text.

    Before each move, send the score, the largest tile, the moves made and the seconds of
    thought. Those stand if the bot never answers.
    """
    try:
        bot, match, thought = bots.load(name, seed), Match(Rules(size), seed), 0.0
        while True:
            board = match.board
            line.send((board.score, board.max_tile, match.moves_made, thought))
            if board.stuck or match.moves_made == moves:
                line.send(board.status.value if board.stuck else "stopped")
                return
            start = time.perf_counter()
            move = bot(board)
            seconds = time.perf_counter() - start
            if seconds > time_limit:
                raise BotError(too_slow(time_limit))
            thought += seconds
            match.move(move)
    except BotError as error:
        line.send(f"forfeit: {error}")


def too_slow(time_limit: float) -> str:
    """Return the reason for a forfeit on time."""
    return f"took over {time_limit:g} s for a move"
