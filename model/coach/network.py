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
from functools import lru_cache
from operator import itemgetter
from pathlib import Path

import utils
from utils import Matrix, Row

Shape = tuple[int, ...]
"""Cells, by their numbers in `CELLS`."""

CELLS = ((0, 1, 2, 3), (4, 5, 6, 7), (8, 9, 10, 11), (12, 13, 14, 15))
"""The number of each cell."""

SHAPES = ((0, 1, 2, 3, 4), (4, 5, 6, 7, 8), (0, 1, 2, 4, 5), (4, 5, 6, 8, 9))
"""The shapes that the shipped weights belong to."""

UNIT = 16
"""The points that one step of a stored weight stands for."""

WEIGHTS = Path(__file__).with_name("weights.bin")
"""The shipped weights: little-endian 16-bit numbers, packed with zlib."""


def digit(tile: int) -> int:
    """Give a tile's hexadecimal digit: its exponent, up to 15.

    Examples:
        >>> [digit(tile) for tile in (0, 2, 2048, 2**40)]
        [0, 1, 11, 15]
    """
    return min(max(tile.bit_length() - 1, 0), 15)


def placements(shapes: Sequence[Shape]) -> list[Shape]:
    """List the cells that each shape covers on the 4 turns of the board and of its mirror image.

    Examples:
        >>> placements([(0, 1)])
        [(0, 1), (12, 8), (15, 14), (3, 7), (12, 13), (15, 11), (3, 2), (0, 4)]
    """
    views = [sum(utils.rotate(cells, turns), ()) for cells in (CELLS, CELLS[::-1]) for turns in range(4)]
    return [tuple(view[cell] for cell in shape) for shape in shapes for view in views]


def pack(points: Iterable[float]) -> bytes:
    """Turn learned weights into the bytes of a weights file."""
    weights = array("h", (max(-32768, min(round(value / UNIT), 32767)) for value in points))
    if sys.byteorder == "big":
        weights.byteswap()
    return zlib.compress(weights, 9)
