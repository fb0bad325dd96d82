"""Best: the highest score since the match was made."""

import inspect
import re

from kit import board_with, expect, frame_with, match_with, play, pretend_window

from model.board import Direction
from model.rules import Rules


def new_match():
    from model.match import Match  # imported here, so that each test can fail by itself

    return Match(Rules())


def score(match, points):
    """Make one move that scores so many points."""
    match.board = board_with([points // 2, points // 2, 0, 0], score=match.board.score)
    match.move(Direction.LEFT)


def test_the_frame_carries_the_best_score_past_a_new_game():
    frames = play(match_with([8, 8, 0, 0]), "left", "n")
    expect("Frame.best at the start", frames[0].best, 0)
    expect("Frame.best after scoring 16", frames[1].best, 16)
    expect("Frame.best after scoring 16 and pressing N", frames[2].best, 16)


def test_best_rises_with_the_score():
    match = new_match()
    expect("Match.best at the start", match.best, 0)
    score(match, 16)
    score(match, 4)
    expect("Match.best after moves that score 16 and 4", match.best, 20)


def test_the_window_shows_the_best_score(record_property):
    with pretend_window() as window:
        from view.renderer import Renderer

        frame = frame_with(best=7312)
        try:
            Renderer().show(frame)
        except Exception:
            # The pretend window may be to blame, if the code uses a part of tkinter that it fakes.
            if not window.faked or ".best" not in inspect.getsource(Renderer):
                raise
            record_property("for_teacher", "See that the window shows Best: it could not be run.")
            return
    if not re.search(r"(?<![\d.])7\D?312\b", " | ".join(window.texts())):
        raise AssertionError("Renderer.show was given a Frame.best of 7312, and it is not on show")


# The handout stops here.


def test_best_outlasts_restart():
    match = new_match()
    score(match, 32)
    match.restart()
    match.restart(seed=5)
    expect("the score after restart()", match.board.score, 0)
    expect("the board after restart(seed=5)", match.board, Rules().opening(5))
    expect("Match.best after scoring 32 and restarting twice", match.best, 32)


def test_a_worse_game_does_not_change_best():
    match = new_match()
    score(match, 32)
    match.restart()
    score(match, 8)
    expect("Match.best during a game of 8, after one of 32,", match.best, 32)
    match.restart()
    expect("Match.best after games of 32 and 8", match.best, 32)


def test_a_better_game_raises_best_at_once():
    match = new_match()
    score(match, 8)
    match.restart()
    score(match, 64)
    expect("Match.best during a game of 64, after one of 8,", match.best, 64)


def test_each_match_has_a_best_of_its_own():
    first = new_match()
    score(first, 16)
    first.restart()
    expect("the best of a second Match, after another scored 16,", new_match().best, 0)
    expect("the best of a Match that scored 16, once there is a second,", first.best, 16)


def test_a_move_still_says_whether_it_moved():
    match = match_with([8, 8, 0, 0])
    expect("move(UP), when no tile can move up,", match.move(Direction.UP), False)
    expect("Match.best after a move that is blocked", match.best, 0)
    expect("move(LEFT), when two tiles merge,", match.move(Direction.LEFT), True)
    expect("the number of empty cells after that", len(match.board.empty_cells()), 14)
