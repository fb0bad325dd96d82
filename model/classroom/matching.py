"""Match each submission to its rows of a gradebook. If there is any doubt, match it to none."""

import re
import unicodedata
from collections import Counter
from typing import NamedTuple

from model.classroom.gradebook import Gradebook, Student
from model.classroom.work import Submission

NOT_THERE = "not in the gradebook"
"""The `doubt` for work whose id is not in the gradebook."""

_GARBLED = "the zip's names are garbled. Use the download as it came, without zipping it again"
_NOT_UTF_8 = "the gradebook's names are garbled. Use it as it was exported, or save it as UTF-8"
_ANONYMOUS = "Canvas hides ids while marking is anonymous"
_HTML_ENTITY = re.compile("(amp|lt|gt|quot);")  # Moodle calls the folder of "A & B" "A amp; B"


class Owners(NamedTuple):
    """The students that some work is from. If there are none, `doubt` says why."""

    students: list[Student]
    doubt: str = ""


def find_owners(book: Gradebook, everyone: list[Submission]) -> dict[Submission, Owners]:
    """Return the owners of each submission. If two match one student, neither is used."""
    groups: dict[str, list[Student]] = {}
    for student in book.students.values():
        if student.group:
            groups.setdefault(_group_key(student.group), []).append(student)
    found = {submission: _owners(submission, book, groups) for submission in everyone}
    claims = Counter(student.id for owners in found.values() for student in owners.students)
    for submission, owners in found.items():
        claimed_twice = [student for student in owners.students if claims[student.id] > 1]
        if claimed_twice:
            found[submission] = Owners([], f"there is other work for {claimed_twice[0].name} too")
    return found


def _owners(work: Submission, book: Gradebook, groups: dict[str, list[Student]]) -> Owners:
    for name in _possible_groups(work, book):  # first, as a group's number may be a student's id
        if members := groups.get(_group_key(name)):
            return _one_group(name, members)
    if not work.system:
        return _by_any_id(work.student, book)
    student = book.students.get(work.id.casefold())
    if student and _names_agree(work, student):
        return Owners([student])
    if work.is_garbled:
        return Owners([], _GARBLED)
    if student and book.may_be_garbled and not student.name.isascii():
        return Owners([], _NOT_UTF_8)
    if student:
        mismatch = f"the gradebook's {student.id} is {student.name}"
        return Owners([], f"{mismatch}: another class, or a group?")
    return Owners([], _ANONYMOUS if work.id.startswith("anon_") else NOT_THERE)


def _possible_groups(work: Submission, book: Gradebook) -> list[str]:
    """List the names that the work's group could have, the likeliest first."""
    if work.system != "Blackboard" or work.student:
        return [work.student]
    if work.id.casefold() in book.students:
        return []
    # The label is the assignment's name, "_" and the group's name, and both may contain "_".
    return _endings(work.folder, "_")


def _one_group(name: str, members: list[Student]) -> Owners:
    """Choose between groups whose names differ only in their punctuation, as 1.1 and 11 do."""
    if len({student.group.casefold() for student in members}) == 1:
        return Owners(members)
    exact = [student for student in members if student.group == name]
    return Owners(exact) if exact else Owners([], "two groups have almost this name")


def _by_any_id(folder: str, book: Gradebook) -> Owners:
    """Find the owner of a plain folder, which may be named after any of a student's ids."""
    name = folder.casefold()
    matches = [one for one in book.students.values() if name == one.id or name in one.logins]
    if len(matches) == 1:
        return Owners(matches)
    return Owners([], "two students have this id" if matches else NOT_THERE)


def _names_agree(work: Submission, student: Student) -> bool:
    if student.name.casefold() == student.id:  # the gradebook has no names to compare
        return True
    names = [name for name in (student.name, student.alias) if name]
    if not work.student or any(same_name(work.student, name) for name in names):
        return True
    # Up to Moodle 4.0, each member of a group has a folder such as "Team 1-Ada King".
    members = [_letters(ending) for ending in _endings(work.student, "-")]
    return work.system == "Moodle" and any(_letters(name) in members for name in names)


def same_name(in_download: str, in_gradebook: str) -> bool:
    """Tell whether two spellings can be one name, whatever the order of words or the spaces.

    Examples:
        >>> same_name("kingzoe", "King, Zoë A."), same_name("Zoë A. King", "Zoë King")
        (True, True)
        >>> same_name("Student A", "Student B")
        False
    """
    if not in_download.isascii():
        return bool(_letters(in_download)) and _made_of(in_download, _words(in_gradebook))
    only_ascii = in_gradebook.encode("ascii", "ignore").decode()  # Canvas may drop other letters
    return _made_of(in_download, _words(in_gradebook)) or _made_of(in_download, _words(only_ascii))


def _made_of(name: str, words: list[str]) -> bool:
    """Tell whether a name has all of these words, or else has nothing but some of them."""
    if words and set(words) <= set(_words(name)):
        return True
    left_over = _letters(name)
    for word in sorted(words, key=len, reverse=True):
        left_over = left_over.replace(word, "", 1)
    return not left_over


def _endings(text: str, separator: str) -> list[str]:
    """List what follows each separator, the longest first."""
    return [text[place + 1 :] for place, sign in enumerate(text) if sign == separator]


def _group_key(name: str) -> str:
    """Reduce a group's name to what survives in a file's name. It may be all symbols."""
    return _letters(_HTML_ENTITY.sub("", name)) or name


def _letters(name: str) -> str:
    return "".join(_words(name))


def _words(name: str) -> list[str]:
    """Split a name into words in lower case, without accents or punctuation."""
    accents_apart = unicodedata.normalize("NFKD", name).casefold()
    spaced = accents_apart.replace("_", " ").replace(",", " ")
    return re.sub(r"[^\w\s]", "", spaced).split()
