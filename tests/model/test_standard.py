"""The standard rules and the unedited core are two statements of one game."""

from random import Random

import pytest

from model.board import Board, Direction
from model.match import Match
from model.play.history import History
from model.rules import SIZES, Rules
from model.session.core import SENSITIVE_SEED
from model.standard import game
from model.standard.game import StandardBoard, StandardRules


def facts(board):
    swipes = [(board.swipe(way).matrix, board.swipe(way).score) for way in Direction]
    return swipes, board.legal_moves(), board.empty_cells(), board.status, board.stuck, hash(board)


@pytest.mark.parametrize("size", SIZES)
def test_random_boards_move_alike(size):
    dice = Random(size)
    for _ in range(150):
        tiles = dice.choice([[0, 0, 2, 4], [2, 4, 8], [2**n for n in range(1, 30)], [0, 2**40]])
        matrix = tuple(tuple(dice.choices(tiles, k=size)) for _ in range(size))
        assert facts(StandardBoard(matrix, 4, 2**20)) == facts(Board(matrix, 4, 2**20))


@pytest.mark.parametrize("twos_only", [False, True])
@pytest.mark.parametrize("size", SIZES)
def test_games_are_dealt_alike(size, twos_only):
    rules, dice = Rules(size, 64, twos_only), Random(size)
    match, history = Match(rules, size), History(rules, size)
    for way in dice.choices(list(Direction), k=200):
        assert history.move(way) == match.move(way)
        assert (history.board.matrix, history.board.score) == (
            match.board.matrix,
            match.board.score,
        )
    assert history.rules.largest_tile == rules.largest_tile


def test_the_same_rules_are_allowed():
    def allowed(make, *values):
        try:
            return bool(make(*values))
        except ValueError:
            return False

    for values in [(size, target) for size in range(2, 11) for target in (4, 8, 24, 2**17, 2**18)]:
        assert allowed(lambda *v: StandardRules(*v).checked(), *values) == allowed(Rules, *values)


@pytest.mark.parametrize("chance", [0.895, 0.905])
def test_the_spot_check_notices_a_small_change_in_the_chance_of_a_2(monkeypatch, chance):
    monkeypatch.setattr(game, "CHANCE_OF_TWO", chance)
    assert StandardRules().opening(SENSITIVE_SEED) != Rules().opening(SENSITIVE_SEED)
