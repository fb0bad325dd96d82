"""The data folder: where it is, and the copies of the database that are kept in it."""

import os
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

SAVES = "saves.sqlite3"
"""The database."""

SPARE = "spare.sqlite3"
"""The database as it was a little while ago. A rescue takes any missing games from it."""

RESCUED = "rescued.sqlite3"
"""The new file that a rescue has written, until it is renamed to replace the damaged one."""

LAST_SAVE = "last-save"
"""Holds the number of the last save while the game runs, so a kill cannot hide lost moves."""

NO_LOG = "no-log"
"""An empty file, which records that this folder refuses the locks of a write-ahead log."""

SMALL = 2 * 1024 * 1024
"""Up to this many bytes, it takes no noticeable time to check or copy the whole database."""


def data_folder() -> Path:
    """Return `$TURTLE2048_HOME`, or else the platform's usual folder for a user's data."""
    shared = os.environ.get("XDG_DATA_HOME", "")
    usual = {
        "win32": os.environ.get("LOCALAPPDATA") or "~/AppData/Local",
        "darwin": "~/Library/Application Support",
    }.get(sys.platform, shared if os.path.isabs(shared) else "~/.local/share")
    folder = os.environ.get("TURTLE2048_HOME") or os.path.join(usual, "turtle2048")
    return Path(os.path.expanduser(folder))


def identity(path: Path) -> int | None:
    """Return a number that changes when a file is replaced by another, or None if it is missing."""
    try:
        return path.stat().st_ino
    except OSError:
        return None


def unused_name(folder: Path, stem: str) -> Path:
    """Find the first of `stem-1.sqlite3`, `stem-2.sqlite3`, ... that is not taken."""
    number = 1
    while (path := folder / f"{stem}-{number}.sqlite3").exists():
        number += 1
    return path


@contextmanager
def drafting(path: Path) -> Iterator[Path]:
    """Yield a temporary file, which becomes `path` only if all of the writing succeeds."""
    draft = path.with_name(f"draft-{os.urandom(4).hex()}")
    try:
        draft.touch()
        yield draft
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def clear_drafts(folder: Path) -> None:
    """Delete the drafts that a killed program has left."""
    for draft in folder.glob("draft-*"):
        with suppress(OSError):
            draft.unlink()


def copy_database(source: Path, target: Path) -> None:
    """Copy a database that others may be using. A damaged one raises, and replaces nothing."""
    with (
        drafting(target) as draft,
        closing(sqlite3.connect(source)) as original,
        closing(sqlite3.connect(draft)) as copy,
    ):
        original.execute("SELECT * FROM games LIMIT 1")  # `backup` would wait for ever on a lock
        original.backup(copy)
        if copy.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
            raise sqlite3.DatabaseError("damaged")


def copy_before_upgrade(path: Path) -> None:
    """Keep a copy of a database, unless an earlier try at its upgrade has left the same copy."""
    earlier = list(path.parent.glob("before-upgrade-*.sqlite3"))
    copy = unused_name(path.parent, "before-upgrade")
    copy_database(path, copy)
    if any(other.read_bytes() == copy.read_bytes() for other in earlier):
        copy.unlink()


def move_database(source: Path, target: Path) -> None:
    """Rename a database, with the files that SQLite keeps beside it."""
    for ending in ("", "-wal", "-shm", "-journal"):
        if os.path.exists(f"{source}{ending}"):
            os.rename(f"{source}{ending}", f"{target}{ending}")


def finish_rescue(folder: Path) -> None:
    """Put a rescued file in its place. After a kill, the next start does that."""
    if (folder / RESCUED).exists() and not (folder / SAVES).exists():
        move_database(folder / SAVES, unused_name(folder, "damaged"))  # a log, if one was left
        (folder / RESCUED).rename(folder / SAVES)
