"""Make a CSV file that a spreadsheet opens safely."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

from model.files.text import printable

# A spreadsheet would run the first kind as a formula, and turn the second into a number or a date.
_NOT_TEXT = re.compile(r"\s*[=+\-@]|\d[\d.,:/eE+\-]*\Z")


def to_csv(rows: Iterable[Sequence[object]]) -> bytes:
    """Return the bytes of a file. Excel needs a byte order mark to see that it is UTF-8."""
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
