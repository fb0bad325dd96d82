"""How Canvas, Moodle and Blackboard name the files in a download."""

import re
from typing import NamedTuple

from model.classroom.work import Submission

# Ada King_7_assignsubmission_file. The folder of Moodle's "Default group" has no id.
_MOODLE = re.compile(
    r"(?P<label>(?P<student>.*?)(_(?P<id>\d+))?)"
    r"_assignsubmission_(?P<kind>[a-z]+)"
    r"(_(?P<file>.*))?"
)
# Lab 1_aking_attempt_2026-03-09-17-45-00_utils.py
_BLACKBOARD = re.compile(
    r"(?P<label>.+?_.+?)_attempt_(?P<attempt>\d{4}(-\d+){2,5})(_(?P<file>.+)|\.txt)"
)
_ATTACHMENT = r"(?P<attachment>\d{1,20})_(?P<file>.+)"
# kingada_LATE_7_905_utils.py, anon_Xy1z_905_utils.py or kingada_7_text.html
_CANVAS = re.compile(
    r"(?P<label>((?P<student>.*?)_)??((?P<late>LATE|late)_)?(?P<id>\d+|anon_[^_]+))_"
    rf"({_ATTACHMENT}|(?P<typed>(text|link)\.html))"
)
# king_ada7_question_4410_905_utils.py
_CANVAS_QUIZ = re.compile(rf"(?P<label>(?P<student>.*?\D)(?P<id>\d+))_question_\d+_{_ATTACHMENT}")
# team_1_101_905_utils.py or 12_101_905_utils.py, where the group's name ends in a number
_CANVAS_GROUP = re.compile(
    rf"(?P<label>(?P<student>\d+|\D+_\d\d?)_(?P<id>\d{{1,20}}))_{_ATTACHMENT}"
)
# Name: Ada King (aking)
_RECEIPT = re.compile(r"[^:\n]*: *(?P<student>[^\n]*?) *\((?P<id>[^()\n]+)\)")

RECEIPT = "receipt"
"""The name that we give to the text file that Blackboard adds to each attempt."""


class Upload(NamedTuple):
    """The facts in the name of a file or a folder in a download.

    Attributes:
        owner: The submission that it is a part of, with no files yet.
        file: What the student called the file. It is "" for a folder.
        attempt: A later attempt sorts after an earlier one.
        attachment: Within an attempt, the upload with the largest number names the feedback.
    """

    owner: Submission
    file: str
    attempt: str = ""
    attachment: int = 0


def read_name(name: str, is_folder: bool) -> Upload | None:
    """Parse a name that a course system made. Return None for any other name.

    Examples:
        >>> upload = read_name("lovelaceada_LATE_17_905_utils.py", is_folder=False)
        >>> upload.owner.id, upload.owner.student, upload.owner.late, upload.file
        ('17', 'lovelaceada', 'yes', 'utils.py')
    """
    if is_folder:  # only Moodle makes folders
        return _from_moodle(name)
    return _from_moodle(name) or _from_blackboard(name) or _from_canvas(name)


def _from_moodle(name: str) -> Upload | None:
    found = _MOODLE.fullmatch(name)
    if not found:
        return None
    file = found["file"] or ""
    feedback = name.removesuffix(file) + "feedback.txt" if file else f"{name}/feedback.txt"
    owner = Submission(found["label"], found["student"], feedback, system="Moodle")
    owner.id = found["id"] or ""
    attachment = 1 if found["kind"] == "file" else 0  # feedback goes with files, not typed text
    return Upload(owner, file, attachment=attachment)


def _from_blackboard(name: str) -> Upload | None:
    found = _BLACKBOARD.fullmatch(name)
    if not found:
        return None
    label, attempt = found["label"], found["attempt"]
    owner = Submission(label, "", f"{label}_attempt_{attempt}_feedback.txt", system="Blackboard")
    return Upload(owner, found["file"] or RECEIPT, attempt)


def _from_canvas(name: str) -> Upload | None:
    found = _CANVAS_QUIZ.fullmatch(name) or _numbered_group(name) or _CANVAS.fullmatch(name)
    if not found:
        return None
    file = found["file"] or found["typed"]
    feedback = name.removesuffix(file) + "feedback.txt"
    owner = Submission(found["label"], found["student"] or "", feedback, system="Canvas")
    owner.id = found["id"]
    owner.late = "yes" if found.groupdict().get("late") else "no"
    return Upload(owner, file, attachment=int(found["attachment"] or 0))


def _numbered_group(name: str) -> re.Match[str] | None:
    """Tell `team_1_101_905_utils.py` from a student's upload called `1_utils.py` or `2048_a.py`."""
    found = _CANVAS_GROUP.fullmatch(name)
    if not found or "_late_" in name.lower() or found["attachment"] == "2048":
        return None
    return found if int(found["attachment"]) > int(found["id"]) else None  # a file's id is larger


def blackboard_assignment(labels: list[str]) -> str:
    """Find the assignment's name. A label is that, `_` and a username, and both may contain `_`.

    Examples:
        >>> blackboard_assignment(["Lab_1_a_king", "Lab_1_bng"])
        'Lab_1'
    """
    name = labels[0] if labels else ""
    while name and not all(label.startswith(f"{name}_") for label in labels):
        name = name.rpartition("_")[0]
    return name


def blackboard_student(label: str, assignment: str, receipt: str) -> tuple[str, str]:
    """Find the username and the name in the receipt's text, or else the username in the label.

    Examples:
        >>> blackboard_student("Lab_1_a_king", "Lab_1_a", "Name: Ada King (a_king)")
        ('a_king', 'Ada King')
        >>> blackboard_student("Lab_1_a_king", "Lab_1", "")
        ('a_king', '')
    """
    found = _RECEIPT.match(receipt[:300])
    if found and label.endswith(f"_{found['id']}"):
        return found["id"], found["student"]
    if not assignment:  # the work is for several assignments
        assignment = label.rpartition("_")[0]
    return label.removeprefix(f"{assignment}_"), ""
