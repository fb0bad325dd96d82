"""Remove a table's decoration: its ruled lines, its frame, its header and its index column."""

import re
from itertools import groupby, pairwise

from model.files.fields import Line
from model.standard.game import SIZES

_ROW_WORD = re.compile(r"(row|line|r)(?=\d|$)", re.IGNORECASE)
_LABEL = re.compile(
    r"""
    \[? ( \d{1,4} | [a-z] )  # a number or a letter,
    (?: \.0+ )? [\].):]?     # perhaps written as 3.0, [3], 3. or c)
    """,
    re.IGNORECASE | re.VERBOSE,
)


def without_decoration(lines: list[Line]) -> list[Line]:
    r"""Return the lines with only their cells left in them.

    Examples:
        >>> from model.files.fields import split
        >>> table = ",0,1,2,3\n" + "".join(f"{row},2,0,0,4\n" for row in range(4))
        >>> [line.fields for line in without_decoration(list(split(table)))][0]
        ['2', '0', '0', '4']
    """
    with_bars = [line.number for line in lines if line.has_bars]
    second_with_bars = with_bars[1] if len(with_bars) > 1 else None
    lines = _without_padding(lines)
    lines = [line for line in lines if not _is_header(line)]
    lines = _without_index(lines)
    lines = _without_dashes(lines, under_header=second_with_bars)
    return _without_frame(lines)


def _without_padding(lines: list[Line]) -> list[Line]:
    """Where each tile is a box several lines high, keep one line of each."""
    runs = groupby(lines, _is_inside_a_box)
    bands = [list(band) for is_between_lines, band in runs if is_between_lines]
    if len(bands) < SIZES[0] or any(len(band) == 1 for band in bands):
        return lines
    padding: set[int] = set()
    for band in bands:
        filled = [line for line in band if any(line.fields)]
        kept = {line.number for line in filled or band[:1]}
        padding.update(line.number for line in band if line.number not in kept)
    return [line for line in lines if line.number not in padding]


def _height(lines: list[Line], rows: list[Line]) -> int:
    """Count the rows that have bars. A mistyped row counts too, or a header could replace it."""
    return sum(_is_inside_a_box(line) for line in lines if line >= rows[0])


def _is_inside_a_box(line: Line) -> bool:
    return line.has_bars and not _is_ruled_line(line)


def _is_ruled_line(line: Line) -> bool:
    text = "".join(line.fields)
    return not line.is_row and not any(character.isalnum() for character in text)


def _is_all_dashes(row: Line) -> bool:
    return {field for field in row.fields if field} == {"-"}


def _without_dashes(lines: list[Line], under_header: int | None) -> list[Line]:
    """Drop the lines of dashes, such as `|-|-|`, that are ruled lines and not empty rows.

    They are ruled lines if no other row has a dash and the board is complete without them. The one
    under a Markdown header, whose number is `under_header`, is kept only if a row is missing.
    """
    rows = [line for line in lines if line.is_row]
    dashed = [row for row in rows if _is_all_dashes(row)]
    others = [row for row in rows if not _is_all_dashes(row)]
    if not dashed or not others:
        return lines
    spellings = {field for row in others for field in row.fields}
    width = dashed[0].fields.count("-")
    ruled = set()
    if len(others) >= width and "-" not in spellings:
        ruled = {row.number for row in dashed}
    whole_without = _height(lines, rows) > width
    empty_cells_are_zeros = "0" in spellings and "-" not in spellings
    widest_other = max(len(other.fields) for other in others)
    for row in dashed:
        under_an_index = len(row.fields) > widest_other
        is_not_needed = whole_without or under_an_index or empty_cells_are_zeros
        if row.number == under_header and is_not_needed:
            ruled.add(row.number)
    return [line for line in lines if line.number not in ruled]


def _is_header(line: Line) -> bool:
    """Tell whether a line numbers the columns, perhaps after a word in the corner."""
    places = [_label_number(field) for field in line.fields if field]
    return _is_sequence(places) or (_is_sequence(places[1:]) and not line.is_row)


def _without_index(lines: list[Line]) -> list[Line]:
    """Drop a first column that numbers the rows. Four numbers in sequence are never all tiles."""
    places = {}
    unlabelled = {}
    for index, line in enumerate(lines):
        parts = _split_label(line)
        if parts:
            places[index], unlabelled[index] = parts
    indexes = list(places)
    longest = SIZES[-1] + 1  # a header may have a number too
    for length in range(longest, SIZES[0] - 1, -1):
        for first in range(len(indexes) - length + 1):
            run = indexes[first : first + length]
            if _is_sequence([places[index] for index in run]):
                return [unlabelled[n] if n in run else line for n, line in enumerate(lines)]
    return lines


def _split_label(line: Line) -> tuple[int, Line] | None:
    """Split a line into the number of its label and the rest. Return None if it has no label."""
    start = 1 if line.has_bars and line.fields[0] == "" else 0
    border = line.fields[:start]
    words = line.fields[start:]
    if len(words) > 1 and _ROW_WORD.fullmatch(words[0]) and _label_number(words[1]) is not None:
        words = words[1:]  # the label is two words, such as "row 3"
    if len(words) <= 2:
        return None
    label = _ROW_WORD.sub("", words[0])
    place = _label_number(label)
    if place is None:
        return None
    return place, line._replace(fields=border + words[1:])


def _label_number(label: str) -> int | None:
    """Return a number for a label such as "3", "3." or "c", or None for any other text."""
    match = _LABEL.fullmatch(label)
    if match is None:
        return None
    if match[1].isdecimal():
        return int(match[1])
    letter = match[1].lower()[0]
    return -ord(letter)  # below 0, so that letters and numbers never make one sequence


def _is_sequence(places: list[int | None]) -> bool:
    """Tell whether the numbers go up or down in steps of one, for at least a board's width."""
    known = [place for place in places if place is not None]
    steps = {after - before for before, after in pairwise(known)}
    return len(places) == len(known) >= SIZES[0] and steps in ({1}, {-1})


def _without_frame(lines: list[Line]) -> list[Line]:
    """Drop the outer bars and a blank header, unless the board needs them as empty cells."""
    rows = [line for line in lines if line.is_row]
    if len(rows) < 2 or not all(row.has_bars for row in rows):
        return lines
    height = _height(lines, rows)
    framed = not any(row.fields[0] or row.fields[-1] for row in rows)
    size = len(rows[-1].fields) - (2 if framed else 0)
    if _may_have_blank_labels(lines, rows):
        raise ValueError("ambiguous: the first row and column may be a blank header and a border")
    ruled_off = rows[1].number > rows[0].number + 1
    if height == size + 1 and ruled_off and not any(rows[0].fields):
        lines = [line for line in lines if line is not rows[0]]
    elif len(rows) > size:
        return lines
    return [_unframed(line) for line in lines] if framed else lines


def _may_have_blank_labels(lines: list[Line], rows: list[Line]) -> bool:
    """Tell whether a drawn table is a board both with and without its first row and column."""
    drawn = any(_is_ruled_line(line) and line.has_bars and len(line.fields) == 2 for line in lines)
    blank_first_row = not any(rows[0].fields)
    blank_first_column = not any(row.fields[0] for row in rows)
    has_zeros = any("0" in row.fields for row in rows)
    height = _height(lines, rows)
    is_large_square = len(rows[-1].fields) == height and height > SIZES[0]
    return drawn and blank_first_row and blank_first_column and not has_zeros and is_large_square


def _unframed(line: Line) -> Line:
    framed = line.has_bars and not line.fields[0] and not line.fields[-1]
    return line._replace(fields=line.fields[1:-1]) if framed else line
