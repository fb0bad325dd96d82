"""Read a game from the app andstatus/game2048.

Its file is a run of JSON objects with no commas between them: a header, the one opening tile,
and then in turn a player's move and the tile that followed it. The app calls each a *ply*.
"""

import json
import math
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from model.board import Direction
from model.files.listed_game import ListedGame, NewTile
from model.play.history import Progress
from model.standard.game import BY_WORD
from model.words import excerpt

HEADING = re.compile(r'"org\.andstatus\.game2048:|"playersMoves"')
"""What marks a file as the app's."""

_TYPE = "org.andstatus.game2048:GameRecord:2"
_NOT_SPACE = re.compile(r"\S")
_LONGEST_HEADER, _LONGEST_PLY = 2**20, 2**16  # JSON takes many times its length in memory


def parse(text: str, progress: Progress | None = None) -> ListedGame:
    """Play through the game in a text. The score is worked out, as older files hold half of it.

    Raises:
        ValueError: With the cause, and the number of the move that is damaged.
    """
    objects = _Objects(text)
    size, final = _header(objects)
    with _reading("the opening"):
        opening = _new_tile(objects.take())
    game = ListedGame(size, size, [opening])
    reached = game.board.matrix == final
    while objects.any_left():
        with _reading(f"move {game.moves_made + 1}"):
            direction = _direction(objects.take())
            new = _new_tile(objects.take())
        game.add(direction, new)
        reached = reached or game.board.matrix == final  # moves that were undone may follow it
        if progress and game.moves_made % 1000 == 0:
            progress(objects.position / len(text))
    if not reached:
        raise ValueError(
            f"after move {game.moves_made}: the board is not the final one that the header gives, "
            "so the game is cut short or damaged"
        )
    return game


class _Objects:
    """The JSON objects in a text, taken from the front one at a time."""

    def __init__(self, text: str) -> None:
        self._text = text
        self.position = max(text.find("{"), 0)

    def any_left(self) -> bool:
        self._skip_spaces()
        return self.position < len(self._text)

    def take(self, longest: int = _LONGEST_PLY) -> Any:
        self._skip_spaces()
        ahead = self._text[self.position : self.position + longest]
        try:
            value, length = json.JSONDecoder().raw_decode(ahead)
        except (RecursionError, ValueError):
            raise ValueError("the game is cut short, or is not JSON") from None
        self.position += length
        return value

    def _skip_spaces(self) -> None:
        found = _NOT_SPACE.search(self._text, self.position)
        self.position = found.start() if found else len(self._text)


@contextmanager
def _reading(part: str) -> Iterator[None]:
    """Say which part of the game was being read when something was wrong or missing."""
    try:
        yield
    except ValueError as error:
        raise ValueError(f"{part}: {error}") from None
    except (AttributeError, LookupError, TypeError):
        raise ValueError(f"{part}: a part that every andstatus game has is missing") from None


def _header(objects: _Objects) -> tuple[int, tuple[tuple[int, ...], ...]]:
    """Return the size and the last position."""
    with _reading("the header"):
        header = objects.take(_LONGEST_HEADER)
        if "playersMoves" in header or header["type"] != _TYPE:
            version = "1" if "playersMoves" in header else header["type"].rpartition(":")[2]
            raise ValueError(f"only version 2 of an andstatus game is read, not {excerpt(version)}")
        tiles = [_tile(piece or 0) for piece in header["finalBoard"]["pieces"]]
        size = math.isqrt(len(tiles))
        if not tiles or size * size != len(tiles):
            raise ValueError(f"the board has {len(tiles)} cells, which make no square")
    rows = [tuple(tiles[start : start + size]) for start in range(0, len(tiles), size)]
    return size, tuple(rows)


def _direction(ply: Any) -> Direction:
    if ply.get("player") != "user" or ply["ply"] not in list(BY_WORD):
        raise ValueError(f"expected a move, but found {_kind(ply)}")
    return BY_WORD[ply["ply"]]


def _new_tile(ply: Any) -> NewTile:
    if ply.get("player") == "user" or _kind(ply) != "a new tile":
        raise ValueError(f"expected a new tile, but found {_kind(ply)}")
    first = ply["moves"][0]["first"]
    row, column = first["square"]["y"], first["square"]["x"]
    if not all(type(index) is int and abs(index) < 100 for index in (row, column)):
        raise ValueError("the new tile is not in a cell")
    return NewTile((row, column), _tile(first["piece"]))


def _kind(ply: Any) -> str:
    """Name a ply. One that loads a position, as going to a bookmark does, cannot be followed."""
    name = ply.get("ply") or ply["moves"][0].get("move", "place")
    return "a new tile" if name == "place" else f"a {excerpt(str(name))} ply"


def _tile(exponent: object) -> int:
    if type(exponent) is not int or exponent not in range(100):
        raise ValueError(f"{excerpt(str(exponent))} is not the exponent of a tile")
    return int(2**exponent) if exponent else 0
