"""Every kind of reason, read back from its words and checked by brute force on `Board` alone."""

import re
from functools import cache
from itertools import permutations

import pytest
from helpers import random_game

from model import Board, Direction
from model.coach import reasons
from model.coach.reasons import reason

LEFT, RIGHT, UP, DOWN = Direction


def outcomes(after, twos_only):
    cells = after.empty_cells()
    tiles = [(2, 1)] if twos_only else [(2, 0.9), (4, 0.1)]
    return [(after.place(cell, tile), odds / len(cells)) for cell in cells for tile, odds in tiles]


@cache
def risk(board, move, moves, twos_only):
    return sum(
        odds * min((risk(then, way, moves - 1, twos_only) for way in then.legal_moves()), default=1)
        for then, odds in (outcomes(board.swipe(move), twos_only) if moves else [])
    )


def cells(board):
    return {(y, x): tile for y, row in enumerate(board.matrix) for x, tile in enumerate(row)}


def around(board):
    tiles = cells(board)
    return [
        (tile, [other for (v, u), other in tiles.items() if abs(v - y) + abs(u - x) == 1])
        for (y, x), tile in tiles.items()
    ]


def pairs(board):
    return {tile for tile, others in around(board) if tile and tile in others}


def in_corner(board, tile):
    return any(board.matrix[y][x] >= tile for y in (0, -1) for x in (0, -1))


def walled_in(board):
    return {tile for tile, others in around(board) if tile and min(others) >= 8 * tile}


def at_once(board, better, worse, twos_only, tenths):
    stated = int(tenths or 10) / 10
    assert risk(board, better, 1, twos_only) < stated
    assert risk(board, worse, 1, twos_only) == pytest.approx(stated)


def soon(board, better, worse, twos_only, moves, percent):
    true = risk(board, worse, int(moves), twos_only)
    assert true == pytest.approx(int(percent or 100) / 100, abs=0.01 if percent else 1e-9)
    assert risk(board, better, int(moves), twos_only) < true / 2


def corner(board, better, worse, twos_only, tile):
    assert int(tile) == board.max_tile
    boards = board, board.swipe(better), board.swipe(worse)
    assert [in_corner(one, int(tile)) for one in boards] == [True, True, False]


def forced(board, better, worse, twos_only, way, tile):
    def forced_out(move):
        return {
            legal[0]
            for then, _ in outcomes(board.swipe(move), twos_only)
            if len(legal := then.legal_moves()) == 1
            and in_corner(then, int(tile))
            and not in_corner(then.swipe(legal[0]), int(tile))
        }

    assert (way in forced_out(worse), forced_out(better)) == (True, set())


def parted(board, better, worse, twos_only, second, first):
    def together(one):
        return any(tile >= int(first) and max(near) >= int(second) for tile, near in around(one))

    assert sorted(cells(board).values())[-2:] == [int(second), int(first)]
    assert list(map(together, (board, board.swipe(better), board.swipe(worse)))) == [1, 1, 0]


def trapped(board, better, worse, twos_only, tile):
    assert int(tile) in walled_in(board.swipe(worse))
    assert walled_in(board) == walled_in(board.swipe(better)) == set()


def no_pair(board, better, worse, twos_only, tile):
    assert (int(tile) in pairs(board.swipe(better)), pairs(board.swipe(worse))) == (True, set())


def room(board, better, worse, twos_only, more, less):
    free = [len(board.swipe(move).empty_cells()) for move in (better, worse)]
    assert free == [int(more), int(less)]
    assert free[0] > free[1]


def missed(board, better, worse, twos_only, tile):
    assert int(tile) in pairs(board.swipe(better)) - pairs(board.swipe(worse))


CHECKS = {
    reasons.loses_at_once: (r"{worse} loses at once(?: (\d) times? in 10)?", at_once),
    reasons.loses_soon: (
        r"{worse} loses within (\d) moves(?: (\d+)% of the time)? however you go on",
        soon,
    ),
    reasons.leaves_the_corner: (r"{worse} pulls the (\d+) out of its corner", corner),
    reasons.forces_a_bad_move: (
        r"{worse} may force (\w+) next and pull the (\d+) out of its corner",
        forced,
    ),
    reasons.parts_the_largest: (r"{worse} parts the (\d+) from the (\d+)", parted),
    reasons.traps_a_tile: (r"{worse} traps an? (\d+) among much larger tiles", trapped),
    reasons.leaves_no_pair: (
        r"{better} leaves two (\d+)s side by side and {worse} leaves no pair",
        no_pair,
    ),
    reasons.leaves_less_room: (r"{better} leaves (\d+) cells free and {worse} only (\d+)", room),
    reasons.misses_a_pair: (
        r"{better} leaves two (\d+)s side by side and {worse} does not",
        missed,
    ),
}


@cache
def choices():
    """Pairs of moves from the last positions of random games, and from some made to be forced."""
    boards = [
        (Board([[0] * 4, [0, 0, 0, 2], [4, 8, 0, 0], [64, 32, 16, 8]]), False),
        (Board([[0] * 4, [0, 0, 0, 4], [4, 8, 0, 0], [64, 32, 16, 8]]), True),
    ]
    for seed in range(1, 25):
        twos_only = seed % 4 == 0
        game = random_game(1000, size=5 if seed == 1 else 4, seed=seed, twos_only=twos_only)
        boards += [(board, twos_only) for board, _ in list(game.turns())[-10:]]
    return [
        (board, better, worse, twos_only)
        for board, twos_only in boards
        for better, worse in permutations(board.legal_moves(), 2)
    ]


@pytest.mark.parametrize(
    "fact, habit", reasons.FACTS, ids=lambda fact: getattr(fact, "__name__", "")
)
def test_each_kind_of_reason_is_true(fact, habit, monkeypatch):
    monkeypatch.setattr(reasons, "FACTS", [(fact, habit)])
    form, check = CHECKS[fact]
    checked = 0
    for board, better, worse, twos_only in choices():
        if checked < 25 and (sentence := reason(board, better, worse, twos_only).sentence):
            pattern = form.format(better=better.value, worse=worse.value) + r"\."
            check(
                board, better, worse, twos_only, *re.fullmatch(pattern, sentence.lower()).groups()
            )
            checked += 1
    assert checked >= 2


def test_a_greater_chance_of_losing_at_once_is_never_left_unsaid():
    for board, better, worse, twos_only in choices()[:300]:
        riskier = risk(board, worse, 1, twos_only) > risk(board, better, 1, twos_only)
        assert ("at once" in reason(board, better, worse, twos_only).sentence) == riskier


def test_mirror_images_have_no_reason():
    board = Board([[0] * 4, [0, 64, 64, 0], [0, 2, 2, 0], [0] * 4])
    assert reason(board, LEFT, RIGHT) == ("", "")


def test_a_small_tile_s_corner_is_not_worth_a_remark():
    rows = [[0] * 4, [0] * 4, [0, 2, 0, 0], [16, 4, 0, 0]]
    assert reason(Board(rows), LEFT, RIGHT).sentence == ""


def test_a_secret_move_is_not_named():
    board = Board([[2, 4, 8, 16], [8, 2, 16, 4], [4, 4, 8, 8], [0, 2, 4, 2]])
    assert reason(board, LEFT, DOWN, secret=True).sentence == (
        "Another move leaves 3 cells free and down only 1."
    )
