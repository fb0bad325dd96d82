"""Open the saves in a data folder, rescuing them first if that is needed."""

import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from model.play.history import Progress
from model.store.connecting import ERRORS, BehindSpareError, connect, is_damage
from model.store.folder import SAVES, SPARE, finish_rescue, identity


class RescueFailedError(OSError):
    """The saves need a rescue, but it could not be finished. Its `__cause__` says why."""


def open_saves(
    folder: Path, timeout: float, progress: Progress, damaged: int | None = None
) -> tuple[sqlite3.Connection, str, Path | None]:
    """Connect to the saves. Raises as `connect` does, or `RescueFailedError`.

    `damaged` is the `identity` of a file that is already known to be damaged.

    Returns:
        The connection, what to tell the player about a rescue, and where the old file is kept.
    """
    folder.mkdir(parents=True, exist_ok=True)
    finish_rescue(folder)
    found, fault = identity(folder / SAVES), "damaged"
    if damaged is None or damaged != found:
        try:
            return connect(folder / SAVES, timeout, progress), "", None
        except BehindSpareError as error:
            fault = str(error)
        except ERRORS as error:
            if not is_damage(error):
                raise
    from model.store.rescue import rescue  # slow to import, and seldom wanted

    try:
        summary, old_file = rescue(folder, found, progress)
    except ERRORS as error:
        raise RescueFailedError from error
    notice = f"The saves were {fault}: {summary}" if summary else ""
    return connect(folder / SAVES, timeout, progress), notice, old_file


def load_into_memory(folder: Path, memory: sqlite3.Connection, progress: Progress) -> str:
    """Fill a database with what can be read from a copy of the saves. Return any notice."""
    import shutil  # these are slow to import, and seldom wanted
    import tempfile

    notice = ""
    with suppress(*ERRORS), tempfile.TemporaryDirectory() as scratch:
        for name in (SAVES, f"{SAVES}-wal", f"{SAVES}-journal", SPARE):
            if (folder / name).exists():
                shutil.copyfile(folder / name, Path(scratch, name))
        copy, notice, _ = open_saves(Path(scratch), 0, progress)
        with closing(copy):
            copy.backup(memory)
    return notice
