"""Choose between the two text views."""

import os
import sys
from contextlib import suppress

from view.pages.page import PageView


def open_text() -> PageView:
    """Return the full-screen view in a real terminal, and otherwise the line-by-line view."""
    # IDLE's console claims to be a terminal, but has no file descriptor.
    with suppress(OSError, ValueError):
        streams = (sys.stdin.fileno(), sys.stdout.fileno())
        if all(map(os.isatty, streams)) and os.environ.get("TERM") != "dumb":
            from view.terminal.full_screen import Terminal

            return Terminal()
    from view.terminal.lines import LineView

    return LineView()
