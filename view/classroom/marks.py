"""The outputs of `check`: the marks, each student's feedback, and the lists for the teacher."""

import re
from collections.abc import Sequence

from model.classroom.archives import make_zip
from model.classroom.gradebook import Gradebook, Student
from model.classroom.matching import NOT_THERE, Owners
from model.classroom.result import StudentResult
from model.classroom.scale import Scale
from model.classroom.sheet import to_csv
from model.classroom.work import Submission
from model.words import counted, printable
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


def gradebook_report(
    book: Gradebook, owners: dict[Submission, Owners], marked: dict[Student, int]
) -> list[str]:
    """Say which marks were entered, and list all that the teacher should look at."""
    scale, with_work = book.scale, {one for found in owners.values() for one in found.students}
    replaced = [
        f"{student.name}: {student.mark} is now {scale.write(mark)}"
        for student, mark in marked.items()
        if student.mark and not scale.holds(student.mark, mark)
    ]
    statuses = [f"{one.name}: {one.status}" for one in marked if one.status]
    closed = sorted(f"{one.name}: {one.closed}" for one in with_work if one.closed)
    absent = [f"{one.name} ({one.id})" for one in book.students.values() if one not in with_work]
    doubts = [(work.folder, found.doubt) for work, found in owners.items() if found.doubt]
    unknown = [folder for folder, doubt in doubts if doubt == NOT_THERE]
    doubtful = [f"{folder}: {doubt}" for folder, doubt in doubts if doubt != NOT_THERE]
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
