"""What a teacher gives out. Each folder here holds the files that one handout adds to the game."""

import ast
from pathlib import Path

from controller.workers import ROOT
from model.classroom.archives import LimitedReader, folder_files
from model.classroom.suite import Suite

HANDOUTS = Path(__file__).parent

FEATURE = HANDOUTS / "feature"
"""Our own feature assignment, which is a folder like any teacher's."""

_RUN_TO_CHECK = """

if __name__ == "__main__":  # Running this file, as with F5 in IDLE, checks it.
    from main import main

    main(["check"])
"""


def rules_handout() -> dict[str, bytes]:
    """Return the four functions of `utils.py` left to write, and the full game in one folder."""
    game = {
        f"game/{name}": data for name, data in game_files().items() if "/classroom/" not in name
    }
    solution = (ROOT / "utils.py").read_text(encoding="utf-8")
    exercise = without_bodies(solution) + _RUN_TO_CHECK
    return game | {"utils.py": exercise.encode()} | files_in(HANDOUTS / "rules")


def testing_handout() -> dict[str, bytes]:
    """Return the working core, with its tests left to write."""
    return core_files() | files_in(HANDOUTS / "testing")


def suite_handout(folder: Path) -> dict[str, bytes]:
    """Return the working core with its tests, and what students may see of an assignment's folder.

    Raises `ValueError` if the folder cannot be used.
    """
    core = core_files()
    suite = Suite(folder, list(core))
    given = suite.handout()
    checker = _files(HANDOUTS.parent, "kit.py", "layercheck/**/*.py")
    files = core | _files(ROOT, "tests/core/*.py")
    files["README.md"] = given.pop("README.md")
    files["pytest.ini"] = b"[pytest]\npythonpath = . tests/feature\naddopts = --tb=short\n"
    files |= {f"tests/feature/{name}": data for name, data in (checker | given).items()}
    return files | {name: given[name] for name in given if name in suite.data_files}


def core_files() -> dict[str, bytes]:
    """Return the files of the basic game."""
    return _files(ROOT, "main.py", "utils.py", "model/*.py", "view/*.py", "controller/*.py")


def game_files() -> dict[str, bytes]:
    """Return the code of the three layers, with the recorded answers but no weights."""
    code = [f"{layer}/**/*.py" for layer in ("model", "view", "controller")]
    return _files(ROOT, *code, "model/exercise/answers.json")


def files_in(folder: Path) -> dict[str, bytes]:
    """Return every file of one of the folders here."""
    return {file.path: LimitedReader().read(file) for file in folder_files(folder)}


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
            docstring = node.body[0]
            lines[docstring.end_lineno : node.end_lineno] = ["    # Write your code here.\n"]
    return "".join(lines)


def _files(folder: Path, *patterns: str) -> dict[str, bytes]:
    paths = [path for pattern in patterns for path in sorted(folder.glob(pattern))]
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}
