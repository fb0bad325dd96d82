"""The menu, help and explain."""

import pytest
from helpers import NEARLY_LOST

import utils
from model import Direction
from model.rules import Rules
from view.pages.page import SIGN
from view.pages.theme import THEMES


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


def test_a_beginner_finds_a_target_within_reach(start):
    targets = start().press("escape").choices[1].buttons
    assert [button.label for button in targets] == ["512", "1024", "2048", "4096", "8192"]


@pytest.mark.parametrize("target", [8, 512])
def test_the_menu_follows_a_student_s_sizes_and_target(start, monkeypatch, target):
    for module in "model.rules", "controller.app.menu":
        monkeypatch.setattr(f"{module}.SIZES", range(3, 10))
    player = start(rules=Rules(target=target))
    assert player.press("escape", *["down"] * 9, "3", *["up"] * 9).status.startswith("3x3, ")
    assert (player.press("enter").board.size, player.frame.board.target) == (3, 1024)
    assert player.press("escape", "9", "right", "enter").board.size == 9


def test_the_name_form_has_no_heading_of_the_menu_s(start):
    assert {button.group for button in start().press("escape", SIGN).common.buttons} == {""}


def test_the_menu_offers_only_targets_that_fit(start):
    player = start()
    frame = player.press("escape", "5", *["up"] * 40, "4", "left")
    assert [button.label for button in frame.choices[1].buttons][-1] == "131072"
    assert player.press(*["down"] * 40).status.startswith("4x4, target 256")
    twos_only = start(rules=Rules(5, 2**20, twos_only=True))
    assert twos_only.press("escape", "4", "enter").board.target == 65536


@pytest.mark.parametrize("presses", [["f1"], ["escape", "?"]])
def test_help_lists_every_action_of_play(start, presses):
    player = start()
    rows = {line: keys for keys, line in player.press(*presses).table.rows}
    assert set(rows) == {action.help for action in player.game.play.key_table()} - {""}
    assert (rows["Move the tiles"], rows["List the keys"]) == ("Arrows, W A S D", "?, F1")


def test_the_menu_says_start_until_there_is_a_game_to_continue(start):
    player = start()
    player.wander(3)
    rows = [player.press(key).choices[-1].buttons for key in ("escape", "up")]
    assert [[button.label for button in row] for row in rows] == [
        ["Continue", "New game"],
        ["Start"],
    ]


def test_every_labelled_action_of_play_is_beside_the_board_or_in_the_menu(start):
    player = start()
    labels = [action.label for action in player.game.play.key_table() if action.label]
    buttons = player.wander(1).common.buttons + player.press("escape").common.buttons
    assert sorted(button.label for button in buttons) == sorted(labels)


@pytest.mark.parametrize("key", "yvxp")
def test_a_key_of_play_does_the_same_from_the_menu(start, key):
    frames = []
    for before in ([], ["escape", "6"]):
        player = start(seed=1)
        player.wander(9)
        frames.append(player.press("u", *before, key))
    assert frames[0] == frames[1]


def test_theme_keeps_the_menu_open(start):
    frame = start().press("escape", "5", "t")
    assert (frame.common.theme, frame.choices[0].buttons[1].strong) == (list(THEMES)[1], True)


def test_a_move_to_the_right_needs_no_turning(start):
    frame = start(seed=3).press("right", "x", "right")
    assert frame.note.text == "This move is to the right already, so the board needs no turning."


@pytest.mark.parametrize("direction", [move.value for move in Direction])
def test_explain_goes_from_before_to_after_and_back(start, direction):
    player = start([[2, 2, 0, 2], [2, 0, 4, 0], [0, 0, 4, 0], [8, 0, 0, 8]])
    before, after = player.frame.board, player.press(direction).board
    frames = [player.press("x")] + [player.press("right") for _ in range(6)]
    boards = [frame.board for frame in frames]
    assert [boards[0], boards[5], boards[6]] == [before, before.swipe(direction), after]
    assert frames[0].scores is None
    assert boards[4].matrix == utils.swipe(boards[1].matrix)[0]
    assert boards[3].matrix == tuple(utils.merge(row)[0] for row in boards[2].matrix)
    for frame, name in zip(frames[1:], ["rotate", "slide", "merge", "slide", "rotate"]):
        assert f"utils.{name}(" in frame.status
    assert [frames[n].note.heading[15:] for n in (2, 3)] == ["0", str(after.score)]
    assert frames[1].timing.motion.turns == {"right": 0, "up": 1, "left": 2, "down": 3}[direction]
    assert [player.press(key).board for key in ["x", *"a" * 7]] == [*boards[::-1], before]
    assert player.press("escape").board == after


def test_after_a_loss_the_menu_starts_a_game(start):
    player = start(NEARLY_LOST)
    assert player.press("left", "escape").status == "4x4, target 2048. Enter starts a game"
    assert len(player.press("enter").board.empty_cells()) == 14


def test_the_targets_stay_where_they_are_when_one_is_clicked(start):
    player = start()
    before = [button.label for button in player.press("escape").choices[1].buttons]
    assert [button.label for button in player.press("target 8192").choices[1].buttons] == before
