"""The program that a `Worker` starts. It receives a job, confines itself, and runs the job."""

import contextlib
import gc
import json
import os
import pickle
import sys
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any

OUT_OF_MEMORY = 86
"""The exit status of a worker that has used up its memory."""

MAX_FILE_MEGABYTES = 512


class ParentPipe:
    """A worker's connection to its parent. It takes over stdin and stdout, and mutes `print`.

    The worker trusts its parent, which sends pickles. The parent accepts only JSON in return.
    """

    def __init__(self) -> None:
        self._incoming = os.fdopen(os.dup(0), "rb")
        self._outgoing = os.fdopen(os.dup(1), "wb")
        null_device = os.open(os.devnull, os.O_RDWR)
        for standard_stream in (0, 1, 2):
            os.dup2(null_device, standard_stream)
        sys.stdin = os.fdopen(null_device, encoding="utf-8")
        sys.stdout = sys.stderr = os.fdopen(1, "w", encoding="utf-8", errors="replace")

    def send(self, kind: str, value: object = "") -> None:
        """Send a message whose value is made of numbers, text and lists."""
        self._outgoing.write(json.dumps([kind, value]).encode() + b"\n")
        self._outgoing.flush()

    def receive(self) -> Any:
        """Wait for a message. Raises `EOFError` if the parent has closed the pipe."""
        return pickle.load(self._incoming)

    def exit_with_the_parent(self) -> None:
        """Send an empty line each second. Once that fails, end this process even in a loop."""
        never = threading.Event()
        with contextlib.suppress(OSError):
            while not never.wait(1):
                self._outgoing.write(b"\n")
                self._outgoing.flush()
        os._exit(1)


def main() -> None:
    """Load our own modules, give up all other rights, and only then run the job."""
    here = os.path.dirname(__file__)
    root = os.path.dirname(os.path.dirname(here))
    other_folders = [folder for folder in sys.path if folder != here]
    sys.path[:] = [root, *other_folders]
    gc.set_threshold(50_000)  # a worker makes many objects and does not live long
    parent = ParentPipe()
    job, layers, writable, private = parent.receive()
    job.prepare()
    _limit_sizes(job.megabytes)
    _confine(parent, layers, writable, list(job.also_readable), private)
    # A thread that was started before this point would not be confined.
    threading.Thread(target=parent.exit_with_the_parent, daemon=True).start()
    try:
        parent.send("started", os.getpid())
        job.run(parent)
    except MemoryError:
        os._exit(OUT_OF_MEMORY)
    except (EOFError, BrokenPipeError):
        os._exit(0)  # the parent is waiting, and nothing here needs tidying


def _limit_sizes(megabytes: int) -> None:
    """Limit the memory of this process, and the size of a file that it writes."""
    if sys.platform == "linux":  # other systems have no limit on memory, or ignore it
        import resource

        limits = {resource.RLIMIT_DATA: megabytes, resource.RLIMIT_FSIZE: MAX_FILE_MEGABYTES}
        for kind, limit in limits.items():
            in_bytes = limit * 1024 * 1024
            with contextlib.suppress(ValueError):  # a lower limit is already in force
                resource.setrlimit(kind, (in_bytes, in_bytes))


def _confine(
    parent: ParentPipe,
    layers: list[Callable[..., None]],
    writable: list[Path],
    also_readable: list[Path],
    private: list[Path],
) -> None:
    from controller.workers.access import worker_access  # `sys.path` has only now been set

    access = worker_access(writable, also_readable, private)
    sys.path[:] = [folder for folder in sys.path if Path(folder).resolve() in access.listable]
    sys.dont_write_bytecode = True
    for confine in layers:
        confine(access, lambda sentence: parent.send("refused", sentence))


if __name__ == "__main__":
    main()
