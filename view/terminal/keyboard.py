"""Read single keys from a terminal, on POSIX and on Windows."""

import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager

_KEY = re.compile(r"\x1b(?:\[\[?[0-?]*[ -/]*[@-~]|O.)|.", re.DOTALL)
_UNFINISHED = re.compile(r"\x1b(\[[0-?]*|O)?\Z")
_NAMES = {
    **{"\x1b": "escape", "\r": "enter", "\n": "enter", "\t": "tab"},
    **{"\x7f": "backspace", "\x08": "backspace"},
    **{"A": "up", "B": "down", "C": "right", "D": "left", "H": "home", "F": "end", "P": "f1"},
    **{"1~": "home", "7~": "home", "4~": "end", "8~": "end", "11~": "f1", "[A": "f1"},
    **{"5~": "page up", "6~": "page down", "Q": "f2", "12~": "f2", "[B": "f2", "M": "enter"},
    # Most terminals send Ctrl+Shift+Z as Ctrl+Z. The others send one of these.
    **dict.fromkeys(["122;6u", "90;6u", "27;6;90~"], "ctrl+shift+z"),
}


def split_keys(typed: str) -> list[str]:
    r"""Split the text that a terminal sent into keys, and return their names.

    Examples:
        >>> split_keys("n\x1b[A\x1b[1;2D\x1a\x1b")
        ['n', 'up', 'left', 'ctrl+z', 'escape']
    """
    return [_name(key) for key in _KEY.findall(typed)]


def _name(key: str) -> str:
    if len(key) > 1:  # an escape sequence, in which "1;2" and the like are modifiers
        return _NAMES.get(re.sub(r"^1;\d+", "", key[2:]), "that key")
    return _NAMES.get(key, f"ctrl+{chr(ord(key) + 96)}") if key < " " or key == "\x7f" else key


if sys.platform == "win32":  # pragma: no cover - coverage is measured on Linux
    import ctypes
    import msvcrt
    import time

    _SCAN_CODES = {"H": "A", "P": "B", "M": "C", "K": "D", "G": "H", "O": "F", ";": "P"}
    _SCAN_CODES |= {"I": "5~", "Q": "6~", "<": "Q"}

    @contextmanager
    def single_keys() -> Iterator[None]:
        """Turn on the console's escape codes. Windows needs no setting to give single keys."""
        kernel, mode = ctypes.windll.kernel32, ctypes.c_ulong()
        console = ctypes.c_void_p(msvcrt.get_osfhandle(sys.stdout.fileno()))
        kernel.GetConsoleMode(console, ctypes.byref(mode))
        if not kernel.SetConsoleMode(console, mode.value | 0x4):
            raise OSError("this console does not obey escape codes")
        try:
            yield
        finally:
            kernel.SetConsoleMode(console, mode)

    def read(timeout: float) -> str:
        """Return what was typed within `timeout` seconds, as a POSIX terminal would send it."""
        deadline = time.monotonic() + timeout
        while not msvcrt.kbhit():
            if time.monotonic() >= deadline:
                return ""
            time.sleep(0.01)
        key = msvcrt.getwch()
        if key in "\0\xe0":  # the first half of an arrow or a function key
            return "\x1b[" + _SCAN_CODES.get(msvcrt.getwch(), "~")
        return key

else:
    import codecs
    import os
    import select
    import termios
    from contextlib import suppress

    _decode = codecs.getincrementaldecoder("utf-8")("replace").decode

    @contextmanager
    def single_keys() -> Iterator[None]:
        """Make the terminal send each key at once, without echoing it. Restore it afterwards."""
        usual, changed = termios.tcgetattr(sys.stdin), termios.tcgetattr(sys.stdin)
        changed[0] &= ~termios.IXON  # or Ctrl+S would freeze the picture
        changed[3] &= ~(termios.ICANON | termios.ECHO | termios.IEXTEN)
        changed[6][termios.VMIN], changed[6][termios.VTIME] = 1, 0
        off = os.fpathconf(sys.stdin.fileno(), "PC_VDISABLE")
        changed[6][termios.VSUSP] = changed[6][termios.VQUIT] = off  # Ctrl+Z is undo here
        termios.tcsetattr(sys.stdin, termios.TCSANOW, changed)
        try:
            yield
        finally:
            with suppress(termios.error):  # the terminal may be gone
                termios.tcsetattr(sys.stdin, termios.TCSANOW, usual)

    def read(timeout: float) -> str:
        """Return what was typed within `timeout` seconds. Raises `EOFError` after a hang-up."""
        typed = ""
        while select.select([sys.stdin], [], [], timeout)[0]:
            data = os.read(sys.stdin.fileno(), 1024)
            if not data:
                raise EOFError
            typed += _decode(data)
            timeout = 0.05 if _UNFINISHED.search(typed) else 0  # an arrow's code starts with Esc
        return typed
