"""The Gradescope bundle, run as Gradescope runs it."""

import json
import os
import shutil
import sys
import zipfile
from pathlib import Path

import pytest
from feature_solutions import BEST, project
from helpers import run
from made_up_class import write_files
from solutions import WRONG

from controller.classroom import gradescope
from controller.classroom.gradescope import grade

needs_bash = pytest.mark.skipif(sys.platform == "win32", reason="Gradescope runs on Linux")
NEW = "def test_new(): import view.zoom\ndef test_newer(): import view.pan"


def graded(files):
    """Unpack the bundle into source/, copy its script beside that, and run the script."""
    with zipfile.ZipFile("bundle.zip") as bundle:
        bundle.extractall("autograder/source")
        mode = bundle.getinfo("run_autograder").external_attr >> 16
    os.chmod(shutil.copy("autograder/source/run_autograder", "autograder"), mode)
    write_files("autograder/submission", files)
    env = os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    done = run(["./run_autograder"], cwd="autograder", env=env)
    assert (done.returncode, done.stderr) == (0, "")
    assert run(["bash", "-n", "autograder/source/setup.sh"]).returncode == 0
    return json.loads(Path("autograder/results/results.json").read_bytes())


@needs_bash
@pytest.mark.usefixtures("unmeasured")
def test_the_rules_are_marked_a_function_at_a_time(command):
    assert command("autograder", "bundle.zip").status == 0
    results = graded({"lab/Utils.py": WRONG["transposes"][0]})
    assert [
        [test[key] for key in ("name", "score", "max_score", "status")] for test in results["tests"]
    ] == [
        ["slide", 25, 25, "passed"],
        ["merge", 25, 25, "passed"],
        ["rotate", 0, 25, "failed"],
        ["swipe", 25, 25, "passed"],
    ]
    assert (results["score"], "Transposing" in results["tests"][2]["output"]) == (75, True)


@needs_bash
@pytest.mark.usefixtures("unmeasured")
def test_the_bundle_s_solution_cannot_be_imported(command):
    command("autograder", "bundle.zip", "--seed", 7)
    assert graded({"utils.py": "from model.board import utils\nslide = utils.slide"})["score"] == 0


@needs_bash
@pytest.mark.usefixtures("unmeasured")
@pytest.mark.slow
def test_the_bundle_for_tests_installs_pytest_and_marks_tests(command):
    command("autograder", "bundle.zip", "--tests")
    results = graded({"test_utils.py": "def test_it():\n    assert False"})
    assert (results["score"], results["output"]) == (0, "0 of 22 faults caught")
    assert results["tests"][0]["output"].startswith("test_it fails on the right rules")
    assert "pip install pytest pytest-cov" in Path("autograder/source/setup.sh").read_text("utf-8")


@needs_bash
@pytest.mark.usefixtures("unmeasured")
@pytest.mark.slow
def test_the_bundle_for_the_feature_marks_each_part(command):
    command("autograder", "bundle.zip", "--feature")
    results = graded({f"lab/{name}": text for name, text in project(*BEST).items()})
    scores = {test["name"]: test["score"] for test in results["tests"]}
    assert (results["score"], scores) == (
        33,
        {"best": 25, "clear": 0, "spectator": 0, "layers": 8.33},
    )


@needs_bash
@pytest.mark.usefixtures("unmeasured")
def test_sizes_reach_both_check_and_the_bundle(command):
    source = project()["utils.py"].replace("len(row) - len(tiles)", "4 - len(tiles)")
    ada = write_files("ada", {"utils.py": source})
    assert [command("check", ada, "--sizes", sizes).status for sizes in ("4", "4-5")] == [0, 1]
    command("autograder", "bundle.zip", "--sizes", 4)
    assert graded({"utils.py": source})["score"] == 100


@pytest.mark.parametrize("sizes", ["4-8", "5-6"])
def test_the_bundle_has_both_ends_of_a_range_of_sizes(command, sizes):
    command("autograder", "bundle.zip", "--sizes", sizes)
    assert zipfile.Path("bundle.zip", "run_autograder").read_text().endswith(f" --sizes={sizes}\n")


@needs_bash
@pytest.mark.usefixtures("unmeasured")
def test_a_suite_that_opens_a_window_marks_the_same_here_and_in_the_bundle(command):
    test = "from view.renderer import Renderer\ndef test_opens(): Renderer().close()\n"
    suite = write_files("suite", {"test_a.py": test + NEW})
    work = project() | {"view/zoom.py": ""}
    out = command("check", "--suite", suite, write_files("ada", work)).out
    command("autograder", "bundle.zip", "--suite", suite)
    assert (out.split()[:4], graded(work)["score"]) == (["a", "66.7", "of", "100"], 67)
    script = Path("autograder/source/setup.sh").read_text("utf-8")
    assert script.index("python3 -m venv") < script.index("pip install")


def test_results_are_written_even_if_marking_fails(monkeypatch):
    grade(["--suite", "nowhere"], Path("submission"), Path("results.json"))
    results = json.loads(Path("results.json").read_bytes())
    assert results["output"].startswith("The autograder failed: nowhere: this is not a folder")
    monkeypatch.setattr(gradescope, "choose", lambda options: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        grade([], Path("submission"), Path("results.json"))
    assert "stopped before it had finished" in Path("results.json").read_text("utf-8")


def test_the_summary_is_not_taken_for_html():
    grade([], Path(write_files("submission", {"utils.py": "raise TypeError(int)"})), Path("a.json"))
    results = json.loads(Path("a.json").read_bytes())
    assert ("<class 'int'>" in results["output"], results["output_format"]) == (True, "text")


def test_a_suite_with_a_fault_makes_no_bundle(command):
    suite = write_files("suite", {"test_a.py": "def test_a("})
    assert command("autograder", "bundle.zip", "--suite", suite).status == 2
    assert not Path("bundle.zip").exists()


def test_escape_codes_in_a_student_s_error_are_dropped():
    files = {"utils.py": 'def slide(row):\n    raise ValueError("\\x1b[31mred\\x1b[0m\\x07")'}
    grade([], Path(write_files("submission", files)), Path("a/b.json"))
    output = json.loads(Path("a/b.json").read_bytes())["tests"][0]["output"]
    assert "ValueError: red (utils.py" in output


def test_the_bundle_must_be_a_zip(command):
    assert command("autograder", "notes.txt") == (
        2,
        "",
        "turtle2048: notes.txt: name a .zip file\n",
    )


def test_a_submission_with_no_work_gets_0_and_the_reason():
    grade([], Path(write_files("submission", {"essay.pdf": ""})), Path("a/b.json"))
    results = json.loads(Path("a/b.json").read_bytes())
    reason = "there is no utils.py there, only essay.pdf"
    assert (results["score"], [test["output"] for test in results["tests"]]) == (0, [reason] * 4)
