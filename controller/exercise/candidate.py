"""The parent's side of `check`: ask a student's `utils.py`, which runs in a worker, for answers."""

import json
from contextlib import suppress
from functools import lru_cache, partial
from threading import Event

from controller.exercise.answering import HELPERS, LOAD_AGAIN, answer_calls
from controller.exercise.calls import as_tuples, has_right_shape
from controller.workers.job import Job
from controller.workers.room import Files
from controller.workers.time_limit import LimitError, TimeLimit, WorkerError
from controller.workers.worker import NONSENSE, Worker
from model.exercise import STAGES, Arguments
from model.exercise.answer_key import AnswerKey, size_of
from model.exercise.stages import Lookup, Reply, check_stages
from view.exercise.stages import Explanation, explain

TIMEOUT_SECONDS = 2.0
"""A call that uses more processor time than this counts as an endless loop."""

STAGE_TIMEOUT_SECONDS = 60.0
"""The processor time for all the calls of one function together."""

MEMORY_LIMIT_MB = 256

_ENDLESS = "did not finish in time: is a loop endless?"
_WHILE_LOADING = {"line": int, "unreadable": str, "loaded": ([str], [str], [str])}
_WHILE_CALLING = {"question": (str, [int]), "replies": str}


class Candidate:
    """Calls a student's functions in a worker, and starts a new worker after a hang or a crash.

    `files` holds `utils.py` and any modules beside it. `stop` is passed to the workers.

    Attributes:
        notes: A sentence on each line of the file that was skipped because of an error.
        refusals: A sentence on each thing that the code was not allowed to do.
        limits: A sentence on each function that failed because of a limit on time or memory.
    """

    def __init__(self, files: Files, stop: Event | None = None) -> None:
        self._files = files
        self._stop = stop
        self._worker: Worker | None = None
        self._fatal_lines: dict[int, str] = {}
        self._load_error = ""
        self._places: dict[str, str] = {}
        self._typos: dict[str, str] = {}
        self._stopped_by_a_limit: dict[str, str] = {}
        self.notes: list[str] = []
        self.refusals: list[str] = []
        self.limits: list[str] = []

    def check(self, key: AnswerKey) -> dict[str, Explanation]:
        """Explain each stage that fails. Raises `UsageError` if no worker can start."""
        explanations = {}
        for stage, failure in check_stages(self, key).items():
            if failure:
                place = self._places.get(stage, "")
                typo = self._typos.get(stage, "")
                explanations[stage] = explain(stage, failure, place, typo)
        limits = self._stopped_by_a_limit
        self.limits = [limits[stage] for stage in explanations if stage in limits]
        return explanations

    def ask(self, stage: str, calls: list[Arguments], lookup: Lookup | None = None) -> list[Reply]:
        """Make some calls. The replies end early at one that hangs or ends the process.

        With a `lookup`, its answers replace those of the student's `slide` and `merge`.
        """
        if worker := self._loaded_worker():
            try:
                return _exchange(worker, stage, calls, lookup)
            except WorkerError:
                self.close()
        if worker := self._loaded_worker():
            return self._ask_one_at_a_time(worker, stage, calls, lookup)
        return [Reply("", self._load_error)]

    def forget(self) -> None:
        """Load the file again, so that nothing is left from earlier calls."""
        if self._worker:
            self._worker.send(LOAD_AGAIN)
            self._wait_until_loaded(self._worker)

    def close(self) -> None:
        """End the worker."""
        if self._worker:
            self._worker.close()
        self._worker = None

    def _ask_one_at_a_time(
        self, worker: Worker, stage: str, calls: list[Arguments], lookup: Lookup | None
    ) -> list[Reply]:
        """Repeat a batch of calls that gave no answer, to find the call that caused it."""
        too_slow = f"is too slow: its cases took over {STAGE_TIMEOUT_SECONDS:g} s"
        for_all = worker.limit(STAGE_TIMEOUT_SECONDS, too_slow)
        replies: list[Reply] = []
        try:
            for arguments in calls:
                replies += _exchange(worker, stage, [arguments], lookup, for_all)
        except WorkerError as error:
            self.close()
            replies.append(Reply("", f"{stage}() {error}"))
            if isinstance(error, LimitError):
                self._stopped_by_a_limit[stage] = f"{stage}() {error}"
        return replies

    def _loaded_worker(self) -> Worker | None:
        """Return a worker that has loaded the file, or None if the file cannot be loaded."""
        while not (self._worker or self._load_error):
            run = partial(answer_calls, list(self._fatal_lines))
            job = Job(run, MEMORY_LIMIT_MB)
            self._worker = Worker(job, self._files, self.refusals, self._stop)
            self._wait_until_loaded(self._worker)
        return self._worker

    def _wait_until_loaded(self, worker: Worker) -> None:
        """If a line of the file hangs or ends the worker, note it, for the next worker to skip."""
        limit = worker.limit(5 * TIMEOUT_SECONDS, _ENDLESS)
        line = 0
        try:
            while not self._load_error:
                match worker.receive(_WHILE_LOADING, limit):
                    case "line", number:
                        line = number
                    case "unreadable", reason:
                        self._load_error = reason
                    case "loaded", (notes, places, typos):
                        self.notes = [*self._fatal_lines.values(), *dict.fromkeys(notes)]
                        self._places = dict(zip(STAGES, places))
                        self._typos = dict(zip(STAGES, typos))
                        return
        except WorkerError as error:
            if line and line not in self._fatal_lines:
                self._fatal_lines[line] = f"A line outside the functions (line {line}) {error}"
            else:
                self._load_error = f"loading utils.py {error}"
        self.close()


def _exchange(
    worker: Worker, stage: str, calls: list[Arguments], lookup: Lookup | None, *limits: TimeLimit
) -> list[Reply]:
    """Send some calls, and answer the worker's questions until it replies. Raises `WorkerError`."""
    worker.send((stage, calls, lookup is not None))
    limit = worker.limit(TIMEOUT_SECONDS, _ENDLESS)
    while True:
        kind, value = worker.receive(_WHILE_CALLING, limit, *limits)
        if kind == "replies":
            sizes = tuple(map(size_of, calls))
            return list(_read_replies(stage, sizes, value))
        helper, row = value
        if not lookup or helper not in HELPERS:
            raise WorkerError(NONSENSE)
        arguments = (tuple(row),)
        worker.send(lookup(helper, arguments))


@lru_cache(maxsize=32)  # most of a class gives the same answers, so they are read only once
def _read_replies(stage: str, sizes: tuple[int, ...], text: str) -> list[Reply]:
    """Read the replies to some calls. Raises `WorkerError` if no honest worker would send them."""
    with suppress(ValueError, RecursionError):
        replies = as_tuples(json.loads(text))
        if isinstance(replies, tuple) and len(replies) == len(sizes):
            return [_reply(stage, size, fields) for size, fields in zip(sizes, replies)]
    raise WorkerError(NONSENSE)


def _reply(stage: str, size: int, fields: object) -> Reply:
    match fields:
        case str(shown), str(error), "" if error:
            return Reply(shown, error)
        case answer, "", str(changed) if has_right_shape(stage, answer, size):
            return Reply(answer, "", changed)
    raise WorkerError(NONSENSE)
