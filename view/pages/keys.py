"""What a key means on keyboards other than the American one, in a window or in a terminal.

When the player types a name, the letter on a key matters. For a command, its position matters: on
a Russian keyboard, the key in W's position must move up. The current page decides which applies.
"""

import unicodedata
from dataclasses import dataclass

from view.frame import Event
from view.pages.page import Page

LETTER_ROWS = ("qwertyuiop", "asdfghjkl", "zxcvbnm")
"""The rows of letters on an American keyboard."""

KEYPAD = {"8": "up", "4": "left", "2": "down", "6": "right"}
"""The arrows that are printed on the keypad's digits."""

# A terminal reports only the character, so these list the most common layouts, in the order of
# LETTER_ROWS. A space stands for a key that types no letter.
_LAYOUTS = (
    ("йцукенгшщз", "фывапролд", "ячсмить"),  # Russian
    ("", " і", ""),  # Ukrainian, where it differs  # noqa: RUF001
    (" ςερτυθιοπ", "ασδφγηξκλ", "ζχψωβνμ"),  # Greek
    ("  קראטוןםפ", "שדגכעיחלך", "זסבהנמצ"),  # Hebrew
    ("ضصثقفغعهخح", "شسيبلاتنم", "ئءؤر ىة"),  # Arabic
)
_PLACES = {
    typed: letter
    for layout in _LAYOUTS
    for row, american_row in zip(layout, LETTER_ROWS)
    for typed, letter in zip(row, american_row)
    if typed != " "
}
_PLACES |= dict(zip("&é\"'(è_", "1234578"))  # French. Its 6 types "-", which is a command


@dataclass(frozen=True, kw_only=True)  # since a student may give `Event` more fields
class TwoWayKey(Event):
    """A key that has a second meaning, besides the character that it types.

    Attributes:
        command: The key in the same position on an American keyboard, or the arrow on a keypad.
    """

    command: str


def typed_key(character: str) -> Event:
    """Return the event for a character, when it is not known which key typed it.

    Examples:
        >>> typed_key("Ц"), typed_key("w")
        (TwoWayKey(key='Ц', command='w'), Event(key='w'))
    """
    place = _PLACES.get(character.lower()) or KEYPAD.get(character)
    return TwoWayKey(character, command=place) if place else Event(character)


def as_meant(event: Event, page: Page) -> Event:
    """Return the event with the meaning that a `TwoWayKey` has on a page.

    Examples:
        >>> as_meant(TwoWayKey("ц", command="w"), Page())
        Event(key='w')
        >>> as_meant(TwoWayKey("(", command="5"), Page())
        Event(key='5')
    """
    if not isinstance(event, TwoWayKey):
        return event
    # On a board the keypad's 8 is Up, and the French 6 is "-". Elsewhere they are digits.
    as_typed = event.key.isdigit() if page.board is None else event.command.isdigit()
    return Event(event.key if page.typing or as_typed else event.command)


def is_other_script(character: str) -> bool:
    """Return True for a letter, or an accent, of any alphabet but the Latin one.

    Examples:
        >>> [is_other_script(character) for character in "цé€"]
        [True, False, False]
    """
    letter = unicodedata.category(character)[0] in "LM"
    return letter and not unicodedata.name(character, "").startswith("LATIN")
