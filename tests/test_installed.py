"""The wheel: what it holds, and using it from any folder."""

import os
import sys
import zipfile
from pathlib import Path

import pytest
from feature_solutions import PLAIN, project
from helpers import ROOT, run
from made_up_class import write_files


@pytest.fixture(scope="session")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    built = run([sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder], cwd=ROOT)
    assert built.returncode == 0, built.stderr
    (path,) = folder.glob("*.whl")
    return path


@pytest.fixture(scope="session")
def site(wheel):
    pip = [sys.executable, "-m", "pip", "-q", "--disable-pip-version-check", "install"]
    done = run([*pip, "--no-index", "--no-compile", "--target", wheel.parent / "site", wheel])
    assert done.returncode == 0, done.stderr
    return wheel.parent / "site"


@pytest.fixture
def python(site, monkeypatch):
    """Run a Python that has the game installed."""
    monkeypatch.setenv("PYTHONPATH", str(site))
    monkeypatch.setenv("COVERAGE_PROCESS_CONFIG", "")
    return lambda *arguments, typed="": run([sys.executable, *arguments], typed)


def test_the_wheel_holds_every_file_of_the_game_under_one_name(wheel):
    with zipfile.ZipFile(wheel) as archive:
        shipped = {name for name in archive.namelist() if "dist-info" not in name}
    folders = ["model", "view", "controller", "tests/core"]
    files = [path for name in folders for path in (ROOT / name).rglob("*") if path.is_file()]
    names = [path.relative_to(ROOT).as_posix() for path in files if path.suffix != ".pyc"]
    names += ["main.py", "utils.py", "__init__.py", "__main__.py"]
    assert shipped == {f"turtle2048/{name}" for name in names}


def test_the_module_plays_beside_someone_else_s_files(python):
    for name in ("utils.py", "model.py", "main.py", "view.py"):
        Path(name).write_text("raise SystemExit('the wrong file')")
    assert "Hint: " in python("-m", "turtle2048", "--text", typed="4\nh\n").stdout
    assert "greedy" in python("-m", "turtle2048", "arena", "greedy", "--games", 2).stdout


@pytest.mark.slow
def test_the_command_hands_out_work_and_marks_it(python, site):
    game = site / "bin" / ("turtle2048.exe" if os.name == "nt" else "turtle2048")
    assert run([game, "starter", "work"]).returncode == 0
    assert "not written yet" in run([game, "check", "work"]).stdout
    assert "not written yet" in run([sys.executable, "work/main.py", "check"]).stdout
    assert run([game, "starter", "feature", "--basic"]).returncode == 0
    write_files("feature", project(*PLAIN))
    assert run([game, "check", "--feature", "feature"]).returncode == 0


def test_a_board_can_be_moved_and_pickled(python):
    code = """
import pickle
from turtle2048 import Board, Direction
board = Board([[2, 2], [0, 0]]).swipe(Direction.LEFT)
print(pickle.loads(pickle.dumps(board)).matrix)
"""
    assert python("-c", code).stdout == "((4, 0), (0, 0))\n"


def test_a_bot_imports_the_class_of_the_board_that_it_is_given(python):
    Path("mine.py").write_text("""
from turtle2048 import Board

def choose(board):
    assert type(board) is Board
    return board.legal_moves()[0]
""")
    played = python("-m", "turtle2048", "arena", "mine.py", "--games", 1, "--csv", "games.csv")
    assert Path("games.csv").read_text().endswith(",lost\n"), played.stdout


@pytest.mark.parametrize("first", ["import utils, model", ""])
def test_a_program_keeps_its_own_utils_and_model(python, first):
    for name in ("utils.py", "model.py"):
        Path(name).write_text("OWNER = 'mine'")
    code = f"""{first}
from turtle2048 import Board, Status, rank_moves
import utils, model
print(utils.OWNER, model.OWNER, len(rank_moves(Board([[2, 0, 0, 0]] * 4))))
"""
    assert python("-c", code).stdout == "mine mine 3\n"
