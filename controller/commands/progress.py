"""Show how a long job is going, and nothing for a short one."""

import sys
import time

from model.history import Progress

WIDTH = 30
"""The characters in the bar."""


class ProgressBar:
    """A bar on stderr: redrawn in place on a terminal, and elsewhere a line now and then."""

    def __init__(self, label: str, total: int) -> None:
        self._label, self._total, self._done = label, total, 0
        self._in_place = sys.stderr.isatty()
        self._pause = 0.1 if self._in_place else 5
        self._due = time.monotonic() + self._pause
        self._shown = ""

    def __enter__(self) -> "ProgressBar":
        return self

    def __exit__(self, *_: object) -> None:
        if self._in_place and self._shown:
            print("\r" + " " * (len(self._shown) + 2), end="\r", file=sys.stderr, flush=True)

    def advance(self, steps: int = 1) -> None:
        """Count some steps as done, and redraw if it is time to."""
        self._done += steps
        if time.monotonic() < self._due:
            return
        self._due = time.monotonic() + self._pause
        bar = "#" * (WIDTH * self._done // self._total)
        self._shown = f"{self._label} [{bar:.<{WIDTH}}] {self._done}/{self._total}"
        start, end = ("\r", "") if self._in_place else ("", "\n")
        print(start + self._shown, end=end, file=sys.stderr, flush=True)


def now_and_then(show: Progress) -> Progress:
    """Pass on reports of progress twice a second, so that a short wait shows none."""
    due, last_share = 0.0, 1.0

    def report(share: float) -> None:
        nonlocal due, last_share
        now = time.monotonic()
        if share > last_share and now >= due:
            show(share)
        if share <= last_share or now >= due:  # a new job, or one just reported
            due = now + 0.5
        last_share = share

    return report
