"""The usual mistakes, each with wrong versions of the function that make it.

`check` names a mistake if one of its versions gives the same answers as a student's function, on
every recorded case. The mistakes that have a nudge are also planted in the testing assignment.
After a change here, run `python tests/tools/record_answers.py`.
"""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from model.classroom import models
from model.classroom.models import each_row, each_turn, merge_with, swipe_row, wrapped
from utils import merge, rotate, slide, swipe


class Mistake(NamedTuple):
    """One misunderstanding.

    Attributes:
        stage: The function that it is in.
        advice: What a student who makes it is told.
        versions: Functions that make it. The first is the one that is planted.
        nudge: If it is planted, what a student whose tests miss it is asked.
        in_swipe_too: False if the same step would be no mistake inside `swipe`.
    """

    stage: str
    advice: str
    versions: list[Callable[..., Any]]
    nudge: str = ""
    in_swipe_too: bool = True


_FOUR = "Assuming four columns: boards come in other sizes, so ask len()."
_NO_RETURN = "Is a return missing? To print an answer is not to return it."

# fmt: off
MISTAKES = [
    Mistake("slide", "Sliding the wrong way: the tiles go to the right.",
            [lambda row: slide(row[::-1])[::-1]],
            "Does any test check which end slide() pushes the tiles to?"),
    Mistake("slide", "The tiles must keep their order.",
            [lambda row: tuple(sorted(row)), lambda row: slide(row[::-1])],
            "Does slide() ever get a large tile to the left of a small one?"),
    Mistake("slide", "Equal tiles are lost: each of them must stay.",
            [models.slide_without_repeats],
            "Does slide() ever get two equal tiles?"),
    Mistake("slide", "Three passes are enough for four columns, but a tile may have further to go.",
            [partial(models.slide_in_passes, passes=3, from_right=way) for way in (True, False)],
            "How far does a tile ever slide in your tests? Boards go up to 8x8."),
    Mistake("slide", "A gap is left: a fixed number of passes cannot close every gap.",
            [partial(models.slide_in_passes, passes=passes, from_right=way)
             for passes in (1, 2, 4, 5, 6) for way in (True, False)]),
    Mistake("slide", _FOUR, [models.slide_to_four]),
    Mistake("slide", "Sliding only moves tiles. Joining them is for merge().",
            [lambda row: swipe_row(row)[0]], in_swipe_too=False),

    Mistake("merge", "Merging from the wrong end: of three equal tiles, the rightmost two join.",
            [models.merge_leftmost_first],
            "Does merge() ever get three equal tiles side by side?"),
    Mistake("merge", "Merging from the wrong end: the rightmost pair joins first, to the right.",
            [wrapped(merge, models.mirror, models.mirror)],
            "When a pair joins, do your tests say which of its two cells gets the new tile?"),
    Mistake("merge", "Merging twice: a tile that a merge has just made must not merge again.",
            [lambda row: merge_with(row, [*range(len(row) - 1, 0, -1), *range(1, len(row))]),
             models.repeated(wrapped(merge, after=slide), 8)],
            "What if a merge makes a tile that equals its neighbour?"),
    Mistake("merge", "Merging from the wrong end: start at the right, or a new tile merges again.",
            [lambda row: merge_with(row, range(1, len(row)))]),
    Mistake("merge", "Merging from the wrong end: the new tile takes the pair's right-hand cell.",
            [partial(merge_with, join=models.onto_left)]),
    Mistake("merge", "Wrong points: a merge scores the new tile's value, not the old one's.",
            [partial(merge_with, score=lambda points, tile: points + tile)],
            "Does any test check the points that merge() gives?"),
    Mistake("merge", "Wrong points: only the last merge counts, but they must all add up.",
            [partial(merge_with, score=lambda points, tile: 2 * tile)],
            "Do you check the points of a row with more than one merge?"),
    Mistake("merge", "One merge a row is not enough: every pair joins.",
            [partial(merge_with, most=1)],
            "Can one row have more than one merge?"),
    Mistake("merge", "Two merges are the most for four columns, but a longer row can have more.",
            [partial(merge_with, most=2)],
            "What is the most merges that one row can have? Boards go up to 8x8."),
    Mistake("merge", "Only neighbours join here. Closing gaps is for slide().",
            [models.merge_across_gaps, wrapped(merge, before=slide), swipe_row],
            "Does merge() ever get equal tiles with a gap between them?", in_swipe_too=False),
    Mistake("merge", "Leave each gap where it opens. Closing gaps is for slide().",
            [wrapped(merge, after=slide)], in_swipe_too=False),
    Mistake("merge", "The two ends are not neighbours: beware that index -1 is the last cell.",
            [lambda row: merge_with(row, range(len(row) - 1, -1, -1))],
            "What if the first and the last tile of a row are equal?"),
    Mistake("merge", "The leftmost pair is never looked at: a range stops before its end.",
            [lambda row: merge_with(row, range(len(row) - 1, 1, -1))]),
    Mistake("merge", "Large tiles do not join, but there is no upper limit.",
            [partial(merge_with, largest=tile) for tile in (256, 512, 1024)],
            "Do your tests ever merge large tiles, such as the two that win the game?"),
    Mistake("merge", "The left tile of a pair stays, but its cell must become 0.",
            [partial(merge_with, join=lambda tile: (tile, 2 * tile))]),
    Mistake("merge", _FOUR,
            [partial(merge_with, places=(3, 2, 1)), lambda row: merge_with(row[:4], (3, 2, 1))]),

    Mistake("rotate", "Turning the wrong way: clockwise, the top row goes to the right.",
            [lambda matrix, turns=1: rotate(matrix, -turns)],
            "Does any test tell clockwise from anticlockwise?"),
    Mistake("rotate", "Ignoring turns: it may be 0, 1, 2 or 3.",
            [lambda matrix, turns=1: rotate(matrix)],
            "Is rotate() ever asked for more than one turn?"),
    Mistake("rotate", "With turns=0, the matrix must come back as it is.",
            [lambda matrix, turns=1: rotate(matrix, turns or 1)],
            "What is the fewest turns that rotate() can be asked for?"),
    Mistake("rotate", "Every turn starts from the old matrix. Each must start from the last.",
            [lambda matrix, turns=1: rotate(matrix, min(turns, 1))]),
    Mistake("rotate", "Transposing for rotating: swapping rows and columns flips the board.",
            [each_turn(lambda matrix: zip(*matrix)),
             each_turn(lambda matrix: rotate(matrix)[::-1])]),
    Mistake("rotate", "Equal tiles get mixed up: index() finds only the first that matches.",
            [each_turn(models.turn_by_index)],
            "Does rotate() ever get a row with the same tile twice?"),
    Mistake("rotate", "Every row comes out the same: [[0] * n] * n is one list, n times over.",
            [each_turn(lambda matrix: rotate(matrix)[-1:] * len(matrix))]),
    Mistake("rotate", "Tiles are overwritten before they are read. A shallow copy, such as "
            "matrix[:], shares its rows with the matrix: build new rows.",
            [each_turn(partial(models.turn_in_place, by_target=target, by_rows=rows))
             for target in (True, False) for rows in (True, False)]),
    Mistake("rotate", _FOUR, [each_turn(models.turn_four)]),

    Mistake("swipe", "A gap is left: merging opens gaps, which must be closed afterwards.",
            [each_row(wrapped(merge, before=slide))],
            "Does swipe() ever get a row where a merge leaves a gap between two tiles?"),
    Mistake("swipe", "A pair is missed: tiles with a gap between them must meet first.",
            [each_row(wrapped(merge, after=slide))],
            "Does swipe() ever get equal tiles with a gap between them?"),
    Mistake("swipe", "Merging twice: a tile that a merge has just made must not merge again.",
            [*(each_row(models.repeated(swipe_row, times)) for times in (2, 8)),
             models.swipe_with(merge=partial(merge_with, join=models.onto_left)),
             each_row(models.pile_up)],
            "Does swipe() ever make two new tiles that are equal and side by side?"),
    Mistake("swipe", "Wrong points: only the last row counts, but they must all add up.",
            [each_row(swipe_row, total=lambda points: points[-1])],
            "Do you check the points of a swipe() that merges in more than one row?"),
    Mistake("swipe", "Swiping the wrong way: the tiles go to the right.",
            [each_row(wrapped(swipe_row, models.mirror, models.mirror))]),
    Mistake("swipe", _FOUR, [lambda matrix: swipe(tuple(matrix[row] for row in range(4)))]),

    *(Mistake(stage, _NO_RETURN, [lambda *arguments: None], in_swipe_too=False)
      for stage in ("slide", "merge", "rotate", "swipe")),
]
"""Every mistake that `check` can name. Of two that give the same answers, the first is named."""
# fmt: on

# A `swipe` that does all the work itself can make the mistakes of `merge` and `slide` too.
MISTAKES += [
    Mistake("swipe", advice, [models.swipe_with(**{step: version}) for version in versions])
    for step in ("merge", "slide")
    for stage, advice, versions, _, in_swipe_too in MISTAKES
    if stage == step and in_swipe_too
]

PLANTED = [mistake for mistake in MISTAKES if mistake.nudge]
"""The faults that a student's tests should catch."""
