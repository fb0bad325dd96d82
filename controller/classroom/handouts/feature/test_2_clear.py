"""Clear: take away the smallest tile, three times a game."""

import re

from kit import EMPTY, board_with, expect, match_with, play

from model.board import Board, Direction
from model.match import Match
from model.rules import Rules

MANY = ([64, 32, 16, 8], [4, 2, 128, 256])


def test_c_takes_away_a_tile_and_says_how_many_clears_are_left():
    last = play(match_with([8, 2, 4, 0]), "c")[-1]
    expect("the row (8, 2, 4, 0) after C", last.board.matrix[0], (8, 0, 4, 0))
    expect("the status after C", last.status, "Cleared, 2 left")


def test_clear_takes_the_smallest_tile_and_adds_none():
    match = match_with([8, 0, 16, 0], [0, 32, 4, 0])
    expect("the result of clear()", match.clear(), True)
    right = ((8, 0, 16, 0), (0, 32, 0, 0), EMPTY, EMPTY)
    expect("the board after clearing its only 4", match.board.matrix, right)


def test_there_are_three_clears():
    match = match_with(*MANY)
    expect("clears_left at the start", match.clears_left, 3)
    answers = [match.clear(), match.clear(), match.clear(), match.clear()]
    expect("what four calls of clear() return", answers, [True, True, True, False])


# The handout stops here.


def test_of_equal_tiles_only_the_first_in_reading_order_goes():
    match = match_with([4, 0, 2, 2], [2, 0, 0, 8])
    match.clear()
    right = ((4, 0, 0, 2), (2, 0, 0, 8))
    expect(
        "a board that starts (4, 0, 2, 2), (2, 0, 0, 8), after clear(),",
        match.board.matrix[:2],
        right,
    )


def test_with_no_clear_left_nothing_changes():
    match = match_with(*MANY)
    counts = [(match.clear(), match.clears_left)[1] for _ in range(5)]
    expect("clears_left after each of five calls of clear()", counts, [2, 1, 0, 0, 0])
    expect("the number of tiles left of 8", 16 - len(match.board.empty_cells()), 5)


def test_the_last_tile_stays_and_costs_no_clear():
    match = match_with([0, 4, 4, 0])
    expect("the result of clear() with two tiles", match.clear(), True)
    expect("the result of clear() with one tile", match.clear(), False)
    expect("the row with the last tile", match.board.matrix[0], (0, 0, 4, 0))
    expect("clears_left after one clear and one refusal", match.clears_left, 2)


def test_clear_keeps_the_score_and_the_target():
    match = Match(Rules(target=64))
    match.board = Board(board_with(*MANY).matrix, score=120, target=64)
    match.clear()
    expect("the score of 120 after clear()", match.board.score, 120)
    expect("the target of 64 after clear()", match.board.target, 64)


def test_clear_reaches_every_cell_of_a_large_board():
    match = Match(Rules(size=6))
    match.board = Board([[8192] * 6] * 5 + [[8192] * 5 + [4096]])
    match.clear()
    expect("empty_cells() of a 6x6 board after clear()", match.board.empty_cells(), [(5, 5)])


def test_only_a_new_game_brings_the_clears_back():
    match = match_with(*MANY)
    match.clear()
    match.move(Direction.DOWN)
    expect("clears_left after a clear and a move", match.clears_left, 2)
    expect("clears_left of a second Match", Match(Rules()).clears_left, 3)
    match.restart()
    expect("clears_left after restart()", match.clears_left, 3)


def test_the_status_follows_the_clears():
    """The first test has checked the words of "Cleared, 2 left", so only its number counts here."""
    frames = play(match_with(*MANY), "c", "c", "c", "c", "n", "c", "c")
    counts = [" ".join(re.findall(r"\d+", frames[number].status)) for number in (1, 2, 3, 6)]
    expect("the numbers in the status after C, C, C, and then N and C,", counts, [*"2102"])
    expect("the status after C number 4", frames[4].status, "Cannot clear")
    expect("the status after C with one tile", frames[7].status, "Cannot clear")
