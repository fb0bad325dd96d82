"""Read and write the CSV files that teachers open in a spreadsheet."""

import csv
import io
import json
import re
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any

from model.files.text import decode_exactly, unescape
from model.words import printable

MAX_MEGABYTES = 20

Row = list[str]

_SEPARATORS = ",\t;"
_ROWS_TO_SEARCH = 10  # the headings may come after a title and some empty rows
_WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # .xlsx or .ods, and .xls
_FORMULA = re.compile(r"\s*[=+\-@]")
_NUMBER_OR_DATE = re.compile(r"\d[\d.,:/eE+\-]*")


class Sheet:
    """A gradebook's rows, with its encoding, separator, quoting and line ends remembered.

    `recognise` is given a row and the next few, and returns None unless that row is the headings.
    Raises `OSError` if the file cannot be read, or `ValueError` if it has no such row.

    Attributes:
        headings: The row of headings.
        rows: The rows below it.
        kind: What `recognise` returned for the headings.
        is_unicode: False if it is in a local encoding, which is read as Windows-1252.
    """

    def __init__(self, path: Path, recognise: Callable[[Row, list[Row]], Any]) -> None:
        data = _read(path)
        text = decode_exactly(data)
        self._encoding = json.detect_encoding(data)
        self.is_unicode = unescape(text) == text  # only a byte that is not Unicode is escaped
        is_utf_16_or_32 = "utf-8" not in self._encoding
        if is_utf_16_or_32 and not self.is_unicode:  # it could not be written back
            raise ValueError(f"the file is damaged: it is not all {self._encoding.upper()} text")
        self._separator, top, self.kind = _find_headings(text, recognise)
        rows = _parse(text, self._separator, strict=True)
        self._title_rows = rows[:top]
        self.headings = rows[top]
        self.rows = rows[top + 1 :]
        self._line_end = "\r\n" if "\r\n" in text else "\n"
        start_if_quoted = f'"{self.headings[0]}"{self._separator}"'
        self._all_quoted = start_if_quoted in text

    def to_bytes(self, headings: Row, rows: list[Row]) -> bytes:
        """Return a file that has other headings and rows, in the form of this one."""
        lines = [self._line(row) for row in [*self._title_rows, headings, *rows]]
        return "".join(lines).encode(self._encoding, "surrogateescape")

    def _line(self, row: Row) -> str:
        line = io.StringIO()
        quoting: Any = csv.QUOTE_ALL if self._all_quoted else csv.QUOTE_MINIMAL
        # The writer keeps its own line end, \r\n, so that it quotes a cell that has \r or \n.
        csv.writer(line, delimiter=self._separator, quoting=quoting).writerow(row)
        return line.getvalue().removesuffix("\r\n") + self._line_end


def cell_at(row: Row, place: int | None) -> str:
    """Return the text in a cell, or "" if there is no such cell."""
    if place is None or place >= len(row):
        return ""
    return unescape(row[place]).strip()


def to_csv(rows: Iterable[Sequence[object]]) -> bytes:
    """Return a new CSV file. Excel needs a byte order mark to see that it is UTF-8."""
    file = io.StringIO()
    writer = csv.writer(file)
    for row in rows:
        writer.writerow(as_text(cell) if isinstance(cell, str) else cell for cell in row)
    text = file.getvalue()
    return text.encode("utf-8" if text.isascii() else "utf-8-sig")


def as_text(cell: str) -> str:
    """Put an apostrophe before text that a spreadsheet would not keep as text.

    Examples:
        >>> [as_text(cell) for cell in ("ada", "=1+1", "007")]
        ['ada', "'=1+1", "'007"]
    """
    cell = printable(cell)
    if _FORMULA.match(cell) or _NUMBER_OR_DATE.fullmatch(cell):
        return f"'{cell}"
    return cell


def _read(path: Path) -> bytes:
    limit = MAX_MEGABYTES * 1024 * 1024
    with path.open("rb") as file:
        data = file.read(limit + 1)
    if len(data) > limit:
        raise ValueError(f"the file is too large: the limit is {MAX_MEGABYTES} MB")
    if data.startswith(_WORKBOOK_STARTS):
        raise ValueError("this is a workbook or a zip: export the gradebook as CSV")
    return data


def _find_headings(text: str, recognise: Callable[[Row, list[Row]], Any]) -> tuple[str, int, Any]:
    """Return the separator, the number of the row of headings, and what `recognise` made of it."""
    for separator in _SEPARATORS:
        start = _parse(text[:100_000], separator, strict=False)
        for number, row in enumerate(start[:_ROWS_TO_SEARCH]):
            below = start[number + 1 : number + 1 + _ROWS_TO_SEARCH]
            if kind := recognise(row, below):
                return separator, number, kind
    raise ValueError(
        "this is not a gradebook from Canvas (with Student and ID), "
        "Moodle (a grading worksheet) or Blackboard (with Username)"
    )


def _parse(text: str, separator: str, strict: bool) -> list[Row]:
    csv.field_size_limit(MAX_MEGABYTES * 1024 * 1024)  # Moodle puts a whole essay in one cell
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, strict=strict)
    try:
        return list(reader)
    except csv.Error as error:
        raise ValueError(f"line {reader.line_num} cannot be read as CSV: {error}") from None
