"""Read a board from a file, however a person or a program wrote it.

`fields.py` splits each line at its separators, `tables.py` removes labels and borders, and
`cells.py` reads the numbers. This file separates the rows from any titles, and finds the square.
The hard part is an empty field at an edge, which may be an empty cell, a border or a last comma.
"""

import math
import re
from collections import Counter
from collections.abc import Collection, Iterator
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

_NEARLY_A_CELL = re.compile(r"#|\d+\w$")  # a spreadsheet's error, or a slip such as 12B
_KEYED_LIST = re.compile(
    r"""
    [{,] \s*                                # in a dictionary,
    ["']? (?: col\w* | \d | [a-h] ) ["']?   # a key that may name a column,
    \s* : \s* \[                            # and its list
    """,
    re.IGNORECASE | re.VERBOSE,
)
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
    _refuse_typos(_suspect_lines(lines, rows, width), width)
    without_empty_fields = [Line(row.number, _filled(row)) for row in rows]
    square = _find_square(rows) or _find_square(without_empty_fields)
    if square:
        return Board(to_matrix(_tiles(square)))
    wide = [row for row in rows if len(row.fields) >= SIZES[0] and any(row.fields)]
    board = _parse_flat_list(wide) if wide else foreign_boards.position_code(text)
    if board:
        return board
    # There is no board. All that is left is to find the most helpful reason.
    too_few_rows = len(rows) < max(width, SIZES[0])
    _refuse_typos(lines, None if too_few_rows else width)
    if _may_be_exponents(rows):  # then a row such as 4 3 2 1 may have been taken for a header
        all_rows = [line for line in everything if line.is_row]
        _tiles(_find_square(all_rows))  # raises at the first number that is no tile
    raise ValueError(_why_not_square(rows))


def _suspect_lines(lines: list[Line], rows: list[Line], width: int) -> list[Line]:
    """List the lines that may be mistyped rows: those among the rows, or any if one is missing."""
    if len(rows) + 1 == width:
        return lines
    return [line for line in lines if rows and rows[0] < line < rows[-1]]


def _filled(row: Line) -> list[str]:
    return [field for field in row.fields if field]


def _filled_places(rows: list[Line]) -> set[int]:
    """Return the index of each column that has something in it."""
    return {place for row in rows for place, field in enumerate(row.fields) if field}


def _find_square(rows: list[Line]) -> list[Line]:
    """Make the rows square by dropping as few empty fields as possible. Return [] on failure."""
    filled_rows = [row for row in rows if any(row.fields)]
    if not filled_rows:
        return []
    square = _square_with_zeros(filled_rows)
    if square:
        return square
    for size in reversed(SIZES):
        squares = _squares(rows, size)
        if not squares:
            continue
        readings = [[row.fields for row in square] for square in squares]
        if any(reading != readings[0] for reading in readings):
            raise ValueError("ambiguous: empty fields at both edges; write empty cells as 0")
        if _may_have_doubled_separators(rows, size):
            raise ValueError(_DOUBLED)
        return squares[0]
    return []


def _squares(rows: list[Line], size: int) -> list[list[Line]]:
    """List each square of one size that is left by dropping only empty fields."""
    filled = [index for index, row in enumerate(rows) if any(row.fields)]
    if len(filled) == size:  # then no row of empty fields can be part of the board
        return list(_crops([rows[index] for index in filled], size))
    squares: list[list[Line]] = []
    for top in _window_starts(filled, len(rows), size):
        squares += _crops(rows[top : top + size], size)
    return squares


def _may_have_doubled_separators(rows: list[Line], size: int) -> bool:
    """Tell whether the rows would be a square of that size too if each separator were doubled."""
    parities = {place % 2 for place in _filled_places(rows)}
    widest = max(len(row.fields) for row in rows)
    return len(parities) == 1 and widest in (2 * size - 1, 2 * size)


def _square_with_zeros(rows: list[Line]) -> list[Line]:
    """Find a square that has 0 for its empty cells, so that any empty field is only a margin."""
    if len(rows) not in SIZES:
        return []
    for square in _crops(rows, len(rows)):
        fields = [field for row in square for field in row.fields]
        if "" not in fields and "0" in fields:
            return square
    return []


def _crops(rows: list[Line], size: int) -> Iterator[list[Line]]:
    """Yield each way to cut the rows to `size` fields that drops only empty ones."""
    narrowest = min(len(row.fields) for row in rows)
    for left in _window_starts(_filled_places(rows), narrowest, size):
        yield [Line(row.number, row.fields[left : left + size]) for row in rows]


def _window_starts(filled: Collection[int], length: int, size: int) -> range:
    """Return each index at which a slice of length `size` would include all `filled` indexes."""
    earliest = max(max(filled) - size + 1, 0)
    latest = min(min(filled), length - size)
    return range(earliest, latest + 1)


def _parse_flat_list(rows: list[Line]) -> Board | None:
    """Read one long row as a whole board, in reading order."""
    if len(rows) != 1:
        return None
    (row,) = rows
    size = math.isqrt(len(row.fields))
    left_over = row.fields[size * size :]
    if size not in SIZES or left_over not in ([], [""]):  # a trailing comma leaves a ""
        return None
    (tiles,) = _tiles([row])
    smaller_boards = [smaller**2 for smaller in range(SIZES[0], size)]
    has_two_empty_together = ("", "") in pairwise(row.fields)
    if len(_filled(row)) in smaller_boards and not has_two_empty_together:
        raise ValueError(_DOUBLED)
    matrix = [tiles[start : start + size] for start in range(0, size * size, size)]
    return Board(to_matrix(matrix))


def _tiles(rows: list[Line]) -> list[list[int]]:
    matrix = []
    for row in rows:
        tiles = []
        for place, field in enumerate(row.fields, 1):
            try:
                tiles.append(to_tile(field))
            except ValueError as error:
                hint = _EXPONENT_HINT if _may_be_exponents(rows) else ""
                raise ValueError(f"line {row.number}, cell {place}: {error}{hint}") from None
        matrix.append(tiles)
    return matrix


def _may_be_exponents(rows: list[Line]) -> bool:
    """Tell whether the numbers could all be exponents, as many programs keep their tiles."""
    numbers = {field for row in rows for field in row.fields if is_number(field)}
    return numbers.issubset(_EXPONENTS)


def _usual_width(rows: list[Line]) -> int:
    """Return the commonest width. In a tie, prefer the one that makes a square."""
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
            where = f"line {number}, cell {typos[0] + 1}"
            typo = excerpt(fields[typos[0]])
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
    flat_lists = len(rows) > 1 and width in [size * size for size in SIZES]
    if stacked or flat_lists:
        return f"ambiguous: {found}, which looks like more than one board"
    return f"{found}, but a board is square, 4x4 to 8x8"
