"""The lines that `trace` prints: a layer, a call indented by its depth, and what it returned."""

import reprlib
from enum import Enum
from pathlib import Path

DETAILS = {
    "utils.py": ["slide", "merge", "rotate", "swipe"],
    "board.py": ["is_tile", "to_matrix", "size", "max_tile", "empty_cells"],
    "renderer.py": ["draw_matrix", "draw_tile", "draw_box", "write"],
    "game.py": ["news"],
}
"""The core's small helpers, which would fill the trace. Every other function is shown."""

MOST_REPEATS = 3
"""How often one function is shown for one key, since it may be called for every tile."""

_SHORT = reprlib.Repr()
_SHORT.maxstring = 60  # room for a whole status line


def is_detail(file: Path, name: str, show_rules: bool) -> bool:
    """Return True for a small helper, a method such as `__init__`, or a library's function."""
    is_helper = name in DETAILS.get(file.name, []) and not (show_rules and file.name == "utils.py")
    return is_helper or name.startswith(("__", "<")) or "site-packages" in file.parts


class Call:
    """One line of the trace. Its layer is the folder of the function's file."""

    def __init__(self, file: Path, depth: int, name: str, arguments: dict[str, object]) -> None:
        layer = "model" if file.name == "utils.py" else file.parts[0]
        owner = f"{type(arguments['self']).__name__}." if "self" in arguments else ""
        values = [describe(value) for key, value in arguments.items() if key != "self"]
        self._line = f"{layer:<11} {'  ' * depth}{owner}{name}({', '.join(values)})"

    def __str__(self) -> str:
        return self._line

    def record_result(self, result: object) -> None:
        """Add what the call returned. As at Python's prompt, None is not shown."""
        if result is not None:
            self._line += f" -> {describe(result)}"


def describe(value: object) -> str:
    """Write a value briefly. A large one, such as a board, is shown as the name of its class."""
    kind = type(value).__name__  # classes are known by name: a student's folder has its own
    if isinstance(value, Enum):
        return value.name
    if kind == "Event":
        return f"Event({describe(getattr(value, 'key', None))})"
    if kind == "Frame":
        score = getattr(getattr(value, "board", None), "score", None)
        return f"Frame(score={describe(score)}, status={describe(getattr(value, 'status', None))})"
    is_small = value is None or isinstance(value, int | float | str | tuple | list)
    return _SHORT.repr(value) if is_small else kind
