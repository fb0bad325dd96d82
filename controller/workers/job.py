"""What a worker is asked to do. The parent sends one `Job` to each worker."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from controller.workers.child import ParentPipe


def do_nothing() -> None:
    """Stand in for a step that a job does not need."""


class Job(NamedTuple):
    """Each function is at the top level of a module, or is a `functools.partial` of one.

    Attributes:
        run: Runs the work, confined, and talks to the parent.
        megabytes: The most memory that it may use, on Linux.
        prepare: Runs first, before the worker is confined, to load what `run` needs of ours.
        also_readable: The files and folders that it may read, besides its room and Python.
    """

    run: Callable[[ParentPipe], None]
    megabytes: int
    prepare: Callable[[], object] = do_nothing
    also_readable: Sequence[Path] = ()
