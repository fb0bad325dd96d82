"""What the three kinds of marking have in common."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event
from typing import NamedTuple

from model.classroom.marks import Zero
from model.classroom.result import StudentResult
from model.classroom.scale import Scale
from model.classroom.work import Submission, Wanted, unpack


class Work(NamedTuple):
    """A copy of one student's work, under the names that the tests expect.

    Attributes:
        submission: What they handed in.
        files: The bytes of each file, by its path.
        notes: A sentence on each choice that was made in finding it.
        problem: Why there is nothing to mark, or "".
    """

    submission: Submission
    files: dict[str, bytes]
    notes: list[str]
    problem: str = ""


class Marker(ABC):
    """Marks one assignment. Making one raises `UsageError` if this computer cannot mark it.

    Attributes:
        wanted: The files that students hand in.
        columns: The headings of the CSV file.
        goal: What full marks mean, as in "3 of 5 students pass every test".
        scale: What the feedback gives marks out of.
        fallback: The files that take the place of any that a project lacks.
    """

    wanted: Wanted
    columns: Sequence[str]
    goal: str

    def __init__(self) -> None:
        self.scale = Scale()
        self.fallback: dict[str, bytes] = {}

    def read(self, submission: Submission) -> Work:
        """Find the work among all that a student handed in."""
        with TemporaryDirectory(prefix="turtle2048-") as scratch:
            try:
                notes = unpack(submission, self.wanted, Path(scratch), self.fallback)
            except ValueError as error:
                return Work(submission, {}, [], str(error))
            paths = [path for path in sorted(Path(scratch).rglob("*")) if path.is_file()]
            files = {path.relative_to(scratch).as_posix(): path.read_bytes() for path in paths}
        return Work(submission, files, notes)

    def mark(self, work: Work, stop: Event) -> StudentResult:
        """Mark one student. `stop` is set if the whole run is stopped."""
        result = self._mark(work, stop)
        if work.problem:
            marks = result.marks._replace(zero=Zero.NOTHING_READ)
            return result._replace(marks=marks)
        return result

    @abstractmethod
    def game(self, work: Work) -> dict[str, bytes]:
        """Return the files of a game that plays with this work in it."""

    @abstractmethod
    def _mark(self, work: Work, stop: Event) -> StudentResult:
        """Run the work, have the model mark it, and have the view put that into words."""
