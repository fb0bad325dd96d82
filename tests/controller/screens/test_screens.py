"""The menu, the rankings, the nickname, help, explain and the replay."""

import pytest
from helpers import NEARLY_WON

import utils
from model import Board, Direction
from model.rules import Rules
from model.store import Listing
from view.page import PICK, SEEK, SIGN, Pointed


def column(frame, heading):
    index = [column.heading for column in frame.table.columns].index(heading)
    return [row[index] for row in frame.table.rows]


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


def test_the_rankings_hold_the_ten_highest_and_the_ten_cheapest(start):
    rules, scores, wins = Rules(target=16), [], []
    for seed in range(1, 13):
        player = start(rules=rules, seed=seed)
        scores.append(player.wander(45, seed).board.score)
        history = player.session.history
        wins.append(history.board_at(history.won_at).score)
    assert column(player.press("r"), "Score") == [str(n) for n in sorted(scores)[:1:-1]]
    assert column(player.press("right"), "Score") == [str(n) for n in sorted(wins)[:10]]
    assert column(player.press("right", *["down"] * 20), "Score") == [str(n) for n in scores[1::-1]]
    assert player.press("c").board.score == scores[0]


def test_help_taken_is_marked_and_a_set_up_board_is_not_ranked(start):
    for moves, keys in ((40, ""), (30, "u"), (20, "h"), (10, "uh")):
        player = start(seed=1)
        player.wander(moves)
        player.press(*keys)
    frame = start(NEARLY_WON).press("left", "r")
    assert column(frame, "") == ["", "U", "H", "UH"]
    assert player.session.store.entries(Listing.CHEAPEST, Rules()) == []


def test_rankings_go_through_the_rules_played_and_replay_a_row(start):
    start(rules=Rules(5, twos_only=True)).wander(20)
    player = start()
    assert player.press("r", "v", "c").status == "There is no game in this table"
    assert player.press("o").subtitle == "5x5, target 2048, twos only"
    assert player.press(Pointed(PICK, 0), "v").status == "Replay of 20 moves."
    assert player.press("escape", "8").table.rows == ()


def test_a_nickname_signs_the_game_once_and_is_remembered(start):
    player = start()
    player.wander(20)
    name = "Nq 李'); --\N{ZERO WIDTH NON-JOINER}e\N{COMBINING ACUTE ACCENT}"
    assert (
        player.press("enter", *name, "\x1b", "left", "x", "backspace").note.field == name[:-2] + "é"
    )
    assert column(player.press("enter", "r"), "Name") == [name[:-2] + "é"] == [start().frame.name]
    assert player.press(SIGN, "ctrl+u", *"a" * 30).note.field == "a" * 20
    assert "replaces Nq" in player.frame.note.text
    assert player.press("escape").name == name[:-2] + "é"


def test_the_nickname_field_is_visible_from_the_menu(start):
    frame = start().press("escape", SIGN)
    assert frame.typing
    assert not frame.choices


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


def test_the_replay_steps_jumps_and_plays_without_touching_the_game(start):
    player = start(seed=1)
    end = player.wander(50).board
    at = player.session.history.board_at
    assert player.press("v").graph.label.startswith("Analysing")
    keys = ["left", "right", "right", "left", "down", "end", "up", Pointed(SEEK, 0.5), "home"]
    assert [player.press(key).board for key in keys] == [
        at(n) for n in (0, 1, 2, 1, 11, 50, 40, 25, 0)
    ]
    player.press(" ")
    assert player.wait(ticks=3).board == at(3)
    assert player.press(" ").status == "Paused"
    player.press("end", "p")
    frame = player.wait()
    assert (frame.board, len(frame.graph.points)) == (end, 50)
    assert "the coach's choice" in frame.note.text
    assert player.press("home", "e", "escape").board == end


def test_the_replay_finds_a_mistake_and_play_can_be_taken_up_there(start):
    rows = [[2048, 1024, 512, 256], [0, 0, 2, 4], [0] * 4, [0] * 4]
    player = start(rows)
    player.press("down", "v")
    assert player.press("m").status == "Still analysing"
    player.wait()
    frame = player.press("end", "m")
    assert frame.status == "Mistake 1 of 1: played down, but left was better"
    assert [(arrow.direction.value, arrow.good) for arrow in frame.arrows] == [
        ("down", False),
        ("left", True),
    ]
    assert len(frame.graph.marks) == 1
    assert player.press("c").board == Board(rows)


def test_a_game_taken_up_is_new_and_unranked(start):
    player = start(seed=1)
    best = player.wander(20).best
    assert "Recent games" in player.press("v", "down", "c").status
    assert player.wander(60).best == best < player.frame.board.score
    assert column(player.press("r", "3"), "Moves") == ["70", "20"]
