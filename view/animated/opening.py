"""Open the window, or explain why it cannot open. Text mode never imports the window."""

import importlib
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from view.pages.page import PageView
from view.renderer import NoWindowError


def preload() -> None:
    """Do the slow part of opening the window now, so that `open_window` is quick. Nothing shows."""
    with suppress(NoWindowError):  # `open_window` will raise it again
        _import_window()
        from view.animated.desktop import turtle_has_a_window

        # Only under X11 does a hidden window leave the keyboard with the terminal.
        if sys.platform not in ("darwin", "win32") and not turtle_has_a_window():
            _start_tk()


@contextmanager
def preloading_undone() -> Iterator[None]:
    """Afterwards, close a window that never came to be shown, or turtle would go on using it."""
    try:
        yield
    finally:
        if desktop := sys.modules.get("view.animated.desktop"):
            desktop.close_hidden_root()


def open_window(
    animated: bool, place: str = "", remember: Callable[[str], None] | None = None
) -> PageView:
    """Open the turtle window, with the arguments of `Window`, or raise `NoWindowError`."""
    _import_window()
    _start_tk()
    from view.animated.window import Window

    return Window(animated, place, remember)


def _import_window() -> None:
    try:
        import tkinter

        _import_turtle()
    except ImportError as error:
        remedy = {
            "win32": "run Python's installer again and tick 'tcl/tk and IDLE'",
            "darwin": "install it (brew install python-tk)",
        }.get(sys.platform, "install it (sudo apt install python3-tk)")
        raise NoWindowError(f"This Python has no tkinter: for the window, {remedy}.") from error
    if tkinter.TkVersion < 8.6:  # Apple's own Tk 8.5 raises nothing, but shows a black window
        remedy = "install Python from python.org"
        raise NoWindowError(f"Tk {tkinter.TkVersion} is too old: for the window, {remedy}.")
    importlib.import_module("view.animated.window")


def _start_tk() -> None:
    import tkinter

    from view.animated.desktop import hidden_root

    if sys.platform == "win32":  # pragma: no cover - or Windows blurs the picture at high DPI
        import ctypes

        with suppress(AttributeError, OSError):
            ctypes.windll.shcore.SetProcessDpiAwareness(1)
    try:
        hidden_root()
    except tkinter.TclError as error:
        if "display" not in str(error).lower():
            cause = str(error).splitlines()[0]
            raise NoWindowError(f"Tk cannot start ({cause}): reinstall it.") from error
        remedy = "run this on a desktop or over ssh -X"
        raise NoWindowError(f"There is no display: for the window, {remedy}.") from error


def _import_turtle() -> None:
    """Import turtle from this folder, since it would apply a `turtle.cfg` in the current one."""
    here = os.getcwd()
    os.chdir(Path(__file__).parent)
    try:
        importlib.import_module("turtle")
    finally:
        os.chdir(here)
