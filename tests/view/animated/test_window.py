"""The real program in a real window, with real keys and a real mouse, under Xvfb."""

import json
import os
import signal
import subprocess
import sys
from contextlib import ExitStack
from functools import cache
from itertools import combinations
from pathlib import Path

import pytest
from display import virtual_display, wait_until
from environment import window_obstacle
from helpers import FIXTURES, NEARLY_LOST, NEARLY_WON, ROOT, random_game, run, write_board

from model import Board
from view.animated import layout
from view.animated.layout import Viewport
from view.theme import THEMES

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
        return json.loads(self.report.read_text(encoding="utf-8"))

    @property
    def words(self):
        return [text for text, _ in self.seen["texts"]]

    def expect(self, status):
        wait_until(lambda: status in self.seen["status"])
        return self.seen

    def press(self, keys, status):
        self.do("key", "--delay", 10, *keys.split())
        return self.expect(status)

    def click(self, label):
        left, top, right, bottom = next(box for text, box in self.seen["texts"] if text == label)
        self.do(
            "mousemove",
            "--window",
            self.window,
            (left + right) // 2,
            (top + bottom) // 2,
            "click",
            1,
        )

    def leaves_quietly(self):
        assert (self.process.wait(30), self.process.stderr.read()) == (0, "")


@pytest.fixture(scope="session")
def displays():
    with ExitStack() as stack:
        yield cache(lambda size, dpi: stack.enter_context(virtual_display(size, dpi)))


@pytest.fixture
def launch(displays):
    desktops = []
    with ExitStack() as stack:

        def launcher(*arguments, typed="", screen=("1024x600", 96)):
            desktop = Desktop(displays(*screen), arguments, typed)
            stack.enter_context(desktop.process)
            stack.callback(desktop.process.kill)
            desktops.append(desktop)
            return desktop.ready()

        yield launcher
        for desktop in desktops:  # whatever screen a test ends on, Ctrl-C must leave quietly
            desktop.process.send_signal(signal.SIGINT)
            desktop.leaves_quietly()


def assert_tidy(seen):
    """No text may leave the window, be cut short, or run into another."""
    (width, height), texts = seen["size"], [pair for pair in seen["texts"] if pair[0]]
    assert seen["origin"] == [0, 0]
    for text, (left, top, right, bottom) in texts:
        assert 0 <= left < right <= width, text
        assert -4 <= top < bottom <= height, text
        assert "…" not in text
    for (one, a), (other, b) in combinations(texts, 2):
        across, down = min(a[2], b[2]) - max(a[0], b[0]), min(a[3], b[3]) - max(a[1], b[1])
        assert across <= 2 or down <= 4 * seen["viewport"][0], (one, other)


def test_type_a_size_play_fast_restart_and_quit(launch):
    history = random_game(120, size=8, seed=5)
    game = launch("--seed", 5, typed="8\n")
    keys = " ".join(move.value.title() for move in history.moves)
    assert game.press(f"{keys} z", "not a valid key")["matrix"] == [
        *map(list, history.board.matrix)
    ]
    assert str(history.board.score) in game.words
    game.press("Shift_L Control_L alt+x super+x Caps_Lock Caps_Lock z", "(x2)")
    assert len(Board(game.press("Caps_Lock n", "New game")["matrix"]).empty_cells()) == 62
    game.do("key", "q", "Caps_Lock")
    game.leaves_quietly()


def test_a_win_swallows_no_key(launch):
    game = launch("--board", write_board(NEARLY_WON), "--no-animation")
    assert_tidy(game.press("a", "You have won the game!"))
    assert game.words.count("You have won the game!") == 2  # the banner and the status line
    game.press("Right", "Moved right")
    game.press("ctrl+z", "Undid right")


def test_the_mouse_swipes_and_clicks(launch):
    game = launch("--board", write_board(NEARLY_LOST), "--seed", 1)
    for x, y, status in [
        (200, 100, "Cannot move up"),
        (300, 200, "Cannot move right"),
        (90, 210, "lost"),
    ]:
        move = ["mousemove", "--window", game.window]
        game.do(*move, 200, 200, "mousedown", 1, *move, x, y, "mouseup", 1)
        assert_tidy(game.expect(status))
    steps = [("Try again", "New game"), ("Menu", "4x4"), ("6x6", "6x6"), ("4096", "4096")]
    for label, status in [
        *steps,
        ("Continue", "New game: 6x6"),
        ("Add your name", "Type your name"),
    ]:
        game.click(label)
        game.expect(status)
    game.press("N q BackSpace q Return", "Signed as Nq")
    game.click("Quit")
    game.leaves_quietly()


@pytest.mark.parametrize("screen", [("1024x600", 96), ("2560x1440", 192)])
def test_every_screen_of_a_crowded_8x8_is_tidy(launch, screen):
    rows = [[2 ** (8 * row + column + 1) for column in range(8)] for row in range(7)] + [[2] * 8]
    game = launch("--board", write_board(rows), screen=screen)
    seen = game.press("Left", "Moved left")
    viewport, grid = Viewport(*seen["viewport"]), layout.Grid(layout.STAGE, 8)
    cells = [grid.cell(row, column) for row in range(8) for column in range(8)]
    labels = [
        (text, box)
        for text, box in seen["texts"]
        if layout.STAGE.holds(*viewport.to_page(*box[:2]))
    ]
    assert {"16384", "131072", "1M", "2^56"} <= {text for text, _ in labels}
    for text, box in labels:
        corners = viewport.to_page(*box[:2]), viewport.to_page(*box[2:])
        assert any(all(cell.holds(*corner) for corner in corners) for cell in cells), text
    place = dict(
        line.split("=") for line in game.do("getwindowgeometry", "--shell", game.window).split()
    )
    width, height = map(int, screen[0].split("x"))
    assert 0 <= int(place["X"]) <= width - int(place["WIDTH"])
    assert 0 <= int(place["Y"]) <= height - int(place["HEIGHT"])
    tour = {"h": "Hint", "question": "Help", "Escape r": "Highest", "Right Right": "Recent"}
    tour |= {"v": "Replay", "Escape Escape x Right": "Step 1", "Escape Escape": "8x8", "t": "dark"}
    for keys, status in tour.items():
        assert_tidy(game.press(keys, status))
    assert game.seen["background"] == THEMES["dark"].page


def test_the_picture_follows_a_resize_and_leaks_nothing(launch):
    game = launch("--size", 4, "--seed", 3)
    before = game.press("Left u", "Undid left")
    for size in ([500, 560], [1000, 400], before["size"]):
        game.do("windowsize", game.window, *size)
        wait_until(lambda size=size: game.seen["size"] == size)
        assert_tidy(game.seen)
    game.press("y u " * 40 + "z", "not a valid key")
    assert game.press("y u", "Undid left")["items"] == before["items"]


@pytest.mark.parametrize("ending", ["close", "interrupt", "ctrl+c"])
def test_leaving_in_mid_animation_is_quiet(launch, ending):
    game = launch("--size", 4)
    game.do("key", "p", "Left", "Up", "Right")
    if ending == "close":
        run(["wmctrl", "-c", "turtle2048"], env=game.env)
    elif ending == "interrupt":
        game.process.send_signal(signal.SIGINT)
    else:
        game.do("key", ending)
    game.leaves_quietly()


def test_with_no_input_it_opens_on_the_menu_whatever_turtle_cfg_says(launch):
    Path("turtle.cfg").write_text("mode = logo\nwidth = wide\npencolor = nope\nlanguage = x\n")
    game = launch()
    assert "Continue" in game.words
    game.press("5 Return", "New game: 5x5")
    game.press("p plus plus plus plus", "Moved")
    game.press("p", "Autoplay is off")


def test_a_long_name_stays_in_its_place(launch):
    game = launch("--size", 4, "--seed", 3)
    game.press("Left Up Right Down Left Up Return " + "W space " * 10 + "Return r", "Highest")
    seen = game.press("Return W W", "at most 20")
    left, right = min(box for text, box in seen["texts"] if text.startswith("W W W"))[::2]
    assert (right - left) / seen["viewport"][0] < 0.3 * layout.STAGE.width


def test_a_long_path_is_shown_whole(launch, home, monkeypatch):
    folder = home.joinpath(*["a-long-folder-name"] * 4)
    monkeypatch.setenv("TURTLE2048_HOME", str(folder))
    game = launch("--size", 4)
    assert_tidy(game.press("e", "Exported"))
    assert str(folder) in "".join(game.words)


def test_the_wait_for_a_long_game_is_shown_in_the_player_s_theme(displays):
    code = (
        "from view.animated.window import *; window = Window(); window.show(Page(theme='dark'));"
        "window.show_progress(0.5); canvas = window.canvas; print(canvas['background'],"
        "[canvas.itemcget(i, 'text') for i in canvas.find_all() if canvas.type(i) == 'text'])"
    )
    env = {**os.environ, "DISPLAY": displays("1024x600", 96)}
    out = run([sys.executable, "-c", code], env=env, cwd=ROOT).stdout
    assert out.startswith(THEMES["dark"].page)
    assert "Loading the game: 50%" in out


def test_a_record_opens_on_its_review(launch):
    game = launch("replay", FIXTURES / "record-v1.txt")
    wait_until(lambda: any("Prospects" in text for text in game.words))
    assert_tidy(game.press("m", "Mistake 1"))


def test_random_events_through_the_window(displays):
    env = {**os.environ, "DISPLAY": displays("1024x600", 96)}
    result = run([sys.executable, TOOLS / "stress.py", "--window", "--events", 250], env=env)
    assert (result.returncode, result.stderr) == (0, "")
