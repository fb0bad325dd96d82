"""A connection that never raises an error. It records what went wrong, and play goes on."""

import sqlite3
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from pathlib import Path
from threading import Thread
from typing import Any, TypeVar

from model.play.history import Progress
from model.store.connecting import ERRORS, OLDEST_SQLITE, connect, is_damage
from model.store.folder import SAVES, clear_drafts, identity
from model.store.opening import RescueFailedError, load_into_memory, open_saves
from model.store.spare import is_worth_renewing, renew_spare

TIMEOUT_SECONDS = 5.0
"""The seconds to wait for another copy of the program to finish a write."""

SPARE_AFTER = 100
"""The writes between two renewals of the spare. A move is one write."""

LOCKED = "another program holds the saves"
"""The `trouble` if the file stays locked."""

_Outcome = TypeVar("_Outcome")


class Database:
    """The saves file or, for as long as that cannot be used, a database in memory.

    Args:
        folder: Where the file lives. With None, the data lasts only until the program ends.
        progress: Called with how far a long job is, such as an upgrade or a rescue. It may raise
            `KeyboardInterrupt` to give the job up, and then nothing is changed.

    Attributes:
        trouble: Why nothing is being saved just now, or "".
        notice: What the player has yet to be told, or "".
        in_memory_only: True while the file cannot be used.
        openings: How often the file has been opened. Each time, it may be a different file.
    """

    def __init__(self, folder: Path | None, progress: Progress = lambda share: None) -> None:
        self.folder = folder
        self.progress = progress
        self.trouble = ""
        self.notice = ""
        self.in_memory_only = False
        self.openings = 0
        self._rescue_failed = False  # a rescue is too slow to try again on every move
        self._file: int | None = None  # the `identity` of the file that is open
        self._writes_until_spare = 10  # soon, in case the last run was killed
        self._copier = Thread()
        if folder:
            self._open(folder)
        else:
            self._connection = _in_memory()
        if self.in_memory_only:
            self.notice = f"Not saving in {folder}: {self.trouble}. {self.notice}".strip()

    def read(self, query: str, values: Sequence[object] = ()) -> list[Any]:
        """Run a query. If that fails there are no rows."""
        rows = self.read_with(lambda connection: connection.execute(query, values).fetchall())
        return rows or []

    def read_with(self, work: Callable[[sqlite3.Connection], _Outcome]) -> _Outcome | None:
        """Run several queries as one transaction. If that fails, return None."""
        return self._transact("BEGIN", work)

    def write(self, work: Callable[[sqlite3.Connection], _Outcome]) -> _Outcome | None:
        """Make changes as one transaction. If that fails, change nothing and return None."""
        outcome = self._transact("BEGIN IMMEDIATE", work)
        if outcome is not None and not self.in_memory_only:
            self.trouble = ""
            self._writes_until_spare -= 1
            if self._writes_until_spare <= 0 and self.folder and not self._copier.is_alive():
                # A copy takes longer than a frame, so it is made while play goes on.
                self._writes_until_spare = SPARE_AFTER
                self._copier = Thread(target=self._renew_spare, kwargs={"in_play": True})
                self._copier.start()
        return outcome

    def reconnect(self) -> None:
        """Open the file again if it could not be used, or has been deleted or replaced."""
        if not self.folder or self._rescue_failed:
            return
        if self.in_memory_only:
            self._open(self.folder)
        elif self._file != identity(self.folder / SAVES):
            self._connection.close()
            self._open(self.folder)

    def take_notice(self) -> str:
        """Return the notice, once."""
        notice = self.notice
        self.notice = ""
        return notice

    def close(self) -> None:
        """Close the file, and renew the spare if anything was saved."""
        self._wait_for_copier()
        saved = False
        with suppress(*ERRORS), closing(self._connection):
            saved = self._connection.total_changes > 0 and not self.trouble
        if saved:
            self._renew_spare(in_play=False)

    def _renew_spare(self, in_play: bool) -> None:
        if self.folder and self._file == identity(self.folder / SAVES):
            with suppress(*ERRORS):
                if not in_play or is_worth_renewing(self.folder):
                    renew_spare(self.folder)

    def _wait_for_copier(self) -> None:
        if self._copier.is_alive():
            self._copier.join()

    def _transact(
        self, begin: str, work: Callable[[sqlite3.Connection], _Outcome], retry: bool = True
    ) -> _Outcome | None:
        try:
            self._connection.execute(f"PRAGMA busy_timeout = {self._timeout * 1000:.0f}")
            with self._connection:
                self._connection.execute(begin)
                return work(self._connection)
        except sqlite3.Error as error:
            can_rescue = is_damage(error) and retry and not self.in_memory_only
            if not can_rescue or self.folder is None:
                self.trouble = _describe(error)
                return None
        # A large file is not checked at the start, so its damage is found only now.
        self._connection.close()
        self._open(self.folder, damaged=self._file)
        return self._transact(begin, work, retry=False)

    @property
    def _timeout(self) -> float:
        """The seconds to wait for a lock. After a failure, the player is not kept waiting again."""
        return 0 if self.trouble else TIMEOUT_SECONDS

    def _open(self, folder: Path, damaged: int | None = None) -> None:
        """Connect to the file, or else to memory. `damaged` identifies a file to rescue."""
        self._wait_for_copier()
        try:
            connection, notice, old_file = open_saves(folder, self._timeout, self.progress, damaged)
        except ERRORS as error:
            self._rescue_failed = isinstance(error, RescueFailedError)
            self.trouble = _describe(error.__cause__ or error)
            if not self.in_memory_only:
                self._connection = _in_memory()
                self.in_memory_only = True
                self.notice = load_into_memory(folder, self._connection, self.progress)
            return
        if notice:
            self.notice = f"{notice} The old file is kept as {old_file}." if old_file else notice
        clear_drafts(folder)
        if self.in_memory_only:
            self._connection.close()
        self._connection = connection
        self._file = identity(folder / SAVES)
        self.in_memory_only = False
        self.trouble = ""
        self.openings += 1


def _in_memory() -> sqlite3.Connection:
    """Make a database in memory. If SQLite is too old it has no tables, and every query fails."""
    try:
        return connect(None, 0, lambda share: None)
    except sqlite3.NotSupportedError:
        return sqlite3.connect(":memory:", isolation_level=None)


def _describe(error: BaseException) -> str:
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        return f"this Python has SQLite {sqlite3.sqlite_version}, and saving needs 3.15"
    if isinstance(error, FileExistsError):
        return "the data folder is a file"
    words = str(getattr(error, "strerror", None) or error)
    if "readonly" in words or "unable to open" in words or "disk I/O" in words:
        return "the saves cannot be written"
    if "locked" in words:
        return LOCKED
    return words[:1].lower() + words[1:]
