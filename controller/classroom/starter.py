"""The `starter` command: write the folder that students are given for an assignment."""

import ast
from argparse import Namespace
from pathlib import Path

from controller.classroom.handouts import HANDOUTS, checker_files, game_files
from controller.errors import UsageError, as_usage_error
from controller.workers import ROOT
from model.classroom.archives import LimitedReader, folder_files

CORE = (
    *("main.py", "utils.py", "model/board.py", "model/rules.py", "model/match.py"),
    *("view/frame.py", "view/renderer.py", "controller/game.py"),
    *("model/__init__.py", "view/__init__.py", "controller/__init__.py"),
)
"""The files of the basic game."""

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
    names = game_files("model", "view", "controller")
    game = {
        f"game/{name}": (ROOT / name).read_bytes() for name in names if "/classroom/" not in name
    }
    exercise = without_bodies((ROOT / "utils.py").read_text(encoding="utf-8")) + _RUN_TO_CHECK
    return game | {"utils.py": exercise.encode("utf-8")} | _own_files("rules")


def _feature() -> dict[str, bytes]:
    """Return the working core with its tests, and the first tests of each task."""
    files = _copies([*CORE, *game_files("tests/core")])
    for name, data in (_own_files("feature") | checker_files()).items():
        place = name if name == "README.md" else f"tests/feature/{name}"
        files[place] = data.partition(b"# The handout stops here.")[0].rstrip() + b"\n"
    return files | {"pytest.ini": b"[pytest]\npythonpath = .\naddopts = --tb=short\n"}


def _testing() -> dict[str, bytes]:
    """Return the working core, with its tests left to write."""
    return _copies([*CORE]) | _own_files("testing")


def _own_files(handout: str) -> dict[str, bytes]:
    return {file.path: LimitedReader().read(file) for file in folder_files(HANDOUTS / handout)}


def _copies(names: list[str]) -> dict[str, bytes]:
    return {name: (ROOT / name).read_bytes() for name in names}
