"""The outputs of `check`: the marks, each student's feedback, and the lists for the teacher."""

import re
from collections.abc import Mapping, Sequence

from model.classroom.archives import make_zip
from model.classroom.result import StudentResult
from model.classroom.scale import Scale
from model.classroom.sheet import to_csv
from model.classroom.work import Submission
from model.words import printable
from view.exercise.stages import note_lines


def marks_table(results: list[StudentResult], columns: Sequence[str]) -> bytes:
    """Make the CSV file, with a row for each student."""
    rows = []
    for result in results:
        who = result.submission
        is_number = re.fullmatch(r"[1-9][0-9]{0,10}", who.id)  # a spreadsheet keeps such a number
        cells = result.cells | {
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
    files, taken = {}, set()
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
        files[name] = f"{heading}\n\n{result.feedback}\n".encode(errors="replace")
    return make_zip(files)


def _mark_line(mark: str, scale: Scale) -> str:
    """Give a mark, which a teacher may have written as a letter or a word, or not at all."""
    if Scale.read(mark):
        return f"Mark: {mark} out of {scale.write(100)}"
    return f"Mark: {mark or 'see the gradebook'}"


def report(results: list[StudentResult], goal: str, alone: bool) -> list[str]:
    """Return one student's whole report, or for a class each student's first failure and notes."""
    if alone:
        return results[0].report.split("\n") + for_teacher(results)
    lines = []
    for result in results:
        lines.append(f"{result.submission.folder}: {result.headline}")
        failure = next((part.output for part in result.parts if not part.passed), "")
        details = failure.split("\n") + note_lines(result.notes)
        lines += [f"    {line}" for line in details if line]
    lines += for_teacher(results)
    late = [result.submission.folder for result in results if result.submission.late == "yes"]
    lines += listed("Late, and marked in full", late)
    noun = "students" if any(result.submission.system for result in results) else "folders"
    return [*lines, f"{sum(result.passed for result in results)} of {len(results)} {noun} {goal}."]


def for_teacher(results: list[StudentResult]) -> list[str]:
    """List the students whose work the teacher should look at."""
    unread = [one.submission.folder for one in results if not one.found]
    not_run = [one.submission.folder for one in results if one.found and not one.ran]
    remarks = [line for one in results for line in listed(one.submission.folder, one.for_teacher)]
    return [
        *listed("Given 0 because no work could be read, so look by hand", unread),
        *listed("Given 0 because no test could run, so look by hand", not_run),
        *listed("For you to look at", remarks),
    ]


def listed(heading: str, names: Sequence[str]) -> list[str]:
    """Put some names under a heading, or return nothing if there are none."""
    return [f"{heading}:", *(f"    {name}" for name in names)] if names else []
