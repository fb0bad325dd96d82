"""Split a text into lines of fields, leaving out comments, quotation marks and brackets."""

import math
import re
from collections.abc import Iterator
from typing import NamedTuple

from model.files.cells import is_cell, join_thousands
from model.standard.game import SIZES
from model.words import COLOUR_CODE

_BARS = str.maketrans(dict.fromkeys("│┃║┆┊╎¦", "|"))
# What an e-mail, a bulleted list or R puts before a line.
_MARGIN = re.compile(r"^( *(>|[*•] |\[\d,\]))+")
# Neither a spreadsheet's #DIV/0! nor a column that is headed "#" starts a comment.
_COMMENT = re.compile(r"(^|\s)#(?![A-Z][A-Z/0]*[!?]|N/A|##+[,;\t])(?!(?<=\| #) *\|).*")
# A score that is printed to the right of a row.
_CAPTION = re.compile(r"(?<=[\w.|])\s+[A-Za-z]{2,}: *\d.*")
# A number in a wrapper: np.int64(8), or Markdown's bold and code.
_WRAPPED = re.compile(r"(?<![\w.])[a-z][\w.]*\(([^\s(),]+)\)|\*\*([^\s*|,;]+)\*\*|`(\w+)`")
_LIST = re.compile(r"[\[({]([^\[\](){}]*)[\])}],?")
_SIDES = re.compile(r" *\|([^|]*)\| *")  # a frame with no bars inside it
_NOT_TEXT = re.compile("[\"'\u2018\u2019\u201c\u201d|;,]")
# A piece of a line such as "A;2,0;;4,0", from a country that writes 2.0 with a comma.
_DECIMAL_COMMA = re.compile(r"\s*(\d+,0+|\w)?\s*")


class Line(NamedTuple):
    """A line of the text, or one list on it.

    Attributes:
        number: Where it is, counted from 1.
        fields: What stands between its separators. Two separators together leave a "".
        has_bars: Whether its separators are bars, as in a drawn table.
    """

    number: int
    fields: list[str]
    has_bars: bool = False

    @property
    def is_row(self) -> bool:
        """True if every field is a number or an empty cell."""
        return len(self.fields) > 1 and all(map(is_cell, self.fields))


def split(text: str) -> Iterator[Line]:
    r"""Yield the fields of each line, or of each list on it.

    Examples:
        >>> [line.fields for line in split("> 2,,4  # top\n[[2, 4, 8], [np.int64(2), 0, 0]]")]
        [['2', '', '4'], ['2', '4', '8'], ['2', '0', '0']]
    """
    tidied = "\n".join(map(_tidy, text.splitlines()))
    for number, line in enumerate(_LIST.sub(_unwrap, tidied).split("\n"), 1):
        lists = [_fields(inside.strip().rstrip(",")) for inside in _LIST.findall(line)]
        if len(lists) >= SIZES[0] and all(len(fields) == 1 for fields in lists):  # [2][ ][ ][4]
            yield Line(number, [fields[0] for fields in lists])
        elif rows := [Line(number, fields) for fields in lists if len(fields) > 2]:
            yield from rows
        else:
            yield Line(number, _fields(line), "|" in line)


def _tidy(line: str) -> str:
    line = _COMMENT.sub("", _MARGIN.sub("", COLOUR_CODE.sub("", line).translate(_BARS)))
    line = _WRAPPED.sub(lambda match: match[1] or match[2] or match[3], join_thousands(line))
    uncaptioned = _CAPTION.sub("", line)
    return uncaptioned if len(_fields(uncaptioned)) >= SIZES[0] else line


def _unwrap(match: re.Match[str]) -> str:
    """Join a list that runs over several lines into one line, unless each line is a row."""
    inside, breaks = match[1], match[1].count("\n")
    lines = [_fields(line.strip().removesuffix(",")) for line in inside.split("\n") if line.strip()]
    typos = sum(not is_cell(field) for fields in lines for field in fields)
    if not breaks or typos > 1:
        return match[0]
    total, widths = sum(map(len, lines)), {len(fields) for fields in lines[:-1]}
    wrapped = len(widths) <= 1 or total > len(lines) ** 2  # else they are rows, perhaps ragged
    fits = total <= SIZES[-1] or math.isqrt(total) ** 2 == total
    if not (wrapped and fits and all(map(all, lines))):
        return inside
    return "[" + ",".join(field for fields in lines for field in fields) + "]" + "\n" * breaks


def _fields(line: str) -> list[str]:
    if sides := _SIDES.fullmatch(line):
        line = sides[1]
    separator = next((mark for mark in "|;,\t" if mark in line), "\n")
    pieces = line.split(separator)
    if separator in ";," and len(pieces) == 2 and not pieces[1].strip():
        cells = _fields(pieces[0])
        if len(cells) > 1:  # that one mark ends the row, and something else separates its cells
            return cells
    if separator == ";" and len(pieces) > 2 and all(map(_DECIMAL_COMMA.fullmatch, pieces)):
        pieces = [piece.replace(",", ".") for piece in pieces]
    return [field for piece in pieces for field in _NOT_TEXT.sub(" ", piece).split() or [""]]
