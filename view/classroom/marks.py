"""The files that `check` writes: the table of marks, and each student's feedback."""

import re
from collections.abc import Mapping, Sequence

from model.classroom.archives import make_zip
from model.classroom.result import StudentResult
from model.classroom.scale import Scale
from model.classroom.sheet import to_csv
from model.classroom.work import Submission
from model.words import printable


def marks_table(results: list[StudentResult], columns: Sequence[str]) -> bytes:
    """Make the CSV file, with a row for each student."""
    rows = []
    for result in results:
        who = result.submission
        is_number = re.fullmatch(r"[1-9][0-9]{0,10}", who.id)  # a spreadsheet keeps such a number
        cells = result.feedback.cells | {
            "folder": who.folder,
            "id": int(who.id) if is_number else who.id,
            "student": who.student,
            "late": who.late,
            "mark": result.mark,
            "first_failure": result.first_failure,
        }
        rows.append([cells[column] for column in columns])
    return to_csv([columns, *rows])


def feedback_zip(
    results: list[StudentResult], scale: Scale, teachers_marks: Mapping[Submission, str]
) -> bytes:
    """Make a zip with each student's report, under the name that their course system expects.

    Where `teachers_marks` has a mark for some work, the report gives that one.
    """
    files = {}
    taken = set()
    for number, result in enumerate(results, 1):
        name = printable(result.submission.feedback).lstrip("/.")
        if name.casefold() in taken:  # plain folders from different places may share a name
            name = f"{number}-{name}"
        taken.add(name.casefold())
        if result.submission in teachers_marks:
            heading = _mark_line(teachers_marks[result.submission], scale)
            heading += "\nThis is your teacher's mark. It replaces any in the report below."
        else:
            heading = _mark_line(scale.write(result.mark), scale)
        files[name] = f"{heading}\n\n{result.feedback.message}\n".encode(errors="replace")
    return make_zip(files)


def _mark_line(mark: str, scale: Scale) -> str:
    """Give a mark, which a teacher may have written as a letter or a word, or not at all."""
    if Scale.read(mark):
        return f"Mark: {mark} out of {scale.write(100)}"
    return f"Mark: {mark or 'see the gradebook'}"
