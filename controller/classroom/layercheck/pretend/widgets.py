"""One class that stands in for all of tkinter's: its windows, canvases, labels and the rest."""

import re
from functools import partial
from typing import Any

from .colours import is_a_colour
from .desktop import CLOSE, Desktop, Handler, TclError

FONT_STYLES = {"normal", "bold", "roman", "italic", "underline", "overstrike"}
MISSPELT_KEYS = {"Enter", "Esc", "Space", "enter", "esc", "escape", "return", "tab", "backspace"}
MISSPELT_KEYS |= {"left", "right", "up", "down"}

MEASURES = re.compile("winfo_(?!children).*|canvas[xy]|measure|metrics|width|height")
"""Matches the methods that return a length."""

ANY_LENGTH = 700


class Widget:
    """Stands in for every class of tkinter. A method that is not written here does nothing."""

    desktop: Desktop

    def __init__(self, *parents: object, **options: Any) -> None:
        self._number = next(self.desktop.numbers)
        self.desktop.items[self._number] = options
        if "command" in options and "text" in options:  # a button
            self.desktop.bindings[f"<Command-{options['text']}>"] = options["command"]

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        if name.startswith("create_"):
            return partial(self._create, name.removeprefix("create_"))
        if name in ("tk", "master"):
            return self
        answer = ANY_LENGTH if MEASURES.fullmatch(name) else ""
        return lambda *arguments, **options: answer

    def __getitem__(self, option: str) -> Any:
        return self.desktop.items.get(self._number, {}).get(option, ANY_LENGTH)

    def __setitem__(self, option: str, value: object) -> None:
        self.config(**{option: value})

    def _create(self, kind: str, *points: object, **options: object) -> int:
        if self.desktop.destroyed:
            raise TclError('invalid command name ".!canvas"')
        number = next(self.desktop.numbers)
        self.desktop.items[number] = {"kind": kind, "points": list(points)}
        self.itemconfig(number, **options)
        return number

    def find_withtag(self, wanted: object) -> list[int]:
        """Return the numbers of the drawn items that have this number or tag."""
        items = self.desktop.items
        if isinstance(wanted, int):
            return [wanted] if wanted in items else []
        drawn = [number for number in items if "kind" in items[number]]
        if wanted == "all":
            return drawn
        return [number for number in drawn if wanted in items[number].get("tags", ())]

    def find_all(self) -> list[int]:
        """Return the numbers of all the drawn items."""
        return self.find_withtag("all")

    def config(self, **options: object) -> None:
        """Set options of the widget itself."""
        self.itemconfig(self._number, **options)

    def itemconfig(self, wanted: object, **options: object) -> None:
        """Set options of some drawn items."""
        check_font(options.get("font"))
        for number in self.find_withtag(wanted):
            self.desktop.items[number].update(options)

    def coords(self, wanted: object, *points: object) -> Any:
        """Return where an item is, after moving it if there are new points."""
        for number in self.find_withtag(wanted):
            if points:
                self.desktop.items[number]["points"] = list(points)
            return self.desktop.items[number]["points"]
        return []

    def delete(self, *wanted: object) -> None:
        """Erase some drawn items."""
        for each in wanted:
            for number in self.find_withtag(each):
                del self.desktop.items[number]

    def type(self, number: int) -> Any:
        """Return the kind of an item, such as "line"."""
        return self.desktop.items[number]["kind"]

    def bbox(self, *wanted: object) -> tuple[int, int, int, int]:
        """Return a box, as if it lay around some items."""
        return 0, 0, 10, 10

    def set(self, value: object = "", *more: object) -> None:
        """Show a text, as a `StringVar` or the window's title does."""
        self.config(text=value)

    def winfo_toplevel(self) -> Any:
        """Return the main window."""
        return self.desktop.root or self

    def winfo_rgb(self, colour: str) -> tuple[int, int, int]:
        """Refuse a colour that Tk does not know. Turtle checks its colours in this way."""
        if not is_a_colour(colour):
            raise TclError(f'unknown color name "{colour}"')
        return 0, 0, 0

    def focus_force(self) -> None:
        """Start to listen for keys."""
        self.desktop.has_focus = True

    def bind(self, event: str, function: Handler | None = None, add: object = None) -> None:
        """Call a function at each event of a kind."""
        key = event[1:-1].partition("-")[2]
        if event.startswith("<Key") and key in MISSPELT_KEYS:
            raise TclError(f'bad event type or keysym "{key}"')
        self.desktop.bindings[event] = function
        if self is self.desktop.root and event not in (CLOSE, "<Configure>"):
            self.focus_force()  # the window itself hears keys without being asked to listen

    def bind_all(self, event: str, function: Handler | None = None, add: object = None) -> None:
        """Bind an event in every window."""
        self.winfo_toplevel().bind(event, function)

    def unbind(self, event: str, function: object = None) -> None:
        """Stop listening for an event."""
        self.desktop.bindings.pop(event, None)

    def after(self, milliseconds: int, function: Handler | None = None, *arguments: object) -> int:
        """Set a timer, and return its number."""
        number = next(self.desktop.numbers)
        if function:
            self.desktop.timers[number] = partial(function, *arguments)
        return number

    def after_cancel(self, number: int) -> None:
        """Cancel a timer."""
        self.desktop.timers.pop(number, None)

    def update(self, *variable: object) -> None:
        """Look for events."""
        if self.desktop.destroyed:
            raise TclError("application has been destroyed")
        self.desktop.on_update()

    def destroy(self) -> None:
        """Remove the widget, or close the window."""
        self.desktop.items.pop(self._number, None)
        if self is self.desktop.root:
            self.desktop.destroyed = True

    cget = __getitem__
    configure = config
    itemconfigure = itemconfig
    protocol = wm_protocol = bind
    title = wm_title = set
    focus = focus_set = focus_force
    mainloop = wait_variable = update


class Tk(Widget):
    """Stands in for the main window."""

    def __init__(self, *arguments: object, **options: object) -> None:
        super().__init__()
        if self.desktop.root is None or self.desktop.destroyed:
            self.desktop.root = self
            self.desktop.destroyed = False


def check_font(font: object) -> None:
    """Refuse a font such as `("Arial", 9.5)`, as Tk does."""
    if not isinstance(font, (tuple, list)) or len(font) < 2:
        return
    _, size, *styles = font
    if not re.fullmatch(r"-?\d+", str(size)):
        raise TclError(f'expected integer but got "{size}"')
    for style in " ".join(map(str, styles)).split():
        if style not in FONT_STYLES:
            raise TclError(f'unknown font style "{style}"')
