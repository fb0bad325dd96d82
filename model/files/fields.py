"""Split a text into lines of fields, leaving out comments, quotation marks and brackets."""

import math
import re
from collections.abc import Iterator
from typing import NamedTuple

from model.files.cells import is_cell, join_thousands
from model.standard.game import SIZES
from model.words import COLOUR_CODE

_DRAWN_BAR = re.compile("[│┃║┆┊╎¦]")
_MARGIN = re.compile(
    r"""
    ^ (?: [ ]* (?:
        >           # quoting in an e-mail
        | [*•][ ]   # a bullet
        | \[\d,\]   # R's label for a row
    ))+
    """,
    re.VERBOSE,
)
_COMMENT_MARK = re.compile(r"(^|\s)#")
# What follows the # in a spreadsheet's #DIV/0!, #NAME?, #N/A, or ### for a narrow column.
_SPREADSHEET_ERROR = re.compile(r"[A-Z][A-Z/0]*[!?]|N/A|##+[,;\t]")
_CAPTION = re.compile(
    r"""
    (?<=[\w.|]) \s+          # after the last cell of a row,
    [A-Za-z]{2,}: [ ]* \d.*  # something like "Score: 12"
    """,
    re.VERBOSE,
)
_WRAPPED = re.compile(
    r"""
    (?<![\w.]) [a-z][\w.]* \( (?P<call> [^\s(),]+ ) \)  # np.int64(8)
    | \*\* (?P<bold> [^\s*|,;]+ ) \*\*                  # **8**
    | ` (?P<code> \w+ ) `                               # `8`
    """,
    re.VERBOSE,
)
_LIST = re.compile(
    r"""
    [\[({]            # any opening bracket,
    ( [^\[\](){}]* )  # with no other bracket inside,
    [\])}] ,?         # and any closing one
    """,
    re.VERBOSE,
)
_SIDES = re.compile(r" *\|([^|]*)\| *")  # a frame with no bars inside it
_NOT_TEXT = re.compile("[\"'\u2018\u2019\u201c\u201d|;,]")  # quotation marks and separators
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
    unwrapped = _LIST.sub(_unwrap, tidied)
    for number, line in enumerate(unwrapped.split("\n"), 1):
        lists = [_fields(inside.strip().rstrip(",")) for inside in _LIST.findall(line)]
        rows = [fields for fields in lists if len(fields) > 2]
        if len(lists) >= SIZES[0] and all(len(fields) == 1 for fields in lists):  # [2][ ][ ][4]
            yield Line(number, [fields[0] for fields in lists])
        elif rows:
            for fields in rows:
                yield Line(number, fields)
        else:
            yield Line(number, _fields(line), has_bars="|" in line)


def _tidy(line: str) -> str:
    line = COLOUR_CODE.sub("", line)
    line = _DRAWN_BAR.sub("|", line)
    line = _MARGIN.sub("", line)
    line = _without_comment(line)
    line = join_thousands(line)
    line = _WRAPPED.sub(lambda match: match["call"] or match["bold"] or match["code"], line)
    uncaptioned = _CAPTION.sub("", line)
    return uncaptioned if len(_fields(uncaptioned)) >= SIZES[0] else line


def _without_comment(line: str) -> str:
    """Cut a line off at a # that starts a word, unless that word is a cell or a heading."""
    for mark in _COMMENT_MARK.finditer(line):
        before = line[: mark.end()]
        after = line[mark.end() :]
        heads_a_column = before.endswith("| #") and after.lstrip(" ").startswith("|")
        if not heads_a_column and not _SPREADSHEET_ERROR.match(after):
            return line[: mark.start()]
    return line


def _unwrap(match: re.Match[str]) -> str:
    """Join a list that runs over several lines into one line, unless each line is a row."""
    inside = match[1]
    breaks = inside.count("\n")
    texts = [line.strip() for line in inside.split("\n")]
    lines = [_fields(text.removesuffix(",")) for text in texts if text]
    every_field = [field for fields in lines for field in fields]
    typos = sum(not is_cell(field) for field in every_field)
    if not breaks or typos > 1:
        return match[0]
    total = len(every_field)
    widths = {len(fields) for fields in lines[:-1]}
    wrapped = len(widths) <= 1 or total > len(lines) ** 2  # else they are rows, perhaps ragged
    is_row_or_square = total <= SIZES[-1] or math.isqrt(total) ** 2 == total
    if not wrapped or not is_row_or_square or "" in every_field:
        return inside
    one_line = ",".join(every_field)
    return f"[{one_line}]" + "\n" * breaks  # the lines that follow keep their numbers


def _fields(line: str) -> list[str]:
    sides = _SIDES.fullmatch(line)
    if sides:
        line = sides[1]
    separator = _separator(line)
    pieces = line.split(separator)
    only_at_the_end = len(pieces) == 2 and not pieces[1].strip()
    if separator in ";," and only_at_the_end:
        cells = _fields(pieces[0])
        if len(cells) > 1:  # that one mark ends the row, and something else separates its cells
            return cells
    if separator == ";" and len(pieces) > 2 and all(map(_DECIMAL_COMMA.fullmatch, pieces)):
        pieces = [piece.replace(",", ".") for piece in pieces]
    fields = []
    for piece in pieces:
        words = _NOT_TEXT.sub(" ", piece).split()
        fields += words or [""]
    return fields


def _separator(line: str) -> str:
    """Return the strongest separator in a line, or else one that leaves the line in one piece."""
    for mark in "|;,\t":
        if mark in line:
            return mark
    return "\n"
