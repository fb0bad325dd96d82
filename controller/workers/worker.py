"""Run someone else's code in a confined process, and stop it if it takes too long."""

import os
import subprocess
import sys
from concurrent.futures import CancelledError
from contextlib import suppress
from pathlib import Path
from threading import Event
from typing import Any

from controller.errors import UsageError
from controller.workers import audit, child, landlock
from controller.workers.job import Job
from controller.workers.messages import Shapes, read_message
from controller.workers.pipes import END, Pipes
from controller.workers.room import Files, Room
from controller.workers.time_limit import LimitError, TimeLimit, WorkerError, processor_seconds

START_UP_SECONDS = 30.0
"""The processor time for a worker to start and to load a file, on a slow machine."""

LAYERS = [landlock.confine, audit.confine]
"""Each of these confines a worker by itself."""

MAX_REFUSALS = 5
"""The most refusals that are kept for one piece of work."""

NONSENSE = "sent the marker a message that makes no sense"


class Worker:
    """A process that runs a job in a room of its own.

    Raises `UsageError` if the process cannot start, because that is never the student's fault.

    Args:
        job: What it does.
        files: What its working folder holds at the start.
        refusals: A list that gets a sentence on each thing that the work was refused.
        stop: Once this is set, `receive` raises `CancelledError`.
    """

    def __init__(
        self, job: Job, files: Files, refusals: list[str], stop: Event | None = None
    ) -> None:
        self._job = job
        self._refusals = refusals
        self._stop = stop or Event()
        self._busy = True
        self._room = Room(files)
        self._process = _start(self._room)
        self._process_id = self._process.pid
        self._seconds = 0.0
        assert self._process.stdin and self._process.stdout
        self._pipes = Pipes(self._process.stdin, self._process.stdout)
        home = Path(os.path.expanduser("~"))
        private = [Path.cwd().resolve(), home.resolve()]
        self.send((job, LAYERS, self._room.writable(), private))
        try:
            limit = self.limit(START_UP_SECONDS)
            # On Windows, a virtual environment's Python hands over to a process with another id.
            _, self._process_id = self.receive({"started": int}, limit)
        except BaseException as error:
            self.close()
            if isinstance(error, WorkerError):
                raise UsageError(f"{sys.executable} could not start a worker process") from None
            raise

    def processor_seconds(self) -> float:
        """Return the processor time that the worker has used."""
        if self._process.returncode is None:
            self._seconds = max(self._seconds, processor_seconds(self._process_id))
        return self._seconds

    def limit(self, seconds: float, too_long: str = "") -> TimeLimit:
        """Start a limit on the worker's processor time, for `receive` to watch."""
        too_long = too_long or f"took over {seconds:g} s: is a loop endless?"
        return TimeLimit(seconds, self.processor_seconds, too_long)

    def send(self, message: object) -> None:
        """Send a message. If the process has ended, the next `receive` says so."""
        self._busy = True
        self._pipes.send(message)

    def receive(self, shapes: Shapes, *limits: TimeLimit) -> tuple[str, Any]:
        """Wait for a message of one of some kinds, and return its kind and its value.

        Raises:
            LimitError: If the worker runs out of time or of memory.
            WorkerError: If it has ended, or has sent anything else.
        """
        interval = min(limit.interval for limit in limits)
        while True:
            if message := self.poll(shapes, interval, *limits):
                return message

    def poll(self, shapes: Shapes, seconds: float, *limits: TimeLimit) -> tuple[str, Any] | None:
        """Do as `receive` does, but return None if no message comes in some seconds."""
        self._busy = True
        if self._stop.is_set():
            raise CancelledError
        for limit in limits:
            limit.check()
        line = self._pipes.next_line(seconds)
        if line is None:
            return None
        if line == END:
            raise self._ending()
        try:
            kind, value = read_message(line, {**shapes, "refused": str})
        except ValueError:
            raise WorkerError(NONSENSE) from None
        if kind == "refused":
            self._note_refusal(value[:300])
            return None
        self._busy = False
        return kind, value

    def close(self) -> None:
        """End the process, and remove its room."""
        self._pipes.close()
        if not self._busy:
            self._pipes.next_line(1)  # it is idle, so give it time to exit by itself
        self._process.kill()
        self._process.wait()
        self._pipes.drain()
        self._room.close()

    def _note_refusal(self, sentence: str) -> None:
        if sentence not in self._refusals and len(self._refusals) < MAX_REFUSALS:
            self._refusals.append(sentence)

    def _ending(self) -> WorkerError:
        """Return the error that says how the worker ended."""
        self.processor_seconds()  # the last chance to read it
        with suppress(subprocess.TimeoutExpired):
            if self._process.wait(5) == child.OUT_OF_MEMORY:
                return LimitError(f"ran out of memory: the limit is {self._job.megabytes:,} MB")
        return WorkerError("ended its process")


def _start(room: Room) -> "subprocess.Popen[bytes]":
    """Start a process that Ctrl-C does not reach. The parent gets Ctrl-C, and ends its workers."""
    flags = 0
    if sys.platform == "win32":
        flags = subprocess.CREATE_NEW_PROCESS_GROUP | subprocess.CREATE_NO_WINDOW
    return subprocess.Popen(
        [sys.executable, os.path.realpath(child.__file__)],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        cwd=room.work,
        env=room.environment(),
        start_new_session=True,
        creationflags=flags,
    )
