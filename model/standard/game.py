"""A board and a set of rules that no edit to the core can change.

They are subclasses so that they can be shown and compared like the core's own. But they override
every value and method that a saved game depends on.
"""

from collections.abc import Iterable
from random import Random

from model.board import Board, Cell, Direction, Status
from model.rules import Rules
from model.standard import tiles
from model.standard.tiles import Matrix

SIZES = range(4, 9)
CHANCE_OF_TWO = 0.9

# A saved move is one of these four letters, whatever a `Direction` is named and whatever its value.
DIRECTIONS = {"L": Direction.LEFT, "R": Direction.RIGHT, "U": Direction.UP, "D": Direction.DOWN}
LETTERS = {direction: letter for letter, direction in DIRECTIONS.items()}

_WORDS_BY_LETTER = {"L": "left", "R": "right", "U": "up", "D": "down"}
BY_WORD = {_WORDS_BY_LETTER[letter]: direction for letter, direction in DIRECTIONS.items()}
"""The direction for each word that is stored, whatever values a student has given `Direction`."""
WORDS = {direction: word for word, direction in BY_WORD.items()}

_TURNS_BY_LETTER = {"L": 2, "R": 0, "U": 1, "D": 3}
TURNS = {direction: _TURNS_BY_LETTER[letter] for letter, direction in DIRECTIONS.items()}


class StandardBoard(Board):
    """A board that moves by the standard rules. It equals a `Board` with the same three values."""

    matrix: Matrix = ()
    score: int = 0
    target: int = 2048

    def __init__(self, matrix: Matrix, score: int = 0, target: int = 2048) -> None:
        # `Board` is frozen, so it refuses `self.matrix = matrix`.
        object.__setattr__(self, "matrix", matrix)
        object.__setattr__(self, "score", score)
        object.__setattr__(self, "target", target)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Board) and _board_values(self) == _board_values(other)

    def __hash__(self) -> int:
        return hash(_board_values(self))

    @property
    def size(self) -> int:
        """The number of cells along a side."""
        return len(self.matrix)

    @property
    def max_tile(self) -> int:
        """The largest tile."""
        return max(max(row) for row in self.matrix)

    @property
    def stuck(self) -> bool:
        """True if no move is left."""
        has_gap = any(0 in row for row in self.matrix)
        if has_gap and self.max_tile > 0:
            return False
        return all(self.swipe_letter(letter).matrix == self.matrix for letter in DIRECTIONS)

    @property
    def status(self) -> Status:
        """Won once the target is reached. Otherwise lost when no move is left."""
        if self.max_tile >= self.target:
            return Status.WON
        return Status.LOST if self.stuck else Status.PLAYING

    def agrees_with(self, other: Board) -> bool:
        """Tell whether another board is equal, and also agrees on whether it is won or over."""
        return self == other and self.status == other.status and self.stuck == other.stuck

    def swipe(self, direction: Direction | str) -> "StandardBoard":
        """Return the board after a move, before its new tile."""
        return self.swipe_letter(LETTERS[Direction(direction)])

    def swipe_letter(self, letter: str) -> "StandardBoard":
        """Do the same for a move that is given as it is saved: L, R, U or D."""
        turns = _TURNS_BY_LETTER[letter]
        turned = tiles.rotate(self.matrix, turns)
        swiped, points = tiles.swipe(turned)
        turned_back = tiles.rotate(swiped, (4 - turns) % 4)
        return StandardBoard(turned_back, self.score + points, self.target)

    def place(self, cell: Cell, tile: int) -> "StandardBoard":
        """Return this board with a tile put in a cell."""
        row, column = cell
        rows = [list(line) for line in self.matrix]
        rows[row][column] = tile
        matrix = tuple(map(tuple, rows))
        return StandardBoard(matrix, self.score, self.target)

    def empty_cells(self) -> list[Cell]:
        """Return the cells without a tile, row by row from the top left."""
        cells = []
        for row, line in enumerate(self.matrix):
            for column, tile in enumerate(line):
                if tile == 0:
                    cells.append((row, column))
        return cells

    def legal_moves(self) -> list[Direction]:
        """Return the directions that change the board."""
        return [move for move in TURNS if self.swipe(move).matrix != self.matrix]


class StandardRules(Rules):
    """A size, a target and a kind of new tile. It equals a `Rules` with the same three values.

    Any size can be held, so that a student's 3x3 game can be described. See `checked`.
    """

    size: int = 4
    target: int = 2048
    twos_only: bool = False

    def __init__(self, size: int = 4, target: int = 2048, twos_only: bool = False) -> None:
        # `Rules` is frozen, so it refuses `self.size = size`.
        object.__setattr__(self, "size", size)
        object.__setattr__(self, "target", target)
        object.__setattr__(self, "twos_only", bool(twos_only))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Rules) and rules_values(self) == rules_values(other)

    def __hash__(self) -> int:
        return hash(rules_values(self))

    @property
    def largest_tile(self) -> int:
        """The largest tile that there is room to build."""
        largest_new_tile = 2 if self.twos_only else 4
        cells = self.size * self.size
        return int(largest_new_tile * 2 ** (cells - 1))

    def checked(self) -> "StandardRules":
        """Return these rules, or raise `ValueError` if no saved game or record may have them."""
        if self.size not in SIZES:
            raise ValueError(f"the size must be {SIZES[0]} to {SIZES[-1]}, not {self.size}")
        if not is_tile(self.target) or not 8 <= self.target <= self.largest_tile:
            limits = f"from 8 to {self.largest_tile} on {self.size}x{self.size}"
            raise ValueError(f"the target must be a power of two {limits}, not {self.target}")
        return self

    def opening(self, seed: int) -> StandardBoard:
        """Return the board that a game starts with."""
        empty_row = (0,) * self.size
        board = StandardBoard((empty_row,) * self.size, target=self.target)
        board = self.spawn(board, seed, turn=-1)
        return self.spawn(board, seed, turn=0)

    def spawn(self, board: Board, seed: int, turn: int) -> StandardBoard:
        """Return `board` with the new tile that follows move number `turn`."""
        board = StandardBoard(board.matrix, board.score, board.target)  # it may be the core's
        dice = Random(f"{seed}:{turn}")
        cells = board.empty_cells()
        cell = cells[int(dice.random() * len(cells))]
        if self.twos_only or dice.random() < CHANCE_OF_TWO:
            return board.place(cell, 2)
        return board.place(cell, 4)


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
