"""Ask for the board size in the terminal."""

import re
import sys
from collections.abc import Callable

from model.rules import SIZES
from model.words import excerpt, printable
from view.pages.keys import as_meant, typed_key
from view.pages.page import Page

_SIZE = re.compile(r"(\d{1,3})(?:\s*[x\N{MULTIPLICATION SIGN}*]\s*\1)?", re.IGNORECASE)


def ask_size(default: int, meanwhile: Callable[[], None] | None = None) -> int | None:
    """Ask until the answer is a size, or Enter for the default. Return None for Q or Ctrl-C.

    `meanwhile` is work to do after the question is printed, while the player reads it.

    Raises:
        EOFError: If the input ends first.
    """
    question = f"Board size, {SIZES[0]} to {SIZES[-1]} (Enter for {default}): "
    while True:
        try:
            print(question, end="", flush=True)
            if meanwhile:
                meanwhile()
            line = sys.stdin.readline()
        except KeyboardInterrupt:
            print()
            return None
        if not line or not (sys.stdin.isatty() and sys.stdout.isatty()):
            print()  # no Enter was echoed
        if not line:
            raise EOFError
        answer = as_meant(typed_key(printable(line).strip()), Page()).key  # on any keyboard
        if answer.lower() in ("q", "quit"):
            return None
        if size := parse_size(answer or str(default)):
            return size
        sizes = " or ".join(filter(None, [", ".join(map(str, SIZES[:-1])), str(SIZES[-1])]))
        print(f"{excerpt(answer)} is not a size. Type {sizes}, or Q to quit.")


def parse_size(answer: str) -> int | None:
    """Read a size as people type it.

    Examples:
        >>> [parse_size(answer) for answer in ("5", "5 x 5", "4x5", "9", "4.5")]
        [5, 5, None, None, None]
    """
    match = _SIZE.fullmatch(answer)
    return int(match[1]) if match and int(match[1]) in SIZES else None
