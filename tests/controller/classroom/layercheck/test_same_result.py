"""The check gives the same result whenever it runs, and leaves the process as it was."""

import datetime
import os
import random
import sys
import time

from feature_solutions import INIT, MATCH, RENDERER, after
from layer_checks import checked, losses

CHANGEABLE = [
    "time.time(), time.monotonic_ns(), time.process_time(), time.strftime('%S')",
    "datetime.datetime.now(), isinstance(datetime.datetime.now(), datetime.datetime)",
    "random.random(), random.Random().random(), random.seed(), random.random()",
    "secrets.randbelow(10**9), uuid.uuid4()",
]


def test_the_game_gets_the_same_times_and_the_same_chances_in_each_run():
    """The game crashes with a hash of them all, so that they are in the result."""
    crash = after(
        RENDERER,
        "self.pen.clear()",
        "import datetime, random, secrets, uuid",
        "time.sleep(3600)",
        f"raise ValueError(hash(str([{', '.join(CHANGEABLE)}])))",
    )
    ends_soon = (MATCH, "self.moves_made += 1", "raise SystemExit")
    first = checked(crash, ends_soon).faults
    assert "ValueError" in first[0]
    assert checked(crash, ends_soon).faults == first


def test_a_thread_never_runs_so_its_work_is_not_blamed_on_some_line():
    ticker = after(
        MATCH,
        INIT,
        "import threading",
        "self.ticks = 0",
        "def tick():",
        "    for _ in range(500):",
        "        self.ticks += 1",
        "        threading.Event().wait(0.001)",
        "threading.Thread(target=tick, daemon=True).start()",
    )
    assert losses(checked(ticker)) == []


def test_nothing_that_the_check_replaces_stays_replaced():
    def state():
        functions = [time.sleep, datetime.datetime, random.Random.seed, os.urandom, os.system]
        modules = [sys.modules.get(name) for name in ("model.match", "tkinter", "turtle")]
        return functions, modules, random.getstate(), os.getcwd(), sys.path[:], sys.stdout

    before = state()
    checked((MATCH, "self.moves_made += 1", "raise SystemExit"))
    assert state() == before
