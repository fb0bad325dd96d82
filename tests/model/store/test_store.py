"""The real database: kills, two copies at once, damage, newer releases and full disks."""

import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
from helpers import FIXTURES, MAIN, random_game

from model.rules import Rules
from model.store import Listing, data_folder, database
from model.store.rows import PART


def sql(home, statement):
    with closing(sqlite3.connect(home / "saves.sqlite3")) as connection, connection:
        return connection.execute(statement).fetchall()


def saved_games(store, rules):
    return [store.load(entry.game_id) for entry in store.entries(Listing.RECENT, rules)]


def test_undo_and_redo_outlive_the_program_across_the_parts_of_a_long_game(start):
    first = start(rules=Rules(6))
    first.wander(PART + 5)
    first.press(*"u" * 10)
    first.wander(3, seed=2)
    end = first.frame.board
    middle = first.press("u", "u").board
    second = start(rules=Rules(6))
    assert (second.frame.board, second.frame.status) == (
        middle,
        "Resumed your game after 252 moves",
    )
    assert second.press("y", "y").board == end
    assert second.press("y").status == "Nothing to redo"


@pytest.mark.parametrize("answers", [1, 40, 300])
def test_a_kill_loses_one_move_at_most(open_store, answers):
    history = random_game(900, size=8)
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([*MAIN, "--text", "--size", "8", "--seed", "1"], **pipes) as process:
        process.stdin.write("".join(f"{move.value}\n" for move in history.moves))
        process.stdin.flush()
        shown = 0
        for line in process.stdout:
            shown += line.startswith("Moved")
            if shown == answers:
                process.kill()
    (game,) = saved_games(open_store(), Rules(8))
    assert game.history.moves_made in (shown, shown + 1)
    assert game.history.board == history.board_at(game.history.moves_made)


def test_two_programs_playing_one_game_at_once_both_keep_their_line(start, open_store):
    start(rules=Rules(8), seed=1).wander(10)
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    copies = [subprocess.Popen([*MAIN, "--text", "--size", "8"], text=True, **pipes) for _ in "ab"]
    for copy in copies:
        assert copy.stdout.readline().startswith("Score")  # both have loaded the game
    for copy, keys in zip(copies, ("a\ns\nd\nw\n", "w\nd\ns\na\n")):
        copy.stdin.write(keys * 40)
        copy.stdin.flush()
    outputs = [copy.communicate(timeout=60) for copy in copies]
    assert [err for _, err in outputs] == ["", ""]
    assert not any("saving" in out for out, _ in outputs)
    games = saved_games(open_store(), Rules(8))
    assert {game.history.moves[10].value for game in games} == {"left", "up"}
    assert [game.history.moves_made for game in games] == [170, 170]


def test_a_win_from_before_two_copies_parted_is_listed_once(start):
    rules = Rules(target=16)
    first = start(rules=rules, seed=1)
    first.wander(30)
    second = start(rules=rules)
    first.wander(3, seed=5)
    second.wander(3, seed=6)
    assert len(first.session.store.entries(Listing.HIGHEST, rules)) == 2
    assert len(first.session.store.entries(Listing.CHEAPEST, rules)) == 1


def overwrite(path):
    path.write_bytes(b"my shopping list" * 100)


def truncate(path):
    path.write_bytes(path.read_bytes()[:5000])


def change_format(path):
    path.write_bytes(path.read_bytes()[:47] + b"\x09" + path.read_bytes()[48:])


def scribble(path):
    path.write_bytes(path.read_bytes()[:8192] + b"\xff" * 4096 + path.read_bytes()[12288:])


@pytest.mark.parametrize(
    "damage",
    [
        overwrite,
        truncate,
        scribble,
        change_format,
        lambda path: sql(path.parent, "DROP TABLE moves"),
    ],
)
def test_a_damaged_database_is_set_aside_whole(command, home, damage):
    for number in (1, 2):
        command("--text", typed="4\nleft\nup\n")
        damage(home / "saves.sqlite3")
        damaged = (home / "saves.sqlite3").read_bytes()
        _, out, err = command("--text", typed="4\nleft\nup\n")
        assert f"damaged-{number}.sqlite3" in err
        assert (home / f"damaged-{number}.sqlite3").read_bytes() == damaged
        assert "Not saving" not in out


@pytest.mark.parametrize(
    "statement", ["UPDATE moves SET letters = 'LX'", "UPDATE games SET seed = x'ff'"]
)
def test_one_damaged_game_is_kept_and_reported(start, home, statement):
    start().wander(20)
    sql(home, statement)
    player = start()
    assert "the saved game is damaged" in player.frame.status
    assert "damaged" in player.press("r", "v").status
    assert "damaged" in player.press("c").status
    assert sql(home, "SELECT count(*) FROM games") == [(2,)]


def test_a_newer_database_is_left_untouched(command, home):
    command("--text", typed="4\nleft\nup\n")
    sql(home, "PRAGMA user_version = 3")
    before = {path.name: path.read_bytes() for path in home.iterdir()}
    _, out, _ = command("--text", "--seed", 1, typed="4\nleft\nup\nt\n")
    assert "Moved up  [Not saving: the saves are from a newer turtle2048" in out
    assert {path.name: path.read_bytes() for path in home.iterdir()} == before


def test_an_unusable_folder_loses_nothing_until_the_end(start, home):
    home.write_text("a file")
    player = start()
    frame = player.wander(20)
    assert frame.warning == "Not saving: the data folder is a file"
    assert player.press("n", "u").board == frame.board
    assert Path(player.press("e").status.removeprefix("Exported to ")).parent == Path.cwd()


def test_a_full_disk_is_reported_and_everything_is_saved_once_there_is_room(start, open_store):
    player = start(rules=Rules(8), seed=1)
    connection = player.session.store.database._connection
    connection.execute("PRAGMA max_page_count = 1")  # SQLite now finds the disk full as it grows
    frame = player.wander(4500)
    assert frame.warning == "Not saving: database or disk is full"
    assert player.press("t").warning == frame.warning
    assert player.press("n", "u").board == frame.board
    assert player.press("escape", "5", "enter", "escape", "8", "enter").board == frame.board
    player.press("n")
    connection.execute("PRAGMA max_page_count = 100000")
    assert player.wander(1).warning == ""
    assert frame.board in [game.history.board for game in saved_games(open_store(), Rules(8))]


def test_a_lock_that_is_never_released_does_not_stop_play(start, home, monkeypatch):
    monkeypatch.setattr(database, "PATIENCE", 0.05)
    player = start()
    with closing(sqlite3.connect(home / "saves.sqlite3")) as other:
        other.execute("BEGIN IMMEDIATE")
        assert player.wander(5).warning == "Not saving: another program holds the saves"
    board = player.wander(1).board
    assert start().frame.board == board


def test_version_1_still_opens(start, home):
    home.mkdir()
    shutil.copy(FIXTURES / "saves-v1.sqlite3", home / "saves.sqlite3")
    player = start()
    store = player.session.store
    assert (player.frame.name, store.setting("theme"), store.setting("size")) == (
        "Zoë",
        "dark",
        "4",
    )
    assert (player.session.history.moves_made, len(player.session.history.moves)) == (38, 40)
    assert player.frame.board.matrix == ((8, 32, 4, 8), (0, 8, 16, 2), (0, 2, 0, 2), (0, 0, 0, 0))
    assert [entry[1:] for entry in store.entries(Listing.HIGHEST, Rules())] == [
        ("", (1256, 128, 129, "2026-12-25"), False, False),
        ("Zoë", (228, 32, 39, "2026-12-25"), True, True),
    ]
    assert [entry[1:] for entry in store.entries(Listing.CHEAPEST, Rules(5, 32, True))] == [
        ("Zoë", (156, 32, 28, "2026-12-25"), False, False)
    ]
    (set_up,) = saved_games(store, Rules(target=4096))
    assert (set_up.ranked, set_up.history.board.max_tile) == (False, 2048)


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
