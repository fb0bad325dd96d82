"""`kit.expect` judges a value by what it is, and not by what its `__eq__` says."""

from collections import UserString, defaultdict, namedtuple
from decimal import Decimal
from enum import IntEnum
from fractions import Fraction

import pytest

from controller.classroom.kit import board_with, expect, frame_with, match_with, play
from model.board import Board, Direction
from view.frame import Event, Frame


def agreeable(parent, *arguments):
    """Return a value that says that it equals anything."""
    methods = {"__eq__": lambda self, other: True, "__ne__": lambda self, other: False}
    return type("Yes", (parent,), methods)(*arguments)


class AnyNumber:
    def __eq__(self, other):
        return isinstance(other, int)


Tile = IntEnum("Tile", {"TWO": 2})
BOARD = board_with([2, 0, 0, 0])


@pytest.mark.parametrize(
    "got, right",
    [
        *[(agreeable(object), right) for right in (0, 16, True, None, "", "a", (), (0, 2), BOARD)],
        (agreeable(int, 3), 16),
        (agreeable(float, 3), 16),
        (agreeable(str, "No"), "Cannot clear"),
        (agreeable(tuple), (0, 2)),
        (agreeable(tuple, (2, 0)), (0, 2)),
        (agreeable(dict), {"a": 2}),
        (agreeable(Board, [[2, 0], [0, 0]]), BOARD),
        (((0, agreeable(int, 3)), 4), ((0, 2), 4)),
        ({"a": [agreeable(object)]}, {"a": [2]}),
        (Event(agreeable(str)), Event("left")),
        (AnyNumber(), 16),
        ([0, 2], (0, 2)),
        ("16", 16),
    ],
)
def test_a_wrong_value_fails(got, right):
    with pytest.raises(AssertionError, match=r"^it should be .*, but is "):
        expect("it", got, right)


@pytest.mark.parametrize(
    "got, right",
    [
        *[(number, 2) for number in (2.0, Tile.TWO, Fraction(2), Decimal(2), agreeable(int, 2))],
        (0.0, 0),
        (1, True),
        (Direction.LEFT, "left"),
        (UserString("left"), "left"),
        (namedtuple("Cell", "row column")(0, 2), (0, 2)),
        (defaultdict(int, a=2), {"a": 2}),
        (frozenset([2]), {2}),
        (Frame(board=board_with([2, 0, 0, 0])), Frame(board=BOARD)),
        (0.1 + 0.2, pytest.approx(0.3)),
        ([0.1 + 0.2], [pytest.approx(0.3)]),
        (int, int),
    ],
)
def test_an_unusual_right_value_passes(got, right):
    assert expect("it", got, right) is None


def test_play_returns_the_first_frame_and_one_for_each_key():
    frames = play(match_with([0, 8, 8, 0]), "left", "n")
    assert [frame.board.score for frame in frames] == [0, 16, 0]


def test_a_frame_can_be_made_although_the_game_does_not_run(monkeypatch):
    monkeypatch.delattr("controller.game.Game")
    assert frame_with(status="Hello") == Frame(board=BOARD, status="Hello")


def test_a_board_with_no_rows_is_empty():
    assert board_with().matrix == ((0, 0, 0, 0),) * 4
