"""The four rules. Each test names one behaviour, and gives the whole of the right answer."""

import pytest

from utils import merge, rotate, slide, swipe


def test_slide_pushes_tiles_right_and_keeps_their_order():
    assert slide((2, 0, 4, 0)) == (0, 0, 2, 4)


def test_slide_does_not_merge():
    assert slide((2, 2, 0, 0)) == (0, 0, 2, 2)


def test_slide_crosses_the_longest_row():
    assert slide((2, 0, 0, 0, 0, 0, 0, 0)) == (0, 0, 0, 0, 0, 0, 0, 2)


def test_merge_puts_the_new_tile_on_the_right_and_scores_it():
    assert merge((8, 8, 2, 4)) == ((0, 16, 2, 4), 16)


def test_merge_takes_the_rightmost_pair_first():
    assert merge((0, 4, 4, 4)) == ((0, 4, 0, 8), 8)


def test_merge_joins_every_pair():
    assert merge((2, 2, 8, 8)) == ((0, 4, 0, 16), 20)


def test_a_merged_tile_does_not_merge_again():
    assert merge((8, 4, 4, 8)) == ((8, 0, 8, 8), 8)


def test_merge_does_not_reach_across_a_gap_or_round_the_edge():
    assert merge((2, 0, 0, 2)) == ((2, 0, 0, 2), 0)


def test_merge_compares_tiles_by_value():
    row = (int("2048"), int("2048"))  # equal, but not the same object: `is` would miss them
    assert merge(row) == ((0, 4096), 4096)


@pytest.mark.parametrize(
    "turns, expected",
    [
        (0, ((2, 4), (8, 16))),
        (1, ((8, 2), (16, 4))),
        (2, ((16, 8), (4, 2))),
        (3, ((4, 16), (2, 8))),
        (4, ((2, 4), (8, 16))),
        (-1, ((4, 16), (2, 8))),
    ],
)
def test_rotate_turns_clockwise(turns, expected):
    assert rotate(((2, 4), (8, 16)), turns) == expected


def test_rotate_turns_once_unless_told_otherwise():
    assert rotate(((2, 4, 8), (0, 0, 0), (0, 0, 0))) == ((0, 0, 2), (0, 0, 4), (0, 0, 8))


def test_swipe_merges_across_gaps_and_closes_them():
    before = ((2, 0, 2, 0), (2, 2, 2, 2), (0, 0, 0, 0), (4, 0, 0, 8))
    after = ((0, 0, 0, 4), (0, 0, 4, 4), (0, 0, 0, 0), (0, 0, 4, 8))
    assert swipe(before) == (after, 12)
