"""Translate between the full game's names for keys, and turtle's, which the core uses."""

import string

from view.renderer import KEYS

TURTLE_NAMES = {
    **{" ": "space", "enter": "return", "page up": "prior", "page down": "next"},
    **{"!": "exclam", '"': "quotedbl", "#": "numbersign", "$": "dollar", "%": "percent"},
    **{"&": "ampersand", "'": "apostrophe", "(": "parenleft", ")": "parenright"},
    **{"*": "asterisk", "+": "plus", ",": "comma", "-": "minus", ".": "period", "/": "slash"},
    **{":": "colon", ";": "semicolon", "<": "less", "=": "equal", ">": "greater"},
    **{"?": "question", "@": "at", "[": "bracketleft", "\\": "backslash", "]": "bracketright"},
    **{"_": "underscore", "{": "braceleft", "|": "bar", "}": "braceright"},
}
"""Turtle's name, in lower case, for each key that the full game calls something else."""

_FULL_NAMES = {name: key for key, name in TURTLE_NAMES.items()}
_USUAL = {"left", "right", "up", "down", "space", *string.ascii_lowercase, *string.digits}
_OTHERS = {"escape", "tab", "backspace", "delete", "insert", "home", "end"}
_FUNCTION_KEYS = {f"f{number}" for number in range(1, 13)}
_CORE_KEYS = {key.lower() for key in KEYS}


def core_name(key: str) -> str:
    """Return the name that the core's window would give a key.

    Examples:
        >>> core_name("N"), core_name(" ")
        ('n', 'space')
    """
    name = TURTLE_NAMES.get(key, "")
    return name if name in _CORE_KEYS else key.lower()


def full_name(name: str) -> str:
    """Return the full game's name for a key that the core has named."""
    return _FULL_NAMES.get(name, name)


def hears_the_core_s_keys() -> bool:
    """Tell whether the core's `KEYS` still has all the usual keys, and adds only known ones."""
    known = {*_USUAL, *_OTHERS, *_FUNCTION_KEYS, *TURTLE_NAMES, *_FULL_NAMES}
    return _USUAL <= _CORE_KEYS <= known
