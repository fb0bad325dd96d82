"""A board and a set of rules that no edit to the core can change.

They are subclasses so that they can be shown and compared like the core's own. But they override
every method that a saved game depends on.
"""

from collections.abc import Iterable
from random import Random

from model.board import Board, Cell, Direction
from model.rules import Rules
from model.standard import tiles
from model.standard.tiles import Matrix

SIZES = range(4, 9)
CHANCE_OF_TWO = 0.9
TURNS = {Direction.LEFT: 2, Direction.RIGHT: 0, Direction.UP: 1, Direction.DOWN: 3}


class StandardBoard(Board):
    """A board that moves by the standard rules. It equals a `Board` with the same three values."""

    def __init__(self, matrix: Matrix, score: int = 0, target: int = 2048) -> None:
        vars(self).update(matrix=matrix, score=score, target=target)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Board) and _board_values(self) == _board_values(other)

    def __hash__(self) -> int:
        return hash(_board_values(self))

    @property
    def max_tile(self) -> int:
        """The largest tile."""
        return max(map(max, self.matrix))

    @property
    def stuck(self) -> bool:
        """True if no move is left."""
        has_room = any(0 in row for row in self.matrix) and self.max_tile > 0
        return not has_room and not self.legal_moves()

    def swipe(self, direction: Direction | str) -> "StandardBoard":
        """Return the board after a move, before its new tile."""
        turns = TURNS[Direction(direction)]
        swiped, points = tiles.swipe(tiles.rotate(self.matrix, turns))
        return StandardBoard(tiles.rotate(swiped, -turns % 4), self.score + points, self.target)

    def place(self, cell: Cell, tile: int) -> "StandardBoard":
        """Return this board with a tile put in a cell."""
        rows = [list(row) for row in self.matrix]
        rows[cell[0]][cell[1]] = tile
        return StandardBoard(tuple(map(tuple, rows)), self.score, self.target)

    def empty_cells(self) -> list[Cell]:
        """Return the cells without a tile, row by row from the top left."""
        lines = range(len(self.matrix))
        return [(row, column) for row in lines for column in lines if not self.matrix[row][column]]

    def legal_moves(self) -> list[Direction]:
        """Return the directions that change the board."""
        return [move for move in TURNS if self.swipe(move).matrix != self.matrix]


class StandardRules(Rules):
    """A size, a target and a kind of new tile. It equals a `Rules` with the same three values.

    Any size can be held, so that a student's 3x3 game can be described. See `checked`.
    """

    def __init__(self, size: int = 4, target: int = 2048, twos_only: bool = False) -> None:
        vars(self).update(size=size, target=target, twos_only=bool(twos_only))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Rules) and rules_values(self) == rules_values(other)

    def __hash__(self) -> int:
        return hash(rules_values(self))

    @property
    def largest_tile(self) -> int:
        """The largest tile that there is room to build."""
        return (1 if self.twos_only else 2) << self.size**2

    def checked(self) -> "StandardRules":
        """Return these rules, or raise `ValueError` if no saved game or record may have them."""
        if self.size not in SIZES:
            raise ValueError(f"the size must be {SIZES[0]} to {SIZES[-1]}, not {self.size}")
        if not is_tile(self.target) or not 8 <= self.target <= self.largest_tile:
            limits = f"from 8 to {self.largest_tile} on {self.size}x{self.size}"
            raise ValueError(f"the target must be a power of two {limits}, not {self.target}")
        return self

    def opening(self, seed: int) -> Board:
        """Return the board that a game starts with."""
        empty = StandardBoard(((0,) * self.size,) * self.size, target=self.target)
        return self.spawn(self.spawn(empty, seed, -1), seed, 0)

    def spawn(self, board: Board, seed: int, turn: int) -> Board:
        """Return `board` with the new tile that follows move number `turn`."""
        dice, cells = Random(f"{seed}:{turn}"), board.empty_cells()
        cell = cells[int(dice.random() * len(cells))]
        return board.place(cell, 2 if self.twos_only or dice.random() < CHANCE_OF_TWO else 4)


def is_tile(value: object) -> bool:
    """Return True for 2, 4, 8 and so on."""
    return isinstance(value, int) and value >= 2 and value.bit_count() == 1


def checked_matrix(rows: Iterable[Iterable[int]]) -> Matrix:
    """Return the rows as tuples. Raise `ValueError` unless they are a square of tiles and 0s."""
    matrix = tuple(map(tuple, rows))
    for number, row in enumerate(matrix, 1):
        if len(row) != len(matrix):
            raise ValueError(f"not square: {len(matrix)} rows, but {len(row)} cells in a row")
        for place, tile in enumerate(row, 1):
            if tile != 0 and not is_tile(tile):
                raise ValueError(f"row {number}, cell {place}: {tile!r} is not 0, 2, 4, 8, ...")
    return matrix


def rules_values(rules: Rules) -> tuple[int, int, bool]:
    """Return the size, the target and `twos_only`, by which rules are compared and sorted."""
    return rules.size, rules.target, rules.twos_only


def resized(rules: Rules, size: int) -> Rules:
    """Return the same rules for another size, with the target lowered if it no longer fits.

    Examples:
        >>> print(resized(StandardRules(5, 2**20), 4))
        4x4, target 131072
    """
    largest = StandardRules(size, twos_only=rules.twos_only).largest_tile
    return StandardRules(size, min(rules.target, largest), rules.twos_only)


def _board_values(board: Board) -> tuple[Matrix, int, int]:
    return board.matrix, board.score, board.target
