"""A clock for the project's code, with which it never really waits."""

import sys
import time
from collections.abc import Callable

from .source import Source


class Clock:
    """A time that moves only when it is read, or when the project sleeps."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self._seconds = 1000.0

    def skip(self, delay: float = 0.01) -> float:
        """Move the time on, and return it."""
        self._seconds += delay
        return self._seconds

    def functions(self) -> dict[str, Callable[..., object]]:
        """Return stand-ins for the functions of `time`, by their names."""
        names = ("sleep", "time", "monotonic", "perf_counter")
        return {name: self._stand_in(getattr(time, name)) for name in names}

    def _stand_in(self, real: Callable[..., object]) -> Callable[..., object]:
        """Return a function that uses this clock for the project, and `real` for other code."""

        def either(*delay: float) -> object:
            is_the_project = self._source.name_of(sys._getframe(1).f_code.co_filename)
            return self.skip(*delay) if is_the_project and sys.gettrace() else real(*delay)

        return either
