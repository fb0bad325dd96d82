"""`Rules`: which games can be played, and where new tiles fall."""

from collections import Counter

import pytest

from model.board import Board
from model.rules import SIZES, Rules

EMPTY = Board([[0, 0, 0, 0], [0, 0, 0, 0], [0, 0, 0, 0], [0, 0, 0, 0]])


def test_the_usual_game_is_4x4_to_2048():
    assert Rules() == Rules(size=4, target=2048, twos_only=False)


def test_sizes_run_from_4_to_8():
    assert list(SIZES) == [4, 5, 6, 7, 8]


@pytest.mark.parametrize("size", [3, 9])
def test_another_size_is_refused(size):
    with pytest.raises(ValueError, match=f"^the size must be 4 to 8, not {size}$"):
        Rules(size)


@pytest.mark.parametrize("target", [8, 131072])
def test_the_smallest_and_the_largest_target_are_allowed(target):
    assert Rules(4, target).target == target


@pytest.mark.parametrize("target", [4, 100, 262144])
def test_another_target_is_refused(target):
    with pytest.raises(ValueError, match="a power of two from 8 to 131072 on 4x4"):
        Rules(4, target)


def test_without_fours_the_largest_tile_is_half_as_large():
    assert (Rules(5).largest_tile, Rules(5, twos_only=True).largest_tile) == (2**26, 2**25)


def test_rules_describe_themselves():
    assert str(Rules(5, 4096)) == "5x5, target 4096"
    assert str(Rules(twos_only=True)) == "4x4, target 2048, twos only"


def test_rules_sort_by_size_and_can_be_kept_in_a_set():
    assert sorted({Rules(5), Rules(4), Rules(5)}) == [Rules(4), Rules(5)]


def test_a_seed_always_gives_the_same_opening():
    rows = [[0, 0, 0, 0], [0, 0, 2, 0], [0, 0, 0, 0], [0, 0, 0, 2]]
    assert Rules(4, target=64).opening(seed=2048) == Board(rows, target=64)


def test_a_new_tile_falls_in_an_empty_cell():
    board = Board([[8, 8], [0, 8]])
    assert Rules(twos_only=True).spawn(board, seed=1, turn=1).matrix == ((8, 8), (2, 8))


def test_about_one_new_tile_in_ten_is_a_four():
    tiles = Counter(Rules().spawn(EMPTY, 1, turn).max_tile for turn in range(1000))
    assert tiles == {2: pytest.approx(900, abs=30), 4: pytest.approx(100, abs=30)}


def test_with_twos_only_no_new_tile_is_a_four():
    tiles = {Rules(twos_only=True).spawn(EMPTY, 1, turn).max_tile for turn in range(100)}
    assert tiles == {2}


def test_a_new_tile_can_fall_in_any_of_the_16_cells():
    boards = {Rules(twos_only=True).spawn(EMPTY, 1, turn) for turn in range(200)}
    assert len(boards) == 16
