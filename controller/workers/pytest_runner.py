"""Run pytest on the files in a scratch folder, in a worker that can be stopped."""

import importlib.util
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event

from controller.errors import UsageError
from controller.workers import ROOT
from controller.workers.pytest_runs import run_tests
from controller.workers.worker import START_UP, Worker
from model.classroom.pytest_outcomes import Run

MEMORY = 512
"""The megabytes that pytest, the tests and a student's code may use."""

HOW_TO_INSTALL = f"To get it, run: {sys.executable} -m pip install pytest pytest-cov"


def our_files(*patterns: str) -> dict[str, bytes]:
    """Return the files of this copy of the game that match some patterns."""
    paths = (path for pattern in patterns for path in ROOT.glob(pattern))
    return {path.relative_to(ROOT).as_posix(): path.read_bytes() for path in paths}


class PytestRunner:
    """Has a scratch `folder` to fill, and then runs tests in it. Raises `UsageError` if it cannot.

    Args:
        stop: Is set if the whole run is stopped.
        with_coverage: True to measure how much of `utils.py` a run without a fault reaches.
    """

    def __init__(self, stop: Event, with_coverage: bool = False) -> None:
        if not importlib.util.find_spec("pytest"):
            raise UsageError(f"this assignment is marked with pytest. {HOW_TO_INSTALL}")
        self._scratch = TemporaryDirectory(prefix="turtle2048-", ignore_cleanup_errors=True)
        self.folder = Path(self._scratch.name)
        self._stop, self._with_coverage = stop, with_coverage
        self._worker: Worker | None = None

    def write(self, files: dict[str, bytes], inside: str = "") -> None:
        """Write some files into the scratch folder, or into a folder inside it."""
        for name, data in files.items():
            path = self.folder / inside / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(data)

    def run(
        self,
        arguments: list[str],
        seconds: float,
        chosen: set[str] | None = None,
        fault: int | str | None = None,
        per_test: bool = False,
    ) -> Run:
        """Run pytest once.

        Args:
            arguments: Its command line.
            seconds: The time allowed.
            chosen: The tests to run, if not all of them.
            fault: The number of a fault to plant, or "control" for stand-ins with none.
            per_test: True if the time is for each test, and not for all of them together.
        """
        worker, run = self._worker or self._start(), Run()
        worker.send((arguments, chosen, fault))
        deadline = time.monotonic() + seconds
        try:
            while isinstance(message := worker.receive(deadline - time.monotonic()), dict | str):
                if isinstance(message, str):
                    run.for_teacher.append(message)
                    continue
                run.outcomes.update(message)
                if per_test:
                    deadline = time.monotonic() + seconds
            run.figure = message
        except (TimeoutError, EOFError) as error:
            run.hung = isinstance(error, TimeoutError)
            run.cut_short = str(error) or f"took over {seconds:g} s: is a loop endless?"
            worker.close()
            self._worker = None
        return run

    def close(self) -> None:
        """End the worker, and remove the scratch folder."""
        if self._worker:
            self._worker.close()
        self._scratch.cleanup()

    def _start(self) -> Worker:
        for path in self.folder.glob("*.py"):
            if path.stem in sys.stdlib_module_names:  # a student's code.py would break pytest
                path.unlink()
        self._worker = Worker(
            run_tests, self._with_coverage, megabytes=MEMORY, folder=self.folder, stop=self._stop
        )
        try:
            self._worker.receive(START_UP)
        except (TimeoutError, EOFError):  # none of the student's code has run yet
            raise UsageError(f"pytest did not start. Try: {sys.executable} -m pytest") from None
        return self._worker
