"""The SQLite file: where it lives, its tables, and what to do when it cannot be used."""

import os
import sqlite3
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import closing
from pathlib import Path
from typing import Any, TypeVar

FILE_NAME = "saves.sqlite3"
"""The name of the database in the data folder."""

VERSION = 1
"""The version of the tables, kept as SQLite's `user_version`."""

PATIENCE = 5.0
"""The seconds to wait for another copy of the program to finish a write."""

# Seeds, targets, scores and tiles are TEXT because they may outgrow 64 bits.
_TABLES = (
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
_Outcome = TypeVar("_Outcome")


def data_folder() -> Path:
    """Give `$TURTLE2048_HOME`, or else the platform's usual folder for a user's data."""
    shared = os.environ.get("XDG_DATA_HOME", "")
    usual = {
        "win32": os.environ.get("LOCALAPPDATA") or "~/AppData/Local",
        "darwin": "~/Library/Application Support",
    }.get(sys.platform, shared if os.path.isabs(shared) else "~/.local/share")
    folder = os.environ.get("TURTLE2048_HOME") or os.path.join(usual, "turtle2048")
    return Path(os.path.expanduser(folder))


class Database:
    """A connection that never raises: trouble is put into words, and play goes on.

    Args:
        folder: Where the file lives. With None, the data lasts only until the program ends.

    Attributes:
        trouble: Why nothing is being saved just now, or "".
        notice: What the player should be told once, or "".
    """

    def __init__(self, folder: Path | None) -> None:
        self.folder = folder
        self.trouble = self.notice = ""
        self._lasting_trouble = ""
        try:
            self._connection = self._open(folder) if folder else _connect(":memory:")
        except (OSError, sqlite3.Error) as error:
            self.trouble = self._lasting_trouble = _in_words(error)
            self.notice = f"Not saving in {folder}: {self.trouble}."
            self._connection = _connect(":memory:")

    def read(self, query: str, values: Sequence[object] = ()) -> list[Any]:
        """Run a query. If that fails there are no rows."""
        try:
            return self._connection.execute(query, values).fetchall()
        except sqlite3.Error as error:
            self.trouble = _in_words(error)
            return []

    def write(self, work: Callable[[sqlite3.Connection], _Outcome]) -> _Outcome | None:
        """Do some work as one transaction: all of it, or none of it and return None."""
        try:
            # After a failure, do not make the player wait again on every move.
            wait = 0 if self.trouble else int(PATIENCE * 1000)
            self._connection.execute(f"PRAGMA busy_timeout = {wait}")
            with self._connection:
                self._connection.execute("BEGIN IMMEDIATE")
                outcome = work(self._connection)
        except sqlite3.Error as error:
            self.trouble = _in_words(error)
            return None
        self.trouble = self._lasting_trouble
        return outcome

    def close(self) -> None:
        """Let go of the file."""
        self._connection.close()

    def _open(self, folder: Path) -> sqlite3.Connection:
        folder.mkdir(parents=True, exist_ok=True)
        path = folder / FILE_NAME
        try:
            return _connect(path)
        except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
            if isinstance(error, sqlite3.OperationalError) and "file format" not in str(error):
                raise  # the disk is at fault, not the contents
            self.notice = f"The saves were damaged, and are set aside as {_set_aside(path)}."
            return _connect(path)


def _connect(path: Path | str) -> sqlite3.Connection:
    connection = sqlite3.connect(path, timeout=PATIENCE, isolation_level=None)
    connection.text_factory = lambda data: data.decode("utf-8", "replace")
    try:
        _check(connection)
        _prepare(connection)
    except BaseException:
        connection.close()
        raise
    connection.row_factory = sqlite3.Row
    return connection


def _check(connection: sqlite3.Connection) -> None:
    """Raise, before anything is written, if the file is not one that this release can use."""
    with connection:
        connection.execute("BEGIN")  # one view of a file that another copy may be creating
        (version,) = connection.execute("PRAGMA user_version").fetchone()
        if version > VERSION:
            raise OSError("the saves are from a newer turtle2048, and are left untouched")
        tables = {sql for (sql,) in connection.execute("SELECT sql FROM sqlite_master") if sql}
        ours = tables >= set(_TABLES) if version == VERSION else not tables and version == 0
        if not ours or connection.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
            raise sqlite3.DatabaseError("damaged")


def _prepare(connection: sqlite3.Connection) -> None:
    # A write-ahead log survives a kill at any moment without waiting for the disk on each move.
    deadline = time.monotonic() + PATIENCE
    while time.monotonic() < deadline:
        try:
            connection.execute("PRAGMA journal_mode = WAL")
            break
        except sqlite3.OperationalError:  # SQLite does not wait by itself for this one lock
            time.sleep(0.01)
    connection.execute("PRAGMA synchronous = NORMAL")
    if connection.execute("PRAGMA user_version").fetchone() == (VERSION,):
        return
    with connection, closing(connection.execute("BEGIN IMMEDIATE")) as cursor:
        if cursor.execute("PRAGMA user_version").fetchone() == (0,):  # no other copy came first
            for table in _TABLES:
                cursor.execute(table)
            cursor.execute(f"PRAGMA user_version = {VERSION}")


def _set_aside(path: Path) -> Path:
    """Rename a database, with the files that SQLite keeps beside it, to an unused name."""
    number = 1
    while (aside := path.with_name(f"damaged-{number}.sqlite3")).exists():
        number += 1
    for ending in ("-wal", "-shm", "-journal", ""):
        if os.path.exists(f"{path}{ending}"):
            os.rename(f"{path}{ending}", f"{aside}{ending}")
    return aside


def _in_words(error: Exception) -> str:
    if isinstance(error, FileExistsError):
        return "the data folder is a file"
    words = str(getattr(error, "strerror", None) or error)
    return "another program holds the saves" if "locked" in words else words[:1].lower() + words[1:]
