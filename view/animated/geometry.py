"""Rectangles on the page, the cells of a board, and how the page fits a window.

The page is measured in its own units, with y growing downwards. A `Viewport` scales it to
the window, so most of the drawing code never deals in pixels.
"""

import math
from typing import NamedTuple

Point = tuple[float, float]
"""An x and a y: across and down."""


class Rect(NamedTuple):
    """A rectangle on the page."""

    x: float
    y: float
    width: float
    height: float

    @classmethod
    def around(cls, centre: Point, width: float, height: float) -> "Rect":
        """Make a rectangle with its middle at a point."""
        return cls(centre[0] - width / 2, centre[1] - height / 2, width, height)

    @property
    def centre(self) -> Point:
        """The point in its middle."""
        return self.x + self.width / 2, self.y + self.height / 2

    def inset(self, across: float, down: float) -> "Rect":
        """Return this with its sides moved inwards, or outwards for a negative amount."""
        x, y, width, height = self
        return Rect(x + across, y + down, width - 2 * across, height - 2 * down)

    def strip(self, down: float, height: float) -> "Rect":
        """Return a horizontal strip of this that starts `down` from its top."""
        return Rect(self.x, self.y + down, self.width, height)

    def below(self, down: float) -> "Rect":
        """Return the part of this that is more than `down` from its top."""
        return self.strip(down, self.height - down)

    def bottom_strip(self, height: float) -> "Rect":
        """Return a horizontal strip along the bottom of this."""
        return self.strip(self.height - height, height)

    def part(self, start: float, end: float) -> "Rect":
        """Return a vertical strip of this. `start` and `end` are fractions of its width."""
        return Rect(self.x + start * self.width, self.y, (end - start) * self.width, self.height)

    def split(self, count: int, gap: float = 8) -> list["Rect"]:
        """Divide it into equal pieces, side by side.

        Examples:
            >>> Rect(0, 0, 28, 5).split(2)[1]
            Rect(x=18.0, y=0, width=10.0, height=5)
        """
        step = (self.width + gap) / max(count, 1)
        return [Rect(self.x + n * step, self.y, step - gap, self.height) for n in range(count)]

    def contains(self, x: float, y: float) -> bool:
        """Return True if a point is inside."""
        return 0 <= x - self.x <= self.width and 0 <= y - self.y <= self.height


def rotated(point: Point, degrees: float) -> Point:
    """Rotate a point clockwise about (0, 0).

    Examples:
        >>> [round(part) for part in rotated((5, 0), 90)]  # from right to down
        [0, 5]
    """
    if degrees == 0:
        return point
    x, y = point
    cosine, sine = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    return x * cosine - y * sine, x * sine + y * cosine


class Viewport(NamedTuple):
    """Where the page is in a window: the pixels in one unit, and the page's top left pixel."""

    scale: float
    left: int
    top: int

    @classmethod
    def fitting(cls, page: Rect, width: int, height: int) -> "Viewport":
        """Make a page as large as a window allows, and centre it."""
        scale = max(min(width / page.width, height / page.height), 0.05)
        spare_x, spare_y = width - page.width * scale, height - page.height * scale
        return cls(scale, round(spare_x / 2), round(spare_y / 2))

    def pixels(self, length: float) -> int:
        """Return a length in whole pixels, at least one."""
        return max(round(length * self.scale), 1)

    def to_pixels(self, x: float, y: float) -> tuple[int, int]:
        """Convert a point of the page to a pixel of the window."""
        return self.left + round(x * self.scale), self.top + round(y * self.scale)

    def to_page(self, x: int, y: int) -> Point:
        """Convert a pixel of the window to a point of the page."""
        return (x - self.left) / self.scale, (y - self.top) / self.scale


class Grid(NamedTuple):
    """The cells of a board, in an area of the page, rotated by some degrees clockwise."""

    area: Rect
    size: int
    angle: float = 0

    @property
    def side(self) -> float:
        """The length of the board's side. A rotating board shrinks to stay inside its area."""
        across, down = rotated((1, 0), self.angle)
        return self.area.width / (abs(across) + abs(down))

    @property
    def gap(self) -> float:
        """The space between two cells. A cell is eight times as wide."""
        return self.side / (self.size * 9 + 1)

    @property
    def step(self) -> float:
        """The distance from one cell to the next."""
        return 9 * self.gap

    def cell(self, row: int, column: int, scale: float = 1) -> Rect:
        """Return the square of a tile."""
        step, middle = self.step, (self.size - 1) / 2
        across, down = rotated(((column - middle) * step, (row - middle) * step), self.angle)
        (x, y), side = self.area.centre, 8 / 9 * step * scale
        return Rect.around((x + across, y + down), side, side)
