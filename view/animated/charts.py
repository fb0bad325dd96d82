"""Draw tables and graphs."""

from view.animated.geometry import Point, Rect
from view.animated.pen import Align, Pen
from view.pages.page import Cause, Graph, Table
from view.pages.theme import Colour, blend, text_colour


def draw_table(pen: Pen, area: Rect, rows: tuple[Rect, ...], table: Table, titled: bool) -> None:
    """Draw a table. `rows` has a rectangle for the column headings, and then one for each row."""
    theme = pen.theme
    inside = area.inset(20, 8)
    pen.box(area, theme.card, radius=14)
    if titled:
        pen.text(inside.strip(6, 32), table.heading, 20, theme.text, bold=True)
    if not table.rows:
        pen.paragraph(inside, table.footnote, 16, theme.faint, "center")
        return
    pen.text(inside.bottom_strip(24), table.footnote, 13, theme.faint)
    heading_rect, *row_rects = rows
    headings = [column.heading for column in table.columns]
    _draw_row(pen, heading_rect, table, headings, theme.faint)
    for number, (rect, row) in enumerate(zip(row_rects, table.rows, strict=True)):
        selected = number == table.selected
        if selected or number % 2 == 0:
            pen.box(rect, theme.strong if selected else theme.page, radius=6)
        colour = text_colour(theme.strong) if selected else theme.text
        _draw_row(pen, rect, table, list(row), colour)


def _draw_row(pen: Pen, rect: Rect, table: Table, cells: list[str], colour: Colour) -> None:
    inside = rect.inset(5, 0)
    font_size = min(14, 0.7 * rect.height)
    start = 0.0
    for column, cell in zip(table.columns, cells, strict=True):
        share = column.share or 1 / len(cells)
        align: Align = "right" if column.numeric else "left"
        room = inside.part(start, start + share)
        pen.text(room.inset(5, 0), cell, font_size, colour, align)
        start += share


def draw_graph(pen: Pen, area: Rect, plot: Rect, graph: Graph) -> None:
    """Draw a graph's box, its scale, its curve and its marks."""
    theme = pen.theme
    pen.box(area, theme.card, radius=14)
    caption = area.inset(16, 0).strip(6, 20)
    _draw_caption(pen, caption, graph)
    points = [_to_page(plot, point) for point in graph.points]
    if len(points) > 1:
        left, _ = points[0]
        right, _ = points[-1]
        floor = plot.y + plot.height
        under = [*points, (right, floor), (left, floor)]
        pen.polygon(under, blend(theme.card, theme.good, 0.14))
    steps = max(len(graph.scale) - 1, 1)
    grid_colour = blend(theme.card, theme.faint, 0.25)
    for number, words in enumerate(graph.scale):
        _, y = _to_page(plot, (0, number / steps))
        pen.box(Rect(plot.x, y, plot.width, 1), grid_colour, radius=0)
        margin = Rect(area.x + 6, y - 8, plot.x - area.x - 14, 16)
        pen.text(margin, words, 12, theme.faint, "right")
    if len(points) > 1:
        pen.line(points, theme.good, 2)
    elif points:
        _draw_dot(pen, points[0], theme.good)
    for across, before, after, cause in graph.marks:
        x, top = _to_page(plot, (across, before))
        _, bottom = _to_page(plot, (across, after))
        pen.box(Rect(x - 1, top, 2, bottom - top), _colour(pen, cause), radius=0)
        _draw_mark(pen, (x, bottom), cause)


def draw_cursor(pen: Pen, plot: Rect, across: float) -> None:
    """Draw a vertical line on a graph, at the move that is being shown."""
    centre = _to_page(plot, (across, 0.5))
    line = Rect.around(centre, 2, plot.height + 8)
    pen.box(line, pen.theme.text, radius=0)


def _draw_caption(pen: Pen, line: Rect, graph: Graph) -> None:
    """Write a graph's label at the left of a line, and its legend at the right."""
    for cause in reversed(graph.causes):
        width = pen.width(cause.value, 12)
        pen.text(line, cause.value, 12, pen.theme.faint, "right")
        text_left = line.x + line.width - width
        _, middle = line.centre
        _draw_mark(pen, (text_left - 8, middle), cause)
        line = line._replace(width=line.width - width - 22)
    pen.text(line, graph.label, 13, pen.theme.faint)


def _draw_mark(pen: Pen, centre: Point, cause: Cause) -> None:
    _draw_dot(pen, centre, _colour(pen, cause))
    if cause is Cause.GAMBLE:  # a ring
        pen.box(Rect.around(centre, 4, 4), pen.theme.card, radius=2)


def _colour(pen: Pen, cause: Cause) -> Colour:
    return pen.theme.faint if cause is Cause.LUCK else pen.theme.bad


def _draw_dot(pen: Pen, centre: Point, colour: Colour) -> None:
    pen.box(Rect.around(centre, 8, 8), colour, radius=4)


def _to_page(plot: Rect, point: Point) -> Point:
    across, up = point
    x = plot.x + across * plot.width
    y = plot.y + (1 - up) * plot.height
    return x, y
