"""The real window under Xvfb, on a full 8x8: frames, keys, start-up, idling and leaks."""

import itertools
import os
import statistics
import subprocess
import sys
import threading
import time
from contextlib import closing
from pathlib import Path

from display import virtual_display, wait_for_event
from environment import ROOT, window_obstacle
from measuring import percentile, random_player, report, seconds

from controller.app.app import App
from model import Board, Direction
from model.play.history import History
from model.play.paths import Motion
from model.rules import Rules
from model.session.session import Session
from model.store import Database, Store
from view.animated import animation
from view.animated.geometry import Grid
from view.animated.layout import WIDE
from view.frame import Event
from view.pages.page import Page
from view.pages.theme import THEMES

# Each row is one run of equal pairs, so a move to the right shifts or merges every tile.
FULL = Board([[2 ** (1 + (row + column // 2) % 11) for column in range(8)] for row in range(8)])

_BARE = "import turtle; turtle.Screen().update(); import os; os._exit(0)"
_FIRST_FRAME = """
import os, sys
from view.animated import opening
opening._import_turtle()
from view.animated.window import Window
def paint(window, usual=Window._paint):
    usual(window)
    window.root.update()
    os._exit(0)
Window._paint = paint
sys.argv[1:] = ["--size", "8"]
import main
main.main()
"""


def window():
    if obstacle := window_obstacle():
        print(f"  skipped: {obstacle}")
        return
    with virtual_display() as os.environ["DISPLAY"]:
        _start_up()
        from view.animated.window import Window

        class Watched(Window):
            def _paint(self):
                super()._paint()
                self.root.winfo_pointerx()  # a round trip: the X server has now drawn it
                self.paints.append(time.perf_counter())

        for measure in (_frame_cost, _frame_rate, _keys, _idle, _leaks):
            with closing(Watched()) as view:
                view.paints = []
                wait_for_event(view, 0.3)
                measure(view)


def _game(view, saving=True):
    store = Store(Database(Path(os.environ["TURTLE2048_HOME"]) if saving else None))
    session = Session(store, Rules(8))
    session.begin(History(Rules(8), 1, FULL))
    return App(view, session)


def _step(game, key, wait):
    game.status = game.answer(Event(key))
    game.view.show(game.frame())
    wait_for_event(game.view, wait)


def _start_up():
    """Time both from a cold process to a picture, with bytecode cached as after a first run."""
    cache = os.path.join(os.environ["TURTLE2048_HOME"], "bytecode")
    env = {**os.environ, "PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": cache}

    def launch(code):
        return seconds(
            lambda: subprocess.check_call([sys.executable, "-c", code], cwd=ROOT, env=env)
        )

    rounds = [(launch(_FIRST_FRAME), launch(_BARE)) for _ in range(15)]
    ours, bare = map(statistics.median, zip(*rounds))
    report(
        "first frame against a bare turtle.Screen()",
        f"{ours * 1e3:.0f} ms, {ours / bare:.2f}x",
    )


def _frame_cost(view):
    """Draw the slide of a full board both ways: with the Painter, and with a clear and the pen."""
    import turtle

    after, motion = FULL.swipe("right"), Motion.of_move(FULL, Direction.RIGHT)
    pen = turtle.RawTurtle(view._paper.screen, undobuffersize=1, visible=False)

    def stamped(moment):
        view._painter.draw(Page(board=after), WIDE, animation.Moment(motion, moment))

    def traced(moment):
        pen.clear()
        scene, grid = animation.scene(after, motion, moment), Grid(WIDE.stage, 8)
        for sprites, down, across in (animation.Group(scene.resting), *scene.moving):
            for tile, row, column, _ in sprites:
                _trace(pen, view._paper.viewport, grid.cell(row + down, column + across), tile)

    def timed(draw, moment):
        return seconds(lambda: (draw(moment), view.root.update(), view.root.winfo_pointerx()))

    moments, stamps, traces = [animation.SLIDE * step / 7 for step in range(1, 7)], [], []
    for _ in range(40):  # by turns, so that a busy machine slows both alike
        pen.clear()
        view._painter.draw(Page(board=FULL), WIDE, animation.Moment())
        view.root.update()
        stamps.append(statistics.mean(timed(stamped, moment) for moment in moments))
        view._painter.draw(Page(board=Board([[0] * 8] * 8)), WIDE, animation.Moment())
        view.root.update()
        traces.append(statistics.mean(timed(traced, moment) for moment in moments))
    # A slide's first frame stamps the tiles, and the rest shift them. So take a slide's mean.
    ours, theirs = statistics.median(stamps), statistics.median(traces)
    figure = f"{ours * 1e3:.1f} ms, {ours / theirs:.2f}x"
    report("a frame against clearing and tracing with the pen", figure)


def _trace(pen, viewport, rect, tile):
    (x, y), side = viewport.to_pixels(rect.x, rect.y), rect.width * viewport.scale
    pen.penup()
    pen.goto(x + 4, -y)
    pen.color(THEMES["light"].tile(tile))
    pen.begin_fill()
    for _ in range(4):
        pen.forward(side - 8)
        pen.circle(-4, 90)
    pen.end_fill()
    pen.goto(x + side / 2, -y - side * 0.7)
    pen.color("black")
    pen.write(tile, align="center", font=("DejaVu Sans", -20, "bold"))


def _frame_rate(view):
    for saving in (False, True):
        game = _game(view, saving)
        view.paints.clear()
        for key in ["right", "u"] * 15:  # every tile moves, and the animation never ends
            _step(game, key, 0.25)
        rate = (len(view.paints) - 1) / (view.paints[-1] - view.paints[0])
        report(f"frames a second, {'saving' if saving else 'not saving'}", f"{rate:.1f}")


def _keys(view):
    """Press real keys from another process, and time each from its arrival to its picture."""
    game, arrivals, put = _game(view), [], view._input.put
    view._input.put = lambda event: (arrivals.append(time.perf_counter()), put(event))
    handled, handle = [], game.answer
    game.answer = lambda event: (handle(event), handled.append(time.perf_counter()))[0]
    keys = ["xdotool", "key", "--delay", "97", *["Right", "u"] * 100, "t", "q"]
    typist = threading.Thread(target=subprocess.run, args=(keys,))
    typist.start()
    game.start()
    typist.join()
    waits = [
        next(paint for paint in view.paints if paint > done) - arrived
        for arrived, done in zip(arrivals[:200], handled)
    ]
    figure = f"{percentile(waits, 0.95) * 1e3:.1f} ms, {len(handled)} of 202 keys"
    report("key to picture, 95th percentile", figure)


def _idle(view):
    _step(_game(view), "right", animation.WIN + 0.5)  # the full board is a won one
    used = time.process_time()
    wait_for_event(view, 10)
    report("CPU when idle", f"{(time.process_time() - used) / 10:.2%}")


def _leaks(view):
    game, player, counts = _game(view, saving=False), random_player(), []
    start = Page(board=FULL)
    for moves in (100, 10_000):
        for _ in itertools.repeat(None, moves):
            view._paint_at = 0  # paint every move, however fast they come
            _step(game, player(game.session.board).value, 0)
        view.show(start)
        wait_for_event(view, 0.1)
        counts.append(len(view.canvas.find_all()))
    report("canvas items before and after 10,000 moves", "{} and {}".format(*counts))
