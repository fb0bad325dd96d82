"""The hint and the replay."""

from helpers import column

from model import Board
from view.page import SEEK, Pointed


def test_a_hint_shows_until_the_board_changes(start):
    player = start([[0] * 4, [0] * 4, [0] * 4, [512, 512, 16, 4]])
    frame = player.press("h")
    assert (frame.status, frame.arrows[0].direction.value) == ("Hint: left", "left")
    assert [item.detail[-5:] for item in frame.note.items] == ["best", "worse", "worse", "ocked"]
    assert player.press("t").arrows
    assert not player.press("left").arrows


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
