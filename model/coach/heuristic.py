"""A heuristic evaluator: a fixed formula that works on a board of any size.

It gives each row and each column a penalty: empty cells and tiles that can merge
are good, and tiles out of order are bad. The measures and their weights
follow Robert Xiao's 2048-ai.
"""

from functools import lru_cache
from itertools import pairwise

from model.coach.search import Evaluator
from model.standard.tiles import Matrix, Row, rotate

FILLED, UNMERGED, DISORDER, LARGE_TILES = 270, 700, 47, 11
"""The weights in the penalty: for a tile, a tile that cannot merge, disorder, and large tiles."""

TOLERANCE = 200_000
"""A board's health is 50 if its lines have this penalty on average."""


def health(matrix: Matrix) -> float:
    """Rate an afterstate from 0 to 100.

    Examples:
        >>> tidy, untidy = ((64, 32, 4), (0, 0, 0), (0, 0, 0)), ((32, 4, 64), (0, 0, 0), (0, 0, 0))
        >>> health(tidy) > health(untidy)
        True
    """
    lines = matrix + rotate(matrix)
    return 100 / (1 + sum(map(_penalty, lines)) / (TOLERANCE * len(lines)))


@lru_cache(maxsize=2**15)
def _penalty(line: Row) -> int:
    ranks = [(tile >> 1).bit_length() for tile in line]  # 0 for 0, 1 for 2, 2 for 4, 3 for 8
    tiles = list(filter(None, ranks))
    pairs = [place for place in range(1, len(tiles)) if tiles[place - 1] == tiles[place]]
    unmerged = len(line) - len({*pairs, *(place - 1 for place in pairs)})
    steps = [right**4 - left**4 for left, right in pairwise(ranks)]
    rise = sum([step for step in steps if step > 0])
    disorder = min(rise, rise - sum(steps))  # the smaller of the total rise and the total fall
    size = sum([int(rank**3.5) for rank in tiles])
    return FILLED * len(tiles) + UNMERGED * unmerged + DISORDER * disorder + LARGE_TILES * size


HEURISTIC = Evaluator(health, per_point=0)
"""The evaluator that uses health alone, and ignores points."""
