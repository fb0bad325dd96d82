"""One cell of a board, in the many ways that people and programs write it."""

import re
from decimal import Decimal, InvalidOperation

from model.board import is_tile
from model.words import excerpt

MOST_DIGITS = 1000
"""The most digits in a tile."""

_DOTS_AND_DASHES = {".", "-", "_", "\N{EN DASH}", "\N{EM DASH}", "\N{MIDDLE DOT}"}
_EMPTY = {"", "none", "null", "nan", "<na>", *_DOTS_AND_DASHES}
_DECIMAL = re.compile(r"[-+]?\d+(\.\d*)?(e[-+]\d+)?", re.IGNORECASE)
_SHORTENED = re.compile(r"(\d{1,4})([kmgt])", re.IGNORECASE)
_POWER = re.compile(r"2(?:\^|\*\*)(\d{1,3})")
_THOUSANDS_MARK = "[,.' \xa0\u202f]"
_LARGE_TILES = [f"{2**power:,}".replace(",", _THOUSANDS_MARK) for power in range(10, 60)]
_ANY_LARGE_TILE = "|".join(_LARGE_TILES)
_GROUPED = re.compile(rf"(?<![\w.])(?:{_ANY_LARGE_TILE})(?![\w.])")  # not inside a longer number
_UNITS = {"k": 2**10, "m": 2**20, "g": 2**30, "t": 2**40}  # in a game of doubling, a k is 1024


def is_cell(field: str) -> bool:
    """Tell whether a field is a number or an empty cell, rather than a word."""
    return field.lower() in _EMPTY or is_number(field)


def is_number(field: str) -> bool:
    """Tell whether a field is a number, though perhaps not a tile."""
    return any(pattern.fullmatch(field) for pattern in (_DECIMAL, _SHORTENED, _POWER))


def to_tile(field: str) -> int:
    """Return the tile in a cell, or 0. Raise `ValueError` if its number is not a tile.

    Examples:
        >>> [to_tile(field) for field in (".", "8.0", "2.048e+03", "2k", "1M", "2^5")]
        [0, 8, 2048, 2048, 1048576, 32]
    """
    number = _value(field)
    tile = int(number)
    if tile != number or not (tile == 0 or is_tile(tile)):
        raise ValueError(f"{excerpt(field)} is not a tile, a power of two from 2 up")
    return tile


def join_thousands(line: str) -> str:
    """Remove the thousands separators from tiles such as 1,024.

    No tile ends in three digits that are a tile themselves, so two cells are never joined.

    Examples:
        >>> join_thousands("2,128,1,024 and 16 384")
        '2,128,1024 and 16384'
    """
    return _GROUPED.sub(lambda match: re.sub(r"\D", "", match[0]), line)


def _value(field: str) -> int | Decimal:
    if field.lower() in _EMPTY:
        return 0
    shortened = _SHORTENED.fullmatch(field)
    if shortened:
        digits, unit = shortened.groups()
        return int(digits) * _UNITS[unit.lower()]
    power = _POWER.fullmatch(field)
    if power:
        exponent = int(power[1])
        return int(2**exponent)
    try:
        if len(field) <= MOST_DIGITS and Decimal(field).adjusted() < MOST_DIGITS:
            return Decimal(field)
    except InvalidOperation:  # an exponent too large even to count with
        pass
    raise ValueError(f"the number has over {MOST_DIGITS} digits")
