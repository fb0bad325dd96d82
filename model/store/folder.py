"""The data folder: where it is, and the copies of the database that are kept in it."""

import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

SAVES = "saves.sqlite3"
"""The database."""

SPARE = "spare.sqlite3"
"""The database as it was a little while ago. Games that the saves lose come back from it."""

RESCUED = "rescued.sqlite3"
"""The new file that a rescue has written, until it is renamed to replace the damaged one."""

WAITING = "saves-waiting"
"""The stem of a file with games that a program left on quitting, as the saves were locked."""

SMALL = 2 * 1024 * 1024
"""Up to this many bytes, it takes no noticeable time to check or copy the whole database."""

DRAFT_SECONDS = 24 * 60 * 60
"""A draft that is younger than this may belong to a copy of the program that is still running."""


def data_folder() -> Path:
    """Return `$TURTLE2048_HOME`, or else the platform's usual folder for a user's data."""
    folder = os.environ.get("TURTLE2048_HOME") or os.path.join(_usual_folder(), "turtle2048")
    return Path(os.path.expanduser(folder))


def _usual_folder() -> str:
    if sys.platform == "win32":
        return os.environ.get("LOCALAPPDATA") or "~/AppData/Local"
    if sys.platform == "darwin":
        return "~/Library/Application Support"
    chosen = os.environ.get("XDG_DATA_HOME", "")
    return chosen if os.path.isabs(chosen) else "~/.local/share"


def copies_of_the_saves(folder: Path) -> list[Path]:
    """List the spare, and files such as `saves (2).sqlite3` that a person or a sync tool left."""
    return [*folder.glob(SPARE), *sorted(folder.glob("saves?*.sqlite3"))]


def identity(path: Path) -> int | None:
    """Return a number that changes when a file is replaced by another, or None if it is missing."""
    try:
        return path.stat().st_ino
    except OSError:
        return None


def unused_name(folder: Path, stem: str) -> Path:
    """Find the first of `stem-1.sqlite3`, `stem-2.sqlite3`, ... that is not taken."""
    number = 1
    while (folder / f"{stem}-{number}.sqlite3").exists():
        number += 1
    return folder / f"{stem}-{number}.sqlite3"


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
            if time.time() - draft.stat().st_mtime > DRAFT_SECONDS:
                draft.unlink()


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
