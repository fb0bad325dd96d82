"""Helpers for messages: count things, and make someone's text safe to print."""

import re

COLOUR_CODE = re.compile(r"\x1b\[[\d;]*m")
"""Matches an escape code that sets a terminal's colours."""

_JOINERS = "\u200c\u200d"  # invisible, but part of the spelling in Persian and Indic scripts


def printable(text: str) -> str:
    r"""Drop control characters, which a terminal would act on instead of showing.

    Examples:
        >>> printable("Zo\u00eb\x1b[2J")
        'Zoë[2J'
    """
    spaced = (" " if letter.isspace() else letter for letter in text)
    return "".join(letter for letter in spaced if letter.isprintable() or letter in _JOINERS)


def excerpt(text: str) -> str:
    """Quote a piece of someone's text in a message, shortened if it is long.

    Examples:
        >>> print(excerpt("x" * 50))
        'xxxxxxxxxxxxxxxxxxxx...'
    """
    return repr(text if len(text) <= 20 else text[:20] + "...")


def counted(count: int, noun: str) -> str:
    """Put a number before a noun.

    Examples:
        >>> counted(1, "move"), counted(1200, "move")
        ('1 move', '1,200 moves')
    """
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
