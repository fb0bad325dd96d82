"""Survival, and the review that is built on it."""

import json
import statistics

import pytest
from helpers import FIXTURES, random_game

from model import Board, Direction
from model.coach import advice, review, survival
from model.coach.reasons import Reason
from model.coach.review import Review, Verdict, judge
from model.play.history import History
from model.rules import Rules
from view.coach import review as report

LEFT, RIGHT, UP, DOWN = Direction
GAMBLE = Board([[2, 4, 16, 4], [8, 64, 8, 2], [4, 128, 4, 0], [16, 2, 8, 2]])  # right needs a 4
STUCK = [[2, 4, 2, 4], [4, 2, 4, 2]] * 2


def test_survival_is_given_for_the_legal_moves_with_the_best_first():
    assert list(survival(GAMBLE).items()) == [(DOWN, 1), (UP, 1), (RIGHT, 0.1)]


def test_survival_knows_when_no_4_can_come():
    assert survival(GAMBLE, twos_only=True)[RIGHT] == 0


def test_a_stuck_board_has_no_survival():
    assert survival(Board(STUCK)) == {}


def test_a_board_too_small_to_play_is_refused():
    with pytest.raises(ValueError, match=r"^survival needs a board of size 4 or more, not 2$"):
        survival(Board([[2, 2], [0, 0]]))


@pytest.mark.parametrize("size", range(4, 9))
@pytest.mark.parametrize("tile", [4, 65536, 2**5000], ids=["4", "65536", "huge"])
def test_a_nearly_empty_board_is_safe(size, tile):
    board = Board([[0] * size] * size).place((0, 0), tile).place((0, 1), 2)
    assert max(survival(board).values()) >= 0.95


def test_without_weights_survival_still_sees_a_gamble(monkeypatch):
    monkeypatch.setattr(advice, "_network", lambda: (None, "missing"))
    chances = survival(GAMBLE)
    assert chances[RIGHT] <= 0.1 < 0.9 <= chances[DOWN]


@pytest.mark.parametrize("size", [4, 5])
@pytest.mark.no_cover
@pytest.mark.slow
def test_survival_is_close_to_long_play_outs(size):
    """A sample of what `bench_coach.review` measures. It fails if the curves go stale."""
    lines = (FIXTURES / "judged-games.jsonl").read_text(encoding="utf-8").splitlines()
    errors = []
    for game in [game for game in map(json.loads, lines) if game["size"] == size][:5]:
        history = History(Rules(size, twos_only=game["twos_only"]), game["seed"])
        history.play_letters(game["moves"])
        for number, truth in list(game["survival"].items())[-10:]:
            stated = survival(history.board_at(int(number) - 1), game["twos_only"])
            errors += [abs(stated[move] - true) for move, true in truth.items() if true < 0.9]
    assert len(errors) > 10
    assert statistics.mean(errors) < 0.12


def test_a_gamble_is_a_blunder():
    why = Reason("loses at once", odds=pytest.approx(0.9))
    assert judge(GAMBLE, RIGHT, False, 7) == Verdict(7, RIGHT, DOWN, 100, 10, False, why)


def test_the_only_move_is_forced():
    assert judge(Board([[0] * 4] * 3 + [[2, 4, 8, 16]]), UP, False).grade == "forced"


def test_a_mirror_image_of_the_best_move_is_the_best_too():
    board = Board([[0] * 4, [0, 2, 2, 0], [0, 2, 2, 0], [0] * 4])
    assert [judge(board, move, False).grade for move in Direction] == ["best"] * 4


@pytest.mark.parametrize(
    "after, grade",
    [(96, "fine"), (95, "risky"), (91, "risky"), (90, "mistake"), (71, "mistake"), (70, "blunder")],
)
def test_a_move_is_graded_by_its_cost(after, grade):
    assert Verdict(1, LEFT, RIGHT, 100, after, False, None).grade == grade


def summary(monkeypatch, *moves, history=None):
    """Sum up a lost game whose last moves are judged as (before, after, kind of reason)."""
    history = history or random_game(1000, seed=12, twos_only=True)
    script = [(moves[0][0], moves[0][0], "")] * (len(history.moves) - len(moves)) + list(moves)

    def scripted(board, played, twos_only, number, by_winning):
        before, after, kind = script[number - 1]
        return Verdict(number, LEFT, RIGHT, before, after, False, Reason(kind) if kind else None)

    monkeypatch.setattr(review, "judge", scripted)
    verdicts = Review(history)
    while not verdicts.done:
        verdicts.judge_some()
    return report.summary(verdicts)


LAST = len(random_game(1000, seed=12, twos_only=True).moves)


def test_a_blunder_that_was_got_away_with_did_not_lose_the_game(monkeypatch):
    assert summary(monkeypatch, (100, 10, ""), (99, 60, ""), (50, 30, "")) == [
        f"Lost at move {LAST - 1}",
        "Survival fell from 99% to 60% there.",
        f"3 mistakes in {LAST} moves, including 2 blunders.",
    ]


def test_the_habit_is_the_one_whose_costs_add_up_to_most(monkeypatch):
    moves = (100, 60, "chain"), (100, 75, "set-up"), (100, 75, "set-up"), (100, 0, "")
    assert (
        summary(monkeypatch, *moves)[-1]
        == "Costliest habit: not lining up the next merge (2 times)."
    )


def test_bad_luck_is_not_blamed_on_a_move(monkeypatch):
    assert summary(monkeypatch, (96, 94, ""), (20, 20, "")) == [
        f"Lost after move {LAST - 1}",
        "No single mistake decided it.",
        f"No mistakes in {LAST} moves.",
    ]


def test_a_game_may_be_hopeless_from_the_start(monkeypatch):
    assert summary(monkeypatch, (40, 40, ""))[:2] == ["Lost", "The position was never safe."]


@pytest.mark.parametrize(
    "moves, headline",
    [(1000, f"Won, then went wrong at move {LAST}"), (50, "Won, and still going")],
)
def test_a_win_is_not_forgotten(monkeypatch, moves, headline):
    history = random_game(moves, seed=12, target=8, twos_only=True)
    assert summary(monkeypatch, (100, 0, ""), history=history)[0] == headline


def headline(monkeypatch, *last_moves):
    """Sum up a lost game whose chance to win was 80% until its last moves: (before, after)."""
    history = random_game(1000, seed=12)
    script = [(80, 80)] * (len(history.moves) - len(last_moves)) + list(last_moves)

    def scripted(board, played, twos_only, number, by_winning):
        return Verdict(number, LEFT, RIGHT, *script[number - 1], False, None, by_winning)

    monkeypatch.setattr(review, "judge", scripted)
    monkeypatch.setattr(
        review, "played_out", lambda board, one, effort: one._replace(effort=effort)
    )
    verdicts = Review(history)
    while not verdicts.done:
        verdicts.judge_some()
    decisive = verdicts.decisive()
    return report.summary(verdicts)[0].split(" at ")[0], decisive and decisive.number - len(script)


SLIP_AND_RECOVER = [(80, 10), *[(80, 80)] * 12]


@pytest.mark.parametrize(
    "last_moves, expected",
    [
        ([(80, 60), *[(60, 60)] * 12, (60, 5), (5, 0)], ("It turned", -1)),
        ([*SLIP_AND_RECOVER * 3, (80, 60), (55, 50), (45, 40)], ("It turned", -2)),
        ([(80, 74), (10, 10), (5, 0)], ("Luck turned", -1)),
        ([(80, 68)], ("Lost", 0)),  # the last move was a mistake, so luck is not to blame
        ([(80, 80)], ("Lost to an unlucky last tile", None)),
        ([(n, n - 5) for n in range(80, 0, -10)], ("Lost little by little", None)),
    ],
)
def test_the_verdict_names_a_fall_that_lasted(monkeypatch, last_moves, expected):
    assert headline(monkeypatch, *last_moves) == expected
