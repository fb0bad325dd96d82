"""`check`: every wrong solution is caught and named, and every right one passes."""

import csv
import sys
from pathlib import Path

import pytest
from solutions import LOOPS, RIGHT, WRONG, loops
from tools.record_answers import recording

from controller.classroom import grading
from controller.classroom.check import ANSWERS, check_stage
from controller.classroom.exercise import STAGES, Exercise


def folder(name, source, encoding="utf-8"):
    Path(name).mkdir()
    Path(name, "utils.py").write_text(source, encoding=encoding)
    return name


@pytest.fixture
def outcomes(monkeypatch):
    """Check a solution in this process, which is quicker than in one of its own."""
    monkeypatch.setattr(sys, "path", sys.path[:])
    monkeypatch.setattr(sys, "dont_write_bytecode", True)

    def check(source):
        exercise = Exercise(Path(folder("student", source), "utils.py").absolute())
        return (check_stage(exercise, stage, len) for stage in STAGES)

    return check


def test_the_recorded_answers_are_those_of_utils():
    assert ANSWERS.read_text(encoding="utf-8") == recording()


@pytest.mark.parametrize("source", RIGHT.values(), ids=RIGHT)
def test_right_solutions_pass(outcomes, source):
    assert [outcome.summary for outcome in outcomes(source) if not outcome.passed] == []


@pytest.mark.parametrize("source, stage, words", WRONG.values(), ids=WRONG)
def test_wrong_solutions_are_caught_and_named(outcomes, source, stage, words):
    failure = next(outcome for outcome in outcomes(source) if not outcome.passed)
    assert failure.stage == stage
    assert words in failure.summary


def test_this_copy_passes(command):
    assert command("check") == (
        0,
        "slide  ok\nmerge  ok\nrotate ok\nswipe  ok\n\nAll four stages pass.\n",
        "",
    )


def test_the_smallest_failure_is_shown(command):
    status, out, _ = command("check", folder("ada", WRONG["half points"][0]))
    assert status == 1
    assert "call:      merge((2, 2))\nexpected:  ((0, 4), 4)\ncame back: ((0, 4), 2)\n" in out
    assert out.endswith("swipe() may fail only because of it.\n")
    assert "debug" not in out


def test_one_student_s_accident_fails_that_student_alone(command, monkeypatch):
    monkeypatch.setattr(grading, "PATIENCE", 1)
    rotate = "n = len(matrix)"
    class_list = {
        "=cmd": (LOOPS, "4", ""),
        "Zoë": (LOOPS.replace("debug", "é"), "4", ""),
        "syntax": ("\ndef slide(:", "0", "(utils.py, line 2)"),
        "endless": (loops(rotate, "while True: pass"), "3", "rotate() did not finish"),
        "exits": (loops(rotate, "raise SystemExit"), "3", "rotate() tried to exit"),
        "dies": (loops(rotate, "import os; os._exit(0)"), "3", "rotate() ended the program"),
        "dies early": ("import os; os._exit(0)", "0", "loading utils.py ended"),
        "asks": (LOOPS + "input()", "0", "waits for input()"),
    }
    names = [folder(name, source, "utf-16") for name, (source, *_) in class_list.items()]
    Path("notes.txt").write_text("not a student")
    status, out, err = command("check", *names, "absent", "notes.txt", "--csv", "marks.csv")
    assert (status, err, out.splitlines()[-1]) == (1, "", "2 of 9 folders pass every stage.")
    rows = list(csv.DictReader(Path("marks.csv").read_text(encoding="utf-8-sig").splitlines()))
    assert [row["folder"] for row in rows] == ["'=cmd", *names[1:], "absent"]
    for row, (_, passed, why) in zip(rows, [*class_list.values(), ("", "0", "cannot be read")]):
        assert (row["passed"], why in row["first_failure"]) == (passed, True), row
