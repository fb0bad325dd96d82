"""How Canvas, Moodle and Blackboard name the files in a download."""

import re
from typing import NamedTuple

from model.classroom.work import Submission

_MOODLE = re.compile(
    r"(?P<label>(?P<student>.*)_(?P<id>\d+))_assignsubmission_(?P<kind>[a-z]+)(_(?P<file>.*))?"
)
_BLACKBOARD = re.compile(
    r"(?P<label>.+?_.+?)_attempt_(?P<attempt>\d{4}(-\d+){2,5})(_(?P<file>.+)|\.txt)"
)
_CANVAS = re.compile(
    r"(?P<label>((?P<student>.*?)_)??((?P<late>LATE|late)_)?(?P<id>\d+|anon_[^_]+))_"
    r"((?P<attachment>\d{1,20})_(?P<file>.+)|(?P<typed>(text|link)\.html))"
)
_CANVAS_QUIZ = re.compile(
    r"(?P<label>(?P<student>.*?\D)(?P<id>\d+))_question_\d+_(?P<attachment>\d{1,20})_(?P<file>.+)"
)
_CANVAS_GROUP = re.compile(  # for a group with a name such as 12 or team_1
    r"(?P<label>(?P<student>\d+|\D+_\d\d?)_(?P<id>\d{1,20}))_(?P<attachment>\d{1,20})_(?P<file>.+)"
)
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
    if found := _MOODLE.fullmatch(name):
        file = found["file"] or ""
        feedback = name.removesuffix(file) + ("feedback.txt" if file else "/feedback.txt")
        owner = Submission(found["label"], found["student"], feedback, {}, "Moodle", found["id"])
        return Upload(owner, file, attachment=int(found["kind"] == "file"))  # after typed text
    if is_folder:
        return None
    if found := _BLACKBOARD.fullmatch(name):
        label, attempt, file = found["label"], found["attempt"], found["file"] or RECEIPT
        feedback = f"{label}_attempt_{attempt}_feedback.txt"
        return Upload(Submission(label, "", feedback, {}, "Blackboard"), file, attempt)
    if found := _CANVAS_QUIZ.fullmatch(name) or _numbered_group(name) or _CANVAS.fullmatch(name):
        file, student = found["file"] or found["typed"], found["student"] or ""
        feedback = name.removesuffix(file) + "feedback.txt"
        late = "yes" if found.groupdict().get("late") else "no"
        owner = Submission(found["label"], student, feedback, {}, "Canvas", found["id"], late)
        return Upload(owner, file, attachment=int(found["attachment"] or 0))
    return None


def _numbered_group(name: str) -> re.Match[str] | None:
    """Tell `team_1_101_905_utils.py` from a student's upload called `1_utils.py` or `2048_a.py`."""
    found = _CANVAS_GROUP.fullmatch(name)
    if not found or "_late_" in name.lower() or found["attachment"] == "2048":
        return None
    return found if int(found["attachment"]) > int(found["id"]) else None  # a file's id is larger


def blackboard_student(label: str, shared_start: str, receipt: str) -> tuple[str, str]:
    """Find the username and the name. A label is the assignment, `_` and the username.

    Both may contain `_` too. So this uses the receipt's text, or else what all labels start with.

    Examples:
        >>> blackboard_student("Lab_1_a_king", "Lab_1_a_king", "Name: Ada King (a_king)")
        ('a_king', 'Ada King')
        >>> blackboard_student("Lab_1_a_king", "Lab_1_", "")
        ('a_king', '')
    """
    found = _RECEIPT.match(receipt[:300])
    if found and label.endswith(f"_{found['id']}"):
        return found["id"], found["student"]
    assignment = shared_start.rpartition("_")[0] or label.rpartition("_")[0]
    return label.removeprefix(f"{assignment}_"), ""
