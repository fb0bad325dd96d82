"""The result of marking one student, in any assignment."""

from typing import NamedTuple

from model.classroom.work import Submission


class Part(NamedTuple):
    """One line of a mark sheet: the points earned, the points possible, and the feedback."""

    name: str
    score: float
    max_score: float
    passed: bool
    output: str


class StudentResult(NamedTuple):
    """One student's mark and feedback.

    Attributes:
        submission: The work that was marked.
        parts: The parts whose scores add up to the mark.
        cells: The cells of their CSV row that only this assignment has, by column.
        headline: The result in a few words.
        first_failure: A line on the first thing to fix, or "".
        report: What is printed when only this student is marked.
        feedback: What the student is sent.
        notes: Remarks that cost no marks.
        ran: False if no test could run.
        found: False if no work could be read.
        for_teacher: What the teacher should look at. The student is not sent this.
        cap: The highest mark that this work can get, whatever its parts earn.
    """

    submission: Submission
    parts: list[Part]
    cells: dict[str, object]
    headline: str
    first_failure: str
    report: str
    feedback: str
    notes: list[str]
    ran: bool
    found: bool = True
    for_teacher: tuple[str, ...] = ()
    cap: int = 100

    @property
    def mark(self) -> int:
        """The mark, from 0 to 100."""
        return min(round(sum(part.score for part in self.parts)), self.cap)

    @property
    def passed(self) -> bool:
        """True if nothing is left to fix."""
        return all(part.passed for part in self.parts)
