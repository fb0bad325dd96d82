"""Calculate where things are during an animation. Nothing here draws or reads a clock."""

import math
from collections import Counter
from typing import NamedTuple

from model.board import Board, Cell
from model.play.paths import Motion
from view.animated.geometry import Point, Rect, rotated
from view.pages.page import Page

SLIDE_SECONDS, POP_SECONDS = 0.1, 0.2
"""How long the tiles slide, and then how long a merged tile swells and a new one grows."""

TURN_SECONDS, GAIN_SECONDS, WIN_SECONDS = 0.5, 0.6, 2.2
"""How long the board rotates, a move's points show above the score, and confetti falls."""


class Moment(NamedTuple):
    """The progress of the animations at one time.

    Attributes:
        motion: The move that is being animated, or None.
        seconds: How long ago that move began.
        since_win: How long ago the game was won.
        animated: False if the player has turned animation off.
    """

    motion: Motion | None = None
    seconds: float = 0
    since_win: float = math.inf
    animated: bool = True

    @property
    def finished(self) -> bool:
        """True if every animation has ended."""
        return self.motion is None and self.since_win >= WIN_SECONDS


class Timeline:
    """Remembers when the last move began, and when the game was won."""

    def __init__(self, animated: bool) -> None:
        self._animated = animated
        self._motion: Motion | None = None
        self._moved_at = self._won_at = -math.inf

    def follow(self, old: Page, new: Page, now: float) -> None:
        """Start the animations that lead to a new page. Later moves do not stop the confetti."""
        motion = new.timing.motion
        if motion or new.board != old.board:
            self._motion, self._moved_at = motion if self._animated else None, now
        if new.banner != old.banner:
            just_happened = motion and new.banner and not new.banner.final and not old.banner
            self._won_at = now if just_happened else -math.inf

    def moment(self, now: float) -> Moment:
        """Return the progress of the animations at a time."""
        seconds = now - self._moved_at
        motion = self._motion if self._motion and seconds < duration(self._motion) else None
        return Moment(motion, seconds, now - self._won_at, self._animated)


class Sprite(NamedTuple):
    """A tile as it is drawn at one moment.

    Attributes:
        tile: Its number.
        cell: The cell that it stands in, or that it is sliding from.
        scale: Its size, as a multiple of the usual size.
        offset: How many cells it has slid, across and down.
    """

    tile: int
    cell: Cell
    scale: float = 1
    offset: Point = (0, 0)


def duration(motion: Motion) -> float:
    """Return the seconds until nothing moves any more."""
    return max(
        TURN_SECONDS if motion.turns else SLIDE_SECONDS + POP_SECONDS,
        GAIN_SECONDS if motion.points else 0,
    )


def sprites(board: Board, motion: Motion | None = None, seconds: float = 0) -> list[Sprite]:
    """List the tiles to draw, some seconds into the motion that leads to `board`.

    Examples:
        >>> from model.play.paths import TilePath
        >>> motion = Motion((TilePath(2, source=(0, 0), target=(0, 1)),))
        >>> sprites(Board([[0, 2], [0, 0]]), motion, SLIDE_SECONDS / 2)
        [Sprite(tile=2, cell=(0, 0), scale=1, offset=(0.75, 0.0))]
    """
    resting = [
        Sprite(tile, (row, column))
        for row, tiles in enumerate(board.matrix)
        for column, tile in enumerate(tiles)
        if tile
    ]
    if motion is None or motion.turns:
        return resting
    popping = seconds - SLIDE_SECONDS if motion.paths else seconds
    if popping < 0:
        share = _ease(seconds / SLIDE_SECONDS)
        return [
            Sprite(tile, (row, column), 1, ((to_column - column) * share, (to_row - row) * share))
            for tile, (row, column), (to_row, to_column) in motion.paths
        ]
    return _popping(resting, motion, popping / POP_SECONDS) if popping < POP_SECONDS else resting


def angle(motion: Motion | None, seconds: float) -> float:
    """Return how far the whole board is rotated some seconds into a motion, in degrees."""
    return -90 * motion.turns * (1 - _ease(min(seconds / TURN_SECONDS, 1))) if motion else 0


def confetti(source: Point, area: Rect, seconds: float) -> list[tuple[Point, float, float]]:
    """List the pieces of confetti, each as its centre, the length of its side, and its angle.

    They burst from a point, drift to the middle of the area, fall, and shrink to nothing.
    """
    share = min(max(seconds - SLIDE_SECONDS, 0) / (WIN_SECONDS - SLIDE_SECONDS), 1)
    spread = 1 - (1 - share) ** 5
    x = source[0] + (area.centre[0] - source[0]) * spread
    fall = area.height * (share**2 - spread / 2) / 4
    y = source[1] + (area.centre[1] - source[1]) * spread + fall
    pieces = []
    for number in range(60 if 0 < share < 1 else 0):
        # Steps of 137.5 degrees spread them evenly, like the seeds of a sunflower.
        distance = 0.6 * area.width * math.sqrt((number + 1) / 60)
        across, down = rotated((distance * spread, 0), 137.5 * number)
        side = (9 + number % 7) * min(1, 3 * (1 - share))
        pieces.append(((x + across, y + down), side, 40 * number + 500 * share))
    return pieces


def _ease(share: float) -> float:
    """Convert a share of the time to a share of the distance: fast at first, and then slower."""
    return 1 - (1 - share) ** 2


def _popping(resting: list[Sprite], motion: Motion, share: float) -> list[Sprite]:
    """Make a new tile grow and a merged one swell. Those come last, so they are drawn on top."""
    arrivals = Counter(path.target for path in motion.paths)
    scales = {0: 0.2 + 0.8 * _ease(share), 2: 1 + 0.14 * math.sin(math.pi * share)}  # by arrivals
    # Each size needs a picture of its own, so the scale is rounded to one of a few steps.
    scaled = [
        sprite._replace(scale=round(25 * scales.get(arrivals[sprite.cell], 1)) / 25)
        for sprite in resting
    ]
    return sorted(scaled, key=lambda sprite: sprite.scale != 1)
