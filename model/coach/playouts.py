"""Check an estimate by playing the position out.

A network judges a board by its looks, and can miss a run of merges that is ready, or a trap.
A few real moves bring those to light. The games are seeded, so the answer is the same each time.
"""

from random import Random
from statistics import fmean
from typing import NamedTuple

from model.coach.habits import steady_choices
from model.coach.search import with_new_tile
from model.coach.winning import GOAL, network_estimate
from model.standard.tiles import Matrix


class Effort(NamedTuple):
    """How many games are played, and for how many moves before the network estimates the rest."""

    games: int
    moves: int


QUICK, FULL = Effort(games=8, moves=8), Effort(games=32, moves=16)
"""Enough to tell a mistake from a harmless move, and enough to say what it cost."""


def chance_to_win(after: Matrix, effort: Effort) -> int:
    """Return an afterstate's chance to win in percent, from short games of the steady player."""
    results = [_steady_game(after, _rolls(game, effort)) for game in range(effort.games)]
    return round(fmean(results))


def _steady_game(after: Matrix, rolls: list[float]) -> float:
    for roll in rolls:
        if max(map(max, after)) >= GOAL:
            break
        choices = steady_choices(with_new_tile(after, roll, twos_only=False))
        if not choices:
            return 0
        after = choices[0].matrix
    return network_estimate(after)


def _rolls(game: int, effort: Effort) -> list[float]:
    """List a number from 0 to 1 for each new tile of a game.

    The first tile matters most, so the games' first numbers are evenly spaced instead of random.
    """
    dice, first = Random(game), (game + 0.5) / effort.games
    return [first] + [dice.random() for _ in range(effort.moves - 1)]
