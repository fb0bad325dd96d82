"""The core alone in an empty folder: a real window, real keys, and what is on its canvas."""

import json
import math
import os
import signal
import subprocess
import sys
from contextlib import contextmanager
from itertools import combinations
from pathlib import Path
from typing import NamedTuple

import pytest
from display import virtual_display, wait_until
from environment import window_obstacle
from helpers import MAIN, NEARLY_LOST, NEARLY_WON, ROOT, copy_core, run

from view.pages.theme import contrast
from view.renderer import DARK

pytestmark = pytest.mark.skipif(bool(window_obstacle()), reason=window_obstacle())

SCREEN = (800, 600)
LOPSIDED = [[2, 4, 8, 16], [0, 32, 0, 64], [0, 0, 128, 256], [512, 0, 1024, 0]]


def every_tile(size):
    return [[2 ** (1 + (row * size + n) % 17) for n in range(size)] for row in range(size)]


class Item(NamedTuple):
    text: str | None
    colour: str
    box: list[float]

    @property
    def width(self):
        return self.box[2] - self.box[0]

    @property
    def height(self):
        return self.box[3] - self.box[1]

    @property
    def middle(self):
        return (self.box[0] + self.box[2]) / 2, (self.box[1] + self.box[3]) / 2

    def holds(self, other):
        (left, top, right, bottom), inner = self.box, other.box
        return left <= inner[0] and top <= inner[1] and inner[2] <= right and inner[3] <= bottom


class Picture:
    """What a player would see, worked out from the canvas alone."""

    def __init__(self, items, size, drawing):
        self.drawing = drawing
        self.window = Item(None, "", [0, 0, *size])
        self.items = [Item(*item) for item in items]
        self.texts = [item for item in self.items if item.text]
        self.board, *others = sorted(
            (item for item in self.items if item.text is None), key=lambda item: -item.height
        )
        self.cells = [item for item in others if self.board.holds(item)]
        self.cells.sort(key=lambda cell: (round(cell.box[1]), cell.box[0]))
        (self.strip,) = (item for item in others if item not in self.cells)
        self.captions = [item for item in self.texts if not self.board.holds(item)]
        self.words = [item.text for item in self.captions]

    def label(self, cell):
        return next((text for text in self.texts if cell.holds(text)), None)

    @property
    def rows(self):
        tiles = [int(label.text) if (label := self.label(cell)) else 0 for cell in self.cells]
        size = math.isqrt(len(tiles))
        return [tiles[start : start + size] for start in range(0, len(tiles), size)]


class Window:
    def __init__(self, process, env):
        self.process, self.env = process, env
        self.first = self.look()
        wait_until(lambda: self.do("getwindowfocus", "getwindowname") == "2048")

    def do(self, *words):
        return run(["xdotool", *words], env=self.env).stdout.strip()

    def look(self):
        return Picture(**json.loads(next(line for line in self.process.stdout if line[0] == "{")))

    def press(self, key):
        self.do("key", key)
        return self.look()

    def ending(self):
        return self.process.wait(30), self.process.stderr.read()


@pytest.fixture(scope="module")
def display():
    with virtual_display("{}x{}".format(*SCREEN)) as name:
        yield name


@pytest.fixture(scope="module")
def launch(display, tmp_path_factory):
    core = tmp_path_factory.mktemp("core")
    copy_core(core)

    @contextmanager
    def launcher(*boards, typed="4\n", folder=core, arguments=()):
        env = {**os.environ, "DISPLAY": display}
        probe = [sys.executable, ROOT / "tests/tools/core_probe.py", json.dumps(boards), *arguments]
        pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
        with subprocess.Popen(probe, cwd=folder, env=env, text=True, **pipes) as process:
            try:
                process.stdin.write(typed)
                process.stdin.close()
                yield Window(process, env)
            finally:
                process.kill()

    return launcher


@pytest.fixture(scope="module")
def pictures(launch):
    """Look at several boards in one run: each N starts a game on the next."""
    boards = [(LOPSIDED, 1234), (NEARLY_WON, 0), (NEARLY_LOST, 0)]
    with launch(*boards, *((every_tile(size), 3932100) for size in range(4, 9))) as window:
        seen = {"lopsided": window.first}
        for name in ("won", "lost"):
            window.press("n")
            seen[name] = window.press("Left")
        return seen | {size: window.press("n") for size in range(4, 9)}


def test_the_page_is_laid_out_as_designed(launch):
    with launch(([[2, 0], [0, 1024]], 0)) as window:
        assert window.first.window.box == [0, 0, 377, 480]
        assert window.first.drawing == [
            ["Arial -38 bold", "sw", -176.7, -189.0],  # the title
            ["Arial -19 bold", "se", 174.7, -196.5],  # the score
            [-175.7, -181.7, 175.7, -154.3],  # the strip behind the subtitle
            [-175.7, -145.7, 175.7, 205.7],  # the board
            [-158.6, -128.6, -8.6, 21.4],  # the 2, and its digit
            ["Arial -75 bold", "s", -84.6, -10.1],
            [8.6, -128.6, 158.6, 21.4],  # two empty cells
            [-158.6, 38.6, -8.6, 188.6],
            [8.6, 38.6, 158.6, 188.6],  # the 1024, and its digits
            ["Arial -47 bold", "s", 82.6, 140.8],
            ["Arial -13 bold", "s", -1.0, -160.5],  # the subtitle
            ["Arial -13 bold", "s", -1.0, 230.3],  # the status
        ]


def test_every_tile_is_drawn_in_its_own_cell(pictures):
    assert pictures["lopsided"].rows == LOPSIDED


def test_the_titles_the_score_and_the_status_show(pictures):
    assert pictures["lopsided"].words == [
        "2048",
        "Score: 1234",
        "Join the tiles, get to 2048!",
        "Arrows move, N restarts, Q quits",
    ]


def test_each_tile_has_a_colour_of_its_own(pictures):
    picture = pictures["lopsided"]
    assert len({cell.colour for cell in picture.cells} | {picture.board.colour}) == 10 + 2
    assert len({cell.colour for cell in pictures[4].cells}) == 16
    assert len({cell.colour for cell in pictures[5].cells} - {DARK}) == 17  # none falls back on it


def test_a_win_and_a_loss_show_in_words_and_in_colour(pictures):
    assert pictures["won"].words[2] == "You have won the game!"
    assert pictures["lost"].words[2] == "You have lost the game!"
    assert len({pictures[name].strip.colour for name in ("lopsided", "won", "lost")}) == 3


@pytest.mark.parametrize("size", range(4, 9))
def test_every_tile_is_legible(pictures, size):
    picture = pictures[size]
    assert picture.rows == every_tile(size)
    for cell in picture.cells:
        label = picture.label(cell)
        assert contrast(label.colour, cell.colour) >= 4.5
        assert label.height >= 9
        assert label.width > 0.6 * cell.width or label.height > 0.5 * cell.height
        assert label.middle == pytest.approx(cell.middle, abs=max(2, cell.width / 20))


@pytest.mark.parametrize("size", range(4, 9))
def test_the_cells_are_square_and_evenly_spaced(pictures, size):
    board, cells = pictures[size].board, pictures[size].cells
    side = cells[0].width
    gap = (board.width - size * side) / (size + 1)
    assert 0.08 * side < gap < 0.15 * side
    for number, cell in enumerate(cells):
        left = board.box[0] + gap + number % size * (side + gap)
        top = board.box[1] + gap + number // size * (side + gap)
        assert cell.box == pytest.approx([left, top, left + side, top + side], abs=0.01)


def test_the_window_fits_a_small_screen_and_the_board_fills_it(pictures):
    window, board = pictures[8].window, pictures[8].board
    assert 0.75 * SCREEN[1] < window.height < 0.85 * SCREEN[1]
    assert board.width > 0.9 * window.width
    assert board.middle[0] == pytest.approx(window.middle[0], abs=2)


def test_the_picture_fits_a_tall_screen_whatever_mode_turtle_is_set_to():
    copy_core(".")
    Path("turtle.cfg").write_text("mode = logo\n")
    probe = [sys.executable, ROOT / "tests/tools/core_probe.py", json.dumps([(LOPSIDED, 0)])]
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with virtual_display("540x960") as tall:
        env = {**os.environ, "DISPLAY": tall}
        with subprocess.Popen(probe, env=env, text=True, **pipes) as process:
            try:
                print(4, file=process.stdin, flush=True)
                picture = Window(process, env).first
            finally:
                process.kill()
    assert picture.rows == LOPSIDED
    assert picture.window.width < 540
    assert all(picture.window.holds(item) for item in picture.items)


@pytest.mark.parametrize("name", ["lopsided", 8])
def test_no_words_leave_the_window_or_run_into_anything(pictures, name):
    picture = pictures[name]
    title, score, subtitle, status = picture.captions
    assert all(picture.window.holds(item) for item in picture.items)
    assert picture.strip.holds(subtitle)
    assert subtitle.middle == pytest.approx(picture.strip.middle, abs=2)
    for one, other in combinations([title, score, picture.strip, picture.board, status], 2):
        (a, b, c, d), (e, f, g, h) = one.box, other.box
        assert c <= e or g <= a or d <= f or h <= b, (one, other)


def test_a_typed_size_plays_with_the_arrows_n_and_q(launch):
    with launch(typed="nine\n6\n") as window:
        assert len(window.first.cells) == 36
        for key in ("Left", "Up", "Right", "Down"):
            picture = window.press(key)
            assert picture.words[-1] in (f"Moved {key.lower()}", f"Cannot move {key.lower()}")
        assert sum(map(sum, picture.rows)) > sum(map(sum, window.first.rows))
        picture = window.press("N")
        assert (sum(row.count(0) for row in picture.rows), picture.words[-1]) == (34, "New game")
        window.do("key", "q")
        assert window.ending() == (0, "")


def test_fast_keys_are_answered_in_order(launch):
    with launch() as window:
        window.do("key", "--delay", 0, *"abcde")
        assert [window.look().words[-1][1] for _ in range(5)] == list("abcde")


def test_the_full_game_plays_the_core_with_basic(launch, home):
    with launch(folder=ROOT, arguments=["--basic"], typed="5\n") as window:
        assert len(window.first.cells) == 25
        run(["wmctrl", "-c", "2048"], env=window.env)
        assert (window.ending(), home.exists()) == ((0, ""), False)


def test_a_window_that_has_gone_counts_as_closed(display):
    code = """
from view.renderer import Renderer
renderer = Renderer()
renderer.screen.ontimer(renderer.screen.bye, 0)
print(renderer.next_event())
"""
    result = run([sys.executable, "-c", code], cwd=ROOT, env={**os.environ, "DISPLAY": display})
    assert (result.stdout, result.stderr) == ("Event(key='close window')\n", "")


def test_basic_plays_twice_in_one_process(display):
    """Spyder and IPython run a program again in the process that ran it before."""
    code = """
import main
from view.renderer import CLOSE, Renderer

def close_when_drawn(renderer, usual=Renderer.next_event):
    print("drawn")
    renderer.screen.ontimer(lambda: print("closed") or renderer.events.append(CLOSE), 20)
    return usual(renderer)

Renderer.next_event = close_when_drawn
main.main(), main.main()
"""
    env = {**os.environ, "DISPLAY": display}
    result = run([sys.executable, "-c", code, "--basic"], "4\n5\n", cwd=ROOT, env=env)
    assert (result.stdout, result.stderr) == ("Board size, 4 to 8: drawn\nclosed\n" * 2, "")


def test_ctrl_c_ends_the_game_quietly(launch):
    with launch() as window:
        window.process.send_signal(signal.SIGINT)
        assert window.ending() == (130, "")


@pytest.mark.parametrize(
    "typed, cause",
    [("4\n", "No window could open: no display name"), ("", "\nThe input ended before a size")],
)
def test_a_missing_display_or_size_gets_a_message(typed, cause):
    copy_core(".")
    result = run([sys.executable, "main.py"], typed)
    assert (result.returncode, result.stderr[: len(cause)]) == (1, cause)


def test_a_missing_tkinter_gets_a_message():
    copy_core(".")
    Path("lib").mkdir()
    Path("lib/tkinter.py").write_text("raise ImportError('No module named _tkinter')")
    result = run([sys.executable, "main.py"], "4\n", env={**os.environ, "PYTHONPATH": "lib"})
    assert (result.returncode, result.stderr) == (
        1,
        "No window could open: No module named _tkinter. The game needs tkinter and a desktop.\n",
    )


@pytest.mark.parametrize("arguments, typed", [([], "4\n"), (["--size", 4], "")])
def test_without_basic_it_is_the_full_game(arguments, typed):
    assert "Best: 0" in run([*MAIN, *arguments], typed).stdout
