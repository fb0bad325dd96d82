"""What a player's name may be, and when two names are the same player."""

import unicodedata
from collections.abc import Iterable

from model.words import printable

LONGEST_NAME = 20
"""The most characters in a name."""

NO_NAME = "(no name)"
"""What a table shows for the player who has given no name."""


def checked_name(text: str) -> str:
    """Return text without its control characters. Raises `ValueError` if it is too long."""
    name = unicodedata.normalize("NFC", printable(text))
    if len(name) > LONGEST_NAME:
        raise ValueError(f"A name holds at most {LONGEST_NAME} characters")
    return name


def as_known(name: str, known: Iterable[str]) -> str:
    """Return the first known name that differs from this one only in capitals, or else this one.

    Examples:
        >>> as_known("ada", ["Bo", "Ada"]), as_known("Cy", ["Bo", "Ada"])
        ('Ada', 'Cy')
    """
    for other in known:
        if other.casefold() == name.casefold():
            return other
    return name


def other_spellings(names: Iterable[str]) -> dict[str, str]:
    """Map each name that differs only in capitals from an earlier one to the first such name.

    Examples:
        >>> other_spellings(["Ada", "Bo", "ada", "Ada", "ADA"])
        {'ada': 'Ada', 'ADA': 'Ada'}
    """
    first_spellings: dict[str, str] = {}
    others = {}
    for name in names:
        first = first_spellings.setdefault(name.casefold(), name)
        if name != first:
            others[name] = first
    return others
