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

CONFETTI_PIECES = 60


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
            self._motion = motion if self._animated else None
            self._moved_at = now
        if new.banner != old.banner:
            is_a_win = new.banner and not new.banner.final
            just_happened = is_a_win and motion and not old.banner
            self._won_at = now if just_happened else -math.inf

    def moment(self, now: float) -> Moment:
        """Return the progress of the animations at a time."""
        seconds = now - self._moved_at
        motion = self._motion
        if motion and seconds >= duration(motion):
            motion = None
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
    pop_seconds = seconds - SLIDE_SECONDS if motion.paths else seconds
    if pop_seconds < 0:
        return _sliding(motion, seconds / SLIDE_SECONDS)
    if pop_seconds < POP_SECONDS:
        return _popping(resting, motion, pop_seconds / POP_SECONDS)
    return resting


def angle(motion: Motion | None, seconds: float) -> float:
    """Return how far the whole board is rotated some seconds into a motion, in degrees."""
    if motion is None:
        return 0
    share = min(seconds / TURN_SECONDS, 1)
    still_to_turn = 1 - _ease(share)
    return -90 * motion.turns * still_to_turn


def confetti(source: Point, area: Rect, seconds: float) -> list[tuple[Point, float, float]]:
    """List the pieces of confetti, each as its centre, the length of its side, and its angle.

    They burst from a point, drift to the middle of the area, fall, and shrink to nothing.
    """
    share = (seconds - SLIDE_SECONDS) / (WIN_SECONDS - SLIDE_SECONDS)
    if not 0 < share < 1:
        return []
    spread = 1 - (1 - share) ** 5  # from 0 to 1, very fast at first
    fall = area.height * (share**2 - spread / 2) / 4  # up at first, and then down
    scale = min(1, 3 * (1 - share))  # they shrink in the last third of the time
    source_x, source_y = source
    middle_x, middle_y = area.centre
    x = source_x + (middle_x - source_x) * spread
    y = source_y + (middle_y - source_y) * spread + fall
    pieces = []
    for number in range(CONFETTI_PIECES):
        # Steps of 137.5 degrees spread them evenly, like the seeds of a sunflower.
        distance = 0.6 * area.width * math.sqrt((number + 1) / CONFETTI_PIECES)
        across, down = rotated((distance * spread, 0), 137.5 * number)
        centre = (x + across, y + down)
        side = (9 + number % 7) * scale
        spin = 40 * number + 500 * share
        pieces.append((centre, side, spin))
    return pieces


def _ease(share: float) -> float:
    """Convert a share of the time to a share of the distance: fast at first, and then slower."""
    return 1 - (1 - share) ** 2


def _sliding(motion: Motion, share: float) -> list[Sprite]:
    """Put each tile part of the way along its path."""
    travelled = _ease(share)
    sliding = []
    for tile, (row, column), (to_row, to_column) in motion.paths:
        across = (to_column - column) * travelled
        down = (to_row - row) * travelled
        sliding.append(Sprite(tile, (row, column), offset=(across, down)))
    return sliding


def _popping(resting: list[Sprite], motion: Motion, share: float) -> list[Sprite]:
    """Make a new tile grow and a merged one swell. Those come last, so they are drawn on top."""
    arrivals = Counter(path.target for path in motion.paths)
    scaled = []
    for sprite in resting:
        scale = 1.0
        if arrivals[sprite.cell] == 0:  # a new tile
            scale = 0.2 + 0.8 * _ease(share)
        elif arrivals[sprite.cell] == 2:  # a merged tile
            scale = 1 + 0.14 * math.sin(math.pi * share)
        # Each size needs a picture of its own, so the scale is rounded to one of a few steps.
        rounded = round(25 * scale) / 25
        scaled.append(sprite._replace(scale=rounded))
    return sorted(scaled, key=lambda sprite: sprite.scale != 1)
