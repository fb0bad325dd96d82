"""The `starter` command: write the folder that students are given for an assignment."""

import ast
import re
from argparse import Namespace
from pathlib import Path

from controller.commands.handouts import TEXTS, game_files
from controller.errors import UsageError, as_usage_error
from controller.workers import ROOT

CORE = (
    *("main.py", "utils.py", "model/board.py", "model/rules.py", "model/match.py"),
    *("view/frame.py", "view/renderer.py", "controller/game.py"),
    *("model/__init__.py", "view/__init__.py", "controller/__init__.py"),
)
"""The files of the basic game."""

_FOR_TEACHERS = re.compile(
    r"handouts/|classroom/(?!__init__|answer|stages)|reports/(faults|marks|rules|suite)|assignment"
    r"|/(arena|arguments|autograder|check|gradescope|pytest_|starter|stopping|trace)"
)
"""Matches the files that the rules handout leaves out."""

_RUN_TO_CHECK = """

if __name__ == "__main__":  # Running this file, as with F5 in IDLE, checks it.
    from main import main

    main(["check"])
"""


def starter(options: Namespace) -> int:
    """Write a handout into a folder that is new or empty."""
    folder: Path = options.folder
    handout = _feature if options.core else _testing if options.tests else _rules
    with as_usage_error(folder):
        if folder.exists() and any(folder.iterdir()):
            raise UsageError(f"{folder} is not empty, and is left as it is: name a new folder")
        for name, data in handout().items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(data)
    print(f"Wrote a student's copy to {folder}. Its README.md is the assignment.")
    return 0


def without_bodies(source: str) -> str:
    r'''Keep each function's signature and docstring, and drop the rest of it.

    Examples:
        >>> print(without_bodies('def double(x):\n    """Twice x."""\n    return 2 * x\n'), end="")
        def double(x):
            """Twice x."""
            # Write your code here.
    '''
    lines = source.splitlines(keepends=True)
    for node in reversed(ast.parse(source).body):
        if isinstance(node, ast.FunctionDef):
            lines[node.body[0].end_lineno : node.end_lineno] = ["    # Write your code here.\n"]
    return "".join(lines)


def _rules() -> dict[str, bytes]:
    """Return the four functions of `utils.py` left to write, and the full game in one folder."""
    game = {
        f"game/{name}": (ROOT / name).read_bytes()
        for name in game_files("model", "view", "controller")
        if not _FOR_TEACHERS.search(name)
    }
    exercise = without_bodies((ROOT / "utils.py").read_text(encoding="utf-8")) + _RUN_TO_CHECK
    return game | {
        "README.md": (TEXTS / "rules.md").read_bytes(),
        "main.py": (TEXTS / "student_main.py").read_bytes(),
        "utils.py": exercise.encode("utf-8"),
        "game/model/standard/tiles.py": (TEXTS / "student_tiles.py").read_bytes(),
        "game/utils.py": (TEXTS / "student_utils.py").read_bytes(),
    }


def _feature() -> dict[str, bytes]:
    """Return the working core with its tests, and the first tests of each task."""
    files = _copies([*CORE, *game_files("tests/core", "tests/feature")])
    for name, data in files.items():
        files[name] = data.partition(b"# The handout stops here.")[0].rstrip() + b"\n"
    return files | {
        "README.md": (TEXTS / "feature.md").read_bytes(),
        "pytest.ini": b"[pytest]\npythonpath = .\naddopts = --tb=short\n",
    }


def _testing() -> dict[str, bytes]:
    """Return the working core, with its tests left to write."""
    return _copies([*CORE]) | {
        "README.md": (TEXTS / "testing.md").read_bytes(),
        "test_utils.py": (TEXTS / "first_test.txt").read_bytes(),
    }


def _copies(names: list[str]) -> dict[str, bytes]:
    return {name: (ROOT / name).read_bytes() for name in names}
