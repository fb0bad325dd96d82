"""Match each submission to its rows of a gradebook. If there is any doubt, match it to none."""

import re
import unicodedata
from collections import Counter
from typing import NamedTuple

from model.classroom.gradebook import Gradebook, Student
from model.classroom.result import StudentResult
from model.classroom.work import Submission

NOT_THERE = "not in the gradebook"
"""The `doubt` for work whose id is not in the gradebook."""


class Owners(NamedTuple):
    """The students that some work is from. If there are none, `doubt` says why."""

    students: list[Student]
    doubt: str = ""


def find_owners(book: Gradebook, everyone: list[Submission]) -> list[Owners]:
    """Return the owners of each submission. If two match one student, neither is used."""
    groups: dict[str, list[Student]] = {}
    for student in book.students.values():
        groups.setdefault("".join(_words(student.group)), []).append(student)
    groups.pop("", None)
    found = [_owners(submission, book, groups) for submission in everyone]
    claims = Counter(student.id for owners in found for student in owners.students)
    for number, owners in enumerate(found):
        if twice := [student.name for student in owners.students if claims[student.id] > 1]:
            found[number] = Owners([], f"there is other work for {twice[0]} too")
    return found


def _owners(work: Submission, book: Gradebook, groups: dict[str, list[Student]]) -> Owners:
    # Blackboard puts a group's name where a student's id would be.
    group = work.student or (work.id if work.system == "Blackboard" else "")
    if members := groups.get("".join(_words(group))):
        return Owners(members)  # a group's number may equal a student's id, so groups go first
    if not work.system:  # a plain folder is named after any of the student's ids
        name = work.student.casefold()
        matches = [one for one in book.students.values() if name in (one.id, *one.logins)]
        doubt = "two students have this id" if matches else NOT_THERE
        return Owners(matches) if len(matches) == 1 else Owners([], doubt)
    if not (student := book.students.get(work.id.casefold())):
        anonymous = work.id.startswith("anon_")
        return Owners([], "Canvas hides ids while marking is anonymous" if anonymous else NOT_THERE)
    unnamed = student.name.casefold() == student.id  # the gradebook has no names to compare
    agrees = any(same_name(work.student, name) for name in (student.name, student.alias))
    if agrees or unnamed:
        return Owners([student])
    return Owners([], f"the gradebook's {student.id} is {student.name}: another class, or a group?")


def same_name(in_download: str, in_gradebook: str) -> bool:
    """Tell whether two spellings can be one name, whatever the order of words or the spaces.

    Examples:
        >>> same_name("kingzoe", "King, Zoë A."), same_name("Zoë A. King", "Zoë King")
        (True, True)
        >>> same_name("Student A", "Student B")
        False
    """
    spellings = [in_gradebook]
    if in_download.isascii():  # Canvas may have dropped the other letters
        spellings.append(in_gradebook.encode("ascii", "ignore").decode())
    for words in map(_words, spellings):
        left = "".join(_words(in_download))
        for word in sorted(words, key=len, reverse=True):
            left = left.replace(word, "", 1)
        if not left or (words and set(words) <= set(_words(in_download))):
            return True
    return False


def _words(name: str) -> list[str]:
    """Split a name into words in lower case, without accents or punctuation."""
    letters = unicodedata.normalize("NFKD", name).casefold().replace("_", " ").replace(",", " ")
    return re.sub(r"[^\w\s]", "", letters).split()


class Entries(NamedTuple):
    """What happened when a gradebook was filled in.

    Attributes:
        marked: Each student whose mark was entered, with that mark out of 100.
        closed: The students who have work, but are excused or locked.
        absent: The students who were matched to no work.
        doubtful: The work whose mark was not entered, with the reason.
    """

    marked: list[tuple[Student, int]]
    closed: list[Student]
    absent: list[Student]
    doubtful: list[tuple[Submission, str]]


def enter_marks(
    book: Gradebook, everyone: list[Submission], results: list[StudentResult]
) -> Entries:
    """Enter each result whose owners are certain. After Ctrl-C, some work has no result."""
    entries, claimed = Entries([], [], [], []), set()
    by_work = {result.submission: result for result in results}
    for work, (students, doubt) in zip(everyone, find_owners(book, everyone)):
        claimed.update(students)
        if doubt:
            entries.doubtful.append((work, doubt))
        entries.closed.extend(student for student in students if student.closed)
        for student in students:
            if (result := by_work.get(work)) and not student.closed:
                comment = f"{result.headline}. {result.first_failure}".strip()
                book.fill(student.id, result.mark, comment)
                entries.marked.append((student, result.mark))
    entries.absent.extend(student for student in book.students.values() if student not in claimed)
    return entries
