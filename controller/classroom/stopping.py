"""Let a long command be stopped, and keep what it has finished."""

import signal
from collections.abc import Generator
from contextlib import ExitStack, closing, suppress

from controller.commands.progress import ProgressBar
from controller.workers.parallel import Returned


def until_stopped(jobs: Generator[Returned, None, None], label: str, total: int) -> list[Returned]:
    """Collect the results of some jobs under a progress bar, until they end or Ctrl-C comes."""
    kept = []
    with suppress(KeyboardInterrupt), ExitStack() as stack:
        # Treat `kill` and a closed terminal as Ctrl-C, unless they are ignored, as under `nohup`.
        for name in ("SIGTERM", "SIGHUP"):
            number = getattr(signal, name, None)
            if number and signal.getsignal(number) == signal.SIG_DFL:
                signal.signal(number, signal.default_int_handler)
                stack.callback(signal.signal, number, signal.SIG_DFL)
        with closing(jobs), ProgressBar(label, total) as bar:
            for result in jobs:
                kept.append(result)
                bar.advance()
    return kept
