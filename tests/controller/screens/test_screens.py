"""The menu, help and explain."""

import pytest
from helpers import column

import utils
from model import Direction


def test_the_menu_changes_size_and_target_and_loses_no_game(start):
    player = start()
    old = player.wander(10).board
    assert player.press("escape", "6", "right", "left", "up", "up", "down").status == (
        "6x6, target 4096. Enter starts a game"
    )
    board = player.press("enter").board
    assert (board.size, board.target) == (6, 4096)
    assert player.press("escape", "4", "target 2048").status.endswith("continues your game")
    assert player.press("c").board == old == player.press("escape", "5", "escape").board
    assert player.press("escape", "8", "n").board.size == 8


def test_the_menu_offers_only_targets_that_fit(start):
    player = start()
    frame = player.press("escape", "5", *["up"] * 40, "4", "left")
    assert [button.label for button in frame.choices[1].buttons][-1] == "131072"
    assert player.press(*["down"] * 40).status.startswith("4x4, target 2048")


@pytest.mark.parametrize("presses", [["f1"], ["escape", "?"]])
def test_help_lists_every_key_of_play(start, presses):
    keys = ", ".join(column(start().press(*presses), "Key")).split(", ")
    expected = "Arrows,W A S D,U,Ctrl+Z,Y,Ctrl+Y,H,P,+,-,V,X,R,E,Esc,N,T,?,F1,Enter,Q"
    assert keys == expected.split(",")


@pytest.mark.parametrize("direction", [move.value for move in Direction])
def test_explain_goes_from_before_to_after_and_back(start, direction):
    player = start([[2, 2, 0, 2], [2, 0, 4, 0], [0, 0, 4, 0], [8, 0, 0, 8]])
    before, after = player.frame.board, player.press(direction).board
    frames = [player.press("x")] + [player.press("right") for _ in range(6)]
    boards = [frame.board for frame in frames]
    assert [boards[0], boards[5], boards[6]] == [before, before.swipe(direction), after]
    assert boards[4].matrix == utils.swipe(boards[1].matrix)[0]
    assert boards[3].matrix == tuple(utils.merge(row)[0] for row in boards[2].matrix)
    for frame, name in zip(frames[1:], ["rotate", "slide", "merge", "slide", "rotate"]):
        assert f"utils.{name}(" in frame.status
    assert [frames[n].note.heading[15:] for n in (2, 3)] == ["0", str(after.score)]
    assert frames[1].motion.turns == {"right": 0, "up": 1, "left": 2, "down": 3}[direction]
    assert [player.press(key).board for key in ["x", *"a" * 7]] == [*boards[::-1], before]
    assert player.press("escape").board == after
