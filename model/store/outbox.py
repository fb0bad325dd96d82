"""A queue of what is waiting to be saved. Each thing stays in it until it is in the file."""

from contextlib import closing
from functools import partial
from pathlib import Path
from sqlite3 import Connection
from typing import NamedTuple

from model.play.saved_game import SavedGame, new_id
from model.store.branches import save_game
from model.store.connecting import ERRORS, connect
from model.store.database import Database
from model.store.folder import WAITING, drafting

Statement = tuple[str, tuple[object, ...]]
"""Some SQL, and the values for its question marks."""


class _InMemory(NamedTuple):
    """A game that is saved only in the database in memory."""

    game: SavedGame
    stamp_in_file: int


class Outbox:
    """Writes games and settings in the order given, and keeps what fails for the next time.

    Attributes:
        games: The games that the database does not have as they stand, the oldest first.
    """

    def __init__(self, database: Database) -> None:
        self.games: list[SavedGame] = []
        self._database = database
        self._openings = database.openings
        self._statements: dict[object, Statement] = {}
        # These are written again whenever the file is reopened: every setting of this run, and
        # each game that is only in memory.
        self._written: dict[object, Statement] = {}
        self._saved_only_in_memory: dict[str, _InMemory] = {}

    @property
    def has_unsaved_moves(self) -> bool:
        """True if a game with moves is not in the file as it stands."""
        return any(game.history.moves for game in self._unsaved())

    def put_game(self, game: SavedGame) -> None:
        """Save a game, now if possible."""
        self.games = [other for other in self.games if other is not game] + [game]
        self.flush()

    def put(self, subject: object, query: str, values: tuple[object, ...]) -> None:
        """Run a statement, now if possible, in place of any earlier one on that subject."""
        self._statements[subject] = query, values
        self.flush()

    def flush(self) -> None:
        """Write all that is waiting, as far as that is possible."""
        if not (self.games or self._statements or self._saved_only_in_memory):
            return
        self._database.reconnect()
        if self._openings != self._database.openings:
            self._queue_again()
        while self.games:
            if not self._write(self.games[0]):
                return
            del self.games[0]
        if not self._statements:
            return
        if self._database.write(self._run_statements):
            self._written.update(self._statements)
            self._statements = {}

    def leave_in(self, folder: Path) -> bool:
        """Write the unsaved games to a file that the next start merges. Return False on failure."""
        path = folder / f"{WAITING}-{new_id()}.sqlite3"
        try:
            with drafting(path) as draft, closing(connect(draft, 0, lambda share: None)) as file:
                file.execute("BEGIN")
                for game in self._unsaved():
                    save_game(game, file)
                file.commit()
        except ERRORS:
            return False
        return True

    def _unsaved(self) -> list[SavedGame]:
        in_memory = {game_id: game for game_id, (game, _) in self._saved_only_in_memory.items()}
        waiting = {game.id: game for game in self.games}
        return list((in_memory | waiting).values())

    def _write(self, game: SavedGame) -> bool:
        written = self._database.write(partial(save_game, game))
        if written is None:
            return False
        if self._database.in_memory_only:
            earlier = self._saved_only_in_memory.pop(written.id, None)
            stamp_in_file = earlier.stamp_in_file if earlier else game.stamp
            self._saved_only_in_memory[written.id] = _InMemory(game, stamp_in_file)
        game.id = written.id
        game.stamp = written.stamp
        game.results = written.results
        game.moves_saved = len(game.history.moves)
        return True

    def _run_statements(self, connection: Connection) -> bool:
        for query, values in self._statements.values():
            connection.execute(query, values)
        return True

    def _queue_again(self) -> None:
        """Queue all that a file which has just been opened may lack, before what is waiting."""
        waiting = {game.id: game for game in self.games}
        earlier = []
        for game_id, (game, stamp_in_file) in self._saved_only_in_memory.items():
            if game_id in waiting:
                game = waiting[game_id]
            else:
                earlier.append(game)
            game.stamp = stamp_in_file
            game.moves_saved = 0
        self.games = earlier + self.games
        self._statements = self._written | self._statements
        self._saved_only_in_memory = {}
        self._openings = self._database.openings
