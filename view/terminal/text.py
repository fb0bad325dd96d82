"""Spell a `Page` as lines of text, plain or in colour."""

import math
import unicodedata

from model.board import Board
from view.page import Graph, Note, Page, Table, key_label, tile_label
from view.theme import Colour, Theme, channels, ink

_CUBE = (0, 95, 135, 175, 215, 255)  # the levels of a 256-colour terminal


def frame_lines(frame: Page, board: list[str]) -> list[str]:
    """Lay out a frame around the lines of its board, up to but without its status."""
    lines = [f"Score: {frame.board.score}  Best: {frame.best}", *board] if frame.board else []
    if frame.table:
        lines += table_lines(frame.table, frame.subtitle)
    if frame.choices:
        lines += [frame.title, frame.subtitle]
    for label, buttons in frame.choices:
        shown = (f"[{text}]" if strong else text for text, _, strong in buttons)
        keyed = (f"{key_label(key)} {text}" for text, key, _ in buttons)
        lines.append(f"{label}:  " + "  ".join(shown) if label else "  ".join(keyed))
    if frame.graph:
        lines += [frame.graph.label, *_graph_lines(frame.graph)]
    if frame.note:
        lines += _note_lines(frame.note)
    return lines


def board_lines(board: Board) -> list[str]:
    """Write a board plainly, in a form that reads back as a board file.

    Examples:
        >>> board_lines(Board([[2, 0], [0, 128]]))
        ['   2    .', '   .  128']
    """
    width = max(4, len(str(board.max_tile)))
    return [" ".join(f"{tile or '.':>{width}}" for tile in row) for row in board.matrix]


def coloured_board_lines(board: Board, theme: Theme, tall: bool) -> list[str]:
    """Write a board as coloured tiles, three lines high if `tall`."""
    lines = []
    for row in board.matrix:
        colours = [theme.tile(tile) if tile else theme.cell for tile in row]
        labels = [tile_label(tile) if tile else "." for tile in row]
        middle = "".join(map(_tile, labels, colours))
        padding = "".join(_tile("", colour) for colour in colours)
        lines += [padding, middle, padding] if tall else [middle]
    return lines


def table_lines(table: Table, subtitle: str = "") -> list[str]:
    """Write a table with its columns lined up, whatever script its cells are in."""
    rows = [tuple(column.heading for column in table.columns), *table.rows]
    widths = [max(map(_width, cells)) for cells in zip(*rows, strict=True)]
    lines = [f"{table.heading} ({subtitle})" if subtitle else table.heading]
    for number, row in enumerate(rows if table.rows else [], -1):
        cells = []
        for cell, column, width in zip(row, table.columns, widths, strict=True):
            padding = " " * (width - _width(cell))
            cells.append(padding + cell if column.numeric else cell + padding)
        lines.append(("> " if number == table.selected else "  ") + "  ".join(cells).rstrip())
    return lines + [table.footnote] * bool(table.footnote)


def _note_lines(note: Note) -> list[str]:
    lines = [note.heading, note.text] if note.text else [note.heading]
    width = max((len(item.label) for item in note.items), default=0)
    for label, detail, chosen, _ in note.items:
        lines.append(f"{'>' if chosen else ' '} {label:{width}}  {detail}".rstrip())
    return lines if note.field is None else [*lines, f"> {note.field}_"]


def _graph_lines(graph: Graph, width: int = 60) -> list[str]:
    curve, marks = [" "] * (width + 1), [" "] * (width + 1)
    for across, up in graph.points:
        curve[round(across * width)] = "_.-~^"[round(up * 4)]
    for across, _ in graph.marks:
        marks[round(across * width)] = "!"
    if graph.cursor is not None:
        marks[round(graph.cursor * width)] = "|"
    return ["[" + "".join(curve) + "]", "[" + "".join(marks) + "]"]


def _tile(label: str, colour: Colour) -> str:
    return f"\x1b[1;38;5;{_nearest(ink(colour))};48;5;{_nearest(colour)}m{label:^8}\x1b[0m"


def _nearest(colour: Colour) -> int:
    """Find the closest of a terminal's 216 colours and 24 greys."""
    wanted = channels(colour)
    steps = [min(range(6), key=lambda step: abs(_CUBE[step] - value)) for value in wanted]
    grey = min(max(round((sum(wanted) / 3 - 8) / 10), 0), 23)
    options = {
        16 + 36 * steps[0] + 6 * steps[1] + steps[2]: [_CUBE[step] for step in steps],
        232 + grey: [8 + 10 * grey] * 3,
    }
    return min(options, key=lambda code: math.dist(options[code], wanted))


def _width(text: str) -> int:
    """Count the columns that text takes: two for a Chinese character, none for an accent."""
    visible = (letter for letter in text if unicodedata.category(letter) not in ("Mn", "Me", "Cf"))
    return sum(2 if unicodedata.east_asian_width(letter) in "WF" else 1 for letter in visible)
