"""Read and write the CSV files that teachers open in a spreadsheet."""

import csv
import io
import json
import re
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any

from model.files.text import decode, unescape
from model.words import printable

MAX_MEGABYTES = 20

# A spreadsheet would run the first kind as a formula, and turn the second into a number or a date.
_NOT_TEXT = re.compile(r"\s*[=+\-@]|\d[\d.,:/eE+\-]*\Z")


class Sheet:
    """The rows of a file, with its encoding, separator, quoting and line ends remembered.

    `recognise` is given a row and the next few, and returns None unless that row is the headings.
    Raises `OSError` if the file cannot be read, or `ValueError` if it has no such row.

    Attributes:
        rows: Every row, to be changed in place.
        header: The number of the row of headings.
        kind: What `recognise` returned for that row.
    """

    def __init__(self, path: Path, recognise: Callable[[list[str], list[list[str]]], Any]) -> None:
        data = _read(path)
        text, self._encoding = decode(data), json.detect_encoding(data)
        if "utf-8" not in self._encoding and unescape(text) != text:  # it could not be written back
            raise ValueError(f"the file is damaged: it is not all {self._encoding.upper()} text")
        self._line_end = "\r\n" if "\r\n" in text else "\n"
        for separator in ",\t;":
            start = _parse(text[:100_000], separator, strict=False)[:20]
            for number, row in enumerate(start[:10]):
                if kind := recognise(row, start[number + 1 :]):
                    self.kind, self.header, self._separator = kind, number, separator
                    self.rows = _parse(text, separator, strict=True)
                    self._all_quoted = f'"{row[0]}"{separator}"' in text
                    return
        raise ValueError(
            "this is not a gradebook from Canvas (with Student and ID), "
            "Moodle (a grading worksheet) or Blackboard (with Username)"
        )

    def to_bytes(self, without: int | None = None) -> bytes:
        """Return the current rows in the file's own form, perhaps without one column."""
        file = io.StringIO()
        quoting: Any = csv.QUOTE_ALL if self._all_quoted else csv.QUOTE_MINIMAL
        for number, whole_row in enumerate(self.rows):
            row = [c for n, c in enumerate(whole_row) if n != without or number < self.header]
            line = io.StringIO()  # written with \r\n, so that a cell with \r or \n gets quotes
            csv.writer(line, delimiter=self._separator, quoting=quoting).writerow(row)
            file.write(line.getvalue().removesuffix("\r\n") + self._line_end)
        return file.getvalue().encode(self._encoding, "surrogateescape")


def to_csv(rows: Iterable[Sequence[object]]) -> bytes:
    """Return a new CSV file. Excel needs a byte order mark to see that it is UTF-8."""
    file = io.StringIO()
    for row in rows:
        csv.writer(file).writerow(as_text(cell) if isinstance(cell, str) else cell for cell in row)
    text = file.getvalue()
    return text.encode("utf-8" if text.isascii() else "utf-8-sig")


def as_text(cell: str) -> str:
    """Put an apostrophe before text that a spreadsheet would not keep as text.

    Examples:
        >>> [as_text(cell) for cell in ("ada", "=1+1", "007")]
        ['ada', "'=1+1", "'007"]
    """
    cell = printable(cell)
    return f"'{cell}" if _NOT_TEXT.match(cell) else cell


def _read(path: Path) -> bytes:
    with path.open("rb") as file:
        data = file.read((MAX_MEGABYTES << 20) + 1)
    if len(data) > MAX_MEGABYTES << 20:
        raise ValueError(f"the file is too large: the limit is {MAX_MEGABYTES} MB")
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise ValueError("this is a workbook or a zip: export the gradebook as CSV")
    return data


def _parse(text: str, separator: str, strict: bool) -> list[list[str]]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, strict=strict)
    try:
        return list(reader)
    except csv.Error as error:
        raise ValueError(f"line {reader.line_num} cannot be read as CSV: {error}") from None
