"""Record `docs/images/` from the real window: `python tests/tools/record_demo.py`."""

import os
import subprocess
import sys
import tempfile
import time
from collections import Counter
from contextlib import contextmanager
from itertools import pairwise
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
sys.path[1:1] = [str(ROOT), str(ROOT / "tests")]

from display import virtual_display, wait_until
from environment import rerun_with, window_obstacle
from helpers import THREE_TURNS, casual_game

from model.coach import rank_moves
from model.files.record import format_record
from model.play.history import History
from model.rules import Rules
from model.session.session import Session
from model.store import Database, Store

IMAGES = ROOT / "docs" / "images"
SEED, LAST_MOVES = 11, 10


def xdotool(*words):
    return subprocess.run(["xdotool", *words], capture_output=True, text=True).stdout.strip()


@contextmanager
def window(*arguments):
    """Run the game, and return a function that photographs its window."""
    from PIL import ImageGrab

    with subprocess.Popen([sys.executable, ROOT / "main.py", *arguments]):
        wait_until(lambda: xdotool("getwindowfocus", "getwindowname") == "turtle2048")
        time.sleep(1.5)
        xdotool("getwindowfocus", "mousemove", "--window", "%1", "0", "0")
        x, y = (int(part.split(":")[1]) for part in xdotool("getmouselocation").split()[:2])
        size = xdotool("getwindowfocus", "getwindowgeometry").split()[-1]
        width, height = map(int, size.split("x"))
        try:
            yield lambda: ImageGrab.grab(
                (x, y, x + width, y + height), xdisplay=os.environ["DISPLAY"]
            )
        finally:
            xdotool("key", "q")


def press(keys, pause=1.0):
    xdotool("key", *keys.split())
    time.sleep(pause)


def save_game(home, history):
    store = Store(Database(home))
    Session(store, Rules()).begin(history)
    store.database.close()


def record_a_win(home):
    history = History(Rules(), SEED)
    while history.won_at is None:
        history.move(rank_moves(history.board)[0][0])
    save_game(home, history.copy(history.moves_made - LAST_MOVES))
    with window("--size", "4") as photograph:
        frames, times = [], []
        for move in [*map(history.move_at, range(-LAST_MOVES, 0)), *[None] * 5]:
            if move:
                press(move.value.title(), pause=0)
            until = time.monotonic() + 0.45
            while time.monotonic() < until:
                frames.append(photograph())
                times.append(time.monotonic())
                time.sleep(0.025)
    save_animation(frames, times)


def save_animation(frames, times):
    from PIL import Image

    areas = Counter()
    for frame in frames:
        areas.update({colour: area for area, colour in frame.getcolors(2**24)})
    palette = Image.new("P", (1, 1))
    palette.putpalette([level for colour, _ in areas.most_common(255) for level in colour])
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    pauses = [round((later - now) * 100) * 10 for now, later in pairwise(times)] + [1500]
    first.save(IMAGES / "play.gif", save_all=True, append_images=rest, duration=pauses, loop=0)


def record_a_loss(home):
    history = casual_game(THREE_TURNS)
    save_game(home, history.copy(294))  # the first turning point: the way back to a corner
    with window("--size", "4") as photograph:
        press("h", pause=2)
        photograph().save(IMAGES / "screenshot.png", optimize=True)
    (home / "game.txt").write_text(format_record(history), encoding="utf-8")
    with window("replay", home / "game.txt", "--theme", "dark") as photograph:
        time.sleep(10)  # for the coach to judge every move
        press("End")  # the verdict
        photograph().save(IMAGES / "review.png", optimize=True)


if __name__ == "__main__":
    rerun_with("tests/tools/requirements.txt")
    if obstacle := window_obstacle():
        sys.exit(f"Cannot record: {obstacle}")
    with (
        virtual_display("1280x720") as os.environ["DISPLAY"],
        tempfile.TemporaryDirectory() as home,
    ):
        os.environ["TURTLE2048_HOME"] = home
        record_a_win(Path(home))
        record_a_loss(Path(home))
