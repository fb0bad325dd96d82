"""Practice, from a review and from the menu."""

import pytest
from helpers import THREE_TURNS, casual_game

from controller.app import practice
from model import Board, Direction
from model.coach.practice import Puzzle
from model.rules import Rules
from view.pages.page import Arrow

GAMBLE = [[2, 4, 16, 4], [8, 64, 8, 2], [4, 128, 4, 0], [16, 2, 8, 2]]  # right needs a 4


@pytest.fixture
def player(start):
    """Someone who has made one blunder."""
    player = start(GAMBLE)
    player.press("right")
    return player


def practise(player, *keys):
    player.game.stack.home()
    player.press(*keys, "l")
    return player.wait()


def test_the_position_comes_with_its_answer_hidden(player):
    frame = practise(player, "v")
    assert (frame.title, frame.board, frame.pointers.arrows) == ("Practice", Board(GAMBLE), ())
    assert (frame.note, frame.status) == (practice.QUESTION, "Position 1 of 1: your move.")


def test_a_wrong_move_is_compared_and_explained_without_giving_the_answer(player):
    practise(player, "v")
    frame = player.press("d")
    assert (frame.board, frame.pointers.arrows) == (Board(GAMBLE).swipe("right"), ())
    assert frame.note.heading == "There is a better move"
    assert frame.note.text.startswith("Right loses at once 9 times in 10. The new tile fills")
    assert [item.label for item in frame.note.items] == ["right", "best"]
    assert frame.instructions.endswith("the chance to win.")


@pytest.mark.parametrize(
    "rules, measure",
    [(Rules(target=1024), "reach 2048"), (Rules(twos_only=True), "last 100 moves")],
)
def test_a_missed_position_comes_back_with_the_rules_of_its_game(start, rules, measure):
    player = start(GAMBLE, rules)
    player.press("right")
    practise(player, "v")
    first = player.press("right")
    practise(player, "escape")
    again = player.press("right")
    assert again.note == first.note and again.instructions.endswith(f"the chance to {measure}.")


def test_a_stored_position_is_not_set_once_its_move_is_judged_harmless(player):
    harmless = Puzzle(Board([[0] * 4, [0] * 4, [0, 2, 0, 0], [0, 4, 4, 0]]), False, Direction.RIGHT)
    player.session.store.note_practice(harmless.to_text(), False)
    assert practise(player, "escape").board == Board(GAMBLE)


def test_the_marks_follow_the_tiles_of_a_move_that_is_tried(start):
    player = start([[0] * 4, [4, 0, 0, 0], [4, 8, 2, 0], [512, 128, 0, 0]])
    player.press("up")
    practise(player, "v")
    assert [player.press(key).pointers.marked for key in ("right", "h")] == [((3, 2),), ((3, 0),)]


def test_the_buttons_keep_their_order_whatever_has_been_answered(player):
    frames = [practise(player, "v"), *(player.press(key) for key in ("right", "h", "h", "u"))]
    assert len({tuple(button.label for button in frame.common.buttons) for frame in frames}) == 1


def test_any_move_about_as_good_as_the_best_is_right(player):
    practise(player, "v")
    notes = [player.press("u", move).note for move in ("up", "down")]
    assert {note.heading for note in notes} == {
        "That is the best move",
        "Nearly as good as the best",
    }
    assert notes[0].text == "The best was down. Down merges two 2s."
    assert notes[1].text.startswith("In the game you moved right. Down merges two 2s. Right loses")
    assert player.frame.status == "Correct. Space goes on"


def test_a_right_move_that_strands_the_largest_tile_is_told_what_the_best_does(start, monkeypatch):
    monkeypatch.setattr(Puzzle, "is_mistake", lambda puzzle: True)
    player = start([[0] * 4, [0] * 4, [0, 2, 0, 0], [0, 32, 4, 0]])
    player.session.store.note_practice(
        Puzzle(player.session.board, False, Direction.RIGHT).to_text(), False
    )
    practise(player, "escape")
    frame = player.press("up")
    assert frame.status.startswith("Correct")
    assert frame.note.text.startswith("The best was left. Left brings the 32 to a corner and up")


def test_a_blocked_move_does_not_count(player):
    practise(player, "v")
    assert player.press("left").status == "Cannot move left"
    assert player.session.store.practice_marks() == {}


def test_a_second_move_waits_for_a_new_try(player):
    practise(player, "v")
    assert player.press("right", "down").status == "U tries again, and Space goes on"
    assert player.press("u").board == Board(GAMBLE)


def test_the_answer_can_be_seen(player):
    practise(player, "v")
    frame = player.press("right", "h")
    assert (frame.board, frame.note.heading) == (Board(GAMBLE), "The answer: down")
    assert frame.pointers.arrows == (Arrow("right", good=False), Arrow("down"))


def test_after_the_last_position_the_review_is_back(player):
    practise(player, "v")
    player.press("down", " ")
    assert (player.wait().title, player.frame.status) == (
        "Review",
        "Practice is over: 1 of 1 right first time",
    )


def test_a_review_sets_one_mistake_from_each_situation_and_counts_them(start):
    player, history = start(), casual_game(THREE_TURNS)
    player.session.begin(history)
    frames = [practise(player, "v"), player.press(" "), player.press(" ")]
    assert [frame.subtitle for frame in frames] == [f"Position {n} of 4" for n in (1, 2, 3)]
    boards = [board for board, _ in history.turns()]
    first, second, third = sorted(boards.index(frame.board) for frame in frames)
    assert first + 10 < second < third - 10


@pytest.mark.parametrize("keys", [["right"], ["right", "u", "down"], ["h", "down"], [" "]])
def test_a_position_comes_back_until_it_is_solved_at_the_first_try(player, start, keys):
    practise(player, "escape")
    player.press(*keys)
    later = start()
    assert practise(later, "escape").board == Board(GAMBLE)
    later.press("down")
    assert practise(later, "escape").status == "There are no mistakes to practise"


def test_a_missed_position_outlives_its_game(player, monkeypatch):
    practise(player, "v")
    player.press("right")
    monkeypatch.setattr(practice, "RECENT_GAMES", 0)
    assert practise(player, "escape").board == Board(GAMBLE)
    player.press(" ")
    assert player.wait().title != "Practice"


@pytest.mark.parametrize(
    "text",
    ["", "7", "[1, 2, 3, 4]", '[[[2, 0], [0, 0]], 0, false, "down"]', f'[{GAMBLE}, 0, 0, "left"]'],
)
def test_a_damaged_position_is_passed_over(player, text):
    player.session.store.note_practice(text, False)
    assert practise(player, "escape").board == Board(GAMBLE)
    assert "you moved right" in player.press("h").note.text


def test_a_damaged_game_is_passed_over(player, monkeypatch):
    def refuse(game_id):
        raise ValueError("damaged")

    monkeypatch.setattr(player.session, "load", refuse)
    assert practise(player, "escape").status == "There are no mistakes to practise"


def test_practice_touches_no_game(player):
    def games():
        database = player.session.store.database
        return database.read("SELECT * FROM games"), player.session.board

    before = games()
    practise(player, "v")
    player.press("right", "u", "h", "down", " ")
    assert games() == before


def test_q_is_obeyed_while_the_games_are_searched(player):
    assert player.press("escape", "l").note.heading == "Looking for mistakes"
    player.press("q")
    assert not player.game.running
