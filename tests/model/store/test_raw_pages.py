"""The reader of raw pages, judged by SQLite itself."""

import shutil
import sqlite3
from collections import Counter
from contextlib import closing
from pathlib import Path

import pytest

from model.store import raw_pages

NUMBERS = [None, 0, 1, -1, 127, 128, -(2**15), 2**23 - 1, 2**31 - 1, 2**47 - 1, 2**62]


@pytest.fixture
def path(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path / "file"


def made(path, size=512, keyed=""):
    connection = sqlite3.connect(path, isolation_level=None)
    connection.execute(f"PRAGMA page_size = {size}")
    connection.execute("PRAGMA synchronous = OFF")
    connection.execute("PRAGMA secure_delete = OFF")
    connection.execute(f"CREATE TABLE t (key INTEGER PRIMARY KEY, text, number) {keyed}")
    return closing(connection)


def add(connection, rows):
    connection.execute("BEGIN")
    connection.executemany("REPLACE INTO t VALUES (?, ?, ?)", rows)
    connection.execute("COMMIT")


def read(path):
    found = raw_pages.read_pages(Path(path))
    records = [record for page in found.values() for record in raw_pages.records(page, found)]
    return Counter(
        (values[0] if rowid is None else rowid, *values[1:]) for rowid, values in records
    )


@pytest.mark.parametrize("keyed", ["", "WITHOUT ROWID"])
@pytest.mark.parametrize("size", [512, 1024, 2048, 4096, 8192, 16384, 32768])
def test_rows_of_every_length_are_read(path, size, keyed):
    lengths = range(1100) if size == 512 else range(0, 2 * size, size // 7)
    rows = [(n * 3**24, "é"[: n % 2] + "x" * n, NUMBERS[n % 11]) for n in lengths]
    with made(path, size, keyed) as connection:
        add(connection, rows)
    assert read(path) == Counter(rows)


def test_rows_on_free_pages_are_not_read(path):
    rows = [(n, "x" * 400, n) for n in range(300)]
    with made(path) as connection:
        add(connection, rows)
        connection.execute("DELETE FROM t")
        add(connection, [(1, "kept", 1), (2, "x" * 400, 2), (3, "x" * 400, 3)])
    assert path.read_bytes().count(b"x" * 400) > 200
    assert read(path) == Counter([(1, "kept", 1), (2, "x" * 400, 2), (3, "x" * 400, 3)])


@pytest.mark.parametrize("cut, text", [(0, "third"), (1, "second"), (536, "second")])
def test_the_log_counts_up_to_its_last_commit(path, cut, text):
    with made(path) as connection:
        connection.execute("PRAGMA journal_mode = WAL")
        for version in ("first", "second", "third"):
            add(connection, [(n, version * 60, n) for n in range(5)])
        shutil.copy(path, "copy")
        log = Path(f"{path}-wal").read_bytes()
    Path("copy-wal").write_bytes(log[: len(log) - cut])
    assert read("copy") == Counter((n, text * 60, n) for n in range(5))


def test_the_pages_with_the_log_are_those_that_sqlite_makes_of_it(path):
    with made(path) as connection:
        connection.execute("PRAGMA journal_mode = WAL")
        for number in range(4):
            add(connection, [(number, "x" * 700 * number, 1)])
        for ending in ("", "-wal"):
            shutil.copy(f"{path}{ending}", f"copy{ending}")
    found = raw_pages.read_pages(Path("copy"))
    assert b"".join(found[number + 1] for number in range(len(found))) == path.read_bytes()


def test_what_is_left_from_an_earlier_use_of_the_log_is_not_read(path):
    with made(path) as connection:
        connection.execute("PRAGMA journal_mode = WAL")
        for number in range(5):
            add(connection, [(1, "old", number)])
        connection.execute("PRAGMA wal_checkpoint(RESTART)")
        add(connection, [(1, "new", 9)])
        for ending in ("", "-wal"):
            shutil.copy(f"{path}{ending}", f"copy{ending}")
    assert read("copy") == Counter([(1, "new", 9)])


@pytest.mark.parametrize(
    "damage",
    [lambda data: data[:-512] + bytes(512), lambda data: data[:-300], lambda data: data[:-512]],
)
def test_a_row_that_has_lost_its_end_is_not_read(path, damage):
    with made(path) as connection:
        add(connection, [(1, "short", 1), (2, "x" * 1500, 0)])
    path.write_bytes(damage(path.read_bytes()))
    assert read(path) == Counter([(1, "short", 1)])


def test_a_row_of_a_kind_that_the_saves_never_have_is_passed_over(path):
    with made(path) as connection:
        add(connection, [(1, b"", 1), (2, b"ab", 1), (3, "", 0.5), (-1, "", 1), (4, "", 1)])
    assert read(path) == Counter([(4, "", 1)])


def test_a_missing_file_has_no_rows(path):
    assert read(path) == Counter()
