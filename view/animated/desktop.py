"""Set the window's size, its place on the desktop, and its icon."""

import re
import tkinter
import turtle

from view.animated.geometry import Rect
from view.animated.layout import WIDE
from view.pages.theme import Theme

MIN_WINDOW_PIXELS = 320
"""The smallest width and height that the player can give the window."""


class HiddenRoot(turtle._Root):  # type: ignore[name-defined, misc]
    """A hidden window, with turtle's screen in it. Turtle has no public way to keep it hidden."""

    def __init__(self) -> None:
        tkinter.Tk.__init__(self, className="turtle2048")
        self.withdraw()
        turtle._Screen._root = self  # type: ignore[attr-defined]
        turtle.TurtleScreen._RUNNING = True  # type: ignore[attr-defined]  # as the core does
        turtle.Screen()


def hidden_root() -> HiddenRoot:
    """Start Tk with a hidden window, or return the one that an earlier call has made."""
    root = turtle._Screen._root  # type: ignore[attr-defined]
    if isinstance(root, HiddenRoot):
        return root
    if turtle_has_a_window():  # turtle has only one screen, and an earlier program has left it open
        turtle.bye()
    return HiddenRoot()


def close_hidden_root() -> None:
    """Close the game's window if it is open, and leave turtle ready for another program."""
    if isinstance(turtle._Screen._root, HiddenRoot):  # type: ignore[attr-defined]
        turtle.bye()
    turtle.TurtleScreen._RUNNING = True  # type: ignore[attr-defined]


def turtle_has_a_window() -> bool:
    """Tell whether turtle is in use. In Spyder, one process runs one program after another."""
    return turtle._Screen._root is not None  # type: ignore[attr-defined]


def prepare_canvas(root: tkinter.Tk) -> tkinter.Canvas:
    """Return turtle's canvas, after removing its border, its scroll bars and the core's keys."""
    root.unbind("<Configure>")
    _, canvas, *scroll_bars = root.winfo_children()  # the first is the frame around them
    assert isinstance(canvas, tkinter.Canvas)
    for scroll_bar in scroll_bars:
        scroll_bar.destroy()
    for key in canvas.bind():
        canvas.unbind(key)
    canvas.configure(borderwidth=0, highlightthickness=0, xscrollcommand="", yscrollcommand="")
    canvas.grid_configure(padx=0, pady=0)
    return canvas


def window_size(screen_width: int, screen_height: int, dpi: float) -> tuple[int, int]:
    """Choose a comfortable size that leaves room for a title bar and a task bar.

    Under X11 the "screen" is all the monitors together. The window grows only if the screen is
    both wider and taller than usual, so a second monitor does not make it too large for one.

    Examples:
        >>> window_size(1024, 600, dpi=96), window_size(3840, 2160, dpi=192)
        ((724, 522), (1892, 1364))
        >>> window_size(1920, 2160, dpi=96) == window_size(1920, 1080, dpi=96)
        True
    """
    _, _, width, height = WIDE.whole
    by_dpi = dpi / 96
    by_screen = min(screen_width / 1920, screen_height / 1200)
    wanted = 1.1 * max(by_dpi, by_screen, 1)
    largest_that_fits = min(0.96 * screen_width / width, 0.87 * screen_height / height)
    scale = min(wanted, largest_that_fits)
    return round(width * scale), round(height * scale)


def still_fits(place: str, desktop: Rect) -> bool:
    """Return True if a Tk geometry string is on the desktop. A monitor may have been unplugged.

    Examples:
        >>> desktop = Rect(0, 0, 1920, 1080)
        >>> still_fits("900x600+40+30", desktop), still_fits("900x600+2000+30", desktop)
        (True, False)
    """
    match = re.fullmatch(r"(\d{3,5})x(\d{3,5})\+(-?\d{1,5})\+(-?\d{1,5})", place, re.ASCII)
    if match is None:
        return False
    width, height, x, y = map(int, match.groups())
    allowed = desktop.inset(-40, -40)  # a window may hang a little over the edge
    return allowed.contains(x, y) and allowed.contains(x + width, y + height)


def place_window(root: tkinter.Tk, place: str, theme: Theme) -> None:
    """Put a window where it was last time, or in a default place. Set its title and its icon."""
    screen_width, screen_height = root.winfo_screenwidth(), root.winfo_screenheight()
    dpi = root.winfo_fpixels("1i")
    width, height = window_size(screen_width, screen_height, dpi)
    corner = root.winfo_vrootx(), root.winfo_vrooty()
    desktop = Rect(*corner, root.winfo_vrootwidth(), root.winfo_vrootheight())
    root.geometry(f"{width}x{height}+0+0")
    root.tk.call("wm", "positionfrom", root, "")  # forget where the core put it
    if still_fits(place, desktop):
        root.geometry(place)
    elif root.tk.call("tk", "windowingsystem") != "x11":  # pragma: no cover
        # Here the screen is the main monitor. Under X11 only the window manager knows
        # where each monitor is, so the choice is left to it.
        left = (screen_width - width) // 2
        top = (screen_height - height) // 4
        root.geometry(f"+{left}+{top}")
    root.title("turtle2048")
    root.minsize(MIN_WINDOW_PIXELS, MIN_WINDOW_PIXELS)
    root.iconphoto(False, _icon(root, theme))


def _icon(root: tkinter.Tk, theme: Theme) -> tkinter.PhotoImage:
    icon = tkinter.PhotoImage(master=root, width=32, height=32)
    icon.put(theme.board, to=(0, 0, 32, 32))
    corners = {2: (2, 2), 16: (17, 2), 256: (2, 17), 2048: (17, 17)}
    for tile, (x, y) in corners.items():
        icon.put(theme.tile(tile), to=(x, y, x + 13, y + 13))
    return icon
