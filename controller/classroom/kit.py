"""Tools for testing the game with no window.

Each tool imports only the files that it uses, so a mistake in one file fails only the tests
that need that file.
"""

import dataclasses
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, Any
from unittest.mock import patch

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

    filled = [*rows, EMPTY, EMPTY, EMPTY][:4]
    return Board(tuple(map(tuple, filled)), score)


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
        return dataclasses.replace(play(match_with([2, 0, 0, 0]))[0], **fields)
    # The game does not run, but a view can still be tested.
    values: dict[str, Any] = {"board": board_with([2, 0, 0, 0])} | fields
    for field in dataclasses.fields(Frame):
        if field.default is dataclasses.MISSING and field.default_factory is dataclasses.MISSING:
            values.setdefault(field.name, 0)
    return Frame(**values)


def expect(what: str, got: object, right: object) -> None:
    """Fail with a sentence, unless a value is right."""
    __tracebackhide__ = True  # pytest then shows the line of the test, not this one
    if got != right:
        raise AssertionError(f"{what} should be {right!r}, but is {got!r}")


@contextmanager
def pretend_window() -> Iterator[Any]:
    """Let a `Renderer` that is imported inside open with no display.

    This gives an object whose `texts()` lists all that is written in the window.
    """
    from layercheck import pretend_tkinter  # type: ignore[import-not-found]

    with patch.dict(sys.modules):
        sys.modules.pop("view.renderer", None)
        yield pretend_tkinter()
