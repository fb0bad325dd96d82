"""Tools for testing the game with no window.

Each tool imports only the files that it uses, so a mistake in one file fails only the tests
that need that file.
"""

import dataclasses
import sys
from contextlib import contextmanager, suppress
from unittest.mock import patch

EMPTY = (0, 0, 0, 0)


class ScriptedView:
    """Presses the keys that it is given, then closes. It keeps every frame that it is shown."""

    def __init__(self, keys=()):
        from view.frame import CLOSE, Event

        self.events = [Event(key) for key in keys] + [CLOSE]
        self.frames = []

    def show(self, frame):
        self.frames.append(frame)

    def next_event(self):
        return self.events.pop(0)


def board_with(*rows, score=0):
    """Return a 4x4 board that starts with these rows. The others are empty."""
    from model.board import Board

    return Board([*rows, EMPTY, EMPTY, EMPTY][:4], score)


def match_with(*rows):
    """Return a new match, on a board that starts with these rows."""
    from model.match import Match
    from model.rules import Rules

    match = Match(Rules(), seed=1)
    match.board = board_with(*rows)
    return match


def play(match, *keys):
    """Run the real loop on some keys. Return the frames: the first, and then one for each key."""
    from controller.game import Game

    view = ScriptedView(keys)
    Game(view, match).start()
    return view.frames


def frame_with(**fields):
    """Return the first frame of a game, with some of its fields changed."""
    from view.frame import Frame

    with suppress(Exception):
        return dataclasses.replace(play(match_with([2, 0, 0, 0]))[0], **fields)
    # The game does not run, but a view can still be tested.
    needed = [f.name for f in dataclasses.fields(Frame) if f.default is f.default_factory]
    return Frame(**{**dict.fromkeys(needed, 0), "board": board_with([2, 0, 0, 0]), **fields})


def expect(what, got, right):
    """Fail with a sentence, unless a value is right."""
    __tracebackhide__ = True  # pytest then shows the line of the test, not this one
    if got != right:
        raise AssertionError(f"{what} should be {right!r}, but is {got!r}")


@contextmanager
def pretend_window():
    """Let a `Renderer` that is imported inside open with no display.

    This gives an object whose `texts()` lists all that is written in the window.
    """
    from layercheck import pretend_tkinter

    with patch.dict(sys.modules):
        sys.modules.pop("view.renderer", None)
        yield pretend_tkinter()
