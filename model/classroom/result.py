"""What marking one student comes to, in any assignment."""

from threading import Event
from typing import NamedTuple, Protocol

from model.classroom.downloads import Submission
from model.classroom.work import Wanted


class Part(NamedTuple):
    """One line of a mark sheet. The scores of all the parts add up to the mark."""

    name: str
    score: float
    most: float
    passed: bool
    output: str


class StudentResult(NamedTuple):
    """One student's mark, and all that is said of it.

    Attributes:
        submission: Whose it is.
        parts: How the mark is made up.
        cells: The cells of their row that belong to this assignment, by column.
        headline: The result in a few words.
        first_failure: A line on the first thing to mend, or "".
        report: What is printed for one student alone.
        feedback: What the student is sent.
        notes: Remarks that cost no marks.
        found: False if there was nothing that could be marked.
        for_teacher: What the teacher should look at. The student is not sent it.
    """

    submission: Submission
    parts: list[Part]
    cells: dict[str, object]
    headline: str
    first_failure: str
    report: str
    feedback: str
    notes: list[str]
    found: bool
    for_teacher: tuple[str, ...] = ()

    @property
    def mark(self) -> int:
        """The mark, from 0 to 100."""
        return round(sum(part.score for part in self.parts))

    @property
    def passed(self) -> bool:
        """True if nothing is left to mend."""
        return all(part.passed for part in self.parts)


class Assignment(Protocol):
    """Something that `check` can mark.

    Attributes:
        wanted: The file that students hand in.
        columns: The headings of its CSV file.
        goal: Words for what those who pass do.
    """

    wanted: Wanted
    columns: tuple[str, ...]
    goal: str

    def mark(self, submission: Submission, stop: Event) -> StudentResult:
        """Mark one student. `stop` is set if the whole run is stopped.

        A fault that is not the student's is raised, so that it never becomes their mark.
        """
