"""Draw what goes round the board: buttons, figures and notes."""

from model.board import Board
from view.animated import animation, tiles
from view.animated.geometry import Grid, Rect
from view.animated.layout import Placed
from view.animated.pen import Pen
from view.pages.page import SIGN, Button, Item, Note, key_label
from view.pages.theme import blend, ink

ARROW_KEYS = {"left": "←", "right": "→", "up": "↑", "down": "↓"}
"""How the arrow keys are shown on a button."""


def draw_buttons(pen: Pen, placed: Placed, hovered: Button | None, keyed: bool = True) -> None:
    """Draw buttons. If they are `keyed`, and most have room for it, they show their keys."""
    theme = pen.theme
    keyed = keyed and 2 * sum(_has_room(pen, *pair) for pair in placed) > len(placed)
    for rect, button in placed:
        fill = theme.strong if button.strong else theme.card
        colour, faint = (ink(fill), ink(fill)) if button.strong else (theme.text, theme.faint)
        pen.box(rect, blend(fill, colour, 0.1) if button == hovered else fill, behind=theme.page)
        size, inside = _label_size(rect), rect.inset(12 if keyed else 5, 0)
        pen.text(inside, button.label, size, colour, "left" if keyed else "center", button.strong)
        if keyed and _has_room(pen, rect, button):
            pen.text(inside, _keycap(button), 13, faint, "right")


def _has_room(pen: Pen, rect: Rect, button: Button) -> bool:
    label = pen.width(button.label, _label_size(rect), button.strong)
    return label + pen.width(_keycap(button), 13) + 28 <= rect.width


def _label_size(rect: Rect) -> int:
    return 17 if rect.height > 48 else 15


def _keycap(button: Button) -> str:
    return "" if button.key == SIGN else ARROW_KEYS.get(button.key) or key_label(button.key)


def draw_figure(pen: Pen, rect: Rect, label: str, figure: str) -> None:
    """Draw a box with a large number under a small label."""
    theme, words = pen.theme, Rect.around(rect.centre, rect.width - 24, 46)
    pen.box(rect, theme.card, behind=theme.page)
    pen.text(words.strip(0, 16), label, 13, theme.faint)
    pen.text(words.below(17), figure, 24, theme.text, bold=True)


def draw_note(pen: Pen, area: Rect, note: Note) -> None:
    """Draw a note. Its items and its field go under its text, or beside it if the area is flat."""
    theme, inside = pen.theme, area.inset(14, 10)
    wanted = 22 * len(note.items) + (0 if note.field is None else 42) + (124 if note.boards else 0)
    beside = wanted and note.text and area.width > 3 * area.height
    words = inside.part(0, 0.46) if beside else inside
    top = pen.depth(note.heading, 15, words.width, bold=True) + 4  # where the text starts
    spare = max(inside.height - top - (0 if beside else wanted), inside.height / 3)
    text_height = min(pen.depth(note.text, 14, words.width) + 6, spare) if note.text else 0
    rest = inside.part(0.49, 1) if beside else inside.below(top + text_height)
    height = max(top + text_height, rest.y - inside.y + wanted) + 20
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
        tiles.draw_matrix(pen, grid, animation.scene(board, None, 0).resting, board.target)


def _draw_items(pen: Pen, area: Rect, items: tuple[Item, ...]) -> None:
    """Draw a line for each item: its label, its bar in the room that is left, and its detail."""
    theme, height = pen.theme, min(22, area.height / len(items))
    longest = max(pen.width(f"{item.label}  {item.detail}", 13, item.chosen) for item in items)
    size = min(13, 0.8 * height, 13 * area.width // longest)
    barred = [item for item in items if item.share is not None]
    start = max((pen.width(item.label, size, bold=True) + 8 for item in barred), default=0)
    end = max((pen.width(item.detail, size, bold=True) + 8 for item in barred), default=0)
    for number, item in enumerate(items):
        rect = area.strip(number * height, height)
        colour = theme.bad if item.bad else theme.good if item.chosen else theme.faint
        label, detail = (pen.width(text, size, item.chosen) for text in (item.label, item.detail))
        middle = label / (label + detail)  # if they are too long, both give way alike
        pen.text(rect.part(0, middle - 0.02), item.label, size, colour, bold=item.chosen)
        pen.text(rect.part(middle, 1), item.detail, size, colour, "right", item.chosen)
        track = Rect(rect.x + start, rect.centre[1] - 4, rect.width - start - end, 8)
        if item.share is not None and track.width > 16:
            pen.box(track, blend(theme.card, theme.faint, 0.2))
            if item.share > 0:
                pen.box(track.part(0, max(item.share, 8 / track.width)), colour)
