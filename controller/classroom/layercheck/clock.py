"""A clock for the project's code, which never really waits and tells the same times in each run."""

import datetime
import sys
import threading
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, ExitStack, contextmanager
from typing import Any

from .replacing import do_nothing, replaced
from .source import Source

START = 1_000_000_000.0
TICK = 0.01
"""The seconds that pass whenever the project reads the time."""


class Clock:
    """A time that moves only when it is read, when the project sleeps, and between keys.

    Attributes:
        has_held_a_thread: True if the project has tried to start a thread. None is started,
            because what it did would depend on the real time.
    """

    def __init__(self, source: Source) -> None:
        self._source = source
        self._thread = threading.get_ident()
        self._seconds = START
        self.has_held_a_thread = False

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
        for_threads = {"start": self._hold_a_thread, "join": do_nothing}
        with ExitStack() as undo:
            undo.enter_context(self._for_the_project(time, self._time_functions()))
            undo.enter_context(self._for_the_project(threading.Thread, for_threads))
            undo.enter_context(replaced(datetime, {"datetime": self._datetime_class()}))
            yield

    def _for_the_project(
        self, owner: object, ours: Mapping[str, Any]
    ) -> AbstractContextManager[None]:
        stand_ins = {name: self._either(ours[name], getattr(owner, name)) for name in ours}
        return replaced(owner, stand_ins)

    def _hold_a_thread(self, thread: threading.Thread) -> None:
        self.has_held_a_thread = True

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
