"""The five habits, the chance to win that rests on them, and the scorecard."""

import random
import sys
from statistics import median

import pytest
from helpers import ROOT, casual_game

import utils
from model import Board, Direction
from model.coach import habits, network, winning
from model.coach.review import Verdict, one_per_situation
from model.coach.scorecard import STEADY, Scorecard, to_work_on
from model.play.history import History
from model.rules import Rules
from view.coach.habits import advice, scorecard_items, trend

LEFT, RIGHT, UP, DOWN = Direction


def board(text):
    return Board([[int(tile) for tile in row.split()] for row in text.split("/")])


def number(matrix):
    return int("".join(f"{network.digit(tile):x}" for tile in sum(matrix, ())), 16)


DROPS = {
    "corner": ("0 0 0 0 / 0 2 2 0 / 2 32 8 8 / 256 128 128 32", RIGHT),
    "way out": ("0 0 0 0 / 2 4 8 4 / 0 4 16 32 / 1024 512 256 128", LEFT),
    "chain": ("0 0 0 2 / 0 0 2 4 / 0 8 32 32 / 1024 512 256 64", LEFT),
    "three ways": ("0 0 0 0 / 2 0 0 0 / 8 4 2 0 / 256 16 4 0", UP),
    "set-up": ("2 0 4 2 / 4 16 16 8 / 8 32 64 32 / 512 256 128 64", RIGHT),
}


@pytest.mark.parametrize("habit", DROPS)
def test_a_habit_drops_the_move_that_breaks_it_in_any_corner(habit):
    text, move = DROPS[habit]
    clockwise = [UP, RIGHT, DOWN, LEFT]
    for turns in range(4):
        matrix = utils.rotate(board(text).matrix, turns)
        moves = {one.move: one for one in habits.outcomes(matrix, habits.find_home(matrix), False)}
        dropped = moves[clockwise[(clockwise.index(move) + turns) % 4]]
        kept = habits.steady_choices(matrix)[0]
        differing = [name for name, rate in habits.HABITS.items() if rate(kept) != rate(dropped)]
        assert differing[0] == habit


@pytest.mark.no_cover
@pytest.mark.slow
def test_the_trainer_s_copy_of_the_habits_chooses_the_same_moves(monkeypatch):
    monkeypatch.setattr(sys, "path", [str(ROOT / "tests" / "tools"), *sys.path])
    import compiled_players
    import train_points

    tables = train_points._new_tables()
    for position, _ in list(casual_game(1).turns())[::2]:
        view = compiled_players.facing_home(number(position.matrix))
        chosen = compiled_players.choose(tables, view, compiled_players.ALL_HABITS)
        kept = [after.matrix for after in habits.steady_choices(position.matrix)]
        views = [utils.rotate(m[::way], n) for m in kept for way in (1, -1) for n in range(4)]
        assert chosen in map(number, views)


@pytest.mark.no_cover
@pytest.mark.slow
def test_the_steady_player_wins_games_and_is_told_to_work_on_nothing():
    random.seed(1)
    tiles, cards = [], []
    for seed in range(6):
        history = History(Rules(), seed)
        while history.won_at is None and not history.board.stuck:
            history.move(habits.steady_move(history.board))
        tiles.append(history.board.max_tile)
        cards.append(Scorecard())
        for position, played in history.turns():
            cards[-1].add(position, played, twos_only=False)
    assert (max(tiles), to_work_on(cards)) == (2048, "")
    for habit, figure in STEADY.items():  # the chain varies most from game to game
        typical = median(card.figure(habit) for card in cards)
        assert typical == pytest.approx(figure, abs=0.2 if habit == "chain" else 0.05)


def test_steady_is_built_into_the_arena(command):
    out = command("arena", "steady", "--games", 1).out
    assert int(out.splitlines()[2].split()[2].replace(",", "")) > 3000


@pytest.mark.parametrize(
    "text, true",
    [
        ("0 0 0 0 / 0 2 2 0 / 2 32 8 8 / 256 128 128 32", {LEFT: 47, UP: 14, RIGHT: 8}),
        ("0 2 0 0 / 4 4 0 0 / 4 16 4 0 / 64 512 16 2", {UP: 41, RIGHT: 10, LEFT: 8, DOWN: 9}),
        ("0 0 0 0 / 2 4 8 4 / 0 4 16 32 / 1024 512 256 128", {DOWN: 94, LEFT: 82, UP: 8}),
    ],
)
def test_the_chance_to_win_is_close_to_600_play_outs(text, true):
    stated = {option.move: option.chance for option in winning.advise(board(text), False)}
    assert stated == pytest.approx(true, abs=7)


def test_making_2048_is_certain_to_win():
    best = winning.advise(board("0 0 0 0 / 0 0 0 0 / 0 0 0 2 / 1024 1024 4 8"), False)[0]
    assert (best.move in (LEFT, RIGHT), best.chance) == (True, 100)


def test_a_hint_passes_over_a_move_that_is_less_safe(monkeypatch):
    gamble = board("2 4 16 4 / 8 64 8 2 / 4 128 4 0 / 16 2 8 2")
    monkeypatch.setattr(
        winning, "lookahead_estimate", lambda after: 50 * (sum(after, ()).count(0) == 1)
    )
    last = winning.advise(gamble, False)[-1]
    assert (last.move, last.chance, last.risky) == (RIGHT, 50, True)


def card_of(*moves):
    card = Scorecard()
    for text, move in moves:
        card.add(board(text), move, twos_only=False)
    return card


@pytest.mark.parametrize(
    "text, move, kept, missed",
    [
        ("0 0 0 0 / 0 0 0 0 / 0 2 0 0 / 16 4 0 0", RIGHT, set(), set()),
        ("0 0 0 0 / 0 0 0 0 / 0 4 0 0 / 32 4 0 0", RIGHT, {"corner", "set-up"}, set()),
        ("0 0 0 0 / 0 0 0 0 / 0 2 0 0 / 4 64 0 0", UP, {"way out"}, {"corner", "set-up"}),
        ("64 0 0 0 / 32 0 0 0 / 16 0 0 0 / 8 0 4 0", LEFT, {"corner", "chain"}, {"set-up"}),
        ("0 0 0 0 / 0 0 0 0 / 4 0 0 0 / 0 64 32 16", LEFT, set(), {"corner", "chain"}),
        (*DROPS["way out"], {"corner"}, {"way out"}),
    ],
)
def test_each_count_starts_at_its_tile_and_reads_the_board(text, move, kept, missed):
    card = card_of((text, move))
    assert bool(card) == bool(kept | missed)
    assert all(card.kept[habit] == card.counted[habit] == 1 for habit in kept)
    assert all((card.kept[habit], card.counted[habit]) == (0, 1) for habit in missed)
    assert (card.counted["way out"] == 1) == (board(text).max_tile >= 64)


def card_with(kept, counted=100):
    card = Scorecard()
    card.counted.update(dict.fromkeys(habits.LEARNING_ORDER, counted))
    card.kept.update(dict(zip(habits.LEARNING_ORDER, kept)))
    return card


@pytest.mark.parametrize(
    "kept, after_one_game, after_five",
    [
        ((90, 60, 66, 50, 98), "", ""),
        ((90, 60, 66, 50, 97), "", "way out"),
        ((90, 60, 66, 49, 0), "", "chain"),
        ((90, 60, 65, 0, 0), "set-up", "set-up"),
        ((90, 49, 0, 0, 0), "corner", "corner"),
        ((89, 49, 0, 0, 0), "three ways", "three ways"),
        ((75, 60, 66, 50, 98), "", ""),
    ],
)
def test_the_habit_to_work_on_is_the_first_that_surely_falls_short(
    kept, after_one_game, after_five
):
    card = card_with(kept)
    assert card.to_work_on() == to_work_on([card] * 4) == after_one_game
    assert to_work_on([card] * 5) == after_five


def test_one_game_is_allowed_more_time_out_of_the_corner_than_several():
    card = card_with((90, 55, 66, 50, 100))
    assert (card.to_work_on(), to_work_on([card, card])) == ("", "corner")


def test_a_habit_that_falls_short_is_not_praised():
    assert advice([card_with((90, 60, 66, 50, 98))]) == "You kept the habits well."
    assert advice([card_with((90, 60, 66, 49, 98))]) == "No one habit stands out."


@pytest.mark.parametrize("habit, figures", [("way out", "6, 2"), ("chain", "40%, 80%")])
def test_keeping_a_habit_more_often_is_getting_better(habit, figures):
    cards = [Scorecard(), Scorecard()]
    for card, kept in zip(cards, (4, 8)):
        card.counted[habit], card.kept[habit] = 10, kept
    assert trend(cards, habit) == f"Game by game: {figures}. That is getting better."
    assert trend(cards[::-1], habit).endswith("It is not yet getting better.")


def test_each_game_may_have_its_own_three_ways():
    text = "0 0 0 0 / 0 32 0 0 / 0 0 0 0 / 0 0 0 0"
    cards = [card_of(*((text, way) for way in Direction if way is not no)) for no in Direction]
    assert scorecard_items(cards, "")[1][:2] == ("Three ways", "100%")


def test_only_the_costliest_of_mistakes_close_together_is_kept():
    costs = {100: 20, 101: 40, 111: 30, 112: 15}
    mistakes = [Verdict(n, UP, LEFT, 50, 50 - cost, False, None) for n, cost in costs.items()]
    assert [mistake.number for mistake in one_per_situation(mistakes)] == [101, 112]
