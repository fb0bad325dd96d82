"""Teach the n-tuple network the points still to come, by self-play, and write its weights.

    pip install numba
    python tests/tools/train_points.py --help

The method is temporal-difference learning on afterstates (Szubert and
Jaśkowski, 2014), with a learning rate for each weight (temporal coherence).
It is plain Python, which numba, if installed, compiles to run far faster.
For numba's sake a board here is one integer: a hexadecimal digit a cell.
"""

import argparse
import itertools
import random
import sys
import time
import zlib
from array import array
from collections.abc import Callable, Iterable, Iterator, MutableSequence, Sequence
from pathlib import Path
from typing import NamedTuple, TypeVar, cast

sys.path.insert(0, str(Path(__file__).resolve().parents[2]))

from model.coach.network import CELLS, PLACEMENTS, UNIT, WEIGHT_COUNT, WEIGHTS, digit, unpack
from model.standard.tiles import rotate, swipe

GAMES = 120_000
"""The number of games in the first of the two runs that made the shipped weights."""
RATE = 0.5
"""The largest share of an error that one learning step corrects."""
DECAY = 0.5
"""How much of a later surprise reaches back one move: the lambda of TD(lambda)."""
RESTART_EVERY = 4
"""One game in this many is followed by restarts. With more, the opening is learned too little."""
SHORTEST_RESTART = 100
"""Restarts go on until one lasts fewer moves than this."""

_TURNED = tuple(rotate(CELLS, turns) for turns in range(4))
_Function = TypeVar("_Function", bound=Callable[..., object])


class _Tables(NamedTuple):
    swiped: Sequence[int]  # for a row's 4 digits, its digits after a swipe
    points: Sequence[int]  # ... and the points scored
    weights: MutableSequence[float]
    drift: MutableSequence[float]  # for each weight, the sum of its errors
    noise: MutableSequence[float]  # ... and the sum of their sizes


try:
    import llvmlite.binding
    import numba
except ImportError:
    COMPILED = False
else:
    COMPILED = True
    # Unrolling the loops over PLACEMENTS doubles the speed.
    llvmlite.binding.set_option("", "-unroll-threshold=20000")


def _compiled(function: _Function) -> _Function:
    return cast(_Function, numba.njit(function, forceinline=True)) if COMPILED else function


@_compiled
def _read(board: int, cells: Sequence[int], digits: int) -> int:
    """Append the digits in some cells to those given."""
    for cell in cells:
        digits = digits << 4 | board >> (60 - 4 * cell) & 15
    return digits


@_compiled
def _swipe(tables: _Tables, board: int, turns: int) -> tuple[int, int, bool]:
    """Turn and swipe. The network reads all turns alike, so the board is not turned back."""
    after, points, changed = 0, 0, False
    for cells in _TURNED[turns]:
        row = _read(board, cells, 0)
        after = after << 16 | tables.swiped[row]
        points += tables.points[row]
        changed |= tables.swiped[row] != row
    return after, points, changed


@_compiled
def _spawn(board: int) -> int:
    while True:
        shift = 4 * int(random.random() * 16)
        if not board >> shift & 15:
            return board | (1 if random.random() < 0.9 else 2) << shift


@_compiled
def _value(tables: _Tables, board: int) -> float:
    total = 0.0
    for number in range(len(PLACEMENTS)):  # 8 placements in a row share one table
        total += tables.weights[_read(board, PLACEMENTS[number], number // 8)]
    return total


@_compiled
def _correct(tables: _Tables, board: int, error: float) -> None:
    """Share an error among a board's weights. One whose errors cancel out moves less."""
    for number in range(len(PLACEMENTS)):
        index = _read(board, PLACEMENTS[number], number // 8)
        noise = tables.noise[index]
        coherence = abs(tables.drift[index]) / noise if noise else 1.0
        tables.weights[index] += RATE * coherence * error / len(PLACEMENTS)
        tables.drift[index] += error
        tables.noise[index] += abs(error)


@_compiled
def _play(tables: _Tables, board: int) -> list[tuple[int, int]]:
    """Play on by the best value one move ahead. List each afterstate with its points."""
    trail: list[tuple[int, int]] = []
    while True:
        board = _spawn(board)
        best, best_value = (0, 0), -1e30
        for turns in range(4):
            after, points, changed = _swipe(tables, board, turns)
            value = points + _value(tables, after) if changed else best_value
            if value > best_value:
                best, best_value = (after, points), value
        board = best[0]
        if not board:
            return trail
        trail.append(best)


@_compiled
def _learn(tables: _Tables, trail: list[tuple[int, int]]) -> int:
    """Walk back through a game, pulling each value towards what followed. Return its score."""
    score, followed = 0, 0.0
    for after, points in trail[::-1]:
        _correct(tables, after, followed - _value(tables, after))
        followed = points + DECAY * followed + (1 - DECAY) * _value(tables, after)
        score += points
    return score


@_compiled
def _practise(tables: _Tables, restart: bool) -> int:
    """Learn from a new game, and return its score.

    Few games get as far as the largest tiles. So a restart plays again from the
    middle of the last game, which spends more of the training on the late positions.
    """
    trail = _play(tables, _spawn(0))
    score = _learn(tables, trail)
    while restart and len(trail) >= SHORTEST_RESTART:
        trail = _play(tables, trail[len(trail) // 2][0])
        _learn(tables, trail)
    return score


@_compiled
def _seed(seed: int) -> None:
    random.seed(seed)  # compiled code has a generator of its own, which only it can seed


def _new_tables() -> _Tables:
    swiped, points = array("i"), array("i")
    for row in itertools.product([0] + [2**exponent for exponent in range(1, 16)], repeat=4):
        (after,), gained = swipe((row,))
        swiped.append(sum(digit(tile) << 4 * place for place, tile in enumerate(reversed(after))))
        points.append(gained)
    zeros = array("f", [0]) * WEIGHT_COUNT
    return _Tables(swiped, points, zeros[:], zeros[:], zeros[:])


def tables_of(learned: Sequence[int], unit: float) -> _Tables:
    """Make tables that start from some stored weights, each multiplied by `unit`."""
    tables = _new_tables()
    for index, weight in enumerate(learned):
        tables.weights[index] = weight * unit
    return tables


def train(seed: int, learned: Sequence[int] = ()) -> Iterator[tuple[int, Sequence[float]]]:
    """Play and learn for ever. After each game, yield its score and the weights.

    Args:
        seed: Decides every new tile.
        learned: The stored weights to go on from, if any. They take full steps again.
    """
    _seed(seed)
    tables = tables_of(learned, UNIT)
    for number in itertools.count(1):
        yield _practise(tables, number % RESTART_EVERY == 0), tables.weights


def pack(points: Iterable[float]) -> bytes:
    """Turn learned weights into the bytes that `network.unpack` reads."""
    weights = array("h", (max(-32768, min(round(value / UNIT), 32767)) for value in points))
    if sys.byteorder == "big":
        weights.byteswap()
    return zlib.compress(weights, 9)


def main(arguments: Sequence[str]) -> None:
    """Train, report the mean score now and then, and write the weights."""
    parser = argparse.ArgumentParser(description="Train the coach's network by self-play.")
    parser.add_argument("--games", type=int, default=GAMES, help="default: %(default)s")
    parser.add_argument("--seed", type=int, default=1, help="default: %(default)s")
    parser.add_argument("--output", type=Path, default=WEIGHTS, help="default: the shipped weights")
    parser.add_argument("--resume", type=Path, help="weights to go on from; default: all 0")
    options = parser.parse_args(arguments)
    if options.games < 1 or not options.output.parent.is_dir():
        parser.error("--games must be 1 or more, and --output must be in a folder that exists")
    try:
        learned = unpack(options.resume) if options.resume else ()
    except (OSError, ValueError) as error:
        parser.error(f"--resume: {error}")
    if not COMPILED:
        print("Without numba (pip install numba) this is far slower.", file=sys.stderr)
    start, scores = time.process_time(), []
    for number, (score, weights) in enumerate(train(options.seed, learned), 1):
        scores.append(score)
        if number % 5000 == 0 or number == options.games:
            mean, seconds = sum(scores) / len(scores), time.process_time() - start
            print(f"{number} games, mean score {mean:.0f}, {seconds:.0f} s of CPU", flush=True)
            scores.clear()
        if number == options.games:
            options.output.write_bytes(pack(weights))
            return


if __name__ == "__main__":
    main(sys.argv[1:])
