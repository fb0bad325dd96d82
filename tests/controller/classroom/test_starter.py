"""The handouts."""

import ast
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from helpers import CORE, MARKERS, ROOT, run, write_board
from solutions import LOOPS, RIGHT, WRONG, loops

from controller.classroom.handouts.rules.game import utils as student_utils
from controller.commands import cli
from controller.errors import UsageError

PLAIN_PYTEST = [sys.executable, "-I", "-m", "pytest", "-q"]  # -I: the folder is not on the path
NO_PLUGINS = os.environ | {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
KEYS = "a\ns\nd\nw\nh\nx\nright\nright\nback\nv\nback\nr\n"


@pytest.fixture
def student(command):
    """Make a starter, and return a way to run it with some `utils.py`."""
    assert command("starter", "work").status == 0

    def run_with(source, *arguments, typed=""):
        if source:
            Path("work/utils.py").write_text(source, encoding="utf-8")
        result = run([sys.executable, "main.py", *arguments], typed, cwd="work")
        result.stderr = re.sub(r".*: \d+%\n", "", result.stderr)  # a slow machine shows progress
        return result

    return run_with


def functions(path):
    tree = ast.parse(path.read_text(encoding="utf-8"))
    return [node for node in tree.body if isinstance(node, ast.FunctionDef)]


def test_the_functions_keep_all_but_their_bodies_and_no_file_has_those(student):
    files = [path for path in Path("work").rglob("*") if path.is_file()]
    everything = b"".join(path.read_bytes() for path in files).decode("utf-8", "replace")
    assert {path.suffix for path in files} == {".py", ".json", ".md"}
    for real, empty in zip(
        functions(ROOT / "utils.py"), functions(Path("work/utils.py")), strict=True
    ):
        solution, real.body = real.body[1:], real.body[:1]
        assert ast.dump(real) == ast.dump(empty)
        lines = [line.strip() for node in solution for line in ast.unparse(node).splitlines()]
        assert [line for line in lines if len(line) > 25 and line in everything] == []


def files_in(folder):
    return {
        path.relative_to(folder).as_posix() for path in Path(folder).rglob("*") if path.is_file()
    }


def test_the_rules_handout_has_none_of_the_teacher_s_tools(student):
    assert [name for name in files_in("work") if "mistakes" in name or "models" in name] == []
    refusal = "turtle2048: this is a student's copy: run arena from the full game\n"
    assert student(None, "arena", "greedy").stderr == refusal


def test_the_rules_handout_shows_three_files_and_a_folder_that_lacks_no_module(student):
    assert sorted(os.listdir("work")) == ["README.md", "game", "main.py", "utils.py"]
    for path in Path("work/game").rglob("*.py"):
        for name in re.findall(r"^from ([\w.]+) import", path.read_text("utf-8"), re.M):
            module = name.replace(".", "/") + ".py"
            assert Path("work/game", module).exists() == (ROOT / module).exists(), (path, name)


@pytest.mark.parametrize(
    "source",
    [
        loops("def merge(row):", "def merge(row)"),
        f"1 / 0\nexit()\n{LOOPS}input()\nfrom main import main\nmain(['check'])",
    ],
    ids=["a missing colon", "stray lines"],
)
@pytest.mark.usefixtures("unmeasured")
def test_a_student_s_check_says_what_the_teacher_s_does(student, command, source):
    own = student(source, "check")
    assert (own.returncode, own.stdout, own.stderr) == command("check", "work")
    assert "swipe  ok" in own.stdout


@pytest.mark.usefixtures("unmeasured")
def test_stray_lines_leave_the_keys_to_the_game(student):
    result = student(RIGHT["recursive"] + "input()\nexit()", "--text", typed="4\nh\n")
    assert (result.returncode, result.stderr, "Hint: " in result.stdout) == (0, "", True)


@pytest.mark.parametrize("name, arguments", [("turtle.py", []), ("copy.py", ["check"])])
def test_a_file_that_hides_one_of_python_s_gets_one_line(student, name, arguments):
    Path("work", name).write_text("1 / 0", encoding="utf-8")
    line = f"Rename your {name}: it hides Python's own module of that name.\n"
    assert student(None, *arguments).stderr == line


def test_the_rules_handout_says_why_it_has_no_basic_game(student):
    assert student(None, "--basic").stderr.startswith("This handout has only the full game")


def test_the_feature_handout_is_the_core_and_its_tests_pass_there(command):
    assert command("starter", "work", "--basic").status == 0
    tests = {
        f"tests/{name}/{path.name}"
        for name, folder in [
            ("core", "tests/core"),
            ("feature", "controller/classroom/handouts/feature"),
        ]
        for path in (ROOT / folder).glob("*.py")
    }
    checker = {name for name in files_in("work") if name.startswith("tests/feature/layercheck/")}
    assert "tests/feature/layercheck/__init__.py" in checker
    others = {"README.md", "pytest.ini", "tests/feature/kit.py"}
    assert files_in("work") == {*CORE, *MARKERS, *tests, *checker, *others}
    assert run([*PLAIN_PYTEST, "tests/core"], cwd="work", env=NO_PLUGINS).returncode == 0
    pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen([sys.executable, "main.py"], cwd="work", **pipes) as game:
        assert game.stdout.read(20) == b"Board size, 4 to 8: "  # Wine never closes this pipe


def test_the_testing_handout_is_the_core_and_the_tests_in_its_text_pass(command):
    assert command("starter", "work", "--tests").status == 0
    assert files_in("work") == {*CORE, *MARKERS, "README.md", "test_utils.py"}
    examples = re.findall("```python\n(.*?)```", Path("work/README.md").read_text("utf-8"), re.S)
    with open("work/test_utils.py", "a", encoding="utf-8") as file:
        print("import pytest", *examples, sep="\n", file=file)
    assert "4 passed" in run([*PLAIN_PYTEST], cwd="work", env=NO_PLUGINS).stdout


def test_running_utils_py_checks_it_from_any_folder(student):
    blank = Path("work/utils.py").read_text(encoding="utf-8")
    Path("work/utils.py").write_text(
        blank.replace("\nif __name__", RIGHT["recursive"] + "input()\nif __name__"), "utf-8"
    )
    result = run([sys.executable, "work/utils.py"], "\n\n")
    assert ("All four stages pass." in result.stdout, result.stderr) == (True, "")


@pytest.mark.parametrize(
    "arguments, status, words",
    [
        ("mine.py", 1, "Sliding the wrong way"),
        ("mine.py --sizes 4", 1, "slide((2, 0, 0, 0))"),
        ("nowhere", 2, "nowhere: there is no utils.py there"),
        ("--csv marks.csv", 2, "unrecognized arguments: --csv"),
    ],
)
def test_a_student_s_check_takes_one_file(capsys, arguments, status, words):
    Path("mine.py").write_text(WRONG["slides left"][0], encoding="utf-8")
    assert cli.run(["check", *arguments.split()], student_copy=True) == status
    assert words in "".join(capsys.readouterr())


def test_a_folder_with_content_is_left_alone(student, command):
    Path("work/utils.py").write_text("mine", encoding="utf-8")
    assert command("starter", "work").status == 2
    assert Path("work/utils.py").read_text(encoding="utf-8") == "mine"
    assert "student's copy" in student(None, "starter", "again").stderr


def test_a_fresh_copy_says_what_to_write_first(student):
    line = functions(Path("work/utils.py"))[0].lineno
    message = f"slide() is not written yet (utils.py, line {line})"
    played, checked = student(None, "--text", typed="4\nleft\n"), student(None, "check")
    assert (played.returncode, message in played.stderr) == (2, True)
    assert (checked.returncode, message in checked.stdout) == (1, True)


@pytest.mark.parametrize("name", ["recursive", "lists only"])
@pytest.mark.usefixtures("unmeasured")
def test_a_right_solution_plays_the_real_game_and_saves_nothing(student, command, home, name):
    arguments = ("--text", "--size", "5", "--seed", "1")  # on 4x4, the coach would want its weights
    result = student(RIGHT[name].replace('print("debug", tiles)', ""), *arguments, typed=KEYS)
    assert not home.exists()
    real = command(*arguments, typed=KEYS)
    assert (result.returncode, result.stdout, result.stderr) == (0, real.out, "")


def test_the_coach_gives_hints_without_its_weights(student):
    result = student(RIGHT["recursive"], "--text", typed="4\nh\n")
    assert (result.returncode, "Hint: " in result.stdout) == (0, True)


@pytest.mark.parametrize(
    "source, message",
    [
        (WRONG["raises"][0], "swipe() raised ZeroDivisionError"),
        (loops("return [rows, total]", "return rows"), "must return a pair"),
        (loops("return matrix", "return [[2] * n] * n"), "rotate() made or lost tiles"),
        (WRONG["no return"][0], "slide() returned None"),
        (loops("cells = list(row)", "cells = list(row); 1 / any(row)"), "merge() raised Zero"),
        ("\n\ndef slide(:", "syntax error"),
        (loops("return tiles", "raise KeyboardInterrupt"), "slide() was still running at Ctrl-C"),
    ],
    ids=[
        "raises",
        "wrong shape",
        "makes tiles",
        "no return",
        "raises within swipe",
        "syntax",
        "interrupted",
    ],
)
@pytest.mark.usefixtures("unmeasured")
def test_a_slip_gets_a_message_with_the_student_s_line(student, source, message):
    result = student(source, "--text", typed="4\n" + KEYS)
    assert (result.returncode, result.stderr.count("\n")) == (2, 2)
    assert message in result.stderr
    assert "(utils.py, line " in result.stderr


def test_a_wrong_rule_can_be_played_and_seen(student):
    result = student(WRONG["merges twice"][0], "--text", typed="4\n" + "a\ns\nd\nw\n" * 10 + KEYS)
    assert (result.returncode, result.stderr) == (0, "")


def test_explain_says_when_a_student_s_swipe_differs_from_its_steps(student):
    board = write_board([[2, 2, 2, 0], *[[0] * 4] * 3], "work/board.txt")
    keys = "right\nx\n" + "right\n" * 6
    result = student(WRONG["no last slide"][0], "--text", "--board", Path(board).name, typed=keys)
    assert "It differs from these steps" in result.stdout


def test_the_stand_in_gives_tuples_and_lets_a_student_count_on_a_square(monkeypatch):
    source = loops("return matrix", "return matrix if turns else [[2, 2]] * 2")
    Path("utils.py").write_text(source, encoding="utf-8")
    monkeypatch.setattr(student_utils, "_PATH", Path("utils.py").absolute())
    monkeypatch.setattr(student_utils, "_exercise", student_utils._exercise.__wrapped__)
    monkeypatch.setattr(sys, "meta_path", sys.meta_path[:])
    monkeypatch.setattr(sys, "dont_write_bytecode", sys.dont_write_bytecode)
    assert student_utils.swipe(((2, 2, 0),)) == (((0, 0, 4),), 4)
    assert student_utils.rotate(((2, 4), (0, 0))) == ((0, 2), (0, 4))
    with pytest.raises(UsageError, match="made or lost tiles"):
        student_utils.rotate(((2, 4), (0, 0)), 0)
    with pytest.raises(UsageError, match=r"(?s)TypeError.*main.py check"):
        student_utils.merge(None)


def test_ctrl_c_in_a_student_s_copy_is_quiet(student):
    Path("work/game/controller/commands/cli.py").write_text("raise KeyboardInterrupt", "utf-8")
    result = student(None)
    assert (result.returncode, result.stdout, result.stderr) == (130, "\n", "")
