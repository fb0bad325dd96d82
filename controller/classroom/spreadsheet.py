"""Write a CSV file that a spreadsheet opens safely."""

import csv
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from controller.errors import UsageError, blaming
from model.text import printable

# A spreadsheet would run the first kind as a formula, and turn the second into a number or a date.
_NOT_TEXT = re.compile(r"\s*[=+\-@]|\d[\d.,:/eE+\-]*\Z")


@contextmanager
def writing(path: Path | None, header: Sequence[str]) -> Iterator[list[Sequence[object]]]:
    """Collect rows, and write them however the block ends. With no path, write nothing.

    The path is tried first, so that a long run is not wasted on a file that cannot be written.
    """
    rows: list[Sequence[object]] = []
    if path:
        if path.suffix == ".py":
            raise UsageError(f"--csv {path}: that would overwrite a program; name a .csv file")
        with blaming(path):
            path.open("ab").close()
    try:
        yield rows
    finally:
        if path and rows:
            _write(path, [header, *rows])


def as_text(cell: str) -> str:
    """Put an apostrophe before text that a spreadsheet would not keep as text.

    Examples:
        >>> [as_text(cell) for cell in ("ada", "=1+1", "007")]
        ['ada', "'=1+1", "'007"]
    """
    cell = printable(cell)
    return f"'{cell}" if _NOT_TEXT.match(cell) else cell


def _write(path: Path, rows: list[Sequence[object]]) -> None:
    rows = [[as_text(cell) if isinstance(cell, str) else cell for cell in row] for row in rows]
    encoding = "utf-8" if str(rows).isascii() else "utf-8-sig"  # Excel needs the mark to see UTF-8
    with blaming(path), path.open("w", newline="", encoding=encoding) as file:
        csv.writer(file).writerows(rows)
