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

# This plays as `main.py` does, and exits as soon as the first picture has been drawn. It changes
# the window's class only once the game has imported it, so that it hides none of that time.
_FIRST_FRAME = """
import os, sys
import main
from view.animated import opening

def open_window(*arguments, usual=opening.open_window):
    window = usual(*arguments)
    paint = window._paint
    window._paint = lambda: (paint(), window.root.update(), os._exit(0))
    return window

opening.open_window = open_window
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
    """Time each start up to its picture, with bytecode cached as after a first run."""
    cache = os.path.join(os.environ["TURTLE2048_HOME"], "bytecode")
    env = {**os.environ, "PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": cache}

    def cold(*arguments):
        command = [sys.executable, "-c", *arguments]
        return seconds(lambda: subprocess.check_call(command, cwd=ROOT, env=env))

    def after_enter():
        pipes = dict.fromkeys(["stdin", "stdout"], subprocess.PIPE)
        command = [sys.executable, "-c", _FIRST_FRAME]
        with subprocess.Popen(command, cwd=ROOT, env=env, **pipes) as game:
            assert game.stdout.read(10) == b"Board size"
            time.sleep(0.5)  # a quick player's time to read the question
            taken = seconds(game.communicate, b"8\n")
        assert game.returncode == 0
        return taken

    rounds = [(cold(_FIRST_FRAME, "--size", "8"), after_enter(), cold(_BARE)) for _ in range(15)]
    with_size, from_enter, bare = map(statistics.median, zip(*rounds))
    for label, ours in (("first frame", with_size), ("Enter to first frame", from_enter)):
        report(
            f"{label} against a bare turtle.Screen()", f"{ours * 1e3:.0f} ms, {ours / bare:.2f}x"
        )


def _frame_cost(view):
    """Draw the slide of a full board both ways: with the Painter, and with a clear and the pen."""
    import turtle

    after, motion = FULL.swipe("right"), Motion.of_move(FULL, Direction.RIGHT)
    pen = turtle.RawTurtle(view.screen, undobuffersize=1, visible=False)

    def stamped(moment):
        view._painter.draw(Page(board=after), WIDE, animation.Moment(motion, moment))

    def traced(moment):
        pen.clear()
        grid = Grid(WIDE.main_area, 8)
        for tile, (row, column), _, (across, down) in animation.sprites(after, motion, moment):
            _trace(pen, view._pen.viewport, grid.cell(row + down, column + across), tile)

    def timed(draw, moment):
        return seconds(lambda: (draw(moment), view.root.update(), view.root.winfo_pointerx()))

    moments, stamps, traces = [animation.SLIDE_SECONDS * step / 7 for step in range(1, 7)], [], []
    for _ in range(40):  # by turns, so that a busy machine slows both alike
        pen.clear()
        view._painter.draw(Page(board=FULL), WIDE, animation.Moment())
        view.root.update()
        stamps.append(statistics.mean(timed(stamped, moment) for moment in moments))
        view._painter.draw(Page(board=Board([[0] * 8] * 8)), WIDE, animation.Moment())
        view.root.update()
        traces.append(statistics.mean(timed(traced, moment) for moment in moments))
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
    _step(_game(view), "right", animation.WIN_SECONDS + 0.5)  # the full board is a won one
    used = time.process_time()
    wait_for_event(view, 10)
    report("CPU when idle", f"{(time.process_time() - used) / 10:.2%}")


def _leaks(view):
    game, player, counts = _game(view, saving=False), random_player(), []
    start = Page(board=FULL)
    for moves in (100, 10_000):
        for _ in itertools.repeat(None, moves):
            view._next_paint = 0  # paint every move, however fast they come
            _step(game, player(game.session.board).value, 0)
        view.show(start)
        wait_for_event(view, 0.1)
        counts.append(len(view.canvas.find_all()))
    report("canvas items before and after 10,000 moves", "{} and {}".format(*counts))
