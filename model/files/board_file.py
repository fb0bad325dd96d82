"""Read a board from a file, however a person or a program wrote it.

`fields.py` splits each line at its separators, `tables.py` removes labels and borders, and
`cells.py` reads the numbers. This file separates the rows from any titles, and finds the square.
The hard part is an empty field at an edge, which may be an empty cell, a border or a last comma.
"""

import math
import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

from model.board import Board, to_matrix
from model.files import foreign_boards, tables
from model.files.cells import is_cell, is_number, to_tile
from model.files.fields import Line, split
from model.files.text import read_text, unescape
from model.standard.game import SIZES
from model.words import counted, excerpt

LIMIT_KB = 64
"""The size of the largest board file."""

_NEARLY_A_CELL = re.compile(r"#|\d+\w$")
_KEYED_LIST = re.compile(r"""[{,]\s*["']?(?:col\w*|\d|[a-h])["']?\s*:\s*\[""", re.IGNORECASE)
_EXPONENTS = {str(exponent) for exponent in range(18)}
_EXPONENT_HINT = ". If these are exponents, write the tiles: 8 for 3"
_DOUBLED = "ambiguous: the empty fields may be cells or doubled separators; write empty cells as 0"


def read_board(path: Path) -> Board:
    """Read a board file. Raises `OSError`, or `ValueError` with the cause."""
    return parse_board(unescape(read_text(path, LIMIT_KB)))


def parse_board(text: str) -> Board:
    r"""Find the one board in a text.

    Raises:
        ValueError: With the cause, and the line and cell where there is one.

    Examples:
        >>> parse_board("Puzzle 1\n2,,,4\n. . . .\n[0, 8, 0, 0]\n-|-|-|-").matrix
        ((2, 0, 0, 4), (0, 0, 0, 0), (0, 8, 0, 0), (0, 0, 0, 0))
    """
    board = foreign_boards.saved_state(text) or _parse_rows(text)
    if not board.max_tile:
        raise ValueError("the board has no tiles, so no move is possible")
    return board


def _parse_rows(text: str) -> Board:
    """Read a table, or failing that a flat list or a position code."""
    if "{" in text and len(_KEYED_LIST.findall(text)) >= SIZES[0]:
        raise ValueError("ambiguous: the lists in a dictionary may be columns; give a list of rows")
    everything = list(split(text))
    lines = tables.without_decoration(everything)
    rows = [line for line in lines if line.is_row]
    width = _usual_width(rows)
    # A skipped line may be a mistyped row if it lies among the rows, or would complete a square.
    one_short = len(rows) + 1 == width
    suspects = [line for line in lines if one_short or (rows and rows[0] < line < rows[-1])]
    _refuse_typos(suspects, width)
    without_empty_fields = [Line(row.number, list(filter(None, row.fields))) for row in rows]
    if square := _find_square(rows) or _find_square(without_empty_fields):
        return Board(to_matrix(_tiles(square)))
    wide = [row for row in rows if len(row.fields) >= SIZES[0] and any(row.fields)]
    if board := _parse_flat_list(wide) or (None if wide else foreign_boards.position_code(text)):
        return board
    _refuse_typos(lines, None if len(rows) < max(width, SIZES[0]) else width)
    if _may_be_exponents(rows):  # then a row such as 4 3 2 1 may have been taken for a header
        _tiles(_find_square([line for line in everything if line.is_row]))
    raise ValueError(_why_not_square(rows))


def _find_square(rows: list[Line]) -> list[Line]:
    """Make the rows square by dropping as few empty fields as possible. Return [] on failure."""
    filled = [index for index, row in enumerate(rows) if any(row.fields)]
    if square := _square_with_zeros([rows[index] for index in filled]):
        return square
    for size in reversed(SIZES) if filled else []:
        runs = [rows[top : top + size] for top in _window_starts(filled, len(rows), size)]
        if len(filled) == size:  # then no row of empty fields can be part of the board
            runs = [[rows[index] for index in filled]]
        squares = [square for run in runs for square in _crops(run, size)]
        if len({str([row.fields for row in square]) for square in squares}) > 1:
            raise ValueError("ambiguous: empty fields at both edges; write empty cells as 0")
        if squares and _may_have_doubled_separators(rows, size):
            raise ValueError(_DOUBLED)
        if squares:
            return squares[0]
    return []


def _may_have_doubled_separators(rows: list[Line], size: int) -> bool:
    """Tell whether the rows would be a square of that size too if each separator were doubled."""
    parities = {place % 2 for row in rows for place, field in enumerate(row.fields) if field}
    return len(parities) == 1 and max(len(row.fields) for row in rows) in (2 * size - 1, 2 * size)


def _square_with_zeros(rows: list[Line]) -> list[Line]:
    """Find a square that has 0 for its empty cells, so that any empty field is only a margin."""
    for square in _crops(rows, len(rows)) if len(rows) in SIZES else []:
        fields = [field for row in square for field in row.fields]
        if all(fields) and "0" in fields:
            return square
    return []


def _crops(rows: list[Line], size: int) -> Iterator[list[Line]]:
    """Yield each way to cut the rows to `size` fields that drops only empty ones."""
    filled = [place for row in rows for place, field in enumerate(row.fields) if field]
    for left in _window_starts(filled, min(len(row.fields) for row in rows), size):
        yield [Line(row.number, row.fields[left : left + size]) for row in rows]


def _window_starts(filled: list[int], length: int, size: int) -> range:
    """Return each index at which a slice of length `size` would include all `filled` indexes."""
    return range(max(max(filled) - size + 1, 0), min(min(filled), length - size) + 1)


def _parse_flat_list(rows: list[Line]) -> Board | None:
    """Read one long row as a whole board, in reading order."""
    if len(rows) != 1:
        return None
    number, fields, _ = rows[0]
    size = math.isqrt(len(fields))
    if size not in SIZES or fields[size * size :] not in ([], [""]):  # a trailing comma
        return None
    (tiles,) = _tiles([Line(number, fields)])
    smaller_board = sum(map(bool, fields)) in [smaller**2 for smaller in range(SIZES[0], size)]
    if smaller_board and ("", "") not in pairwise(fields):
        raise ValueError(_DOUBLED)
    return Board(to_matrix(tiles[start : start + size] for start in range(0, size * size, size)))


def _tiles(rows: list[Line]) -> list[list[int]]:
    tiles: list[list[int]] = [[] for _ in rows]
    for row, found in zip(rows, tiles):
        for place, field in enumerate(row.fields, 1):
            try:
                found.append(to_tile(field))
            except ValueError as error:
                hint = _EXPONENT_HINT if _may_be_exponents(rows) else ""
                raise ValueError(f"line {row.number}, cell {place}: {error}{hint}") from None
    return tiles


def _may_be_exponents(rows: list[Line]) -> bool:
    """Tell whether the numbers could all be exponents, as many programs keep their tiles."""
    return all(field in _EXPONENTS for row in rows for field in row.fields if is_number(field))


def _usual_width(rows: list[Line]) -> int:
    widths = Counter(len(row.fields) for row in rows)
    return max(widths, key=lambda width: (widths[width], width == len(rows)), default=0)


def _refuse_typos(lines: list[Line], width: int | None) -> None:
    """Raise `ValueError` if a line that is not all cells looks like a row with a typing mistake.

    With a `width`, only lines of that many fields are considered.
    """
    for number, fields, _ in lines:
        typos = [place for place, field in enumerate(fields) if not is_cell(field)]
        fits = len(fields) == width if width is not None else len(fields) >= SIZES[0]
        # A title that a spreadsheet padded with commas has nothing like a cell in it.
        like_a_row = any(is_cell(field) or _NEARLY_A_CELL.match(field) for field in fields if field)
        if fits and like_a_row and 0 < len(typos) < len(fields) / 2:
            where, typo = f"line {number}, cell {typos[0] + 1}", excerpt(fields[typos[0]])
            raise ValueError(f"{where}: {typo} is not a number or an empty cell")


def _why_not_square(rows: list[Line]) -> str:
    """Say why the rows make no square."""
    width = _usual_width(rows)
    if not any(any(row.fields) for row in rows):
        return "no board found: expected rows of numbers, such as 2 0 0 4"
    for number, fields, _ in rows:
        if len(fields) != width:
            where = f"line {number}, cell {min(len(fields), width) + 1}"
            return f"{where}: the row has {len(fields)} cells, but the others have {width}"
    found = f"found {counted(len(rows), 'row')} of {width} cells"
    stacked = len(rows) > width and len(rows) % width == 0
    if stacked or (len(rows) > 1 and width in [size * size for size in SIZES]):
        return f"ambiguous: {found}, which looks like more than one board"
    return f"{found}, but a board is square, 4x4 to 8x8"
