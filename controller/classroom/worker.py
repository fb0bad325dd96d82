"""Run someone else's code in a process of its own, so that it can be stopped.

This keeps accidents apart. It is no sandbox: the code has the user's rights.
"""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import wait
from typing import Any, Protocol

PROCESSES = multiprocessing.get_context("spawn")
"""The one way to start a process that every platform has."""

START_UP = 20.0
"""The seconds allowed for a process to start and to load a file, on a slow machine."""


class Line(Protocol):
    """One end of the pipe between a worker and its parent."""

    def send(self, message: Any, /) -> None:
        """Send a message."""

    def recv(self) -> Any:
        """Wait for a message."""


class Worker:
    """A process that runs `job(line, *arguments)`, and talks to us over `line`.

    Args:
        job: A function at the top level of a module.
        arguments: Its arguments after the first.
        quiet: Whether what it prints is thrown away. If not, it goes to stderr.
    """

    def __init__(self, job: Callable[..., None], *arguments: object, quiet: bool = True) -> None:
        self.line, theirs = PROCESSES.Pipe()
        self._process = PROCESSES.Process(target=_run, args=(job, theirs, arguments, quiet))
        os.environ["PYTHONHASHSEED"] = "0"  # so that a set has the same order in every worker
        usual = signal.signal(signal.SIGINT, signal.SIG_IGN)  # a new process inherits this
        try:
            self._process.start()
        finally:
            signal.signal(signal.SIGINT, usual)
        theirs.close()

    def receive(self, seconds: float) -> Any:
        """Wait for a message. Raises `TimeoutError`, or `EOFError` if the process has ended."""
        try:
            if self.line.poll(seconds):
                return self.line.recv()
        except OSError as error:
            raise EOFError from error
        raise TimeoutError

    def send(self, message: object) -> None:
        """Send a message. If the process has ended, the next `receive` says so."""
        with suppress(OSError):
            self.line.send(message)

    def close(self) -> None:
        """End the process, and where the platform allows, any that it started."""
        if sys.platform != "win32" and self._process.pid and not self.line.closed:
            with suppress(OSError):
                os.killpg(self._process.pid, signal.SIGKILL)
        self._process.kill()
        self._process.join()
        self.line.close()


def _run(job: Callable[..., None], line: Line, arguments: tuple[object, ...], quiet: bool) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent, which ends us
    if sys.platform != "win32":
        os.setpgid(0, 0)
    threading.Thread(target=_follow_parent, daemon=True).start()
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    if quiet or sys.stderr is None:
        os.dup2(nowhere, 2)
    os.dup2(2, 1)
    sys.stdout = sys.stderr = open(2, "w", 1, "utf-8", "replace", closefd=False)  # noqa: SIM115
    with suppress(EOFError, BrokenPipeError):
        job(line, *arguments)


def _follow_parent() -> None:
    """End this process if its parent is killed outright."""
    if parent := multiprocessing.parent_process():
        wait([parent.sentinel])
        os._exit(1)
