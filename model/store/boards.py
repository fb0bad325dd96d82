"""Stored boards, which let a long game resume without its moves being played again.

They are only a cache: the seed and the moves define the game. Each board is stored with a *seal*,
which is a checksum of the board and of the game up to it. A board with a wrong seal is ignored.
"""

import zlib
from collections.abc import Iterator
from typing import NamedTuple

from model.play.history import History, Progress
from model.standard.game import StandardBoard

PART = 256
"""The moves in one row of the `moves` table. The board after each row is stored."""

_TRUSTED = "replayable"
"""The first word of a seal that vouches for the board and for the moves that lead to it."""

_BOARD_ONLY = "standard"
"""The first word of a seal that vouches for the board, beside moves that may be misspelt."""

_NOT_WON = -1


class _StoredBoard(NamedTuple):
    moves: int
    won_at: int | None
    board: StandardBoard


def sealed_boards(history: History, first_part: int) -> Iterator[tuple[int, int, str]]:
    """Yield the number, the seal and the text of the board after each part, from one part on."""
    checksum = _checksum(history, first_part * PART, _TRUSTED)
    for begin in range(first_part * PART, len(history.moves), PART):
        letters = history.moves[begin : begin + PART]
        checksum = zlib.crc32(letters, checksum)
        text = _to_text(history, begin + len(letters))
        seal = zlib.crc32(text.encode(), checksum)
        yield begin // PART, seal, text


class ResumedHistory(History):
    """A history that takes its checkpoints from stored boards, reading each only when wanted."""

    def load_moves(self, letters: str, stored: list[str], progress: Progress | None = None) -> int:
        """Set the moves and go to the last. Return how many the stored boards let it skip.

        Args:
            letters: The moves.
            stored: For each part, the seal and the text of its board with a space between.
            progress: Called with how far the playing is.

        Raises:
            KeyError, ValueError: If the moves cannot be made, or do not lead to the last board.
        """
        self.moves = bytearray(letters, "ascii")
        self._stored = stored
        trusted = self._last_stored(_TRUSTED)
        if trusted:
            self.moves_made, self.won_at, self.board = trusted
            self._checkpoints[trusted.moves] = trusted.board
        skipped = self.moves_made
        if skipped < len(letters):
            expected = self._last_stored(_BOARD_ONLY)
            self._truncate(skipped)
            self.play_letters(letters[skipped:], progress)
            if expected and self.board_at(expected.moves) != expected.board:
                raise ValueError("its moves do not lead to its board")
        return skipped

    def _checkpoint(self, cursor: int) -> StandardBoard | None:
        parts, rest = divmod(cursor, PART)
        if cursor not in self._checkpoints and rest == 0 and parts <= len(self._stored):
            found = self._unseal(self._stored[parts - 1], _TRUSTED)
            if found:
                self._checkpoints[found.moves] = found.board
        return super()._checkpoint(cursor)

    def _last_stored(self, kind: str) -> _StoredBoard | None:
        """Return the last stored board that has a good seal of one kind."""
        for stored in reversed(self._stored):
            found = self._unseal(stored, kind)
            if found:
                return found
        return None

    def _unseal(self, stored: str, kind: str) -> _StoredBoard | None:
        """Read a stored board, or return None if its seal is wrong."""
        seal, _, text = stored.partition(" ")
        try:
            moves, won_at, score, *exponents = map(int, text.split())
        except ValueError:
            return None
        checksum = _checksum(self, moves, kind)
        if seal != str(zlib.crc32(text.encode(), checksum)):
            return None
        size = self.rules.size
        tiles = [2**exponent if exponent else 0 for exponent in exponents]
        rows = [tuple(tiles[first : first + size]) for first in range(0, len(tiles), size)]
        board = StandardBoard(tuple(rows), score, self.rules.target)
        return _StoredBoard(moves, None if won_at == _NOT_WON else won_at, board)


def _to_text(history: History, moves: int) -> str:
    """Write the number of moves, the winning move, the score and the exponent of each tile."""
    board = history.board if moves == history.moves_made else history.board_at(moves)
    is_won = history.won_at is not None and history.won_at <= moves
    numbers = [moves, history.won_at if is_won else _NOT_WON, board.score]
    for row in board.matrix:
        numbers += [tile.bit_length() - 1 if tile else 0 for tile in row]
    return " ".join(map(str, numbers))


def _checksum(history: History, moves: int, kind: str) -> int:
    """Return a checksum of everything that decides the board after that many moves."""
    rules = history.rules
    start = None if history.start is None else history.start.matrix
    setup = f"{kind} {rules.size} {rules.target} {rules.twos_only} {history.seed} {start} "
    checksum = zlib.crc32(setup.encode())
    return zlib.crc32(history.moves[:moves], checksum)
