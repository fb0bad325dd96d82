"""The colours that Tk knows."""

import re
from functools import cache

COLOURS = re.compile(
    r"#(?:[0-9a-f]{3}){1,4}|system\w+|(?:dark|light|medium|pale|deep|dim|hot|web|x11)?(?:"
    r"(?:alice|cadet|cornflower|dodger|midnight|navy|powder|royal|sky|slate|steel)?blue(?:violet)?|"
    r"(?:forest|lawn|lime|olive|sea|spring|yellow)?green(?:yellow)?|(?:slate)?gr[ae]y|"
    r"(?:antique|floral|ghost|navajo)?white(?:smoke)?|(?:rosy|saddle|sandy)?brown|"
    r"(?:indian|orange|violet)?red|gold(?:enrod(?:yellow)?)?|aqua(?:marine)?|azure|beige|bisque|"
    r"black|blanchedalmond|burlywood|chartreuse|chocolate|coral|cornsilk|crimson|cyan|firebrick|"
    r"fuchsia|gainsboro|honeydew|indigo|ivory|khaki|lavender(?:blush)?|lemonchiffon|lime|linen|"
    r"magenta|maroon|mintcream|mistyrose|moccasin|navy|oldlace|olive(?:drab)?|orange|orchid|"
    r"papayawhip|peachpuff|peru|pink|plum|(?:rebecca)?purple|salmon|seashell|sienna|silver|snow|"
    r"tan|teal|thistle|tomato|turquoise|violet|wheat|yellow)\d*"
)
"""Matches every colour that Tk knows, once it is in lower case and has no spaces."""


@cache
def is_a_colour(text: str) -> bool:
    """Tell whether Tk takes a text as a colour.

    Examples:
        >>> is_a_colour("Light Blue"), is_a_colour("#faf8ef"), is_a_colour("golden")
        (True, True, False)
    """
    return bool(COLOURS.fullmatch(text.lower().replace(" ", "")))
