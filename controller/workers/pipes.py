"""The parent's ends of a worker's pipes. Threads serve them, so that no worker can block it."""

import pickle
import time
from contextlib import suppress
from queue import Empty, SimpleQueue
from threading import Thread
from typing import IO

MAX_LINE_BYTES = 2 * 1024 * 1024
"""The longest message. A longer one is cut into pieces, none of which makes sense."""

MOST_UNREAD = 64
"""A worker that sends more lines than this before they are read has to wait."""

END = b""
"""Takes the place of a line when the worker has closed its pipe."""


class Pipes:
    """Sends pickles to a worker, and reads the lines that it sends back."""

    def __init__(self, to_worker: IO[bytes], from_worker: IO[bytes]) -> None:
        self._outgoing: SimpleQueue[bytes] = SimpleQueue()
        self._incoming: SimpleQueue[bytes] = SimpleQueue()
        self._has_ended = False
        Thread(target=self._write, args=[to_worker], daemon=True).start()
        Thread(target=self._read, args=[from_worker], daemon=True).start()

    def send(self, message: object) -> None:
        """Send a message, without waiting for it to be read."""
        self._outgoing.put(pickle.dumps(message))

    def next_line(self, seconds: float) -> bytes | None:
        """Return the next line or `END`, or None if neither comes in some seconds."""
        if self._has_ended:
            return END
        try:
            line = self._incoming.get(timeout=seconds)
        except Empty:
            return None
        self._has_ended = line == END
        return line

    def close(self) -> None:
        """Close the pipe to the worker, which tells it to exit."""
        self._outgoing.put(END)

    def drain(self) -> None:
        """Throw away the unread lines of a worker that has been killed, until it has gone."""
        while self.next_line(5):
            pass

    def _write(self, pipe: IO[bytes]) -> None:
        with suppress(OSError), pipe:  # if the worker has ended, the next line says so
            while (data := self._outgoing.get()) != END:
                pipe.write(data)
                pipe.flush()

    def _read(self, pipe: IO[bytes]) -> None:
        with pipe:
            while line := pipe.readline(MAX_LINE_BYTES):
                if line.strip():  # an empty one only asks whether the parent is still there
                    self._incoming.put(line)
                while self._incoming.qsize() > MOST_UNREAD:
                    time.sleep(0.001)
        self._incoming.put(END)
