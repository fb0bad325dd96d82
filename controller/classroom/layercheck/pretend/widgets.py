"""One class that stands in for all of tkinter's widgets: its windows, canvases, labels and more.

A method that is written here behaves as Tk's does, as far as a game can tell. Any other does
nothing, and the desktop notes that it was faked.
"""

import re
import sys
from functools import partial
from typing import Any

from ..replacing import do_nothing
from .colours import is_a_colour
from .desktop import BUTTON, CLOSE, Desktop, Handler, TclError

FONT_STYLES = {"normal", "bold", "roman", "italic", "underline", "overstrike"}
MISSPELT_KEYS = {"Enter", "Esc", "Space", "enter", "esc", "escape", "return", "tab", "backspace"}
MISSPELT_KEYS |= {"left", "right", "up", "down"}

MEASURES = re.compile("winfo_(?!children).*|canvas[xy]|measure|metrics|width|height")
"""Matches the methods that return a length."""

ANY_LENGTH = 700
GREY = (30000, 30000, 30000)


class Anything:
    """Has every attribute, and can be called with any arguments."""

    def __getattr__(self, name: str) -> "Anything":
        return self

    def __call__(self, *arguments: object, **options: object) -> "Anything":
        """Do nothing."""
        return self


class PretendWidget:
    """Stands in for any widget. `pretend_tkinter` makes a subclass that has a `desktop`."""

    desktop: Desktop

    def __init__(self, master: Any = None, *more: object, **options: Any) -> None:
        self.master = master or self.desktop.root
        self._window: Any = getattr(self.master, "_window", None)
        self._number = next(self.desktop.numbers)
        self.desktop.items[self._number] = {}
        PretendWidget.config(self, options)  # a subclass's own `config` may not be ready yet

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        if name.startswith("create_"):
            return partial(self._create, name.removeprefix("create_"))
        self._fake(name)
        if name == "tk":
            return self
        answer = ANY_LENGTH if MEASURES.fullmatch(name) else ""
        return lambda *arguments, **options: answer

    def __getitem__(self, option: str) -> Any:
        options = self.desktop.items.get(self._number, {})
        if option not in options:
            self._fake("cget")
        return options.get(option, ANY_LENGTH)

    def __setitem__(self, option: str, value: object) -> None:
        self.config({option: value})

    def _fake(self, method: str) -> None:
        """Note that a method is only imitated, unless turtle, which copes with that, called it."""
        if sys._getframe(2).f_globals.get("__name__") != "turtle":
            self.desktop.fake(f"tkinter's {method}")

    # The widget itself.

    def config(self, cnf: object = None, **options: Any) -> None:
        """Set options, which may also come in a dictionary. A `command` makes it a button."""
        if isinstance(cnf, dict):
            options |= cnf
        elif cnf or not options:  # a question about the options, or the name of a style
            self.desktop.fake("tkinter's configure")
        self.itemconfig(self._number, **options)
        if callable(options.get("command")) and "text" in options:
            self.bind(f"{BUTTON}{options['text']}>", options["command"])

    def title(self, string: object = "") -> None:
        """Show a window's title."""
        self.config(text=string)

    def winfo_toplevel(self) -> Any:
        """Return the window that holds the widget."""
        return self._window or self

    def winfo_screenwidth(self) -> int:
        """Return the size of the screen."""
        return ANY_LENGTH

    def winfo_exists(self) -> bool:
        """Tell whether neither the widget nor its window has been destroyed."""
        return {self._number, self.winfo_toplevel()._number} <= self.desktop.items.keys()

    def winfo_rgb(self, color: str) -> tuple[int, int, int]:
        """Refuse a colour that Tk does not know, as turtle expects. Any other counts as grey."""
        if not is_a_colour(color):
            raise TclError(f'unknown color name "{color}"')
        return GREY

    def destroy(self) -> None:
        """Remove the widget, or close the window."""
        self.desktop.items.pop(self._number, None)
        self.desktop.bindings.pop(self, None)
        if self is self.desktop.root:
            self.desktop.destroyed = True

    # The items on a canvas.

    def _create(self, kind: str, *points: object, **options: Any) -> int:
        if self.desktop.destroyed:
            raise TclError('invalid command name ".!canvas"')
        number = next(self.desktop.numbers)
        self.desktop.items[number] = {"kind": kind, "points": list(points)}
        self.itemconfig(number, **options)
        return number

    def _find(self, wanted: object) -> list[int]:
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
        return self._find("all")

    def itemconfig(self, wanted: object, **options: Any) -> None:
        """Set options of some drawn items."""
        if "font" in options:
            check_font(options["font"])
        for number in self._find(wanted):
            self.desktop.items[number].update(options)

    def coords(self, wanted: object, *points: object) -> Any:
        """Return where an item is, after moving it if there are new points."""
        self._fake("coords")
        for number in self._find(wanted):
            if points:
                self.desktop.items[number]["points"] = list(points)
            return self.desktop.items[number]["points"]
        return []

    def delete(self, *wanted: object) -> None:
        """Erase some drawn items."""
        for each in wanted:
            for number in self._find(each):
                if "kind" in self.desktop.items[number]:  # an Entry's delete(1) is no such call
                    del self.desktop.items[number]

    def type(self, number: int) -> Any:
        """Return the kind of an item, such as "line"."""
        return self.desktop.items[number]["kind"]

    def bbox(self, *wanted: object) -> tuple[int, int, int, int]:
        """Return a box, as if it lay around some items."""
        self._fake("bbox")
        return 0, 0, 10, 10

    # Events.

    def focus_force(self) -> None:
        """Start to listen for keys."""
        self.desktop.listeners.add(self)

    def bind(self, sequence: str, func: Handler | None = None, add: object = None) -> None:
        """Call a function at each event of a kind. Only the main window gets any events."""
        key = sequence[1:-1].partition("-")[2]
        if sequence.startswith("<Key") and key in MISSPELT_KEYS:
            raise TclError(f'bad event type or keysym "{key}"')
        if self.winfo_toplevel() is not self.desktop.root:
            self.desktop.fake("a second window")
        elif func:
            bindings = self.desktop.bindings.setdefault(self, {})
            earlier = bindings.get(sequence, []) if add else []
            bindings[sequence] = [*earlier, func]

    def bind_all(self, sequence: str, func: Handler | None = None, add: object = None) -> None:
        """Bind an event in every window."""
        self.desktop.root.bind(sequence, func, add)

    def unbind(self, sequence: str, funcid: object = None) -> None:
        """Stop listening for an event."""
        self.desktop.bindings.get(self, {}).pop(sequence, None)

    def protocol(self, name: str, func: Handler | None = None) -> None:
        """Call a function when the window is closed."""
        if name == CLOSE:
            self.bind(CLOSE, func)

    def after(self, ms: object, func: Handler | None = None, *arguments: object) -> int:
        """Set a timer, and return its number. It goes off when the game next looks for events."""
        number = next(self.desktop.numbers)
        if func:
            self.desktop.fake("a timer")
            self.desktop.timers[number] = partial(func, *arguments)
        return number

    def after_idle(self, func: Handler, *arguments: object) -> int:
        """Set a timer with no delay."""
        return self.after(0, func, *arguments)

    def after_cancel(self, id: int) -> None:
        """Cancel a timer."""
        self.desktop.timers.pop(id, None)

    def update(self) -> None:
        """Look for events."""
        if self.desktop.destroyed:
            raise TclError("application has been destroyed")
        self.desktop.on_update()

    def mainloop(self, n: int = 0) -> None:
        """Look for events, but only once."""
        self.desktop.fake("tkinter's mainloop")
        self.update()

    def wait_variable(self, name: Any) -> None:
        """Look for events until a variable is set."""
        self.desktop.fake("tkinter's wait_variable")
        times_set = name.times_set
        for _ in range(1000):
            self.update()
            if name.times_set > times_set:
                break

    cget = __getitem__
    configure = config
    wm_title = title
    winfo_screenheight = winfo_screenwidth
    find_withtag = _find
    itemconfigure = itemconfig
    focus = focus_set = focus_force
    wm_protocol = protocol
    waitvar = wait_variable
    # These change only how things look.
    pack = grid = place = pack_forget = grid_forget = place_forget = do_nothing
    tag_raise = tag_lower = lift = resizable = minsize = update_idletasks = bell = do_nothing


class PretendToplevel(PretendWidget):
    """Stands in for a window beside the main one."""

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self._window = self


class PretendTk(PretendToplevel):
    """Stands in for `Tk`. The first is the main window, unless it has been hidden or closed."""

    def __init__(self, *arguments: object, **options: object) -> None:
        super().__init__()
        self._is_hidden = False
        root = self.desktop.root
        if root is None or root._is_hidden or self.desktop.destroyed:
            self.desktop.root = self
            self.desktop.destroyed = False

    def withdraw(self) -> None:
        """Hide the window."""
        self._is_hidden = True

    def deiconify(self) -> None:
        """Show the window again."""
        self._is_hidden = False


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
