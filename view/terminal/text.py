"""Convert the parts of a `Page` to lines of plain text."""

import unicodedata
from itertools import pairwise

from model.board import Board
from view.pages.labels import key_label
from view.pages.page import SIGN, Button, Cause, Graph, Note, Page, Table

MARKS = {Cause.MISTAKE: "!", Cause.GAMBLE: "x", Cause.LUCK: "o"}
"""The symbols of the marks on a graph."""


def tab_lines(page: Page) -> list[str]:
    """Write a page's tabs on one line, if it has any, with the selected one in brackets."""
    tabs = [f"{key_label(tab.key)} {_label(tab)}" for tab in page.tabs]
    return ["  ".join(tabs)] if tabs else []


def lists_lines(page: Page) -> list[str]:
    """Write what a page has in place of a board: its table or its menu."""
    lines = []
    if page.table:
        lines += table_lines(page.table, page.subtitle)
    elif page.board is None:
        lines += [line for line in (page.title, page.subtitle) if line]
    for label, buttons in page.choices:
        if label:
            choices = "  ".join(_label(button) for button in buttons)
            lines.append(f"{label}:  {choices}")
        else:
            lines.append("  ".join(key_words(buttons)))
    return lines


def key_words(buttons: tuple[Button, ...]) -> list[str]:
    """Write each button's key and label. A key that is listed twice is written once.

    Examples:
        >>> key_words((Button("Back", "escape"), Button("Undo", "u"), Button("Undo", "u")))
        ['Esc Back', 'U Undo']
    """
    labels = {button.key: button.label for button in buttons if button.key != SIGN}
    return [f"{key_label(key)} {label}" for key, label in labels.items()]


def board_lines(board: Board) -> list[str]:
    """Write a board plainly, in a form that is also a valid board file.

    Examples:
        >>> board_lines(Board([[2, 0], [0, 128]]))
        ['   2    .', '   .  128']
    """
    width = max(4, len(str(board.max_tile)))
    lines = []
    for row in board.matrix:
        cells = [str(tile) if tile else "." for tile in row]
        lines.append(" ".join(cell.rjust(width) for cell in cells))
    return lines


def boards_lines(boards: tuple[tuple[str, Board], ...]) -> list[str]:
    """Write boards side by side, each under its label."""
    blocks = [[label, *board_lines(board)] for label, board in boards]
    width = max((len(line) for block in blocks for line in block), default=0)
    lines = []
    for side_by_side in zip(*blocks):
        padded = [line.rjust(width) for line in side_by_side]
        lines.append(" |".join(padded))
    return lines


def table_lines(table: Table, subtitle: str = "") -> list[str]:
    """Write a table with its columns lined up, even if it has wide characters."""
    lines = [f"{table.heading} ({subtitle})" if subtitle else table.heading]
    if table.rows:
        headings = tuple(column.heading for column in table.columns)
        cells_by_column = zip(headings, *table.rows, strict=True)
        widths = [max(map(columns, cells)) for cells in cells_by_column]
        lines.append("  " + _row_line(headings, table, widths))
        for number, row in enumerate(table.rows):
            arrow = "> " if number == table.selected else "  "
            lines.append(arrow + _row_line(row, table, widths))
    if table.footnote:
        lines.append(table.footnote)
    return lines


def _row_line(row: tuple[str, ...], table: Table, widths: list[int]) -> str:
    cells = []
    for cell, column, width in zip(row, table.columns, widths, strict=True):
        padding = " " * (width - columns(cell))
        cells.append(padding + cell if column.numeric else cell + padding)
    return "  ".join(cells).rstrip()


def note_lines(note: Note) -> list[str]:
    """Write a note, with an arrow at its chosen item and a cursor in its field."""
    lines = [note.heading, note.text] if note.text else [note.heading]
    widest = max((columns(item.label) for item in note.items), default=0)
    for item in note.items:
        label = item.label + " " * (widest - columns(item.label))
        detail = f"{item.detail} ({item.par.words})" if item.par else item.detail
        arrow = ">" if item.chosen else " "
        lines.append(f"{arrow} {label}  {detail}".rstrip())
    lines += boards_lines(note.boards)
    return lines if note.field is None else [*lines, f"> {note.field}_"]


def graph_lines(graph: Graph, width: int = 66, height: int = 5) -> list[str]:
    r"""Plot a graph beside its scale, with "^" at the cursor.

    Examples:
        >>> from view.pages.page import Mark
        >>> mark = Mark(0.5, before=1, after=0.5, cause=Cause.MISTAKE)
        >>> graph = Graph("Chance", ((0, 1), (1, 0)), (mark,), 0, scale=("bad", "good"))
        >>> print(*graph_lines(graph, width=13, height=3), sep="\n")
        Chance  ! mistake
        good |** |
             |  *!*
         bad |     **
             +^------
    """
    margin = max(map(len, graph.scale), default=0)
    last = max(width - margin - 3, 1)
    steps = max(len(graph.scale) - 1, 1)
    word_at_row = {step * (height - 1) / steps: word for step, word in enumerate(graph.scale)}
    lines = []
    for number, row in enumerate(_plot(graph, last, height - 1)):
        word = word_at_row.get(number, "")
        lines.append(f"{word:>{margin}} |{row}".rstrip())
    axis = ["-"] * (last + 1)
    if graph.cursor is not None:
        axis[round(graph.cursor * last)] = "^"
    axis_line = " " * margin + " +" + "".join(axis)
    legend = "".join(f"  {MARKS[cause]} {cause.value}" for cause in graph.causes)
    return [graph.label + legend, *reversed(lines), axis_line]


def _plot(graph: Graph, last: int, top: int) -> list[str]:
    """Draw the curve and the marks in columns 0 to `last`, and in rows from 0 up to `top`."""
    rows = [[" "] * (last + 1) for _ in range(top + 1)]

    def put(across: float, row: int, symbol: str) -> None:
        column = round(across * last)
        rows[row][column] = symbol

    for across, up in _curve(graph, last):
        put(across, round(up * top), "*")
    for across, before, after, _ in graph.marks:
        for row in range(round(after * top), round(before * top) + 1):
            put(across, row, "|")
    for across, _, after, cause in graph.marks:
        put(across, round(after * top), MARKS[cause])
    return ["".join(row) for row in rows]


def _curve(graph: Graph, last: int) -> list[tuple[float, float]]:
    """Return the graph's points, and one on the line between them for each empty column."""
    points = sorted(graph.points)
    between = []
    for (left, start), (right, end) in pairwise(points):
        for column in range(round(left * last) + 1, round(right * last)):
            across = column / last
            rise = (end - start) * (across - left) / (right - left)
            between.append((across, start + rise))
    return points + between


def _label(button: Button) -> str:
    return f"[{button.label}]" if button.strong else button.label


def columns(text: str) -> int:
    """Count the columns that text takes: two for a Chinese character, none for an accent."""
    if text.isascii():
        return len(text)
    takes_no_room = ("Mn", "Me", "Cf")  # Unicode's categories for accents and invisible marks
    visible = [letter for letter in text if unicodedata.category(letter) not in takes_no_room]
    wide = [letter for letter in visible if unicodedata.east_asian_width(letter) in ("W", "F")]
    return len(visible) + len(wide)
