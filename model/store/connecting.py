"""Open one database file: check it, and bring it up to the present version."""

import sqlite3
import time
from pathlib import Path

from model.play.history import Progress
from model.store import tables
from model.store.folder import NO_LOG, SAVES, SMALL, SPARE, copy_before_upgrade
from model.store.spare import spare_is_ahead

OLDEST_SQLITE = (3, 15)
"""The first version that can compare rows of values, as the triggers do."""

ERRORS = (OSError, sqlite3.Error, UnicodeDecodeError)
"""Everything that using a database file can raise."""

LOG_PAGES = 100
"""The log is copied into the database when it has this many pages: 400 KB, or about ten moves."""


class BehindSpareError(sqlite3.DatabaseError):
    """The saves lack moves that their spare has. The message says what is wrong with them."""


def connect(path: Path | None, timeout: float, progress: Progress) -> sqlite3.Connection:
    """Open or create a database, or make one in memory if there is no path.

    Args:
        path: The file.
        timeout: The seconds to wait for a program that holds it.
        progress: Called with how far an upgrade is.

    Raises:
        OSError: If it is from a newer release, or could not be copied before its upgrade.
        BehindSpareError: If it should be rescued from its spare.
        sqlite3.Error: If it is damaged (see `is_damage`), locked or cannot be written.
    """
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:  # it would report a good file as damaged
        raise sqlite3.NotSupportedError
    has_spare = path and path.name == SAVES and path.with_name(SPARE).exists()
    if path and has_spare and not (path.exists() and path.stat().st_size):
        raise BehindSpareError("damaged" if path.exists() else "missing")
    # A write-ahead log needs shared memory and special locks, which some network folders refuse.
    if path and not path.with_name(NO_LOG).exists():
        try:
            return _connect(path, timeout, progress, with_log=True)
        except sqlite3.OperationalError as error:
            if "locking protocol" in str(error):  # SQLite takes ten seconds to find that out
                path.with_name(NO_LOG).touch()
            elif "disk I/O" not in str(error) and "unable to open" not in str(error):
                raise
    return _connect(path, timeout, progress, with_log=False)


def _connect(
    path: Path | None, timeout: float, progress: Progress, with_log: bool
) -> sqlite3.Connection:
    connection = sqlite3.connect(path or ":memory:", timeout=timeout, isolation_level=None)
    connection.text_factory = lambda data: data.decode("utf-8", "replace")
    try:
        if not with_log:  # a program that has the file to itself can read a log without sharing
            connection.execute("PRAGMA locking_mode = EXCLUSIVE")
        if path:
            _check(connection, path)
        if with_log:
            _use_a_log(connection, timeout)
        else:
            connection.execute("PRAGMA journal_mode = DELETE")
            connection.execute("PRAGMA locking_mode = NORMAL")
        if tables.version_of(connection) != tables.VERSION:
            _upgrade(connection, path, progress)
    except BaseException:
        connection.close()
        raise
    connection.row_factory = sqlite3.Row
    return connection


def is_damage(error: Exception) -> bool:
    """Tell whether the contents of a file are at fault, rather than the disk or a lock."""
    return type(error) in (sqlite3.DatabaseError, UnicodeDecodeError) or "file format" in str(error)


def _check(connection: sqlite3.Connection, path: Path) -> None:
    """Raise, before anything is written, if the file is not one that this release can use."""
    with connection:
        connection.execute("BEGIN")  # another copy of the program may be creating the tables
        if tables.version_of(connection) > tables.VERSION:
            raise OSError("the saves are from a newer turtle2048, and are left untouched")
        if not tables.are_complete(connection):
            raise sqlite3.DatabaseError("damaged")
        is_small = path.stat().st_size <= SMALL  # a large file would take too long to check
        if is_small and connection.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
            raise sqlite3.DatabaseError("damaged")
    has_tables = tables.version_of(connection) > 0
    if path.name == SAVES and has_tables and spare_is_ahead(path.parent, connection):
        raise BehindSpareError("older than their spare copy")


def _use_a_log(connection: sqlite3.Connection, timeout: float) -> None:
    """Use a write-ahead log, which survives a kill without waiting for the disk on each move."""
    deadline = time.monotonic() + timeout
    while True:
        try:
            connection.execute("PRAGMA journal_mode = WAL")
            break
        except sqlite3.OperationalError as error:  # SQLite does not wait for this one lock
            if "locked" not in str(error) or time.monotonic() >= deadline:
                raise
            time.sleep(0.01)
    connection.execute("PRAGMA synchronous = NORMAL")
    connection.execute(f"PRAGMA wal_autocheckpoint = {LOG_PAGES}")


def _upgrade(connection: sqlite3.Connection, path: Path | None, progress: Progress) -> None:
    """Copy an older file aside and upgrade it, with all other writers held off meanwhile."""
    with connection:
        connection.execute("BEGIN IMMEDIATE")
        version = tables.version_of(connection)
        if version >= tables.VERSION:  # another copy of the program came first
            return
        if path and version:
            copy_before_upgrade(path)
        tables.upgrade(connection, progress)
