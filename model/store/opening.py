"""Open the saves in a data folder. Rescue them if need be, and merge any copies into them."""

import sqlite3
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

from model.play.history import Progress
from model.store.connecting import ERRORS, connect, is_damage
from model.store.folder import SAVES, SPARE, copies_of_the_saves, finish_rescue, identity
from model.store.spare import fingerprint, known_files


class RescueFailedError(OSError):
    """The saves need a rescue, but it could not be finished. Its `__cause__` says why."""


class Opened(NamedTuple):
    """A connection, what to tell the player, and where a rescue has put the damaged file."""

    connection: sqlite3.Connection
    notice: str = ""
    old_file: Path | None = None


def open_saves(
    folder: Path, timeout: float, progress: Progress, damaged: int | None = None
) -> Opened:
    """Connect to the saves. Raises as `connect` does, or `RescueFailedError`.

    `damaged` is the `identity` of a file that is already known to be damaged.
    """
    folder.mkdir(parents=True, exist_ok=True)
    finish_rescue(folder)
    opened = _connect_or_rescue(folder, timeout, progress, damaged)
    try:
        news = _merge_copies(folder, opened.connection, progress)
    except BaseException:
        opened.connection.close()
        raise
    notice = " ".join([opened.notice, *news])
    return opened._replace(notice=notice.strip())


def load_into_memory(folder: Path, memory: sqlite3.Connection, progress: Progress) -> str:
    """Fill a database with what can be read from a copy of the saves. Return any notice."""
    import shutil  # these are slow to import, and seldom wanted
    import tempfile

    notice = ""
    with suppress(*ERRORS), tempfile.TemporaryDirectory() as scratch:
        for name in (SAVES, f"{SAVES}-wal", f"{SAVES}-journal", SPARE):
            if (folder / name).exists():
                copy = shutil.copy2(folder / name, Path(scratch, name))
                Path(copy).chmod(0o600)  # the original may be read-only
        connection, notice, _ = open_saves(Path(scratch), 0, progress)
        with closing(connection):
            connection.backup(memory)
    return notice


def _connect_or_rescue(
    folder: Path, timeout: float, progress: Progress, damaged: int | None
) -> Opened:
    saves = folder / SAVES
    found = identity(saves)
    is_empty = found is None or saves.stat().st_size == 0
    is_lost = is_empty and (folder / SPARE).exists()
    is_known_damaged = damaged is not None and damaged == found
    if not is_lost and not is_known_damaged:
        try:
            return Opened(connect(saves, timeout, progress))
        except ERRORS as error:
            if not is_damage(error):
                raise
    from model.store.rescue import rescue  # slow to import, and seldom wanted

    fault = "damaged" if saves.exists() else "missing"
    try:
        summary, old_file = rescue(folder, found, progress)
    except ERRORS as error:
        raise RescueFailedError from error
    notice = f"The saves were {fault}: {summary}" if summary else ""
    return Opened(connect(saves, timeout, progress), notice, old_file)


def _merge_copies(folder: Path, saves: sqlite3.Connection, progress: Progress) -> list[str]:
    """Merge each copy that the saves do not know, and list what to tell the player."""
    news = []
    for path in copies_of_the_saves(folder):
        with suppress(*ERRORS):  # it stays as it is, and the next start tries again
            if fingerprint(path) not in known_files(saves):
                from model.store.merge import merge_file  # seldom wanted

                news.append(merge_file(path, saves, progress))
    return [sentence for sentence in news if sentence]
