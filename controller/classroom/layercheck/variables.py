"""Look inside the objects of the running game, whatever design they have."""

import dataclasses
from collections import deque
from enum import Enum
from functools import cache
from types import CellType, FunctionType, SimpleNamespace
from typing import Any

from .lines import MODEL

LONGEST_LIST = 64
"""Of a longer list, which a loop may grow for ever, a snapshot has only the length and the end."""


@dataclasses.dataclass(frozen=True)
class Variable:
    """A variable outside the match: of a module, class, function, dictionary or object.

    It is known by its path, such as "game.view", so it stays the same if its holder is replaced.
    """

    holder: Any = dataclasses.field(compare=False)
    path: str
    name: str

    def value(self) -> Any:
        """Return what it holds now."""
        return variables_of(self.holder).get(self.name)

    def set(self, value: object) -> None:
        """Assign to it."""
        if isinstance(self.holder, dict):
            self.holder[self.name] = value
        elif cell := cells_of(self.holder).get(self.name):
            cell.cell_contents = value
        else:
            setattr(self.holder, self.name, value)


def is_a(value: object, class_name: str) -> bool:
    """Do what `isinstance` does, for a class that is imported afresh for each game."""
    kind: type = type(value)
    return class_name in class_names(kind)


@cache
def class_names(kind: type) -> set[str]:
    """Return the names of a class and of all that it inherits from."""
    return {ancestor.__name__ for ancestor in kind.__mro__}


def is_a_view(value: object) -> bool:
    """Tell whether an object can show a frame, and is not the controller."""
    return hasattr(type(value), "show") and not is_a(value, "Game")


def cells_of(holder: object) -> dict[str, CellType]:
    """Return the variables of a function's closure, each in its cell."""
    if isinstance(holder, FunctionType) and holder.__closure__:
        return dict(zip(holder.__code__.co_freevars, holder.__closure__))
    return {}


def variables_of(holder: Any) -> dict[Any, Any]:
    """Return what a dictionary, a function or any other object holds, by name."""
    if isinstance(holder, dict):
        return holder
    if isinstance(holder, FunctionType):
        empty = CellType()
        filled = {name: cell for name, cell in cells_of(holder).items() if cell != empty}
        return vars(holder) | {name: cell.cell_contents for name, cell in filled.items()}
    kind: type = type(holder)
    if names := fixed_names(kind):
        return {name: getattr(holder, name, None) for name in names}
    return getattr(holder, "__dict__", {})


@cache
def fixed_names(kind: Any) -> list[str]:
    """Return a class's slots, or a frozen dataclass's fields, which omit its cached properties."""
    options = getattr(kind, "__dataclass_params__", None)
    if options and options.frozen:
        return [field.name for field in dataclasses.fields(kind)]
    return list(getattr(kind, "__slots__", ()))


def snapshot(value: Any, depth: int = 5) -> Any:
    """Return a copy of the data in a value, to compare later. None means that it has no data.

    Observers and other layers' objects are left out.

    Examples:
        >>> snapshot({"scores": (4, 8), "observer": print})
        {'scores': [4, 8]}
    """
    if value is None or isinstance(value, (int, float, str, Enum)):
        return value
    if depth == 0 or callable(value):
        return None
    if type(value).__name__ == "Board":
        return getattr(value, "matrix", None), getattr(value, "score", None)
    if isinstance(value, tuple) and any(map(callable, value)):  # an observer, with its arguments
        return None
    if isinstance(value, (list, tuple, deque, set)):
        if len(value) > LONGEST_LIST:
            value = [len(value), *list(value)[-LONGEST_LIST:]]
        parts = [snapshot(part, depth - 1) for part in value]
        return [part for part in parts if part is not None] or None
    package = type(value).__module__.partition(".")[0]
    if isinstance(value, dict) or package == MODEL:
        named = {name: snapshot(part, depth - 1) for name, part in variables_of(value).items()}
        return {name: part for name, part in named.items() if part is not None} or None
    return None


def holds_variables(value: object, modules: set[str], is_global: bool) -> bool:
    """Tell whether to look for variables inside a value, instead of taking it as one fact.

    Args:
        value: What a variable holds.
        modules: The names of the project's modules.
        is_global: True if that variable belongs to a module or a class.
    """
    if isinstance(value, (dict, SimpleNamespace)):
        return True
    if isinstance(value, FunctionType):
        return value.__module__ in modules and bool(value.__closure__ or vars(value))
    if type(value).__name__ in ("Board", "Frame", "Event"):
        return False
    kind = value if isinstance(value, type) else type(value)
    if kind.__module__ not in modules or issubclass(kind, Enum):
        return False
    return is_global or not kind.__module__.startswith(MODEL)
