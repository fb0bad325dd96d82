"""Teach the n-tuple network by self-play: `python -m model.coach.training`.

The method is temporal-difference learning on afterstates (Szubert and
Jaśkowski, 2014), with a learning rate for each weight (temporal coherence).
It is plain Python on flat arrays, which numba, if installed, compiles to run
about a hundred times faster. Here a board is 16 digits, in reading order.
"""

import argparse
import itertools
import random
import time
from array import array
from collections.abc import Callable, Iterator, MutableSequence, Sequence
from pathlib import Path
from typing import NamedTuple, TypeVar, cast

import utils
from model.coach.network import CELLS, SHAPES, WEIGHTS, Shape, digit, pack, placements

Digits = MutableSequence[int]
Function = TypeVar("Function", bound=Callable[..., object])

GAMES = 300_000
"""The games that made the shipped weights."""
ROUND = 5_000
"""The games between two reports."""
RATE = 0.5
"""The largest share of an error that one lesson corrects."""
DECAY = 0.5
"""How much of a later surprise reaches back one move: the lambda of TD(lambda)."""
LONGEST = 32_768
"""More moves than a game can last while its tiles fit a digit."""


class Tables(NamedTuple):
    """The rules of `utils.py`, worked out once for every possible row."""

    turned: Sequence[int]  # the 16 cell numbers after 0, 1, 2 and 3 turns
    swiped: Sequence[int]  # for a row's 4 digits, its digits after a swipe
    points: Sequence[int]  # ... and the points scored


class Learner(NamedTuple):
    """A network in training."""

    cells: Sequence[int]  # the cells of all placements, end to end
    length: int  # the cells in one placement
    weights: MutableSequence[float]
    drift: MutableSequence[float]  # for each weight, the sum of its errors
    noise: MutableSequence[float]  # ... and the sum of their sizes


def _compiled(function: Function) -> Function:
    try:
        from numba import njit
    except ImportError:
        return function
    return cast(Function, njit(function, inline="always"))


@_compiled
def _swipe(tables: Tables, board: Digits, turns: int, after: Digits) -> int:
    """Write a move's result into `after`. Return its points, or -1 if it is illegal."""
    points, changed = 0, False
    for first in range(16 * turns, 16 * turns + 16, 4):
        row = 0
        for place in range(4):
            row = row << 4 | board[tables.turned[first + place]]
        for place in range(4):
            after[tables.turned[first + place]] = tables.swiped[row] >> (12 - 4 * place) & 15
        points += tables.points[row]
        changed |= tables.swiped[row] != row
    return points if changed else -1


@_compiled
def _spawn(board: Digits) -> None:
    cell = int(random.random() * 16)
    while board[cell]:
        cell = int(random.random() * 16)
    board[cell] = 1 if random.random() < 0.9 else 2


@_compiled
def _index(learner: Learner, boards: Digits, start: int, placement: int) -> int:
    """Find the weight that a placement picks on the board at `boards[start:]`."""
    index = placement // 8  # the 8 placements of a shape share one table
    for place in range(placement * learner.length, (placement + 1) * learner.length):
        index = index << 4 | boards[start + learner.cells[place]]
    return index


@_compiled
def _value(learner: Learner, boards: Digits, start: int) -> float:
    total = 0.0
    for placement in range(len(learner.cells) // learner.length):
        total += learner.weights[_index(learner, boards, start, placement)]
    return total


@_compiled
def _correct(learner: Learner, boards: Digits, start: int, error: float) -> None:
    """Share an error among a board's weights. One whose errors cancel out moves less."""
    count = len(learner.cells) // learner.length
    for placement in range(count):
        index = _index(learner, boards, start, placement)
        noise = learner.noise[index]
        coherence = abs(learner.drift[index]) / noise if noise else 1.0
        learner.weights[index] += RATE * coherence * error / count
        learner.drift[index] += error
        learner.noise[index] += abs(error)


@_compiled
def _play(tables: Tables, learner: Learner, board: Digits, after: Digits, trail: Digits, gains: Digits) -> int:
    """Play a game, noting each afterstate in `trail` and its points in `gains`. Count the moves."""
    _spawn(board)
    for move in range(LONGEST):
        _spawn(board)
        best, best_value = -1, -1e30
        for turns in range(4):
            points = _swipe(tables, board, turns, after)
            value = points + _value(learner, after, 0) if points >= 0 else best_value
            if value > best_value:
                best, best_value = turns, value
        if best < 0:
            return move
        gains[move] = _swipe(tables, board, best, after)
        for cell in range(16):
            board[cell] = trail[16 * move + cell] = after[cell]
    return LONGEST


@_compiled
def _learn(learner: Learner, trail: Digits, gains: Digits, moves: int) -> None:
    """Walk back through a game, pulling each value towards what really followed."""
    followed = 0.0
    for move in range(moves - 1, -1, -1):
        value = _value(learner, trail, 16 * move)
        _correct(learner, trail, 16 * move, followed - value)
        corrected = _value(learner, trail, 16 * move)
        followed = gains[move] + DECAY * followed + (1 - DECAY) * corrected


@_compiled
def _seed(seed: int) -> None:
    random.seed(seed)  # compiled code has a generator of its own, which only it can seed


def _tables() -> Tables:
    turned = [cell for turns in range(4) for row in utils.rotate(CELLS, turns) for cell in row]
    swiped, points = array("i"), array("i")
    for row in itertools.product([0] + [2**exponent for exponent in range(1, 16)], repeat=4):
        (after,), gained = utils.swipe((row,))
        swiped.append(sum(digit(tile) << 4 * place for place, tile in enumerate(reversed(after))))
        points.append(gained)
    return Tables(array("B", turned), swiped, points)


def train(seed: int, shapes: Sequence[Shape] = SHAPES) -> Iterator[tuple[int, Sequence[float]]]:
    """Play and learn for ever. After each game, yield its score and the weights."""
    _seed(seed)
    tables, length = _tables(), len(shapes[0])
    zeros = array("f", [0]) * (len(shapes) * 16**length)
    cells = array("B", itertools.chain(*placements(shapes)))
    learner = Learner(cells, length, zeros[:], zeros[:], zeros[:])
    trail, gains = array("B", bytes(16 * LONGEST)), array("i", [0]) * LONGEST
    while True:
        moves = _play(tables, learner, array("B", bytes(16)), array("B", bytes(16)), trail, gains)
        _learn(learner, trail, gains, moves)
        yield sum(gains[:moves]), learner.weights
