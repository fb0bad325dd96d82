"""Read a CSV file in such a way that it can be written back in the same form."""

import csv
import io
import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

from model.files.text import decode, unescape

MAX_MEGABYTES = 20
"""The size limit of a gradebook."""


class Sheet:
    """The rows of a file, with its encoding, separator, quoting and line ends remembered.

    Args:
        path: The file.
        recognise: Is given a row and the next few. Returns None unless that row is the headings.

    Attributes:
        rows: Every row, to be changed in place.
        header: The number of the row of headings.
        kind: What `recognise` returned for that row.

    Raises:
        OSError: If the file cannot be read.
        ValueError: If it is not a table with such headings.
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
        for number, whole_row in enumerate(self.rows):
            row = [c for n, c in enumerate(whole_row) if n != without or number < self.header]
            line = io.StringIO()  # its own \r\n makes it quote a cell that holds either
            csv.writer(
                line,
                delimiter=self._separator,
                quoting=csv.QUOTE_ALL if self._all_quoted else csv.QUOTE_MINIMAL,
            ).writerow(row)
            file.write(line.getvalue().removesuffix("\r\n") + self._line_end)
        return file.getvalue().encode(self._encoding, "surrogateescape")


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
