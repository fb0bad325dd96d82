"""Text mode on a real pseudo-terminal."""

import os
import select
import shutil
import signal
import subprocess
import sys
from contextlib import closing, nullcontext

import pytest
from display import wait_until
from helpers import MAIN, run, write_board

from controller.commands import launch
from view.terminal import keyboard
from view.terminal.full_screen import Terminal

pty = pytest.importorskip("pty")
termios = pytest.importorskip("termios")

# This leads the session, as a shell does, so that Ctrl-C and Ctrl+Z mean what they do for a player.
# It outlives the game, because macOS revokes a terminal when the session's leader ends.
SHELL = """
import fcntl, os, signal, subprocess, sys, termios
fcntl.ioctl(0, termios.TIOCSCTTY)
signal.signal(signal.SIGINT, lambda *_: None)  # unlike SIG_IGN, the game does not inherit this
with open(int(sys.argv[1]), "w", buffering=1) as report:
    game = subprocess.Popen(sys.argv[2:])
    print(game.pid, file=report)
    while os.WIFSTOPPED(status := os.waitpid(game.pid, os.WUNTRACED)[1]):
        print("stopped", file=report)
    print("exit", os.waitstatus_to_exitcode(status), file=report)
while True:
    signal.pause()
"""


def settings(terminal):
    """Return a terminal's settings, without the flag that macOS sets when line mode comes back."""
    attributes = termios.tcgetattr(terminal)
    attributes[3] &= ~getattr(termios, "PENDIN", 0)
    return attributes


class Console:
    def __init__(self, *arguments, **variables):
        self.ours, self.theirs = pty.openpty()
        self.usual = settings(self.theirs)
        self.seen = ""
        reading, writing = os.pipe()
        game = [*MAIN, "--text", "--seed", "3", *arguments]
        self.shell = subprocess.Popen(
            [sys.executable, "-c", SHELL, str(writing), *game],
            **dict.fromkeys(["stdin", "stdout", "stderr"], self.theirs),
            env={**os.environ, "TERM": "xterm", "COLUMNS": "80", "LINES": "24", **variables},
            start_new_session=True,
            pass_fds=[writing],
        )
        os.close(writing)
        self.reports = reading
        self.pid = int(self.report())

    def report(self):
        """Return the shell's next line. Keep reading the screen, so that no write blocks."""
        line = b""
        while not line.endswith(b"\n"):
            wait_until(lambda: (self.read(), select.select([self.reports], [], [], 0)[0])[1])
            byte = os.read(self.reports, 1)
            assert byte, "the shell has ended"
            line += byte
        return line.decode().strip()

    def close(self):
        os.killpg(self.shell.pid, signal.SIGKILL)
        for descriptor in (self.ours, self.theirs, self.reports):
            os.close(descriptor)
        self.shell.wait()

    def type(self, keys, expected):
        start = len(self.seen)
        os.write(self.ours, keys.encode())
        wait_until(lambda: expected in self.read()[start:])

    def read(self):
        while select.select([self.ours], [], [], 0)[0]:
            self.seen += os.read(self.ours, 65536).decode(errors="replace")
        return self.seen

    def leaves_cleanly(self):
        assert self.report() == "exit 0"
        assert settings(self.theirs) == self.usual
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
        one.close()


def test_single_keys_colours_and_a_nickname(console):
    game = console()
    game.type("", "Board size")
    game.type("4\n", "New game")
    game.type("\x1b[D", "Moved left")
    game.type("\x1a", "Undid left")
    game.type("\rZoë\r", "as Zoë")
    game.type("\x1b", "[4x4]")
    game.type("\rp", "Autoplay is on")
    game.type("Q", "")
    game.leaves_cleanly()
    assert "48;5;" in game.seen


def test_russian_letters_are_commands_by_place_and_letters_in_a_name(console):
    game = console("--size", "4")
    game.type("", "New game")
    game.type("\rЙа8\r", "as Йа8")
    game.type("ф", "Moved left")
    game.type("Г", "Undid left")
    game.type("4", "Moved left")
    game.type("й", "")
    game.leaves_cleanly()


def test_ctrl_s_does_not_freeze_the_picture(console):
    game = console("--size", "4")
    game.type("", "New game")
    game.type("\x13\x1b[D", "Moved left")


def test_a_suspended_game_gives_the_terminal_back_and_takes_it_again(console):
    game = console("--size", "4")
    game.type("", "New game")
    playing = settings(game.theirs)
    os.kill(game.pid, signal.SIGTSTP)
    assert game.report() == "stopped"
    assert settings(game.theirs) == game.usual
    assert game.read().endswith("\x1b[?1049l")
    os.kill(game.pid, signal.SIGCONT)
    game.type("", "New game")  # drawn again, with no key pressed
    assert settings(game.theirs) == playing != game.usual


def test_q_ends_a_slow_loading(monkeypatch):
    monkeypatch.setattr(keyboard, "single_keys", nullcontext)
    typed = iter(["\x1b[D", "й"])
    monkeypatch.setattr(keyboard, "read", lambda seconds: next(typed))
    with closing(Terminal()) as terminal:
        launch._show_loading(terminal, 0.1)
        with pytest.raises(KeyboardInterrupt):
            launch._show_loading(terminal, 0.2)


@pytest.mark.skipif(not shutil.which("tmux"), reason="it needs tmux")
def test_tmux_shows_every_column_and_follows_a_change_of_size():
    def tmux(*words):
        options = ["-u", "-f", os.devnull, "-S", "socket"]
        return run(["tmux", *options, *words], env=env).stdout

    def shows(words):
        return wait_until(lambda: words in (screen := tmux("capture-pane", "-p")) and screen)

    env = {name: value for name, value in os.environ.items() if name not in ("COLUMNS", "LINES")}
    rows = [[16384, 0, 0, 0, 0, 0, 2, 2], *[[0] * 8] * 6, [4, 0, 0, 0, 0, 0, 0, 1024]]
    tmux("new-session", "-d", "-x", 40, "-y", 10, *MAIN, "--text", "--board", write_board(rows))
    try:
        lines = shows("You have won").splitlines()
        assert [line.split() for line in (lines[1], lines[8])] == [
            ["16k", ".", ".", ".", ".", ".", "2", "2"],
            ["4", ".", ".", ".", ".", ".", ".", "1024"],
        ]
        tmux("resize-window", "-x", 30, "-y", 8)
        shows("Make the terminal 32x10")
        tmux("resize-window", "-x", 80, "-y", 24)
        shows("16384")
    finally:
        tmux("send-keys", "q")
        tmux("kill-server")


@pytest.mark.parametrize("ending", ["\x03", "\x04", signal.SIGTERM, signal.SIGHUP])
def test_the_terminal_is_restored_on_every_exit(console, ending):
    game = console("--size", "4")
    game.type("", "New game")
    if isinstance(ending, str):
        game.type(ending, "")
    else:
        os.kill(game.pid, ending)
    game.leaves_cleanly()


def test_ctrl_c_at_the_prompt_leaves_quietly(console):
    game = console()
    game.type("", "Board size")
    game.type("\x03", "")
    game.leaves_cleanly()
