"""A teacher's gradebook: its students, the column of one assignment, and the copy to upload."""

import html
import re
from typing import NamedTuple

from model.classroom.scale import Scale
from model.classroom.sheet import Row, Sheet, as_text, cell_at

GROUP_HEADINGS = ("group", "gruppe", "groupe", "grupo", "gruppo", "groep")

_NAME_HEADINGS = ("student", "full name", "first name", "firstname", "last name", "lastname")
_NO_MARK = ("", "-", "n/a", "needs grading", "needs marking", "in progress")
_EXCUSED = ("ex", "excused", "exempt")
_LATE_OR_DRAFT = re.compile(r"\b(late|draft|spät|entwurf)\b", re.IGNORECASE)


class Student(NamedTuple):
    """What a gradebook says about one student.

    Attributes:
        id: Their id, in lower case.
        name: Their name.
        logins: Their other ids, in lower case.
        alias: Their name in anonymous marking, which is Moodle's word for a participant, or "".
        group: Their group, or "".
        mark: The mark that they already have, or "".
        comment: The comment that they already have, or "".
        status: Moodle's status for their work, if it is late or a draft.
        closed: "excused", "locked" or "not assigned" if they cannot be given a mark, or else "".
    """

    id: str
    name: str
    logins: tuple[str, ...]
    alias: str
    group: str
    mark: str
    comment: str
    status: str
    closed: str


class Gradebook:
    """An exported gradebook. Each course system has a subclass, which describes its format.

    `column` is any part of the assignment's heading, and is needed if there are several.
    Raises `ValueError` if the assignment's column or its scale is in doubt.

    Attributes:
        heading: The heading of the column that is filled in.
        scale: What the assignment is marked out of.
        students: Each student as they were exported, by their id.
        may_be_garbled: True if the file's encoding is in doubt, and so the spelling of its names.
    """

    system: str
    id_heading: str
    id_pattern = re.compile(r"(?P<id>.*)", re.DOTALL)
    comment_headings: tuple[str, ...] = ()
    login_headings: tuple[str, ...] = ()

    def __init__(self, sheet: Sheet, column: str | None = None) -> None:
        self._sheet = sheet
        self.may_be_garbled = not sheet.is_unicode
        self._headings = [cell_at(sheet.headings, place) for place in range(len(sheet.headings))]
        self._lowered = [heading.casefold() for heading in self._headings]
        self._rows: dict[str, list[Row]] = {}  # a student in two sections may have two rows
        for row in sheet.rows:
            if key := self._key(row):
                self._rows.setdefault(key, []).append(row)
        self._column = self._choose_column(column)
        self._comment_column = self._place(*self.comment_headings)
        self.heading = self._headings[self._column]
        self.scale = self._read_scale()
        self.students = {key: self._student(key) for key in self._rows}

    def mark_of(self, key: str) -> str:
        """Return the mark that a student has now, or ""."""
        return self._mark_in(self._rows[key][0])

    def comment_of(self, key: str) -> str:
        """Return the comment that a student has now, or ""."""
        return cell_at(self._rows[key][0], self._comment_column)

    def set_mark(self, key: str, mark: str) -> None:
        """Enter a mark that is on the gradebook's own scale."""
        self._set(key, self._column, mark)

    def set_comment(self, key: str, comment: str) -> None:
        """Enter a comment in HTML, if the gradebook takes comments."""
        if self._comment_column is not None:
            in_any_encoding = comment.encode("ascii", "xmlcharrefreplace").decode()
            self._set(key, self._comment_column, in_any_encoding)

    def to_bytes(self) -> bytes:
        """Return the file to upload.

        An upload can put back any cell that has changed since the export, even an empty one. So
        this leaves out the other assignments, and the students who have no mark and no comment.
        """
        places = [place for place in range(len(self._headings)) if self._is_uploaded(place)]
        headings = [self._heading_to_upload(place) for place in places]
        rows = []
        for row in self._sheet.rows:
            is_student = bool(self._key(row))
            if not is_student or self._mark_in(row) or cell_at(row, self._comment_column):
                rows.append([row[place] for place in places if place < len(row)])
        return self._sheet.to_bytes(headings, rows)

    def _assignments(self, wanted: str) -> dict[int, str]:
        """Return the title of each column that takes marks, by its place."""
        raise NotImplementedError

    def _maximums(self) -> list[str]:
        """Return the cells that may say what the chosen column is marked out of."""
        raise NotImplementedError

    def _is_uploaded(self, place: int) -> bool:
        """Tell whether a column belongs in the file to upload."""
        raise NotImplementedError

    def _heading_to_upload(self, place: int) -> str:
        return self._sheet.headings[place]

    def _choose_column(self, wanted: str | None) -> int:
        name = (wanted or "").strip().casefold()
        titles = self._assignments(name)
        if not titles:
            raise ValueError("no column for an assignment's marks was found; try --column NAME")
        in_part, exactly = [], []
        for place, title in titles.items():
            if name in self._lowered[place]:
                in_part.append(place)
            if name and name in (title.casefold(), self._lowered[place]):
                exactly.append(place)
        places = exactly or in_part
        if len(places) == 1:
            return places[0]
        choices = ", ".join(repr(self._headings[place]) for place in places or titles)
        problem = "which column is for this assignment?" if places else f"no column is {wanted!r}."
        raise ValueError(f"{problem} Give --column one of: {choices}")

    def _read_scale(self) -> Scale:
        scales = [scale for cell in self._maximums() if (scale := Scale.read(cell))]
        maximums = {scale.maximum for scale in scales}
        if len(maximums) != 1 or 0 in maximums:
            raise ValueError(f"cannot tell how many points {self.heading!r} is out of")
        return scales[0]

    def _student(self, key: str) -> Student:
        row = self._rows[key][0]
        name = self._under(row, *_NAME_HEADINGS) or self._under(row, "identifier", "username")
        status = self._under(row, "status")
        return Student(
            key,
            name=name or cell_at(row, 1),  # Moodle's second column, in any language
            logins=tuple(self._under(row, heading).casefold() for heading in self.login_headings),
            alias=self._id_parts(row).get("word", ""),
            group=self._under(row, *GROUP_HEADINGS),
            mark=self.mark_of(key),
            comment=self.comment_of(key),
            status=status if _LATE_OR_DRAFT.search(status) else "",
            closed=self._why_closed(row),
        )

    def _mark_in(self, row: Row) -> str:
        mark = cell_at(row, self._column)
        return "" if mark.casefold() in _NO_MARK else self.scale.tidy(mark)

    def _why_closed(self, row: Row) -> str:
        mark = cell_at(row, self._column).casefold()
        if self._under(row, "grade can be changed").casefold() == "no":
            return "locked"
        if mark == "n/a":
            return "not assigned"
        return "excused" if is_excused(mark) else ""

    def _place(self, *headings: str) -> int | None:
        """Return the place of the first of these headings that the gradebook has."""
        for heading in headings:
            if heading in self._lowered:
                return self._lowered.index(heading)
        return None

    def _under(self, row: Row, *headings: str) -> str:
        """Join the cells of a row that are under these headings."""
        cells = [cell_at(row, self._place(heading)) for heading in headings]
        return " ".join(cell for cell in cells if cell)

    def _key(self, row: Row) -> str:
        """Return the id in a row, or "" if it is not a student's row."""
        return self._id_parts(row).get("id", "").casefold()

    def _id_parts(self, row: Row) -> dict[str, str]:
        place = self._place(self.id_heading) or 0
        found = self.id_pattern.fullmatch(cell_at(row, place))
        return found.groupdict() if found else {}

    def _set(self, key: str, place: int, text: str) -> None:
        for row in self._rows[key]:
            while len(row) <= place:
                row.append("")
            row[place] = text


def is_excused(mark: str) -> bool:
    """Tell whether a mark says that the student need not do the assignment."""
    return mark.casefold() in _EXCUSED


def as_comment(text: str) -> str:
    """Make plain text safe as a comment, which a course system shows as HTML."""
    return as_text(html.escape(text.strip(), quote=False))
