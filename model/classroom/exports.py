"""The gradebooks that Canvas, Moodle and Blackboard export, and how to tell them apart."""

import re
from pathlib import Path

from model.classroom.gradebook import GROUP_HEADINGS, Gradebook
from model.classroom.scale import Scale
from model.classroom.sheet import Row, Sheet, cell_at

_PARTICIPANT = re.compile(r"(?P<word>\D+)(?P<id>\d+)")  # "Participant 17", in any language
_LONGEST_HEADING = 300  # only the end of a longer one is searched, to keep the search quick

_CANVAS_ASSIGNMENT = re.compile(r"(?P<title>.*) \(\d+\)", re.DOTALL)  # "Rules (71)"
_CANVAS_TOTAL = re.compile("(Current|Final|Override) (Score|Points|Grade|Status)")
_CANVAS_STUDENT_HEADINGS = (
    *("student", "lastname", "firstname", "id", "sis user id", "sis login id"),
    *("integration id", "root account", "section"),
)

_BLACKBOARD_COLUMN = re.compile(r"\|\d+$")
_BLACKBOARD_ASSIGNMENT = re.compile(  # "Rules [Total Pts: 20 Score] |9"
    r"""
    (?P<title>.*?) \ ?
    \[ [^\[\]:]* :\                          # "Total Pts", in any language
    (?P<maximum>\d([\d,.'\s]*\d)?) \ ?
    (?P<shown_as>[^\[\]]*) \] \ ?
    \|\d+
    """,
    re.VERBOSE,
)


class Canvas(Gradebook):
    """Canvas's gradebook has a column for each assignment, and a row of Points Possible."""

    system = "Canvas"
    id_heading = "id"
    id_pattern = re.compile(r"(?P<id>.*?)(\.0)?", re.DOTALL)  # some programs save 17 as 17.0
    login_headings = ("sis login id", "sis user id")

    def _assignments(self, wanted: str) -> dict[int, str]:
        return _titles(self._headings, _CANVAS_ASSIGNMENT)

    def _maximums(self) -> list[str]:
        first_rows = self._sheet.rows[:5]
        return [cell_at(row, self._column) for row in first_rows if not self._key(row)]

    def _is_uploaded(self, place: int) -> bool:
        return place == self._column or self._lowered[place] in _CANVAS_STUDENT_HEADINGS

    def _heading_to_upload(self, place: int) -> str:
        # Canvas skips a column whose heading has "Final Grade" in it, as one of its own totals.
        # It finds the assignment by the number in brackets, so the words can be in lower case.
        return _CANVAS_TOTAL.sub(lambda words: words[0].lower(), self._sheet.headings[place])


class Moodle(Gradebook):
    """Moodle's grading worksheet is for one assignment, and every row repeats the maximum."""

    system = "Moodle"
    id_heading = "identifier"
    id_pattern = _PARTICIPANT
    comment_headings = ("feedback comments", "feedback als kommentar")

    def _assignments(self, wanted: str) -> dict[int, str]:
        named = self._place(wanted or "grade", "grade")
        if named is not None:
            return {named: self._headings[named]}
        # In another language, the grade is the column before the maximum.
        places = range(1, len(self._headings) - 1)
        return {place: self._headings[place] for place in places if self._is_one_number(place + 1)}

    def _maximums(self) -> list[str]:
        return self._values(self._place("maximum grade") or self._column + 1)

    def _is_uploaded(self, place: int) -> bool:
        return True  # Moodle needs "Last modified (grade)", to skip a row that has changed since

    def _is_one_number(self, place: int) -> bool:
        values = self._values(place)
        return len(values) == 1 and Scale.read(values[0]) is not None

    def _values(self, place: int) -> list[str]:
        """List the different values that students have in a column."""
        return sorted({cell_at(row, place) for rows in self._rows.values() for row in rows})


class Blackboard(Gradebook):
    """Blackboard's gradebook has a column for each assignment, with its points in the heading."""

    system = "Blackboard"
    id_heading = "username"
    comment_headings = ("feedback to learner",)

    def _assignments(self, wanted: str) -> dict[int, str]:
        return _titles(self._headings, _BLACKBOARD_ASSIGNMENT)

    def _maximums(self) -> list[str]:
        parts = _split_heading(self.heading, _BLACKBOARD_ASSIGNMENT)
        shown_as = parts["shown_as"].casefold()
        if shown_as == "percentage":
            return ["100"]
        if shown_as in ("score", ""):
            return [parts["maximum"]]
        raise ValueError(f"{self.heading!r} is not shown as a Score or a Percentage")

    def _is_uploaded(self, place: int) -> bool:
        heading = self._lowered[place]
        holds_marks = bool(_BLACKBOARD_COLUMN.search(heading))
        added_by_teacher = heading in GROUP_HEADINGS
        return place == self._column or not (holds_marks or added_by_teacher)


def open_gradebook(path: Path, column: str | None = None) -> Gradebook:
    """Read a gradebook from any of the three systems. Raises `OSError` or `ValueError`."""
    sheet = Sheet(path, _recognise)
    kind: type[Gradebook] = sheet.kind
    return kind(sheet, column)


def is_gradebook(path: Path) -> bool:
    """Tell whether a file is a course system's gradebook."""
    try:
        Sheet(path, _recognise)
    except (OSError, ValueError):
        return False
    return True


def _recognise(row: Row, below: list[Row]) -> type[Gradebook] | None:
    """Return the kind of gradebook whose headings a row holds, or None."""
    headings = {heading.strip().casefold() for heading in row}
    if "first_failure" in headings:  # our own table of marks, which has `id` and `student` too
        return None
    if "id" in headings and headings & {"student", "lastname", *Canvas.login_headings}:
        return Canvas
    if "identifier" in headings and "grade" in headings:
        return Moodle
    if "username" in headings and _titles(row, _BLACKBOARD_ASSIGNMENT):
        return Blackboard
    return Moodle if _is_translated_worksheet(row, below) else None


def _is_translated_worksheet(row: Row, below: list[Row]) -> bool:
    """Tell whether a row is of five headings or more, and the next one is a participant's."""
    headings = {heading.strip() for heading in row if heading.strip()}
    if len(headings) < 5 or _PARTICIPANT.fullmatch(row[0]):
        return False
    first_cells = [cell_at(other, 0) for other in below if cell_at(other, 0)]
    return bool(first_cells and _PARTICIPANT.fullmatch(first_cells[0]))


def _titles(headings: Row, pattern: re.Pattern[str]) -> dict[int, str]:
    """Return the title in each heading that has an assignment's form, by its place."""
    titles = {}
    for place, heading in enumerate(headings):
        if parts := _split_heading(heading, pattern):
            titles[place] = parts["title"]
    return titles


def _split_heading(heading: str, pattern: re.Pattern[str]) -> dict[str, str]:
    found = pattern.fullmatch(heading.strip()[-_LONGEST_HEADING:])
    return found.groupdict() if found else {}
