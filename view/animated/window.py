"""The turtle window as a `PageView`: it waits for events, and paints while it waits."""

import math
import signal
import time
import tkinter
import turtle

from model.paths import Motion
from view.animated import animation, layout
from view.animated.layout import Viewport
from view.animated.painter import Painter
from view.animated.pen import Paper
from view.animated.window_input import Click, Input
from view.frame import CLOSE, Event, Frame
from view.page import TICK, Page
from view.theme import THEMES

FRAME = 1 / 60
"""The seconds from one picture to the next while something moves."""

LONGEST_NAP = 0.2
"""Tk cannot see Ctrl-C while it sleeps, so it never sleeps longer than this."""


class Window:
    """A window with turtles in it.

    Args:
        animated: Whether tiles slide, or just appear where they belong.

    Raises:
        tkinter.TclError: If there is no display.
    """

    def __init__(self, animated: bool = True) -> None:
        self.root = tkinter.Tk(className="turtle2048")
        self.canvas = _furnish(self.root)
        screen = turtle.TurtleScreen(self.canvas, mode="standard", delay=0)
        screen.tracer(0)  # no turtle is to be seen crawling
        self._paper = Paper(screen, Viewport(1, 0, 0), THEMES["light"])
        self._painter = Painter(self._paper)
        self._animated = animated
        self._frame = Page()
        self._motion: Motion | None = None
        self._started = self._paint_at = 0.0
        self._stale = True
        self._alarm = tkinter.BooleanVar(self.root)
        self._input = Input(self.canvas, self._wake)
        self._listen()

    def show(self, frame: Frame) -> None:
        """Take the next frame. A new move cuts short the animation of the last."""
        frame = Page.of(frame)
        if frame.motion or frame.board != self._frame.board:
            self._motion = frame.motion if self._animated else None
            self._started = time.perf_counter() - FRAME  # so that the first picture shows a change
        self._frame, self._stale = frame, True

    def next_event(self) -> Event:
        """Give the oldest event. Until there is one, paint whenever a picture is due."""
        timeout = self._frame.pace
        deadline = time.perf_counter() + (float("inf") if timeout is None else timeout)
        while True:
            now = time.perf_counter()
            overdue = now > self._paint_at + 2 * FRAME and len(self._input.queue) > 1
            if self._stale and now >= self._paint_at and (overdue or not self._input.queue):
                self._paint()
            if not self._input.queue:
                self._nap(min(deadline, self._paint_at) if self._stale else deadline)
            if event := self._take():
                return event
            if time.perf_counter() >= deadline:
                return TICK

    def show_progress(self, share: float) -> None:
        """Say how much of a long game has loaded."""
        self.show(self._frame.loading(share))
        self._paint()
        self.root.update()

    def close(self) -> None:
        """Close the window, and give Ctrl-C its usual meaning again."""
        signal.signal(signal.SIGINT, self._interrupt)
        self.root.destroy()

    def _listen(self) -> None:
        self.canvas.bind("<Configure>", lambda event: self._resize(event.width, event.height))
        self.canvas.bind("<Motion>", lambda event: self._point(Click(event.x, event.y)))
        self._resize(int(self.canvas["width"]), int(self.canvas["height"]))
        self.root.protocol("WM_DELETE_WINDOW", lambda: self._input.put(CLOSE))
        self.root.createcommand("::tk::mac::Quit", lambda: self._input.put(CLOSE))
        self._interrupt = signal.signal(signal.SIGINT, self._on_ctrl_c)

    def _on_ctrl_c(self, *_: object) -> None:
        if CLOSE in self._input.queue:  # the first was not heard, so something is stuck
            raise KeyboardInterrupt
        self._input.queue.append(CLOSE)

    def _take(self) -> Event | None:
        while self._input.queue:
            item = self._input.queue.popleft()
            if event := self._meaning(item) if isinstance(item, Click) else item:
                return event
        return None

    def _meaning(self, click: Click) -> Event | None:
        return layout.click(self._frame, *self._paper.viewport.to_page(*click))

    def _point(self, at: Click) -> None:
        self.canvas.configure(cursor="hand2" if self._meaning(at) else "")

    def _resize(self, width: int, height: int) -> None:
        self.canvas.configure(scrollregion=(0, 0, width, height))  # turtle's (0, 0): the top left
        self._paper.viewport, self._stale = Viewport.fitting(width, height), True
        self._wake()

    def _paint(self) -> None:
        now = time.perf_counter()
        # Keep to a timetable: waiting a whole FRAME after each picture would lose its drawing time.
        self._paint_at = (self._paint_at if now < self._paint_at + FRAME else now) + FRAME
        if self._motion and now - self._started >= animation.duration(self._motion):
            self._motion = None
        self._stale = self._motion is not None
        self._paper.use_theme(THEMES[self._frame.theme])
        self._painter.draw(self._frame, self._motion, now - self._started)
        self.root.update_idletasks()

    def _nap(self, until: float) -> None:
        """Let Tk deliver input until there is some, or until a moment."""
        seconds = max(0, min(until - time.perf_counter(), LONGEST_NAP))
        timer = self.root.after(math.ceil(seconds * 1000), self._wake)
        self.root.wait_variable(self._alarm)
        self.root.after_cancel(timer)
        self.root.update()

    def _wake(self) -> None:
        self._alarm.set(True)


def _furnish(root: tkinter.Tk) -> tkinter.Canvas:
    """Give a window its title, a size that suits the screen, and a canvas that fills it."""
    screen_width, screen_height = root.winfo_screenwidth(), root.winfo_screenheight()
    width, height = layout.window_size(screen_width, screen_height, root.winfo_fpixels("1i"))
    root.title("turtle2048")
    root.minsize(width // 2, height // 2)
    root.geometry(f"+{(screen_width - width) // 2}+{(screen_height - height) // 4}")
    icon = tkinter.PhotoImage(master=root, width=32, height=32)
    icon.put(THEMES["light"].board, to=(0, 0, 32, 32))
    for tile, x, y in ((2, 2, 2), (8, 17, 2), (32, 2, 17), (2048, 17, 17)):
        icon.put(THEMES["light"].tile(tile), to=(x, y, x + 13, y + 13))
    root.iconphoto(False, icon)
    canvas = tkinter.Canvas(root, width=width, height=height, highlightthickness=0)
    canvas.pack(fill="both", expand=True)
    return canvas
