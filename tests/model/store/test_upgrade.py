"""From version 1 to version 2: on files that the first release wrote, and while it runs."""

import json
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
from saves_kit import FIXTURES, FirstRelease, account, account_of, install, playing, sql, wander

from model.rules import Rules
from model.store import Database, Listing, Store, tables

TRUTH = ("games", "moves", "results", "settings")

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
    return [sql(home, f"SELECT * FROM {table}", name) for table in TRUTH]


def version(home, name="saves.sqlite3"):
    return sql(home, "PRAGMA user_version", name)[0][0]


def listings(store):
    return [
        [[entry.game_id, list(entry.result)] for entry in store.entries(listing, rules)]
        for rules in store.rules_played()
        for listing in Listing
    ]


LISTINGS = """[[[entry.game_id, entry.result] for entry in store.entries(listing, rules)[:10]]
    for rules in store.rules_played() for listing in Listing]""".replace("\n", "")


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
    expected = json.loads((FIXTURES / "saves-release-2.json").read_text(encoding="utf-8"))
    store = open_store()
    entries = [store.entries(one, rules) for rules in store.rules_played() for one in Listing]
    assert {"games": account(store), "listings": json.loads(json.dumps(entries))} == expected
    assert (store.setting("theme"), store.practice_marks()) == ("dark", {"a": True})


@pytest.mark.no_cover
def test_every_game_and_ranking_is_as_the_first_release_reads_it(open_store, home, monkeypatch):
    install("saves-v1-200-games.sqlite3", home)
    with FirstRelease(home) as release:
        release.send(f"account(), {LISTINGS}")
        expected = release.answer()
    monkeypatch.setattr(tables, "_BATCH", 80)
    heard = []
    with closing(Database(home, heard.append)) as database:
        assert [account(Store(database)), listings(Store(database))] == expected
        assert sum(Store(database).players().values()) == 200
    assert heard == [0, 0.4, 0.8]


def test_version_1_is_copied_aside_once(home):
    install("saves-v1.sqlite3", home)
    before = contents(home)
    for _ in range(2):
        Database(home).close()
    assert (version(home), contents(home)) == (2, before)
    (aside,) = (path.name for path in home.glob("before-upgrade*"))
    assert (aside, version(home, aside), contents(home, aside)) == (
        "before-upgrade-1.sqlite3",
        1,
        before,
    )


def test_a_new_file_has_nothing_to_copy_aside(home):
    Database(home).close()
    assert sorted(path.name for path in home.iterdir()) == ["saves.sqlite3"]
    assert (version(home), sql(home, "PRAGMA journal_mode")) == (2, [("wal",)])


def test_what_the_first_release_left_in_its_log_is_upgraded_and_copied(home):
    with FirstRelease(home) as release:
        release("session.resume(Rules()), wander(30)")
        expected = release("account()")
        release.process.kill()
    assert account_of(home) == expected
    assert sql(home, "SELECT cursor FROM games", "before-upgrade-1.sqlite3") == [(30,)]


@pytest.mark.parametrize(
    "statement, left",
    [
        ("BEGIN IMMEDIATE", 1),
        ("PRAGMA quick_check", 1),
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
    assert len(list(home.glob("before-upgrade*"))) == 1


def test_the_first_release_plays_on_through_the_upgrade_and_loses_nothing(open_store, home):
    with FirstRelease(home) as release:
        release("session.resume(Rules(6, 64)), wander(20)")
        release.send("wander(280), session.undo(), session.sign('Ada')")
        store = open_store()
        release.answer()
        release("session.restart(Rules(6, 64)), wander(40), session.note_hint()")
        assert release("store.database.trouble") == ""
        assert account(store) == release("account()")
        assert listings(store) == release(LISTINGS)
        assert store.players() == {"Ada": 2}


def test_a_stored_board_is_not_believed_once_the_first_release_changes_the_moves(open_store, home):
    with FirstRelease(home) as release:
        session = playing(open_store(), 260, Rules(6))
        release("session.resume(Rules(6)), [session.undo() for _ in range(8)], wander(8, 5)")
        expected = release("account()")
    assert expected[session.game.id][9] != [list(row) for row in session.board.matrix]
    assert account(open_store()) == expected


def test_both_releases_playing_one_game_each_keep_their_line(open_store, home):
    with FirstRelease(home) as release:
        release("session.resume(Rules()), wander(10)")
        session = playing(open_store())
        release("wander(5, 2)")
        wander(session, 7, seed=3)
        expected = release("account()")
    assert sorted(game[8] for game in expected.values()) == [15, 17]
    assert account(open_store()) == expected


def test_the_coach_s_moves_under_the_first_release_never_come_to_be_ranked(open_store, home):
    with FirstRelease(home) as release:
        session = playing(open_store(), 10)
        session.game.stop_ranking()
        wander(session, 2)
        release("session.resume(Rules()), [session.undo() for _ in range(9)], wander(8)")
    session = playing(open_store())
    session.undo()
    assert (session.history.moves_made, session.game.ranked) == (10, False)


def test_the_first_release_leaves_version_2_untouched(home):
    install("saves-v2.sqlite3", home)
    with FirstRelease(home) as release:
        release("session.resume(Rules()), wander(3)")
        assert "newer turtle2048" in release("store.database.trouble")
    assert (home / "saves.sqlite3").read_bytes() == (FIXTURES / "saves-v2.sqlite3").read_bytes()
