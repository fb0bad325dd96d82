"""An assignment's folder: a README, and pytest files. Each test file is one part of the mark."""

import ast
import re
from pathlib import Path
from typing import NamedTuple

from model.classroom.archives import LimitedReader, folder_files
from model.classroom.projects import PROJECT_MODULES
from model.classroom.pytest_outcomes import Failure
from model.classroom.sources import modules_named_in
from model.classroom.syntax_trees import attributes, imports, parse, parse_or_empty, strings
from model.classroom.work import RULES, Wanted

LAYERS_SHARE = 0.25
"""What the check of the layers is worth, unless its file sets `POINTS`."""

HANDOUT_STOPS = "# The handout stops here."
"""Students are given what comes before this line in a file."""

_TEST_FILE = re.compile(r"(?:.*/)?test_(?:\d+_)?([^/]+)\.py|(?:.*/)?([^/]+)_test\.py")
_STOP_LINE = re.compile(rb"^[ \t]*#\s*the handout stops here", re.I | re.M)
_WAYS_TO_SKIP = re.compile("skip|xfail|expectedFailure", re.I)


class SuitePart(NamedTuple):
    """One test file: its name in the marks, its share of 100, and whether it checks the layers."""

    name: str
    points: float
    checks_layers: bool


class Suite:
    """Reads a suite without running it. Raises `ValueError` if it cannot be used for marking.

    Attributes:
        files: The bytes of every file, by its path in the folder.
        data_files: The same, for the files that are neither code nor a README.
        parts: The part that each test file is. Their points add up to 100.
        wanted: What students hand in: `utils.py` if the tests need no more, or else a project.
        columns: The headings of the CSV file.
        may_skip: False if the code certainly skips no test.
    """

    def __init__(self, folder: Path, handout_paths: list[str]) -> None:
        self.files = {file.path: LimitedReader().read(file) for file in folder_files(folder)}
        self.data_files = {file: data for file, data in self.files.items() if _is_data(file)}
        trees = {file: _read(file, data) for file, data in self.files.items() if _is_code(file)}
        test_trees = {file: tree for file, tree in trees.items() if _TEST_FILE.fullmatch(file)}
        self.parts = _parts(test_trees)
        names = [part.name for part in self.parts.values()]
        self.columns = ("folder", "id", "student", "late", "mark", *names, "first_failure")
        for file, part in self.parts.items():
            if self.columns.count(part.name) > 1:
                raise ValueError(f"rename {file}: the marks would have two columns of that name")
        self._imported = [name for tree in trees.values() for name, _ in imports(tree)]
        used = [name for tree in trees.values() for name, _ in attributes(tree)]
        self.may_skip = any(_WAYS_TO_SKIP.search(name) for name in self._imported + used)
        self.wanted = self._wanted(handout_paths)

    def handout(self) -> dict[str, bytes]:
        """Return the files that students are given. Raises `ValueError` if that is not clear.

        They get the README, the start of each test file, and any other file that those use.
        """
        if "README.md" not in self.files:
            raise ValueError("there is no README.md in it, to tell students what to do")
        for file in self.parts:
            if not _STOP_LINE.search(self.files[file]):
                advice = "Put that after the tests that students may see"
                raise ValueError(f'{file} has no line "{HANDOUT_STOPS}" {advice}')
        conftests = [file for file in self.files if file.endswith("conftest.py")]
        waiting = [*self.parts, *conftests]
        given = {"README.md": self.files["README.md"]}
        for file in waiting:  # the list grows as the files that they use are found
            given[file] = self.files[file]
            if _is_code(file):
                before_the_stop = _STOP_LINE.split(given[file])[0]
                given[file] = before_the_stop.rstrip() + b"\n"
                used = self._files_used_by(parse_or_empty(given[file]))
                waiting += [other for other in used if other not in waiting]
        return given

    def is_to_blame(self, test: str, failure: Failure, on_our_game: bool) -> bool:
        """Tell whether a failure is certainly the fault of the suite, or of this computer.

        Our own game lacks only what students must add, so on it any other failure to load a
        file is the suite's fault. `test` is "" for a file that could not be loaded.
        """
        if self._may_be_unwritten_work(failure):
            return False
        if on_our_game and test == "":
            return True
        if failure.module or failure.error == "NameError":
            return failure.in_the_suite
        return failure.by_pytest

    def _wanted(self, handout_paths: list[str]) -> Wanted:
        """Decide what students hand in, from the modules that the tests use."""
        packages = {_top(name) for name in self._imported}
        needed = packages & {*PROJECT_MODULES, "kit", "layercheck"}
        if needed == {"utils"}:
            return RULES
        paths = list(handout_paths)
        for file in filter(_is_code, self.files):
            paths += modules_named_in(self.files[file].decode(errors="replace"))
        return Wanted("main.py", paths=tuple(dict.fromkeys(paths)))

    def _may_be_unwritten_work(self, failure: Failure) -> bool:
        if failure.module:
            return _top(failure.module) in PROJECT_MODULES
        if failure.error == "NameError":
            return any(name.endswith("*") for name in self._imported)
        return failure.error in ("TypeError", "AttributeError")

    def _files_used_by(self, tree: ast.Module) -> list[str]:
        """List the suite's modules that some code imports, and its data files that it names."""
        modules = {part for name, _ in imports(tree) for part in name.split(".")}
        named = {Path(text).name for text, _ in strings(tree)}
        code = [file for file in self.files if _is_code(file) and Path(file).stem in modules]
        return code + [file for file in self.data_files if Path(file).name in named]


def _is_code(file: str) -> bool:
    return file.endswith(".py")


def _is_data(file: str) -> bool:
    return not _is_code(file) and not file.upper().startswith("README")


def _top(module: str) -> str:
    return module.partition(".")[0]


def _read(file: str, data: bytes) -> ast.Module:
    """Return the syntax tree of one of a suite's files."""
    module = file.removesuffix(".py").removesuffix("/__init__")
    if module in PROJECT_MODULES:
        advice = "Keep your solution in another folder"
        raise ValueError(f"it holds {file}, which would hide each student's own. {advice}")
    try:
        return parse(data) if _TEST_FILE.fullmatch(file) else parse_or_empty(data)
    except SyntaxError as error:
        if b"\0" in data:  # as in UTF-16, which PowerShell writes
            raise ValueError(f"Python cannot read {file}: save it as UTF-8") from None
        raise ValueError(f"SyntaxError: {error.msg} ({file}, line {error.lineno})") from None


def _parts(trees: dict[str, ast.Module]) -> dict[str, SuitePart]:
    """Share 100 points among the test files."""
    if not trees:
        raise ValueError("this is not a folder with pytest files, such as test_undo.py")
    stated = {file: _points(file, tree) for file, tree in trees.items()}
    of_layers = [file for file, tree in trees.items() if _checks_layers(tree)]
    by_share = [file for file in of_layers if stated[file] is None]
    weights = {file: stated[file] or 1 for file in trees if file not in by_share}
    others = sum(weights.values()) or 1
    for_layers = others * LAYERS_SHARE / (1 - LAYERS_SHARE)  # that share of the whole
    for file in by_share:
        weights[file] = for_layers / len(by_share)
    total = sum(weights.values())
    parts = {}
    for file in trees:
        points = 100 * weights[file] / total
        parts[file] = SuitePart(_part_name(file), points, checks_layers=file in of_layers)
    return parts


def _part_name(file: str) -> str:
    found = _TEST_FILE.fullmatch(file)
    assert found
    return found[1] or found[2]


def _checks_layers(tree: ast.Module) -> bool:
    names = [name for name, _ in imports(tree)]
    return any(name.startswith(("layercheck.test_", "layercheck.*")) for name in names)


def _points(file: str, tree: ast.Module) -> float | None:
    """Read a file's `POINTS`, if it sets any. Importing the file might fail, so it is only read."""
    for statement in reversed(tree.body):
        match statement:
            case (
                ast.Assign(targets=[ast.Name(id="POINTS")], value=value)
                | ast.AnnAssign(target=ast.Name(id="POINTS"), value=ast.expr() as value)
            ):
                number = value.value if isinstance(value, ast.Constant) else None
                if isinstance(number, int | float) and 0 < number < 1e9:
                    return number
                wrong = ast.unparse(value)
                raise ValueError(f"{file}: POINTS must be a plain number above 0, not {wrong}")
    return None
