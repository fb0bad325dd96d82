"""A turtle that draws boxes, lines and text on the page, and layers of such turtles."""

import turtle
from collections.abc import Callable, Sequence
from typing import Concatenate, Literal, ParamSpec

from view.animated.fonts import Fonts
from view.animated.layout import Rect, Viewport
from view.theme import Colour, Theme

Point = tuple[float, float]
"""Across and down."""

Align = Literal["left", "center", "right"]
"""Where text goes in its rectangle."""

LEADING = 1.3
"""The distance between two lines of text, as a multiple of its size."""

_Details = ParamSpec("_Details")


class Paper:
    """What all pens share: the screen, its fonts, and the present scale and colours."""

    def __init__(self, screen: turtle.TurtleScreen, viewport: Viewport, theme: Theme) -> None:
        self.screen = screen
        self.fonts = Fonts(screen.getcanvas())
        self.viewport = viewport
        self.theme = theme
        screen.bgcolor(theme.page)

    def use_theme(self, theme: Theme) -> None:
        """Change the colours for all that is drawn from now on."""
        if theme is not self.theme:
            self.theme = theme
            self.screen.bgcolor(theme.page)


class Pen:
    """A hidden turtle. It stamps shapes, which is several times faster than tracing them."""

    def __init__(self, paper: Paper) -> None:
        self.paper = paper
        self._turtle = turtle.RawTurtle(paper.screen, "square", undobuffersize=1, visible=False)
        self._turtle.penup()
        paper.screen.register_shape("outline", ((0, 0), (0, 1), (1, 0)))
        self._turtle.shape("outline")
        self._turtle.setheading(90)  # a shape is drawn as given when its turtle looks up

    @property
    def theme(self) -> Theme:
        """The colours in use."""
        return self.paper.theme

    def clear(self) -> None:
        """Rub out all that this pen has drawn."""
        self._turtle.clear()

    def box(self, rect: Rect, colour: Colour, radius: float = 6, angle: float = 0) -> None:
        """Fill a rectangle with rounded corners, turned by some degrees clockwise."""
        # It is a smaller rectangle with a thick outline, whose joins are round.
        scale = self.paper.viewport.scale
        width, height = round(rect.width * scale), round(rect.height * scale)
        edge = max(min(round(radius * scale), min(width, height) // 2 - 1), 0)
        middle = complex(width - 1, height - 1) / 2
        inner = middle - complex(edge, edge)
        corners = (inner, -inner.conjugate(), -inner, inner.conjugate())
        turn = 1j ** (angle / 90)  # multiplying by this turns a point about the middle
        self._stamp(rect[:2], [middle + corner * turn for corner in corners], colour, 2 * edge + 1)

    def polygon(self, centre: Point, corners: Sequence[complex], colour: Colour) -> None:
        """Fill a shape. Each corner is `complex(across, down)` from the centre."""
        self._stamp(centre, [corner * self.paper.viewport.scale for corner in corners], colour, 1)

    def line(self, points: Sequence[Point], colour: Colour, width: float = 2) -> None:
        """Join some points."""
        self._turtle.pen(pencolor=colour, pensize=max(round(width * self.paper.viewport.scale), 1))
        for point in points:
            self._go(*self.paper.viewport.to_pixels(*point))
            self._turtle.pendown()
        self._turtle.penup()

    def text(
        self,
        rect: Rect,
        text: str,
        size: float,
        colour: Colour,
        align: Align = "left",
        bold: bool = False,
    ) -> None:
        """Write one line, made smaller and then shorter until it fits the rectangle."""
        fonts, viewport = self.paper.fonts, self.paper.viewport
        pixels, room = round(size * viewport.scale), round(rect.width * viewport.scale)
        text, font = fonts.fit(text, pixels, bold, room)
        across = {"left": 0, "center": 0.5, "right": 1}[align]
        x, y = viewport.to_pixels(rect.x + across * rect.width, rect.y + rect.height / 2)
        self._go(x + 1, y + fonts.height(font) // 2)  # turtle writes above, and 1 pixel left
        self._turtle.pen(pencolor=colour)
        self._turtle.write(text, align=align, font=font)

    def paragraph(
        self, rect: Rect, text: str, size: float, colour: Colour, align: Align = "left"
    ) -> None:
        """Write lines of text, made smaller until they fit the rectangle."""
        while self.depth(text, size, rect.width) > rect.height and size > 9:
            size -= 1
        top = (rect.height - self.depth(text, size, rect.width)) / 2
        for number, line in enumerate(self._wrap(text, size, rect.width)):
            strip = rect.strip(top + number * size * LEADING, size * LEADING)
            self.text(strip, line, size, colour, align)

    def depth(self, text: str, size: float, width: float) -> float:
        """Give the height that a paragraph needs."""
        return len(self._wrap(text, size, width)) * size * LEADING

    def _wrap(self, text: str, size: float, width: float) -> list[str]:
        scale = self.paper.viewport.scale
        return self.paper.fonts.wrap(text, round(size * scale), round(width * scale))

    def _go(self, x: int, y: int) -> None:
        self._turtle.goto(x, -y)  # a turtle's y grows upwards

    def _stamp(self, origin: Point, corners: list[complex], colour: Colour, edge: int) -> None:
        shape = tuple((corner.real, -corner.imag) for corner in corners)
        self.paper.screen.register_shape("outline", shape)  # one name, so shapes never pile up
        self._go(*self.paper.viewport.to_pixels(*origin))
        self._turtle.pen(pencolor=colour, fillcolor=colour, resizemode="user", outline=edge)
        self._turtle.stamp()


class Layers:
    """Drawings that lie one over another. Only those that must be are drawn again.

    For each frame, call `begin`, then `draw` for each layer from the bottom up.
    """

    def __init__(self, paper: Paper, count: int) -> None:
        # A layer's new drawing is made before its old one is rubbed out, by a second
        # pen, because Tk forgets a font that is not on show and is slow to load it again.
        self._pens = [[Pen(paper), Pen(paper)] for _ in range(count)]
        self._shown: list[object] = [None] * count
        self._paper = paper
        self._next, self._covered = 0, False

    def begin(self) -> None:
        """Start again from the bottom layer."""
        self._next, self._covered = 0, False

    def draw(
        self,
        paint: Callable[Concatenate[Pen, _Details], None],
        *details: _Details.args,
        **named: _Details.kwargs,
    ) -> None:
        """Call `paint(pen, *details)`, unless that is on show already with nothing over it."""
        index, wanted = self._next, (paint, details, named, self._paper.viewport, self._paper.theme)
        self._next += 1
        if self._covered or wanted != self._shown[index]:
            old, new = self._pens[index]
            paint(new, *details, **named)
            old.clear()
            self._pens[index].reverse()
            self._shown[index], self._covered = wanted, True  # the newest drawing is on top

    def clear_rest(self) -> None:
        """Empty the layers that this frame has not drawn."""
        while self._next < len(self._pens):
            self.draw(Pen.clear)
