"""Run the project's code so that it can be stopped, even in an endless loop.

The limits count work and not seconds, so that a busy computer gives the same result.
"""

import sys
from collections.abc import Callable
from types import FrameType
from typing import Any

MOST_LINES = 200_000
"""The most lines of the project that one key may run. A whole script stops there too."""

MOST_CHANGES = 25_000
"""The most of those lines that may change an object. They are far slower to follow."""

MOST_TURTLE_CALLS = 500_000
"""The most functions of turtle that one key may run. They are enough for hundreds of frames."""

Tracer = Callable[[FrameType, str, Any], Any]
"""What `sys.settrace` takes. It returns the tracer for the lines of a function, or None."""


class Stop(BaseException):
    """Ends the game from outside. The game's own `except Exception` does not catch it."""


class EndlessLoop(Stop):
    """The game has used up a `Budget` without waiting for a key."""


class Budget:
    """Counts the work that is done for one key, and raises `EndlessLoop` if there is too much."""

    def __init__(self) -> None:
        self.lines = 0
        self.changes = 0
        self.turtle_calls = 0

    def count_a_line(self) -> None:
        """Count a line of the project."""
        self.lines += 1
        if self.lines > MOST_LINES:
            raise EndlessLoop

    def count_a_change(self) -> None:
        """Count a line after which the recorder has compared the whole match."""
        self.changes += 1
        if self.changes > MOST_CHANGES:
            raise EndlessLoop

    def count_a_turtle_call(self) -> None:
        """Count a function of turtle. One line of the project may run thousands."""
        self.turtle_calls += 1
        if self.turtle_calls > MOST_TURTLE_CALLS:
            raise EndlessLoop


def run_traced(function: Callable[[], object], tracer: Tracer) -> BaseException | None:
    """Call a function under `sys.settrace`. Return what it raised, or None."""
    before = sys.gettrace()
    sys.settrace(tracer)
    try:
        function()
    except (Exception, SystemExit, Stop) as error:
        return error
    finally:
        sys.settrace(before)
    return None


def attempt(function: Callable[[], object]) -> BaseException | None:
    """Call a function, but stop it if it is in an endless loop. Return what it raised, or None."""
    budget = Budget()

    def on_line(frame: FrameType, event: str, argument: object) -> Tracer:
        budget.count_a_line()
        return on_line

    def on_call(frame: FrameType, event: str, argument: object) -> Tracer | None:
        package = frame.f_globals.get("__name__", "").partition(".")[0]
        if package == "turtle":
            budget.count_a_turtle_call()
        return None if package in sys.stdlib_module_names else on_line

    return run_traced(function, on_call)
