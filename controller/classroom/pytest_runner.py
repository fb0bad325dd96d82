"""The parent's side of marking with pytest: fill a scratch folder, and run the tests in it."""

import importlib.util
import shlex
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event

from controller.classroom.pytest_runs import run_tests
from controller.errors import UsageError
from controller.workers import ROOT
from controller.workers.worker import START_UP_SECONDS, Worker
from model.classroom.pytest_outcomes import Run
from model.classroom.work import write_file

MEMORY_LIMIT_MB = 512


def python_command(arguments: str = "-m pip install pytest pytest-cov") -> str:
    """Return a command that runs this Python, quoted so that it can be pasted into a terminal."""
    quote = subprocess.list2cmdline if sys.platform == "win32" else shlex.join
    return f"{quote([sys.executable])} {arguments}"


def our_files(*patterns: str) -> dict[str, bytes]:
    """Return the files of this copy of the game that match some patterns."""
    paths = (path for pattern in patterns for path in sorted(ROOT.glob(pattern)))
    return {path.relative_to(ROOT).as_posix(): path.read_bytes() for path in paths}


class PytestRunner:
    """Runs pytest in a scratch `folder`. Raises `UsageError` if pytest is missing or broken.

    Args:
        stop: Is set if the whole run is stopped.
        with_coverage: True to measure the coverage of `utils.py` in a run that has no fault.
        prepare: A function for the worker to call before each run.
    """

    def __init__(
        self, stop: Event, with_coverage: bool = False, prepare: Callable[[], object] = object
    ) -> None:
        if not importlib.util.find_spec("pytest"):
            advice = f"To get it, run: {python_command()}"
            raise UsageError(f"this assignment is marked with pytest. {advice}")
        self._scratch = TemporaryDirectory(prefix="turtle2048-", ignore_cleanup_errors=True)
        self.folder = Path(self._scratch.name)
        self._stop, self._job = stop, partial(run_tests, with_coverage, prepare)
        self._worker: Worker | None = None

    def write(self, files: dict[str, bytes], inside: str = "") -> None:
        """Write some files into the scratch folder, or into a folder inside it."""
        for name, data in files.items():
            write_file(self.folder / inside / name, data)

    def run(
        self,
        arguments: list[str],
        seconds: float,
        chosen: set[str] | None = None,
        fault: int | str | None = None,
        suite_run: Run | None = None,
    ) -> Run:
        """Run pytest once.

        Args:
            arguments: Its command line.
            seconds: The time limit.
            chosen: The tests to run, if not all of them.
            fault: The number of a fault to plant, or "control" for the wrappers with no fault.
            suite_run: A run to add the results to. With it, each test gets the whole time limit.
        """
        worker, run = self._worker or self._start(), suite_run or Run()
        run.hung, run.ended_early = False, ""
        worker.send((arguments, chosen, fault))
        deadline = time.monotonic() + seconds
        try:
            while True:
                kind, value = worker.receive(deadline - time.monotonic())
                if kind == "done":
                    run.coverage, run.fault_showed = value
                    return run
                getattr(run, kind).update(value)
                if suite_run and kind == "outcomes":
                    deadline = time.monotonic() + seconds
        except (TimeoutError, EOFError) as error:
            run.hung = isinstance(error, TimeoutError)
            run.ended_early = str(error) or f"took over {seconds:g} s: is a loop endless?"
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
        self._worker = Worker(self._job, MEMORY_LIMIT_MB, self.folder, self._stop)
        try:
            self._worker.receive(START_UP_SECONDS)
        except (TimeoutError, EOFError):  # none of the student's code has run yet
            raise UsageError(f"pytest did not start. Try: {python_command('-m pytest')}") from None
        return self._worker
