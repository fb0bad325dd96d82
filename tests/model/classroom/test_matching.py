"""A mark goes into the gradebook only where it certainly belongs. No student's code is run."""

import csv
import re
import zipfile
from pathlib import Path

import pytest
from made_up_class import write_files

from controller.classroom import check
from model.classroom.result import Part, StudentResult
from model.classroom.work import RULES, unpack

HEADER = "Identifier,Full name,Status,Group,Grade,Maximum Grade,Grade can be changed\n"
PAIRS = HEADER + "".join(
    f"Participant {number},Student {name},Submitted,Pair {pair},,20.00,Yes\n"
    for number, name, pair in zip("1234", "ABCD", "XXYY")
)
CANVAS = 'Student,ID,Rules (1)\nPoints Possible,,20\n"King, Zoë",7,{}\n"Ng, Bo",8,\n'


class MarkIsTheFile:
    """An assignment in which each student's file holds their mark."""

    wanted, columns, goal = RULES, (), "pass"

    def mark(self, submission, stop):
        (folder := Path(f"scratch {id(submission)}")).mkdir()
        unpack(submission, RULES, folder)
        part = Part("all", int((folder / "utils.py").read_text()), 100, False, "")
        return StudentResult(submission, [part], {}, "done", "", "", "", [], ran=True)


@pytest.fixture
def enter(command, monkeypatch):
    """Fill a gradebook. Return its column of marks, and all that was printed."""
    monkeypatch.setattr(check, "choose", lambda options: MarkIsTheFile())

    def run(book, work, *options, encoding="utf-8"):
        Path("book.csv").write_text(book, encoding=encoding)
        write_files("all", {name: str(mark) for name, mark in work.items()})
        result = command("check", "all", "--gradebook", "book.csv", "--csv", "out.csv", *options)
        if not Path("out.csv").exists():
            return None, result.err
        with open("out.csv", encoding=encoding, newline="") as file:
            rows = list(csv.DictReader(file))
        return [row.get("Grade", row.get("Rules (1)")) for row in rows], result.out

    return run


def moodle(**marks):
    return {
        f"{name.replace('_', ' ', 1)}_assignsubmission_file/utils.py": mark
        for name, mark in marks.items()
    }


def test_each_member_of_a_group_gets_its_mark_and_no_other_group_s(enter):
    assert enter(PAIRS, moodle(Pair_X_1=100, Pair_Y_2=50))[0] == ["20", "20", "10", "10"]


def test_without_the_groups_in_the_gradebook_nothing_is_entered(enter):
    marks, said = enter(PAIRS.replace("Group", "Notes"), moodle(Pair_X_1=100, Pair_Y_2=50))
    assert (marks, "1 is Student A: another class, or a group?" in said) == (None, True)


def test_a_canvas_group_is_filled_in_once_the_teacher_adds_a_column(enter):
    book = (
        "Student,ID,Rules (1),Group\nPoints Possible,,20,\nA,101,,Team 1\nB,1,,Team 2\nC,3,,Team 1"
    )
    marks, said = enter(book, {"team_1_101_905_utils.py": 50})
    assert (marks, "no work, and left as they were:\n    B (1)" in said) == (
        ["20", "10", "", "10"],
        True,
    )


def test_where_the_names_disagree_nothing_is_entered(enter):
    marks, said = enter(PAIRS, moodle(Student_A_1=100, Student_C_2=50))
    assert marks == ["20", "", "", ""]
    assert "no mark was entered:\n    Student C_2: the gradebook's 2 is Student B" in said


def test_a_student_that_two_pieces_of_work_claim_gets_neither(enter):
    marks, said = enter(PAIRS, moodle(Pair_X_9=100, Student_A_1=50, Pair_Y_8=25))
    assert (marks, said.count("there is other work for Student A too")) == (["", "", "5", "5"], 2)


def test_anonymous_work_goes_by_its_number(enter):
    book = "Identifier,Status,Grade,Maximum Grade\nParticipant 5,Submitted,,20\n"
    assert enter(book, {"Participant_5_assignsubmission_file/utils.py": 50})[0] == ["10"]


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
@pytest.mark.parametrize("name", ["kingzoë", "kingzoe", "kingzo", "king--zoe"])
def test_a_name_agrees_however_canvas_spells_it(enter, name, encoding):
    work = {f"{name}_7_50_utils.py": 75, "nguyenal_8_51_utils.py": 75}
    assert enter(CANVAS.format(""), work, encoding=encoding)[0] == ["20", "15", ""]


def test_late_work_drafts_and_locked_rows_are_listed(enter):
    book = HEADER + "Participant 1,Student A,Submitted - 2 days late,,,20,Yes\n"
    book += "Participant 2,Student B,Draft (not submitted),,,20,Yes\n"
    book += "Participant 3,Student C,Submitted,,9.00,20,No\n"
    marks, said = enter(book, moodle(Student_A_1=100, Student_B_2=50, Student_C_3=50))
    assert marks == ["20", "10", "9.00"]
    assert "in full:\n    Student A: Submitted - 2 days late\n    Student B: Draft" in said
    assert "left as they were:\n    Student C: locked" in said
    assert "with no work" not in said


def test_work_is_late_if_its_last_upload_is(enter):
    work = {"kingzoe_7_50_utils.py": 50, "kingzoe_LATE_7_60_utils-1.py": 75}
    marks, said = enter(CANVAS.format(""), work)
    assert (marks[1], "Late, and marked in full:\n    kingzoe" in said) == ("15", True)


@pytest.mark.parametrize(
    "old, listed", [("", 0), ("15.00", 0), ("150", 1), ("A-", 1), ("85%", 1), ("-1", 1)]
)
def test_any_earlier_mark_that_differs_is_listed(enter, old, listed):
    _, said = enter(CANVAS.format(old), {"kingzoe_LATE_7_50_utils.py": 75})
    assert said.count(f"King, Zoë: {old} is now 15") == listed
    assert "Late, and marked in full:\n    kingzoe_LATE_7" in said


def test_the_feedback_is_on_the_gradebook_s_scale(enter):
    enter(CANVAS.format(""), {"kingzoe_7_50_utils.py": 75}, "--feedback", "back.zip")
    assert (
        zipfile.Path("back.zip", "kingzoe_7_50_feedback.txt").read_text()[:19]
        == "Mark: 15 out of 20\n"
    )


def test_a_group_column_that_the_teacher_added_is_not_uploaded(enter):
    enter("Student,ID,Group,Rules (1)\nPoints Possible,,,20\nA,1,Reds\n", {"reds_5_9_utils.py": 50})
    assert Path("out.csv").read_text() == "Student,ID,Rules (1)\nPoints Possible,,20\nA,1,10\n"


def test_blackboard_s_groups_are_matched_by_their_names(enter):
    top = "Username,Rules [Total Pts: 20 Score] |1"
    work = {f"Lab_Team {n}_attempt_2026-03-09-17-45-00_utils.py": 50 * n for n in (1, 2)}
    enter(f"{top},Group\nada,,Team 1\nbo,,Team 2\ncy,,Team 1\n", work)
    assert Path("out.csv").read_text() == f"{top}\nada,10\nbo,20\ncy,10\n"


@pytest.mark.parametrize("book, warned", [(PAIRS, True), (re.sub("Pair .", "", PAIRS), False)])
def test_feedback_for_moodle_s_groups_comes_with_a_warning(enter, book, warned):
    _, said = enter(book, moodle(Pair_X_1=100, Student_C_3=50), "--feedback", "back.zip")
    assert ("feedback file to the wrong student" in said) is warned
    assert "Group" in Path("out.csv").read_text()


def test_a_plain_folder_may_be_named_after_any_id_that_only_one_student_has(enter):
    book = "Student,ID,SIS User ID,SIS Login ID,Rules (1)\nPoints Possible,,,,20\n"
    book += "A,11,0011,student.a,\nB,12,0012,student.b,\nC,13,14,c,\nD,14,,d,\n"
    work = {"Student.A/utils.py": 100, "0012/utils.py": 50, "14/utils.py": 25}
    marks, said = enter(book, work)
    assert (marks, "two students have this id" in said) == (["20", "20", "10", "", ""], True)


@pytest.mark.parametrize("title, warned", [("Lab Final Grade", True), ("Final lab", False)])
def test_a_heading_that_canvas_would_drop_gets_a_warning(enter, title, warned):
    _, said = enter(CANVAS.format("").replace("Rules", title), {"kingzoe_7_50_utils.py": 75})
    assert ("Canvas drops any column with 'Final Grade' in its heading" in said) is warned
