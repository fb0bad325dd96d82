"""Where each tile is at each moment of a move. Pure arithmetic: no clock and no drawing."""

import math
from collections import Counter
from typing import NamedTuple

from model.board import Board
from model.paths import Motion

SLIDE, POP, TURN, FLOAT = 0.1, 0.2, 0.5, 0.6
"""The seconds that tiles slide, then pop or grow; that the board turns; that points float."""


class Sprite(NamedTuple):
    """A tile on its way. Its row and column may lie between cells."""

    tile: int
    row: float
    column: float
    scale: float = 1


class Scene(NamedTuple):
    """The board at one moment.

    Attributes:
        resting: The tiles that stand still, and so need not be drawn again.
        moving: The others.
        angle: How far the whole board is turned, in degrees clockwise.
    """

    resting: tuple[Sprite, ...]
    moving: tuple[Sprite, ...] = ()
    angle: float = 0


def duration(motion: Motion) -> float:
    """Give the seconds until nothing moves any more."""
    return max(TURN if motion.turns else SLIDE + POP, FLOAT if motion.points else 0)


def scene(board: Board, motion: Motion | None, seconds: float) -> Scene:
    """Show a board that many seconds into the motion that leads to it.

    Examples:
        >>> from model.paths import Path
        >>> motion = Motion((Path(2, source=(0, 0), target=(0, 1)),))
        >>> scene(Board([[0, 2], [0, 0]]), motion, SLIDE / 2).moving
        (Sprite(tile=2, row=0.0, column=0.75, scale=1),)
    """
    tiles = tuple(
        Sprite(tile, row, column)
        for row, cells in enumerate(board.matrix)
        for column, tile in enumerate(cells)
        if tile
    )
    if motion is None:
        return Scene(tiles)
    if motion.turns:
        return Scene(tiles, angle=-90 * motion.turns * (1 - _ease(min(seconds / TURN, 1))))
    popping = seconds - SLIDE if motion.paths else seconds
    if popping < 0:
        return _sliding(motion, _ease(seconds / SLIDE))
    return _popping(tiles, motion, popping / POP) if popping < POP else Scene(tiles)


def _ease(share: float) -> float:
    """Start fast, so that a key is answered at once, and arrive gently."""
    return 1 - (1 - share) ** 2


def _sliding(motion: Motion, share: float) -> Scene:
    resting, moving = [], []
    for tile, (row, column), target in motion.paths:
        if (row, column) == target:
            resting.append(Sprite(tile, row, column))
        else:
            down, across = target[0] - row, target[1] - column
            moving.append(Sprite(tile, row + down * share, column + across * share))
    return Scene(tuple(resting), tuple(moving))


def _popping(tiles: tuple[Sprite, ...], motion: Motion, share: float) -> Scene:
    arrivals = Counter(path.target for path in motion.paths)
    scales = {0: 0.2 + 0.8 * _ease(share), 2: 1 + 0.14 * math.sin(math.pi * share)}  # new, merged
    resting, moving = [], []
    for sprite in tiles:
        scale = scales.get(arrivals[int(sprite.row), int(sprite.column)])
        if scale is None:
            resting.append(sprite)
        else:
            moving.append(sprite._replace(scale=scale))
    return Scene(tuple(resting), tuple(moving))
