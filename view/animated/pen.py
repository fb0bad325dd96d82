"""Draw boxes, tiles, lines and text with a turtle. Places and lengths are in page units."""

import tkinter
import turtle
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, Literal

from view.animated import smooth
from view.animated.fonts import Fonts
from view.animated.geometry import Point, Rect, Viewport, rotated
from view.pages.theme import Colour, Theme

Align = Literal["left", "center", "right"]
"""Where text goes in its rectangle."""

LINE_SPACING = 1.3
"""The distance between two lines of text, as a multiple of its size."""


class Drawing:
    """The canvas items that were drawn together, so that they can be moved or erased together."""

    def __init__(self, canvas: tkinter.Canvas) -> None:
        self._canvas = canvas
        self.items: list[int] = []
        self.pictures: list[turtle.Shape] = []  # Tk blanks a picture when Python frees it
        self._offset = (0, 0)

    def shift(self, x: int, y: int) -> None:
        """Show the drawing this many pixels from where it was drawn."""
        (old_x, old_y), self._offset = self._offset, (x, y)
        if (x, y) != (old_x, old_y):
            for item in self.items:
                self._canvas.move(item, x - old_x, y - old_y)

    def bring_to_front(self) -> None:
        """Put the drawing over everything else on the canvas."""
        for item in self.items:
            self._canvas.tag_raise(item)

    def erase(self) -> None:
        """Remove the drawing from the canvas."""
        self._canvas.delete(*self.items)


class Pen:
    """A hidden turtle. It stamps shapes, which is several times faster than tracing them.

    Attributes:
        viewport: Converts page units to pixels.
        theme: The colours in use.
    """

    def __init__(self, screen: turtle.TurtleScreen, canvas: tkinter.Canvas, theme: Theme) -> None:
        self.viewport, self.theme = Viewport(1, 0, 0), theme
        self._screen, self._canvas, self._fonts = screen, canvas, Fonts(canvas)
        # Making a picture takes far longer than stamping it, so the latest ones are cached.
        self._rounded_box = lru_cache(160)(lambda *shape: self._load(smooth.rounded_box(*shape)))
        self._line = lru_cache(8)(lambda *shape: self._load(smooth.line(*shape)))
        self._turtle: Any = turtle.RawTurtle(screen, "square", undobuffersize=1, visible=False)
        self._turtle.resizemode("user")  # so that an outline may be thick
        self._turtle.setheading(90)  # a shape is drawn as given when its turtle faces up
        # Every shape is registered under this one name in turn, so that turtle keeps only one.
        screen.register_shape("stamp", ((0, 0), (0, 1), (1, 0)))
        self._turtle.shape("stamp")
        self._colour, self._drawing = "", Drawing(canvas)

    def start_drawing(self) -> Drawing:
        """Return a new `Drawing`, which collects everything that is drawn from now on."""
        self._drawing = Drawing(self._canvas)
        return self._drawing

    def box(self, rect: Rect, colour: Colour, radius: float = 8, behind: Colour = "") -> None:
        """Fill a rectangle with round corners: four discs, and a polygon that joins them.

        Give the colour `behind` it if that is known, since Tk then draws the corners faster.
        """
        left, top = self.viewport.to_pixels(rect.x, rect.y)
        far_x, far_y = self.viewport.to_pixels(rect.x + rect.width, rect.y + rect.height)
        width, height = max(far_x - left, 1), max(far_y - top, 1)
        edge = min(round(radius * self.viewport.scale), width // 2, height // 2)
        if edge:
            disc = self._rounded_box(2 * edge, 2 * edge, edge, colour, behind)
            for x in {left + edge, left + width - edge}:
                for y in {top + edge, top + height - edge}:
                    self._stamp(disc, x, y)
        right, bottom = left + width - 1, top + height - 1
        if edge == 0 or max(width, height) > 2 * edge + 1:  # otherwise it is only a disc
            upper = [(left, top + edge), (left + edge, top), (right - edge, top)]
            lower = [(right, bottom - edge), (right - edge, bottom), (left + edge, bottom)]
            corners = [*upper, (right, top + edge), *lower, (left, bottom - edge)]
            self._stamp_polygon(corners, colour)

    def tile(
        self, rect: Rect, colour: Colour, radius: float, behind: Colour, blur: float = 0
    ) -> None:
        """Fill a small square with round corners in one stamp, which is faster than `box`."""
        side, edge = self.viewport.pixels(rect.width), self.viewport.pixels(radius)
        picture = self._rounded_box(side, side, edge, colour, behind, self.viewport.pixels(blur))
        self._stamp(picture, *self.viewport.to_pixels(*rect.centre))

    def rotated_square(self, rect: Rect, colour: Colour, radius: float, degrees: float) -> None:
        """Fill a square that is rotated clockwise. Tk cannot rotate a picture, so use a polygon."""
        # A smaller square with a thick outline has round corners.
        reach = rect.width / 2 - radius
        x, y = rect.centre
        corners = [rotated((reach, reach), degrees + quarter) for quarter in (0, 90, 180, 270)]
        pixels = [self.viewport.to_pixels(x + across, y + down) for across, down in corners]
        self._stamp_polygon(pixels, colour, outline=self.viewport.pixels(2 * radius))

    def polygon(self, corners: Sequence[Point], colour: Colour) -> None:
        """Fill a shape with straight sides."""
        self._stamp_polygon([self.viewport.to_pixels(*corner) for corner in corners], colour)

    def line(self, points: Sequence[Point], colour: Colour, thickness: float) -> None:
        """Draw an anti-aliased line through some points."""
        across, down = [x for x, _ in points], [y for _, y in points]
        bounds = Rect(min(across), min(down), max(across) - min(across), max(down) - min(down))
        scale = self.viewport.scale
        margin = thickness + 3 / scale
        x, y, width, height = bounds.inset(-margin, -margin)
        inside = tuple(((a - x) * scale, (b - y) * scale) for a, b in points)
        wide, high = self.viewport.pixels(width), self.viewport.pixels(height)
        picture = self._line(wide, high, inside, thickness * scale, colour)
        left, top = self.viewport.to_pixels(x, y)
        self._stamp(picture, left + wide // 2, top + high // 2)

    def text(
        self,
        rect: Rect,
        text: str,
        size: float,
        colour: Colour,
        align: Align = "left",
        bold: bool = False,
    ) -> None:
        """Write one line. If it is too wide for the rectangle, shrink it and then cut it short."""
        if not text:
            return
        pixels, max_width = self.viewport.pixels(size), self.viewport.pixels(rect.width)
        text, font = self._fonts.fit(text, pixels, bold, max_width)
        across = {"left": 0, "center": 0.5, "right": 1}[align]
        x, y = self.viewport.to_pixels(rect.x + across * rect.width, rect.y + rect.height / 2)
        self._go(x + 1, y + self._fonts.height(font) // 2)  # turtle writes above, and 1 pixel left
        if colour != self._colour:
            self._colour = colour
            self._turtle.pen(pencolor=colour)
        self._turtle.write(text, align=align, font=font)
        self._drawing.items.append(self._turtle.items.pop())

    def paragraph(
        self,
        rect: Rect,
        text: str,
        size: float,
        colour: Colour,
        align: Align = "left",
        bold: bool = False,
    ) -> None:
        """Write wrapped text, in a smaller size if it would not fit the rectangle."""
        while self.paragraph_height(text, size, rect.width, bold) > rect.height and size > 9:
            size -= 1
        top = (rect.height - self.paragraph_height(text, size, rect.width, bold)) / 2
        for number, line in enumerate(self._wrap(text, size, rect.width, bold)):
            strip = rect.strip(top + number * size * LINE_SPACING, size * LINE_SPACING)
            self.text(strip, line, size, colour, align, bold)

    def width(self, text: str, size: float, bold: bool = False) -> float:
        """Return the width that a line needs."""
        font = self._fonts.font(self.viewport.pixels(size), bold)
        return (self._fonts.width(text, font) + 1) / self.viewport.scale

    def paragraph_height(self, text: str, size: float, width: float, bold: bool = False) -> float:
        """Return the height that a paragraph needs."""
        return len(self._wrap(text, size, width, bold)) * size * LINE_SPACING

    def _wrap(self, text: str, size: float, width: float, bold: bool) -> list[str]:
        return self._fonts.wrap(text, self.viewport.pixels(size), bold, self.viewport.pixels(width))

    def _load(self, png: bytes) -> turtle.Shape:
        picture = tkinter.PhotoImage(master=self._canvas, data=png, format="png")
        return turtle.Shape("image", picture)

    def _go(self, x: int, y: int) -> None:
        # A turtle's y grows upwards. `goto` would do the same, but is slow: it records an undo.
        self._turtle._position = turtle.Vec2D(x, -y)

    def _stamp(self, shape: turtle.Shape, x: int, y: int) -> None:
        self._screen.register_shape("stamp", shape)
        self._go(x, y)
        self._turtle.stamp()
        self._drawing.items.append(self._turtle.stampItems.pop())
        self._drawing.pictures.append(shape)

    def _stamp_polygon(self, corners: Sequence[Point], colour: Colour, outline: int = 1) -> None:
        self._colour = colour
        self._turtle.pen(pencolor=colour, fillcolor=colour, outline=outline)
        self._stamp(turtle.Shape("polygon", tuple((x, -y) for x, y in corners)), 0, 0)
