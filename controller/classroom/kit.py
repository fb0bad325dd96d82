"""Tools for testing the game with no window.

Each tool imports only the files that it uses, so a mistake in one file fails only the tests
that need that file.
"""

import dataclasses
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from model.board import Board
    from model.match import Match
    from view.frame import Event, Frame

EMPTY = (0, 0, 0, 0)


class ScriptedView:
    """Presses the keys that it is given, then closes. It keeps every frame that it is shown."""

    def __init__(self, keys: Iterable[str] = ()) -> None:
        from view.frame import CLOSE, Event

        self.events = [Event(key) for key in keys] + [CLOSE]
        self.frames: list[Frame] = []

    def show(self, frame: "Frame") -> None:
        """Keep the frame."""
        self.frames.append(frame)

    def next_event(self) -> "Event":
        """Return the next key."""
        return self.events.pop(0)


def board_with(*rows: Sequence[int], score: int = 0) -> "Board":
    """Return a 4x4 board that starts with these rows. The others are empty."""
    from model.board import Board

    padded = [*rows, EMPTY, EMPTY, EMPTY, EMPTY]
    matrix = tuple(tuple(row) for row in padded[:4])
    return Board(matrix, score)


def match_with(*rows: Sequence[int]) -> "Match":
    """Return a new match, on a board that starts with these rows."""
    from model.match import Match
    from model.rules import Rules

    match = Match(Rules(), seed=1)
    match.board = board_with(*rows)
    return match


def play(match: "Match", *keys: str) -> "list[Frame]":
    """Run the real loop on some keys. Return the frames: the first, and then one for each key."""
    from controller.game import Game

    view = ScriptedView(keys)
    Game(view, match).start()
    return view.frames


def frame_with(**fields: Any) -> "Frame":
    """Return the first frame of a game, with some of its fields changed."""
    from view.frame import Frame

    with suppress(Exception):
        frames = play(match_with([2, 0, 0, 0]))
        return dataclasses.replace(frames[0], **fields)
    # The game does not run, but a view can still be tested.
    values: dict[str, Any] = {"board": board_with([2, 0, 0, 0])} | fields
    for field in dataclasses.fields(Frame):
        if field.default is dataclasses.MISSING and field.default_factory is dataclasses.MISSING:
            values.setdefault(field.name, 0)
    return Frame(**values)


def expect(what: str, got: object, right: object) -> None:
    """Fail with a sentence, unless a value is right."""
    __tracebackhide__ = True  # pytest then shows the line of the test, not this one
    if not is_same(got, right):
        raise AssertionError(f"{what} should be {right!r}, but is {got!r}")


def is_same(got: Any, right: Any) -> bool:
    """Tell whether two values are equal, without trusting an `__eq__` that `got` brings."""
    if got is right:
        return True
    parts, right_parts = parts_of(got), parts_of(right)
    if parts is not None and right_parts is not None:
        if parts.keys() != right_parts.keys() or got != right:
            return False
        return all(is_same(parts[name], right_parts[name]) for name in right_parts)
    kind: Any = type(right)
    verdict = kind.__eq__(right, got)  # `==` would ask a subclass of int or str first
    if verdict is not NotImplemented:
        return bool(verdict)
    # Only `got` can tell, as when it is 16.0 or one of NumPy's numbers. So it must also say no.
    if got == right:
        return not any(got == wrong for wrong in wrong_values(right))
    return False


def parts_of(value: Any) -> dict[Any, Any] | None:
    """Return the parts of a list, a tuple, a dictionary or a dataclass, and otherwise None."""
    if isinstance(value, (list, tuple)):
        return dict(enumerate(value))
    if isinstance(value, dict):
        return value
    if dataclasses.is_dataclass(type(value)):
        names = [field.name for field in dataclasses.fields(value) if field.compare]
        return {name: getattr(value, name) for name in names}
    return None


def wrong_values(right: Any) -> list[object]:
    """Return values that differ from `right`, with one of its own type if that is easy to make."""
    wrong = [object()]
    if isinstance(right, (int, float)):
        wrong.append(1 if right == 0 else -right)
    elif isinstance(right, (str, list, tuple)) and right:
        wrong.append(right * 2)
    return wrong


@contextmanager
def pretend_window() -> Iterator[Any]:
    """Let a `Renderer` that is imported inside open with no display.

    This gives an object whose `texts()` lists all that is written in the window.
    """
    from layercheck import pretend_tkinter  # type: ignore[import-not-found]

    before = dict(sys.modules)
    sys.modules.pop("view.renderer", None)
    try:
        yield pretend_tkinter()
    finally:
        for name in sys.modules.keys() - before.keys():
            del sys.modules[name]
        sys.modules.update(before)
