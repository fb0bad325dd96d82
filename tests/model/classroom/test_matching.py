"""A mark goes into the gradebook only where it certainly belongs. No student's code is run."""

import zipfile
from pathlib import Path

import pytest
from gradebook_kit import CANVAS, HEADER, PAIRS, feedback, moodle
from made_up_class import zipped

from model.classroom.archives import disk_file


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
    work = {f"Lab_1_Team_{n}_attempt_2026-03-09-17-45-00_utils.py": 50 * n for n in (1, 2)}
    enter(f"{top},Group\nada,,Team_1\nbo,,Team_2\ncy,,Team_1\n", work)
    assert Path("out.csv").read_text() == f"{top}\nada,10\nbo,20\ncy,10\n"


def test_up_to_moodle_4_0_each_member_of_a_group_has_a_folder(enter):
    work = {
        "Pair X-Student A_1_assignsubmission_file_/utils.py": 100,
        "Pair X-Student B_2_assignsubmission_file_/utils.py": 100,
        "Pair Y-Student D_3_assignsubmission_file_/utils.py": 50,
        "Pair-D_4_assignsubmission_file_/utils.py": 50,
    }
    assert enter(PAIRS, work)[0] == ["20", "20", "", ""]


@pytest.mark.parametrize(
    "group, folder",
    [
        ("A & B", "A amp; B_3"),
        ("R&amp;D", "Ramp;D_3"),
        ("Default group", "Default group"),
        ("🐢", "🐢_3"),
    ],
)
def test_a_group_is_found_however_moodle_names_its_folder(enter, group, folder):
    work = {f"{folder}_assignsubmission_file/utils.py": 50}
    assert enter(PAIRS.replace("Pair X", group), work)[0] == ["10", "10", "", ""]


def test_a_group_whose_name_has_no_letters_is_not_taken_for_the_student_with_its_number(enter):
    assert enter(PAIRS, {"🐢_3_assignsubmission_file/utils.py": 50})[0] is None


def test_groups_whose_names_differ_only_in_punctuation_stay_apart(enter):
    book = PAIRS.replace("Pair X", "Lab 1.1").replace("Pair Y", "Lab 11")
    assert enter(book, {"Lab 11_9_assignsubmission_file/utils.py": 50})[0] == ["", "", "10", "10"]


@pytest.mark.parametrize("name, encoding", [("Søren Ás", "cp850"), ("李明", "gbk")])
def test_a_zip_with_garbled_names_is_called_so(enter, command, name, encoding):
    spelt = name.encode(encoding)
    data = zipped({f"{'#' * len(spelt)}_1_assignsubmission_file/utils.py": "50"})
    Path("all.zip").write_bytes(data.replace(b"#" * len(spelt), spelt))
    Path("book.csv").write_text(PAIRS.replace("Student A", name), encoding="utf-8")
    said = command("check", "all.zip", "--gradebook", "book.csv", "--csv", "out.csv").err
    assert "names are garbled. Use the download as it came" in said
    assert "class" not in said


def test_feedback_for_moodle_s_groups_needs_no_warning(enter):
    _, said = enter(PAIRS, moodle(Pair_X_1=100), "--feedback", "back.zip")
    assert "Warning" not in said
    assert feedback().startswith("Mark: 20 out of 20\n\n")


def test_a_plain_folder_may_be_named_after_any_id_that_only_one_student_has(enter):
    book = "Student,ID,SIS User ID,SIS Login ID,Rules (1)\nPoints Possible,,,,20\n"
    book += "A,11,0011,student.a,\nB,12,0012,student.b,\nC,13,14,c,\nD,14,,d,\n"
    work = {"Student.A/utils.py": 100, "0012/utils.py": 50, "14/utils.py": 25}
    marks, said = enter(book, work)
    assert (marks, "two students have this id" in said) == (["20", "20", "10", "", ""], True)


def test_a_gradebook_with_garbled_names_is_called_so(enter):
    book = PAIRS.replace("Student A", "Ян Ли")
    _, said = enter(book, {"Ян Ли_1_assignsubmission_file/utils.py": 50}, encoding="cp1251")
    assert "names are garbled. Use it as it was exported, or save it as UTF-8" in said


def test_garbled_names_on_disk_are_called_so():
    file = disk_file(Path("S\udc9bren_1_assignsubmission_file", "utils.py"))
    assert (file.is_garbled, disk_file(Path("Søren", "utils.py")).is_garbled) == (True, False)
