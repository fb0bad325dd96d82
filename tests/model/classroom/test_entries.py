"""An upload never undoes a teacher's work. No student's code is run."""

from pathlib import Path

import pytest
from gradebook_kit import CANVAS, PAIRS, feedback, moodle

ZOE = "kingzoe_7_50_utils.py"
COMMENTED = "Identifier,Full name,Grade,Maximum Grade,Feedback comments\nParticipant 1,Student A,"


@pytest.mark.parametrize(
    "old, told", [("18.00", "18 out of 20"), ("0", "0 out of 20"), ("A-", "A-"), ("85%", "85%")]
)
def test_a_mark_in_the_gradebook_stays_and_is_listed_and_is_in_the_feedback(enter, old, told):
    marks, said = enter(CANVAS.format(old), {ZOE: 75}, "--feedback", "back.zip")
    assert marks[1] == old
    assert f"King, Zoë: {told.split()[0]} stays, though the work earns 15" in said
    assert "Entered 0 marks" in said
    assert feedback().startswith(f"Mark: {told}\nThis is your teacher's mark.")


def test_a_mark_that_agrees_is_not_listed(enter):
    _, said = enter(CANVAS.format("15.00"), {ZOE: 75}, "--feedback", "back.zip")
    assert ("stays" in said, "teacher" in feedback()) == (False, False)


@pytest.mark.parametrize(
    "before, options, after",
    [
        ("18,20,Well argued", [], "18,20,Well argued"),
        ("18,20,Well argued", ["--replace"], "15,20,done."),
        ("15,20,Well argued", ["--replace"], "15,20,Well argued"),
        (",20,See me", [], "15,20,See me done."),
    ],
)
def test_a_comment_goes_with_its_mark(enter, before, options, after):
    enter(COMMENTED + before, moodle(Student_A_1=75), *options)
    assert Path("out.csv").read_text() == f"{COMMENTED}{after}\n"


def test_replace_overwrites_a_mark_and_lists_it(enter):
    marks, said = enter(CANVAS.format("18"), {ZOE: 75}, "--replace", "--feedback", "back.zip")
    assert (marks[1], "King, Zoë: 18 is now 15" in said) == ("15", True)
    assert feedback().startswith("Mark: 15 out of 20\n\n")


def test_a_group_s_feedback_does_not_tell_one_member_s_own_mark(enter):
    book = PAIRS.replace("Pair X,,", "Pair X,3,", 1)
    marks, _ = enter(book, moodle(Pair_X_1=100), "--feedback", "back.zip")
    assert marks[:2] == ["3", "20"]
    assert feedback().startswith("Mark: see the gradebook\n")


@pytest.mark.parametrize("options", [[], ["--replace"]])
def test_canvas_s_copy_can_undo_nothing_that_was_marked_after_the_export(enter, options):
    book = "Student,ID,Section,Quiz (70),Rules (1)\nPoints Possible,,,10,20\n"
    book += "A,7,S,,\nB,8,S,6,N/A\nC,9,S,7,EX\nD,10,S,8,\n"
    work = {"a_7_50_utils.py": 50, "b_8_51_utils.py": 50, "c_9_52_utils.py": 50}
    _, said = enter(book, work, "--column", "Rules", *options)
    assert Path("out.csv").read_text() == (
        "Student,ID,Section,Rules (1)\nPoints Possible,,,20\nA,7,S,10\nC,9,S,EX\n"
    )
    assert "left as they were:\n    B: not assigned\n    C: excused" in said


def type_into_copy(old, new):
    text = Path("out.csv").read_text(encoding="utf-8")
    assert old in text
    Path("out.csv").write_text(text.replace(old, new), encoding="utf-8")


def test_a_second_run_updates_its_own_marks_and_keeps_those_typed_into_the_copy(enter):
    book = CANVAS.format("")
    enter(book, {ZOE: 75, "ngbo_8_51_utils.py": 25})
    type_into_copy("7,15", "7,18")
    for _ in range(2):
        marks, said = enter(book, {"ngbo_8_51_utils.py": 50})
        assert (marks[1:], "18 stays, though the work earns 15" in said) == (["18", "10"], True)
    assert enter(book, {}, "--replace")[0][1:] == ["15", "10"]
    assert enter(book, {ZOE: 100})[0][1:] == ["20", "10"]


def test_a_second_run_keeps_a_comment_that_was_typed_into_the_copy(enter):
    enter(COMMENTED + ",20,", moodle(Student_A_1=75))
    type_into_copy("done.", "Well argued")
    for _ in range(2):
        enter(COMMENTED + ",20,", {})
        assert Path("out.csv").read_text() == f"{COMMENTED}15,20,Well argued\n"


@pytest.mark.parametrize("record", ["", "[1]", "7"])
def test_without_its_record_a_second_run_takes_every_mark_for_the_teacher_s(enter, record):
    enter(CANVAS.format(""), {ZOE: 75})
    Path(".out.csv.json").write_text(record)
    assert enter(CANVAS.format(""), {ZOE: 100})[0][1] == "15"


def test_the_gradebook_comes_before_the_copy_and_the_change_is_listed(enter):
    enter(CANVAS.format(""), {ZOE: 75})
    type_into_copy("7,15", "7,18")
    marks, said = enter(CANVAS.format("19"), {})
    assert (marks[1], "comes first:\n    King, Zoë: 18 is now 19" in said) == ("19", True)


@pytest.mark.parametrize(
    "other", [CANVAS.format("18").replace("(1)", "(2)"), COMMENTED.replace("1", "7") + "18,20,"]
)
def test_the_copy_for_another_assignment_gives_no_marks_to_this_one(enter, other):
    Path("out.csv").write_text(other, encoding="utf-8")
    assert enter(CANVAS.format(""), {ZOE: 75})[0][1] == "15"


def test_a_student_who_was_excused_in_the_copy_stays_excused(enter):
    enter(CANVAS.format(""), {ZOE: 75})
    type_into_copy("7,15", "7,EX")
    assert enter(CANVAS.format(""), {}, "--replace")[0][1] == "EX"


def test_a_comment_on_a_student_with_no_work_stays_in_the_copy(enter):
    book = COMMENTED + ",20,\nParticipant 2,Student B,,20,See me\nParticipant 3,Student C,,20,\n"
    enter(book, moodle(Student_A_1=75))
    assert Path("out.csv").read_text().endswith("\nParticipant 2,Student B,,20,See me\n")


def test_a_blackboard_column_is_not_taken_for_one_whose_number_starts_alike(enter):
    top = "Username,Rules [Total Pts: 20 Score] |9"
    Path("out.csv").write_text(f"{top}1\nada,18\n")
    enter(f"{top}\nada,\n", {"ada/utils.py": 75, "bo/utils.py": 75})
    assert Path("out.csv").read_text() == f"{top}\nada,15\n"
