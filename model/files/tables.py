"""Take away what a table puts round its cells: rules, a frame, a header and an index column."""

import re
from itertools import groupby, pairwise

from model.files.fields import Line
from model.standard.game import SIZES

_ROW_WORD = re.compile(r"(row|line|r)(?=\d|$)", re.IGNORECASE)
_LABEL = re.compile(r"\[?(\d{1,4}|[a-z])(?:\.0+)?[\].):]?", re.IGNORECASE)


def bare(lines: list[Line]) -> list[Line]:
    r"""Return the lines without any of that.

    Examples:
        >>> from model.files.fields import split
        >>> table = ",0,1,2,3\n" + "".join(f"{row},2,0,0,4\n" for row in range(4))
        >>> [line.fields for line in bare(list(split(table)))][0]
        ['2', '0', '0', '4']
    """
    barred = [line.number for line in lines if line.barred]
    lines = [line for line in _without_padding(lines) if not _is_header(line)]
    lines = _without_dashes(_without_index(lines), under_header=barred[1:2])
    return _without_frame(lines)


def _without_padding(lines: list[Line]) -> list[Line]:
    """Where each tile is a box several lines high, keep one line of each."""
    runs = groupby(lines, lambda line: line.barred and not _is_rule(line))
    bands = [list(band) for between_rules, band in runs if between_rules]
    if len(bands) < SIZES[0] or any(len(band) == 1 for band in bands):
        return lines
    padding: set[int] = set()
    for band in bands:
        kept = [line for line in band if any(line.fields)] or band[:1]
        padding |= {line.number for line in band} - {line.number for line in kept}
    return [line for line in lines if line.number not in padding]


def _height(lines: list[Line], rows: list[Line]) -> int:
    """Count the rows with bars. One with a slip counts too, or a header could take its place."""
    return sum(line >= rows[0] and line.barred and not _is_rule(line) for line in lines)


def _is_rule(line: Line) -> bool:
    return not line.is_row and not any(map(str.isalnum, "".join(line.fields)))


def _without_dashes(lines: list[Line], under_header: list[int]) -> list[Line]:
    """Drop the rules that look like rows of empty cells, such as Markdown's `|-|-|`.

    Where no other empty cell is a dash, they are rules if the board is whole without them.
    Markdown's, whose line `under_header` names, is one unless the table needs it as a row.
    """
    rows = [line for line in lines if line.is_row]
    dashed = [row for row in rows if set(row.fields) - {""} == {"-"}]
    others = [row for row in rows if set(row.fields) - {""} != {"-"}]
    if not dashed or not others:
        return lines
    spellings = {field for row in others for field in row.fields}
    width = dashed[0].fields.count("-")
    rules = {row.number for row in dashed if len(others) >= width and "-" not in spellings}
    for row in (row for row in dashed if row.number in under_header):
        whole_without = _height(lines, rows) > width
        under_an_index = all(len(row.fields) > len(other.fields) for other in others)
        if whole_without or under_an_index or ("0" in spellings and "-" not in spellings):
            rules.add(row.number)
    return [line for line in lines if line.number not in rules]


def _is_header(line: Line) -> bool:
    """Tell whether a line counts the columns, perhaps after a word in the corner."""
    places = [_place(field) for field in line.fields if field]
    return _counts(places) or (_counts(places[1:]) and not line.is_row)


def _without_index(lines: list[Line]) -> list[Line]:
    """Drop a first column that counts the rows. Any four numbers that count hold a non-tile."""
    labelled = {index: parts for index, line in enumerate(lines) if (parts := _part_label(line))}
    indexes = list(labelled)
    for length in reversed(range(SIZES[0], SIZES[-1] + 2)):
        for first in range(len(indexes) - length + 1):
            run = indexes[first : first + length]
            if _counts([labelled[index][0] for index in run]):
                return [labelled[n][1] if n in run else line for n, line in enumerate(lines)]
    return lines


def _part_label(line: Line) -> tuple[int, Line] | None:
    """Part a line into the place that its first word names and the rest, if it names one."""
    start = 1 if line.barred and line.fields[0] == "" else 0
    words = line.fields[start:]
    if len(words) > 1 and _ROW_WORD.fullmatch(words[0]) and _place(words[1]) is not None:
        words = words[1:]
    place = _place(_ROW_WORD.sub("", words[0])) if len(words) > 2 else None
    return None if place is None else (place, line._replace(fields=line.fields[:start] + words[1:]))


def _place(label: str) -> int | None:
    """Return a number for a label such as "3", "3." or "c", so that labels can be seen to count."""
    match = _LABEL.fullmatch(label)
    if match is None:
        return None
    return int(match[1]) if match[1].isdecimal() else -ord(match[1].lower()[0])


def _counts(places: list[int | None]) -> bool:
    """Tell whether enough places for a board go up by one, or down by one."""
    known = [place for place in places if place is not None]
    steps = {after - before for before, after in pairwise(known)}
    return len(places) == len(known) >= SIZES[0] and steps in ({1}, {-1})


def _without_frame(lines: list[Line]) -> list[Line]:
    """Drop the bars at both ends of every row, and a blank header, where they are too many."""
    rows = [line for line in lines if line.is_row]
    if len(rows) < 2 or not all(row.barred for row in rows):
        return lines
    height = _height(lines, rows)
    framed = not any(row.fields[0] or row.fields[-1] for row in rows)
    size = len(rows[-1].fields) - (2 if framed else 0)
    blank_corner = not any(rows[0].fields) and not any(row.fields[0] for row in rows)
    spelt_out = any("0" in row.fields for row in rows)
    drawn = any(_is_rule(line) and line.barred and len(line.fields) == 2 for line in lines)
    if drawn and blank_corner and not spelt_out and len(rows[-1].fields) == height > SIZES[0]:
        raise ValueError("ambiguous: the first row and column may be a blank header and a border")
    ruled_off = rows[1].number > rows[0].number + 1
    if height == size + 1 and ruled_off and not any(rows[0].fields):
        lines = [line for line in lines if line is not rows[0]]
    elif len(rows) > size:
        return lines
    return [_unframed(line) for line in lines] if framed else lines


def _unframed(line: Line) -> Line:
    framed = line.barred and not line.fields[0] and not line.fields[-1]
    return line._replace(fields=line.fields[1:-1]) if framed else line
