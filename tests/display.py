"""A private X display with a window manager, for tests, benchmarks and screenshots."""

import os
import subprocess
import time
from contextlib import ExitStack, contextmanager
from dataclasses import replace


def wait_until(condition, seconds=30):
    """Give a condition's first true value, or fail when it has not come in a generous time."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.02)
    return value


@contextmanager
def virtual_display(size="1366x768", dpi=96):
    """Start Xvfb and openbox, give the environment that uses them, and stop them afterwards."""
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with ExitStack() as stack:

        def start(command, **options):
            process = stack.enter_context(subprocess.Popen(command, **{**quiet, **options}))
            stack.callback(process.terminate)
            return process

        screen = ["-screen", "0", f"{size}x24", "-dpi", str(dpi), "-noreset", "-nolisten", "tcp"]
        server = start(["Xvfb", "-displayfd", "1", *screen], stdout=subprocess.PIPE, text=True)
        display = ":" + server.stdout.readline().strip()
        env = {**os.environ, "DISPLAY": display}
        start(["openbox", "--sm-disable"], env=env)
        wait_until(lambda: subprocess.run(["wmctrl", "-m"], env=env, **quiet).returncode == 0)
        yield display


def wait_for_event(window, seconds):
    """Let a `Window` paint and listen for a time at most, and give its event or `TICK`."""
    window.show(replace(window._frame, pace=seconds, motion=None))
    return window.next_event()
