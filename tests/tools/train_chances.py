"""Teach an n-tuple network the steady player's chance to win, and write its weights.

    pip install numba
    python tests/tools/train_chances.py early | late [ROUNDS [OUTPUT]]

The early network learns from whole games of the steady player, with stretches of weak moves.
The late one starts as a copy of it, and learns from the endings of many kinds of player.
The network and the learning step are those of train_points.py.
"""

import math
import random
import sys
import time
from array import array
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[2]))

import train_points
from compiled_players import (
    ALL_HABITS,
    GOAL,
    choose,
    compiled,
    facing_home,
    invent_style,
    largest,
    learned_move,
    njit,
    searched_move,
    tile_sum,
)
from train_points import _correct, _spawn, _value, tables_of

from model.coach import network
from model.coach.winning import EARLY_WEIGHTS, LATE, LATE_WEIGHTS, STEPS_PER_LOG_ODDS

EARLY_ROUNDS, LATE_ROUNDS = 4, 3  # the weights are written after each round
EARLY_GAMES, LATE_STYLES = 50_000, 250  # in a round
EARLY_STEP, LATE_STEP = 0.15, 0.05  # the share of an error that each weight moves by, at most
DECAY = 0.85  # the lambda of TD(lambda)
MOST_LAPSES, LONGEST_LAPSE = 0.01, 60  # how often a stretch of weak play begins, and its moves
OPENINGS, ENDINGS = 4, 60  # how many of each are played in one style
EASY_MOVES = 60  # an ending's first boards are the most alike, so a third of them are kept
TAKEN_OVER = 24  # the moves that the steady player makes from another player's position


@compiled
def chance(tables, after):
    if largest(after) >= GOAL:
        return 1.0
    return 1 / (1 + math.exp(-_value(tables, after)))


@njit()
def play(tables, after, moves, lapses):
    """Play on with lapses. List each afterstate made, with the steady player's own. 0 is a loss."""
    trail, lapse_left, habits, wildness = [(after, after)], 0, 0, 0.0
    while after and largest(after) < GOAL and len(trail) <= moves:
        board = facing_home(_spawn(after))
        after = steady = choose(tables, board, ALL_HABITS)
        if not lapse_left and random.random() < lapses:
            lapse_left = random.randint(1, LONGEST_LAPSE)
            habits, wildness = random.randint(0, ALL_HABITS), random.random() ** 2
        if lapse_left:
            lapse_left -= 1
            after = choose(tables, board, 0 if random.random() < wildness else habits)
        trail.append((after, steady))
    return trail


@njit()
def learn(tables, trail, step):
    """Walk back through a game. What followed a lapse says nothing of the steady player."""
    _, last = trail.pop()
    followed = chance(tables, last) if last else 0.0
    scale = step * len(network.PLACEMENTS) / train_points.RATE
    for after, steady in trail[::-1]:
        estimate = chance(tables, after)
        _correct(tables, after, scale * (followed - estimate))
        if after == steady:
            followed = DECAY * followed + (1 - DECAY) * estimate
        else:
            followed = chance(tables, steady)


@njit()
def early_round(tables):
    for _ in range(EARLY_GAMES):
        trail = play(tables, _spawn(0), sys.maxsize, random.random() * MOST_LAPSES)
        learn(tables, trail, EARLY_STEP)


@njit()
def boards_of_a_player(tables, points, penalties, after, until):
    """Let a player of a random kind play on until the tiles add up to a sum. List its boards."""
    kind, slips = random.random(), 0.15 * random.random() ** 4
    snake = 10 ** (1 + 2.5 * random.random()) if random.random() < 0.5 else 0.0
    boards = [_spawn(after)]
    while tile_sum(boards[-1]) < until:
        board = boards[-1]
        if random.random() < slips:
            after = choose(tables, board, 0)
        elif kind < 0.55:
            after = searched_move(tables, penalties, snake, board)
        elif kind < 0.65:
            after = learned_move(points, board, 1)
        elif kind < 0.75 and tile_sum(board) >= LATE:  # it seeks out the network's own errors
            after = learned_move(tables, board, 0)
        else:
            after = choose(tables, facing_home(board), ALL_HABITS)
        if not after or largest(after) >= GOAL:
            break
        boards.append(_spawn(after))
    return boards


@njit()
def take_over(tables, boards):
    """Make a random move on each board, and learn from the steady player's moves after it."""
    for board in boards:
        after = choose(tables, board, 0)
        if after:
            learn(tables, play(tables, after, TAKEN_OVER, 0.0), LATE_STEP)


def late_round(tables, points):
    """Collect the late boards of players of many styles, and learn from them in a random order."""
    penalties, openings, boards = array("f", [0]) * 16**4, [], []
    for _ in range(LATE_STYLES):
        invent_style(penalties)
        for _ in range(OPENINGS):
            last = boards_of_a_player(tables, points, penalties, _spawn(0), LATE)[-1]
            after = searched_move(tables, penalties, 0.0, last)
            if tile_sum(after) >= LATE:
                openings.append(after)
        for opening in random.choices(openings, k=ENDINGS) if openings else []:
            ending = boards_of_a_player(tables, points, penalties, opening, 2 * GOAL)
            boards += ending[:EASY_MOVES:3] + ending[EASY_MOVES:]
    random.shuffle(boards)
    take_over(tables, array("q", boards))


def main(stage, rounds=None, output=None):
    train_points._seed(1)
    random.seed(1)
    late = {"early": False, "late": True}[stage]
    rounds = int(rounds or (LATE_ROUNDS if late else EARLY_ROUNDS))
    output = Path(output or (LATE_WEIGHTS if late else EARLY_WEIGHTS))
    tables = tables_of(network.unpack(EARLY_WEIGHTS) if late else (), 1 / STEPS_PER_LOG_ODDS)
    points = tables_of(network.unpack(network.WEIGHTS), network.UNIT)
    scale = STEPS_PER_LOG_ODDS * network.UNIT
    for done in range(1, rounds + 1):
        if late:
            late_round(tables, points)
        else:
            early_round(tables)
        output.write_bytes(train_points.pack(weight * scale for weight in tables.weights))
        print(f"round {done} of {rounds}, {time.process_time():.0f} s of CPU", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
