"""Tell the teacher what `check` has entered in their gradebook, and what it has left alone."""

from model.classroom.entries import Entries
from model.classroom.matching import NOT_THERE
from model.words import counted
from view.classroom.summary import listed


def gradebook_report(entries: Entries, copy_name: str) -> list[str]:
    """Say how many marks were entered in the copy, and list all that the teacher should look at."""
    book = entries.book
    entered = [key for key, mark in entries.earned.items() if book.mark_of(key) == mark]
    out_of = book.scale.write(100)
    return [
        f"Entered {counted(len(entered), 'mark')} out of {out_of} under {book.heading}.",
        *_marks_that_differ(entries),
        *_lost_from_copy(entries, copy_name),
        *_students_to_look_at(entries, entered),
        *_work_not_entered(entries),
    ]


def _marks_that_differ(entries: Entries) -> list[str]:
    """List the students who already had a mark, and whose work earns another."""
    kept, replaced = [], []
    for key, earned in entries.earned.items():
        student = entries.students[key]
        if student.mark in ("", earned):
            continue
        if entries.book.mark_of(key) == earned:
            replaced.append(f"{student.name}: {student.mark} is now {earned}")
        else:
            kept.append(f"{student.name}: {student.mark} stays, though the work earns {earned}")
    return [
        *listed("Already marked, and left as they were (--replace overwrites them)", kept),
        *listed("These took the place of a different mark", replaced),
    ]


def _lost_from_copy(entries: Entries, copy_name: str) -> list[str]:
    """List the marks that were typed into the earlier copy, where the gradebook has another."""
    lines = []
    for key, typed in entries.typed_in_copy.items():
        student = entries.students[key]
        if typed != student.mark:
            now = entries.book.mark_of(key) or student.closed
            lines.append(f"{student.name}: {typed} is now {now}")
    return listed(f"Changed in {copy_name}, because the gradebook comes first", lines)


def _students_to_look_at(entries: Entries, entered: list[str]) -> list[str]:
    with_work = {student.id for owners in entries.owners.values() for student in owners.students}
    late, closed, absent = [], [], []
    for key, student in entries.students.items():
        if key not in with_work:
            absent.append(f"{student.name} ({key})")
        elif student.closed:
            closed.append(f"{student.name}: {student.closed}")
        elif student.status and key in entered:
            late.append(f"{student.name}: {student.status}")
    return [
        *listed("Late or a draft, and entered in full", late),
        *listed("Closed to marks, and left as they were", closed),
        *listed("In the gradebook with no work, and left as they were", absent),
    ]


def _work_not_entered(entries: Entries) -> list[str]:
    unknown, doubtful = [], []
    for work, owners in entries.owners.items():
        if owners.doubt == NOT_THERE:
            unknown.append(work.folder)
        elif owners.doubt:
            doubtful.append(f"{work.folder}: {owners.doubt}")
    return [
        *listed("With work, but not in the gradebook", unknown),
        *listed("With work, but no mark was entered", doubtful),
    ]
