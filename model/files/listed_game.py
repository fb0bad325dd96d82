"""A game from another program. It has no seed: its file lists every new tile."""

from collections.abc import Iterable
from typing import NamedTuple

from model.board import Cell, Direction
from model.play.history import History
from model.standard.game import SIZES, StandardBoard, StandardRules


class NewTile(NamedTuple):
    """A tile that appeared, and where."""

    cell: Cell
    tile: int


class ListedGame(History):
    """A history that can be replayed. It has no seed, so it cannot be saved or continued.

    An impossible move or tile raises `ValueError`, with the move's number.

    Examples:
        >>> game = ListedGame(4, 4, [NewTile((0, 0), 2), NewTile((0, 3), 2)])
        >>> game.add(Direction.LEFT, NewTile((0, 1), 2))
        >>> game.board.matrix[0], game.board.score
        ((4, 2, 0, 0), 4)
    """

    seeded = False

    def __init__(self, rows: int, columns: int, opening: Iterable[NewTile]) -> None:
        if rows != columns or rows not in SIZES:
            raise ValueError(f"the game is {rows}x{columns}, but only 4x4 to 8x8 can be played")
        empty_row = (0,) * columns
        board = StandardBoard((empty_row,) * rows)
        for new in opening:
            board = _place(board, new, "the opening")
        self._tiles: list[NewTile] = []
        super().__init__(StandardRules(rows), seed=0, start=board)

    def add(self, direction: Direction, new: NewTile) -> None:
        """Add a move to the end, with the tile that followed it."""
        self._tiles.append(new)
        if not self.move(direction):
            number = len(self._tiles)
            raise ValueError(f"move {number} ({direction.value}) is impossible: it moves no tile")

    def _spawn(self, swiped: StandardBoard, turn: int) -> StandardBoard:
        return _place(swiped, self._tiles[turn - 1], f"move {turn}")


def _place(board: StandardBoard, new: NewTile, when: str) -> StandardBoard:
    row, column = new.cell
    where = f"row {row + 1}, column {column + 1}"
    if new.tile not in (2, 4):
        raise ValueError(f"{when}: the new tile is not a 2 or a 4")
    if row not in range(board.size) or column not in range(board.size):
        raise ValueError(f"{when}: the new tile is off the board, in {where}")
    if board.matrix[row][column]:
        raise ValueError(f"{when}: the new tile falls on another, in {where}")
    return board.place(new.cell, new.tile)
