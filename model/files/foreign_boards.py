"""Positions as other programs keep them: the original game's saved state, and position codes."""

import json
import re

from model.board import Board, to_matrix
from model.standard.game import SIZES

CODE_DIGITS = 16
"""The length of a position code: one hexadecimal digit for each cell of a 4x4 board."""

_CELLS = re.compile(r"""\bcells["']?\s*:\s*(?=\[)""")  # a key "cells", up to its list
_VALUE = re.compile(r"""\bvalue["']?\s*:""")
_CODE = re.compile(
    r"""
    (?: /p/                                  # in a link,
        | (?: ^ | [:=] ) [ \t>"'`]*          # or alone on a line, but for a label and quoting
        (?P<bracket> \[ )?
    )
    (?:0x)? (?P<digits> [0-9a-f]{12,} )
    (?: /?[?#)]\S*                           # the rest of the link,
        | [\]/"'`,.;]*                       # or punctuation
    )
    [ \t\r]* $
    """,
    re.IGNORECASE | re.MULTILINE | re.VERBOSE,
)


def saved_state(text: str) -> Board | None:
    """Read the `gameState` that the original game keeps in the browser, if the text holds one.

    Raises:
        ValueError: If it is damaged, or there are several.
    """
    text = text.replace('\\"', '"')  # a browser's console may copy it as a string
    starts = [match.end() for match in _CELLS.finditer(text)]
    if not starts or not _VALUE.search(text):
        return None
    if len(starts) > 1:
        raise ValueError(f"ambiguous: there are {len(starts)} saved games here; keep one to a file")
    try:
        columns, _ = json.JSONDecoder().raw_decode(text, starts[0])
        tiles = [_column(cells, x) for x, cells in enumerate(columns)]
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, column {error.colno}"
        raise ValueError(f"{where}: the saved game is cut short, or is not JSON") from None
    except (AttributeError, LookupError, RecursionError, TypeError, ValueError):
        raise ValueError(
            "the saved game is damaged: a cell has no value, or is out of place"
        ) from None
    if len(tiles) not in SIZES or any(len(column) != len(tiles) for column in tiles):
        raise ValueError("the saved game's grid is not a square of 4x4 to 8x8")
    rows = tuple(zip(*tiles))
    return Board(rows)


def position_code(text: str) -> Board | None:
    """Read the position code in a text, if it holds one.

    Each digit is an exponent, from the top left. A code in square brackets is TDL2048's,
    which starts at the bottom right.

    Raises:
        ValueError: If it has the wrong length, or there are several.

    Examples:
        >>> position_code("0x000000000001234b").matrix[3]
        (4, 8, 16, 2048)
        >>> position_code("[000000000001234b]").matrix[0]
        (2048, 16, 8, 4)
    """
    codes = set()
    for match in _CODE.finditer(text):
        digits = match["digits"].lower()
        codes.add(digits[::-1] if match["bracket"] else digits)
    if not codes:
        return None
    if len(codes) > 1:
        raise ValueError(f"ambiguous: there are {len(codes)} position codes; keep one to a file")
    code = codes.pop()
    if len(code) != CODE_DIGITS:
        raise ValueError(f"the position code has {len(code)} digits, but needs {CODE_DIGITS}")
    exponents = [int(digit, 16) for digit in code]
    tiles = [2**exponent if exponent else 0 for exponent in exponents]
    rows = [tiles[start : start + 4] for start in range(0, CODE_DIGITS, 4)]
    return Board(to_matrix(rows))


def _column(cells: list[dict[str, object] | None], x: int) -> list[int]:
    return [_tile(cell, x, y) for y, cell in enumerate(cells)]


def _tile(cell: dict[str, object] | None, x: int, y: int) -> int:
    """Return a cell's value, which `Board` will check."""
    if cell is None:
        return 0
    value = cell["value"]
    place = {"x": x, "y": y}
    if cell.get("position", place) != place or not isinstance(value, int):
        raise ValueError
    return value
