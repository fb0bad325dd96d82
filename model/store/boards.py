"""Stored boards, which let a long game resume without its moves being played again.

They are only a cache: the seed and the moves define the game. Each board is stored with a *seal*,
which is a checksum of the board and of the game up to it. A board with a wrong seal is ignored.
"""

import zlib
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from model.board import Board
from model.play.history import History, Progress
from model.standard.game import StandardBoard

PART = 256
"""The moves in one row of the `moves` table. The board after each row is stored."""


class _StoredBoard(NamedTuple):
    moves: int
    won_at: int | None
    board: Board


def sealed_boards(history: History, first_part: int) -> Iterator[tuple[int, int, str]]:
    """Yield the number, the seal and the text of the board after each part, from one part on."""
    checksum = _checksum(history, first_part * PART)
    for begin in range(first_part * PART, len(history.moves), PART):
        letters = history.moves[begin : begin + PART]
        end, checksum = begin + len(letters), zlib.crc32(letters, checksum)
        board = history.board if end == history.moves_made else history.board_at(end)
        won_at = history.won_at if history.won_at is not None and history.won_at <= end else -1
        powers = [max(tile.bit_length() - 1, 0) for row in board.matrix for tile in row]
        text = " ".join(map(str, [end, won_at, board.score, *powers]))
        yield begin // PART, zlib.crc32(text.encode(), checksum), text


class ResumedHistory(History):
    """A history that takes its checkpoints from stored boards, reading each only when wanted."""

    def load_moves(self, letters: str, stored: list[str], progress: Progress | None = None) -> int:
        """Set the moves and go to the last. Return how many the stored boards let it skip.

        Args:
            letters: The moves.
            stored: For each part, the seal and the text of its board with a space between.
            progress: Called with how far the playing is.

        Raises:
            KeyError, ValueError: As `play_letters` does.
        """
        self.moves, self._stored = bytearray(letters, "ascii"), stored
        last = next(filter(None, map(self._read_stored, reversed(stored))), None)
        if last:
            self.moves_made, self.won_at, self.board = last
            self._checkpoints[last.moves] = last.board
        skipped = self.moves_made
        self._truncate(skipped)
        self.play_letters(letters[skipped:], progress)
        return skipped

    def _checkpoint(self, cursor: int) -> Board | None:
        parts, rest = divmod(cursor, PART)
        if cursor not in self._checkpoints and rest == 0 and parts <= len(self._stored):
            found = self._read_stored(self._stored[parts - 1])
            if found:
                self._checkpoints[found.moves] = found.board
        return super()._checkpoint(cursor)

    def _read_stored(self, stored: str) -> _StoredBoard | None:
        with suppress(ValueError):
            seal, text = stored.split(" ", 1)
            moves, won_at, score, *powers = map(int, text.split())
            if int(seal) == zlib.crc32(text.encode(), _checksum(self, moves)):
                size, tiles = self.rules.size, [2**power if power else 0 for power in powers]
                rows = [tiles[first : first + size] for first in range(0, len(tiles), size)]
                board = StandardBoard(tuple(map(tuple, rows)), score, self.rules.target)
                return _StoredBoard(moves, None if won_at < 0 else won_at, board)
        return None


def _checksum(history: History, moves: int) -> int:
    """Return a checksum of everything that decides the board after that many moves."""
    rules, start = history.rules, history.start and history.start.matrix
    # Older releases left out "standard". Their boards may follow edited rules, so they are ignored.
    setup = f"standard {rules.size} {rules.target} {rules.twos_only} {history.seed} {start} "
    return zlib.crc32(history.moves[:moves], zlib.crc32(setup.encode()))
