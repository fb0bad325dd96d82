"""Saving in real runs of the program: kills, two copies at once, and what the player is told."""

import os
import sqlite3
import subprocess
import tempfile
from contextlib import closing
from pathlib import Path

import pytest
from helpers import MAIN, random_game
from saves_kit import install, sql

from model.files.record import parse_record
from model.rules import Rules
from model.store import Listing, database
from model.store.boards import PART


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


@pytest.mark.parametrize("answers", [1, 270])
@pytest.mark.no_cover
def test_a_kill_loses_one_move_at_most(open_store, answers):
    history = random_game(600, size=8)
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([*MAIN, "--text", "--size", "8", "--seed", "1"], **pipes) as process:
        process.stdin.write("".join(f"{move.value}\n" for _, move in history.turns()))
        process.stdin.flush()
        shown = 0
        for line in process.stdout:
            shown += line.startswith("Moved")
            if shown == answers:
                process.kill()
    (game,) = saved_games(open_store(), Rules(8))
    assert game.history.moves_made in (shown, shown + 1)
    assert game.history.board == history.board_at(game.history.moves_made)


@pytest.mark.no_cover
@pytest.mark.slow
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
    assert {game.history.move_at(10).value for game in games} == {"left", "up"}
    assert [game.history.moves_made for game in games] == [170, 170]


@pytest.mark.parametrize("arguments", [["scores"], ["export"], ["--text", "--size", "4"]])
def test_the_player_is_told_how_many_games_were_rescued(command, home, arguments):
    install("saves-v1.sqlite3", home)
    path = home / "saves.sqlite3"
    path.write_bytes(bytes(4096) + path.read_bytes()[4096:])
    status, _, err = command(*arguments)
    kept = home / "damaged-1.sqlite3"
    notice = f"The saves were damaged: 4 games rescued. The old file is kept as {kept}."
    assert (status, err.splitlines()[-1]) == (0, notice)


def test_a_command_tells_of_damage_that_it_finds_late(command, home, monkeypatch):
    command("--text", "--seed", 1, typed="4\nleft\nup\n")
    ((page,),) = sql(home, "SELECT rootpage FROM sqlite_master WHERE name = 'moves'")
    with (home / "saves.sqlite3").open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(bytes(4096))
    monkeypatch.setattr("model.store.connecting.SMALL", 0)
    _, out, err = command("export")
    assert parse_record(out).moves == b"LU"
    assert "The saves were damaged: 1 game rescued." in err


@pytest.mark.skipif(os.name != "posix", reason="a folder's mode does not bind Windows")
@pytest.mark.parametrize("fixture", ["saves-v1.sqlite3", "saves-v2.sqlite3"])
def test_scores_and_export_read_a_folder_that_is_read_only(command, home, monkeypatch, fixture):
    install(fixture, home)
    expected = command("scores").out, command("export").out
    with tempfile.TemporaryDirectory() as folder:
        monkeypatch.setenv("TURTLE2048_HOME", folder)
        install(fixture, Path(folder))
        Path(folder, "saves.sqlite3").chmod(0o444)
        Path(folder).chmod(0o555)
        user = os.geteuid()
        os.seteuid(user or 65534)  # root may write anywhere
        try:
            scores, export = command("scores"), command("export")
        finally:
            os.seteuid(user)
        assert os.listdir(folder) == ["saves.sqlite3"]
    assert (scores.out, export.out) == expected
    assert "Zoë" in scores.out
    assert scores.err == f"Not saving in {folder}: the saves cannot be written.\n"


@pytest.mark.parametrize("digits", [1001, 4000])
def test_a_game_with_any_seed_that_can_be_played_can_be_read_back(command, digits):
    command("--text", "--size", 4, "--seed", "7" * digits, typed="left\nup\nright\n")
    history = parse_record(command("export").out)
    assert (str(history.seed), history.moves_made > 0) == ("7" * digits, True)


@pytest.mark.parametrize("option", ["--board", "--bot"])
def test_a_board_or_a_bot_leaves_the_player_s_game_and_size_to_resume(command, option):
    Path("given").write_text(
        "2 2 0 0\n0 0 0 0\n0 0 0 0\n0 0 0 4"
        if option == "--board"
        else "def choose(board):\n    return board.legal_moves()[0]",
        encoding="utf-8",
    )
    for size in (4, 5):
        command("--text", "--size", size, "--seed", 1, typed="left\nup\n")
    assert command("--text", "--size", 4, option, "given", typed="left\n").status == 0
    assert "(Enter for 5)" in command("--text", typed="q\n").out
    assert "Resumed your game after 2 moves" in command("--text", "--size", 4).out


@pytest.mark.parametrize(
    "statement", ["UPDATE moves SET letters = 'LX'", "UPDATE games SET seed = x'ff'"]
)
def test_one_damaged_game_is_kept_and_reported(start, home, statement):
    start().wander(20)
    sql(home, statement)
    (home / "spare.sqlite3").unlink()
    player = start()
    assert "the saved game is damaged" in player.frame.status
    assert "damaged" in player.press("r", "v").status
    assert "damaged" in player.press("c").status
    assert sql(home, "SELECT count(*) FROM games") == [(2,)]


def test_one_damaged_game_comes_back_from_the_spare(command, home):
    command("--text", "--size", 4, "--seed", 7, typed="left\ndown\nright\ndown\n")
    record = command("export").out
    sql(home, "UPDATE moves SET letters = 'LX'")
    out = command("--text", "--size", 4).out
    assert "The game was damaged. It came from the spare copy, at move 4." in out
    assert command("export")[1:] == (record, "")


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
    assert frame.common.warning == "Not saving: the data folder is a file"
    assert player.press("n", "u").board == frame.board
    assert Path(player.press("e").status.removeprefix("Exported to ")).parent == Path.cwd()


def test_a_lock_that_is_never_released_does_not_stop_play(start, home, monkeypatch):
    monkeypatch.setattr(database, "TIMEOUT_SECONDS", 0.05)
    player = start()
    with closing(sqlite3.connect(home / "saves.sqlite3")) as other:
        other.execute("BEGIN IMMEDIATE")
        assert player.wander(5).common.warning == "Not saving: another program holds the saves"
    board = player.wander(1).board
    assert start().frame.board == board
