"""Teach the n-tuple network the steady player's chance to win, and write its weights.

    pip install numba
    python tests/tools/train_chances.py [GAMES [OUTPUT]]

The network and the learning step are those of train_points.py. The habits of
model/coach/habits.py are written again here, on boards that numba can compile: one integer,
with a hexadecimal digit for each cell. A test checks that both choose the same moves.
"""

import math
import random
import sys
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[2]))

import train_points
from train_points import _correct, _read, _spawn, _swipe, _value

from model.coach import network
from model.coach.winning import STEPS_PER_LOG_ODDS, WEIGHTS

try:
    from numba import njit
except ImportError:  # the tests run the plain Python

    def njit(function):
        return function


GAMES, BATCH = 200_000, 50_000  # the weights are written after each batch
STEP = 0.15  # the share of an error that each weight moves by, at most
DECAY = 0.85  # the lambda of TD(lambda)
MOST_LAPSES, LONGEST_LAPSE = 0.01, 60  # how often a stretch of weak play begins, and its moves

WINNING_DIGIT = 11
UP = 1  # in quarter turns
ALL_HABITS, GREEDY = 0b11111, 0b100000  # without set-up, a greedy player takes the most points
SNAKE = (12, 13, 14, 15, 11, 10, 9, 8)
TURNED_BACK = tuple(sum(train_points._TURNED[-turns], ()) for turns in range(4))
VIEWS = tuple(  # in the order of `habits.homes`, each with its home at the bottom left
    tuple(x * 4 + y if transposed else y * 4 + x for y in ys for x in xs)
    for transposed in (False, True)
    for ys in ((0, 1, 2, 3), (3, 2, 1, 0))
    for xs in ((0, 1, 2, 3), (3, 2, 1, 0))
)


@njit
def tile(board, cell):
    return 1 << (board >> (60 - 4 * cell) & 15) & ~1


@njit
def largest(board):
    most = 0
    for cell in range(16):
        most = max(most, tile(board, cell))
    return most


@njit
def move(tables, board, turns):
    """Return the afterstate and its points. The afterstate is 0 if no tile moves."""
    after, points, changed = _swipe(tables, board, turns)
    return _read(after, TURNED_BACK[turns], 0) if changed else 0, points


@njit
def cornered(board):
    return tile(board, SNAKE[0]) == largest(board)


@njit
def pairs(board):
    total = 0
    for cell in range(16):
        if cell % 4 < 3 and tile(board, cell) == tile(board, cell + 1):
            total += tile(board, cell)
        if cell < 12 and tile(board, cell) == tile(board, cell + 4):
            total += tile(board, cell)
    return total


@njit
def has_way_out(tables, board, keep_corner):
    for turns in range(4):
        reply, _ = move(tables, board, turns)
        if reply and (cornered(reply) or not keep_corner):
            return True
    return False


@njit
def risk(tables, after):
    """Return the chance of having no way out, in twentieths."""
    if pairs(after):
        return 0
    twentieths, free = 0, 0
    for cell in range(16):
        if not tile(after, cell):
            free += 1
            for digit, share in ((1, 18), (2, 2)):
                if not has_way_out(tables, after | digit << (60 - 4 * cell), cornered(after)):
                    twentieths += share
    return math.ceil(twentieths / free)


@njit
def chain(after):
    total, last = 0, 2**16
    for cell in SNAKE:
        if not 0 < tile(after, cell) <= last:
            break
        last = tile(after, cell)
        total += last
    return total


@njit
def facing_home(board):
    best, most = 0, -1
    for view in range(8):
        weight = 0
        for place in range(8):
            weight += (8 - place) * tile(board, VIEWS[view][SNAKE[place]])
        if weight > most:
            best, most = view, weight
    return _read(board, VIEWS[best], 0)


@njit
def choose(tables, board, habits):
    """Return the afterstate that does best by some habits, a bit for each, or 0 if none."""
    best, best_rating = 0, (-1, 0, 0, 0, 0, 0.0)
    for turns in range(4):
        after, points = move(tables, board, turns)
        if after:
            rating = (
                int(cornered(after)) if habits & 1 else 0,
                -risk(tables, after) if habits & 2 else 0,
                chain(after) if habits & 4 else 0,
                int(turns != UP) if habits & 8 else 0,
                points + 2 * pairs(after) if habits & 16 else points * (habits // GREEDY),
                random.random(),
            )
            if rating > best_rating:
                best, best_rating = after, rating
    return best


@njit
def chance(tables, after):
    if largest(after) >= 2**WINNING_DIGIT:
        return 1.0
    return 1 / (1 + math.exp(-_value(tables, after)))


@njit
def play(tables):
    """Play a game with lapses. List each afterstate made, with the steady player's own."""
    trail, after = [(0, 0)][:0], _spawn(0)
    lapses, lapse_left, habits, wildness = random.random() * MOST_LAPSES, 0, 0, 0.0
    while largest(after) < 2**WINNING_DIGIT:
        board = facing_home(_spawn(after))
        after = steady = choose(tables, board, ALL_HABITS)
        if not steady:
            break
        if not lapse_left and random.random() < lapses:
            lapse_left = random.randint(1, LONGEST_LAPSE)
            habits, wildness = random.randint(0, ALL_HABITS), random.random() ** 2
        if lapse_left:
            lapse_left -= 1
            after = choose(tables, board, 0 if random.random() < wildness else habits)
        trail.append((after, steady))
    return trail


@njit
def learn(tables, trail):
    """Walk back through a game. What followed a lapse says nothing of the steady player."""
    followed = 1.0 if largest(trail[-1][0]) >= 2**WINNING_DIGIT else 0.0
    scale = STEP * len(network.PLACEMENTS) / train_points.RATE
    for after, steady in trail[::-1]:
        _correct(tables, after, scale * (followed - chance(tables, after)))
        decay = DECAY if after == steady else 0.0
        followed = decay * followed + (1 - decay) * chance(tables, steady)


@njit
def practise(tables, games):
    for _ in range(games):
        learn(tables, play(tables))


def main(games=GAMES, output=WEIGHTS):
    train_points._seed(1)
    tables, games = train_points._new_tables(), int(games)
    scale = STEPS_PER_LOG_ODDS * network.UNIT
    for done in range(0, games, BATCH):
        practise(tables, min(BATCH, games - done))
        Path(output).write_bytes(train_points.pack(weight * scale for weight in tables.weights))
        print(f"{min(done + BATCH, games)} games, {time.process_time():.0f} s of CPU", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
