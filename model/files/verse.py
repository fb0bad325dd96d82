"""Read a game from 2048Verse: a heading such as `4x4-1_`, and then three characters to a move.

The format is that of 2048Verse/2048-replay-utils.
"""

import math
import re
import string
import unicodedata
from collections.abc import Iterator

from model.board import Direction
from model.files.listed_game import ListedGame, NewTile
from model.play.history import Progress

HEADING = re.compile(r"(?<!\w)(\d{1,2})x(\d{1,2})-[^\s_]{0,20}_")
"""The rows, the columns and the mode of play."""

_LATIN_1_LETTERS = "".join(chr(code) for code in range(0xC0, 0x100))
_ALPHABET = string.digits + string.ascii_letters + _LATIN_1_LETTERS + "¤¾"
_DIGITS = {character: digit for digit, character in enumerate(_ALPHABET)}
_MOVES = (Direction.UP, Direction.DOWN, Direction.LEFT, Direction.RIGHT)
_OPENING = 2  # the first entries are the opening tiles, not moves
_EMPTY_LINE = re.compile(r"\n[ \t\r>]*\n")
_SPACES_AND_QUOTING = re.compile(r'[ \t\r\n>"]+')
_NOT_UTF_8 = re.compile("[\udc80-\udcff]")  # how `text.decode` marks such a byte


def parse(text: str, progress: Progress | None = None) -> ListedGame:
    """Play through the game in a text that has a `HEADING`. It ends at an empty line.

    Raises:
        ValueError: With the cause, and the number of the move that is damaged.

    Examples:
        >>> parse("4x4-1_00000g00i").board.matrix[0]
        (4, 2, 0, 0)
    """
    _, rows, columns, rest, *more = HEADING.split(text, maxsplit=2)
    if more:
        raise ValueError("ambiguous: there is more than one game here; keep one to a file")
    paragraph = _EMPTY_LINE.split(rest, maxsplit=1)[0]
    if _NOT_UTF_8.search(paragraph):  # then all of it is Latin-1, even what looked like UTF-8
        paragraph = paragraph.encode("utf-8", "surrogateescape").decode("latin-1")
    body = _SPACES_AND_QUOTING.sub("", paragraph)
    body = unicodedata.normalize("NFC", body)
    game = ListedGame(int(rows), int(columns), _opening(body))
    count = math.ceil(len(body) / 3)
    for index in range(_OPENING, count):
        direction, new = _entry(body, index)
        game.add(direction, new)
        if progress and index % 1000 == 0:
            progress(index / count)
    return game


def _opening(body: str) -> Iterator[NewTile]:
    for index in range(_OPENING):
        _, new = _entry(body, index)
        yield new


def _entry(body: str, index: int) -> tuple[Direction, NewTile]:
    """Unpack three characters, which are one number in base 128."""
    characters = body[3 * index : 3 * index + 3]
    when = "the opening" if index < _OPENING else f"move {index - _OPENING + 1}"
    number = 0
    for character in characters:
        if character not in _DIGITS:
            raise ValueError(f"{when}: {character!r} has no place in a 2048Verse game")
        number = number * 128 + _DIGITS[character]
    if len(characters) < 3:
        raise ValueError(f"{when}: the game is cut short")
    # From the lowest bit: two for the move, two for the tile, three each for column and row.
    number, move = divmod(number, 4)
    number, tile_code = divmod(number, 4)
    number, column = divmod(number, 8)
    row = number % 8
    tile = 2 ** (tile_code + 1)
    return _MOVES[move], NewTile((row, column), tile)
