"""Run many jobs at once, to use every core."""

import os
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import FIRST_COMPLETED, ThreadPoolExecutor, wait
from itertools import islice
from threading import Event
from typing import TypeVar

Task = TypeVar("Task")
Returned = TypeVar("Returned")


def cores() -> int:
    """Count the cores that this process may use."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def in_parallel(
    job: Callable[[Task, Event], Returned], tasks: Iterable[Task], threads: int
) -> Generator[Returned, None, None]:
    """Start `job(task, stop)` for each task in order, and yield each result as it comes.

    Threads are enough, since a job spends its time waiting for a `Worker`. Closing
    the generator sets `stop`, which a job passes to its workers.
    """
    waiting = iter(tasks)
    stop = Event()
    with ThreadPoolExecutor(threads) as pool:
        try:
            running = {pool.submit(job, task, stop) for task in islice(waiting, 2 * threads)}
            while running:  # on Windows, Ctrl-C interrupts only a wait that has a timeout
                done, running = wait(running, timeout=0.1, return_when=FIRST_COMPLETED)
                running |= {pool.submit(job, task, stop) for task in islice(waiting, len(done))}
                yield from (future.result() for future in done)
        finally:
            stop.set()
            pool.shutdown(cancel_futures=True)
