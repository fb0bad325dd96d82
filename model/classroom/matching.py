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


def find_owners(book: Gradebook, everyone: list[Submission]) -> dict[Submission, Owners]:
    """Return the owners of each submission. If two match one student, neither is used."""
    groups: dict[str, list[Student]] = {}
    for student in book.students.values():
        groups.setdefault("".join(_words(student.group)), []).append(student)
    groups.pop("", None)
    found = {submission: _owners(submission, book, groups) for submission in everyone}
    claims = Counter(student.id for owners in found.values() for student in owners.students)
    for submission, owners in found.items():
        if twice := [student.name for student in owners.students if claims[student.id] > 1]:
            found[submission] = Owners([], f"there is other work for {twice[0]} too")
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


def enter_marks(
    book: Gradebook, owners: dict[Submission, Owners], results: list[StudentResult]
) -> dict[Student, int]:
    """Enter each result for its owners, unless they are excused or locked. Return their marks."""
    entered = {}
    for result in results:
        for student in owners[result.submission].students:
            if not student.closed:
                book.fill(student.id, result.mark, f"{result.headline}. {result.first_failure}")
                entered[student] = result.mark
    return entered
