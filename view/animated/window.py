"""The animated window: the core's `Renderer`, with faster drawing, the mouse and more keys."""

import math
import signal
import time
import tkinter
from collections.abc import Callable
from types import FrameType

from view.animated import desktop
from view.animated.animation import Timeline
from view.animated.geometry import Point, Viewport
from view.animated.layout import WIDE, layout_for
from view.animated.painter import Painter
from view.animated.pen import Pen
from view.animated.window_input import Click, Input
from view.frame import CLOSE, Event, Frame
from view.pages.keys import as_meant
from view.pages.page import TICK, Button, Page
from view.pages.theme import THEMES
from view.renderer import Renderer

FRAME = 1 / 60
"""The seconds from one picture to the next while something moves."""

LONGEST_NAP = 0.2
"""Tk cannot see Ctrl-C while it sleeps, so it never sleeps longer than this."""

NOWHERE = (-1.0, -1.0)
"""Where the mouse is said to be when it is outside the window."""


class Window(Renderer):
    """A `Renderer` that shows a whole `Page`, and paints while it waits for an event.

    The core opens and closes the screen, and owns the queue of events and the colours.
    The drawing is replaced, because tracing each box with the pen is too slow to animate.

    Args:
        animated: Whether tiles slide, or just appear where they belong.
        place: Its size and place on the desktop, as passed to `remember` last time.
        remember: Called with the size and the place when the window closes.

    Raises:
        tkinter.TclError: If there is no display.
    """

    def __init__(
        self, animated: bool = True, place: str = "", remember: Callable[[str], None] | None = None
    ) -> None:
        self.root = desktop.HiddenRoot()  # until it is ready, so that it never jumps about
        super().__init__()
        self.canvas = desktop.prepare_canvas(self.root)
        self._themes = {name: theme.converted(self._to_hex) for name, theme in THEMES.items()}
        desktop.place_window(self.root, place, self._themes["light"])
        self._pen = Pen(self.screen, self.canvas, self._themes["light"])
        self.screen.bgcolor(self._pen.theme.page)
        self._painter = Painter(self._pen)
        self._remember = remember
        self._frame, self._layout = Page(), WIDE
        self._timeline = Timeline(animated)
        self._paint_at, self._stale = 0.0, True
        self._mouse = NOWHERE
        self._last_clicked: Button | Event | None = None
        self._alarm = tkinter.BooleanVar(self.root)
        self._input = Input(self.canvas, self.events, self._wake)
        self._listen()
        self.root.deiconify()
        self.root.update()

    def show(self, frame: Frame) -> None:
        """Take the next frame. A new move cuts short the animation of the last."""
        page = Page.of(frame)
        # It starts one frame ago, so that the first picture already shows a change.
        self._timeline.follow(self._frame, page, time.perf_counter() - FRAME)
        self._frame, self._stale = page, True

    def next_event(self) -> Event:
        """Return the oldest event. Until there is one, paint whenever a picture is due."""
        timeout = self._frame.pace
        deadline = time.perf_counter() + (math.inf if timeout is None else timeout)
        while True:
            now = time.perf_counter()
            overdue = now > self._paint_at + 2 * FRAME and len(self.events) > 1
            if self._stale and now >= self._paint_at and (overdue or not self.events):
                self._paint()
            if not self.events:
                self._nap(min(deadline, self._paint_at) if self._stale else deadline)
            if event := self._take():
                return event
            if time.perf_counter() >= deadline:
                return TICK

    def show_progress(self, share: float) -> list[Event]:
        """Say how much of a long game has loaded, and return the events that are waiting."""
        self.show(self._frame.loading(share))
        self._paint()
        self.root.update()
        return [as_meant(event, self._frame) for event in self.events]

    def close(self) -> None:
        """Close the window, and give Ctrl-C its usual meaning again."""
        signal.signal(signal.SIGINT, self._interrupt)
        place = self.root.geometry()
        super().close()
        if self._remember:
            self._remember(place)

    def _listen(self) -> None:
        self.canvas.bind("<Configure>", lambda event: self._resize(event.width, event.height))
        self.canvas.bind("<Motion>", lambda event: self._point(self._on_page(event.x, event.y)))
        self.canvas.bind("<Leave>", lambda _: self._point(NOWHERE))
        self._resize(self.canvas.winfo_width(), self.canvas.winfo_height())
        self.root.protocol("WM_DELETE_WINDOW", lambda: self._input.put(CLOSE))
        self.root.createcommand("::tk::mac::Quit", lambda: self._input.put(CLOSE))
        self._interrupt = signal.signal(signal.SIGINT, self._on_ctrl_c)

    def _to_hex(self, colour: str) -> str:
        if len(colour) == 7 and colour.startswith("#"):  # asking the display takes a while
            return colour
        return "#" + bytes(level // 257 for level in self.root.winfo_rgb(colour)).hex()

    def _on_ctrl_c(self, _: int, call: FrameType | None) -> None:
        if CLOSE in self.events:  # the first was not answered, so show where the game is stuck
            from traceback import print_stack

            print_stack(call)
            raise KeyboardInterrupt
        self.events.append(CLOSE)

    def _take(self) -> Event | None:
        while self.events:
            item = self.events.pop(0)
            if event := self._click(item) if isinstance(item, Click) else item:
                return as_meant(event, self._frame)
        return None

    def _click(self, click: Click) -> Event | None:
        """Find what a click means. A double click never presses what its first half uncovered."""
        point = self._on_page(click.x, click.y)
        event = self._layout.click(self._frame, *point)
        clicked = self._button_at(point) or event
        if click.again and clicked != self._last_clicked:
            return None
        self._last_clicked = clicked
        return event

    def _point(self, point: Point) -> None:
        self.canvas.configure(cursor="hand2" if self._layout.click(self._frame, *point) else "")
        if self._button_at(point) != self._button_at(self._mouse):
            self._stale = True
            self._wake()
        self._mouse = point

    def _button_at(self, point: Point) -> Button | None:
        return self._layout.button_at(self._frame, *point)

    def _on_page(self, x: int, y: int) -> Point:
        return self._pen.viewport.to_page(x, y)

    def _resize(self, width: int, height: int) -> None:
        self.canvas.configure(scrollregion=(0, 0, width, height))  # turtle's (0, 0): the top left
        self._layout, self._stale = layout_for(width, height), True
        self._pen.viewport = Viewport.fitting(self._layout.whole, width, height)
        self._wake()

    def _paint(self) -> None:
        now = time.perf_counter()
        # Keep to a timetable: waiting a whole FRAME after each picture would lose its drawing time.
        self._paint_at = (self._paint_at if now < self._paint_at + FRAME else now) + FRAME
        moment = self._timeline.moment(now)
        self._stale = not moment.settled
        if (theme := self._themes[self._frame.theme]) is not self._pen.theme:
            self._pen.theme = theme
            self.screen.bgcolor(theme.page)
        self._painter.draw(self._frame, self._layout, moment, self._button_at(self._mouse))
        self.root.update_idletasks()
        if self._frame.pace == 0 and moment.settled:  # a busy screen keeps most of the time
            self._paint_at = max(self._paint_at, now + 4 * (time.perf_counter() - now))

    def _nap(self, until: float) -> None:
        """Let Tk deliver input until there is some, or until a moment."""
        seconds = max(0, min(until - time.perf_counter(), LONGEST_NAP))
        timer = self.root.after(math.ceil(seconds * 1000), self._wake)
        self.root.wait_variable(self._alarm)
        self.root.after_cancel(timer)
        self.root.update()

    def _wake(self) -> None:
        self._alarm.set(True)
