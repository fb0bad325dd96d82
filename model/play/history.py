"""One game, kept as its seed and its moves. Undo, redo, saving and replay all use this."""

import copy
from collections.abc import Callable, Iterator

from model.board import Board, Direction
from model.rules import Rules
from model.standard.game import DIRECTIONS, LETTERS, StandardBoard, StandardRules

Progress = Callable[[float], None]
"""Called with what share of a long job is done, from 0 to 1."""

CHECKPOINT = 64
"""One board in this many is kept. The others are worked out again when they are needed."""


class History:
    """The moves of one game, with a cursor that can go back and forth among them.

    It plays by the standard rules, whatever has been changed in the core.

    Attributes:
        rules: The size and the target.
        seed: The number that decides every new tile.
        moves_made: The cursor: how many of the moves have been made.
        board: The position at the cursor.
        start: The position that was set up, or None if the seed dealt it.
        moves: L, R, U or D for every move, with those that redo would bring back. They are
            bytes, so that a million of them load at once. `move_at` gives a `Direction`.
        won_at: The number of the move that reached the target, if one did.

    Examples:
        >>> history = History(Rules(), seed=1)
        >>> history.move(Direction.LEFT)
        True
        >>> history.seek(0)
        >>> history.board == Rules().opening(seed=1)
        True
    """

    seeded = True
    """False in a subclass whose `_spawn` takes its tiles from somewhere other than the seed."""

    def __init__(self, rules: Rules, seed: int, start: Board | None = None) -> None:
        self.rules = StandardRules(rules.size, rules.target, rules.twos_only)
        self.seed = seed
        self.start: StandardBoard | None = None
        if start is None:
            self.board = self.rules.opening(seed)
        else:
            self.start = StandardBoard(start.matrix, target=rules.target)
            self.board = self.start
        self.moves_made = 0
        self.moves = bytearray()
        self.won_at = 0 if self.board.max_tile >= self.rules.target else None
        self._checkpoints = {0: self.board}  # by the number of moves made

    def move(self, direction: Direction, expected: Board | None = None) -> bool:
        """Make a move, in place of any that redo would have brought back.

        Return False, and change nothing, if it moves no tile or does not give the `expected` board.
        """
        return self._play(LETTERS[Direction(direction)], expected)

    def move_at(self, cursor: int) -> Direction:
        """Return the move that follows the position after that many moves."""
        return DIRECTIONS[chr(self.moves[cursor])]

    def seek(self, cursor: int) -> None:
        """Go back or forward to the position after that many moves, or to the nearer end."""
        self.moves_made = max(0, min(cursor, len(self.moves)))
        self.board = self.board_at(self.moves_made)

    def board_at(self, cursor: int) -> StandardBoard:
        """Find the position after that many moves, from the checkpoint before it."""
        first = cursor
        board = self._checkpoint(first)
        while board is None:
            first = (first - 1) // CHECKPOINT * CHECKPOINT  # the multiple that is next below
            board = self._checkpoint(first)
        for index in range(first, cursor):
            board = self._after(board, index)
            if (index + 1) % CHECKPOINT == 0:
                self._checkpoints[index + 1] = board
        return board

    @property
    def just_won(self) -> bool:
        """True if the last move made is the one that reached the target."""
        return self.won_at == self.moves_made

    def turns(self) -> Iterator[tuple[Board, Direction]]:
        """Yield each move with the position it was made in."""
        board = self._checkpoints[0]
        for index in range(len(self.moves)):
            yield board, self.move_at(index)
            board = self._after(board, index)

    def copy(self, length: int) -> "History":
        """Make a separate game of the first `length` moves, with its cursor after them."""
        other = copy.copy(self)
        other.moves = self.moves.copy()
        other._checkpoints = self._checkpoints.copy()
        other.seek(length)
        other._truncate(other.moves_made)
        return other

    def play_letters(self, letters: str, progress: Progress | None = None) -> None:
        """Make some moves, given as their first letters, such as "LURD".

        Raises:
            KeyError: If a letter is not L, R, U or D.
            ValueError: With the number of the first move that cannot be made.
        """
        for number, letter in enumerate(letters, 1):
            if not self._play(letter):
                move = f"move {self.moves_made + 1} ({DIRECTIONS[letter].value})"
                raise ValueError(f"{move} is impossible: it moves no tile")
            if progress and number % 1000 == 0:
                progress(number / len(letters))

    def _play(self, letter: str, expected: Board | None = None) -> bool:
        swiped = self.board.swipe_letter(letter)
        if swiped.matrix == self.board.matrix:
            return False
        board = self._spawn(swiped, self.moves_made + 1)
        if expected is not None and not board.agrees_with(expected):
            return False
        self._truncate(self.moves_made)
        self.moves.append(ord(letter))
        self.moves_made += 1
        self.board = board
        if self.moves_made % CHECKPOINT == 0:
            self._checkpoints[self.moves_made] = board
        if self.won_at is None and board.max_tile >= self.rules.target:
            self.won_at = self.moves_made
        return True

    def _truncate(self, length: int) -> None:
        """Forget all but the first `length` moves."""
        if length == len(self.moves):
            return
        del self.moves[length:]
        self._checkpoints = {n: board for n, board in self._checkpoints.items() if n <= length}
        if self.won_at is not None and self.won_at > length:
            self.won_at = None

    def _checkpoint(self, cursor: int) -> StandardBoard | None:
        """Return the position after that many moves, if it is known without playing them."""
        return self._checkpoints.get(cursor)

    def _after(self, board: StandardBoard, index: int) -> StandardBoard:
        swiped = board.swipe_letter(chr(self.moves[index]))
        return self._spawn(swiped, index + 1)

    def _spawn(self, swiped: StandardBoard, turn: int) -> StandardBoard:
        """Add the new tile that follows move number `turn`."""
        return self.rules.spawn(swiped, self.seed, turn)
