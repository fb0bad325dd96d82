"""A stand-in for tkinter, on which the real `turtle` runs with no display."""

import sys
from types import ModuleType

from .desktop import Desktop, TclError
from .widgets import Tk, Widget

SUBMODULES = ["simpledialog", "messagebox", "filedialog", "colorchooser", "font", "ttk"]
SUBMODULES += ["constants"]
DIALOG_ANSWERS = {"askstring": "4", "askinteger": 4, "askfloat": 4.0, "families": ["Arial"]}
STAR_NAMES = "Tk TclError Toplevel Frame Canvas Label Button Entry Menu StringVar IntVar PhotoImage"
STAR_NAMES += " TOP BOTTOM LEFT RIGHT CENTER BOTH X Y N S E W NE NW SE SW END NORMAL DISABLED"


def pretend_tkinter() -> Desktop:
    """Replace tkinter with a stand-in that needs no display, and return its `Desktop`.

    The next `import turtle` loads the real turtle, which then draws on the stand-in.
    """
    desktop = Desktop()
    widget_class = type("Widget", (Widget,), {"desktop": desktop})
    tk_class = type("Tk", (Tk,), {"desktop": desktop})

    def look_up(name: str) -> object:
        if name.startswith("_"):
            raise AttributeError(name)
        if name.isupper():  # a constant, such as ROUND
            return name.lower()
        if name[0].isupper() or name == "nametofont":
            return widget_class
        answer = DIALOG_ANSWERS.get(name, "" if "file" in name else True)
        return lambda *arguments, **options: answer

    tkinter = sys.modules["tkinter"] = ModuleType("tkinter")
    vars(tkinter).update(
        __getattr__=look_up, Tk=tk_class, TclError=TclError, __all__=STAR_NAMES.split()
    )
    for name in SUBMODULES:
        module = sys.modules[f"tkinter.{name}"] = ModuleType(f"tkinter.{name}")
        vars(module).update(__getattr__=look_up)
        setattr(tkinter, name, module)
    sys.modules.pop("turtle", None)
    return desktop
