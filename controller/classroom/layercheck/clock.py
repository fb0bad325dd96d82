"""A clock for the project's code, which never really waits and tells the same times in each run."""

import datetime
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from .replacing import replaced
from .source import Source

START = 1_000_000_000.0
TICK = 0.01
"""The seconds that pass whenever the project reads the time."""


class Clock:
    """A time that moves only when it is read, when the project sleeps, and between keys."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self._thread = threading.get_ident()
        self._seconds = START

    def sleep(self, seconds: float) -> None:
        """Move the time on."""
        self._seconds += seconds

    def now(self) -> float:
        """Return the time in seconds, as `time.time` does."""
        self.sleep(TICK)
        return self._seconds

    @contextmanager
    def installed(self) -> Iterator[None]:
        """Make `time` and `datetime` use this clock, but only when the project calls them."""
        functions = self._time_functions()
        stand_ins = {name: self._either(functions[name], getattr(time, name)) for name in functions}
        with replaced(time, stand_ins), replaced(datetime, {"datetime": self._datetime_class()}):
            yield

    def _time_functions(self) -> dict[str, Callable[..., object]]:
        """Return what the project gets in place of the functions of `time`, by their names."""
        localtime, gmtime, ctime, strftime = time.localtime, time.gmtime, time.ctime, time.strftime
        functions: dict[str, Callable[..., object]] = {
            "sleep": self.sleep,
            "localtime": lambda seconds=START: localtime(seconds),
            "gmtime": lambda seconds=START: gmtime(seconds),
            "ctime": lambda seconds=START: ctime(seconds),
            "strftime": lambda form, parts=None: strftime(form, parts or localtime(START)),
        }
        for name in ("time", "monotonic", "perf_counter", "process_time"):
            functions[name] = self.now
            functions[f"{name}_ns"] = lambda: round(self.now() * 1e9)
        return functions

    def _datetime_class(self) -> type:
        """Return a `datetime` whose `now` reads this clock."""
        real = datetime.datetime

        def now(tz: datetime.tzinfo | None = None) -> datetime.datetime:
            return real.fromtimestamp(self.now(), tz)

        class LikeTheRealOne(type):
            def __instancecheck__(cls, value: object) -> bool:
                return isinstance(value, real)

        methods = {"now": staticmethod(self._either(now, real.now)), "__slots__": ()}
        return LikeTheRealOne("datetime", (real,), methods)

    def _either(self, ours: Callable[..., object], real: Callable[..., object]) -> Any:
        """Return a function that is `ours` for the project's game, and `real` for other code."""

        def stand_in(*arguments: object, **options: object) -> object:
            callers_file = sys._getframe(1).f_globals.get("__file__") or ""
            is_the_game = threading.get_ident() == self._thread
            function = ours if is_the_game and self._source.name_of(callers_file) else real
            return function(*arguments, **options)

        return stand_in
