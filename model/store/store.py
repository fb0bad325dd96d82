"""Put games, rankings and settings into the database, and take them out again."""

from functools import partial
from sqlite3 import Connection
from typing import NamedTuple

from model.play.saved_game import CannotOpenError, Listing, SavedGame
from model.rules import Rules
from model.standard.game import SIZES
from model.store import rankings, rows
from model.store.database import LOCKED, Database
from model.store.names import other_spellings
from model.store.outbox import Outbox
from model.store.rankings import SAME_RULES, Career, Entry
from model.words import printable

# Picks the games for which `SavedGame.is_practice` is False.
_NOT_PRACTICE = """(ranked
    OR EXISTS (SELECT * FROM coached WHERE game = id AND coached.stamp = games.stamp)
    OR EXISTS (SELECT * FROM results WHERE game = id AND listing = 'highest'))"""


class _Latest(NamedTuple):
    """A player's last game by some rules. If there is none, it has no id."""

    game_id: str | None = None
    unfinished: bool = False
    has_moves: bool = False


class Store:
    """Reads and writes the saves for the current player.

    What cannot be written now is tried with the next save.

    Attributes:
        database: The connection to the file.
        player: The name of whoever is playing, or "" if they have given none.

    Examples:
        >>> from model.play.history import History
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
        self.player = self.setting("nickname")
        self._outbox = Outbox(database)
        self._join_players()

    def save(self, game: SavedGame) -> None:
        """Write a game. If another copy of the program has changed it, this one gets a new id."""
        self._outbox.put_game(game)

    def flush(self) -> bool:
        """Make a last try to write whatever is waiting. Return False if some moves are unsaved."""
        self._outbox.flush()
        if not self._outbox.has_unsaved_moves:
            return True
        if self.database.folder and self.database.trouble == LOCKED:
            return self._outbox.leave_in(self.database.folder)
        return False

    def load(self, game_id: str) -> SavedGame:
        """Fetch a game. If its moves had to be played through, store its boards for next time.

        Raises:
            CannotOpenError: If the game is missing, or is damaged both here and in the spare.
        """
        for game in self._outbox.games:
            if game.id == game_id:
                return game
        found = self.database.read_with(partial(rows.fetch_game, game_id))
        if found is None:
            raise CannotOpenError("the saved game is missing")
        try:
            game, covered = rows.read_game(found, self.database.progress)
        except CannotOpenError:
            restored = self._restore(game_id)
            if restored is None:
                raise
            return restored
        if covered < len(game.history.moves) and not self.database.trouble:
            self.database.write(partial(rows.write_boards, game, covered))
        return game

    def latest(self, rules: Rules) -> tuple[str | None, bool]:
        """Return the id of the player's game to resume by these rules, and if it is unfinished.

        That is the last one played, but an unfinished ranked game comes before an unranked one.
        """
        last = self._latest(rules, skip_practice=True)
        if not (last.unfinished and last.has_moves):
            last = self._latest(rules, skip_practice=False)
        return last.game_id, last.unfinished

    def last_played(self, size: int | None) -> str | None:
        """Return the id of anyone's last game, of one size or any, preferring one with moves."""
        query = """SELECT id FROM games WHERE size = ifnull(?, size) AND {}
            ORDER BY stamp DESC LIMIT 1"""
        for wanted in ("cursor > 0", "1"):
            for row in self.database.read(query.format(wanted), [size]):
                return str(row["id"])
        return None

    def recent_games(self, limit: int) -> list[str]:
        """List the ids of the player's latest games that have moves, the latest first."""
        query = """SELECT worth, game FROM ranks
            WHERE listing = 'recent' AND nickname = ? AND size = ? ORDER BY worth LIMIT ?"""
        found = []
        for size in SIZES:
            found += self.database.read(query, [self.player, size, limit])
        found.sort(key=lambda row: row["worth"])
        return [row["game"] for row in found[:limit]]

    def entries(self, listing: Listing, rules: Rules, first: int = 0) -> list[Entry]:
        """List ten games of a listing, whoever played them, after skipping `first` games."""
        return rankings.entries(self.database, listing, rules, first)

    def length(self, listing: Listing, rules: Rules) -> int:
        """Count the rows of a listing."""
        return rankings.length(self.database, listing, rules)

    def best(self, size: int, apart_from: str = "") -> int:
        """Return the player's highest ranked score on a size, leaving out the game with one id."""
        scores = [rankings.best(self.database, self.player, size, apart_from)]
        for game in self._waiting():
            if game.history.rules.size == size and game.id != apart_from:
                scores.append(game.top_score)
        return max(scores)

    def career(self, rules: Rules) -> Career:
        """Sum up the player's ranked games by some rules."""
        last = self._latest(rules, skip_practice=True)
        under_way = last.game_id if last.unfinished else None
        return rankings.career(self.database, self.player, rules, under_way)

    def players(self) -> dict[str, int]:
        """Return the name of everyone who has made a move, and the number of their games."""
        return rankings.players(self.database)

    def rules_played(self) -> list[Rules]:
        """List every set of rules that has a game with a move, the smallest board first."""
        return rankings.rules_played(self.database)

    def rename(self, name: str) -> bool:
        """Give the player's games and practice a new name. Return False on failure."""
        self._outbox.flush()
        work = partial(self._rename, self.player, name)
        if self.database.trouble or not self.database.write(work):
            return False
        self.player = name
        self.remember("nickname", name)
        return True

    def practice_marks(self) -> dict[str, bool]:
        """Return the player's practice positions, the oldest first, and whether each is solved."""
        query = "SELECT position, solved FROM practice WHERE nickname = ? ORDER BY rowid"
        return {text: bool(solved) for text, solved in self.database.read(query, [self.player])}

    def note_practice(self, position: str, solved: bool) -> None:
        """Store whether a practice position was solved. A known one keeps its place in line."""
        query = """REPLACE INTO practice (rowid, nickname, position, solved) VALUES (
            (SELECT rowid FROM practice WHERE nickname = ? AND position = ?), ?, ?, ?)"""
        key = (self.player, position)
        row = (self.player, position, solved)
        self._outbox.put(key, query, key + row)

    def setting(self, name: str) -> str:
        """Return a remembered choice, or "" if there is none."""
        found = self.database.read("SELECT value FROM settings WHERE name = ?", [name])
        return printable(str(found[0]["value"])) if found else ""

    def remember(self, name: str, value: str) -> None:
        """Keep a choice for later runs."""
        self._outbox.put(name, "REPLACE INTO settings VALUES (?, ?)", (name, value))

    def _restore(self, game_id: str) -> SavedGame | None:
        """Take a damaged game from the spare, if that has it whole, and tell the player."""
        from model.store.merge import restore_game  # seldom wanted

        if self.database.folder is None:
            return None
        game = self.database.write(partial(restore_game, game_id, self.database.folder))
        if game:
            move = f"move {game.history.moves_made:,}"
            self.database.notice = f"The game was damaged. It came from the spare copy, at {move}."
        return game

    def _waiting(self) -> list[SavedGame]:
        """List the player's games that are not saved yet, the latest first."""
        return [game for game in reversed(self._outbox.games) if game.nickname == self.player]

    def _latest(self, rules: Rules, skip_practice: bool) -> _Latest:
        for game in self._waiting():
            skipped = skip_practice and game.is_practice
            if game.history.rules == rules and not skipped:
                return _Latest(game.id, not game.history.board.stuck, bool(game.history.moves))
        wanted = _NOT_PRACTICE if skip_practice else "1"
        query = f"""SELECT id, finished, EXISTS (SELECT * FROM moves WHERE game = id) FROM games
            WHERE {SAME_RULES} AND nickname = ? AND {wanted} ORDER BY stamp DESC LIMIT 1"""
        found = self.database.read(query, [*rows.rules_key(rules), self.player])
        if not found:
            return _Latest()
        game_id, finished, has_moves = found[0]
        return _Latest(game_id, not finished, bool(has_moves))

    def _join_players(self) -> None:
        """Join players whose names differ only in capitals, as version 1 or a merge may leave."""
        for name, first in other_spellings([self.player, *self.players()]).items():
            self.database.write(partial(self._rename, name, first))

    def _rename(self, old: str, name: str, connection: Connection) -> bool:
        run = connection.execute
        ids = run("SELECT id FROM games WHERE nickname = ?", [old]).fetchall()
        for done, (game_id,) in enumerate(ids):
            self.database.progress(done / len(ids))
            run("UPDATE games SET nickname = ? WHERE id = ?", (name, game_id))
            # Writing its results again makes the trigger rank them under the new name.
            run("REPLACE INTO results SELECT * FROM results WHERE game = ?", [game_id])
        run("UPDATE OR REPLACE practice SET nickname = ? WHERE nickname = ?", (name, old))
        return True
