"""The mistakes that `check` can name, each with wrong versions of the function that make it.

`check` names a mistake if one of its versions gives the same answers as a student's function, on
every recorded case. It never runs these: `record_answers.py` stores the advice and hashes of their
answers. So after a change here, run `python tests/tools/record_answers.py`.
"""

from functools import partial
from typing import NamedTuple

from model.classroom.mistakes import (
    chain,
    merge_across_gaps,
    merge_leftmost_first,
    merge_with,
    mirror,
    rotate_by_index,
    slide_in_passes,
    slide_without_repeats,
    swipe_with,
)
from utils import merge, rotate, slide, swipe


class Mistake(NamedTuple):
    """One misunderstanding. `in_swipe_too` is False if it would be no mistake inside `swipe`."""

    stage: str
    advice: str
    versions: list
    in_swipe_too: bool = True


def slide_to_four(row):
    """Pad the tiles to four cells, whatever the length of the row."""
    tiles = tuple(tile for tile in row if tile != 0)
    return (0,) * (4 - len(tiles)) + tiles


def onto_left(tile):
    """Put the new tile in the left-hand cell of its pair."""
    return 2 * tile, 0


def each_turn(turn):
    """Make a `rotate` from one wrong quarter turn."""

    def rotate_by(matrix, turns=1):
        for _ in range(turns):
            matrix = tuple(map(tuple, turn(matrix)))
        return matrix

    return rotate_by


def turn_in_place(matrix, by_target, by_rows):
    """Turn a board by writing over the rows that are still being read."""
    rows, last = [list(row) for row in matrix], len(matrix) - 1
    for outer in range(len(rows)):
        for inner in range(len(rows)):
            row, column = (outer, inner) if by_rows else (inner, outer)
            if by_target:
                rows[row][column] = rows[last - column][row]
            else:
                rows[column][last - row] = rows[row][column]
    return rows


def turn_four(matrix):
    """Turn the first four rows and columns."""
    return rotate(tuple(tuple(matrix[row][column] for column in range(4)) for row in range(4)))


def pile_up(row):
    """Push each tile to the right in turn, and let it merge for as long as it can."""
    pile, points = [0], 0
    for tile in filter(None, reversed(row)):
        while tile == pile[-1]:
            tile += pile.pop()
            points += tile
        pile.append(tile)
    return (0,) * (len(row) + 1 - len(pile)) + tuple(pile[:0:-1]), points


def each_row(step, total=sum):
    """Make a `swipe` from what it does to one row, and how it totals their points."""
    return partial(swipe_with, step, total=total)


def swipe_using(slide=slide, merge=merge):
    """Make a `swipe` that takes the right steps, with a wrong `slide` or `merge`."""
    return each_row(chain(slide, merge, slide))


swipe_row = chain(slide, merge, slide)
_FOUR = "Assuming four columns: boards come in other sizes, so ask len()."
_NO_RETURN = "Is a return missing? To print an answer is not to return it."

# fmt: off
MISTAKES = [
    Mistake("slide", "Sliding the wrong way: the tiles go to the right.",
            [lambda row: slide(row[::-1])[::-1]]),
    Mistake("slide", "The tiles must keep their order.",
            [lambda row: tuple(sorted(row)), lambda row: slide(row[::-1])]),
    Mistake("slide", "Equal tiles are lost: each of them must stay.",
            [slide_without_repeats]),
    Mistake("slide", "Three passes are enough for four columns, but a tile may have further to go.",
            [partial(slide_in_passes, passes=3, from_right=way) for way in (True, False)]),
    Mistake("slide", "A gap is left: a fixed number of passes cannot close every gap.",
            [partial(slide_in_passes, passes=passes, from_right=way)
             for passes in (1, 2, 4, 5, 6) for way in (True, False)]),
    Mistake("slide", _FOUR, [slide_to_four]),
    Mistake("slide", "Sliding only moves tiles. Joining them is for merge().",
            [lambda row: swipe_row(row)[0]], in_swipe_too=False),

    Mistake("merge", "Merging from the wrong end: of three equal tiles, the rightmost two join.",
            [merge_leftmost_first]),
    Mistake("merge", "Merging from the wrong end: the rightmost pair joins first, to the right.",
            [chain(mirror, merge, mirror)]),
    Mistake("merge", "Merging twice: a tile that a merge has just made must not merge again.",
            [lambda row: merge_with(row, [*range(len(row) - 1, 0, -1), *range(1, len(row))]),
             chain(*[merge, slide] * 8)]),
    Mistake("merge", "Merging from the wrong end: start at the right, or a new tile merges again.",
            [lambda row: merge_with(row, range(1, len(row)))]),
    Mistake("merge", "Merging from the wrong end: the new tile takes the pair's right-hand cell.",
            [partial(merge_with, join=onto_left)]),
    Mistake("merge", "Wrong points: a merge scores the new tile's value, not the old one's.",
            [partial(merge_with, score=lambda points, tile: points + tile)]),
    Mistake("merge", "Wrong points: only the last merge counts, but they must all add up.",
            [partial(merge_with, score=lambda points, tile: 2 * tile)]),
    Mistake("merge", "One merge a row is not enough: every pair joins.",
            [partial(merge_with, most=1)]),
    Mistake("merge", "Two merges are the most for four columns, but a longer row can have more.",
            [partial(merge_with, most=2)]),
    Mistake("merge", "Only neighbours join here. Closing gaps is for slide().",
            [merge_across_gaps, chain(slide, merge), swipe_row], in_swipe_too=False),
    Mistake("merge", "Leave each gap where it opens. Closing gaps is for slide().",
            [chain(merge, slide)], in_swipe_too=False),
    Mistake("merge", "The two ends are not neighbours: beware that index -1 is the last cell.",
            [lambda row: merge_with(row, range(len(row) - 1, -1, -1))]),
    Mistake("merge", "The leftmost pair is never looked at: a range stops before its end.",
            [lambda row: merge_with(row, range(len(row) - 1, 1, -1))]),
    Mistake("merge", "Large tiles do not join, but there is no upper limit.",
            [partial(merge_with, largest=tile) for tile in (256, 512, 1024)]),
    Mistake("merge", "The left tile of a pair stays, but its cell must become 0.",
            [partial(merge_with, join=lambda tile: (tile, 2 * tile))]),
    Mistake("merge", _FOUR,
            [partial(merge_with, places=(3, 2, 1)), lambda row: merge_with(row[:4], (3, 2, 1))]),

    Mistake("rotate", "Turning the wrong way: clockwise, the top row goes to the right.",
            [lambda matrix, turns=1: rotate(matrix, -turns)]),
    Mistake("rotate", "Ignoring turns: it may be 0, 1, 2 or 3.",
            [lambda matrix, turns=1: rotate(matrix)]),
    Mistake("rotate", "With turns=0, the matrix must come back as it is.",
            [lambda matrix, turns=1: rotate(matrix, turns or 1)]),
    Mistake("rotate", "Every turn starts from the old matrix. Each must start from the last.",
            [lambda matrix, turns=1: rotate(matrix, min(turns, 1))]),
    Mistake("rotate", "Transposing for rotating: swapping rows and columns flips the board.",
            [each_turn(lambda matrix: zip(*matrix)),
             each_turn(lambda matrix: rotate(matrix)[::-1])]),
    Mistake("rotate", "Equal tiles get mixed up: index() finds only the first that matches.",
            [rotate_by_index]),
    Mistake("rotate", "Every row comes out the same: [[0] * n] * n is one list, n times over.",
            [each_turn(lambda matrix: rotate(matrix)[-1:] * len(matrix))]),
    Mistake("rotate", "Tiles are overwritten before they are read. A shallow copy, such as "
            "matrix[:], shares its rows with the matrix: build new rows.",
            [each_turn(partial(turn_in_place, by_target=target, by_rows=rows))
             for target in (True, False) for rows in (True, False)]),
    Mistake("rotate", _FOUR, [each_turn(turn_four)]),

    Mistake("swipe", "A gap is left: merging opens gaps, which must be closed afterwards.",
            [each_row(chain(slide, merge))]),
    Mistake("swipe", "A pair is missed: tiles with a gap between them must meet first.",
            [each_row(chain(merge, slide))]),
    Mistake("swipe", "Merging twice: a tile that a merge has just made must not merge again.",
            [*(each_row(chain(*[swipe_row] * times)) for times in (2, 8)),
             swipe_using(merge=partial(merge_with, join=onto_left)),
             each_row(pile_up)]),
    Mistake("swipe", "Wrong points: only the last row counts, but they must all add up.",
            [each_row(swipe_row, total=lambda points: points[-1])]),
    Mistake("swipe", "Swiping the wrong way: the tiles go to the right.",
            [each_row(chain(mirror, swipe_row, mirror))]),
    Mistake("swipe", _FOUR, [lambda matrix: swipe(tuple(matrix[row] for row in range(4)))]),

    *(Mistake(stage, _NO_RETURN, [lambda *arguments: None], in_swipe_too=False)
      for stage in ("slide", "merge", "rotate", "swipe")),
]
"""Every mistake that `check` can name. Of two that give the same answers, the first is named."""
# fmt: on

# A `swipe` that does all the work itself can make the mistakes of `merge` and `slide` too.
MISTAKES += [
    Mistake("swipe", advice, [swipe_using(**{step: version}) for version in versions])
    for step in ("merge", "slide")
    for stage, advice, versions, in_swipe_too in MISTAKES
    if stage == step and in_swipe_too
]
