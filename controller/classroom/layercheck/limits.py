"""Run the project's code so that it can be stopped, even in an endless loop."""

import sys
import time
from collections.abc import Callable
from types import FrameType
from typing import Any

MOST_LINES = 200_000
"""The most lines of the project that one key may run. A whole script stops there too."""

Tracer = Callable[[FrameType, str, Any], Any]
"""What `sys.settrace` takes. It returns the tracer for the lines of a function, or None."""


class Stop(BaseException):
    """Ends the game from outside. The game's own `except Exception` does not catch it."""


class EndlessLoop(Stop):
    """The game has used up a `Budget` without waiting for a key."""


class Budget:
    """Counts lines of code. Lines that are slow, as drawing is, use it up sooner."""

    def __init__(self) -> None:
        self.lines = 0
        self.deadline = time.process_time() + 1.5

    def spend(self) -> None:
        """Count one line, and raise `EndlessLoop` if it is one too many."""
        self.lines += 1
        is_slow = self.lines > MOST_LINES / 10 and time.process_time() > self.deadline
        if is_slow or self.lines > MOST_LINES:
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
        budget.spend()
        return on_line

    def on_call(frame: FrameType, event: str, argument: object) -> Tracer | None:
        package = frame.f_globals.get("__name__", "").partition(".")[0]
        return None if package in sys.stdlib_module_names else on_line

    return run_traced(function, on_call)
