"""Every kind of reason, read back from its words and checked by brute force on `Board` alone."""

import re
from functools import cache
from itertools import pairwise, permutations

import pytest
from helpers import casual_game, random_game

from model import Board, Direction
from model.coach.reasons import detour, effect, reason
from view.coach.reasons import WORDINGS, exception, explain, fact, recommend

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


def pairs(board):
    """Find the tiles that are next to their like in a row or a column, but for gaps."""
    lines = [list(filter(None, line)) for line in (*board.matrix, *zip(*board.matrix))]
    return {one for line in lines for one, other in pairwise(line) if one == other}


def in_corner(board, tile):
    return any(board.matrix[y][x] >= tile for y in (0, -1) for x in (0, -1))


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


def cornering(board, better, worse, twos_only, tile):
    assert int(tile) == board.max_tile
    boards = board, board.swipe(better), board.swipe(worse)
    assert [in_corner(one, int(tile)) for one in boards] == [False, True, False]


def way_back(board, better, worse, twos_only, then, tile, percent):
    def chance(first, second):
        after = outcomes(board.swipe(first), twos_only)
        return sum(odds for one, odds in after if in_corner(one.swipe(second), int(tile)))

    assert int(tile) == board.max_tile
    assert not in_corner(board.swipe(then), int(tile))  # or the way was clear already
    assert chance(better, then) == pytest.approx(int(percent or 100) / 100, abs=0.01)
    assert chance(better, then) > max(chance(worse, way) for way in Direction) + 0.25


def forced(board, better, worse, twos_only, tile):
    def can_be_forced_out(move):
        return any(
            not any(in_corner(then.swipe(way), int(tile)) for way in then.legal_moves())
            for then, _ in outcomes(board.swipe(move), twos_only)
        )

    def can_be_moved_out(move):  # a slide to another corner gives up this one too
        after = board.swipe(move)
        corners = [(y, x) for y in (0, -1) for x in (0, -1) if after.matrix[y][x] >= int(tile)]
        return any(
            all(then.swipe(way).matrix[y][x] < int(tile) for way in then.legal_moves())
            for then, _ in outcomes(after, twos_only)
            for y, x in corners
        )

    assert (can_be_moved_out(worse), can_be_forced_out(better)) == (True, False)


def chains(board):
    """Read the two outer rows from a corner and back, in each of the 8 views of a board."""
    turned = board.matrix, tuple(zip(*board.matrix))
    for rows in [rows[::down] for rows in turned for down in (1, -1)]:
        for along in 1, -1:
            yield [*rows[0][::along], *rows[1][::-along], 0]


def chain(board, better, worse, twos_only, more, less):
    def is_all(links, snake):
        return snake[: len(links)] == links and not 0 < snake[len(links)] <= links[-1]

    more, less = ([int(tile) for tile in text.split("-")] for text in (more, less))
    snakes = zip(chains(board.swipe(better)), chains(board.swipe(worse)))
    assert any(is_all(more, one) and is_all(less, other) for one, other in snakes)
    assert (more, sum(more) > sum(less)) == (sorted(more, reverse=True), True)


def lifted(board, better, worse, twos_only, tile):
    def edges(one):
        return [one.matrix[0], one.matrix[-1], *list(zip(*one.matrix))[:: one.size - 1]]

    def count(edge):
        return sum(other for other in edge if other >= int(tile))

    three = zip(*map(edges, (board, board.swipe(better), board.swipe(worse))))
    assert any(
        int(tile) in now and count(good) >= count(now) > count(bad) for now, good, bad in three
    )


def room(board, better, worse, twos_only, more, less):
    free = [len(board.swipe(move).empty_cells()) for move in (better, worse)]
    assert free == [int(more), int(less)]
    assert free[0] > free[1]


def missed(board, better, worse, twos_only, tile):
    assert int(tile) in pairs(board.swipe(better)) - pairs(board.swipe(worse)) - pairs(board)


CHECKS = {
    "loses at once": (r"{worse} loses at once(?: (\d) times? in 10)?", at_once),
    "loses soon": (
        r"{worse} loses within (\d) moves(?: (\d+)% of the time)? however you go on",
        soon,
    ),
    "leaves the corner": (r"{worse} pulls the (\d+) out of its corner", corner),
    "misses the corner": (r"{better} brings the (\d+) to a corner and {worse} does not", cornering),
    "way back": (
        r"{better} clears the way: (\w+) then brings the (\d+) to a corner(?: (\d+)% of the time)?",
        way_back,
    ),
    "way out": (
        r"after {worse}, the new tile may leave no move that keeps the (\d+) in its corner",
        forced,
    ),
    "chain": (r"{better} leaves the chain ([\d-]+) and {worse} only ([\d-]+)", chain),
    "three ways": (r"{worse} pulls the (\d+) off its edge", lifted),
    "set-up": (r"{better} lines up two (\d+)s and {worse} does not", missed),
    "room": (r"{better} leaves (\d+) cells free and {worse} only (\d+)", room),
}


@cache
def choices():
    """Pairs of moves from the last positions of random games, a casual game, and two made up."""
    boards = [
        (Board([[0] * 4, [0, 0, 0, 2], [4, 8, 0, 0], [64, 32, 16, 8]]), False),
        (Board([[0] * 4, [0, 0, 0, 4], [4, 8, 0, 0], [64, 32, 16, 8]]), True),
    ]
    boards += [(board, False) for board, _ in list(casual_game(0).turns())[100::6]]
    for seed in range(1, 13):
        twos_only = seed % 4 == 0
        game = random_game(1000, size=5 if seed == 1 else 4, seed=seed, twos_only=twos_only)
        boards += [(board, twos_only) for board, _ in list(game.turns())[-10:]]
    return [
        (board, better, worse, twos_only)
        for board, twos_only in boards
        for better, worse in permutations(board.legal_moves(), 2)
    ]


@cache
def all_reasons():
    return [(choice, why) for choice in choices() if (why := reason(*choice))]


@pytest.mark.parametrize("kind", WORDINGS)
@pytest.mark.no_cover
def test_each_kind_of_reason_is_true(kind):
    form, check = CHECKS[kind]
    found = [(choice, why) for choice, why in all_reasons() if why.kind == kind]
    for (board, better, worse, twos_only), why in found[:25]:
        pattern = form.format(better=better.value, worse=worse.value) + r"\."
        words = re.fullmatch(pattern, fact(why, better, worse).lower())
        check(board, better, worse, twos_only, *words.groups())
    assert len(found) >= 2


def test_advice_says_what_the_better_move_does_once_and_first():
    for (board, better, worse, _), why in all_reasons():
        advice = recommend(effect(board, better)._replace(detour=None), why, better, worse)
        name = better.value.capitalize()
        assert advice.count(name) == advice.startswith(name)


@pytest.mark.no_cover
def test_an_exception_to_the_corner_is_told_exactly_when_there_is_one():
    told = 0
    for board, better, _, twos_only in choices()[::3]:
        tile = board.max_tile
        cornering = [way for way in board.legal_moves() if in_corner(board.swipe(way), tile)]
        text = exception(detour(board, better, twos_only), better)
        assert bool(text) == (tile >= 32 and bool(cornering) and better not in cornering)
        if plan := re.search(r"because (\w+) then brings the \d+ to a corner(?: (\d+)%)?", text):
            after = outcomes(board.swipe(better), twos_only)
            true = sum(odds for one, odds in after if in_corner(one.swipe(plan[1]), tile))
            assert true == pytest.approx(int(plan[2] or 100) / 100, abs=0.01)
            told += 1
    assert told >= 2


def test_tiles_that_were_lined_up_already_are_no_reason():
    board = Board([[4, 0, 4, 2], [2, 16, 32, 8], [32, 64, 128, 8], [1024, 512, 256, 128]])
    assert reason(board, LEFT, DOWN) is None


def test_the_marked_tiles_are_those_that_the_reason_names_or_that_merge_into_them():
    for (board, *_), why in all_reasons():
        marked = [board.matrix[row][column] for row, column in why.cells]
        if why.kind == "chain":
            assert sum(marked) == sum(why.figures[0])
        elif why.kind == "set-up":
            assert set(marked) <= {why.figures[0], why.figures[0] // 2}
            assert sum(marked) >= 2 * why.figures[0]
        elif why.kind not in ("loses at once", "loses soon", "room"):
            assert set(marked) == {why.figures[0]}


def test_a_greater_chance_of_losing_at_once_is_never_left_unsaid():
    for board, better, worse, twos_only in choices()[-300:]:
        riskier = risk(board, worse, 1, twos_only) > risk(board, better, 1, twos_only)
        said = explain(reason(board, better, worse, twos_only), better, worse)
        assert ("at once" in said) == riskier


def test_mirror_images_have_no_reason():
    assert reason(Board([[0] * 4, [0, 64, 64, 0], [0, 2, 2, 0], [0] * 4]), LEFT, RIGHT) is None


def test_a_small_tile_s_corner_is_not_worth_a_remark():
    assert reason(Board([[0] * 4, [0] * 4, [0, 2, 0, 0], [16, 4, 0, 0]]), LEFT, RIGHT) is None


def test_a_secret_move_is_not_named():
    why = reason(Board([[2, 4, 8, 16], [8, 2, 16, 4], [4, 4, 8, 8], [0, 2, 4, 2]]), LEFT, DOWN)
    assert "left" not in explain(why, None, DOWN).lower() != ""
    assert fact(why, None, DOWN).startswith("Another move leaves ")
