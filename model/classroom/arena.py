"""The arena's statistics: how well each bot played, with confidence intervals."""

import math
import statistics
from typing import NamedTuple

MAX_MOVES = 100_000
"""A game is stopped here. On a large board even random play might never end."""


class GameOutcome(NamedTuple):
    """One game's result. Its outcome is "won", "lost", "stopped", or "forfeit: " and the reason.

    `seconds` is the bot's processor time, and `refusals` says what it was not allowed to do.
    """

    bot: str
    seed: int
    score: int
    max_tile: int
    moves: int
    seconds: float
    outcome: str
    refusals: tuple[str, ...] = ()


def ranked(results: list[GameOutcome]) -> list[list[GameOutcome]]:
    """Return the games of each bot, the bot with the highest mean score first."""
    by_bot: dict[str, list[GameOutcome]] = {}
    for result in results:
        by_bot.setdefault(result.bot, []).append(result)
    return sorted(by_bot.values(), key=mean_score, reverse=True)


def mean_score(games: list[GameOutcome]) -> float:
    """Return the mean of the games' scores."""
    return statistics.fmean(game.score for game in games)


def milliseconds(games: list[GameOutcome]) -> float:
    """Return the mean time of a move, in milliseconds."""
    return 1000 * sum(game.seconds for game in games) / max(sum(game.moves for game in games), 1)


def paired_lead(leader: list[GameOutcome], other: list[GameOutcome]) -> tuple[float, float]:
    """Return one bot's mean lead over another on the same seeds, and the margin of that mean."""
    scores = {game.seed: game.score for game in other}
    leads = [game.score - scores[game.seed] for game in leader]
    return statistics.fmean(leads), margin(leads)


def margin(scores: list[int]) -> float:
    """Return half the width of the 95% confidence interval of a mean, by Student's t.

    Examples:
        >>> round(margin([10, 12, 14, 16, 18, 20]), 1)
        3.9
    """
    freedom = len(scores) - 1
    series = 1.96 + 2.372 / freedom + 2.823 / freedom**2 + 2.556 / freedom**3
    factor = {1: 12.706, 2: 4.303, 3: 3.182, 4: 2.776}.get(freedom, series)
    return factor * statistics.stdev(scores) / math.sqrt(len(scores))
