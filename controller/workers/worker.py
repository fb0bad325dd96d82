"""Run someone else's code in a process of its own, so that it can be stopped.

This contains crashes and endless loops. It is not a sandbox: the code has the user's rights.
"""

import os
import signal
import subprocess
import sys
import time
from collections.abc import Callable
from concurrent.futures import CancelledError
from contextlib import suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from threading import Event, Thread
from typing import Any

from controller.errors import UsageError
from controller.workers import child

START_UP_SECONDS = 30.0
"""The seconds allowed for a process to start and to load a file, on a slow machine."""

_ENVIRONMENT = {
    "PYTHONHASHSEED": "0",  # a set has the same order in every worker
    "OMP_NUM_THREADS": "1",  # NumPy uses only one core
}

Job = Callable[[child.ParentPipe], None]


class Worker:
    """A process that runs `job(parent)`, where `parent` is a `child.ParentPipe`.

    Raises `UsageError` if the process cannot start, because that is never the student's fault.

    Args:
        job: A function at the top level of a module, or a `functools.partial` of one.
        megabytes: The most memory that it may use, on Linux.
        folder: Its working folder. The default is the current one.
        stop: Once this is set, `receive` raises `CancelledError`.
    """

    def __init__(
        self, job: Job, megabytes: int, folder: Path | None = None, stop: Event | None = None
    ) -> None:
        self._megabytes, self._stop = megabytes, stop or Event()
        self._busy = False
        self._process = _start(folder)
        self._messages: SimpleQueue[Any] = SimpleQueue()
        reading = self._process.stdout, self._messages
        self._listener = Thread(target=child.read_messages, args=reading, daemon=True)
        self._listener.start()
        self.send((job, megabytes))
        try:
            self.receive(START_UP_SECONDS)  # the child says "started" before it runs the job
        except BaseException as error:
            self.close()
            if isinstance(error, TimeoutError | EOFError):
                raise UsageError(f"{sys.executable} could not start a worker process") from None
            raise

    def send(self, message: object) -> None:
        """Send a message. If the process has ended, the next `receive` says so."""
        assert self._process.stdin
        self._busy = True
        with suppress(OSError):
            child.write_message(self._process.stdin, message)

    def receive(self, seconds: float) -> Any:
        """Wait for a message.

        Raises:
            TimeoutError: If none comes in time.
            EOFError: If the process has ended. The message says how, such as "ended its process".
        """
        self._busy = True
        deadline = time.monotonic() + seconds
        while not self._stop.is_set():
            left = max(deadline - time.monotonic(), 0)
            try:
                message = self._messages.get(timeout=min(left, 0.1))
            except Empty:
                if not left:
                    raise TimeoutError from None
                continue
            if message is EOFError:
                self.close()
                no_memory = self._process.returncode == child.OUT_OF_MEMORY
                limit = f"ran out of memory: the limit is {self._megabytes:,} MB"
                raise EOFError(limit if no_memory else "ended its process")
            self._busy = False
            return message
        raise CancelledError

    def close(self) -> None:
        """End the process, and where the platform allows, any that it started."""
        assert self._process.stdin
        if self._process.stdin.closed:
            return
        with suppress(OSError):
            self._process.stdin.close()
        if not self._busy:
            self._listener.join(4)  # it is idle, so give it time to exit by itself
        if sys.platform != "win32":
            with suppress(OSError):
                os.killpg(self._process.pid, signal.SIGKILL)
        self._process.kill()
        self._process.wait()


def _start(folder: Path | None) -> "subprocess.Popen[bytes]":
    """Start a process that Ctrl-C does not reach. The parent gets Ctrl-C, and ends its workers."""
    flags = 0
    if sys.platform == "win32":
        flags = subprocess.CREATE_NEW_PROCESS_GROUP | subprocess.CREATE_NO_WINDOW
    return subprocess.Popen(
        [sys.executable, os.path.abspath(child.__file__)],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        cwd=folder,
        env=os.environ | _ENVIRONMENT,
        start_new_session=True,
        creationflags=flags,
    )
