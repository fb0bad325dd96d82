"""A queue of what is waiting to be saved. Each thing stays in it until it is in the file."""

from functools import partial
from sqlite3 import Connection

from model.play.saved_game import SavedGame
from model.store.database import Database
from model.store.rows import write_game

Statement = tuple[str, tuple[object, ...]]
"""Some SQL, and the values for its question marks."""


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
        # each game that is only in the database in memory, with its last stamp in the file.
        self._written: dict[object, Statement] = {}
        self._saved_only_in_memory: dict[str, tuple[SavedGame, int]] = {}

    @property
    def has_unsaved_moves(self) -> bool:
        """True if a game with moves is not in the file as it stands."""
        in_memory = [game for game, _ in self._saved_only_in_memory.values()]
        return any(game.history.moves for game in self.games + in_memory)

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
        written = self._database.write(self._run_statements) if self._statements else None
        if written:
            self._written.update(self._statements)
            self._statements = {}

    def _write(self, game: SavedGame) -> bool:
        written = self._database.write(partial(write_game, game))
        if written is None:
            return False
        if self._database.in_memory_only:
            _, stamp = self._saved_only_in_memory.pop(written.id, (game, game.stamp))
            self._saved_only_in_memory[written.id] = game, stamp
        elif self._database.last_save:
            self._database.last_save.write(written.stamp)
        game.id, game.stamp, game.results = written.id, written.stamp, written.results
        game.moves_saved = len(game.history.moves)
        return True

    def _run_statements(self, connection: Connection) -> bool:
        for query, values in self._statements.values():
            connection.execute(query, values)
        return True

    def _queue_again(self) -> None:
        waiting = {game.id: game for game in self.games}
        for game_id, (game, stamp) in self._saved_only_in_memory.items():
            game = waiting.get(game_id, game)
            game.stamp, game.moves_saved = stamp, 0
        others = [game for game, _ in self._saved_only_in_memory.values() if game.id not in waiting]
        self.games = others + self.games
        self._statements = self._written | self._statements
        self._openings, self._saved_only_in_memory = self._database.openings, {}
