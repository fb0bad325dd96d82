"""The moves of a game, kept as letters so that a million of them load at once."""

from collections.abc import Iterator, Sequence
from typing import overload

from model.board import Direction

BY_LETTER = {"L": Direction.LEFT, "R": Direction.RIGHT, "U": Direction.UP, "D": Direction.DOWN}
"""The direction that each of L, R, U and D stands for."""


class Moves(Sequence[Direction]):
    """Reads like a list of directions, but holds one byte for each.

    Attributes:
        letters: The initial of each move.

    Examples:
        >>> moves = Moves("LUD")
        >>> len(moves), moves[1].value, moves[:1] == [Direction.LEFT]
        (3, 'up', True)
    """

    def __init__(self, letters: str = "") -> None:
        self.letters = bytearray(letters, "ascii")

    def __len__(self) -> int:
        return len(self.letters)

    def __iter__(self) -> Iterator[Direction]:
        return (BY_LETTER[letter] for letter in self.letters.decode())

    @overload
    def __getitem__(self, index: int) -> Direction: ...

    @overload
    def __getitem__(self, index: slice) -> list[Direction]: ...

    def __getitem__(self, index: int | slice) -> Direction | list[Direction]:
        if isinstance(index, slice):
            return [BY_LETTER[letter] for letter in self.letters[index].decode()]
        return BY_LETTER[chr(self.letters[index])]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and list(self) == list(other)

    def __repr__(self) -> str:
        return f"Moves({self.letters.decode()!r})"

    def append(self, direction: Direction) -> None:
        """Add a move at the end."""
        self.letters.append(ord(direction.name[0]))
