"""Locks, full disks and vanishing folders: the player is told, and saving begins again."""

import os
import shutil
import sqlite3
import sys
import threading
from contextlib import closing, contextmanager
from pathlib import Path

import pytest
from helpers import ROOT, run
from saves_kit import account, account_of, install, playing, sql, wander

from model.play.history import History
from model.rules import Rules
from model.session.players import choose_player
from model.store import Database, Listing, Store, data_folder, database, spare, tables

LOCKED = "another program holds the saves"
POSIX = pytest.mark.skipif(os.name != "posix", reason="Windows cannot delete a file that is open")


@pytest.fixture(autouse=True)
def no_patience(monkeypatch):
    monkeypatch.setattr(database, "TIMEOUT_SECONDS", 0.01)


@contextmanager
def locked(home, against_reading=False):
    with closing(sqlite3.connect(home / "saves.sqlite3")) as other:
        if against_reading:
            other.execute("PRAGMA locking_mode = EXCLUSIVE")
        other.execute("BEGIN EXCLUSIVE")
        yield


def boards(store, rules=None):
    entries = store.entries(Listing.RECENT, rules or Rules())
    return [store.load(entry.game_id).history.board for entry in entries]


def test_under_a_lock_play_goes_on_and_all_is_saved_once_it_is_gone(open_store, home):
    session = playing(open_store())
    store, earlier = session.store, []
    with locked(home):
        for _ in range(2):
            earlier.insert(0, wander(session, 9).board)
            session.match.restart()
        store.remember("theme", "dark")
        assert store.database.trouble == LOCKED
    wander(session, 1)
    assert (store.database.trouble, open_store().setting("theme")) == ("", "dark")
    assert boards(open_store()) == [session.board, *earlier]


def test_games_that_wait_to_be_saved_are_still_resumed_and_counted(open_store, home):
    session = playing(open_store())
    with locked(home):
        own = wander(session, 20).game
        assert session.is_new_best
        session.begin(History(Rules(), 5), ranked=False)
        practice = wander(session, 3).game
        session.resume(Rules(5))
        assert [session.store.best(size) for size in (4, 5)] == [own.history.board.score, 0]
        assert session.resume(Rules())
        assert (session.game, session.load(practice.id)) == (own, practice)
        choose_player(session, "Ada")
        choose_player(session, "Bob")
        assert (session.history.moves, session.store.best(4)) == (b"", 0)


def test_the_player_waits_for_a_lock_once_and_not_on_every_move(open_store, home, monkeypatch):
    monkeypatch.setattr(database, "TIMEOUT_SECONDS", 0.06)
    session = playing(open_store())
    read = session.store.database.read
    with locked(home):
        waits = [read("PRAGMA busy_timeout")[0][0]]
        waits.append(wander(session, 1) and read("PRAGMA busy_timeout")[0][0])
    assert waits == [60, 0]


@pytest.mark.parametrize("fixture", ["saves-v1.sqlite3", "saves-v2.sqlite3"])
def test_after_a_lock_at_the_start_saving_begins_and_the_game_is_one(open_store, home, fixture):
    install(fixture, home)
    rules = Rules(4 if "v1" in fixture else 6)
    with locked(home, against_reading=True):
        store = open_store()
        assert store.database.notice == f"Not saving in {home}: {LOCKED}."
        ids, session = set(account(store)), playing(store, 3, rules)
        resumed = session.game
        session.match.restart()
        session.store.note_practice("new", True)
        assert (store.database.trouble, store.player) == (LOCKED, "Zoë")
    wander(session, 1)
    later = open_store()
    assert (store.database.trouble, later.practice_marks()["new"]) == ("", True)
    assert set(account(later)) == {*ids, session.game.id}
    assert boards(later, rules)[:2] == [session.board, resumed.history.board]


def test_a_game_played_under_a_lock_is_saved_by_the_last_try(open_store, home):
    install("saves-v1.sqlite3", home)
    with locked(home):
        session = playing(open_store(), 3)
    session.store.flush()
    assert boards(open_store())[0] == session.board


def test_a_game_that_goes_on_when_the_lock_is_gone_stays_one_game(open_store, home):
    install("saves-v1.sqlite3", home)
    with locked(home):
        session = playing(open_store(), 3)
    wander(session, 1)
    assert (len(account(open_store())), boards(open_store())[0]) == (4, session.board)


def test_a_full_disk_is_reported_and_everything_is_saved_once_there_is_room(open_store):
    session = playing(open_store())
    store = session.store
    store.database.read("PRAGMA max_page_count = 1")  # SQLite now finds the disk full as it grows
    session.begin(History(Rules(), 10**4200))
    wander(session, 5)
    store.remember("theme", "dark")
    assert store.database.trouble == "database or disk is full"
    store.database.read("PRAGMA max_page_count = 100000")
    wander(session, 1)
    assert (store.database.trouble, boards(open_store())) == ("", [session.board])


def test_an_unusable_folder_is_used_once_it_can_be(open_store, home):
    home.write_bytes(b"")
    session = playing(open_store(), 20)
    store = session.store
    assert (store.database.trouble, boards(store)) == ("the data folder is a file", [session.board])
    home.unlink()
    wander(session, 1)
    assert (store.database.trouble, boards(open_store())) == ("", [session.board])


@POSIX
@pytest.mark.parametrize("name", ["", "saves.sqlite3"])
def test_saves_deleted_during_play_are_made_again_with_the_next_move(open_store, home, name):
    session = playing(open_store(), 20)
    choose_player(session, "Ada")
    session.store.remember("theme", "dark")
    (os.unlink if name else shutil.rmtree)(home / name)
    wander(session, 1)
    shutil.copytree(home, "after a kill")
    later = playing(open_store(Path("after a kill")))
    assert (later.store.player, later.board, later.store.setting("theme")) == (
        "Ada",
        session.board,
        "dark",
    )
    assert session.store.database.trouble == ""


@POSIX
def test_saves_deleted_after_the_last_move_stay_deleted(home):
    with closing(Database(home)) as saves:
        store = playing(Store(saves), 3).store
        shutil.rmtree(home)
        store.flush()
    assert not home.exists()


@POSIX
def test_a_folder_that_cannot_be_made_again_is_reported(open_store, home):
    session = playing(open_store(), 3)
    shutil.rmtree(home)
    home.write_bytes(b"")
    assert wander(session, 1).store.database.trouble == "the data folder is a file"


def test_a_newer_version_is_not_touched(home):
    install("saves-v2.sqlite3", home)
    sql(home, "PRAGMA user_version = 3")
    before = (home / "saves.sqlite3").read_bytes()
    with closing(Database(home)) as saves:
        playing(Store(saves), 3)
    assert saves.trouble == "the saves are from a newer turtle2048, and are left untouched"
    assert {path.name: path.read_bytes() for path in home.iterdir()} == {"saves.sqlite3": before}


def test_each_opening_of_the_file_is_counted(open_store, home):
    home.write_bytes(b"")
    saves = open_store().database
    seen = [(saves.openings, saves.in_memory_only, saves.read("SELECT count(*) FROM games")[0][0])]
    home.unlink()
    for _ in range(2):
        saves.reconnect()
        seen.append((saves.openings, saves.in_memory_only, saves.read("PRAGMA user_version")[0][0]))
    assert seen == [(0, True, 0), (1, False, 2), (1, False, 2)]


def test_a_query_that_fails_has_no_rows_and_is_not_taken_for_damage(open_store):
    saves = open_store().database
    assert saves.read("SELECT * FROM nowhere") == []
    assert (saves.trouble, saves.notice) == ("no such table: nowhere", "")


def play_and_quit(home, moves):
    with closing(Database(home)) as saves:
        playing(Store(saves), moves)
    return sql(home, "SELECT cursor FROM games", "spare.sqlite3")


def test_the_spare_is_renewed_at_the_end_of_play_and_not_by_looking(home):
    assert [play_and_quit(home, 3), play_and_quit(home, 1)] == [[(3,)], [(4,)]]
    (home / "spare.sqlite3").unlink()
    account_of(home)
    assert [path.name for path in home.iterdir()] == ["saves.sqlite3"]


def test_in_play_the_spare_of_a_large_file_is_renewed_once_that_has_grown(home, monkeypatch):
    monkeypatch.setattr(spare, "SMALL", 4096)
    play_and_quit(home, 3)
    seen = []
    for name, pages in [("a", 1), ("b", 3)]:
        sql(home, f"INSERT INTO settings VALUES ('{name}', zeroblob({pages * 4096}))")
        with closing(Database(home)) as saves:
            playing(Store(saves), 10)
            seen += sql(home, "SELECT cursor FROM games", "spare.sqlite3")
        seen += sql(home, "SELECT cursor FROM games", "spare.sqlite3")
    assert seen == [(3,), (13,), (23,), (23,)]


def test_every_write_waits_for_the_disk():
    code = """
from model.store import Database, data_folder
saves = Database(data_folder())
print({saves.write(lambda db: db.execute("PRAGMA synchronous").fetchone())[0] for _ in range(20)})
"""
    assert run([sys.executable, "-c", code], cwd=ROOT).stdout == "{1}\n"


def test_a_damaged_file_never_replaces_the_spare(home):
    play_and_quit(home, 3)
    before, data = (home / "spare.sqlite3").read_bytes(), (home / "saves.sqlite3").read_bytes()
    (home / "saves.sqlite3").write_bytes(data[:-4096] + bytes(4096))
    with pytest.raises(sqlite3.DatabaseError):
        spare.renew_spare(home)
    assert (home / "spare.sqlite3").read_bytes() == before


@pytest.mark.parametrize(
    "platform, variables, expected",
    [
        ("linux", {}, "~/.local/share/turtle2048"),
        ("linux", {"XDG_DATA_HOME": "relative"}, "~/.local/share/turtle2048"),
        ("linux", {"XDG_DATA_HOME": os.path.abspath("/data")}, os.path.abspath("/data/turtle2048")),
        ("darwin", {}, "~/Library/Application Support/turtle2048"),
        ("win32", {"LOCALAPPDATA": "/local"}, "/local/turtle2048"),
        ("linux", {"TURTLE2048_HOME": "~/mine"}, "~/mine"),
    ],
)
def test_the_data_folder(monkeypatch, platform, variables, expected):
    with monkeypatch.context() as patch:
        for name in ("TURTLE2048_HOME", "XDG_DATA_HOME"):
            patch.setenv(name, "")
        for name, value in variables.items():
            patch.setenv(name, value)
        patch.setattr(sys, "platform", platform)
        assert data_folder() == Path(expected).expanduser()


@pytest.mark.parametrize("other_id", ["0", "z"])
def test_a_waiting_game_counts_for_the_best_of_its_own_size(open_store, home, other_id):
    session = playing(open_store(), 0, Rules(5))
    choose_player(session, "Ada")
    with locked(home):
        score = wander(session, 20).board.score
        session.store.player = "ada".title()  # an equal name, but another object
        assert [session.store.best(size, other_id) for size in (4, 5)] == [0, score]


def test_a_move_does_not_wait_for_the_spare_but_quitting_does(home, monkeypatch):
    go, copies = threading.Event(), []
    monkeypatch.setattr(database, "Thread", threading.Thread)
    monkeypatch.setattr(database, "renew_spare", lambda folder: copies.append(go.wait(30)))
    with closing(Database(home)) as saves:
        playing(Store(saves), 20)
        go.set()
    assert copies == [True, True]


def test_the_drafts_of_a_killed_program_are_cleared_away_but_not_those_being_written(home):
    home.mkdir()
    for name in ("draft-old", "draft-new"):
        (home / name).write_bytes(b"half")
    os.utime(home / "draft-old", (10**9, 10**9))
    Database(home).close()
    assert sorted(path.name for path in home.iterdir()) == ["draft-new", "saves.sqlite3"]


def test_an_upgrade_that_keeps_failing_leaves_version_1(open_store, home, monkeypatch):
    def upgrade(connection, progress, usual=tables.upgrade):
        if tables.version_of(connection):
            raise sqlite3.OperationalError("database or disk is full")
        usual(connection, progress)

    install("saves-v1.sqlite3", home)
    monkeypatch.setattr(tables, "upgrade", upgrade)
    assert playing(open_store(), 5).store.database.trouble == "database or disk is full"
    assert sql(home, "PRAGMA user_version") == [(1,)]


@POSIX
@pytest.mark.parametrize("fixture", [None, "saves-v1.sqlite3", "saves-v2.sqlite3"])
def test_a_folder_without_shared_memory_still_saves(open_store, home, fixture):
    home.mkdir()
    if fixture:
        install(fixture, home)
    (home / "saves.sqlite3-shm").symlink_to("nowhere/at/all")  # SQLite cannot make that file
    session = playing(open_store(), 20, Rules(5))
    assert (session.store.database.trouble, sql(home, "PRAGMA journal_mode")) == ("", [("delete",)])
    assert playing(open_store(), 0, Rules(5)).board == session.board


def test_with_an_old_sqlite_it_plays_and_says_why_it_is_not_saving(home, monkeypatch, command):
    install("saves-v2.sqlite3", home)
    before = (home / "saves.sqlite3").read_bytes()
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 13, 0))
    monkeypatch.setattr(sqlite3, "sqlite_version", "3.13.0")
    result = command("--text", "--seed", 1, typed="4\nleft\nu\nr\nback\nn\n")
    assert "Undid left  [Not saving: this Python has SQLite 3.13.0, and saving needs" in result.out
    assert (result.status, (home / "saves.sqlite3").read_bytes()) == (0, before)
