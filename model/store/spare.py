"""Two guards against lost saves: a spare copy of the database, and a note of the last save."""

import os
import sqlite3
from contextlib import closing, suppress
from pathlib import Path
from typing import BinaryIO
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


class LastSave:
    """A small file with the number of the last save. After a kill, it shows if saves were lost."""

    def __init__(self, folder: Path) -> None:
        self._path = folder / LAST_SAVE
        self._file: BinaryIO | None = None

    def write(self, stamp: int) -> None:
        """Overwrite the number. The file stays open, since this happens on every move."""
        with suppress(OSError):
            self._file = self._file or self._path.open("wb", buffering=0)
            self._file.seek(0)
            self._file.write(b"%20d" % stamp)

    def take(self) -> int:
        """Return the number, or 0 if there is none, and delete the file."""
        stamp = 0
        with suppress(OSError, ValueError):
            if self._file:
                self._file.close()
                self._file = None
            stamp = int(self._path.read_bytes())
            self._path.unlink()
        return stamp
