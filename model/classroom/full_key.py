"""The teacher's answer key. It calls our own `utils.py`, so it knows the answer to any call."""

from collections.abc import Sequence
from random import Random
from typing import Any

import utils
from model.exercise import Arguments
from model.exercise.answer_key import AnswerKey, complexity, size_of
from utils import Matrix, Row

_MIXES = [(0, 2), (0, 0, 2, 4), (2, 4), (2, 2, 4, 8), (0, 0, 0, 2, 2, 4, 8), (0, 2, 4, 8, 16, 32)]
_SCALES = [1] * 15 + [2**power for power in range(1, 16)]


class FullKey(AnswerKey):
    """The recorded cases, followed by fresh random ones that are in no handout.

    The seed decides the fresh cases. Raises `ValueError` if the game's own rules are wrong.
    """

    def __init__(self, seed: int, sizes: range | None = None) -> None:
        super().__init__(sizes)
        for stage, calls in fresh_calls(Random(f"check:{seed}"), self.sizes).items():
            try:
                answers = {c: getattr(utils, stage)(*c) for c in [*self.cases[stage], *calls]}
            except Exception as error:
                raise ValueError(f"{stage}() raised {type(error).__name__}") from error
            if not self.cases[stage].items() <= answers.items():
                raise ValueError(f"{stage}() gives a wrong answer")
            self.cases[stage] = answers

    def right_answer(self, stage: str, arguments: Arguments) -> Any:
        """Return the right answer, and work it out if the call is not one of the cases."""
        return super().right_answer(stage, arguments) or getattr(utils, stage)(*arguments)

    def simpler_calls(self, call: Arguments, sizes: range) -> list[Arguments]:
        """List the calls on these sizes that are one step simpler than one, the simplest first."""
        calls = {new for new in _variations(call) if complexity(new) < complexity(call)}
        return sorted((new for new in calls if size_of(new) in sizes), key=complexity)


def fresh_calls(generator: Random, sizes: range) -> dict[str, list[Arguments]]:
    """Return calls on about 42 random boards, and calls that merge each value of tile."""
    calls = random_calls(generator, sizes, 42 // len(sizes), _SCALES)
    size = max(sizes[0], 4)
    pairs = [(2**power,) * size for power in range(1, 18)]
    calls["slide"] = calls["merge"] = [*calls["merge"], *((row,) for row in pairs)]
    calls["swipe"] += [((row,) * size,) for row in pairs]
    return calls


def random_calls(
    generator: Random, sizes: range, per_size: int, scales: list[int]
) -> dict[str, list[Arguments]]:
    """Make some random boards of each size, and return each function's calls on them.

    The tiles of each row are multiplied by one of `scales`, so that large tiles occur too.
    """
    boards = [
        tuple(_random_row(generator, size, scales) for _ in range(size))
        for size in sizes
        for _ in range(per_size)
    ]
    rows: list[Arguments] = [(row,) for board in boards for row in board]
    boards += [tuple(_choice(generator, b[:-1]) for _ in b) for b in boards[::2]]  # repeated rows
    return {
        "slide": rows,
        "merge": rows,
        "rotate": [(board, number % 4) for number, board in enumerate(boards)],
        "swipe": [(board,) for board in boards],
    }


def _variations(arguments: Arguments) -> list[Arguments]:
    """List the calls with a smaller board, a moved row, simpler tiles or a single turn."""
    tiles, *turns = arguments
    if isinstance(tiles[0], int):
        shorter = [(_without(tiles, place),) for place in range(len(tiles)) if len(tiles) > 2]
        return shorter + [(row,) for (row,) in _with_simpler_tiles((tiles,))]
    places = range(len(tiles) if len(tiles) > 2 else 0)
    boards = [
        tuple(_without(row, column) for number, row in enumerate(tiles) if number != dropped)
        for dropped in places
        for column in places
    ]
    boards += [tiles[place:] + tiles[:place] for place in range(1, len(tiles))]
    calls = [(board, *turns) for board in boards + _with_simpler_tiles(tiles)]
    return [*calls, (tiles, 1)] if turns else calls


def _random_row(generator: Random, size: int, scales: list[int]) -> Row:
    """Choose from only a few values, so that there are pairs, long runs and long gaps."""
    mix, scale = _choice(generator, _MIXES), _choice(generator, scales)
    return tuple(_choice(generator, mix) * scale for _ in range(size))


def _choice(generator: Random, items: Sequence[Any]) -> Any:
    return items[int(generator.random() * len(items))]  # `choice` may differ in another Python


def _without(row: Row, place: int) -> Row:
    return row[:place] + row[place + 1 :]


def _with_simpler_tiles(rows: Matrix) -> list[Matrix]:
    """List the boards with one row emptied, one cell emptied or lowered, or many tiles lowered."""
    tiles = sorted(set(sum(rows, ())) - {0})
    swaps = [{tile: tile // 2 for tile in tiles if tile > 2}]
    swaps += [{tile: 2**rank for rank, tile in enumerate(tiles, 1)}]
    swaps += [{tile: lower} for tile in tiles if tile > 2 for lower in (2, tile // 2)]
    simpler = [tuple(tuple(swap.get(tile, tile) for tile in row) for row in rows) for swap in swaps]
    for number, row in enumerate(rows):
        edits = [(0,) * len(row)]
        for place, tile in enumerate(row):
            edits += [(*row[:place], low, *row[place + 1 :]) for low in (0, 2) if low < tile]
        simpler += [(*rows[:number], edit, *rows[number + 1 :]) for edit in edits]
    return simpler
