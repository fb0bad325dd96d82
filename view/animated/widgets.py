"""Draw the things around the board: buttons, scores, banners and notes."""

from model.board import Board
from view.animated import animation, tiles
from view.animated.geometry import Grid, Point, Rect
from view.animated.layout import PlacedButtons
from view.animated.pen import Pen
from view.pages.labels import key_label
from view.pages.page import SIGN, Banner, Button, Item, Note
from view.pages.theme import Colour, blend, text_colour

ARROW_KEYS = {"left": "←", "right": "→", "up": "↑", "down": "↓"}
"""How the arrow keys are shown on a button."""


def keys_fit(pen: Pen, placed: PlacedButtons) -> bool:
    """Return True if most of some buttons have room to show their keys beside their labels."""
    return 2 * sum(_has_room(pen, *pair) for pair in placed) > len(placed)


def draw_button(pen: Pen, rect: Rect, button: Button, hovered: bool, show_key: bool) -> None:
    """Draw a button. It changes colour if the mouse is over it."""
    theme = pen.theme
    fill = theme.strong if button.strong else theme.card
    colour = text_colour(fill) if button.strong else theme.text
    pen.box(rect, blend(fill, colour, 0.1) if hovered else fill, behind=theme.page)
    size, inside = _label_size(rect), rect.inset(12 if show_key else 5, 0)
    pen.text(inside, button.label, size, colour, "left" if show_key else "center", button.strong)
    if show_key and _has_room(pen, rect, button):
        pen.text(inside, _key_name(button), 13, colour if button.strong else theme.faint, "right")


def _has_room(pen: Pen, rect: Rect, button: Button) -> bool:
    label = pen.width(button.label, _label_size(rect), button.strong)
    return label + pen.width(_key_name(button), 13) + 28 <= rect.width


def _label_size(rect: Rect) -> int:
    return 17 if rect.height > 48 else 15


def _key_name(button: Button) -> str:
    return "" if button.key == SIGN else ARROW_KEYS.get(button.key) or key_label(button.key)


def draw_number_box(pen: Pen, rect: Rect, label: str) -> None:
    """Draw a box with a small label, for `draw_number` to write in."""
    pen.box(rect, pen.theme.card, behind=pen.theme.page)
    pen.text(Rect.around(rect.centre, rect.width - 24, 46).strip(0, 16), label, 13, pen.theme.faint)


def draw_number(pen: Pen, rect: Rect, number: str) -> None:
    """Write a large number in the box that `draw_number_box` has drawn."""
    line = Rect.around(rect.centre, rect.width - 24, 46).below(17)
    pen.text(line, number, 24, pen.theme.text, bold=True)


def draw_banner(pen: Pen, band: Rect, figures: Rect, banner: Banner) -> None:
    """Draw the card that announces a win or the end of a game, and that game's figures."""
    fill = pen.theme.tile(2048) if banner.won else pen.theme.bad
    inside, remark = band.inset(12, 8), banner.badge if banner.facts else banner.text
    pen.box(band, fill, behind=pen.theme.page)
    heading = inside.strip(0, inside.height - 22) if remark else inside
    pen.paragraph(heading, banner.heading, 28, text_colour(fill), "center", bold=True)
    pen.text(inside.bottom_strip(24), remark, 15, text_colour(fill), "center")
    for rect, fact in zip(figures.split(len(banner.facts)), banner.facts):
        draw_number_box(pen, rect, fact.label)
        draw_number(pen, rect, fact.detail)


def draw_note(pen: Pen, area: Rect, note: Note) -> None:
    """Draw a note. Its items and its field go under its text, or beside it in a wide area."""
    theme, inside = pen.theme, area.inset(14, 10)
    field_height, boards_height = 0 if note.field is None else 42, 124 if note.boards else 0
    extras_height = 22 * len(note.items) + field_height + boards_height
    beside = extras_height and note.text and area.width > 3 * area.height
    words = inside.part(0, 0.46) if beside else inside
    top = pen.paragraph_height(note.heading, 15, words.width, bold=True) + 4  # of the text
    spare = max(inside.height - top - (0 if beside else extras_height), inside.height / 3)
    needed = pen.paragraph_height(note.text, 14, words.width) + 6 if note.text else 0
    text_height = min(needed, spare)
    rest = inside.part(0.49, 1) if beside else inside.below(top + text_height)
    height = max(top + text_height, rest.y - inside.y + extras_height) + 20
    pen.box(area.strip(0, min(height, area.height)), theme.card, behind=theme.page)
    pen.paragraph(words.strip(0, top - 2), note.heading, 15, theme.text, bold=True)
    pen.paragraph(words.strip(top, text_height), note.text, 14, theme.text)
    if note.field is not None:
        field, rest = rest.strip(4, 34), rest.below(42)
        pen.box(field, theme.strong)
        pen.box(field.inset(2, 2), theme.page, radius=6)
        pen.text(field.inset(9, 0), note.field + "|", 15, theme.text)
    if note.boards:
        _draw_boards(pen, rest if beside else rest.below(22 * len(note.items)), note.boards)
        rest = words.below(top + text_height) if beside else rest
    if note.items:
        _draw_items(pen, rest, note.items)


def _draw_boards(pen: Pen, area: Rect, boards: tuple[tuple[str, Board], ...]) -> None:
    """Draw small boards side by side, each under its label."""
    for rect, (label, board) in zip(area.split(len(boards)), boards):
        pen.text(rect.strip(0, 16), label, 12, pen.theme.faint, "center")
        side = min(rect.width, rect.height - 18)
        grid = Grid(Rect(rect.centre[0] - side / 2, rect.y + 18, side, side), board.size)
        pen.box(grid.area, pen.theme.board, radius=4)
        for sprite in animation.sprites(board):
            tiles.draw_tile(pen, grid, sprite.tile, sprite.cell, 1, board.target)


def _draw_items(pen: Pen, area: Rect, items: tuple[Item, ...]) -> None:
    """Draw a line for each item: its label on the left, its detail on the right, a bar between."""
    theme, height = pen.theme, min(22, area.height / len(items))
    longest = max(pen.width(f"{item.label}  {item.detail}", 13, item.chosen) for item in items)
    size = min(13, 0.8 * height, 13 * area.width // longest)
    with_bars = [item for item in items if item.share is not None]
    start = max((pen.width(item.label, size, bold=True) + 8 for item in with_bars), default=0)
    end = max((pen.width(item.detail, size, bold=True) + 8 for item in with_bars), default=0)
    for number, item in enumerate(items):
        rect = area.strip(number * height, height)
        if item.par and item.share is None:
            _draw_legend(pen, rect, item.label, item.par.words, size)
            continue
        colour = theme.bad if item.bad else theme.good if item.chosen else theme.faint
        label, detail = (pen.width(text, size, item.chosen) for text in (item.label, item.detail))
        middle = label / (label + detail)  # if they are too long, both shrink equally
        pen.text(rect.part(0, middle - 0.02), item.label, size, colour, bold=item.chosen)
        pen.text(rect.part(middle, 1), item.detail, size, colour, "right", item.chosen)
        track = Rect(rect.x + start, rect.centre[1] - 4, rect.width - start - end, 8)
        if item.share is not None and track.width > 16:
            _draw_bar(pen, track, item.share, colour)
            if item.par:
                _draw_par(pen, (track.x + item.par.share * track.width, track.centre[1]))


def _draw_bar(pen: Pen, track: Rect, share: float, colour: Colour) -> None:
    pen.box(track, blend(pen.theme.card, pen.theme.faint, 0.2))
    if share > 0:
        pen.box(track.part(0, max(share, track.height / track.width)), colour)


def _draw_legend(pen: Pen, line: Rect, heading: str, meaning: str, size: float) -> None:
    """Write a heading at the left of a line, and what the bars' marks mean at the right."""
    pen.text(line.part(0, 0.48), heading, size, pen.theme.text, bold=True)
    pen.text(line.part(0.54, 1), meaning, size, pen.theme.faint, "right")
    width = min(pen.width(meaning, size), 0.46 * line.width)
    _draw_par(pen, (line.x + line.width - width - 8, line.centre[1]))


def _draw_par(pen: Pen, centre: Point) -> None:
    pen.box(Rect.around(centre, 3, 14), pen.theme.good, radius=0)
