"""How to win, and the habits on Progress."""

import pytest
from helpers import FIXTURES, THREE_TURNS, casual_game

from model.coach import winning
from model.coach.habits import LEARNING_ORDER
from model.coach.lessons import LESSONS
from model.coach.winning import advise
from model.files.record import read_record


@pytest.mark.parametrize("way_in", [[], ["escape"], ["?"], ["left", "up", "v"]])
def test_the_lessons_are_reached_from_the_board_the_menu_the_help_and_the_review(start, way_in):
    player = start(seed=1)
    before = player.press(*way_in)
    assert not way_in or "How to win" in [button.label for button in before.common.buttons]
    assert player.press("g").title == "How to win"
    assert player.press("escape").title == before.title


def test_the_lessons_come_in_the_order_to_learn_them_each_with_a_picture(start):
    player = start(seed=1)
    frames = [player.press("g"), *(player.press("right") for _ in range(4))]
    headings = [frame.note.heading for frame in frames]
    assert headings == ["Three ways", "Corner", "Set-up", "Chain", "Way out"]
    assert all(frame.pointers.marked and frame.pointers.arrows for frame in frames)
    assert [arrow.label for arrow in frames[1].pointers.arrows] == ["", "1", "2"]
    for frame, habit in zip(frames, LEARNING_ORDER):
        assert (
            frame.pointers.arrows[1].direction
            is advise(LESSONS[habit].puzzles[0].board, False)[0].move
        )


@pytest.mark.parametrize("lesson", range(5))
def test_each_position_punishes_its_tempting_move_with_a_reason(start, lesson):
    player = start(seed=1)
    shown = player.press("g", *["right"] * lesson)
    player.press("l")
    assert (player.wait().board, player.frame.scores, shown.scores) == (
        shown.board,
        None,
        None,
    )
    for number, puzzle in enumerate(LESSONS[LEARNING_ORDER[lesson]].puzzles, 1):
        assert player.frame.subtitle == f"Position {number} of 4"
        note = player.press(puzzle.played.value).note
        assert note.heading == "There is a better move" and note.text
        answer = player.press("h")
        assert "In the game" not in answer.note.text
        assert player.press("u", answer.pointers.arrows[1].direction.value).status.startswith(
            "Correct"
        )
        player.press(" ")
    assert (player.frame.title, player.session.store.practice_marks()) == ("How to win", {})


def test_the_lessons_work_in_a_pipe(command):
    out = command("--text", typed="4\nlessons\nnext\ntry it\nright\n").out
    assert "Here up is better than down. Up clears the way: left then brings the 512" in out
    assert "more than lesson 1" in out
    assert "There is a better move" in out and out.count("Score: ") == 1


def test_progress_opens_at_once_and_then_adds_the_habits(start):
    player = start()
    player.session.begin(casual_game(THREE_TURNS))
    opening = player.press("o")
    assert (opening.title, opening.note.items) == ("Progress", ())
    note = player.wait().note
    assert [item.label.lower() for item in note.items[1:]] == list(LEARNING_ORDER)
    player.press("escape", "v")
    player.wait()
    assert player.press("end").note.items[1:] == note.items[1:]


@pytest.mark.no_cover
def test_one_long_game_does_not_outweigh_two_short_ones(start):
    player = start()
    for name in "two-keys", "won", "two-keys":
        player.session.begin(read_record(FIXTURES / "coach" / f"{name}.txt"))
    player.press("o")
    note = player.wait().note
    assert note.text.startswith("Habit to work on: corner. Game by game: 26%, 100%, 26%.")
    assert [item[:2] for item in note.items if item.bad] == [("Corner", "51%")]


def test_progress_leaves_out_unranked_games_and_those_by_other_rules(start):
    player = start()
    player.session.begin(casual_game(THREE_TURNS))
    player.press("o", "5")
    assert player.wait().note.items == ()
    player.press("4")
    habits = player.wait().note.items
    player.game.stack.home()
    player.session.begin(casual_game(0), False)
    player.press("o")
    assert player.wait().note.items == habits


def test_the_tempting_move_is_wrong_even_without_the_weights(start, monkeypatch):
    monkeypatch.setattr(winning, "_weights", tuple)
    player = start(seed=1)
    player.press("g", "l")
    player.wait()
    assert player.press("up").note.heading == "There is a better move"
