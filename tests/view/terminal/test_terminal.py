"""Text mode on a real pseudo-terminal."""

import os
import select
import signal
import subprocess
import sys

import pytest
from display import wait_until
from helpers import MAIN

pty = pytest.importorskip("pty")
termios = pytest.importorskip("termios")

# Make the terminal the program's own, so that Ctrl-C and Ctrl+Z mean what they do for a player.
ADOPT = (
    "import fcntl, os, sys, termios;"
    "fcntl.ioctl(0, termios.TIOCSCTTY); os.execv(sys.argv[1], sys.argv[1:])"
)


class Console:
    def __init__(self, *arguments, **variables):
        self.ours, self.theirs = pty.openpty()
        self.usual = termios.tcgetattr(self.theirs)
        self.seen = ""
        self.process = subprocess.Popen(
            [sys.executable, "-c", ADOPT, *MAIN, "--text", "--seed", "3", *arguments],
            **dict.fromkeys(["stdin", "stdout", "stderr"], self.theirs),
            env={**os.environ, "TERM": "xterm", "COLUMNS": "80", "LINES": "24", **variables},
            start_new_session=True,
        )

    def type(self, keys, expected):
        os.write(self.ours, keys.encode())
        wait_until(lambda: expected in self.read())

    def read(self):
        while select.select([self.ours], [], [], 0)[0]:
            self.seen += os.read(self.ours, 65536).decode(errors="replace")
        return self.seen

    def leaves_cleanly(self):
        assert self.process.wait(30) == 0
        assert termios.tcgetattr(self.theirs) == self.usual
        assert "Traceback" not in self.read()
        assert self.seen.count("\x1b[?1049h") == self.seen.count("\x1b[?25h\x1b[?1049l")


@pytest.fixture
def console():
    consoles = []
    yield (
        lambda *arguments, **variables: (
            consoles.append(Console(*arguments, **variables)) or consoles[-1]
        )
    )
    for one in consoles:
        one.process.kill()
        one.process.wait()
        os.close(one.ours)
        os.close(one.theirs)


def test_single_keys_colours_and_a_nickname(console):
    game = console()
    game.type("", "Board size")
    game.type("4\n", "New game")
    game.type("\x1b[D", "Moved left")
    game.type("\x1a", "Undid left")
    game.type("\rZoë\r", "Signed as Zoë")
    game.type("\x1b", "[4x4]")
    game.type("\rp", "Autoplay is on")
    game.type("Q", "")
    game.leaves_cleanly()
    assert "48;5;" in game.seen


def test_no_color(console):
    game = console("--size", "4", NO_COLOR="1")
    game.type("", "New game")
    assert "48;5;" not in game.seen


@pytest.mark.parametrize("ending", ["\x03", "\x04", signal.SIGTERM, signal.SIGHUP])
def test_the_terminal_is_restored_on_every_exit(console, ending):
    game = console("--size", "4")
    game.type("", "New game")
    if isinstance(ending, str):
        game.type(ending, "")
    else:
        game.process.send_signal(ending)
    game.leaves_cleanly()


def test_ctrl_c_at_the_prompt_leaves_quietly(console):
    game = console()
    game.type("", "Board size")
    game.type("\x03", "")
    game.leaves_cleanly()
