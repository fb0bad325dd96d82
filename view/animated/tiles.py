"""Draw the board: its cells and tiles, the coach's marks and arrows, and a win's confetti."""

from model.board import TURNS, Cell
from view.animated import animation
from view.animated.geometry import Grid, Point, Rect, rotated
from view.animated.pen import Pen
from view.pages.labels import tile_label
from view.pages.page import Arrow
from view.pages.theme import Colour, text_colour

ROUNDING = 0.09
"""The radius of a tile's corners, as a share of its side."""

TAIL, TIP, UPPER_END, LOWER_END = (-8, 0), (8, 0), (1, -7), (1, 7)
"""The points of an arrow that points right: the ends of its shaft, and of its head."""


def draw_grid(pen: Pen, grid: Grid) -> None:
    """Draw the board with all its cells empty."""
    theme = pen.theme
    if grid.angle:
        whole = Rect.around(grid.area.centre, grid.side, grid.side)
        pen.rotated_square(whole, theme.board, 14, grid.angle)
    else:
        pen.box(grid.area, theme.board, 14, behind=theme.page)
    for row in range(grid.size):
        for column in range(grid.size):
            _draw_square(pen, grid.cell(row, column), theme.cell, theme.board, grid.angle)


def draw_tile(pen: Pen, grid: Grid, tile: int, cell: Cell, scale: float, target: int) -> None:
    """Draw a tile and its number in a cell. A tile that has reached the target glows."""
    theme, rect, behind = pen.theme, grid.cell(*cell, scale), pen.theme.board
    if tile >= target and not grid.angle:
        spread, behind = 0.9 * grid.gap, theme.glow
        halo = rect.inset(-spread, -spread)
        pen.tile(halo, theme.glow, ROUNDING * rect.width + spread, theme.board, blur=spread)
    _draw_square(pen, rect, theme.tile(tile), behind, grid.angle)
    _write_number(pen, rect, tile_label(tile), text_colour(theme.tile(tile)))


def draw_logo(pen: Pen, area: Rect, subtitle: str) -> None:
    """Spell 2048 in four tiles along the top of an area, and write a line under them."""
    pen.text(area.strip(132, 30), subtitle, 17, pen.theme.text, "center")
    for rect, digit, tile in zip(area.split(4, gap=12), "2048", (16, 64, 256, 2048)):
        square, colour = rect.strip(0, rect.width), pen.theme.tile(tile)
        _draw_square(pen, square, colour, pen.theme.page, 0)
        _write_number(pen, square, digit, text_colour(colour))


def draw_marks(pen: Pen, grid: Grid, cells: tuple[Cell, ...]) -> None:
    """Draw an outline around each of some cells."""
    for cell in cells:
        square, thickness = grid.cell(*cell), 0.45 * grid.gap
        radius = ROUNDING * square.width + thickness / 4
        left, top, side, _ = square.inset(ROUNDING * square.width, ROUNDING * square.width)
        centres = [(left + side, top + side), (left, top + side), (left, top), (left + side, top)]
        points = []
        for quarter, (x, y) in enumerate(centres):  # a quarter of a circle at each corner
            arc = (rotated((radius, 0), 90 * quarter + degrees) for degrees in (0, 30, 60, 90))
            points += [(x + across, y + down) for across, down in arc]
        pen.line([*points, points[0]], pen.theme.text, thickness)


def draw_arrows(pen: Pen, area: Rect, arrows: tuple[Arrow, ...]) -> None:
    """Draw each arrow in a disc, on the side of the board that it points to."""
    for number, (direction, good, label) in enumerate(arrows):
        degrees, colour = -90 * TURNS[direction], pen.theme.good if good else pen.theme.bad
        earlier = sum(arrow.direction is direction for arrow in arrows[:number])
        across, down = rotated((area.width / 2 - 5, 52 * earlier), degrees)
        x, y = area.centre[0] + across, area.centre[1] + down
        pen.box(Rect.around((x, y), 42, 42), pen.theme.page, radius=21)
        pen.box(Rect.around((x, y), 36, 36), colour, radius=18)
        corners = [rotated(corner, degrees) for corner in (TAIL, TIP, UPPER_END, TIP, LOWER_END)]
        pen.line([(x + across, y + down) for across, down in corners], text_colour(colour), 4)
        if label:
            tag = Rect.around((x + 16, y - 16), 20, 20)
            pen.box(tag, pen.theme.text, radius=10)
            pen.text(tag, label, 13, pen.theme.page, "center", bold=True)


def draw_confetti(pen: Pen, area: Rect, source: Point, seconds: float) -> None:
    """Draw a win's confetti, which bursts from `source` in the colours of the tiles."""
    for number, ((x, y), side, degrees) in enumerate(animation.confetti(source, area, seconds)):
        if area.inset(side, side).contains(x, y):
            colour = pen.theme.tile((2048, 64, 2048, 256, 16, 512)[number % 6])
            pen.rotated_square(Rect.around((x, y), side, side), colour, 1, degrees)


def draw_ribbon(pen: Pen, area: Rect, words: str) -> None:
    """Announce a win across the middle of the board."""
    gold, ribbon = pen.theme.tile(2048), Rect.around(area.centre, 0.84 * area.width, 58)
    pen.box(ribbon.inset(-4, -4), pen.theme.page, radius=33)
    pen.box(ribbon, gold, radius=29)
    pen.text(ribbon.inset(24, 0), words, 26, text_colour(gold), "center", bold=True)


def _draw_square(pen: Pen, rect: Rect, colour: Colour, behind: Colour, angle: float) -> None:
    if angle:
        pen.rotated_square(rect, colour, ROUNDING * rect.width, angle)
    else:
        pen.tile(rect, colour, ROUNDING * rect.width, behind)


def _write_number(pen: Pen, rect: Rect, label: str, colour: Colour) -> None:
    size = rect.width * min(0.44, 1.12 / len(label))  # the longer the number, the smaller
    pen.text(rect.inset(rect.width * 0.05, 0), label, size, colour, "center", bold=True)
