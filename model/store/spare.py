"""Two guards against lost saves: a spare copy of the database, and a note of the last save."""

import os
import sqlite3
from contextlib import closing, suppress
from pathlib import Path
from urllib.parse import quote

from model.store.folder import LAST_SAVE, SAVES, SMALL, SPARE, copy_database


def renew_spare(folder: Path) -> None:
    """Copy the saves over the spare, unless it has moves that they lack.

    A large database is copied only once it has grown by a tenth.
    """
    size, spare = (folder / SAVES).stat().st_size, folder / SPARE
    if size <= SMALL or not spare.exists() or size > 1.1 * spare.stat().st_size:
        with closing(sqlite3.connect(folder / SAVES)) as saves:
            if spare_is_ahead(folder, saves):
                return
        copy_database(folder / SAVES, spare)


def spare_is_ahead(folder: Path, saves: sqlite3.Connection) -> bool:
    """Tell whether the spare's latest game is missing from the saves, or is older there."""
    # `immutable` reads the file without taking locks or making a log beside it.
    address = f"file:{quote(os.fsencode(folder / SPARE), safe='')}?mode=ro&immutable=1"
    try:
        with closing(sqlite3.connect(address, uri=True)) as spare:
            query = "SELECT id, stamp FROM games ORDER BY stamp DESC LIMIT 1"
            latest = spare.execute(query).fetchone()
    except (sqlite3.Error, UnicodeDecodeError):  # there is no spare, or it is damaged
        return False
    query = "SELECT 1 FROM games WHERE id = ? AND stamp >= ?"
    return latest is not None and saves.execute(query, latest).fetchone() is None


def note_save(folder: Path, stamp: int) -> None:
    """Write down the number of the last save, outside the database."""
    path = folder / LAST_SAVE
    # "r+b" overwrites it in place. Emptying a file first makes some systems wait for the disk.
    with suppress(OSError), path.open("r+b" if path.exists() else "wb", buffering=0) as file:
        file.write(b"%20d" % stamp)


def take_noted_save(folder: Path) -> int:
    """Return the number that `note_save` wrote, or 0 if there is none, and delete its file."""
    with suppress(OSError, ValueError):
        text = (folder / LAST_SAVE).read_bytes()
        (folder / LAST_SAVE).unlink()
        return int(text)
    return 0
