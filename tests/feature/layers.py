"""A stand-in for tkinter."""

import itertools
import re
import sys
from types import ModuleType

# Part 4: a stand-in for tkinter, on which the real `turtle` runs with no display.

COLOURS = re.compile(
    r"#(?:[0-9a-f]{3}){1,4}|system\w+|(?:dark|light|medium|pale|deep|dim|hot|web|x11)?(?:"
    r"(?:alice|cadet|cornflower|dodger|midnight|navy|powder|royal|sky|slate|steel)?blue(?:violet)?|"
    r"(?:forest|lawn|lime|olive|sea|spring|yellow)?green(?:yellow)?|(?:slate)?gr[ae]y|"
    r"(?:antique|floral|ghost|navajo)?white(?:smoke)?|(?:rosy|saddle|sandy)?brown|"
    r"(?:indian|orange|violet)?red|gold(?:enrod(?:yellow)?)?|aqua(?:marine)?|azure|beige|bisque|"
    r"black|blanchedalmond|burlywood|chartreuse|chocolate|coral|cornsilk|crimson|cyan|firebrick|"
    r"fuchsia|gainsboro|honeydew|indigo|ivory|khaki|lavender(?:blush)?|lemonchiffon|lime|linen|"
    r"magenta|maroon|mintcream|mistyrose|moccasin|navy|oldlace|olive(?:drab)?|orange|orchid|"
    r"papayawhip|peachpuff|peru|pink|plum|(?:rebecca)?purple|salmon|seashell|sienna|silver|snow|"
    r"tan|teal|thistle|tomato|turquoise|violet|wheat|yellow)\d*"
)
"""Matches every colour that Tk knows, once it is in lower case and has no spaces."""

FONT_STYLES = {"normal", "bold", "roman", "italic", "underline", "overstrike"}
MISSPELT_KEYS = {"Enter", "Esc", "Space", "enter", "esc", "escape", "return", "tab", "backspace"}
MISSPELT_KEYS |= {"left", "right", "up", "down"}


class TclError(Exception):
    """What tkinter raises for a bad colour, font or key, or when the window has gone."""


class Desktop:
    """All that the pretend windows hold.

    Attributes:
        items: The options of each thing that is drawn, such as its "text", by its number.
        bindings: The function to call for each event, such as "<KeyPress-Left>".
        timers: The functions that are waiting for their time to come, by their numbers.
        on_update: Is called whenever the program lets the window look for events.
    """

    def __init__(self):
        self.items, self.bindings, self.timers = {}, {}, {}
        self.numbers = itertools.count(1)
        self.on_update = lambda: None
        self.destroyed = False

    def texts(self):
        """Return every piece of text that is on show."""
        return [str(item["text"]) for item in self.items.values() if "text" in item]


class Widget:
    """Stands in for every class of tkinter. A method that is not written here does nothing."""

    desktop = None

    def __init__(self, *parents, **options):
        self._number = next(self.desktop.numbers)
        self.desktop.items[self._number] = options

    def __getattr__(self, name):
        if name.startswith("_"):
            raise AttributeError(name)
        if name.startswith("create_"):
            return lambda *points, **options: self._create(name[7:], points, options)
        is_a_size = name.startswith("winfo_") or name in ("measure", "metrics", "width", "height")
        return self if name in ("tk", "master") else lambda *_, **__: 700 if is_a_size else ""

    def __getitem__(self, option):
        return self.desktop.items.get(self._number, {}).get(option, 700)

    def __setitem__(self, option, value):
        self.config(**{option: value})

    def _create(self, kind, points, options):
        if self.desktop.destroyed:
            raise TclError('invalid command name ".!canvas"')
        number = next(self.desktop.numbers)
        self.desktop.items[number] = {"kind": kind, "points": list(points)}
        self.itemconfig(number, **options)
        return number

    def _find(self, wanted):
        """Return the numbers of the drawn items that have this number or tag."""
        items = self.desktop.items
        if isinstance(wanted, int):
            return [wanted] if wanted in items else []
        drawn = (number for number in items if "kind" in items[number])
        return [n for n in drawn if wanted == "all" or wanted in items[n].get("tags", ())]

    def config(self, **options):
        self.itemconfig(self._number, **options)

    def itemconfig(self, wanted, **options):
        font = options.get("font")
        if isinstance(font, (tuple, list)) and len(font) > 1:
            if not re.fullmatch(r"-?\d+", str(font[1])):
                raise TclError(f'expected integer but got "{font[1]}"')
            for style in set(" ".join(map(str, font[2:])).split()) - FONT_STYLES:
                raise TclError(f'unknown font style "{style}"')
        for number in self._find(wanted):
            self.desktop.items[number].update(options)

    def coords(self, wanted, *points):
        for number in self._find(wanted):
            if points:
                self.desktop.items[number]["points"] = list(points)
            return self.desktop.items[number]["points"]
        return []

    def delete(self, *wanted):
        for number in [number for each in wanted for number in self._find(each)]:
            del self.desktop.items[number]

    def find_all(self):
        return self._find("all")

    def type(self, number):
        return self.desktop.items[number]["kind"]

    def bbox(self, *wanted):
        return 0, 0, 10, 10

    def winfo_toplevel(self):
        return self

    def winfo_rgb(self, colour):
        if not COLOURS.fullmatch(colour.lower().replace(" ", "")):
            raise TclError(f'unknown color name "{colour}"')
        return 0, 0, 0

    def bind(self, event, function=None, add=None):
        if event.startswith("<Key") and (key := event[1:-1].partition("-")[2]) in MISSPELT_KEYS:
            raise TclError(f'bad event type or keysym "{key}"')
        self.desktop.bindings[event] = function

    def unbind(self, event, function=None):
        self.desktop.bindings.pop(event, None)

    def after(self, milliseconds, function=None, *arguments):
        number = next(self.desktop.numbers)
        if function:
            self.desktop.timers[number] = lambda: function(*arguments)
        return number

    def after_cancel(self, number):
        self.desktop.timers.pop(number, None)

    def update(self, *variable):
        if self.desktop.destroyed:
            raise TclError("application has been destroyed")
        self.desktop.on_update()

    def destroy(self):
        if self.desktop.items.pop(self._number, {}).get("is_root"):
            self.desktop.destroyed = True

    cget, configure, itemconfigure, find_withtag = __getitem__, config, itemconfig, _find
    bind_all = protocol = wm_protocol = bind
    mainloop = wait_variable = update


def pretend_tkinter():
    """Replace tkinter with a stand-in that needs no display, and return its `Desktop`.

    The next `import turtle` loads the real turtle, which then draws on the stand-in.
    """
    desktop = Desktop()
    widget = type("Widget", (Widget,), {"desktop": desktop})

    class Tk(widget):
        def __init__(self, *arguments, **options):
            super().__init__(is_root=True)
            desktop.destroyed = False

    def look_up(name):
        if name.startswith("_"):
            raise AttributeError(name)
        if name.isupper():  # a constant, such as ROUND
            return name.lower()
        if name[0].isupper() or name == "nametofont":
            return widget
        return lambda *_, **__: {"askstring": "4", "families": ["Arial"]}.get(name, 4)  # a dialog

    tkinter = sys.modules["tkinter"] = ModuleType("tkinter")
    vars(tkinter).update(__getattr__=look_up, Tk=Tk, TclError=TclError, desktop=desktop)
    for name in ("simpledialog", "messagebox", "filedialog", "font", "ttk"):
        module = sys.modules[f"tkinter.{name}"] = ModuleType(f"tkinter.{name}")
        module.__getattr__ = look_up
        setattr(tkinter, name, module)
    sys.modules.pop("turtle", None)
    return desktop
