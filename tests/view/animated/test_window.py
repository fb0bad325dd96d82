"""The real program on a real desktop, with real keys and a real mouse, under Xvfb."""

import json
import os
import re
import shutil
import signal
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest
from display import shared_display, virtual_display, wait_until
from environment import window_obstacle
from helpers import FIXTURES, NEARLY_LOST, NEARLY_WON, ROOT, random_game, run, write_board
from picture import Picture, Thing

pytestmark = pytest.mark.skipif(bool(window_obstacle()), reason=window_obstacle())

TOOLS = ROOT / "tests" / "tools"


class Desktop:
    """The program running on a display, and the hands and eyes of its player."""

    def __init__(self, display, arguments, typed):
        self.env = {**os.environ, "DISPLAY": display}
        self.report = Path("report.json").absolute()
        self.report.unlink(missing_ok=True)
        command = [sys.executable, TOOLS / "probe.py", self.report, *map(str, arguments)]
        pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
        self.process = subprocess.Popen(command, env=self.env, text=True, **pipes)
        self.process.stdin.write(typed)
        self.process.stdin.close()

    def ready(self):
        wait_until(self.report.exists)
        wait_until(lambda: self.do("getwindowfocus", "getwindowname") == "turtle2048")
        self.window = self.do("getwindowfocus")
        return self

    def do(self, *words):
        return run(["xdotool", *words], env=self.env).stdout.strip()

    @property
    def seen(self):
        return Picture(*json.loads(self.report.read_text(encoding="utf-8")))

    @property
    def box(self):
        """Where the window is on the desktop: its left, top, right and bottom."""
        lines = run(["xwininfo", "-id", self.window], env=self.env).stdout
        x, y, width, height = map(int, re.findall(r"(?:Absolute.*|Width|Height): +(-?\d+)", lines))
        return x, y, x + width, y + height

    def expect(self, words):
        return wait_until(lambda: (seen := self.seen).says(words) and seen)

    def press(self, keys, words):
        self.do("key", "--delay", 10, *keys.split())
        return self.expect(words)

    def click(self, label, times=1):
        point = self.seen.text(label).middle
        self.do("mousemove", "--window", self.window, *point, "click", "--repeat", times, 1)

    def leaves_quietly(self):
        assert (self.process.wait(30), self.process.stderr.read()) == (0, "")


@pytest.fixture
def stack():
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def launch(stack):
    desktops = []

    def launcher(*arguments, typed="", display=None):
        desktop = Desktop(display or shared_display(), arguments, typed)
        stack.enter_context(desktop.process)
        stack.callback(desktop.process.kill)
        desktops.append(desktop)
        return desktop.ready()

    yield launcher
    for desktop in desktops:  # whatever screen a test ends on, Ctrl-C must leave quietly
        desktop.process.send_signal(signal.SIGINT)
        desktop.leaves_quietly()


def needs(program, package):
    return pytest.mark.skipif(not shutil.which(program), reason=f"sudo apt install {package}")


def inside(box, monitor):
    return all(map(Thing("", "", "", monitor).holds, (box[:2], box[2:])))


@pytest.mark.no_cover
def test_type_a_size_play_fast_restart_and_quit(launch):
    history = random_game(120, size=8, seed=5)
    game = launch("--seed", 5, typed="8\n")
    keys = " ".join(move.value.title() for _, move in history.turns())
    seen = game.press(f"{keys} F9", "not a valid key")
    assert seen.matrix == [list(row) for row in history.board.matrix]
    assert seen.under("Score") == f"{history.board.score:,}"
    game.press("Shift_L Control_L alt+x super+x Caps_Lock Caps_Lock F9", "(x2)")
    assert len(game.press("Caps_Lock n", "U brings").tiles) == 2
    game.do("key", "q", "Caps_Lock")
    game.leaves_quietly()


def test_the_window_that_is_prepared_during_the_question_shows_only_once_it_is_opened():
    code = (
        "import tkinter; from view.animated.opening import open_window, preload;"
        "preload(); root = tkinter._default_root; root.update(); print(root.winfo_viewable());"
        "window = open_window(False);"
        "print(window.root is root); window.close()"
    )
    result = run(
        [sys.executable, "-c", code], cwd=ROOT, env={**os.environ, "DISPLAY": shared_display()}
    )
    assert (result.stdout.split(), result.stderr) == (["0", "True"], "")


@pytest.mark.parametrize("platform", ["win32", "darwin"])
def test_tk_waits_for_the_answer_where_it_would_take_the_keyboard(monkeypatch, platform):
    from view.animated import opening

    opening._import_window()
    monkeypatch.setattr(opening, "_start_tk", lambda: pytest.fail("Tk was started"))
    monkeypatch.setattr("view.animated.desktop.turtle_has_a_window", lambda: False)
    with monkeypatch.context() as patch:
        patch.setattr("sys.platform", platform)
        opening.preload()


IN_ONE_PROCESS = """
import io, sys, turtle
import main
from view.animated.window import CLOSE, Window

def play(typed):
    sys.stdin = io.StringIO(typed)
    main.main()

def draw():
    turtle.forward(50)
    print(turtle.getcanvas().winfo_viewable(), turtle.xcor())

def look_and_close(window):
    print(window.canvas.winfo_viewable(), window._frame.board.size)
    return CLOSE

Window.next_event = look_and_close
play("q\\n"), draw(), play("q\\n"), draw(), play("5\\n"), draw()
"""


def test_the_game_and_a_turtle_program_take_turns_in_one_process_as_in_spyder():
    env = {**os.environ, "DISPLAY": shared_display()}
    result = run([sys.executable, "-c", IN_ONE_PROCESS], cwd=ROOT, env=env)
    seen = [line for line in result.stdout.splitlines() if not line.startswith("Board size")]
    assert (seen, result.stderr) == (["1 50.0", "1 100.0", "1 5", "1 50.0"], "")


def test_a_win_swallows_no_key(launch):
    game = launch("--board", write_board(NEARLY_WON))
    game.press("a Right", "Moved right")
    game.press("ctrl+z", "Undid right")


def test_the_mouse_swipes_and_clicks(launch):
    game = launch("--board", write_board(NEARLY_LOST), "--seed", 1, "--no-animation")
    swipes = [(200, 100, "Cannot move up"), (300, 200, "Cannot move right"), (90, 210, "lost")]
    for x, y, words in swipes:
        move = ["mousemove", "--window", game.window]
        game.do(*move, 200, 200, "mousedown", 1, *move, x, y, "mouseup", 1)
        game.expect(words)
    clicks = {"New game": "U brings", "Menu": "4x4, target", "6x6": "6x6, target"}
    clicks |= {"4096": "target 4096", "Start": "New game: 6x6"}
    for label, words in clicks.items():
        game.click(label)
        game.expect(words)
    game.press("Escape", "Continue")
    game.click("Quit")
    game.leaves_quietly()


def test_a_double_click_repeats_a_button_but_never_presses_the_one_that_replaces_it(launch):
    game = launch("--size", 4, "--seed", 3, "--no-animation")
    game.press("Left Up Right Down", "4 moves")
    game.click("Undo", times=2)
    game.expect("2 moves")
    new_game = game.seen.text("New game")
    assert new_game.holds(game.press("question", "How to play").text("Back").middle)
    game.click("Back", times=2)
    assert "2 moves" in game.press("F9", "not a valid key").words


@pytest.mark.parametrize("ending", ["close", "interrupt", "ctrl+c"])
@pytest.mark.no_cover
def test_leaving_in_mid_animation_is_quiet(launch, ending):
    game = launch("--size", 4)
    game.do("key", "Left", "Up", "Right")
    if ending == "close":
        run(["wmctrl", "-i", "-c", game.window], env=game.env)
    elif ending == "interrupt":
        game.process.send_signal(signal.SIGINT)
    else:
        game.do("key", ending)
    game.leaves_quietly()


def test_with_no_input_it_opens_on_the_menu_whatever_turtle_cfg_says(launch):
    settings = "mode = logo\nwidth = wide\npencolor = nope\nlanguage = x\n"
    Path("turtle.cfg").write_text(settings, encoding="utf-8")
    game = launch("--no-animation")
    assert "Start" in game.seen.words
    game.press("5 Return", "New game: 5x5")
    game.press("p plus plus plus plus", "Moved")
    game.press("p", "Autoplay is off")


def test_a_record_opens_on_its_review(launch):
    game = launch("replay", FIXTURES / "record-v1.txt")
    assert game.press("End", "Review").untidy() == []


@pytest.mark.parametrize("width, height, dpi", [(1024, 600, 96), (2560, 1440, 192)])
def test_the_window_fits_a_small_screen_and_a_dense_one(launch, stack, width, height, dpi):
    game = launch(
        "--size", 8, display=stack.enter_context(virtual_display(f"{width}x{height}", dpi))
    )
    assert inside(game.box, (0, 0, width, height))
    assert game.seen.board.height > 0.65 * height
    assert game.seen.untidy() == []


@needs("i3", "i3-wm")
def test_under_i3_it_fits_the_half_of_the_screen_that_it_is_given(launch, stack, tmp_path):
    settings = f"# i3 config file (v4)\nfont pango:monospace 8\nipc-socket {tmp_path / 'i3'}\n"
    Path("i3.conf").write_text(settings, encoding="utf-8")
    display = stack.enter_context(virtual_display(manager=("i3", "-c", "i3.conf")))
    env = {**os.environ, "DISPLAY": display}
    code = "import tkinter; tkinter.Tk().mainloop()"
    neighbour = stack.enter_context(subprocess.Popen([sys.executable, "-c", code], env=env))
    stack.callback(neighbour.kill)
    wait_until(lambda: run(["wmctrl", "-l"], env=env).stdout)
    game = launch("--size", 4, display=display)
    seen = game.expect("Score")
    assert 600 < seen.size[0] <= 683
    assert seen.untidy() == []
    assert seen.text("Menu").box[3] < seen.board.box[1]


@needs("xrandr", "x11-xserver-utils")
@pytest.mark.slow
def test_with_two_monitors_it_opens_on_one_and_comes_back_where_it_was_left(launch, stack):
    monitors = ["1366/340x768/190+0+0", "1366/340x768/190+1366+0"]
    display = stack.enter_context(virtual_display("2732x768", monitors=monitors))
    game = launch("--size", 4, display=display)
    assert inside(game.box, (0, 0, 1366, 768)) or inside(game.box, (1366, 0, 2732, 768))
    game.do("windowmove", game.window, 1500, 40, "windowsize", game.window, 500, 640)
    wait_until(lambda: game.seen.size == (500, 640))
    left_at = game.box
    assert inside(left_at, (1366, 0, 2732, 768))
    game.do("key", "q")
    game.leaves_quietly()
    game = launch("--size", 4, display=display)
    assert game.box == left_at
    game.do("key", "q")
    game.leaves_quietly()
    assert inside(launch("--size", 4).box, (0, 0, 1366, 768))  # the second monitor has gone


@pytest.mark.no_cover
@pytest.mark.slow
def test_random_events_through_the_window():
    env = {**os.environ, "DISPLAY": shared_display()}
    result = run([sys.executable, TOOLS / "stress.py", "--window", "--events", 150], env=env)
    assert (result.returncode, result.stderr) == (0, "")
