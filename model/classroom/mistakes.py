"""The testing assignment's faults: wrong versions of the four functions, as students write them."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, NamedTuple

from utils import Matrix, Row, merge, rotate, slide

Step = Callable[[Row], tuple[Row, int]]
"""A function that returns a changed row and the points, as `merge` does."""


class Fault(NamedTuple):
    """A wrong `function` for one `stage`. A student whose tests miss it is asked the `nudge`."""

    stage: str
    function: Callable[..., Any]
    nudge: str


def slide_in_passes(row: Row, passes: int, from_right: bool = True) -> Row:
    """Move each tile into the gap beside it, a fixed number of times."""
    cells = list(row)
    places = range(1, len(cells))
    for _ in range(passes):
        for right in reversed(places) if from_right else places:
            if cells[right] == 0:
                cells[right], cells[right - 1] = cells[right - 1], 0
    return tuple(cells)


def slide_without_repeats(row: Row) -> Row:
    """Keep only the first tile of each value."""
    tiles = tuple(dict.fromkeys(tile for tile in row if tile != 0))
    return (0,) * (len(row) - len(tiles)) + tiles


def merge_with(
    row: Row,
    places: Iterable[int] | None = None,
    join: Callable[[int], tuple[int, int]] = lambda tile: (0, 2 * tile),
    score: Callable[[int, int], int] = lambda points, tile: points + 2 * tile,
    largest: float = float("inf"),
    most: int = 99,
) -> tuple[Row, int]:
    """Merge correctly, except where an argument changes a rule.

    Args:
        row: The tiles.
        places: The right-hand cells of the pairs to look at, in order.
        join: Returns the two cells that replace a pair, given the value of its tiles.
        score: Returns the new points, given the old points and the value of the pair's tiles.
        largest: Tiles above this do not join.
        most: The most merges in one row.
    """
    cells, points = list(row), 0
    for right in range(len(cells) - 1, 0, -1) if places is None else places:
        tile = cells[right]
        if 0 < tile <= largest and tile == cells[right - 1] and most > 0:
            cells[right - 1], cells[right] = join(tile)
            points, most = score(points, tile), most - 1
    return tuple(cells), points


def merge_across_gaps(row: Row) -> tuple[Row, int]:
    """Join equal tiles even if there are gaps between them, without sliding them."""
    places = [place for place, tile in enumerate(row) if tile != 0]
    merged, points = merge(tuple(row[place] for place in places))
    cells = dict(zip(places, merged))
    return tuple(cells.get(place, 0) for place in range(len(row))), points


def merge_leftmost_first(row: Row) -> tuple[Row, int]:
    """Pair the tiles off from the left, but put each new tile on the right."""
    leftwards, _ = merge(row[::-1])
    joined = [place for place, tile in enumerate(leftwards[::-1]) if tile > row[place]]
    return merge_with(row, [place + 1 for place in reversed(joined)])


def rotate_by_index(matrix: Matrix, turns: int = 1) -> Matrix:
    """Turn a board, finding each tile's place with `index`."""
    for _ in range(turns):
        turned = [[0] * len(matrix) for _ in matrix]
        for row in matrix:
            for tile in row:
                turned[row.index(tile)][len(matrix) - 1 - matrix.index(row)] = tile
        matrix = tuple(map(tuple, turned))
    return matrix


def chain(*steps: Callable[[Row], Any]) -> Step:
    """Make one step from several. Each returns a row as `slide` does, or a row and points."""

    def run_steps(row: Row) -> tuple[Row, int]:
        total = 0
        for step in steps:
            result = step(row)
            row, points = result if isinstance(result[0], tuple) else (result, 0)
            total += points
        return row, total

    return run_steps


def mirror(row: Row) -> Row:
    """Reverse a row. Doing so before and after a step makes the step work towards the left."""
    return row[::-1]


def swipe_with(step: Step, matrix: Matrix, total: Callable[..., int] = sum) -> tuple[Matrix, int]:
    """Swipe by doing a step to each row, and giving the list of their points to `total`."""
    results = [step(row) for row in matrix]
    return tuple(row for row, _ in results), total([points for _, points in results])


# fmt: off
PLANTED = [
    Fault("slide", lambda row: mirror(slide(mirror(row))),
          "Does any test check which end slide() pushes the tiles to?"),
    Fault("slide", lambda row: tuple(sorted(row)),
          "Does slide() ever get a large tile to the left of a small one?"),
    Fault("slide", slide_without_repeats, "Does slide() ever get two equal tiles?"),
    Fault("slide", partial(slide_in_passes, passes=3),
          "How far does a tile ever slide in your tests? Boards go up to 8x8."),
    Fault("merge", merge_leftmost_first, "Does merge() ever get three equal tiles side by side?"),
    Fault("merge", chain(mirror, merge, mirror),
          "When a pair joins, do your tests say which of its two cells gets the new tile?"),
    Fault("merge", lambda row: merge_with(row, [*range(len(row) - 1, 0, -1), *range(1, len(row))]),
          "What if a merge makes a tile that equals its neighbour?"),
    Fault("merge", partial(merge_with, score=lambda points, tile: points + tile),
          "Does any test check the points that merge() gives?"),
    Fault("merge", partial(merge_with, score=lambda points, tile: 2 * tile),
          "Do you check the points of a row with more than one merge?"),
    Fault("merge", partial(merge_with, most=1), "Can one row have more than one merge?"),
    Fault("merge", partial(merge_with, most=2),
          "What is the most merges that one row can have? Boards go up to 8x8."),
    Fault("merge", merge_across_gaps, "Does merge() ever get equal tiles with a gap between them?"),
    Fault("merge", lambda row: merge_with(row, range(len(row) - 1, -1, -1)),
          "What if the first and the last tile of a row are equal?"),
    Fault("merge", partial(merge_with, largest=256),
          "Do your tests ever merge large tiles, such as the two that win the game?"),
    Fault("rotate", lambda matrix, turns=1: rotate(matrix, -turns),
          "Does any test tell clockwise from anticlockwise?"),
    Fault("rotate", lambda matrix, turns=1: rotate(matrix),
          "Is rotate() ever asked for more than one turn?"),
    Fault("rotate", lambda matrix, turns=1: rotate(matrix, turns or 1),
          "What is the fewest turns that rotate() can be asked for?"),
    Fault("rotate", rotate_by_index, "Does rotate() ever get a row with the same tile twice?"),
    Fault("swipe", partial(swipe_with, chain(slide, merge)),
          "Does swipe() ever get a row where a merge leaves a gap between two tiles?"),
    Fault("swipe", partial(swipe_with, chain(merge, slide)),
          "Does swipe() ever get equal tiles with a gap between them?"),
    Fault("swipe", partial(swipe_with, chain(slide, merge, slide, merge, slide)),
          "Does swipe() ever make two new tiles that are equal and side by side?"),
    Fault("swipe", partial(swipe_with, chain(slide, merge, slide), total=lambda points: points[-1]),
          "Do you check the points of a swipe() that merges in more than one row?"),
]
"""The faults that a student's tests should catch. Each is also a mistake that `check` can name."""
# fmt: on
