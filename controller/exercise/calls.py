"""Call the four functions of a student's `utils.py`, and check the shape of what they return.

Both `check` and the game in a student's copy use this module, so they report the same errors.
"""

from collections.abc import Callable
from pathlib import Path
from traceback import walk_tb
from typing import Any

from controller.exercise.program import Program
from controller.workers.loading import describe, shortened

SHAPES = {
    "slide": "a row of {} whole numbers",
    "merge": "a pair: a row of {} whole numbers, and the points",
    "rotate": "a matrix of {0} rows of {0} whole numbers",
    "swipe": "a pair: a matrix of {0} rows of {0} whole numbers, and the points",
}
"""A description of what each function must return. The board's size is filled in."""


class StudentError(Exception):
    """A student's function gave no usable answer. The message names the function and the line."""

    def __init__(self, message: str, answer: str = "") -> None:
        super().__init__(message)
        self.answer = answer  # the returned value as text, or the exception's name, or ""


class Exercise:
    """Calls the functions of a student's file."""

    def __init__(self, program: Program) -> None:
        self._program = program
        self._path = Path(program.names["__file__"])
        self.changed = ""  # if the last call changed its argument, a sentence that says so

    def call(self, name: str, tiles: Any, *others: Any) -> Any:
        """Call a function with tuples, or with lists if it needs them. Return tuples."""
        function: Any = self._program.names.get(name)
        if not self.is_written(name):
            unwritten = f"{name}() is not written yet{self.where(name)}"
            absent = unwritten if callable(function) else f"utils.py has no function {name}()"
            raise StudentError(self._program.broken.get(name, absent))
        self.changed = ""
        try:
            answer = as_tuples(self._with_tuples_or_lists(function, tiles, others))
        except (Exception, SystemExit, KeyboardInterrupt) as error:
            innermost = name
            for frame, _ in walk_tb(error.__traceback__):
                if frame.f_code.co_name in SHAPES:
                    innermost = frame.f_code.co_name
            message = f"{innermost}() {describe(error, self._path)}"
            raise StudentError(message, type(error).__name__) from error
        if not has_right_shape(name, answer, len(tiles)):
            shown = shortened(repr(answer))
            wanted = SHAPES[name].format(len(tiles))
            message = f"{name}() returned {shown}, but must return {wanted}{self.where(name)}"
            raise StudentError(message, shown)
        return answer

    def is_written(self, name: str) -> bool:
        """Tell whether the file has a function of this name, with some code in it."""
        function = self._program.names.get(name)
        return callable(function) and function not in self._program.unwritten

    def where(self, name: str) -> str:
        """Return where a function starts, such as " (utils.py, line 7)", or "" if unknown."""
        function = self._program.names.get(name)
        undecorated = getattr(function, "__wrapped__", function)
        code = getattr(undecorated, "__code__", None)
        if not code:
            return ""
        return f" ({Path(code.co_filename).name}, line {code.co_firstlineno})"

    def _with_tuples_or_lists(self, function: Callable[..., Any], tiles: Any, others: Any) -> Any:
        try:
            return function(tiles, *others)
        except (TypeError, AttributeError) as error:  # perhaps it was written for lists
            if "tuple" not in str(error):
                raise
        lists = as_lists(tiles)
        answer = function(lists, *others)
        if as_tuples(lists) != tiles:
            after = shortened(repr(lists))
            self.changed = f"given the list {as_lists(tiles)}, it leaves {after} in it"
        return answer


def as_tuples(value: Any) -> Any:
    """Turn lists and NumPy arrays into tuples, and NumPy's integers into `int`, at every depth.

    Examples:
        >>> as_tuples(([[2, 0], [0, 4]], 8))
        (((2, 0), (0, 4)), 8)
    """
    if hasattr(value, "tolist"):
        value = value.tolist()
    if not isinstance(value, (list, tuple)):
        return value
    return tuple([item if type(item) is int else as_tuples(item) for item in value])


def as_lists(value: Any) -> Any:
    """Turn tuples into lists, at every depth."""
    return list(map(as_lists, value)) if isinstance(value, tuple) else value


def has_right_shape(name: str, answer: Any, size: int) -> bool:
    """Tell whether an answer is of the kind that a function must return."""
    if name in ("merge", "swipe"):
        if not (_is_tuple_of(answer, 2) and type(answer[1]) is int):
            return False
        answer = answer[0]
    if not _is_tuple_of(answer, size):
        return False
    rows = [answer] if name in ("slide", "merge") else answer
    return all(is_row(row) and len(row) == size for row in rows)


def is_row(value: object) -> bool:
    """Tell whether a value is a tuple of whole numbers."""
    return isinstance(value, tuple) and set(map(type, value)) == {int}


def _is_tuple_of(value: object, count: int) -> bool:
    return isinstance(value, tuple) and len(value) == count
