"""The parent's side of `check`: ask a student's `utils.py`, which runs in a worker, for answers."""

import time
from functools import partial
from pathlib import Path
from threading import Event

from controller.exercise.answering import answer_calls
from controller.workers.worker import Worker
from model.exercise import Arguments
from model.exercise.answer_key import AnswerKey
from model.exercise.stages import Lookup, Reply, check_stages
from view.exercise.stages import Explanation, explain

TIMEOUT_SECONDS = 2.0
"""A call that takes longer than this counts as an endless loop."""

STAGE_TIMEOUT_SECONDS = 60.0
"""The time limit for all the calls of one function together."""

MEMORY_LIMIT_MB = 256


class Candidate:
    """Calls a student's functions in a worker, and starts a new worker after a hang or a crash.

    The file at `path` runs with `folder` as its working folder. `stop` is passed to the workers.

    Attributes:
        notes: A sentence on each line of the file that was skipped because of an error.
    """

    def __init__(self, path: Path, folder: Path, stop: Event | None = None) -> None:
        self._path, self._folder, self._stop = path.absolute(), folder, stop
        self._worker: Worker | None = None
        self._fatal_lines: dict[int, str] = {}
        self._load_error = ""
        self._places: dict[str, str] = {}
        self._typos: dict[str, str] = {}
        self.notes: list[str] = []

    def check(self, key: AnswerKey) -> dict[str, Explanation]:
        """Explain each stage that fails. Raises `UsageError` if no worker can start."""
        return {
            stage: explain(stage, failure, self._places.get(stage, ""), self._typos.get(stage, ""))
            for stage, failure in check_stages(self.ask, key).items()
            if failure
        }

    def ask(self, stage: str, calls: list[Arguments], lookup: Lookup | None = None) -> list[Reply]:
        """Make some calls. The replies end early at one that hangs or ends the process.

        With a `lookup`, its answers replace those of the student's `slide` and `merge`.
        """
        try:
            return self._exchange(stage, calls, lookup)
        except (TimeoutError, EOFError):
            self.close()
        replies: list[Reply] = []
        deadline = time.monotonic() + STAGE_TIMEOUT_SECONDS
        try:  # repeat the calls one at a time, to find the one that caused it
            for arguments in calls:
                if time.monotonic() > deadline:
                    limit = f"{STAGE_TIMEOUT_SECONDS:g} s"
                    raise TimeoutError(f"is too slow: its cases took over {limit}")
                replies += self._exchange(stage, [arguments], lookup)
        except (TimeoutError, EOFError) as error:
            self.close()
            replies.append(Reply("", f"{stage}() {_describe_failure(error)}"))
        return replies

    def close(self) -> None:
        """End the worker."""
        if self._worker:
            self._worker.close()
        self._worker = None

    def _exchange(self, stage: str, calls: list[Arguments], lookup: Lookup | None) -> list[Reply]:
        while not (self._worker or self._load_error):
            self._load()
        if not self._worker:
            return [Reply("", self._load_error)]
        self._worker.send((stage, calls, lookup is not None))
        for _ in range(1000 * len(calls)):  # an endless loop might ask questions for ever
            kind, value = self._worker.receive(TIMEOUT_SECONDS)
            if kind == "replies":
                return list(map(Reply._make, value))
            self._worker.send(lookup and lookup(*value))  # the other kind is "question"
        raise TimeoutError

    def _load(self) -> None:
        """Start a worker. If a line of the file hangs or ends it, the next try skips that line."""
        job = partial(answer_calls, self._path, list(self._fatal_lines))
        self._worker = Worker(job, MEMORY_LIMIT_MB, self._folder, self._stop)
        line = 0
        try:
            while not self._load_error:
                match self._worker.receive(5 * TIMEOUT_SECONDS):
                    case "line", number:
                        line = number
                    case "unreadable", reason:
                        self._load_error = reason
                    case "loaded", (notes, places, typos):
                        self.notes = [*self._fatal_lines.values(), *dict.fromkeys(notes)]
                        self._places, self._typos = places, typos
                        return
        except (TimeoutError, EOFError) as error:
            why = _describe_failure(error)
            if line:
                self._fatal_lines[line] = f"A line outside the functions (line {line}) {why}"
            else:
                self._load_error = f"loading utils.py {why}"
        self.close()


def _describe_failure(error: Exception) -> str:
    return str(error) or "did not finish in time: is a loop endless?"
