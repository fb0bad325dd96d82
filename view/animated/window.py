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

FRAME_SECONDS = 1 / 60
"""The time from one picture to the next while something moves."""

MAX_SLEEP_SECONDS = 0.2
"""Python cannot handle Ctrl-C while Tk waits for input, so no wait is longer than this."""

WORK_PER_PAINT = 3
"""While a screen works, as in analysis, it gets this many times as long as each picture took."""

NOWHERE = (-1.0, -1.0)
"""The mouse's position while it is outside the window."""


class Window(Renderer):
    """A `Renderer` that shows a whole `Page`, and paints while it waits for an event.

    It inherits the opening and closing of the screen, and the queue of events. It replaces the
    drawing, because tracing each box with the pen is too slow for animation.

    Args:
        animated: False to show each move at once, with no sliding.
        place: Its size and place on the desktop, as passed to `remember` last time.
        remember: Called with the size and the place when the window closes.

    Raises:
        tkinter.TclError: If there is no display.
    """

    def __init__(
        self, animated: bool = True, place: str = "", remember: Callable[[str], None] | None = None
    ) -> None:
        self.root = desktop.hidden_root()  # shown only when it has its final size and place
        super().__init__()
        self.canvas = desktop.prepare_canvas(self.root)
        self._themes = {name: theme.converted(self._to_hex) for name, theme in THEMES.items()}
        desktop.place_window(self.root, place, self._themes["light"])
        self._pen = Pen(self.screen, self.canvas, self._themes["light"])
        self.screen.bgcolor(self._pen.theme.page)
        self._painter = Painter(self._pen)
        self._remember = remember
        self._frame = Page()
        self._layout = WIDE
        self._timeline = Timeline(animated)
        self._next_paint = 0.0
        self._changed = True
        self._mouse = NOWHERE
        self._last_clicked: Button | Event | None = None
        self._woken = tkinter.BooleanVar(self.root)
        self._input = Input(self.canvas, self.events, self._wake)
        self._listen()
        self.root.deiconify()
        self.root.update()

    def show(self, frame: Frame) -> None:
        """Keep a frame, for `next_event` to paint. A new move ends the last one's animation."""
        page = Page.of(frame)
        # The animation starts one frame in the past, so that the first picture shows a change.
        self._timeline.follow(self._frame, page, time.perf_counter() - FRAME_SECONDS)
        self._frame = page
        self._changed = True

    def next_event(self) -> Event:
        """Return the oldest event. Until there is one, paint whenever a picture is due."""
        timeout = self._frame.timing.pace
        deadline = math.inf if timeout is None else time.perf_counter() + timeout
        while True:
            now = time.perf_counter()
            if self._should_paint(now):
                self._paint()
            if not self.events:
                paint_at = self._next_paint if self._changed else math.inf
                self._sleep(min(deadline, paint_at))
            if event := self._take():
                self._next_paint = min(self._next_paint, now)  # paint its result without waiting
                return event
            if time.perf_counter() >= deadline:
                return TICK

    def show_progress(self, share: float) -> list[Event]:
        """Show how much of a long game has loaded, and return the events that are waiting."""
        self.show(self._frame.loading(share))
        self._paint()
        self.root.update()
        return [as_meant(event, self._frame) for event in self.events]

    def close(self) -> None:
        """Close the window, and restore the usual handling of Ctrl-C."""
        signal.signal(signal.SIGINT, self._usual_ctrl_c)
        place = self.root.geometry()
        super().close()
        if self._remember:
            self._remember(place)

    def _listen(self) -> None:
        self.canvas.bind("<Configure>", lambda event: self._resize(event.width, event.height))
        self.canvas.bind("<Motion>", lambda at: self._move_mouse(self._on_page(at.x, at.y)))
        self.canvas.bind("<Leave>", lambda _: self._move_mouse(NOWHERE))
        self._resize(self.canvas.winfo_width(), self.canvas.winfo_height())
        self.root.protocol("WM_DELETE_WINDOW", lambda: self._input.put(CLOSE))
        self.root.createcommand("::tk::mac::Quit", lambda: self._input.put(CLOSE))
        self._usual_ctrl_c = signal.signal(signal.SIGINT, self._on_ctrl_c)

    def _to_hex(self, colour: str) -> str:
        if len(colour) == 7 and colour.startswith("#"):  # asking Tk is slow
            return colour
        red, green, blue = self.root.winfo_rgb(colour)  # each from 0 to 255 * 257
        return f"#{red // 257:02x}{green // 257:02x}{blue // 257:02x}"

    def _on_ctrl_c(self, _: int, call: FrameType | None) -> None:
        if CLOSE in self.events:  # a second Ctrl-C: the game is stuck, so show where
            from traceback import print_stack

            print_stack(call)
            raise KeyboardInterrupt
        self.events.append(CLOSE)

    def _take(self) -> Event | None:
        while self.events:
            event: Event | None = self.events.pop(0)
            if isinstance(event, Click):
                event = self._click(event)
            if event:
                return as_meant(event, self._frame)
        return None

    def _click(self, click: Click) -> Event | None:
        """Return a click's event. Ignore a double click's second half if the button has changed."""
        point = self._on_page(click.x, click.y)
        event = self._layout.click(self._frame, *point)
        clicked = self._button_at(point) or event
        if click.double and clicked != self._last_clicked:
            return None
        self._last_clicked = clicked
        return event

    def _move_mouse(self, point: Point) -> None:
        is_clickable = self._layout.click(self._frame, *point) is not None
        self.canvas.configure(cursor="hand2" if is_clickable else "")
        if self._button_at(point) != self._button_at(self._mouse):
            self._changed = True
            self._wake()
        self._mouse = point

    def _button_at(self, point: Point) -> Button | None:
        return self._layout.button_at(self._frame, *point)

    def _on_page(self, x: int, y: int) -> Point:
        return self._pen.viewport.to_page(x, y)

    def _resize(self, width: int, height: int) -> None:
        self.canvas.configure(scrollregion=(0, 0, width, height))  # puts (0, 0) at the top left
        self._layout = layout_for(width, height)
        self._changed = True
        self._pen.viewport = Viewport.fitting(self._layout.whole, width, height)
        self._wake()

    def _should_paint(self, now: float) -> bool:
        """Waiting keys are handled before painting, unless the picture is two frames late."""
        if not self._changed or now < self._next_paint:
            return False
        if not self.events:
            return True
        is_late = now > self._next_paint + 2 * FRAME_SECONDS
        keys_are_piling_up = len(self.events) > 1
        return is_late and keys_are_piling_up

    def _paint(self) -> None:
        now = time.perf_counter()
        # Count from when this picture was due, so that the time spent drawing does not add up.
        on_time = now < self._next_paint + FRAME_SECONDS
        due = self._next_paint if on_time else now
        self._next_paint = due + FRAME_SECONDS
        moment = self._timeline.moment(now)
        self._changed = not moment.finished
        theme = self._themes[self._frame.common.theme]
        if theme is not self._pen.theme:
            self._pen.theme = theme
            self.screen.bgcolor(theme.page)
        self._painter.draw(self._frame, self._layout, moment, self._button_at(self._mouse))
        self.root.update_idletasks()
        is_working = self._frame.timing.pace == 0 and moment.finished
        if is_working:
            painted_at = time.perf_counter()
            painting_seconds = painted_at - now
            work_until = painted_at + WORK_PER_PAINT * painting_seconds
            self._next_paint = max(self._next_paint, work_until)

    def _sleep(self, until: float) -> None:
        """Wait until Tk has some input, or until a time."""
        seconds = min(until - time.perf_counter(), MAX_SLEEP_SECONDS)
        milliseconds = max(0, math.ceil(seconds * 1000))
        timer = self.root.after(milliseconds, self._wake)
        self.root.wait_variable(self._woken)
        self.root.after_cancel(timer)
        self.root.update()

    def _wake(self) -> None:
        self._woken.set(True)
