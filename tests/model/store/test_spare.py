"""No saved move is lost in silence: not to a lost log, a lost file, odd locks or a size limit."""

import json
import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
from helpers import FIXTURES, MAIN, run
from saves_kit import account, account_of, install, playing, sql, wander

from model.rules import Rules
from model.store import Database, Store, connecting, spare

RULES = Rules(6)


def play_and_quit(home, moves):
    with closing(Database(home)) as database:
        return playing(Store(database), moves, RULES).board


def cursors(home, name):
    return sql(home, "SELECT cursor FROM games", name)


@pytest.fixture
def behind(home):
    """Saves that are at move 20, beside a spare that is at move 133. Return that board."""
    play_and_quit(home, 20)
    early = (home / "saves.sqlite3").read_bytes()
    board = play_and_quit(home, 113)
    (home / "saves.sqlite3").write_bytes(early)
    return board


def test_a_spare_that_is_ahead_is_used_and_the_player_is_told(home, behind, command):
    result = command("--text", "--size", 6)
    assert "Resumed your game after 133 moves" in result.out
    assert "older than their spare copy: 1 game rescued. 1 came from the spare" in result.err
    assert cursors(home, "saves.sqlite3") == cursors(home, "spare.sqlite3") == [(133,)]
    assert command("--text", "--size", 6).err == ""


def test_a_spare_that_is_ahead_is_never_overwritten(home, behind):
    spare.renew_spare(home)
    assert cursors(home, "spare.sqlite3") == [(133,)]


def test_deleted_saves_come_back_from_the_spare(home, behind, open_store):
    (home / "saves.sqlite3").unlink()
    store = open_store()
    assert store.database.notice == (
        "The saves were missing: 1 game rescued. "
        "1 came from the spare copy, and may lack the last moves."
    )
    assert playing(store, 0, RULES).board == behind


def test_saves_from_elsewhere_are_joined_with_the_spare_s_games(home):
    play_and_quit(home, 3)
    own = account_of(home)
    install("saves-v2.sqlite3", Path("elsewhere"))
    install("saves-v2.sqlite3", home)
    assert account_of(home) == own | account_of(Path("elsewhere"))


def test_a_spare_whose_last_game_is_damaged_causes_one_rescue_only(home, behind, open_store):
    sql(home, "DELETE FROM moves", "spare.sqlite3")
    assert playing(open_store(), 0, RULES).history.moves_made == 20
    assert open_store().database.notice == ""
    assert cursors(home, "old-spare-1.sqlite3") == [(133,)]


@pytest.mark.skipif(os.name != "posix", reason="Windows cannot delete a file that is open")
def test_a_game_stays_one_game_if_the_saves_are_deleted_during_play(home, open_store):
    session = playing(open_store(), 30, RULES)
    for path in home.glob("saves*"):
        path.unlink()
    wander(session, 1)
    assert cursors(home, "saves.sqlite3") == [(31,)]


@pytest.mark.parametrize("log", ["kept", "deleted", "damaged"])
def test_moves_that_were_only_in_a_lost_log_are_reported(home, open_store, log):
    session = playing(open_store(), 30, RULES)
    with closing(sqlite3.connect(home / "saves.sqlite3")) as other:
        other.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    wander(session, 3)
    killed = shutil.copytree(home, Path("killed"), ignore=shutil.ignore_patterns("*-shm"))
    if log == "deleted":
        (killed / "saves.sqlite3-wal").unlink()
    if log == "damaged":
        (killed / "saves.sqlite3-wal").write_bytes(bytes(50_000))
    store = open_store(killed)
    told = "The last run was cut short, and lost up to 3 moves."
    found = playing(store, 0, RULES).history.moves_made, store.database.notice
    assert found == ((33, "") if log == "kept" else (30, told))


def test_the_log_stays_within_a_small_multiple_of_the_data(home, open_store):
    playing(open_store(), 290, RULES)
    data, log = ((home / f"saves.sqlite3{ending}").stat().st_size for ending in ("", "-wal"))
    assert log < 7 * data


@pytest.mark.skipif(os.name != "posix", reason="it needs ulimit")
def test_every_move_is_kept_when_files_have_a_small_limit(home):
    limited = ["sh", "-c", 'ulimit -f 600; exec "$@"', "sh"]  # 300 KB: less than a full log
    result = run(
        [*limited, *MAIN, "--text", "--size", 8, "--seed", 1], "left\nup\nright\ndown\n" * 20
    )
    assert (cursors(home, "saves.sqlite3"), result.stderr) == (
        [(result.stdout.count("Moved"),)],
        "",
    )


def test_unsaved_moves_are_mentioned_on_quitting(home, command):
    home.write_bytes(b"")
    told = "Your last moves were not saved: the data folder is a file.\n"
    assert command("--text", "--size", 4, "--seed", 1, typed="left\n").err.endswith(told)
    assert told not in command("--text", "--size", 4).err


def test_a_folder_that_refuses_the_log_s_locks_is_tried_once(home, monkeypatch):
    def refuse(connection, timeout):
        tries.append(timeout)
        raise sqlite3.OperationalError("locking protocol")

    tries = []
    monkeypatch.setattr(connecting, "_use_a_log", refuse)
    play_and_quit(home, 3)
    play_and_quit(home, 2)
    assert (len(tries), cursors(home, "saves.sqlite3")) == (1, [(5,)])


@pytest.mark.slow  # SQLite waits ten seconds
@pytest.mark.skipif(sys.platform != "linux" or not shutil.which("cc"), reason="it needs LD_PRELOAD")
def test_saves_go_on_in_a_folder_that_really_refuses_those_locks(home, monkeypatch):
    play_and_quit(home, 3)
    source = FIXTURES / "refuse_log_locks.c"
    subprocess.run(["cc", "-shared", "-fPIC", "-o", "refuse.so", source, "-ldl"], check=True)
    monkeypatch.setenv("LD_PRELOAD", str(Path("refuse.so").absolute()))
    outs = [run([*MAIN, "--text", "--size", 6], "left\nup\n").stdout for _ in range(2)]
    moves = 3 + "".join(outs).count("Moved")
    assert cursors(home, "saves.sqlite3") == cursors(home, "spare.sqlite3") == [(moves,)] != [(3,)]


@pytest.mark.parametrize("name", ["chance", "points"])
def test_a_game_that_edited_rules_spoiled_in_an_earlier_release_is_damaged(home, command, name):
    install(f"saves-spoiled-{name}.sqlite3", home)  # written by d98e247, with its rules edited
    result = command("--text", "--size", 4, typed="u\nv\n")
    assert (result.status, "New game, because the saved game is damaged" in result.out) == (0, True)


def test_every_game_is_as_the_third_release_read_it(home, open_store):
    install("saves-release-3.sqlite3", home)  # both files were written by commit d98e247
    expected = json.loads((FIXTURES / "saves-release-3.json").read_text(encoding="utf-8"))
    assert account(open_store()) == expected
