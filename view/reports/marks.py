"""The outputs of `check`: the marks, each student's feedback, and the lists for the teacher."""

import re
from collections.abc import Sequence

from model.classroom.archives import make_zip
from model.classroom.gradebook import Gradebook
from model.classroom.matching import NOT_THERE, Entries
from model.classroom.result import StudentResult
from model.classroom.scale import Scale
from model.classroom.sheet import to_csv
from model.files.text import counted, printable
from view.reports.stages import note_lines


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


def feedback_zip(results: list[StudentResult], scale: Scale) -> bytes:
    """Make a zip with each student's report, under the name that their course system expects."""
    files, taken = {}, set()
    for number, result in enumerate(results, 1):
        name = printable(result.submission.feedback).lstrip("/.")
        if name.casefold() in taken:  # plain folders from different places may share a name
            name = f"{number}-{name}"
        taken.add(name.casefold())
        heading = f"Mark: {scale.write(result.mark)} out of {scale.write(100)}"
        files[name] = f"{heading}\n\n{result.feedback}\n".encode(errors="replace")
    return make_zip(files)


def feedback_warning(results: list[StudentResult], book: Gradebook | None) -> list[str]:
    """Warn about uploading feedback to Moodle, unless the gradebook shows no groups."""
    from_moodle = any(result.submission.system == "Moodle" for result in results)
    has_groups = not book or any(student.group for student in book.students.values())
    risk = "If this is group work, Moodle may give a group's feedback file to the wrong student."
    return listed("Warning", [risk] if from_moodle and has_groups else [])


def class_report(results: list[StudentResult], goal: str) -> list[str]:
    """Return a line for each student, and under it their first failure and their notes."""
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


def gradebook_report(book: Gradebook, entries: Entries) -> list[str]:
    """Say what was entered, and list all that the teacher should look at."""
    scale, marked = book.scale, entries.marked
    replaced = [
        f"{student.name}: {student.mark} is now {scale.write(mark)}"
        for student, mark in marked
        if student.mark and not scale.holds(student.mark, mark)
    ]
    statuses = [f"{student.name}: {student.status}" for student, _ in marked if student.status]
    closed = [f"{student.name}: {student.closed}" for student in entries.closed]
    absent = [f"{student.name} ({student.id})" for student in entries.absent]
    unknown = [work.folder for work, doubt in entries.doubtful if doubt == NOT_THERE]
    doubtful = [f"{work.folder}: {doubt}" for work, doubt in entries.doubtful if doubt != NOT_THERE]
    ignored = [
        f"{book.system} drops any column with {words!r} in its heading. Rename the "
        "assignment, then export and mark again."
        for words in book.never_imported.findall(book.heading)
    ]
    return [
        f"Entered {counted(len(marked), 'mark')} out of {scale.write(100)} under {book.heading}.",
        *listed("Warning", ignored),
        *listed("These took the place of a different mark", replaced),
        *listed("Late or a draft, and entered in full", statuses),
        *listed("Excused or locked, and left as they were", closed),
        *listed("In the gradebook with no work, and left as they were", absent),
        *listed("With work, but not in the gradebook", unknown),
        *listed("With work, but no mark was entered", doubtful),
    ]


def listed(heading: str, names: Sequence[str]) -> list[str]:
    """Put some names under a heading, or return nothing if there are none."""
    return [f"{heading}:", *(f"    {name}" for name in names)] if names else []
