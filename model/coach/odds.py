"""Survival: the chance that a game lasts 100 more moves, if the coach plays on.

Playing those moves out would take minutes. So the first few are worked out
exactly, and a curve that was fitted to played-out games estimates the rest.
"""

import math
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from model.coach.search import Search, spawns
from model.standard.tiles import Matrix, Row

SMALL = 16
"""The largest tile that is soon merged away. Larger ones hold their cells for a long time."""


class Curve(NamedTuple):
    """A logistic curve: the log-odds of survival are a sum, and these are its weights.

    Attributes:
        base: The constant term.
        per_value: The weight of the evaluator's estimate of the afterstate.
        per_room: The weight of log(free cells + pairs that are ready to merge).
        per_small: The weight of the number of cells that are free or hold a small tile.
    """

    base: float
    per_value: float
    per_room: float
    per_small: float

    def survival(self, after: Matrix, value: float) -> float:
        """Estimate the survival of an afterstate without looking ahead."""
        room, small = crowding(after)
        log_odds = self.base + self.per_value * value
        log_odds += self.per_room * room + self.per_small * small
        return 1 / (1 + math.exp(-log_odds))


LEARNED_CURVE = Curve(-6.205, 8.746e-5, 1.238, 0.407)
"""The curve for the network. It must be fitted again if the weights change."""

HEURISTIC_CURVE = Curve(-11.091, 0.07328, 1.004, 0.478)
"""The curve for the heuristic, on any size."""


def crowding(after: Matrix) -> tuple[float, int]:
    """Return the two measures of an afterstate that `per_room` and `per_small` multiply."""
    free, pairs, small = map(sum, zip(*map(_count, after)))
    pairs += sum([_count(column)[1] for column in zip(*after)])
    return math.log(free + pairs), small


@lru_cache(maxsize=2**15)
def _count(line: Row) -> tuple[int, int, int]:
    """Count a line's free cells, its pairs and its small cells."""
    pairs = [one for one, other in pairwise(line) if one == other != 0]
    small = [tile for tile in line if tile <= SMALL]
    return line.count(0), len(pairs), len(small)


def survival_after(
    search: Search, curve: Curve, after: Matrix, depth: int, likelihood: float
) -> float:
    """Return an afterstate's survival, by following the replies that a search would choose.

    The search has already chosen most of them, so this adds little to its time.
    """
    if depth == 0 or likelihood < search.cutoff:
        return curve.survival(after, search.expected(after, 0, likelihood))
    total = 0.0
    for matrix, chance in spawns(after, search.twos_only):
        if reply := search.reply(matrix, depth, likelihood * chance):  # or else the game is over
            total += chance * survival_after(search, curve, reply, depth - 1, likelihood * chance)
    return total
