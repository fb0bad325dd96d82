"""Where everything goes.

The page is always `PAGE` units large, with y growing downwards. A `Viewport`
scales it to the window, so nothing else needs to know about pixels.
"""

import math
from typing import NamedTuple

from view.frame import Event
from view.page import PICK, SEEK, SIGN, Banner, Button, Choice, Page, Pointed, Table


class Rect(NamedTuple):
    """A rectangle on the page."""

    x: float
    y: float
    width: float
    height: float

    @property
    def centre(self) -> tuple[float, float]:
        """The point in its middle."""
        return self.x + self.width / 2, self.y + self.height / 2

    def inset(self, across: float, down: float) -> "Rect":
        """Move each side inwards, or outwards if the amount is negative."""
        x, y, width, height = self
        return Rect(x + across, y + down, width - 2 * across, height - 2 * down)

    def strip(self, down: float, height: float) -> "Rect":
        """Cut out a piece of the full width."""
        return Rect(self.x, self.y + down, self.width, height)

    def part(self, start: float, end: float) -> "Rect":
        """Cut out a piece of the full height, between two shares of the width."""
        return Rect(self.x + start * self.width, self.y, (end - start) * self.width, self.height)

    def split(self, count: int, gap: float = 6) -> list["Rect"]:
        """Divide it into equal pieces, side by side.

        Examples:
            >>> Rect(0, 0, 26, 5).split(2)[1]
            Rect(x=16.0, y=0, width=10.0, height=5)
        """
        step = (self.width + gap) / max(count, 1)
        return [Rect(self.x + n * step, self.y, step - gap, self.height) for n in range(count)]

    def holds(self, x: float, y: float) -> bool:
        """Tell whether a point is inside."""
        return 0 <= x - self.x <= self.width and 0 <= y - self.y <= self.height


PAGE = Rect(0, 0, 860, 620)
STAGE = Rect(26, 26, 516, 516)
SMALL_BOARD = Rect(82, 26, 404, 404)
GRAPH = Rect(26, 450, 516, 92)
PLOT = Rect(38, 476, 492, 56)
SIDE = Rect(566, 26, 268, 516)
TITLE = SIDE.strip(-8, 62)
SUBTITLE = SIDE.strip(54, 22)
SCORE, BEST = SIDE.strip(88, 54).split(2)
STATUS = Rect(26, 549, 808, 36)
INSTRUCTIONS = Rect(26, 586, 586, 24)
NAME = Rect(620, 585, 214, 26)
MENU = Rect(190, 60, 480, 480)
LOGO = MENU.strip(0, 111)

BUTTON_HEIGHT, BUTTON_STEP = 28, 33
"""The height of a button at the side, and the distance from one to the next."""


class Viewport(NamedTuple):
    """The page in a window: its pixels to a unit, and the pixel at its top left corner."""

    scale: float
    left: int
    top: int

    @classmethod
    def fitting(cls, width: int, height: int) -> "Viewport":
        """Make the page as large as a window allows, and centre it."""
        scale = max(min(width / PAGE.width, height / PAGE.height), 0.05)
        spare_x, spare_y = width - PAGE.width * scale, height - PAGE.height * scale
        return cls(scale, round(spare_x / 2), round(spare_y / 2))

    def to_pixels(self, x: float, y: float) -> tuple[int, int]:
        """Find a point of the page in the window."""
        return self.left + round(x * self.scale), self.top + round(y * self.scale)

    def to_page(self, x: int, y: int) -> tuple[float, float]:
        """Find a pixel of the window on the page."""
        return (x - self.left) / self.scale, (y - self.top) / self.scale


def window_size(screen_width: int, screen_height: int, dpi: float) -> tuple[int, int]:
    """Choose a comfortable size that leaves room for a title bar and a task bar.

    Examples:
        >>> window_size(1024, 600, dpi=96), window_size(3840, 2160, dpi=192)
        ((724, 522), (1892, 1364))
    """
    wanted = 1.1 * max(dpi / 96, screen_height / 1200, 1)
    scale = min(wanted, 0.96 * screen_width / PAGE.width, 0.87 * screen_height / PAGE.height)
    return round(PAGE.width * scale), round(PAGE.height * scale)


class Grid(NamedTuple):
    """The cells of a board, in an area of the page, turned by some degrees clockwise."""

    area: Rect
    size: int
    angle: float = 0

    @property
    def gap(self) -> float:
        """The space between two cells."""
        return self.area.width / (self.size * 9 + 1)

    def whole(self) -> Rect:
        """Give the board's own square. A turning board shrinks to stay inside its area."""
        turned = math.radians(self.angle)
        spare = self.area.width * (1 - 1 / (abs(math.cos(turned)) + abs(math.sin(turned)))) / 2
        return self.area.inset(spare, spare)

    def cell(self, row: float, column: float, scale: float = 1) -> Rect:
        """Give the square of a tile."""
        gap = self.gap * self.whole().width / self.area.width if self.angle else self.gap
        middle, side = (self.size - 1) / 2, 8 * gap * scale
        # Multiplying by a complex number turns a point about the centre.
        offset = complex(column - middle, row - middle) * 9 * gap * 1j ** (self.angle / 90)
        x, y = self.area.centre
        return Rect(x + offset.real - side / 2, y + offset.imag - side / 2, side, side)


def side_buttons(buttons: tuple[Button, ...]) -> list[tuple[Rect, Button]]:
    """Stack buttons at the foot of the side: a row for each strong one, the others in pairs."""
    quiet = [button for button in buttons if not button.strong]
    rows = [[button] for button in buttons if button.strong]
    rows += [quiet[index : index + 2] for index in range(0, len(quiet), 2)]
    top = SIDE.height - BUTTON_HEIGHT - (len(rows) - 1) * BUTTON_STEP
    strips = [SIDE.strip(top + n * BUTTON_STEP, BUTTON_HEIGHT) for n in range(len(rows))]
    return [pair for strip, row in zip(strips, rows) for pair in zip(strip.split(len(row)), row)]


def panel(frame: Page) -> Rect:
    """Give the room for a note or a banner: what the scores and the buttons leave."""
    top = (SCORE.y + SCORE.height if frame.board else SUBTITLE.y + SUBTITLE.height) + 10
    bottom = min((rect.y for rect, _ in side_buttons(frame.buttons)), default=STATUS.y) - 10
    return Rect(SIDE.x, top, SIDE.width, bottom - top)


def banner_buttons(banner: Banner, area: Rect) -> list[tuple[Rect, Button]]:
    """Line up a banner's buttons along its foot."""
    strip = area.inset(10, 10).strip(area.height - 20 - BUTTON_HEIGHT, BUTTON_HEIGHT)
    return list(zip(strip.split(len(banner.buttons)), banner.buttons))


def menu_row(number: int) -> Rect:
    """Give the room for one row of the menu's buttons. Its label goes above."""
    return MENU.strip(192 + 76 * number, 42)


def menu_buttons(choices: tuple[Choice, ...]) -> list[tuple[Rect, Button]]:
    """Place every button of the menu."""
    return [
        pair
        for number, (_, buttons) in enumerate(choices)
        for pair in zip(menu_row(number).split(len(buttons), gap=8), buttons)
    ]


def table_rows(table: Table) -> list[Rect]:
    """Give the room for a table's headings, and then for each row."""
    height = min(38, 420 / (len(table.rows) + 1))
    return [STAGE.inset(10, 0).strip(56 + n * height, height) for n in range(len(table.rows) + 1)]


def click(frame: Page, x: float, y: float) -> Event | None:
    """Find what a click at a point of the page means, if anything."""
    buttons = menu_buttons(frame.choices) + side_buttons(frame.buttons)
    if frame.banner:
        buttons += banner_buttons(frame.banner, panel(frame))
    targets: list[tuple[Rect, Event]] = [(rect, Event(button.key)) for rect, button in buttons]
    targets.append((NAME, Event(SIGN)))
    if frame.table and frame.table.selected is not None:
        targets += [(rect, Pointed(PICK, n)) for n, rect in enumerate(table_rows(frame.table)[1:])]
    if frame.graph:
        targets.append((GRAPH, Pointed(SEEK, min(max((x - PLOT.x) / PLOT.width, 0), 1))))
    return next((event for rect, event in targets if rect.holds(x, y)), None)
