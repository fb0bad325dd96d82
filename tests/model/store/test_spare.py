"""No saved move is lost in silence: not to a lost file, an older file or a size limit."""

import os
import shutil
from contextlib import closing
from pathlib import Path

import pytest
from helpers import MAIN, run
from saves_kit import account_of, install, playing, sql, wander

from model.rules import Rules
from model.store import Database, Store, spare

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
    assert "1 game came from spare.sqlite3, which had moves that the saves lacked" in result.err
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


def test_a_spare_that_is_ahead_but_damaged_is_kept_and_told_of_once(home, behind, open_store):
    sql(home, "DELETE FROM moves", "spare.sqlite3")
    store = open_store()
    assert store.database.notice == "What is damaged in old-spare-1.sqlite3 was left out."
    assert playing(store, 0, RULES).history.moves_made == 20
    assert open_store().database.notice == ""
    assert cursors(home, "old-spare-1.sqlite3") == [(133,)]


@pytest.mark.skipif(os.name != "posix", reason="Windows cannot delete a file that is open")
def test_a_game_stays_one_game_if_the_saves_are_deleted_during_play(home, open_store):
    session = playing(open_store(), 30, RULES)
    for path in home.glob("saves*"):
        path.unlink()
    wander(session, 1)
    assert cursors(home, "saves.sqlite3") == [(31,)]


@pytest.mark.skipif(os.name != "posix", reason="it needs ulimit")
def test_every_move_is_kept_when_files_have_a_small_limit(home):
    limited = ["sh", "-c", 'ulimit -f 600; exec "$@"', "sh"]  # 300 KB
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


@pytest.mark.parametrize("name", ["chance", "points"])
def test_a_game_that_edited_rules_spoiled_in_an_earlier_release_is_damaged(home, command, name):
    install(f"saves-spoiled-{name}.sqlite3", home)  # written by d98e247, with its rules edited
    result = command("--text", "--size", 4, typed="u\nv\n")
    assert (result.status, "New game, because the saved game is damaged" in result.out) == (0, True)


@pytest.mark.parametrize("size", [4, 5, 6])
def test_a_game_that_another_name_for_a_direction_spoiled_is_damaged(home, command, size):
    # Written by ec894fb with WEST = LEFT and RUNTER = DOWN: W for left, and R for down.
    # On 5x5 the wrong move is a legal one, and gives the same score as the right one.
    install("saves-spoiled-letters.sqlite3", home)
    shutil.copy(home / "saves.sqlite3", home / "spare.sqlite3")
    result = command("--text", "--size", size, typed="u\nv\n")
    assert (result.status, result.err) == (0, "")
    assert "New game, because the saved game is damaged" in result.out
