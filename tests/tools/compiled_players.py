"""Players that numba can compile, for training the chance to win and for judging it.

A board is one integer, with a hexadecimal digit for each cell, as in train_points.py. The habits
of model/coach/habits.py are written again here. A test checks that both choose the same moves.
"""

import math
import random

import train_points
from train_points import _read, _spawn, _swipe, _value

from model.coach.network import digit

try:
    from numba import njit
except ImportError:  # the tests run the plain Python

    def njit(**options):
        return lambda function: function


compiled = njit(_nrt=False)  # counting references to the tables would take most of the time

GOAL = 2048
UP = 1  # in quarter turns
ALL_HABITS, GREEDY = 0b11111, 0b100000  # without set-up, a greedy player takes the most points
SNAKE = (12, 13, 14, 15, 11, 10, 9, 8, 4, 5, 6, 7, 3, 2, 1, 0)
LINES = train_points._TURNED[0] + train_points._TURNED[1]  # the rows, and then the columns
TURNED_BACK = tuple(sum(train_points._TURNED[-turns], ()) for turns in range(4))
VIEWS = tuple(  # in the order of `habits.homes`, each with its home at the bottom left
    tuple(x * 4 + y if transposed else y * 4 + x for y in ys for x in xs)
    for transposed in (False, True)
    for ys in ((0, 1, 2, 3), (3, 2, 1, 0))
    for xs in ((0, 1, 2, 3), (3, 2, 1, 0))
)


def as_number(matrix):
    """Write a matrix as a board: a signed 64-bit number."""
    board = 0
    for value in sum(matrix, ()):
        board = board << 4 | digit(value)
    return board - 2**64 if board >= 2**63 else board


@compiled
def tile(board, cell):
    return 1 << (board >> (60 - 4 * cell) & 15) & ~1


@compiled
def largest(board):
    most = 0
    for cell in range(16):
        most = max(most, tile(board, cell))
    return most


@compiled
def tile_sum(board):
    total = 0
    for cell in range(16):
        total += tile(board, cell)
    return total


@compiled
def free_cells(board):
    free = 0
    for cell in range(16):
        free += not tile(board, cell)
    return free


@njit(_nrt=False, forceinline=True)
def move(tables, board, turns):
    """Return the afterstate and its points. The afterstate is 0 if no tile moves."""
    after, points, changed = _swipe(tables, board, turns)
    return _read(after, TURNED_BACK[turns], 0) if changed else 0, points


@compiled
def cornered(board):
    return tile(board, SNAKE[0]) == largest(board)


@compiled
def pairs(board):
    total = 0
    for cell in range(16):
        if cell % 4 < 3:
            total += tile(board, cell) * (tile(board, cell) == tile(board, cell + 1))
        if cell < 12:
            total += tile(board, cell) * (tile(board, cell) == tile(board, cell + 4))
    return total


@compiled
def has_way_out(tables, board, keep_corner):
    for turns in range(4):
        reply, _ = move(tables, board, turns)
        if reply and (not keep_corner or cornered(reply)):
            return True
    return False


@compiled
def risk(tables, after):
    """Return the chance of having no way out, in twentieths."""
    twentieths, at_home = 0, cornered(after)
    for cell in range(16):
        if not tile(after, cell):
            for new, share in ((1, 18), (2, 2)):
                if not has_way_out(tables, after | new << (60 - 4 * cell), at_home):
                    twentieths += share
    return math.ceil(twentieths / free_cells(after))


@compiled
def chain(after):
    total, last = 0, 2**16
    for place in range(8):
        if not 0 < tile(after, SNAKE[place]) <= last:
            break
        last = tile(after, SNAKE[place])
        total += last
    return total


@compiled
def facing_home(board):
    """Turn or mirror a board, so that the steady player's home is at the bottom left."""
    best, most = 0, -1
    for view in range(8):
        weight = 0
        for place in range(8):
            weight += (8 - place) * tile(board, VIEWS[view][SNAKE[place]])
        if weight > most:
            best, most = _read(board, VIEWS[view], 0), weight
    return best


@compiled
def choose(tables, board, habits):
    """Return the afterstate that does best by some habits, a bit for each, or 0 if none."""
    best, best_rating = 0, (-1, 0, 0, 0, 0, 0.0)
    for turns in range(4):
        after, points = move(tables, board, turns)
        at_home = int(cornered(after)) if habits & 1 else 0
        if after and at_home >= best_rating[0]:
            ready = pairs(after)
            rating = (
                at_home,
                -risk(tables, after) if habits & 2 and not ready else 0,
                chain(after) if habits & 4 else 0,
                int(turns != UP) if habits & 8 else 0,
                points + 2 * ready if habits & 16 else points * (habits // GREEDY),
                random.random(),
            )
            if rating > best_rating:
                best, best_rating = after, rating
    return best


@compiled
def play_out(tables, after, habits, fixed_home):
    """Play on by some habits. Return the largest tile, which is at most 2048."""
    while largest(after) < GOAL:
        board = _spawn(after)
        after = choose(tables, board if fixed_home else facing_home(board), habits)
        if not after:
            return largest(board)
    return GOAL


@compiled
def steady_wins(tables, after, games):
    """Return the share of some games that the steady player wins from an afterstate."""
    wins = 0
    for _ in range(games):
        wins += play_out(tables, after, ALL_HABITS, False) == GOAL
    return wins / games


@compiled
def learned_move(tables, board, per_point):
    """Return the afterstate that the network in `tables` rates highest, or 0 if there is none."""
    best, most = 0, -math.inf
    for turns in range(4):
        after, points = move(tables, board, turns)
        if after:
            value = per_point * points + _value(tables, after)
            if value > most:
                best, most = after, value
    return best


@compiled
def invent_style(penalties):
    """Fill in a penalty for every line, by a heuristic like heuristic.py's with random weights."""
    filled, unmerged = 100 + 900 * random.random(), 1000 * random.random()
    disorder, rough = 80 * random.random() ** 2, 30 * random.random() ** 3
    size, power = 20 * random.random(), 3 + 1.5 * random.random()
    for line in range(len(penalties)):
        penalty, rise, fall, last = 0.0, 0.0, 0.0, 0
        for place in range(4):
            rank = line >> 4 * place & 15
            if place:
                step = rank**power - (line >> 4 * (place - 1) & 15) ** power
                rise, fall = rise + max(step, 0), fall + max(-step, 0)
            if rank:
                penalty += filled + size * rank**3.5 - 2 * unmerged * (rank == last)
                last = rank
        penalties[line] = penalty + disorder * min(rise, fall) + rough * (rise + fall)


@compiled
def rate(tables, penalties, snake, board):
    """Rate the best move by the penalties of its lines, and by the tiles early in the snake."""
    best = -1e9
    for turns in range(4):
        after, _ = move(tables, board, turns)
        if after:
            rating, weight = 0.0, snake
            for line in range(8):
                rating -= penalties[_read(after, LINES[line], 0)]
            for place in range(8):
                rating += weight * tile(after, SNAKE[place])
                weight *= 0.6
            best = max(best, rating)
    return best


@compiled
def searched_move(tables, penalties, snake, board):
    """Return the afterstate that rates best on average after a new 2, or 0 if there is none."""
    best, most = 0, -math.inf
    for turns in range(4):
        after, _ = move(tables, board, turns)
        if after:
            total = 0.0
            for cell in range(16):
                if not tile(after, cell):
                    total += rate(tables, penalties, snake, after | 1 << (60 - 4 * cell))
            if total / free_cells(after) > most:
                best, most = after, total / free_cells(after)
    return best
