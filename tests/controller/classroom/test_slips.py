"""The slips that a busy teacher makes: none may lose a file, or give wrong marks in silence."""

from pathlib import Path

import pytest
from made_up_class import SYSTEMS, Student, moodle, moodle_rows, write_files, zipped
from solutions import LOOPS, WRONG

MOODLE = SYSTEMS["Moodle"]
FILL = ("check", "class.zip", "--gradebook", "book.csv", "--csv", "filled.csv")


def hand_in(files, mark="", comment=""):
    """Write a download of two made-up students with the same files, and their gradebook."""
    group = [Student(7, "Ada King", files, 0), Student(8, "Max Roy", files, 0)]
    Path("class.zip").write_bytes(zipped(moodle(group)))
    rows = moodle_rows(group)
    rows[1][3], rows[1][6] = mark, comment
    Path("book.csv").write_bytes(MOODLE.gradebook(rows))


@pytest.mark.parametrize(
    "more, warned", [({"test_utils.py": "def test(): pass"}, True), ({}, False)]
)
def test_forgetting_the_tests_option_is_pointed_out(command, more, warned):
    hand_in({"work.zip": zipped({"utils.py": LOOPS} | more)})
    assert command("check", "class.zip").out.endswith("add --tests.\n") is warned


def test_a_namesake_that_was_passed_over_is_named(command):
    hand_in({"utils.py": WRONG["half points"][0], "utils_fixed.py": LOOPS})
    assert "utils.py was marked, and not utils_fixed.py." in command("check", "class.zip").out


@pytest.mark.parametrize(
    "arguments, cause",
    [
        ("check class.zip --csv book.csv", "would overwrite a gradebook"),
        ("check class.zip book.csv --csv out.csv", "put --gradebook before it"),
        ("autograder class.zip", "would overwrite another zip"),
        ("check . --feedback class.zip", "would overwrite another zip"),
        ("arena class.zip greedy", "no bot was found there"),
    ],
)
def test_a_file_in_the_wrong_place_is_refused_and_kept(command, arguments, cause):
    hand_in({"utils.py": LOOPS})
    before = {path: path.read_bytes() for path in Path().iterdir()}
    status, _, err = command(*arguments.split())
    assert (status, cause in err) == (2, True)
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


def test_our_own_zip_is_written_again(command):
    assert [command("autograder", "rules.zip").status for _ in range(2)] == [0, 0]


def test_an_excused_student_stays_excused(command):
    hand_in({"utils.py": LOOPS}, mark="EX")
    assert "and left as they were:\n    Ada King: excused\n" in command(*FILL).out
    assert [row[3] for row in MOODLE.read("filled.csv")] == ["Grade", "EX", "20"]


def test_the_teacher_s_own_comment_stays(command):
    hand_in({"utils.py": LOOPS}, comment="See me.")
    command(*FILL)
    assert MOODLE.read("filled.csv")[1][6] == "See me. slide ok, merge ok, rotate ok, swipe ok."


@pytest.mark.parametrize("paths", ["s1", "*", "."])
@pytest.mark.usefixtures("unmeasured")
def test_a_class_can_be_marked_again_beside_the_last_run_s_files(command, paths):
    write_files(".", {"s1/utils.py": "", "s2/utils.py": ""})
    arguments = "check", paths, "--csv", "marks.csv", "--feedback", "feedback.zip"
    first, marks = command(*arguments), Path("marks.csv").read_bytes()
    assert (first.status, command(*arguments), Path("marks.csv").read_bytes()) == (1, first, marks)


@pytest.mark.slow
def test_a_project_with_a_file_for_each_layer_is_told_which_layout_is_expected(command):
    write_files("ada", dict.fromkeys(["main.py", "model.py", "view.py", "controller.py"], ""))
    said = command("check", "--feature", "ada").err
    assert "expects the handout's layout, with a folder for each layer: model/" in said
    assert "cannot be read" not in said
