"""Enter a class's marks in a gradebook, without undoing any that a teacher has given."""

from model.classroom.gradebook import Gradebook, Student, as_comment, is_excused
from model.classroom.matching import find_owners
from model.classroom.result import StudentResult
from model.classroom.work import Submission


class Entries:
    """A gradebook that is being filled in, and what has become of each student's mark.

    Every mark here is text, on the gradebook's own scale.

    Attributes:
        book: The gradebook.
        students: Each student as they were before this run, by their id.
        owners: The students that each piece of work is from.
        earned: The mark that a student's work has earned in this run, by their id.
        typed_in_copy: A mark that the teacher typed into an earlier run's copy, by their id.
    """

    def __init__(self, book: Gradebook, everyone: list[Submission]) -> None:
        self.book = book
        self.students = dict(book.students)
        self.owners = find_owners(book, everyone)
        self.earned: dict[str, str] = {}
        self.typed_in_copy: dict[str, str] = {}

    def carry_over(self, earlier_copy: Gradebook, as_written: dict[str, list[str]]) -> None:
        """Keep what the teacher has typed into an earlier run's copy of this gradebook.

        That is each row that differs from `as_written`, which is that run's `record`. If the
        gradebook has a mark of its own, that one comes first.
        """
        for key, earlier in earlier_copy.students.items():
            student = self.students.get(key)
            is_untouched = as_written.get(key) == [earlier.mark, earlier.comment]
            if not student or not earlier.mark or is_untouched:
                continue
            self.typed_in_copy[key] = earlier.mark
            if student.mark or student.closed:
                continue
            comment = _joined(student.comment, earlier.comment)
            self._write(student, earlier.mark, comment)
            closed = "excused" if is_excused(earlier.mark) else ""
            self.students[key] = student._replace(mark=earlier.mark, comment=comment, closed=closed)

    def record(self) -> dict[str, list[str]]:
        """Return each student's mark and comment, except those that were typed into the copy."""
        rows = {}
        for key in self.students:
            mark = self.book.mark_of(key)
            if mark != self.typed_in_copy.get(key):
                rows[key] = [mark, self.book.comment_of(key)]
        return rows

    def enter(self, result: StudentResult, replace: bool) -> None:
        """Enter a result for its owners. A mark that is already there stays, unless `replace`."""
        mark = self.book.scale.write(result.mark)
        comment = as_comment(f"{result.feedback.headline}. {result.first_failure}")
        for student in self._owners_of(result.submission):
            if student.closed:
                continue
            self.earned[student.id] = mark
            if not student.mark:
                self._write(student, mark, _joined(student.comment, comment))
            elif replace and student.mark != mark:
                self._write(student, mark, comment)  # the old comment explained the old mark

    def teachers_marks(self) -> dict[Submission, str]:
        """Return the mark in the gradebook, for each piece of work that has earned another.

        It is "" if there is no one mark to give, as when a group's members have different ones.
        """
        found = {}
        for submission in self.owners:
            keys = [student.id for student in self._owners_of(submission)]
            if any(self.book.mark_of(key) != self.earned.get(key) for key in keys):
                marks = {self.book.mark_of(key) for key in keys}
                found[submission] = marks.pop() if len(marks) == 1 else ""
        return found

    def _owners_of(self, submission: Submission) -> list[Student]:
        return [self.students[owner.id] for owner in self.owners[submission].students]

    def _write(self, student: Student, mark: str, comment: str) -> None:
        self.book.set_mark(student.id, mark)
        if comment != student.comment:
            self.book.set_comment(student.id, comment)


def _joined(first: str, second: str) -> str:
    """Join two comments, unless one of them already holds the other."""
    if first in second:
        return second
    return first if second in first else f"{first} {second}"
