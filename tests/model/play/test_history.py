"""Seeded games, undo and redo."""

import pytest
from helpers import random_game
from hypothesis import given, settings
from hypothesis import strategies as st

from model import Board, Direction
from model.play.history import CHECKPOINT, History
from model.rules import Rules


def test_the_golden_game_never_changes():
    """Saved games and records hold only seeds and moves, so they all depend on this."""
    history = History(Rules(), seed=2048)
    assert history.board.matrix == ((0, 0, 0, 0), (0, 0, 2, 0), (0, 0, 0, 0), (0, 0, 0, 2))
    for turn in range(120):
        history.move(Direction(["left", "down", "right", "up"][turn % 4]))
    assert (history.moves_made, history.board.score, history.board.matrix) == (
        120,
        1192,
        ((2, 16, 4, 4), (8, 64, 8, 16), (2, 4, 4, 128), (4, 0, 8, 2)),
    )


@pytest.mark.parametrize("twos_only, low, high", [(False, 0.08, 0.12), (True, 0, 0)])
def test_new_tiles_fall_evenly_and_one_in_ten_is_a_four(twos_only, low, high):
    empty, rules = Board([[0] * 4] * 4), Rules(twos_only=twos_only)
    cells = [sum(rules.spawn(empty, 1, turn).matrix, ()) for turn in range(3200)]
    assert low <= sum(4 in tiles for tiles in cells) / 3200 <= high
    assert all(150 < sum(map(bool, cell)) < 250 for cell in zip(*cells))


def test_a_blocked_move_spawns_nothing_and_is_no_step():
    history = History(Rules(), 1, Board([[2, 0, 0, 0], *[[0] * 4] * 3]))
    before = history.board
    assert not history.move(Direction.LEFT)
    assert (history.board, history.moves) == (before, b"")


@pytest.mark.no_cover  # counting its lines would take longer than running them
@settings(max_examples=25)
@given(st.lists(st.sampled_from(list(Direction)) | st.integers(-CHECKPOINT - 5, 30), max_size=40))
def test_checkpoints_agree_with_keeping_every_board(steps):
    history = random_game(2 * CHECKPOINT, size=5, target=64)
    boards = [board for board, _ in history.turns()] + [history.board]
    for step in steps:
        if isinstance(step, int):
            history.seek(history.moves_made + step)
        elif history.move(step):
            before = boards[history.moves_made - 1]
            boards[history.moves_made :] = [
                history.rules.spawn(before.swipe(step), 1, history.moves_made)
            ]
        assert history.board == boards[history.moves_made]
        assert history.won_at == next((n for n, b in enumerate(boards) if b.max_tile >= 64), None)


def test_a_copy_goes_its_own_way():
    history = random_game(100, size=5)
    end, copy = history.board, history.copy(70)
    assert (copy.board, len(copy.moves)) == (history.board_at(70), 70)
    copy.move(copy.board.legal_moves()[-1])
    assert (history.board_at(100), len(history.moves)) == (end, 100)


def test_a_subclass_may_deal_its_own_tiles_and_its_copy_does_too():
    class Eights(History):
        seeded = False

        def _spawn(self, swiped, turn):
            return swiped.place(swiped.empty_cells()[-1], 8 * turn)

    history = Eights(Rules(), 1, Board([[0, 2, 0, 0], *[[0] * 4] * 3]))
    history.play_letters("LU")
    expected = ((2, 0, 0, 8), (0, 0, 0, 0), (0, 0, 0, 0), (0, 0, 0, 16))
    assert history.board.matrix == history.copy(2).board.matrix == expected


def test_an_impossible_move_is_refused_with_its_number_in_the_game():
    history = History(
        Rules(), 1, Board([[2, 4, 8, 16], [4, 8, 16, 32], [8, 16, 32, 64], [0, 4, 8, 16]])
    )
    history.play_letters("L")
    with pytest.raises(ValueError, match=r"^move 2 \(left\) is impossible: it moves no tile$"):
        history.play_letters("L")


def test_seeking_stops_at_either_end():
    history, cursors = random_game(5), []
    for cursor in (-1, 0, 5, 6):
        history.seek(cursor)
        cursors.append(history.moves_made)
    assert cursors == [0, 0, 5, 5]


@pytest.mark.parametrize("target, won_at", [(8, 0), (16, 0), (32, None)])
def test_a_set_up_board_may_be_won_before_any_move(target, won_at):
    history = History(Rules(target=target), 1, Board([[16, 0, 0, 0], *[[0] * 4] * 3]))
    assert (history.won_at, history.just_won) == (won_at, won_at == 0)


def test_a_copy_is_won_only_if_it_has_the_winning_move():
    history = random_game(60, target=16)
    won_at = history.won_at
    assert [history.copy(won_at + n).won_at for n in (-1, 0, 1)] == [None, won_at, won_at]


@pytest.mark.parametrize("good", [(4, 8), (4, 131072), (4, 65536, True), (8, 2**65)])
def test_targets_that_fit(good):
    assert Rules(*good).target == good[1]


@pytest.mark.parametrize("bad", [(3,), (9,), (4, 4), (4, 100), (4, 262144), (4, 131072, True)])
def test_rules_that_do_not(bad):
    with pytest.raises(ValueError, match="must be"):
        Rules(*bad)


def test_zero_is_no_tile_to_place():  # not among the core's tests: a student's Clear may allow it
    with pytest.raises(ValueError, match="0 is not a tile"):
        Rules().opening(1).place((0, 0), 0)
