"""The parent trusts nothing from a worker but plain data of the shape that it expects."""

import os
import pickle
import subprocess
import sys
import time
from pathlib import Path

import pytest
from display import wait_until
from helpers import MAIN
from made_up_class import write_files
from solutions import FIRST_LEGAL, LOOPS, bot

from controller.workers.pipes import END, Pipes

pytestmark = pytest.mark.usefixtures("unmeasured")

PIPE = """
import gc
pipe = next(one for one in gc.get_objects() if type(one).__name__ == "ParentPipe")._outgoing
def forge(data):
    pipe.write(data + b"\\n")
    pipe.flush()
"""


class Touch:
    def __reduce__(self):
        return Path.touch, (Path("unpickled").absolute(),)


@pytest.mark.parametrize(
    "forged",
    [
        None,
        b'["replies", "[]"]',
        rb'["replies", "[[7, \"\", \"\"]]"]',
        b'["question", ["slide", [2, 0]]]',
        b'["loaded", 1]',
        b"[" * 100_000,
    ],
    ids=["a pickle", "no replies", "a wrong shape", "a question", "a wrong kind", "deep"],
)
def test_a_forged_message_fails_its_stage_and_does_nothing_else(command, forged):
    forged = forged or pickle.dumps(Touch())
    source = f"{LOOPS}{PIPE}\ndef rotate(matrix, turns=1): forge({forged!r})"
    status, out, _ = command("check", write_files("ada", {"utils.py": source}))
    assert (status, out.count("FAILED"), Path("unpickled").exists()) == (1, 1, False)
    assert "rotate() sent the marker a message that makes no sense" in out


@pytest.mark.slow
def test_a_flood_of_messages_ends(command, monkeypatch):
    monkeypatch.setattr("controller.exercise.candidate.TIMEOUT_SECONDS", 0.2)
    flood = """def rotate(matrix, turns=1):\n    while True: forge(b'["refused", "x"]')"""
    out = command("check", write_files("ada", {"utils.py": LOOPS + PIPE + flood})).out
    assert "Lost marks to a limit on time or memory:\n    ada:\n        rotate() " in out


def test_a_bot_s_forged_move_is_judged_like_any_other(command):
    name = bot("mine.py", f"""forge(b'["move", "win"]'); {FIRST_LEGAL}""", PIPE)
    out = command("arena", name, "--games", 1).out
    assert "mine.py, 1 game: forfeit: returned 'win', which is not a direction" in out


def test_a_worker_that_stops_reading_does_not_block_the_parent():
    code = "import time; time.sleep(999)"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", code], **pipes) as deaf:
        ends = Pipes(deaf.stdin, deaf.stdout)
        ends.send("x" * 5_000_000)
        assert ends.next_line(0.01) is None
        deaf.kill()
        assert ends.next_line(60) == END


@pytest.mark.slow
def test_a_worker_in_an_endless_loop_ends_when_its_parent_is_killed(monkeypatch):
    monkeypatch.setenv("TMPDIR", os.getcwd())
    os.mkdir("ada")
    name = bot("ada/mine.py", "while True: open('pulse', 'a').write('x'); time.sleep(0.01)")
    with subprocess.Popen([*MAIN, "arena", name, "--games", "1", "--time-limit", "99"]) as parent:
        (pulse,) = wait_until(lambda: list(Path().glob("*/work/pulse")), 60)
        parent.kill()

    def has_stopped():
        before = pulse.stat().st_size
        time.sleep(0.5)
        return pulse.stat().st_size == before

    wait_until(has_stopped, 30)
