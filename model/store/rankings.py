"""Queries about many games. Each uses an index, so it stays quick however many there are."""

from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple, TypeVar

from model.play.saved_game import GameResult, Listing
from model.rules import Rules
from model.standard.game import rules_values
from model.store.database import Database
from model.store.rows import USED_AFTER_WIN, Row, read_result, read_rules, rules_key
from model.words import printable

RANKED_PLACES = 10
"""The rows in a ranking."""

PLOTTED = 50
"""How many of a player's latest scores a `Career` has."""

SAME_RULES = "size = ? AND target = ? AND twos_only = ?"
"""The SQL that picks one set of rules, given `rules_key`."""

_Item = TypeVar("_Item")


class Entry(NamedTuple):
    """A row of a listing."""

    game_id: str
    nickname: str
    result: GameResult
    undone: bool
    hinted: bool


class Career(NamedTuple):
    """A summary of one player's ranked games by one set of rules.

    Attributes:
        wins: How many reached the target.
        tiles: For each largest tile, how many games ended with it.
        scores: The latest scores, the oldest first.
    """

    wins: int
    tiles: dict[int, int]
    scores: list[int]

    @property
    def games(self) -> int:
        """How many games there are."""
        return sum(self.tiles.values())

    def reached(self, tile: int) -> int:
        """Count the games that made this tile."""
        return sum(games for largest, games in self.tiles.items() if largest >= tile)


def entries(database: Database, listing: Listing, rules: Rules, first: int) -> list[Entry]:
    """List ten games of a listing, in its order, after skipping `first` games."""
    query = f"""SELECT id, nickname, undone, hinted, results.* FROM (
            SELECT game, listing, worth, date, stamp FROM ranks WHERE listing = ? AND {SAME_RULES}
            ORDER BY worth, date, stamp LIMIT {RANKED_PLACES} OFFSET ?
        ) AS top CROSS JOIN results USING (game, listing) CROSS JOIN games ON id = game
        ORDER BY worth, top.date, top.stamp"""
    found = database.read(query, [listing.key, *rules_key(rules), first])
    return _read_each(_entry, found)


def length(database: Database, listing: Listing, rules: Rules) -> int:
    """Count the rows of a listing. A ranking has at most ten."""
    query = f"SELECT sum(games) FROM tallies WHERE listing = ? AND {SAME_RULES}"
    found = database.read(query, [listing.key, *rules_key(rules)])
    games = sum(row[0] or 0 for row in found)
    return games if listing is Listing.RECENT else min(games, RANKED_PLACES)


def best(database: Database, player: str, size: int, apart_from: str) -> int:
    """Return a player's highest ranked score on a size, leaving out one game."""
    query = """SELECT -worth FROM ranks WHERE listing = 'highest' AND nickname = ? AND size = ?
        AND game != ? ORDER BY worth LIMIT 1"""
    found = database.read(query, [player, size, apart_from])
    return int(found[0][0]) if found else 0


def players(database: Database) -> dict[str, int]:
    """Return the name of everyone who has made a move, and the number of their games."""
    query = """SELECT nickname, sum(games) FROM tallies WHERE listing = 'recent' AND games
        GROUP BY nickname"""
    return {printable(str(name)): games for name, games in database.read(query)}


def rules_played(database: Database) -> list[Rules]:
    """List every set of rules that has a game with a move, the smallest board first."""
    query = "SELECT DISTINCT size, target, twos_only FROM tallies WHERE listing = 'recent'"
    played = _read_each(read_rules, database.read(query))
    return sorted(played, key=rules_values)


def career(database: Database, player: str, rules: Rules, under_way: str | None) -> Career:
    """Sum up a player's games. The one `under_way` is left out, unless it is already won."""
    mine = f"nickname = ? AND {SAME_RULES}"
    values = [player, *rules_key(rules)]
    tally = f"SELECT tile, games FROM tallies WHERE listing = ? AND {mine} AND games"
    wins = sum(row["games"] for row in database.read(tally, ["cheapest", *values]))
    tallies = database.read(tally, ["highest", *values])
    tiles = dict(_read_each(_tally, tallies))
    query = f"""SELECT results.* FROM games CROSS JOIN results ON game = id AND listing = 'highest'
        WHERE {mine} ORDER BY stamp DESC LIMIT {PLOTTED + 1}"""
    found = database.read(query, values)
    latest = dict(_read_each(_result_by_game, found))
    if under_way in latest and latest[under_way].tile < rules.target:
        tile = latest.pop(under_way).tile
        tiles[tile] = tiles.get(tile, 1) - 1  # a game that is under way is not counted yet
    scores = [result.score for result in latest.values()][:PLOTTED]
    scores.reverse()
    tiles = {tile: games for tile, games in tiles.items() if games}
    return Career(wins, tiles, scores)


def _entry(row: Row) -> Entry:
    nickname = printable(str(row["nickname"]))
    not_used = [0]
    if row["listing"] == Listing.CHEAPEST.key:  # help that came after a win does not count
        not_used.append(USED_AFTER_WIN)
    undone = row["undone"] not in not_used
    hinted = row["hinted"] not in not_used
    return Entry(row["id"], nickname, read_result(row), undone, hinted)


def _result_by_game(row: Row) -> tuple[str, GameResult]:
    return row["game"], read_result(row)


def _tally(row: Row) -> tuple[int, int]:
    return int(row["tile"]), row["games"]


def _read_each(read: Callable[[Row], _Item], found: list[Row]) -> list[_Item]:
    """Read each row, so that one damaged row does not hide the others."""
    items = []
    for row in found:
        with suppress(TypeError, ValueError):
            items.append(read(row))
    return items
