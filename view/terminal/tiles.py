"""Draw a board as coloured tiles, as large as the terminal has room for."""

import math
import os
import re
from functools import lru_cache, partial
from itertools import product

from model.board import Board, Cell
from view.pages.labels import tile_label
from view.pages.theme import Colour, Theme, channels, text_colour

MAX_TILE_WIDTH = 7
"""A tile's width in columns, if the terminal is wide enough."""

# A terminal's colours from number 16 on: 216 mixtures of red, green and blue, and then 24 greys.
_PALETTE = [
    *product((0, 95, 135, 175, 215, 255), repeat=3),
    *((n, n, n) for n in range(8, 240, 10)),
]
_NAMED = {
    **{"black": "#000000", "red": "#ff0000", "green": "#008000", "yellow": "#ffff00"},
    **{"blue": "#0000ff", "magenta": "#ff00ff", "cyan": "#00ffff", "white": "#ffffff"},
}


def least_width(board: Board) -> int:
    """Count the columns that a board needs, with its shortest labels and a gap between tiles."""
    longest = max(len(_label(tile, 0)) for row in board.matrix for tile in row)
    return board.size * (longest + 1) - 1


def tile_lines(
    board: Board, theme: Theme, room: int, row_height: int, marked: tuple[Cell, ...] = ()
) -> list[str]:
    """Draw a board in `room` columns, or in its `least_width`. Marked tiles get brackets.

    A row takes 4, 2 or 1 lines, with the gap under it. With 1 it is underlined in place of a gap.
    """
    width = min((max(room, least_width(board)) + 1) // board.size - 1, MAX_TILE_WIDTH)
    lines = []
    for number, row in enumerate(board.matrix):
        labels = [_label(tile, width).center(width) for tile in row]
        for column, label in enumerate(labels):
            if (number, column) in marked and label[0] == label[-1] == " ":
                labels[column] = f"[{label[1:-1]}]"
        if os.environ.get("NO_COLOR"):
            lines += [" ".join(labels), ""][:row_height]
            continue
        codes = [_codes(theme.tile(tile) if tile else theme.cell, row_height == 1) for tile in row]
        middle = " ".join(f"{code}{label}\x1b[0m" for code, label in zip(codes, labels))
        padding = " ".join(f"{code}{' ' * width}\x1b[0m" for code in codes)
        lines += {4: [padding, middle, padding, ""], 2: [middle, ""], 1: [middle]}[row_height]
    return lines if row_height == 1 else lines[:-1]


def _label(tile: int, width: int) -> str:
    """Return a tile's number. If that is too wide, give it in units of 1024, such as 16k."""
    label = tile_label(tile) if tile else "."
    return f"{tile >> 10}k" if len(label) > width and tile >= 1024 and label.isdigit() else label


@lru_cache(maxsize=256)
def _codes(colour: Colour, underlined: bool) -> str:
    """Return the escape codes that start bold text on a background of some colour."""
    if not re.fullmatch("#[0-9a-fA-F]{6}", colour):  # the core may use any of turtle's names
        colour = _NAMED.get(colour.lower(), "#808080")
    underline = "4;" if underlined else ""
    return f"\x1b[1;{underline}38;5;{_nearest(text_colour(colour))};48;5;{_nearest(colour)}m"


def _nearest(colour: Colour) -> int:
    """Return the number of the terminal's closest colour."""
    return 16 + _PALETTE.index(min(_PALETTE, key=partial(math.dist, channels(colour))))
