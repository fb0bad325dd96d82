"""Put games, rankings and settings into the database, and take them out again."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from sqlite3 import Row
from typing import TypeVar

from model.history import Progress
from model.rules import Rules
from model.store import rows
from model.store.database import Database
from model.store.saved_game import Entry, Listing, SavedGame
from model.text import printable

RANKED_PLACES = 10
"""The rows in a ranking."""

_SAME_RULES = "size = ? AND target = ? AND twos_only = ?"
_ORDER = {
    Listing.HIGHEST: f"CAST(score AS REAL) DESC, date, stamp LIMIT {RANKED_PLACES}",
    Listing.CHEAPEST: f"CAST(score AS REAL), date, stamp LIMIT {RANKED_PLACES}",
    Listing.RECENT: "stamp DESC",
}
_Item = TypeVar("_Item")


class Store:
    """The player's data. What cannot be written now is kept, and tried with the next save.

    Examples:
        >>> from model.history import History
        >>> store = Store(Database(None))
        >>> game = SavedGame(History(Rules(), seed=1))
        >>> game.history.play_letters("LU")
        >>> store.save(game)
        >>> store.load(game.id).history.board == game.history.board
        True
        >>> store.database.close()
    """

    def __init__(self, database: Database) -> None:
        self.database = database
        self._unsaved: list[SavedGame] = []

    def save(self, game: SavedGame) -> None:
        """Write a game. If another copy of the program has changed it, this one gets a new id."""
        self._unsaved = [other for other in self._unsaved if other is not game] + [game]
        self.flush()

    def flush(self) -> None:
        """Write the games that are waiting, the oldest first, as far as that is possible."""
        while self._unsaved:
            first = self._unsaved[0]
            written = self.database.write(partial(rows.write_game, first))
            if written is None:
                return
            first.id, first.stamp, first.results = written.id, written.stamp, written.results
            first.moves_saved = len(first.history.moves)
            del self._unsaved[0]

    def load(self, game_id: str, progress: Progress | None = None) -> SavedGame:
        """Play a saved game through to its cursor.

        Raises:
            ValueError: If the game is missing or damaged.
        """
        for game in self._unsaved:
            if game.id == game_id:
                return game
        self.database.read("BEGIN")  # all three tables as they stood at one moment
        games = self.database.read("SELECT * FROM games WHERE id = ?", [game_id])
        parts = self.database.read("SELECT * FROM moves WHERE game = ? ORDER BY part", [game_id])
        results = self.database.read("SELECT * FROM results WHERE game = ?", [game_id])
        self.database.read("COMMIT")
        try:
            letters = "".join(part["letters"] for part in parts)
            return rows.read_game(games[0], letters, results, progress)
        except (LookupError, TypeError, ValueError) as error:
            raise ValueError(f"the saved game is damaged ({error})") from error

    def latest(self, rules: Rules) -> tuple[str | None, bool]:
        """Find the last game played by these rules: its id, and whether it can go on."""
        for game in reversed(self._unsaved):
            if game.history.rules == rules:
                return game.id, not game.history.board.stuck
        query = f"SELECT id, finished FROM games WHERE {_SAME_RULES} ORDER BY stamp DESC LIMIT 1"
        found = self.database.read(query, rows.rules_key(rules))
        return (found[0]["id"], not found[0]["finished"]) if found else (None, False)

    def last_played(self, size: int | None) -> str | None:
        """Find the last game, of a size or of any. One with no moves is the last resort."""
        query = """SELECT id FROM games WHERE size = ifnull(?, size)
            ORDER BY cursor > 0 DESC, stamp DESC LIMIT 1"""
        return next((row["id"] for row in self.database.read(query, [size])), None)

    def rules_played(self) -> list[Rules]:
        """List every set of rules that has a game, the smallest board first."""
        found = self.database.read("SELECT DISTINCT size, target, twos_only FROM games")
        return sorted(_readable(rows.read_rules, found))

    def entries(self, listing: Listing, rules: Rules) -> list[Entry]:
        """List the games of a listing, in its order."""
        query = f"""SELECT * FROM results JOIN games ON id = game
            WHERE listing = ? AND {_SAME_RULES} ORDER BY {_ORDER[listing]}"""
        found = self.database.read(query, [listing.name.lower(), *rows.rules_key(rules)])
        return _readable(rows.read_entry, found)

    def setting(self, name: str) -> str:
        """Give a remembered choice, or "" if there is none."""
        found = self.database.read("SELECT value FROM settings WHERE name = ?", [name])
        return printable(str(found[0]["value"])) if found else ""

    def remember(self, name: str, value: str) -> None:
        """Keep a choice for later runs."""
        query = "REPLACE INTO settings VALUES (?, ?)"
        self.database.write(lambda connection: connection.execute(query, (name, value)))
        self.flush()  # or this one success would end the warning while games still wait


def _readable(read: Callable[[Row], _Item], found: list[Row]) -> list[_Item]:
    """Read each row, so that one damaged row does not hide the others."""
    items = []
    for row in found:
        with suppress(TypeError, ValueError):
            items.append(read(row))
    return items
