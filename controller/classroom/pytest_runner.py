"""The parent's side of marking with pytest: start a worker on a copy of the work, and listen."""

import importlib.util
import shlex
import subprocess
import sys
from threading import Event
from typing import Any

from controller.classroom.pytest_runs import Request
from controller.errors import UsageError
from controller.workers.job import Job
from controller.workers.room import Files
from controller.workers.time_limit import LimitError, WorkerError
from controller.workers.worker import Worker
from model.classroom.pytest_outcomes import Failure, Run
from model.words import COLOUR_CODE, printable

MEMORY_LIMIT_MB = 512

_FAILURE = (str, str, str, int, str, bool, bool)
_MESSAGES = {
    "collected": [str],
    "not_collected": str,
    "passed": str,
    "failed": (str, _FAILURE),
    "skipped": str,
    "for_teacher": str,
    "cap": (str, int),
    "coverage": int,
    "done": bool,
}


def python_command(arguments: str = "-m pip install pytest pytest-cov") -> str:
    """Return a command that runs this Python, quoted so that it can be pasted into a terminal."""
    quote = subprocess.list2cmdline if sys.platform == "win32" else shlex.join
    return f"{quote([sys.executable])} {arguments}"


class PytestRunner:
    """Runs pytest in a worker. Raises `UsageError` if pytest is missing or broken.

    Args:
        job: The worker's job, which answers each `Request`.
        files: The work and the tests. After a hang or a crash, a new worker gets a fresh copy.
        stop: Is set if the whole run is stopped.

    Attributes:
        refusals: A sentence on each thing that the code was not allowed to do.
    """

    def __init__(self, job: Job, files: Files, stop: Event | None = None) -> None:
        if not importlib.util.find_spec("pytest"):
            advice = f"To get it, run: {python_command()}"
            raise UsageError(f"this assignment is marked with pytest. {advice}")
        self._job = job
        self._stop = stop
        hiding_python = {f"{name}.py" for name in sys.stdlib_module_names}  # such as a code.py
        self._files = {name: files[name] for name in files if name not in hiding_python}
        self._worker: Worker | None = None
        self.refusals: list[str] = []

    def run(self, request: Request, seconds: float, add_to: Run | None = None) -> Run:
        """Run pytest once.

        Args:
            request: What to run.
            seconds: The processor time that is allowed.
            add_to: A run to add the results to. With it, each test gets the whole time.
        """
        worker = self._worker or self._start()
        run = add_to or Run()
        run.over_a_limit = False
        run.ended_early = ""
        worker.send(tuple(request))  # the worker can no longer import our modules
        limit = worker.limit(seconds)
        try:
            while True:
                kind, value = worker.receive(_MESSAGES, limit)
                if kind == "done":
                    run.fault_showed = value
                    return run
                has_ended_a_test = _record(run, kind, value)
                ended = len(run.passed) + len(run.failed)
                if add_to and has_ended_a_test and ended <= len(run.tests):
                    limit = worker.limit(seconds)
        except WorkerError as error:
            run.over_a_limit = isinstance(error, LimitError)
            run.ended_early = str(error)
            self.close()
            return run

    def close(self) -> None:
        """End the worker."""
        if self._worker:
            self._worker.close()
        self._worker = None

    def _start(self) -> Worker:
        try:
            self._worker = Worker(self._job, self._files, self.refusals, self._stop)
        except UsageError:  # none of the student's code has run yet
            raise UsageError(f"pytest did not start. Try: {python_command('-m pytest')}") from None
        return self._worker


def _record(run: Run, kind: str, value: Any) -> bool:
    """Add a message to a run. Return True if it ends a test, which can happen only once."""
    if kind == "collected":
        run.tests = run.tests or value  # a second run, after a crash, has only the rest of them
    elif kind == "passed" and not run.has_ended(value):
        run.passed.add(value)
        return True
    elif kind == "failed" and not run.has_ended(value[0]):
        test, (message, *fields) = value
        run.failed[test] = Failure(_plain(message), *fields)
        return True
    else:
        _record_detail(run, kind, value)
    return False


def _record_detail(run: Run, kind: str, value: Any) -> None:
    if kind == "skipped":
        run.skipped.add(value)
    elif kind == "not_collected":
        run.not_collected.add(_plain(value))
    elif kind == "for_teacher":
        run.for_teacher.append(_plain(value))
    elif kind == "cap":
        test, cap = value
        run.caps[test] = max(cap, 0)
    elif kind == "coverage":
        run.coverage = value


def _plain(text: str) -> str:
    return printable(COLOUR_CODE.sub("", text[:1000]))
