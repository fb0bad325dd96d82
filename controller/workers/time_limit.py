"""Limit a worker's time, in a way that does not depend on how busy the computer is."""

import ctypes
import subprocess
import sys
import time
from collections.abc import Callable

WAITING_SECONDS = 20.0
"""How long code may sleep or wait, which uses no processor time."""

SLOWEST = 30
"""On a busy computer, a second of processor time may take this many seconds on the clock."""

PAUSE_SECONDS = 1.0
"""If the parent has not looked for this long, it was not running, as when a laptop is shut."""


class WorkerError(Exception):
    """A worker gave no answer. The message ends a sentence that starts with what was run."""


class LimitError(WorkerError):
    """A worker was stopped by a limit on its time or its memory."""


class TimeLimit:
    """Counts the processor time that a worker uses from now on, and the time that it waits.

    Args:
        seconds: The processor time that is allowed.
        clock: Returns the processor time that the worker has used since it started.
        too_long: The message for going over that.
    """

    def __init__(self, seconds: float, clock: Callable[[], float], too_long: str) -> None:
        self.interval = min(seconds / 10, 0.1)  # how often to look
        self._seconds = seconds
        self._clock = clock
        self._too_long = too_long
        self._looked_at = time.monotonic()
        self._reading: float | None = None  # most answers come before the clock is ever read
        self._used = 0.0  # processor time
        self._passed = 0.0  # time on the clock

    def check(self) -> None:
        """Raise `LimitError` if the time is up. Call it at least once in each `interval`."""
        gap = time.monotonic() - self._looked_at
        if gap < self.interval:
            return
        self._looked_at += gap
        earlier = self._reading
        self._reading = self._clock()
        if earlier is None or gap > PAUSE_SECONDS:
            return
        self._used += self._reading - earlier
        self._passed += gap
        if self._used > self._seconds:
            raise LimitError(self._too_long)
        waiting = max(WAITING_SECONDS, self._seconds)
        if self._passed > waiting + SLOWEST * self._used:
            raise LimitError(f"slept or waited for over {waiting:g} s")


def processor_seconds(process: int) -> float:
    """Ask the system how much processor time a process has used. It is 0 once that has ended."""
    if sys.platform == "win32":
        return _ask_windows(process)
    if sys.platform == "linux":
        return _ask_linux(process)
    return ask_ps(process)


def ask_ps(process: int) -> float:
    """Run `ps`, which prints a time such as 0:01.25 or 00:00:01."""
    command = ["ps", "-o", "time=", "-p", str(process)]
    printed = subprocess.run(command, capture_output=True, text=True, check=False).stdout
    seconds = 0.0
    for number in printed.replace(":", " ").split():
        seconds = 60 * seconds + float(number.replace(",", "."))
    return seconds


if sys.platform == "linux":
    _library = ctypes.CDLL(None)

    def _ask_linux(process: int) -> float:
        clock = ctypes.c_int()
        failed = _library.clock_getcpuclockid(process, ctypes.byref(clock))
        try:
            return 0 if failed else time.clock_gettime(clock.value)
        except OSError:
            return 0


if sys.platform == "win32":
    _library = ctypes.WinDLL("kernel32")
    _QUERY_LIMITED_INFORMATION = 0x1000

    def _ask_windows(process: int) -> float:
        address = _library.OpenProcess(_QUERY_LIMITED_INFORMATION, False, process)
        handle = ctypes.c_void_p(address)
        times = [ctypes.c_uint64() for _ in range(4)]
        _library.GetProcessTimes(handle, *map(ctypes.byref, times))
        _library.CloseHandle(handle)
        _started, _ended, in_system, in_program = (each.value for each in times)
        return (in_system + in_program) / 10_000_000  # Windows counts in steps of 100 ns
