"""Call the four functions of a student's `utils.py`, and check the shape of what comes back.

The game in a student's copy and `check` both come through here, so they agree.
"""

import dis
import traceback
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any

from controller.classroom.loading import describe, load_module, shortened
from controller.errors import UsageError

STAGES = ("slide", "merge", "rotate", "swipe")
"""The functions, in the order that they are best written."""

_SHAPES = {
    "slide": "a row of {} whole numbers",
    "merge": "a pair: a row of {} whole numbers, and the points",
    "rotate": "a matrix of {0} rows of {0} whole numbers",
    "swipe": "a pair: a matrix of {0} rows of {0} whole numbers, and the points",
}


class StudentError(UsageError):
    """A student's function gave no usable answer. The message names it and its line."""

    answer: Any = None
    """What came back, if anything did."""


class Exercise:
    """A student's `utils.py`, loaded. Raises `StudentError` if it cannot be."""

    def __init__(self, path: Path) -> None:
        self._path = path
        try:
            self._module = load_module(path, "student_utils")
        except (Exception, SystemExit) as error:
            raise StudentError(f"utils.py {describe(error, path)}") from error

    def call(self, name: str, tiles: Any, *others: Any) -> Any:
        """Call a function on tuples, or failing that on lists, and give its answer as tuples."""
        function = self._function(name)
        try:
            answer = frozen(self._with_tuples_or_lists(function, tiles, others))
        except (Exception, SystemExit, KeyboardInterrupt) as error:
            called = [frame.name for frame in traceback.extract_tb(error.__traceback__)]
            culprit = next((inner for inner in reversed(called) if inner in STAGES), name)
            raise StudentError(f"{culprit}() {describe(error, self._path)}") from error
        if not _well_shaped(name, answer, len(tiles)):
            wanted = _SHAPES[name].format(len(tiles))
            got = f"returned {shortened(repr(answer))}, but must return {wanted}"
            misshapen = StudentError(f"{name}() {got}{self.where(name)}")
            misshapen.answer = answer
            raise misshapen
        return answer

    def argument_after(self, name: str, tiles: Any, *others: Any) -> Any:
        """Call a function on lists, and give those lists as it left them."""
        lists = thawed(tiles)
        with suppress(Exception, SystemExit):
            self._function(name)(lists, *others)
        return lists

    def _function(self, name: str) -> Callable[..., Any]:
        """Fetch a function. Raises `StudentError` if it is missing or unwritten."""
        function: Callable[..., Any] | None = getattr(self._module, name, None)
        if not callable(function):
            raise StudentError(f"utils.py has no function {name}()")
        if _is_empty(function):
            raise StudentError(f"{name}() is not written yet{self.where(name)}")
        return function

    def where(self, name: str) -> str:
        """Say where a function starts, in words to end a sentence with."""
        function = getattr(self._module, name, None)
        code = getattr(getattr(function, "__wrapped__", function), "__code__", None)
        return f" (utils.py, line {code.co_firstlineno})" if code else ""

    @staticmethod
    def _with_tuples_or_lists(function: Callable[..., Any], tiles: Any, others: Any) -> Any:
        try:
            return function(tiles, *others)
        except (TypeError, AttributeError) as error:  # perhaps it was written for lists
            if "tuple" not in str(error):
                raise
            return function(thawed(tiles), *others)


def frozen(value: Any) -> Any:
    """Turn lists into tuples, at every depth.

    Examples:
        >>> frozen(([[2, 0], [0, 4]], 8))
        (((2, 0), (0, 4)), 8)
    """
    return tuple(map(frozen, value)) if isinstance(value, list | tuple) else value


def thawed(value: Any) -> Any:
    """Turn tuples into lists, at every depth."""
    return list(map(thawed, value)) if isinstance(value, tuple) else value


@lru_cache(maxsize=len(STAGES))
def _is_empty(function: Callable[..., Any]) -> bool:
    """Tell whether a function holds nothing but a docstring, `pass` or `...`."""
    if not hasattr(function, "__code__"):
        return False
    idle = {"RESUME", "NOP", "RETURN_VALUE", "LOAD_CONST", "RETURN_CONST"}
    code = dis.get_instructions(function)
    return all(
        step.opname in idle and (step.opname == "RESUME" or step.argval is None) for step in code
    )


def _well_shaped(name: str, answer: Any, size: int) -> bool:
    if name in ("merge", "swipe"):
        if not (_holds(answer, 2) and type(answer[1]) is int):
            return False
        answer = answer[0]
    rows = [answer] if name in ("slide", "merge") else answer
    return _holds(answer, size) and all(
        _holds(row, size) and all(type(tile) is int for tile in row) for row in rows
    )


def _holds(value: object, count: int) -> bool:
    return isinstance(value, tuple) and len(value) == count
