"""A teacher's folder of pytest files. Each test file is one part of the mark."""

import re
from pathlib import Path

from model.classroom.archives import LimitedReader, folder_files
from model.classroom.pytest_outcomes import NO_TESTS, Failure
from model.classroom.work import PROJECT_MODULES, RULES, Wanted, modules_named_in
from model.files.text import decode

_GAME = "|".join(PROJECT_MODULES)
_TEST_FILE = re.compile(r"(?:.*/)?test_(?:\d+_)?([^/]+)\.py|(?:.*/)?([^/]+)_test\.py")
_NOT_WRITTEN_YET = re.compile(
    rf"TypeError|AttributeError: (?!module)|(?!NameError).* '({_GAME})[.']"
)
_MISSING_NAME = re.compile("ModuleNotFoundError|ImportError|AttributeError: module|NameError")
_MISUSE_OF_PYTEST = re.compile(
    rf"{NO_TESTS}|fixture '.*' not found|In \S+: function uses no|Fixture .* called directly"
    r"|ScopeMismatch|recursive dependency|.* did not yield a value|async def|Error evaluating"
)


class Suite:
    """Reads a suite without running it. Raises `ValueError` if it cannot be used for marking.

    Attributes:
        files: The bytes of every file, by its path in the folder.
        data_files: The same, for the files that are neither code nor a README.
        parts: The name and the points of each part, by its file. The points add up to 100.
        wanted: What students hand in: `utils.py` if the tests need no more, or else a project.
        columns: The headings of the CSV file.
        may_skip: False if the code certainly skips no test.
    """

    def __init__(self, folder: Path, handout_paths: list[str]) -> None:
        self.files = {file.path: LimitedReader().read(file) for file in folder_files(folder)}
        names, weights, self._code, self.data_files = {}, {}, "", {}
        for file, data in self.files.items():
            if re.fullmatch(rf"({_GAME})(/__init__)?\.py", file):
                raise ValueError(f"it holds {file}, which would hide each student's own")
            if file.endswith(".py"):
                self._code += decode(data) + "\n"
            elif not file.upper().startswith("README"):
                self.data_files[file] = data
            if found := _TEST_FILE.fullmatch(file):
                names[file], weights[file] = found[1] or found[2], _points(file, decode(data))
        if not names:
            raise ValueError("this is not a folder with pytest files, such as test_undo.py")
        total = sum(weights.values())
        self.parts = {file: (names[file], 100 * weights[file] / total) for file in names}
        self.columns = ("folder", "id", "student", "late", "mark", *names.values(), "first_failure")
        if twice := [file for file in names if self.columns.count(names[file]) > 1]:
            raise ValueError(f"rename {twice[0]}: the marks would have two columns of that name")
        self.may_skip = bool(re.search("skip|xfail|expectedFailure", self._code, re.I))
        imports = " ".join(re.findall(r"^\s*(?:from \S+|import .*)", self._code, re.M))
        only_utils = set(re.findall(rf"\b({_GAME})\b", imports)) == {"utils"}
        project = Wanted("main.py", paths=(*handout_paths, *modules_named_in(self._code)))
        self.wanted = RULES if only_utils else project

    def is_to_blame(self, test: str, failure: Failure, on_our_game: bool) -> bool:
        """Tell whether a failure is certainly the fault of the suite, or of this computer.

        Our own game lacks only what students must add, so on it any other failure to load a
        file is the suite's fault. `test` is "" for a file that could not be loaded.
        """
        message = failure.message
        from_a_star = message.startswith("NameError") and "import *" in self._code
        if _NOT_WRITTEN_YET.match(message) or from_a_star:
            return False
        if on_our_game and test == "":
            return True
        if _MISSING_NAME.match(message):
            return failure.in_the_suite
        return bool(_MISUSE_OF_PYTEST.match(message))


def _points(file: str, code: str) -> float:
    """Read a file's `POINTS`, or return 1. Importing the file might fail, so its text is read."""
    *_, points = ["1", *re.findall(r"^POINTS *(?::.*?)?= *(.*?)\s*(?:#.*)?$", code, re.M)]
    if not re.fullmatch(r"\d+(\.\d+)?", points) or float(points) == 0:
        raise ValueError(f"{file}: POINTS must be a plain number above 0, not {points}")
    return float(points)
