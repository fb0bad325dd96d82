"""No move is blamed until it has been checked."""

import pytest
from helpers import FIXTURES

from model import Board, Direction
from model.coach import playouts, winning
from model.coach.review import Review, Verdict, confirm, judge
from model.files.record import read_record
from model.play.history import History
from model.rules import Rules

pytestmark = pytest.mark.no_cover

LEFT, RIGHT, UP, DOWN = Direction


def game(name):
    return read_record(FIXTURES / "coach" / f"{name}.txt")


def reviewed(history):
    review = Review(history)
    while not review.done:
        review.judge_some()
    return review


def checked(board, played, by_winning=True):
    return confirm(board, judge(board, played, False, 1, by_winning), twos_only=False)


def test_a_good_player_is_not_blamed_for_keeping_a_merge_in_hand():
    strong = game("strong")
    verdict = checked(strong.board_at(1007), strong.move_at(1007))
    assert not verdict.is_mistake


def test_play_outs_clear_a_move_that_the_network_blames_wrongly(monkeypatch):
    board = Board([[0] * 4, [0, 0, 2, 0], [512, 0, 4, 0], [1024, 512, 8, 2]])
    blamed = Verdict(1, LEFT, DOWN, 90, 40, False, None, by_winning=True)
    monkeypatch.setattr(playouts, "chance_to_win", lambda after, effort: 70)
    assert confirm(board, blamed, twos_only=False)[1:5] == (LEFT, LEFT, 70, 70)


def test_play_outs_find_a_run_of_merges_whatever_the_network_says(monkeypatch):
    monkeypatch.setattr(
        playouts, "network_estimate", lambda after: 100 * (max(map(max, after)) >= 2048)
    )
    ready = ((0, 0, 0, 0), (0, 0, 0, 0), (0, 0, 0, 0), (1024, 512, 512, 2))
    assert playouts.chance_to_win(ready, playouts.QUICK) == 100


def test_the_first_new_tiles_come_in_their_true_proportions(monkeypatch):
    monkeypatch.setattr(playouts, "network_estimate", lambda after: 100)
    needs_a_4 = Board([[2, 4, 16, 4], [8, 64, 8, 2], [4, 128, 4, 0], [16, 2, 8, 2]]).swipe(RIGHT)
    for games in 10, 20, 30:
        assert playouts.chance_to_win(needs_a_4.matrix, playouts.Effort(games, moves=1)) == 10


def test_a_turning_point_shows_the_figures_of_its_full_play_outs():
    history = game("lapse").copy(206)
    (point,) = reviewed(history).turning_points()
    afters = [history.board_at(205).swipe(move).matrix for move in (point.best, point.played)]
    full = [playouts.chance_to_win(after, playouts.FULL) for after in afters]
    assert (point.number, point.effort, [point.before, point.after]) == (206, playouts.FULL, full)


def test_a_turning_point_that_full_play_outs_do_not_bear_out_is_dropped(monkeypatch):
    real = playouts.chance_to_win
    monkeypatch.setattr(
        playouts,
        "chance_to_win",
        lambda after, how: 90 if how == playouts.FULL else real(after, how),
    )
    history = History(Rules(), 4, Board([[0] * 4, [0] * 4, [8, 4, 2, 0], [512, 128, 32, 4]]))
    history.play_letters("UD")
    review = reviewed(history)
    assert (review.turning_points(), review.mistakes) == ([], [])
    assert review.unlucky == []  # the fall from 90% is a change of method, and no tile's fault


def test_a_small_cost_that_is_not_played_out_is_unclear():
    board = Board([[0] * 4, [0] * 4, [0, 2, 0, 0], [64, 32, 0, 0]])
    estimate = Verdict(1, RIGHT, LEFT, 40, 33, False, None, by_winning=True)
    assert confirm(board, estimate, twos_only=False).grade == "unclear"


@pytest.mark.parametrize(
    "tile, size, grade", [(1024, 4, "mistake"), (2048, 4, "unclear"), (8, 6, "unclear")]
)
def test_a_fall_in_survival_is_trusted_only_on_boards_that_it_was_fitted_to(tile, size, grade):
    board = Board([[0] * size] * size).place((1, 1), tile)
    estimate = Verdict(1, RIGHT, LEFT, 90, 70, False, None)
    assert confirm(board, estimate, twos_only=False).grade == grade


def test_after_2048_a_risk_that_can_be_worked_out_exactly_is_still_blamed():
    board = Board([[2, 4, 16, 4], [8, 64, 8, 2], [4, 2048, 4, 0], [16, 2, 8, 2]])
    verdict = confirm(board, Verdict(1, RIGHT, DOWN, 90, 10, False, None), twos_only=False)
    assert verdict.grade == "blunder"


def test_the_move_that_makes_a_low_target_is_never_a_mistake():
    rows = [[0] * 4, [0] * 4, [4, 2, 0, 0], [256, 256, 64, 0]]
    assert checked(Board(rows), RIGHT).cost >= 5
    assert checked(Board(rows, target=512), RIGHT).grade == "best"


def test_the_late_network_knows_a_board_with_large_tiles_ready_to_merge():
    strong = game("strong")
    after = strong.board_at(1007).swipe(strong.move_at(1007))
    assert winning.network_estimate(after.matrix) == pytest.approx(96, abs=15)


@pytest.mark.parametrize("name", ["steady", "five-habits"])
def test_a_player_who_keeps_the_habits_is_told_to_work_on_none(name):
    card = Review(game(name)).scorecard
    for board, played in game(name).turns():
        card.add(board, played, twos_only=False)
    assert card and card.to_work_on() == ""
