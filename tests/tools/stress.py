"""Throw seeded random keys, clicks and resizes at the real `App`.

    python tests/tools/stress.py --events 100000
    xvfb-run python tests/tools/stress.py --events 5000 --window

It fails if anything is raised, if the canvas or the memory keeps growing, or if the game
does not resume afterwards.
"""

import argparse
import gc
import sys
import tempfile
from collections import Counter
from contextlib import closing
from pathlib import Path
from random import Random

sys.path[:0] = map(str, list(Path(__file__).resolve().parents)[1:3])

from display import wait_for_event

from controller.app.app import App
from model.coach import heuristic, network, odds, search
from model.rules import Rules
from model.session.session import Session
from model.store import Database, Store
from view.animated import layout
from view.frame import CLOSE, Event
from view.pages.page import TICK, Page
from view.terminal.full_screen import screen_lines

ARROWS = ["left", "right", "up", "down"]
KEYS = [*ARROWS * 15, *["escape"] * 5, *"uuzé李"]
KEYSYMS = {"?": "question", "+": "plus", "-": "minus", " ": "space", "é": "z", "李": "z"}
KEYSYMS |= {"enter": "Return", "backspace": "BackSpace", "=": "equal"}
KEYSYMS |= {"page up": "Prior", "page down": "Next"}


class Monkey:
    """A view that invents its events. It draws each frame as text, on a terminal of any size."""

    def __init__(self, events, seed):
        self.dice, self.left = Random(seed), events
        self.frame, self.size = Page(), (80, 24)
        self.offered = ARROWS  # the keys of the screen on show

    def show(self, frame):
        self.frame = frame
        assert frame.status
        assert len(screen_lines(frame, *self.size)) <= self.size[1]

    def next_event(self):
        if self.frame.timing.pace is not None and self.dice.random() < 0.5:
            return TICK
        event = None
        while event in (None, TICK) and self.left:
            self.left -= 1
            event = self.invent()
        return CLOSE if event in (None, TICK) else event

    def invent(self):
        roll = self.dice.random()
        if roll < 0.02:
            return self.resize(self.dice.randint(1, 1000), self.dice.randint(1, 560))
        if roll < 0.12:
            x, y = (
                self.dice.uniform(0, layout.WIDE.whole.width),
                self.dice.uniform(0, layout.WIDE.whole.height),
            )
            return None if layout.WIDE.click(self.frame, x, y) == Event("q") else self.click(x, y)
        key = self.dice.choice(self.offered if roll < 0.5 else KEYS)
        rare = key in ("n", "e") and self.dice.random() < 0.9  # so that games get long
        return None if key == "q" or rare else self.press(key)

    def resize(self, width, height):
        self.size = width // 8 + 1, height // 12 + 1

    def click(self, x, y):
        return layout.WIDE.click(self.frame, x, y)

    def press(self, key):
        return Event(key)

    def show_progress(self, share):
        assert 0 <= share <= 1

    def close(self):
        pass


class WindowMonkey(Monkey):
    """The same, but every event goes through Tk, and every frame is painted."""

    def __init__(self, events, seed):
        from view.animated.window import Window

        super().__init__(events, seed)
        self.window = Window()
        self.window.root.report_callback_exception = lambda *error: sys.exit(repr(error))
        wait_for_event(self.window, 0.2)
        self.window.canvas.focus_force()
        self.items_at_start = self.items_on_a_bare_page()

    def items_on_a_bare_page(self):
        self.window.show(Page())
        self.window._paint()
        return len(self.window.canvas.find_all())

    def show(self, frame):
        self.frame = frame
        self.window.show(frame)
        self.window._paint()

    def resize(self, width, height):
        self.window.root.geometry(f"{width}x{height}")
        return wait_for_event(self.window, 0.02)

    def click(self, x, y):
        x, y = self.window._pen.viewport.to_pixels(x, y)
        if self.window._layout.click(self.frame, *self.window._on_page(x, y)) == Event("q"):
            return None
        self.window.canvas.event_generate("<ButtonPress-1>", x=x, y=y)
        self.window.canvas.event_generate(
            "<ButtonRelease-1>", x=x + self.dice.choice([0, 0, 50]), y=y
        )
        return wait_for_event(self.window, 0)

    def press(self, key):
        keysym = KEYSYMS.get(key) or (key.title() if len(key) > 1 else key)
        if not keysym.isalnum():  # a chord, or the name of a click
            return Event(key)
        self.window.canvas.focus_force()  # with no window manager, a resize can lose the focus
        self.window.canvas.event_generate("<KeyPress>", keysym=keysym)
        return wait_for_event(self.window, 0)

    def close(self):
        assert self.items_on_a_bare_page() == self.items_at_start, "the canvas leaks"
        self.window.close()


def live_objects():
    """Count what is alive, leaving out the caches, whose bounds a test checks."""
    for module in (search, heuristic, network, odds):
        for member in vars(module).values():
            getattr(member, "cache_clear", int)()
    gc.collect()
    return len(gc.get_objects())


def stress(view, folder):
    """Play, check that the game resumes, and give how often each screen was on show."""
    visits, events, alive = Counter(), view.left, []
    with closing(Database(folder)) as database:
        game = App(view, Session(Store(database), Rules(), seed=1))
        game.status = game.play.resume(Rules())
        make_frame = game.frame

        def frame():
            visits[type(game.stack.top).__name__] += 1
            view.offered = [key for action in game.stack.top.key_table() for key in action.keys]
            if view.left < events // 2 and not alive:
                alive.append(live_objects())
            return make_frame()

        game.frame = frame
        game.start()
        assert view.left == 0, "the game quit early"
        assert visits.total() > events / 2, "most events did not reach the game"
        assert not database.trouble
        assert live_objects() < alive[0] + 5000, "memory leaks"
    with closing(Database(folder)) as database:
        played, later = game.session.history, Session(Store(database), Rules())
        if game.session.game.is_practice:  # it is kept, but never resumed unasked
            later.reopen(game.session.game.id)
        elif not later.resume(played.rules):  # a finished game comes back with undo
            later.reopen(later.game.replaced)
        assert (later.board, later.history.moves) == (played.board, played.moves)
    return visits


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--events", type=int, default=100_000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--window", action="store_true")
    options = parser.parse_args()
    monkey = (WindowMonkey if options.window else Monkey)(options.events, options.seed)
    with tempfile.TemporaryDirectory() as home, closing(monkey):
        print(options.events, "events:", dict(stress(monkey, Path(home))))
