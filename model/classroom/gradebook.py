"""Fill in the marks in a teacher's own gradebook, and leave every other cell as it was."""

import html
import re
from pathlib import Path
from typing import NamedTuple

from model.classroom.scale import Scale
from model.classroom.sheet import Sheet, as_text
from model.files.text import unescape

_PARTICIPANT = re.compile(r"(?P<word>\D+)(?P<id>\d+)")  # "Participant 17", in any language
_NAMES = ("student", "full name", "first name", "firstname", "last name", "lastname")
_GROUP = ("group", "gruppe")
_NO_MARK = ("", "-", "needs grading", "in progress")


class Student(NamedTuple):
    """What a gradebook says about one student.

    Attributes:
        id: Their id, in lower case.
        name: Their name.
        logins: Their other ids, in lower case.
        alias: Their name in anonymous marking, which is Moodle's word for a participant, or "".
        group: Their group, or "".
        mark: The mark that they already have, or "".
        status: Moodle's status for their work, if it is late or a draft.
        closed: "excused" or "locked" if their mark must not be changed, or else "".
    """

    id: str
    name: str
    logins: tuple[str, ...]
    alias: str
    group: str
    mark: str
    status: str
    closed: str


class Gradebook:
    """An exported gradebook. Each course system has a subclass, which describes its format.

    `column` is any part of the assignment's heading, and is needed if there are several.
    Raises `ValueError` if the assignment's column or its scale is in doubt.

    Attributes:
        heading: The heading of the column that is filled in.
        scale: What the assignment is marked out of.
        students: Each student, by their id.
    """

    system: str
    id_heading: str
    id_pattern = re.compile(r"(?P<id>.*)", re.S)
    assignment_heading: re.Pattern[str]
    comment_headings: tuple[str, ...] = ()
    login_headings: tuple[str, ...] = ()
    never_imported = re.compile("(?!)")  # headings that the system ignores in an uploaded file
    exports_groups = False  # so a Group column is the teacher's own, and must not be uploaded

    def __init__(self, sheet: Sheet, column: str | None = None) -> None:
        self._sheet = sheet
        top, *self._body = sheet.rows[sheet.header :]
        self._headings = [unescape(heading.strip()) for heading in top]
        self._lowered = [heading.casefold() for heading in self._headings]
        self._rows: dict[str, list[list[str]]] = {}
        for row in self._body:
            self._rows.setdefault(self._id_parts(row).get("id", "").casefold(), []).append(row)
        self._other_rows = self._rows.pop("", [])
        self._column = self._choose_column(column)
        self.heading = self._headings[self._column]
        scales = list(filter(None, map(Scale.read, self._maximums())))
        if len({scale.maximum for scale in scales}) != 1 or not scales[0].maximum:
            raise ValueError(f"cannot tell how many points {self.heading!r} is out of")
        self.scale = scales[0]
        self.students = {key: self._student(key, rows[0]) for key, rows in self._rows.items()}

    def fill(self, key: str, mark: int, comment: str) -> None:
        """Enter a mark out of 100, on the gradebook's own scale, with a comment if it takes one."""
        place = self._place(*self.comment_headings)
        comment = as_text(html.escape(comment.strip(), quote=False))  # it is shown as HTML
        comment = comment.encode("ascii", "xmlcharrefreplace").decode()  # right in any encoding
        for row in self._rows[key]:
            row += [""] * (max(self._column, place or 0) + 1 - len(row))
            row[self._column] = self.scale.write(mark)
            if place is not None and comment not in row[place]:  # the teacher's own words stay
                row[place] = f"{row[place]} {comment}".strip()

    def to_bytes(self) -> bytes:
        """Return the file to upload."""
        return self._sheet.to_bytes(without=None if self.exports_groups else self._place(*_GROUP))

    def _assignments(self, wanted: str) -> dict[int, str]:
        """Return the title of each column that takes marks, by its place."""
        found = enumerate(self.assignment_heading.fullmatch(h[-300:]) for h in self._headings)
        return {place: match["name"] for place, match in found if match}

    def _maximums(self) -> list[str]:
        """Return the cells that may say what the chosen column is marked out of."""
        raise NotImplementedError

    def _choose_column(self, wanted: str | None) -> int:
        name = (wanted or "").strip().casefold()
        titles = self._assignments(name)
        exact = [p for p in titles if name and name in (titles[p].casefold(), self._lowered[p])]
        places = exact or [place for place in titles if name in self._lowered[place]]
        if len(places) == 1:
            return places[0]
        if not titles:
            raise ValueError("no column for an assignment's marks was found; try --column NAME")
        choices = ", ".join(repr(self._headings[place]) for place in places or titles)
        problem = "which column is for this assignment?" if places else f"no column is {wanted!r}."
        raise ValueError(f"{problem} Give --column one of: {choices}")

    def _place(self, *headings: str) -> int | None:
        return next((self._lowered.index(name) for name in headings if name in self._lowered), None)

    def _id_parts(self, row: list[str]) -> dict[str, str]:
        found = self.id_pattern.fullmatch(_cell(row, self._place(self.id_heading) or 0))
        return found.groupdict() if found else {}

    def _student(self, key: str, row: list[str]) -> Student:
        def under(*headings: str) -> str:
            places = [self._lowered.index(name) for name in headings if name in self._lowered]
            return unescape(" ".join(_cell(row, place) for place in places).strip())

        mark, status = unescape(_cell(row, self._column)), under("status")
        closed = "excused" if mark.casefold() in ("ex", "excused", "exempt") else ""
        return Student(
            key,
            name=under(*_NAMES) or under("identifier", "username") or unescape(_cell(row, 1)),
            logins=tuple(under(heading).casefold() for heading in self.login_headings),
            alias=unescape(self._id_parts(row).get("word", "")),
            group=under(*_GROUP),
            mark="" if mark.casefold() in _NO_MARK else mark,
            status=status if re.search(r"\b(late|draft|spät|entwurf)\b", status, re.I) else "",
            closed="locked" if under("grade can be changed").casefold() == "no" else closed,
        )


class _Canvas(Gradebook):
    system, id_heading = "Canvas", "id"
    id_pattern = re.compile(r"(?P<id>.*?)(\.0)?", re.S)  # some programs save 17 as 17.0
    assignment_heading = re.compile(r"(?P<name>.*) \(\d+\)", re.S)
    login_headings = ("sis login id", "sis user id")
    never_imported = re.compile("(?:Current|Final) (?:Score|Points|Grade)|Override (?:Score|Grade)")

    def _maximums(self) -> list[str]:
        return [_cell(row, self._column) for row in self._body[:5] if row in self._other_rows]


class _Moodle(Gradebook):
    system, id_heading, id_pattern = "Moodle", "identifier", _PARTICIPANT
    comment_headings = ("feedback comments", "feedback als kommentar")
    exports_groups = True

    def _assignments(self, wanted: str) -> dict[int, str]:
        if (place := self._place(wanted or "grade", "grade")) is not None:
            return {place: self._headings[place]}
        # In another language, the grade is the column before the maximum, which every row repeats.
        columns = {place: self._values(place + 1) for place in range(1, len(self._headings) - 1)}
        places = [p for p, values in columns.items() if len(values) == 1 and Scale.read(values[0])]
        return {place: self._headings[place] for place in places}

    def _maximums(self) -> list[str]:
        return self._values(self._place("maximum grade") or self._column + 1)

    def _values(self, place: int) -> list[str]:
        """List the different values that students have in a column."""
        return sorted({_cell(row, place) for rows in self._rows.values() for row in rows})


class _Blackboard(Gradebook):
    system, id_heading = "Blackboard", "username"
    assignment_heading = re.compile(
        r"(?P<name>.*?) ?\[[^\[\]:]*: (?P<max>\d(?:[\d,.'\s]*\d)?) ?(?P<shown>[^\[\]]*)\] ?\|\d+"
    )
    comment_headings = ("feedback to learner",)

    def _maximums(self) -> list[str]:
        found = self.assignment_heading.fullmatch(self.heading[-300:])
        assert found  # only such a column can be chosen
        shown = found["shown"].casefold() or "score"
        if shown not in ("score", "percentage"):
            raise ValueError(f"{self.heading!r} is not shown as a Score or a Percentage")
        return [found["max"] if shown == "score" else "100"]


def is_gradebook(path: Path) -> bool:
    """Tell whether a file is a course system's gradebook."""
    try:
        return bool(Sheet(path, _recognise))
    except (OSError, ValueError):
        return False


def open_gradebook(path: Path, column: str | None = None) -> Gradebook:
    """Read a gradebook from any of the three systems. Raises `OSError` or `ValueError`."""
    sheet = Sheet(path, _recognise)
    kind: type[Gradebook] = sheet.kind
    return kind(sheet, column)


def _recognise(row: list[str], below: list[list[str]]) -> type[Gradebook] | None:
    """Return the kind of gradebook whose headings a row holds, or None."""
    headings = {heading.strip().casefold() for heading in row}
    if "first_failure" in headings:  # our own table of marks, which has `id` and `student` too
        return None
    if "id" in headings and headings & {"student", "lastname", *_Canvas.login_headings}:
        return _Canvas
    if {"identifier", "grade"} <= headings:
        return _Moodle
    has_marks = any(_Blackboard.assignment_heading.match(cell[-300:].strip()) for cell in row)
    if "username" in headings and has_marks:
        return _Blackboard
    first = next((_cell(other, 0) for other in below if _cell(other, 0)), "")
    is_full = len(headings - {""}) >= 5 and not _PARTICIPANT.fullmatch(row[0])
    return _Moodle if is_full and _PARTICIPANT.fullmatch(first) else None


def _cell(row: list[str], place: int) -> str:
    return row[place].strip() if place < len(row) else ""
