"""A private X display with a window manager, for tests, benchmarks and screenshots."""

import atexit
import os
import subprocess
import time
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from functools import cache

QUIET = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
OPENBOX = ("openbox", "--sm-disable")


def wait_until(condition, seconds=30):
    """Return a condition's first true value, or fail when it has not come in a generous time."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.02)
    return value


@contextmanager
def virtual_display(size="1366x768", dpi=96, manager=OPENBOX, monitors=()):
    """Start Xvfb and a window manager, return the display's name, and stop them afterwards.

    `monitors` divides the screen, each as xrandr writes one: "1366/340x768/190+0+0".
    """
    with ExitStack() as stack:

        def start(command, **options):
            process = stack.enter_context(subprocess.Popen(command, **{**QUIET, **options}))
            stack.callback(process.terminate)
            return process

        screen = ["-screen", "0", f"{size}x24", "-dpi", str(dpi), "-noreset", "-nolisten", "tcp"]
        server = start(["Xvfb", "-displayfd", "1", *screen], stdout=subprocess.PIPE, text=True)
        display = ":" + server.stdout.readline().strip()
        env = {**os.environ, "DISPLAY": display}
        for number, monitor in enumerate(monitors):
            command = [
                "xrandr",
                "--setmonitor",
                f"m{number}",
                monitor,
                "none" if number else "screen",
            ]
            subprocess.run(command, env=env, check=True, **QUIET)
        start(manager, env=env)
        wait_until(lambda: subprocess.run(["wmctrl", "-m"], env=env, **QUIET).returncode == 0)
        yield display


@cache
def shared_display():
    """Return a display that lasts as long as this process, so that many tests can use one."""
    stack = ExitStack()
    atexit.register(stack.close)
    return stack.enter_context(virtual_display())


def wait_for_event(window, seconds):
    """Let a `Window` paint and listen for a time at most, and return its event or `TICK`."""
    from view.pages.page import Timing  # the other tools here work without the game

    window.show(replace(window._frame, timing=Timing(pace=seconds)))
    return window.next_event()
