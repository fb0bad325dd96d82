"""Read a board from a file, however a person or a spreadsheet wrote it.

First each line is split into fields, and titles are told from rows. Then the
rows are fitted to a square. Only empty *fields* are ever in doubt: one at the
edge may be an empty cell, or just a border or a trailing comma.
"""

import itertools
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from model.board import Board, is_tile
from model.rules import SIZES
from model.text import LONGEST_NUMBER, counted, excerpt, read_text

LIMIT_KB = 64
"""The size of the largest board file."""

_EMPTY = {"", ".", "-", "_", "none", "null", "\N{EN DASH}", "\N{EM DASH}", "\N{MIDDLE DOT}"}
_NUMBER = re.compile(r"[-+]?\d+(\.\d*)?")
_QUOTES = "\"'\u2018\u2019\u201c\u201d"
_LIST = re.compile(r"[\[(]([^\[\]()]*)[\])]")
_THOUSANDS = re.compile(r'"(\d{1,3}(?:,\d{3})+)"')
_COMMENT = re.compile(r"(^|\s)#.*")
_BORDER = re.compile(r"[-=+|:\s]*")


class _Line(NamedTuple):
    number: int
    fields: list[str]


def read_board(path: Path) -> Board:
    """Read a board file. Raises `OSError`, or `ValueError` with the cause."""
    return parse_board(read_text(path, LIMIT_KB))


def parse_board(text: str) -> Board:
    r"""Find the one board in a text.

    Raises:
        ValueError: With the cause, and the line and cell where there is one.

    Examples:
        >>> parse_board("Puzzle 1\n2,,,4\n. . . .\n[0, 8, 0, 0]\n-|-|-|-").matrix
        ((2, 0, 0, 4), (0, 0, 0, 0), (0, 8, 0, 0), (0, 0, 0, 0))
    """
    lines = list(_split(text))
    rows = [line for line in lines if len(line.fields) > 1 and all(map(_is_cell, line.fields))]
    square = _fit(rows) or _fit([_Line(n, list(filter(None, fields))) for n, fields in rows])
    if not square:
        raise ValueError(_typo(lines, rows) or _misfit(rows))
    # A line that was skipped is suspect if it lies among the rows, or would complete a square.
    one_short = len(rows) + 1 == _usual_width(rows)
    if typo := _typo([line for line in lines if one_short or rows[0] < line < rows[-1]], rows):
        raise ValueError(typo)
    board = Board([_tile(row, place) for place in range(len(square))] for row in square)
    if not board.max_tile:
        raise ValueError("the board has no tiles, so no move is possible")
    return board


def _split(text: str) -> Iterator[_Line]:
    """Yield the fields of each line, or of each Python list on it."""
    for number, line in enumerate(text.splitlines(), 1):
        line = _THOUSANDS.sub(lambda match: match[1].replace(",", ""), _COMMENT.sub("", line))
        if _BORDER.fullmatch(line) and ("--" in line or "==" in line):
            continue
        lists = [_fields(inside.strip().rstrip(",")) for inside in _LIST.findall(line)]
        lists = [fields for fields in lists if len(fields) > 2]
        for fields in lists or [_fields(line)]:
            yield _Line(number, fields)


def _fields(line: str) -> list[str]:
    separator = next((mark for mark in "|;,\t" if mark in line), "\n")
    pieces = (re.sub(f"[{_QUOTES}|;,]", " ", piece) for piece in line.split(separator))
    return [field for piece in pieces for field in piece.split() or [""]]


def _is_cell(field: str) -> bool:
    return field.lower() in _EMPTY or bool(_NUMBER.fullmatch(field))


def _fit(rows: list[_Line]) -> list[_Line]:
    """Crop empty fields until the rows are square, as few as will do. Give [] if none will."""
    filled = [row for row in rows if any(row.fields)]
    for size in reversed(SIZES):
        runs = [rows[top : top + size] for top in range(len(rows) - size + 1)]
        runs = [run for run in runs if sum(any(row.fields) for row in run) == len(filled) > 0]
        if len(filled) == size:  # then no row of empty fields can be part of the board
            runs = [filled]
        squares = [square for run in runs for square in _crops(run, size)]
        if len({str([row.fields for row in square]) for square in squares}) > 1:
            raise ValueError("ambiguous: empty fields at both edges; write empty cells as 0")
        if squares:
            return squares[0]
    return []


def _crops(rows: list[_Line], size: int) -> Iterator[list[_Line]]:
    """Yield each way to cut the rows to `size` fields that drops only empty ones."""
    for left in range(min(len(row.fields) for row in rows) - size + 1):
        if not any(any(row.fields[:left] + row.fields[left + size :]) for row in rows):
            yield [_Line(row.number, row.fields[left : left + size]) for row in rows]


def _tile(row: _Line, place: int) -> int:
    field, where = row.fields[place], f"line {row.number}, cell {place + 1}"
    if field.lower() in _EMPTY:
        return 0
    whole, _, fraction = field.partition(".")
    if len(field) > LONGEST_NUMBER:
        raise ValueError(f"{where}: the number has over {LONGEST_NUMBER} digits")
    if fraction.strip("0") or not (int(whole) == 0 or is_tile(int(whole))):
        raise ValueError(f"{where}: {excerpt(field)} is not a tile, a power of two from 2 up")
    return int(whole)


def _usual_width(rows: list[_Line]) -> int:
    widths = Counter(len(row.fields) for row in rows)
    return max(widths, key=lambda width: (widths[width], width == len(rows)), default=0)


def _typo(lines: list[_Line], rows: list[_Line]) -> str:
    """Point at a line that was taken for a title, but looks like a row with a slip in it."""
    width = _usual_width(rows)
    for number, fields in lines:
        slips = [place for place, field in enumerate(fields) if not _is_cell(field)]
        has_number = any(map(_NUMBER.fullmatch, fields))
        if has_number and len(fields) == width and 0 < len(slips) < width / 2:
            slip = excerpt(fields[slips[0]])
            return f"line {number}, cell {slips[0] + 1}: {slip} is not a number or an empty cell"
    return ""


def _misfit(rows: list[_Line]) -> str:
    """Say why the rows make no square."""
    if not any(itertools.chain(*(row.fields for row in rows))):
        return "no board found: expected rows of numbers, such as 2 0 0 4"
    width = _usual_width(rows)
    for number, fields in rows:
        if len(fields) != width:
            where = f"line {number}, cell {min(len(fields), width) + 1}"
            return f"{where}: the row has {len(fields)} cells, but the others have {width}"
    found = f"found {counted(len(rows), 'row')} of {width} cells"
    if len(rows) > width and len(rows) % width == 0:
        return f"ambiguous: {found}, which looks like more than one board"
    return f"{found}, but a board is square, 4x4 to 8x8"
