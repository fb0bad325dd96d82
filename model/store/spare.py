"""The spare copy of the saves, and the note that tells it from a file with other games in it.

The saves list the files whose games they are known to hold: each spare that was made from them,
and each file that was merged into them. A spare that is not on the list is never overwritten.
"""

import sqlite3
from contextlib import closing
from pathlib import Path

from model.store.folder import SAVES, SMALL, SPARE, drafting

_SETTING = "known files"
_REMEMBERED = 100  # a file that has dropped off the list is only merged once more


def fingerprint(path: Path) -> str:
    """Return a word that changes when a file is written or replaced, but not when it is renamed."""
    facts = path.stat()
    return f"{facts.st_size}:{facts.st_mtime_ns}"


def known_files(saves: sqlite3.Connection) -> list[str]:
    """List the fingerprints of the files that have nothing to add to the saves."""
    row = saves.execute("SELECT value FROM settings WHERE name = ?", [_SETTING]).fetchone()
    return str(row[0]).split() if row else []


def note_known(file: str, saves: sqlite3.Connection) -> None:
    """Add a fingerprint to that list. The caller holds the transaction."""
    files = [*known_files(saves), file]
    latest = " ".join(files[-_REMEMBERED:])
    saves.execute("REPLACE INTO settings VALUES (?, ?)", (_SETTING, latest))


def is_worth_renewing(folder: Path) -> bool:
    """Tell whether to renew the spare during play. A large file must have grown by a tenth."""
    size = (folder / SAVES).stat().st_size
    spare = folder / SPARE
    return size <= SMALL or not spare.exists() or size > 1.1 * spare.stat().st_size


def renew_spare(folder: Path) -> None:
    """Copy the saves over the spare, unless it may have games that they lack.

    Saves that are damaged raise `sqlite3.DatabaseError`, and replace nothing.
    """
    spare = folder / SPARE
    with closing(sqlite3.connect(folder / SAVES)) as saves:
        known = known_files(saves)  # this gives up on a lock, where `backup` would wait for ever
        if spare.exists() and fingerprint(spare) not in known:
            return
        with drafting(spare) as draft:
            _copy(saves, draft)
            with saves:
                saves.execute("BEGIN IMMEDIATE")
                note_known(fingerprint(draft), saves)


def _copy(saves: sqlite3.Connection, path: Path) -> None:
    with closing(sqlite3.connect(path)) as copy:
        copy.execute("PRAGMA journal_mode = OFF")  # a draft that is cut short is thrown away
        saves.backup(copy)
        if copy.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
            raise sqlite3.DatabaseError("damaged")
