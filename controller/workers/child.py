"""The program that a `Worker` starts. It receives a function from its parent, and calls it."""

import contextlib
import gc
import os
import pickle
import sys
import threading
import time
from queue import SimpleQueue
from typing import IO, Any

OUT_OF_MEMORY = 86
"""The exit status of a worker that has used up its memory."""


class ParentPipe:
    """A worker's connection to its parent. It takes over stdin and stdout, and mutes `print`."""

    def __init__(self) -> None:
        incoming, self._outgoing = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
        null_device = os.open(os.devnull, os.O_RDWR)
        for standard_stream in (0, 1, 2):
            os.dup2(null_device, standard_stream)
        sys.stdin = os.fdopen(null_device, encoding="utf-8")
        sys.stdout = sys.stderr = os.fdopen(1, "w", encoding="utf-8", errors="replace")
        self._messages: SimpleQueue[Any] = SimpleQueue()
        threading.Thread(target=self._listen, args=[incoming], daemon=True).start()

    def send(self, message: object) -> None:
        """Send plain data: numbers, text and tuples."""
        write_message(self._outgoing, message)

    def receive(self) -> Any:
        """Wait for a message. Raises `EOFError` if the parent has closed the pipe."""
        message = self._messages.get()
        if message is EOFError:
            raise EOFError
        return message

    def _listen(self, incoming: IO[bytes]) -> None:
        read_messages(incoming, self._messages)
        time.sleep(5)  # the parent has gone, so end this process even if it is in an endless loop
        os._exit(1)


def write_message(pipe: IO[bytes], message: object) -> None:
    """Send one message down a pipe."""
    pipe.write(pickle.dumps(message))
    pipe.flush()


def read_messages(pipe: IO[bytes], queue: SimpleQueue[Any]) -> None:
    """Put each message from a pipe on a queue, and `EOFError` once no more can be read."""
    with pipe, contextlib.suppress(Exception):
        while True:
            queue.put(pickle.load(pipe))
    queue.put(EOFError)


def main() -> None:
    """Limit the memory of this process, and run the job."""
    here = os.path.dirname(__file__)
    root = os.path.dirname(os.path.dirname(here))
    sys.path[:] = [root, *(folder for folder in sys.path if folder != here)]
    parent = ParentPipe()
    job, megabytes = parent.receive()
    if sys.platform == "linux":  # other systems have no such limit, or ignore it
        import resource

        with contextlib.suppress(ValueError):  # a lower limit is already in force
            resource.setrlimit(resource.RLIMIT_DATA, (megabytes << 20, megabytes << 20))
    try:
        parent.send("started")
        job(parent)
    except MemoryError:
        os._exit(OUT_OF_MEMORY)
    except (EOFError, BrokenPipeError):
        gc.freeze()  # the parent is waiting, so do not collect garbage on the way out


if __name__ == "__main__":
    main()
