"""Draw what goes round the board: buttons, notes, banners, tables, arrows and the graph."""

from model.board import TURNS
from view.animated import layout
from view.animated.layout import Rect
from view.animated.pen import Align, Pen, Point
from view.page import Arrow, Banner, Button, Graph, Item, Note, Table, key_label
from view.theme import blend, ink

_KEYCAPS = {"left": "←", "right": "→", "up": "↑", "down": "↓"}
_ARROW = (-11 - 4j, 0 - 4j, 0 - 11j, 13 + 0j, 0 + 11j, 0 + 4j, -11 + 4j)  # pointing right


def draw_buttons(pen: Pen, buttons: list[tuple[Rect, Button]]) -> None:
    """Draw buttons, each with its key if there is room."""
    theme = pen.theme
    for rect, (label, key, strong) in buttons:
        colour, faint = (ink(theme.strong),) * 2 if strong else (theme.text, theme.faint)
        size, inside = 14 if rect.height < 36 else 17, rect.inset(10, 0)
        pen.box(rect, theme.strong if strong else theme.card)
        if rect.width < 110:
            pen.text(inside, label, size, colour, "center", bold=strong)
            continue
        keycap = _KEYCAPS.get(key) or key_label(key)
        share = 1 - (6 + 8 * len(keycap)) / inside.width
        pen.text(inside.part(0, share), label, size, colour, bold=strong)
        pen.text(inside, keycap, 12, faint, "right")


def draw_panel(pen: Pen, area: Rect, banner: Banner | None, note: Note | None) -> None:
    """Fill the room beside the board with a note, a banner, or nothing."""
    if note:
        _draw_note(pen, area, note)
    elif banner:
        _draw_banner(pen, area, banner)


def _draw_banner(pen: Pen, area: Rect, banner: Banner) -> None:
    background = pen.theme.glow if banner.won else pen.theme.tile(64)
    words = area.inset(12, 0).strip(12 if banner.buttons else area.height / 2 - 30, 30)
    pen.box(area, background, radius=8)
    pen.text(words, banner.heading, 18, ink(background), "center", bold=True)
    pen.text(words.strip(30, 26), banner.text, 16, ink(background), "center")
    draw_buttons(pen, layout.banner_buttons(banner, area))


def _draw_note(pen: Pen, area: Rect, note: Note) -> None:
    theme, inside = pen.theme, area.inset(12, 8)
    field_height = 0 if note.field is None else 42
    items_height = 20 * len(note.items)
    room = inside.height - 24 - field_height - items_height
    text_height = min(room, pen.depth(note.text, 14, inside.width) + 8) if note.text else 0
    pen.box(area.strip(0, area.height - room + text_height), theme.card, radius=8)
    pen.text(inside.strip(0, 22), note.heading, 16, theme.text, bold=True)
    pen.paragraph(inside.strip(24, text_height), note.text, 14, theme.text)
    for number, item in enumerate(note.items):
        _draw_item(pen, inside.strip(24 + text_height + 20 * number, 20), item)
    if note.field is not None:
        field = inside.strip(28 + text_height, 34)
        pen.box(field, theme.strong)
        pen.box(field.inset(2, 2), theme.page, radius=4)
        pen.text(field.inset(9, 0), note.field + "|", 16, theme.text)


def _draw_item(pen: Pen, rect: Rect, item: Item) -> None:
    colour = pen.theme.good if item.chosen else pen.theme.faint
    pen.text(rect.part(0, 0.55 if item.detail else 1), item.label, 13, colour, bold=item.chosen)
    pen.text(rect.part(0.58, 1), item.detail, 13, colour, "right", bold=item.chosen)
    if item.share is not None:
        track = rect.part(0.21, 0.57).inset(0, 6)
        pen.box(track, blend(pen.theme.card, pen.theme.faint, 0.2), radius=4)
        pen.box(track.part(0, max(item.share, 0.05)), colour, radius=4)


def draw_table(pen: Pen, table: Table) -> None:
    """Draw a table where the board would be."""
    theme, inside = pen.theme, layout.STAGE.inset(20, 0)
    pen.box(layout.STAGE, theme.card, radius=10)
    pen.text(inside.strip(16, 32), table.heading, 22, theme.text, bold=True)
    pen.text(inside.strip(482, 24), table.footnote, 13, theme.faint)
    headings, *rects = layout.table_rows(table)
    _draw_row(pen, headings, table, [column.heading for column in table.columns], theme.faint)
    for number, (rect, row) in enumerate(zip(rects, table.rows, strict=True)):
        selected = number == table.selected
        if selected or number % 2 == 0:
            pen.box(rect, theme.strong if selected else theme.page, radius=5)
        _draw_row(pen, rect, table, list(row), ink(theme.strong) if selected else theme.text)


def _draw_row(pen: Pen, rect: Rect, table: Table, cells: list[str], colour: str) -> None:
    start = 0.0
    for column, cell in zip(table.columns, cells, strict=True):
        room = rect.inset(5, 0).part(start, start + column.share).inset(5, 0)
        align: Align = "right" if column.numeric else "left"
        pen.text(room, cell, 14, colour, align)
        start += column.share


def draw_arrows(pen: Pen, area: Rect, arrows: tuple[Arrow, ...]) -> None:
    """Draw each arrow in a disc on the edge of the board that it points to."""
    for direction, good in arrows:
        heading = 1j ** -TURNS[direction]  # multiplying by this turns a point to the direction
        centre = complex(*area.centre) + heading * (area.width / 2 - 4)
        disc, colour = (
            Rect(centre.real, centre.imag, 0, 0),
            pen.theme.good if good else pen.theme.bad,
        )
        pen.box(disc.inset(-23, -23), pen.theme.page, radius=23)
        pen.box(disc.inset(-20, -20), colour, radius=20)
        pen.polygon(disc.centre, [corner * heading for corner in _ARROW], ink(colour))


def draw_graph(pen: Pen, graph: Graph | None) -> None:
    """Draw the curve, its marks and the cursor."""
    if graph is None:
        return
    theme = pen.theme
    pen.box(layout.GRAPH, theme.card, radius=8)
    pen.text(layout.GRAPH.inset(12, 0).strip(4, 18), graph.label, 12, theme.faint)
    pen.line([_plotted(point) for point in graph.points], theme.good)
    if graph.cursor is not None:
        pen.line([_plotted((graph.cursor, 0)), _plotted((graph.cursor, 1))], theme.text)
    for mark in graph.marks:
        pen.box(Rect(*_plotted(mark), 0, 0).inset(-4, -4), theme.bad, radius=4)


def _plotted(point: Point) -> Point:
    x, y, width, height = layout.PLOT
    return x + point[0] * width, y + (1 - point[1]) * height
