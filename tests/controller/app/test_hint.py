"""The hint."""

import pytest

from controller.app.chances import hint_page
from model import Board
from model.coach import rank_moves, winning
from model.coach.review import judge
from model.play.history import History
from model.rules import Rules
from view.pages.page import Arrow, Item

ROOMY = [[0] * 4, [0] * 4, [0] * 4, [64, 64, 16, 4]]
GAMBLE = [[2, 4, 16, 4], [8, 64, 8, 2], [4, 128, 4, 0], [16, 2, 8, 2]]  # right needs a 4
OFF_CORNER = [[0, 2, 0, 0], [4, 4, 0, 0], [4, 16, 4, 0], [64, 512, 16, 2]]
BY_SURVIVAL = Rules(twos_only=True)


def test_a_move_that_gives_up_the_corner_has_far_less_chance_to_win(start):
    frame = start([[0] * 4, [4, 0, 0, 0], [4, 8, 2, 0], [512, 128, 0, 0]]).press("h")
    shares = {item.label: item.share for item in frame.note.items}
    assert (frame.note.heading, frame.status) == ("Chance to win", "Hint: down")
    assert shares["down"] > 0.35 > 0.15 > shares["up"]
    assert "pulls the 512 out of its corner. Small tiles get stuck" in frame.note.text
    assert frame.pointers.marked == ((3, 0),)


def test_the_way_back_to_a_corner_has_two_numbered_arrows(start):
    frame = start(OFF_CORNER).press("h")
    assert frame.pointers.arrows == (Arrow("up", label="1"), Arrow("left", label="2"))
    assert frame.pointers.marked == ((3, 1),)


@pytest.mark.parametrize(
    "tile, rules, heading",
    [
        (1024, Rules(), "Chance to win"),
        (1024, Rules(target=4096), "Chance to reach 2048"),
        (128, Rules(target=512), "Chance to reach 2048"),
        (512, Rules(target=512), "Chance to reach 2048"),
        (2048, Rules(target=4096), "Chance to last 100 moves"),
        (128, Rules(twos_only=True), "Chance to last 100 moves"),
    ],
)
def test_the_measure_is_named_and_does_not_depend_on_the_target(start, tile, rules, heading):
    board = Board(GAMBLE).place((2, 1), tile)
    assert start(board.matrix, rules).press("h").note.heading == heading


@pytest.mark.parametrize("target, twos_only", [(2048, False), (512, False), (512, True)])
def test_a_winning_move_is_called_one_and_needs_no_warning(target, twos_only):
    rows = [[0] * 4, [4, 4, 0, 4], [8, 16, 2, 2], [target // 2, target // 2, 16, 4]]
    note = hint_page(Board(rows, target=target), twos_only).note
    assert (note.text, note.items) == (f"Left makes {target} and wins.", ())


def test_a_hint_that_gives_up_the_corner_says_why(start):
    text = (
        start([[4, 0, 0, 0], [8, 2, 0, 0], [16, 8, 4, 0], [1024, 256, 8, 0]]).press("h").note.text
    )
    assert "Right is an exception to lesson 2, because left then brings the 1024 to a" in text


def test_a_hint_knows_when_no_4_can_come(start):
    note = start(GAMBLE, Rules(twos_only=True)).press("h").note
    assert Item("right", "0%", False, 0) in note.items
    assert note.text.startswith("Down merges two 2s. Right loses at once. ")


def test_without_the_weights_a_hint_says_so_and_shows_survival(start, monkeypatch):
    monkeypatch.setattr(winning, "_weights", tuple)
    frame = start(GAMBLE).press("h")
    assert frame.note.heading == "Chance to last 100 moves"
    assert "the chance to win are missing or damaged" in frame.status


def test_among_safe_moves_the_habits_choose_until_the_game_is_won(start):
    frame = start(ROOMY, BY_SURVIVAL).press("h")
    assert (frame.status, frame.pointers.arrows) == ("Hint: left", (Arrow("left"),))
    does = "Left merges two 64s and ends with the 128 in a corner."
    assert frame.note[:3] == ("Hint", f"{does} Every move is safe for now.", ())
    by_value = rank_moves(Board(ROOMY), deep=True, twos_only=True)[0][0].value
    won = start(ROOMY, Rules(target=64, twos_only=True))
    assert won.press("h").status == f"Hint: {by_value}" != frame.status


@pytest.mark.parametrize(
    "rows, hint",
    [
        ([[0, 2, 2, 0], [4, 128, 0, 0], [8, 64, 8, 0], [2, 8, 2, 8]], {"left", "right"}),
        ([[64, 32, 8, 0], [0, 0, 0, 0], [2, 0, 0, 0], [0, 0, 0, 0]], {"up"}),
    ],
)
def test_a_tie_goes_up_only_for_a_player_who_keeps_the_top_row(rows, hint):
    assert hint_page(Board(rows), twos_only=False).pointers.arrows[0].direction.value in hint


@pytest.mark.parametrize("size", [4, 8])
@pytest.mark.no_cover
def test_a_new_game_s_hint_is_never_up(size):
    for seed in range(12):
        page = hint_page(Rules(size).opening(seed), twos_only=False)
        assert page.pointers.arrows[0].direction != "up"
        assert page.note.text.endswith("Any move will do here.")


@pytest.mark.no_cover
def test_a_player_who_follows_the_hints_is_not_blamed_for_it():
    history = History(Rules(), seed=5)
    for _ in range(70):
        move = hint_page(history.board, twos_only=False).pointers.arrows[0].direction
        verdict = judge(history.board, move, twos_only=False, by_winning=True)
        assert verdict.grade in ("best", "fine", "forced")
        history.move(move)


def test_a_hint_shows_until_the_board_changes(start):
    player = start(ROOMY)
    assert player.press("h", "t").pointers.arrows
    frame = player.press("left")
    assert (frame.pointers.arrows, frame.note) == ((), None)


def test_a_losing_move_gets_its_chance_and_a_reason(start):
    note = (
        start([[2, 4, 8, 16], [32, 16, 128, 256], [4, 2, 8, 16], [0, 64, 32, 128]]).press("h").note
    )
    assert [item.share for item in note.items if item.label == "left"] == [0]
    assert note.text.startswith("Left loses at once. The new tile fills the board")


def test_a_forced_move_is_called_the_only_one(start):
    frame = start([[0] * 4, [0] * 4, [0] * 4, [2, 4, 8, 16]], BY_SURVIVAL).press("h")
    assert (frame.note.text, frame.note.items) == ("Up is the only move.", ())


def test_a_stuck_board_gets_no_hint(start):
    frame = start([[2, 4, 2, 4], [4, 2, 4, 2]] * 2).press("h")
    assert (frame.status, frame.pointers.arrows) == ("No moves are left. U takes one back", ())
