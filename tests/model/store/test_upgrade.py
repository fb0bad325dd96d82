"""The files that each release wrote open whole, and version 1 is upgraded to version 2."""

import json
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
from saves_kit import FIXTURES, account, account_of, install, playing, recorded, sql

from model.rules import Rules
from model.store import Database, Listing, Store, tables

TRUTH = ("games", "moves", "results")

# Dies, with no cleaning up, just before it would run a statement that begins with some words.
KILLED_AT = """
import os, pathlib, sqlite3, sys
from model.store import Database
connect = sqlite3.connect
def dying(*arguments, **options):
    connection = connect(*arguments, **options)
    connection.set_trace_callback(lambda sql: sql.startswith(sys.argv[2]) and os._exit(9))
    return connection
sqlite3.connect = dying
Database(pathlib.Path(sys.argv[1])).read("SELECT 'upgraded'")
"""


def contents(home, name="saves.sqlite3"):
    settings = sql(home, "SELECT * FROM settings WHERE name != 'known files'", name)
    return [settings] + [sql(home, f"SELECT * FROM {table}", name) for table in TRUTH]


def version(home, name="saves.sqlite3"):
    return sql(home, "PRAGMA user_version", name)[0][0]


def listings(store):
    return [
        [[entry.game_id, list(entry.result)] for entry in store.entries(listing, rules)]
        for rules in store.rules_played()
        for listing in Listing
    ]


def test_version_1_opens_whole(open_store, home):
    install("saves-v1.sqlite3", home)
    session = playing(open_store())
    store = session.store
    assert (store.player, store.setting("theme"), store.setting("size")) == ("Zoë", "dark", "4")
    assert (session.history.moves_made, len(session.history.moves)) == (38, 40)
    assert session.board.matrix == ((8, 32, 4, 8), (0, 8, 16, 2), (0, 2, 0, 2), (0, 0, 0, 0))
    assert [entry[1:] for entry in store.entries(Listing.HIGHEST, Rules())] == [
        ("", (1256, 128, 129, "2026-12-25"), False, False),
        ("Zoë", (228, 32, 39, "2026-12-25"), True, True),
    ]
    assert [entry[1:] for entry in store.entries(Listing.CHEAPEST, Rules(5, 32, True))] == [
        ("Zoë", (156, 32, 28, "2026-12-25"), False, False)
    ]
    (entry,) = store.entries(Listing.RECENT, Rules(target=4096))
    set_up = store.load(entry.game_id)
    assert (set_up.is_practice, set_up.history.board.max_tile) == (True, 2048)


def test_version_2_opens_whole(open_store, home):
    install("saves-v2.sqlite3", home)
    session = playing(open_store(), 0, Rules(6))
    store, game = session.store, session.game
    assert (store.database.notice, store.players()) == ("", {"Ada": 1, "Zoë": 2})
    assert (game.nickname, game.ranked, game.own_moves, len(game.history.moves)) == (
        "Zoë",
        False,
        300,
        305,
    )
    assert (session.board.score, session.store.best(6)) == (3564, 3432)
    assert list(session.store.practice_marks().items()) == [("first", True), ("second", False)]


def test_every_game_and_ranking_is_as_the_second_release_read_it(open_store, home):
    install("saves-release-2.sqlite3", home)  # both files were written by commit e282d9b
    expected = recorded("saves-release-2")
    store = open_store()
    entries = [store.entries(one, rules) for rules in store.rules_played() for one in Listing]
    assert {"games": account(store), "listings": json.loads(json.dumps(entries))} == expected
    assert (store.setting("theme"), store.practice_marks()) == ("dark", {"a": True})


def test_every_game_is_as_the_third_release_read_it(home, open_store):
    install("saves-release-3.sqlite3", home)  # both files were written by commit d98e247
    assert account(open_store()) == recorded("saves-release-3")


@pytest.mark.parametrize("with_spare", [False, True])
def test_every_game_and_ranking_is_as_the_fourth_release_read_it(open_store, home, with_spare):
    install("saves-release-4.sqlite3", home)  # both files were written by commit ec894fb
    if with_spare:
        shutil.copy(home / "saves.sqlite3", home / "spare.sqlite3")
    store, expected = open_store(), recorded("saves-release-4")
    assert [account(store), listings(store)] == [expected["games"], expected["listings"]]
    assert [store.setting(name) for name in ("theme", "size", "nickname")] == expected["settings"]
    assert store.database.notice == ""


@pytest.mark.no_cover
def test_every_game_and_ranking_is_as_the_first_release_read_it(open_store, home, monkeypatch):
    install("saves-v1-200-games.sqlite3", home)  # both files were written by commit b4ca84c
    expected = recorded("saves-v1-200-games")
    monkeypatch.setattr(tables, "_BATCH", 80)
    heard = []
    with closing(Database(home, heard.append)) as database:
        store = Store(database)
        assert {"games": account(store), "listings": listings(store)} == expected
        assert sum(store.players().values()) == 200
    assert heard == [0, 0.4, 0.8]


def test_the_upgrade_changes_no_row_of_version_1(home):
    install("saves-v1.sqlite3", home)
    before = contents(home)
    Database(home).close()
    assert (version(home), contents(home)) == (2, before)


def test_what_a_killed_program_left_in_a_write_ahead_log_is_kept(home):
    install("saves-v1.sqlite3", home)
    with closing(sqlite3.connect(home / "saves.sqlite3", isolation_level=None)) as running:
        running.execute("UPDATE games SET nickname = 'Ada'")
        killed = shutil.copytree(home, Path("killed"))
    assert (killed / "saves.sqlite3-wal").stat().st_size > 0
    assert [game[0] for game in account_of(killed).values()] == ["Ada"] * 4


@pytest.mark.parametrize(
    "statement, left",
    [
        ("BEGIN IMMEDIATE", 1),
        ("CREATE TRIGGER", 1),
        ("PRAGMA user_version = 2", 1),
        ("SELECT 'upgraded'", 2),
    ],
)
@pytest.mark.no_cover
def test_a_kill_leaves_one_whole_version(home, statement, left):
    install("saves-v1.sqlite3", home)
    before = contents(home)
    command = [sys.executable, "-c", KILLED_AT, str(home), statement]
    assert subprocess.run(command, cwd=FIXTURES.parents[1], timeout=60).returncode == 9
    assert (version(home), contents(home)) == (left, before)
    assert len(sql(home, "SELECT * FROM sqlite_master WHERE type = 'table'")) == {1: 4, 2: 9}[left]
    with closing(Database(home)) as database:
        assert (database.notice, Store(database).players()) == ("", {"": 1, "Zoë": 3})


def test_an_upgrade_that_is_given_up_leaves_version_1(home):
    def give_up(share):
        raise KeyboardInterrupt

    install("saves-v1.sqlite3", home)
    with pytest.raises(KeyboardInterrupt):
        Database(home, give_up)
    assert version(home) == 1


def test_of_two_copies_that_start_together_one_upgrades(open_store, home):
    def other_copy_comes_first(statement):
        if statement == "BEGIN IMMEDIATE":
            monkeypatch.undo()
            Database(home).close()

    def watched(*arguments, connect=sqlite3.connect, **options):
        connection = connect(*arguments, **options)
        connection.set_trace_callback(other_copy_comes_first)
        return connection

    install("saves-v1.sqlite3", home)
    with pytest.MonkeyPatch.context() as monkeypatch:
        monkeypatch.setattr(sqlite3, "connect", watched)
        store = open_store()
    assert (store.database.trouble, store.players()) == ("", {"": 1, "Zoë": 3})
