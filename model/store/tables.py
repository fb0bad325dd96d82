"""What the database holds, version by version.

Version 2 only adds to version 1. Triggers keep its rankings up to date with the results.
"""

from collections.abc import Iterable
from sqlite3 import Connection

from model.play.history import Progress

VERSION = 2
"""The version of the tables, kept as SQLite's `user_version`."""

# A file is recognised by these exact texts, so not even a space in them may change.
# Seeds, targets, scores and tiles are TEXT because they may outgrow 64 bits.
_FIRST = (
    """CREATE TABLE games (
        id TEXT PRIMARY KEY, stamp INTEGER NOT NULL UNIQUE,
        size INTEGER NOT NULL, target TEXT NOT NULL, twos_only INTEGER NOT NULL,
        seed TEXT NOT NULL, start TEXT, cursor INTEGER NOT NULL, finished INTEGER NOT NULL,
        nickname TEXT NOT NULL, ranked INTEGER NOT NULL,
        undone INTEGER NOT NULL, hinted INTEGER NOT NULL, replaced TEXT)""",
    """CREATE TABLE moves (
        game TEXT NOT NULL, part INTEGER NOT NULL, letters TEXT NOT NULL,
        PRIMARY KEY (game, part)) WITHOUT ROWID""",
    """CREATE TABLE results (
        game TEXT NOT NULL, listing TEXT NOT NULL,
        score TEXT NOT NULL, tile TEXT NOT NULL, moves INTEGER NOT NULL, date TEXT NOT NULL,
        PRIMARY KEY (game, listing)) WITHOUT ROWID""",
    "CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL)",
)

# Each result with its game's rules and player. In every listing, the lowest `worth` comes first.
_RANKS = """INSERT INTO ranks SELECT game, listing, size, target, twos_only, nickname, tile,
        CASE listing WHEN 'highest' THEN -score WHEN 'cheapest' THEN score + 0 ELSE -stamp END,
        date, stamp FROM games JOIN results ON game = id"""
_TALLY = """(listing, nickname, size, target, twos_only, tile)
        = ({0}.listing, {0}.nickname, {0}.size, {0}.target, {0}.twos_only, {0}.tile)"""

_SECOND = (
    """CREATE TABLE coached (
        game TEXT PRIMARY KEY, stamp INTEGER NOT NULL, own_moves INTEGER NOT NULL)""",
    """CREATE TABLE practice (
        nickname TEXT NOT NULL, position TEXT NOT NULL, solved INTEGER NOT NULL,
        UNIQUE (nickname, position))""",
    # All that follows is only for speed, and can be made again from the tables above.
    """CREATE TABLE boards (
        game TEXT NOT NULL, part INTEGER NOT NULL, seal INTEGER NOT NULL, board TEXT NOT NULL,
        PRIMARY KEY (game, part)) WITHOUT ROWID""",
    """CREATE TABLE ranks (
        game TEXT, listing TEXT, size INTEGER, target TEXT, twos_only INTEGER, nickname TEXT,
        tile TEXT, worth INTEGER, date TEXT, stamp INTEGER,
        PRIMARY KEY (game, listing)) WITHOUT ROWID""",
    """CREATE TABLE tallies (
        listing TEXT, nickname TEXT, size INTEGER, target TEXT, twos_only INTEGER, tile TEXT,
        games INTEGER,
        PRIMARY KEY (listing, nickname, size, target, twos_only, tile)) WITHOUT ROWID""",
    "CREATE INDEX games_by_rules ON games (size, target, twos_only, nickname, stamp)",
    "CREATE INDEX ranks_by_rules ON ranks (listing, size, target, twos_only, worth, date, stamp)",
    "CREATE INDEX ranks_by_player ON ranks (listing, nickname, size, worth)",
    f"""CREATE TRIGGER rank_result AFTER INSERT ON results BEGIN
        DELETE FROM ranks WHERE game = new.game AND listing = new.listing;
        {_RANKS} WHERE game = new.game AND listing = new.listing;
        END""",
    f"""CREATE TRIGGER count_rank AFTER INSERT ON ranks BEGIN
        REPLACE INTO tallies
        SELECT new.listing, new.nickname, new.size, new.target, new.twos_only, new.tile,
        1 + ifnull((SELECT games FROM tallies WHERE {_TALLY.format("new")}), 0);
        END""",
    f"""CREATE TRIGGER uncount_rank AFTER DELETE ON ranks BEGIN
        UPDATE tallies SET games = games - 1 WHERE {_TALLY.format("old")};
        END""",
)

_STATEMENTS = {0: (), 1: _FIRST, 2: _FIRST + _SECOND}
_BATCH = 2000  # the games that are ranked between two reports of progress


Shape = tuple[bool, tuple[bool, ...]]
"""Whether a table's rows have rowids, and for each column whether it holds integers."""

Tables = dict[Shape, tuple[str, list[str]]]
"""For each shape, the name of the table that has it and the names of its columns."""


def by_shape(connection: Connection, names: Iterable[str]) -> Tables:
    """Describe some tables. A page does not name its table, but no two have the same shape."""
    tables = {}
    query = "SELECT sql FROM sqlite_master WHERE name = ?"
    for name in names:
        (sql,) = connection.execute(query, [name]).fetchone()
        columns = connection.execute(f"PRAGMA table_info({name})").fetchall()
        integers = tuple(column["type"] == "INTEGER" for column in columns)
        has_rowids = "WITHOUT ROWID" not in sql
        column_names = [column["name"] for column in columns]
        tables[has_rowids, integers] = name, column_names
    return tables


def version_of(connection: Connection) -> int:
    """Return the version that a database says it has. An empty one says 0."""
    return int(connection.execute("PRAGMA user_version").fetchone()[0])


def are_complete(connection: Connection) -> bool:
    """Tell whether a database has all the tables of its version."""
    version = version_of(connection)
    found = {sql for (sql,) in connection.execute("SELECT sql FROM sqlite_master") if sql}
    if version == 0:
        return not found
    return version in _STATEMENTS and found.issuperset(_STATEMENTS[version])


def upgrade(connection: Connection, progress: Progress) -> None:
    """Add what an empty or older database lacks. The caller holds the transaction."""
    already_run = len(_STATEMENTS[version_of(connection)])
    for statement in _STATEMENTS[VERSION][already_run:]:
        connection.execute(statement)
    rows = [row for (row,) in connection.execute("SELECT rowid FROM games ORDER BY rowid")]
    for done in range(0, len(rows), _BATCH):
        progress(done / len(rows))
        batch = rows[done : done + _BATCH]
        connection.execute(f"{_RANKS} WHERE games.rowid BETWEEN ? AND ?", (batch[0], batch[-1]))
    connection.execute(f"PRAGMA user_version = {VERSION}")
