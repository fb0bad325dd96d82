"""Open the best view that this machine has. Nothing else imports the window."""

import ctypes
import importlib
import os
import sys
from contextlib import suppress
from pathlib import Path

from view.page import PageView
from view.terminal.lines import LineView


class NoWindowError(Exception):
    """There can be no window. The message says why, and how to get one."""


def open_window(animated: bool) -> PageView:
    """Open the turtle window, or raise `NoWindowError`."""
    try:
        import tkinter

        _import_turtle()
    except ImportError as error:
        remedy = {
            "win32": "run Python's installer again and tick 'tcl/tk and IDLE'",
            "darwin": "install it (brew install python-tk)",
        }.get(sys.platform, "install it (sudo apt install python3-tk)")
        raise NoWindowError(f"This Python has no tkinter: for the window, {remedy}.") from error
    from view.animated.window import Window

    if sys.platform == "win32":  # pragma: no cover - else Windows blurs a dense screen
        with suppress(AttributeError, OSError):
            ctypes.windll.shcore.SetProcessDpiAwareness(1)
    try:
        return Window(animated)
    except tkinter.TclError as error:
        if "display" not in str(error).lower():
            cause = str(error).splitlines()[0]
            raise NoWindowError(f"Tk cannot start ({cause}): reinstall it.") from error
        remedy = "run this on a desktop or over ssh -X"
        raise NoWindowError(f"There is no display: for the window, {remedy}.") from error


def open_text() -> PageView:
    """Take over the terminal if there is one, or else read and print lines."""
    # IDLE's console claims to be a terminal, but has no file descriptor.
    with suppress(OSError, ValueError):
        streams = (sys.stdin.fileno(), sys.stdout.fileno())
        if all(map(os.isatty, streams)) and os.environ.get("TERM") != "dumb":
            from view.terminal.full_screen import Terminal

            return Terminal()
    return LineView()


def _import_turtle() -> None:
    """Import turtle from a folder without a `turtle.cfg`, which it would read and obey."""
    here = os.getcwd()
    os.chdir(Path(__file__).parent)
    try:
        importlib.import_module("turtle")
    finally:
        os.chdir(here)
