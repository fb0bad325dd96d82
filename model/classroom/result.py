"""The result of marking one student, in any assignment."""

from collections.abc import Sequence
from typing import NamedTuple

from model.classroom.marks import Marks
from model.classroom.work import Submission


class Feedback(NamedTuple):
    """The words that a view has chosen for one student's marks.

    Attributes:
        headline: The result in a few words.
        first_failure: A line on the first thing to fix, or "".
        brief: The lines under the headline, when a class is marked.
        report: What is printed when only this student is marked.
        message: What the student is sent.
        on_parts: What is said about each part of the marks.
        cells: The cells of their CSV row that only this assignment has, by column.
        topics: A name for each failure. It is the same for every student who has that failure.
    """

    headline: str
    first_failure: str
    brief: list[str]
    report: str
    message: str
    on_parts: list[str]
    cells: dict[str, object]
    topics: list[str]


class StudentResult(NamedTuple):
    """One student's marks and feedback, and what the teacher should look at.

    Attributes:
        submission: The work that was marked.
        marks: What each part earned.
        feedback: That, in words.
        notes: Remarks for the student, which cost nothing.
        refusals: What the work tried to do, and was not allowed.
        limits: The limits on time or memory that have lowered the mark.
        remarks: Anything else for the teacher. The student is not sent these.
    """

    submission: Submission
    marks: Marks
    feedback: Feedback
    notes: Sequence[str] = ()
    refusals: Sequence[str] = ()
    limits: Sequence[str] = ()
    remarks: Sequence[str] = ()

    @property
    def mark(self) -> int:
        """The mark, from 0 to 100."""
        return self.marks.total

    @property
    def first_failure(self) -> str:
        """A line on the first thing to fix, or ""."""
        return self.feedback.first_failure

    @property
    def passed(self) -> bool:
        """True if nothing is left to fix."""
        return all(part.passed for part in self.marks.parts)
