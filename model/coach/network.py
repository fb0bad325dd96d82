"""The learned evaluator for 4x4: an n-tuple network.

A *shape* is five cells. The five tiles on it pick one weight out of a table,
and the value of a position is the sum of the weights picked by every shape in
each of the board's 8 symmetries. The sum estimates the points still to come.
"""

import struct
import sys
import zlib
from array import array
from collections.abc import Iterable, Sequence
from functools import lru_cache, partial
from operator import itemgetter
from pathlib import Path

from model.coach.search import Evaluator
from model.standard.tiles import Matrix, Row, rotate

Shape = tuple[int, ...]
"""Cells, by their numbers in `CELLS`."""

CELLS = ((0, 1, 2, 3), (4, 5, 6, 7), (8, 9, 10, 11), (12, 13, 14, 15))
"""The number of each cell."""

SHAPES = (
    (0, 1, 2, 3, 4),
    (4, 5, 6, 7, 8),
    (0, 1, 2, 4, 5),
    (4, 5, 6, 8, 9),
    (0, 1, 2, 3, 5),
    (1, 2, 4, 5, 6),
)
"""The shapes that the weights were trained for."""

SYMMETRIES = 8
"""The 4 turns of the board, and the 4 turns of its mirror image."""

UNIT = 64
"""A stored weight is multiplied by this to give points."""

LARGEST = 2**15
"""The largest tile that has a digit of its own."""

WEIGHTS = Path(__file__).with_name("weights.bin")
"""The shipped weights: little-endian 16-bit numbers, packed with zlib."""


def digit(tile: int) -> int:
    """Return a tile's hexadecimal digit: its exponent, up to 15.

    Examples:
        >>> [digit(tile) for tile in (0, 2, 2048, 2**40)]
        [0, 1, 11, 15]
    """
    return min((tile >> 1).bit_length(), 15)


def placements(shapes: Sequence[Shape]) -> list[Shape]:
    """List the cells that each shape covers on the 4 turns of the board and of its mirror image.

    Examples:
        >>> placements([(0, 1)])
        [(0, 1), (12, 8), (15, 14), (3, 7), (12, 13), (0, 4), (3, 2), (15, 11)]
    """
    views = [sum(rotate(cells, turns), ()) for cells in (CELLS, CELLS[::-1]) for turns in range(4)]
    return [tuple(view[cell] for cell in shape) for shape in shapes for view in views]


PLACEMENTS = tuple(placements(SHAPES))
"""Every shape in every symmetry. The 8 placements of a shape share its table."""

TABLE = 16 ** len(SHAPES[0])
"""The number of weights in one shape's table."""

WEIGHT_COUNT = len(SHAPES) * TABLE
"""The number of weights in all the tables, which are stored one after another."""


def unpack(path: Path) -> Sequence[int]:
    """Read the whole numbers in a weights file.

    Raises:
        OSError: If it is missing.
        ValueError: If it is damaged.
    """
    try:
        weights = array("h", zlib.decompress(path.read_bytes()))
    except zlib.error as error:
        raise ValueError(f"{path.name} does not unpack") from error
    if len(weights) != WEIGHT_COUNT:
        raise ValueError(f"{path.name} has {len(weights)} weights, not {WEIGHT_COUNT}")
    if sys.byteorder == "big":
        weights.byteswap()
    return weights


def load(path: Path = WEIGHTS) -> Evaluator:
    """Make the evaluator from a weights file. It raises what `unpack` does."""
    return Evaluator(partial(_points_to_come, unpack(path)), per_point=1)


def _points_to_come(weights: Sequence[int], matrix: Matrix) -> float:
    steps = total(weights, matrix)
    return UNIT * steps if steps > 0 else 1  # any position is better than a lost game


def total(weights: Sequence[int], matrix: Matrix) -> int:
    """Add up the weight that each placement picks.

    A weight's index is the start of its table, plus a part from each row. For speed, a row's
    parts of all the indexes are packed into one long integer, so four additions give them all.
    """
    packed = _TABLE_STARTS + sum(map(_packed_parts, CELLS, matrix))
    indexes = _INDEXES.unpack(packed.to_bytes(_INDEXES.size, "little"))
    picked: tuple[int, ...] = itemgetter(*indexes)(weights)
    return sum(picked)


def _place_value(cell: int, placement: Shape) -> int:
    """Return what a 1 in a cell adds to a placement's index.

    The placement's tiles are read as the digits of one hexadecimal number.

    Examples:
        >>> [_place_value(cell, (4, 5, 6)) for cell in (4, 5, 6, 7)]
        [256, 16, 1, 0]
    """
    if cell not in placement:
        return 0
    digits_after = len(placement) - 1 - placement.index(cell)
    return int(16**digits_after)


@lru_cache(maxsize=2**15)
def _packed_parts(cells: Shape, row: Row) -> int:
    """Return what the tiles of one row add to each index."""
    return sum(digit(tile) * _PLACE_VALUES[cell] for cell, tile in zip(cells, row))


def _packed(numbers: Iterable[int]) -> int:
    """Pack a number for each placement into one long integer."""
    return int.from_bytes(_INDEXES.pack(*numbers), "little")


_INDEXES = struct.Struct(f"<{len(PLACEMENTS)}I")
_TABLE_STARTS = _packed(table * TABLE for table in range(len(SHAPES)) for _ in range(SYMMETRIES))
_PLACE_VALUES = [_packed(_place_value(cell, one) for one in PLACEMENTS) for cell in range(16)]
