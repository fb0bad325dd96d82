"""`check --tests`: a student's tests are marked by the planted faults that they catch."""

import csv
import importlib.util
import os
import re
import shutil
import sys
import tempfile
from pathlib import Path
from types import SimpleNamespace

import pytest
from helpers import ROOT, run
from made_up_class import write_files
from solutions import THOROUGH_TESTS

from controller.classroom import pytest_runner, tests_assignment
from model.classroom.mistakes import PLANTED
from model.classroom.syntax_trees import own_copies

HEAD = "import doctest, inspect, os, pytest, utils\nfrom utils import *\n"
LEFT_OR_RIGHT = "def test_slide():\n    assert slide((2, 0)) == (0, 2)\n"


@pytest.fixture
def mark(command, monkeypatch):
    """Mark some tests against the first two faults only, which is quicker."""
    monkeypatch.setattr(tests_assignment, "PLANTED", PLANTED[:2])

    def marked(source, **others):
        write_files("ada", {"test_utils.py": HEAD + source} | others)
        status = command("check", "--tests", "ada", "--csv", "marks.csv").status
        (row,) = csv.DictReader(Path("marks.csv").read_text(encoding="utf-8").splitlines())
        return status, int(row["caught"]), row["first_failure"]

    return marked


@pytest.mark.usefixtures("unmeasured")
def test_thorough_tests_catch_every_fault(command):
    files = {
        "kingada_7_50_Test_Utils-1.py": THOROUGH_TESTS.encode("utf-16"),
        "roybo_8_text.html": "",
    }
    status, out, _ = command("check", "--tests", write_files("all", files), "--csv", "marks.csv")
    assert Path("marks.csv").read_text(encoding="utf-8").splitlines() == [
        "folder,id,student,late,mark,caught,faults,coverage,first_failure",
        "kingada_7,7,kingada,no,100,22,22,100,",
        'roybo_8,8,roybo,no,0,0,22,,"there is no test_utils.py there, only text.html"',
    ]
    assert (status, out.splitlines()[-1]) == (1, "1 of 2 students catch every fault.")


def test_a_student_sees_their_coverage_and_one_nudge(command, monkeypatch):
    monkeypatch.setattr(tests_assignment, "PLANTED", PLANTED[:3])
    Path("ada.py").write_text(HEAD + LEFT_OR_RIGHT, encoding="utf-8")
    shutil.copy(ROOT / "utils.py", ".")
    by_hand = run([sys.executable, "-m", "pytest", "ada.py", "--cov=utils", "--cov-branch"]).stdout
    coverage = re.search(r"TOTAL.* (\d+%)", by_hand)[1]
    assert command("check", "--tests", "ada.py")[:2] == (
        1,
        "Passing on the right rules: 1 test\nPlanted faults caught: 1 of 3\n"
        f"Branch coverage of utils.py: {coverage}\n\n"
        "A fault in slide() got past your tests. "
        "Does slide() ever get a large tile\nto the left of a small one?\n",
    )


def test_fixtures_helpers_and_the_board_may_be_used_but_not_one_s_own_rules(mark):
    source = "from model import Board\nfrom mine import ROW\nGOT = slide(ROW)\n"
    source += "def test_it(right):\n    assert GOT == right\n"
    source += "    assert Board([[2, 0], [0, 0]]).max_tile == 2\n"
    source += "    with pytest.raises(TypeError):\n        slide(None)\n"
    conftest = "import pytest\n@pytest.fixture\ndef right():\n    return (0, 4, 2)\n"
    others = {"conftest.py": conftest, "mine.py": "ROW = (4, 2, 0)", "utils.py": "1 / 0"}
    assert mark(source, **others) == (0, 2, "")


def test_tmpdir_a_last_input_and_a_file_named_like_python_s_own_cost_nothing(mark):
    source = "def test_it(tmpdir):\n    assert slide((4, 2, 0)) == (0, 4, 2)\n"
    assert mark(source + 'input("Press Enter")', **{"code.py": "1 / 0"}) == (0, 2, "")


@pytest.mark.parametrize(
    "fake_pytest, why",
    [
        ("1 / 0", "pytest did not start"),
        (
            "def main(*_, **__): 1 / 0\ndef hookimpl(**_): return lambda hook: hook",
            "pytest does not work here, even on a right test",
        ),
    ],
)
def test_a_broken_pytest_stops_the_run_and_gives_no_marks(command, monkeypatch, fake_pytest, why):
    monkeypatch.setenv(
        "PYTHONPATH", os.path.abspath(write_files("site", {"pytest.py": fake_pytest}))
    )
    ada = write_files("ada", {"test_utils.py": HEAD + LEFT_OR_RIGHT})
    status, _, err = command("check", "--tests", ada, "--csv", "marks.csv")
    assert (status, why in err, Path("marks.csv").exists()) == (2, True, False)


def test_a_test_that_always_fails_earns_nothing_and_the_others_still_count(mark):
    source = LEFT_OR_RIGHT + "def test_no():\n    assert slide((4, 2)) == ()\n"
    why = "test_no fails on the right rules, so it earns nothing: assert (4, 2) == ()"
    assert mark(source) == (1, 1, why)


def test_tests_that_read_the_source_earn_nothing(mark):
    source = """
def test_file():
    names = {}
    exec(open(utils.__file__).read(), names)
    assert slide((4, 2, 0)) == names["slide"]((4, 2, 0))

def test_getsource():
    slide((4, 2, 0))
    assert "gaps + tiles" in inspect.getsource(slide)

def test_docstrings():
    assert doctest.testmod(utils).failed == 0

def test_later_runs():
    os.environ["RUNS"] = os.environ.get("RUNS", "") + "x"
    assert len(os.environ["RUNS"]) <= 2
"""
    why = "test_file earns nothing: it depends on how utils.py is written, or on an earlier run"
    assert mark(source) == (1, 0, why)


def test_a_test_that_ends_its_process_on_a_fault_has_caught_it(mark):
    assert mark("def test_it():\n    slide((4, 2, 0)) == (0, 4, 2) or os._exit(1)") == (0, 2, "")


@pytest.mark.parametrize(
    "source, others, why",
    [
        (
            "def check(): pass",
            {},
            "test_utils.py has no tests that run. Their names must start with test",
        ),
        (
            "import nowhere",
            {},
            "test_utils.py cannot be loaded: ModuleNotFoundError: No module named 'nowhere' "
            "(test_utils.py, line 3)",
        ),
        (
            "",
            {"conftest.py": "1 / 0"},
            "test_utils.py cannot be loaded: ZeroDivisionError: division by zero "
            "(conftest.py, line 1)",
        ),
        (
            "class TestRules:\n    def __init__(self): pass\n    def test_it(self): pass",
            {},
            "test_utils.py has no tests that run. pytest cannot collect test class 'TestRules' "
            "because it has a __init__ constructor (from: test_utils.py)",
        ),
        ("os._exit(1)", {}, "on the right rules, test_utils.py ended its process"),
    ],
    ids=["no tests", "an import", "conftest", "__init__", "exits"],
)
@pytest.mark.no_cover
def test_tests_that_cannot_run_get_the_reason(mark, source, others, why):
    assert mark(source, **others) == (1, 0, why)


def test_endless_tests_are_stopped_and_listed(command, monkeypatch):
    real_read = tests_assignment.TestsAssignment.read

    def impatient_read(*arguments):  # the trial of a right test, before this, has all its time
        monkeypatch.setattr(tests_assignment, "TIMEOUT_SECONDS", 0.05)
        return real_read(*arguments)

    monkeypatch.setattr(tests_assignment.TestsAssignment, "read", impatient_read)
    out = command("check", "--tests", write_files("ada", {"test_utils.py": "while 1: pass"})).out
    why = "test_utils.py took over 0.05 s: is a loop endless?"
    assert f"on the right rules, {why}" in out
    assert out.endswith(f"Lost marks to a limit on time or memory:\n    ada:\n        {why}\n")


@pytest.mark.usefixtures("unmeasured")
def test_tests_with_their_own_dice_get_the_same_mark_every_time(command, monkeypatch):
    monkeypatch.setattr(tests_assignment, "PLANTED", PLANTED[:1])
    source = "import os, random, secrets, time\nrandom.seed(time.time())\n"
    source += "dice = random.Random().random(), random.random(), secrets.randbits(9), os.urandom(4)"
    write_files(
        ".", {f"{name}/test_utils.py": source + "; raise ValueError(dice)" for name in "ab"}
    )
    command("check", "--tests", "a", "b", "--csv", "marks.csv")
    one, other = csv.DictReader(Path("marks.csv").read_text(encoding="utf-8").splitlines())
    assert "ValueError: (0." in one["first_failure"] == other["first_failure"]


@pytest.mark.usefixtures("unmeasured")
def test_brackets_in_the_temporary_folder_s_name_do_no_harm(mark, monkeypatch):
    os.mkdir("class [2b]")
    monkeypatch.setattr(tempfile, "tempdir", os.path.abspath("class [2b]"))
    assert mark(LEFT_OR_RIGHT)[1] == 1
    assert os.listdir("class [2b]") == []


@pytest.mark.usefixtures("unmeasured")
def test_a_test_counts_if_its_xfail_has_a_false_condition(mark):
    assert mark('@pytest.mark.xfail("1 > 2", reason="")\n' + LEFT_OR_RIGHT)[1] == 1


@pytest.mark.parametrize(
    "missing, status, start",
    [
        ("pytest", 2, "turtle2048: this assignment is marked with pytest."),
        ("coverage", 1, "Without pytest-cov, coverage is not measured."),
    ],
)
def test_a_missing_package_comes_with_how_to_get_it(command, monkeypatch, missing, status, start):
    monkeypatch.setattr(importlib.util, "find_spec", lambda name: name != missing)
    result = command("check", "--tests", write_files("ada", {"test_utils.py": ""}))
    advice = f"To get it, run: {pytest_runner.python_command()}\n"
    assert (result.status, result.err, "coverage" in result.out) == (
        status,
        f"{start} {advice}",
        False,
    )


@pytest.mark.no_cover
def test_a_file_with_a_coding_line_is_marked(mark):
    source = "# coding: cp1251\nimport utils\n# ячейки\nfrom utils import *\n" + LEFT_OR_RIGHT
    assert mark("", **{"test_utils.py": source.encode("cp1251")})[1] == 1


@pytest.mark.parametrize("platform, quote", [("win32", '"'), ("linux", "'")])
def test_the_advice_to_install_pytest_can_be_pasted(monkeypatch, platform, quote):
    python = r"C:\Program Files\Python\python.exe"
    monkeypatch.setattr(pytest_runner, "sys", SimpleNamespace(executable=python, platform=platform))
    command = f"{quote}{python}{quote} -m pip install pytest pytest-cov"
    assert pytest_runner.python_command() == command


PASTED = "def slide(row):\n    return (0, 2)\n"


def test_tests_of_a_pasted_copy_of_the_rules_are_told_so_and_a_skip_is_no_failure(mark):
    source = PASTED + LEFT_OR_RIGHT + "@pytest.mark.skipif(True, reason='')\ndef test_no(): 0"
    why = "These test your own copy of `slide`. Delete it, and import it from utils."
    assert mark(source) == (1, 0, why)


@pytest.mark.parametrize(
    "source, copies",
    [
        ("from my_rules import merge, swipe", ["merge", "swipe"]),
        ("from utils import merge, swipe", []),
        (PASTED + "from utils import *", []),
        (PASTED + "assert utils.slide(row) == slide(row)", []),
        ("from utils import slide as real\n" + PASTED, []),
    ],
)
def test_a_copy_is_pointed_out_only_if_it_takes_the_real_function_s_place(source, copies):
    assert own_copies(source) == copies
