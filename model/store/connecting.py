"""Open one database file: check it, and bring it up to the present version."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path
from urllib.parse import quote

from model.play.history import Progress
from model.store import tables
from model.store.folder import SMALL

OLDEST_SQLITE = (3, 15)
"""The first version that can compare rows of values, as the triggers do."""

SYNCHRONOUS = "NORMAL"
"""Each write waits for the disk, so that a power failure cannot damage the file."""

ERRORS = (OSError, sqlite3.Error, UnicodeDecodeError)
"""Everything that using a database file can raise."""


def connect(path: Path | None, timeout: float, progress: Progress) -> sqlite3.Connection:
    """Open or create a database, or make one in memory if there is no path.

    Args:
        path: The file.
        timeout: The seconds to wait for a program that holds it.
        progress: Called with how far an upgrade is.

    Raises:
        OSError: If it is from a newer release.
        sqlite3.Error: If it is damaged (see `is_damage`), locked or cannot be written.
    """
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:  # it would report a good file as damaged
        raise sqlite3.NotSupportedError
    connection = sqlite3.connect(path or ":memory:", timeout=timeout, isolation_level=None)
    connection.text_factory = lambda data: data.decode("utf-8", "replace")
    connection.row_factory = sqlite3.Row
    try:
        if path:
            # A file may come with a write-ahead log, which two computers cannot share. In
            # exclusive mode the log is read only if no other program is using it.
            connection.execute("PRAGMA locking_mode = EXCLUSIVE")
            is_small = path.stat().st_size <= SMALL  # a large file would take too long to check
            _check(connection, thoroughly=is_small)
            connection.execute("PRAGMA journal_mode = DELETE")
            connection.execute("PRAGMA locking_mode = NORMAL")
            connection.execute(f"PRAGMA synchronous = {SYNCHRONOUS}")
        _upgrade(connection, progress)
    except BaseException:
        connection.close()
        raise
    return connection


def read_copy(path: Path, progress: Progress) -> sqlite3.Connection:
    """Copy a database into memory, and leave its file as it is. Raises as `connect` does."""
    # `immutable` reads the file without taking locks or making a log beside it.
    address = f"file:{quote(os.fsencode(path), safe='')}?mode=ro&immutable=1"
    copy = connect(None, 0, progress)
    try:
        with closing(sqlite3.connect(address, uri=True)) as original:
            original.backup(copy)
        _check(copy, thoroughly=True)
        _upgrade(copy, progress)
    except BaseException:
        copy.close()
        raise
    return copy


def is_damage(error: Exception) -> bool:
    """Tell whether the contents of a file are at fault, rather than the disk or a lock."""
    return type(error) in (sqlite3.DatabaseError, UnicodeDecodeError) or "file format" in str(error)


def _check(connection: sqlite3.Connection, thoroughly: bool) -> None:
    """Raise, before anything is written, if the file is not one that this release can use."""
    with connection:
        connection.execute("BEGIN")  # another copy of the program may be creating the tables
        if tables.version_of(connection) > tables.VERSION:
            raise OSError("the saves are from a newer turtle2048, and are left untouched")
        if not tables.are_complete(connection):
            raise sqlite3.DatabaseError("damaged")
        if thoroughly:
            (verdict,) = connection.execute("PRAGMA integrity_check(1)").fetchone()
            if verdict != "ok":
                raise sqlite3.DatabaseError("damaged")


def _upgrade(connection: sqlite3.Connection, progress: Progress) -> None:
    """Upgrade an empty or older file, with all other writers held off meanwhile."""
    with connection:
        connection.execute("BEGIN IMMEDIATE")  # this also finds out if it cannot be written
        if tables.version_of(connection) < tables.VERSION:
            tables.upgrade(connection, progress)
