"""Where everything is at each moment of a move or a win. Pure arithmetic: no clock or drawing."""

import math
from collections import Counter
from typing import NamedTuple

from model.board import Board
from model.play.paths import Motion
from view.animated.geometry import Point, Rect, turned
from view.pages.page import Page

SLIDE, POP, TURN, FLOAT = 0.1, 0.2, 0.5, 0.6
"""The seconds that tiles slide, then pop or grow; that the board turns; that points float."""

WIN = 2.2
"""The seconds that a win is celebrated."""


class Moment(NamedTuple):
    """How far the animations have got.

    Attributes:
        motion: The move that is under way, if one is.
        seconds: How long ago it began.
        since_win: How long ago the game was won.
        animated: False if the player wants nothing to move.
    """

    motion: Motion | None = None
    seconds: float = 0
    since_win: float = math.inf
    animated: bool = True

    @property
    def settled(self) -> bool:
        """True if the picture will now stay as it is."""
        return self.motion is None and self.since_win >= WIN


class Timeline:
    """Remembers when the last move began, and when the game was won."""

    def __init__(self, animated: bool) -> None:
        self._animated = animated
        self._motion: Motion | None = None
        self._moved_at = self._won_at = -math.inf

    def follow(self, old: Page, new: Page, now: float) -> None:
        """Start whatever leads from one page to the next. A win goes on through later moves."""
        if new.motion or new.board != old.board:
            self._motion, self._moved_at = new.motion if self._animated else None, now
        if new.banner != old.banner:
            just_happened = new.motion and new.banner and not new.banner.final and not old.banner
            self._won_at = now if just_happened else -math.inf

    def moment(self, now: float) -> Moment:
        """Say how things stand at a time."""
        seconds = now - self._moved_at
        motion = self._motion if self._motion and seconds < duration(self._motion) else None
        return Moment(motion, seconds, now - self._won_at, self._animated)


class Sprite(NamedTuple):
    """A tile in a cell, larger or smaller than usual if it is popping up."""

    tile: int
    row: int
    column: int
    scale: float = 1


class Group(NamedTuple):
    """Tiles that move as one, and how many cells they have come from their own."""

    sprites: tuple[Sprite, ...]
    down: float = 0
    across: float = 0


class Scene(NamedTuple):
    """The board at one moment.

    Attributes:
        resting: The tiles that stand still, and so need not be drawn again.
        moving: The others.
        angle: How far the whole board is turned, in degrees clockwise.
    """

    resting: tuple[Sprite, ...]
    moving: tuple[Group, ...] = ()
    angle: float = 0


def duration(motion: Motion) -> float:
    """Return the seconds until nothing moves any more."""
    return max(TURN if motion.turns else SLIDE + POP, FLOAT if motion.points else 0)


def scene(board: Board, motion: Motion | None, seconds: float) -> Scene:
    """Show a board that many seconds into the motion that leads to it.

    Examples:
        >>> from model.play.paths import TilePath
        >>> motion = Motion((TilePath(2, source=(0, 0), target=(0, 1)),))
        >>> scene(Board([[0, 2], [0, 0]]), motion, SLIDE / 2).moving
        (Group(sprites=(Sprite(tile=2, row=0, column=0, scale=1),), down=0.0, across=0.75),)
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


def confetti(source: Point, area: Rect, seconds: float) -> list[tuple[Point, float, float]]:
    """List the scraps of a win, each as its place, its side and its angle.

    They burst from a point, drift to the middle of the area, fall, and shrink to nothing.
    """
    share = min(max(seconds - SLIDE, 0) / (WIN - SLIDE), 1)
    flown = 1 - (1 - share) ** 5
    x = source[0] + (area.centre[0] - source[0]) * flown
    y = source[1] + (area.centre[1] - source[1]) * flown + area.height * (share**2 - flown / 2) / 4
    scraps = []
    for number in range(60 if 0 < share < 1 else 0):
        # Steps of 137.5 degrees spread them evenly, like the seeds of a sunflower.
        reach = 0.6 * area.width * math.sqrt((number + 1) / 60)
        across, down = turned((reach * flown, 0), 137.5 * number)
        side = (9 + number % 7) * min(1, 3 * (1 - share))
        scraps.append(((x + across, y + down), side, 40 * number + 500 * share))
    return scraps


def _ease(share: float) -> float:
    """Start fast, so that a key is answered at once, and arrive gently."""
    return 1 - (1 - share) ** 2


def _sliding(motion: Motion, share: float) -> Scene:
    by_journey: dict[tuple[int, int], list[Sprite]] = {}
    for tile, (row, column), (to_row, to_column) in motion.paths:
        journey = to_row - row, to_column - column
        by_journey.setdefault(journey, []).append(Sprite(tile, row, column))
    resting = by_journey.pop((0, 0), [])
    groups = [
        Group(tuple(sprites), down * share, across * share)
        for (down, across), sprites in by_journey.items()
    ]
    return Scene(tuple(resting), tuple(groups))


def _popping(tiles: tuple[Sprite, ...], motion: Motion, share: float) -> Scene:
    arrivals = Counter(path.target for path in motion.paths)
    scales = {0: 0.2 + 0.8 * _ease(share), 2: 1 + 0.14 * math.sin(math.pi * share)}  # new, merged
    resting, moving = [], []
    for sprite in tiles:
        scale = scales.get(arrivals[sprite.row, sprite.column])
        if scale is None:
            resting.append(sprite)
        else:
            moving.append(sprite._replace(scale=round(25 * scale) / 25))  # few sizes to make
    return Scene(tuple(resting), (Group(tuple(moving)),))
