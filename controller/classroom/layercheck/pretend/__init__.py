"""A stand-in for tkinter, on which the real `turtle` runs with no display.

It is faithful for what the handout uses, and for the commonest additions. All the rest is faked,
and listed in `Desktop.faked`, so that a failure which follows is not held against the student.
"""

import sys
from functools import cache, partial
from types import ModuleType

from .desktop import Desktop, TclError
from .names import ANSWERS, CONSTANTS, STAR_NAMES, SUBMODULES
from .values import FIRST_VALUES, PretendVariable
from .widgets import PretendTk, PretendToplevel, PretendWidget

WINDOWS = {"Tk": PretendTk, "Toplevel": PretendToplevel, "Dialog": PretendToplevel}


def pretend_tkinter() -> Desktop:
    """Replace tkinter with a stand-in that needs no display, and return its `Desktop`.

    The next `import turtle` loads the real turtle, which then draws on the stand-in.
    """
    desktop = Desktop()
    look_up = cache(partial(stand_in_for, desktop))

    def add_module(name: str, star_names: list[str]) -> ModuleType:
        module = sys.modules[name] = ModuleType(name)
        vars(module).update(__getattr__=look_up, __all__=star_names)
        return module

    tkinter = add_module("tkinter", [*STAR_NAMES.split(), *CONSTANTS, *FIRST_VALUES])
    vars(tkinter).update(CONSTANTS, TclError=TclError, TkVersion=8.6)
    for name, star_names in SUBMODULES.items():
        setattr(tkinter, name, add_module(f"tkinter.{name}", star_names.split()))
    sys.modules.pop("turtle", None)
    return desktop


def stand_in_for(desktop: Desktop, name: str) -> object:
    """Return a constant, a class or a function of tkinter, as its name suggests."""
    if name.startswith("_"):
        raise AttributeError(name)
    if name.isupper():
        return CONSTANTS.get(name, name.lower())
    if name in FIRST_VALUES:
        attributes = {"desktop": desktop, "first_value": FIRST_VALUES[name]}
        return type(f"Pretend{name}", (PretendVariable,), attributes)
    if name[0].isupper() or name == "nametofont":
        parent = WINDOWS.get(name, PretendWidget)
        return type(f"Pretend{name}", (parent,), {"desktop": desktop})

    def function(*arguments: object, **options: object) -> object:
        desktop.fake(f"tkinter's {name}")
        return ANSWERS.get(name, "")

    return function
