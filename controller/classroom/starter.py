"""The `starter` command: a copy of the game with the four rules left to write."""

import ast
import shutil
from argparse import Namespace
from pathlib import Path

from controller.classroom import ROOT
from controller.errors import UsageError, blaming

_KINDS = (".py", ".json", ".bin")


def command(options: Namespace) -> int:
    """Write a student's copy into a folder that is new or empty."""
    folder: Path = options.folder
    if not options.saving:
        raise UsageError("this is a student's copy: run starter from the full game")
    with blaming(folder):
        if folder.exists() and any(folder.iterdir()):
            raise UsageError(f"{folder} is not empty, and is left as it is: name a new folder")
        _write(folder)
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


def _write(folder: Path) -> None:
    parts = (path for name in ("model", "view", "controller") for path in (ROOT / name).rglob("*"))
    for path in [path for path in parts if path.suffix in _KINDS]:
        copy = folder / path.relative_to(ROOT)
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(path, copy)
    shutil.copyfile(Path(__file__).with_name("assignment.md"), folder / "README.md")
    rules = (ROOT / "utils.py").read_text(encoding="utf-8")
    (folder / "utils.py").write_text(without_bodies(rules), encoding="utf-8")
    shutil.copyfile(Path(__file__).with_name("student_main.py"), folder / "main.py")
