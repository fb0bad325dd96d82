"""A limit counts the work's own processor time, and not what the computer is doing besides."""

import os
import sys
import time
from types import SimpleNamespace

import pytest
from made_up_class import write_files
from solutions import loops
from wine import needs_a_worker_s_clock

from controller.exercise import candidate
from controller.workers import time_limit
from controller.workers.time_limit import LimitError, TimeLimit

SIZE = "n = len(matrix)"


def stopped_after(monkeypatch, steps):
    """Look at a 2 s limit after each step of the clock and the processor. Say when it stops."""
    now = SimpleNamespace(clock=0.0, processor=0.0)
    monkeypatch.setattr(time_limit, "time", SimpleNamespace(monotonic=lambda: now.clock))
    limit = TimeLimit(2, lambda: now.processor, "too long")
    for on_the_clock, on_the_processor in steps:
        now.clock += on_the_clock
        now.processor += on_the_processor
        try:
            limit.check()
        except LimitError as error:
            return round(now.clock), str(error)
    return None


@pytest.mark.parametrize(
    "steps, ending",
    [
        ([(0.125, 0.125)] * 100, (2, "too long")),
        ([(0.125, 0.005)] * 380, None),
        ([(0.125, 0.005)] * 500, (50, "too long")),
        ([(0.125, 0)] * 88 + [(0.125, 0.125)] * 15, None),
        ([(0.125, 0.1), (0.125, 0.1), (3600, 0), (0.125, 0.1)], None),
        ([(0.125, 0.1), (0.125, 0.1), (60, 30), (0.125, 0.1)], None),
        ([(0.125, 0)] * 999, (20, "slept or waited for over 20 s")),
    ],
    ids=[
        "a loop",
        "busy",
        "a loop when busy",
        "stopped for 11 s",
        "a shut lid",
        "Ctrl-Z",
        "asleep",
    ],
)
def test_only_the_work_s_own_time_counts(monkeypatch, steps, ending):
    assert stopped_after(monkeypatch, steps) == ending


def test_the_system_s_clock_of_a_process_agrees_with_its_own():
    assert time_limit.processor_seconds(os.getpid()) == pytest.approx(time.process_time(), abs=0.2)
    if sys.platform != "win32":
        assert time_limit.ask_ps(os.getpid()) == pytest.approx(time.process_time(), abs=1.2)


@pytest.mark.usefixtures("unmeasured")
def test_right_work_that_is_held_up_for_longer_than_the_limit_passes(command, monkeypatch):
    monkeypatch.setattr(candidate, "TIMEOUT_SECONDS", 0.3)
    held_up = f"if matrix == ((2, 0), (0, 0)) and turns == 1: time.sleep(0.6)\n    {SIZE}"
    ada = write_files("ada", {"utils.py": "import time" + loops(SIZE, held_up)})
    start = time.monotonic()
    assert command("check", ada).status == 0
    assert time.monotonic() > start + 0.6  # so it was held up


@pytest.mark.usefixtures("unmeasured")
@pytest.mark.parametrize(
    "body, why",
    [
        ("while True: pass", "did not finish in time: is a loop endless?"),
        ("10 ** 10**8", "did not finish in time: is a loop endless?"),
        ("import time; time.sleep(1000)", "slept or waited for over 2 s"),
    ],
    ids=["a loop", "one long operation", "a sleep"],
)
@needs_a_worker_s_clock
def test_endless_work_ends_and_is_listed(command, monkeypatch, body, why):
    monkeypatch.setattr(candidate, "TIMEOUT_SECONDS", 0.3)
    if "sleep" in body:
        monkeypatch.setattr(time_limit, "WAITING_SECONDS", 2)
    out = command("check", write_files("ada", {"utils.py": loops(SIZE, body)})).out
    assert out.count("FAILED") == 1
    assert out.endswith(f"to a limit on time or memory:\n    ada:\n        rotate() {why}\n")


@needs_a_worker_s_clock
def test_a_function_that_is_slow_on_every_call_does_not_hold_up_the_class(command, monkeypatch):
    monkeypatch.setattr(candidate, "TIMEOUT_SECONDS", 0.3)
    monkeypatch.setattr(candidate, "STAGE_TIMEOUT_SECONDS", 0.2)
    slow = "until = time.process_time() + 0.03\n    "
    slow += f"while time.process_time() < until: pass\n    {SIZE}"
    out = command("check", write_files("ada", {"utils.py": "import time" + loops(SIZE, slow)})).out
    assert "rotate() is too slow: its cases took over 0.2 s" in out
