"""Turn an exception that pytest caught into a `Failure`. This runs in the worker."""

import os
from pathlib import Path
from traceback import walk_tb
from types import ModuleType
from typing import Any, NamedTuple

from controller.workers.audit import RefusedError
from controller.workers.loading import shortened
from model.classroom.pytest_outcomes import Failure

LONGEST_FROM_A_SUITE = 800
"""The most characters of a suite's message. A student's own is cut far shorter."""

# The parts of pytest that complain about a test itself, and not about what it found.
_CHECKS_OF_TESTS = ("_pytest.fixtures", "_pytest.python", "_pytest.skipping", "_pytest.mark")


class _Place(NamedTuple):
    file: str
    line: int
    at_top_level: bool


def failure_of(error: BaseException, project: Path) -> Failure:
    """Describe an error, at the last line that it passed through in a project or its suite."""
    if type(error).__name__ in ("CollectError", "ConftestImportFailure"):  # pytest's wrappers
        error = error.__cause__ or error
    places = _places(error, project)
    last = places[-1] if places else _Place("", 0, False)
    failure = Failure(
        message=_message(error).replace(f"{project}{os.sep}", ""),
        error=type(error).__name__,
        file=last.file,
        line=last.line,
        module=_module_that_lacks_something(error),
        while_importing=any(place.at_top_level for place in places),
        by_pytest=_is_a_complaint_by_pytest(error),
    )
    if failure.in_the_suite or not places:
        return failure._replace(message=shortened(failure.message, LONGEST_FROM_A_SUITE))
    return failure._replace(message=shortened(failure.message))


def _places(error: BaseException, project: Path) -> list[_Place]:
    """List the lines of the project that an error passed through, the innermost last."""
    places = []
    for frame, line in walk_tb(error.__traceback__):
        code = frame.f_code
        places.append(_Place(code.co_filename, line, at_top_level=code.co_name == "<module>"))
    if isinstance(error, SyntaxError):
        places.append(_Place(str(error.filename), error.lineno or 0, at_top_level=True))
    in_project = []
    for place in places:
        path = Path(place.file)
        if path.is_relative_to(project):
            name = path.relative_to(project).as_posix()
            in_project.append(place._replace(file=name))
    return in_project


def _message(error: Any) -> str:
    name = type(error).__name__
    if isinstance(error, SystemExit):
        return "SystemExit: this line ends the program"
    if isinstance(error, SyntaxError):
        return f"{name}: {error.msg}"
    text = error.formatrepr().errorstring if name == "FixtureLookupError" else str(error)
    first_line = text.strip().partition("\n")[0]
    if first_line and isinstance(error, AssertionError | RefusedError):
        return str(first_line)
    return f"{name}: {first_line}".removesuffix(": ")


def _module_that_lacks_something(error: BaseException) -> str:
    if isinstance(error, ImportError):
        return str(error.name or "")
    if isinstance(error, AttributeError) and isinstance(error.obj, ModuleType):
        return error.obj.__name__
    return ""


def _is_a_complaint_by_pytest(error: BaseException) -> bool:
    modules = [str(frame.f_globals.get("__name__")) for frame, _ in walk_tb(error.__traceback__)]
    raisers = [name for name in modules if name != "_pytest.outcomes"]  # that has `pytest.fail`
    if not raisers:
        return False
    first_two_names = raisers[-1].split(".")[:2]
    return ".".join(first_two_names) in _CHECKS_OF_TESTS
