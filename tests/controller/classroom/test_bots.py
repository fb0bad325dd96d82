"""The arena, and watching a bot."""

import csv
import os
import signal
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
from display import wait_until
from helpers import MAIN, ROOT

from controller.classroom import arena, bots, watch
from controller.classroom.arena import Fixture, play_all
from controller.errors import BotError
from model import Board, Direction
from model.rules import Rules

FIRST_LEGAL = "return board.legal_moves()[0]"


def bot(name, body, before=""):
    Path(name).write_text(f"import os, time\n{before}\ndef choose(board):\n    {body}\n")
    return name


def csv_rows():
    return list(csv.DictReader(Path("games.csv").read_text(encoding="utf-8-sig").splitlines()))


def test_the_table_and_the_csv(command):
    examples = ROOT / "docs" / "bots" / "*.py"
    name = bot("=sum.py", "return board.legal_moves()[0].name")
    status, out, _ = command(
        "arena", "random", name, examples, "--games", 2, "--seed", 7, "--csv", "games.csv"
    )
    rows = csv_rows()
    assert (status, ",".join(rows[0])) == (0, "bot,seed,score,max_tile,moves,ms_per_move,outcome")
    assert [(row["bot"], row["seed"]) for row in rows[1:3]] == [("random", "8"), ("'=sum.py", "7")]
    assert {row["outcome"] for row in rows} <= {"won", "lost"}
    one, other = (int(row["score"]) for row in rows[:2])
    line = next(line for line in out.splitlines() if "random" in line).split()
    assert line[1:4] == [
        "2",
        f"{(one + other) / 2:,.0f}",
        f"+/-{12.706 * abs(one - other) / 2:,.0f}",
    ]
    assert "lookahead.py" in out.splitlines()[2]  # the best comes first


def test_results_do_not_depend_on_the_number_of_workers():
    Path("utils.py").write_text("calls = []")  # the bot's own, not the game's
    body = "utils.calls.append(1); moves = [*set(board.legal_moves())]; "
    body += "return moves[(len(utils.calls) + random.randrange(2)) % len(moves)]"
    name = bot("moody.py", body, before="import random, utils")
    fixtures = [Fixture(player, seed, 4, 20) for player in (name, "greedy") for seed in range(4)]
    one, three = (
        sorted(game._replace(seconds=0) for game in play_all(fixtures, n)) for n in (1, 3)
    )
    assert one == three
    assert {game.outcome for game in one} == {"lost"}


def test_a_bot_that_misbehaves_forfeits_with_the_reason_and_the_rest_go_on(command):
    late = "if board.score > 20: "
    reasons = {
        bot(
            "raises.py", "1 / 0"
        ): "forfeit: raised ZeroDivisionError: division by zero (raises.py, line 4)",
        bot("hangs.py", f"{late}10**10**10\n    {FIRST_LEGAL}"): "forfeit: took over 1 s",
        bot("exits.py", "raise SystemExit"): "forfeit: tried to exit",
        bot("dies.py", "os._exit(1)"): "forfeit: ended its process",
        bot("stubborn.py", "return 'left'"): "forfeit: chose left, an impossible move",
        bot("silent.py", "print('hello')"): "forfeit: returned None, which is not a direction",
        bot("syntax.py", "return ("): "forfeit: has a syntax error",
        "greedy": "lost",
    }
    status, out, err = command(
        "arena", *reasons, "--games", 1, "--time-limit", 1, "--csv", "games.csv"
    )
    assert (status, err, "hello" in out) == (0, "", False)
    for row, reason in zip(csv_rows(), reasons.values(), strict=True):
        assert row["outcome"].startswith(reason)
    assert int(csv_rows()[1]["score"]) > 20
    assert "stubborn.py, 1 game: forfeit: chose left" in out


@pytest.mark.parametrize(
    "body, answer",
    [
        ("return ' Down '", "down"),
        ("return Direction.RIGHT", "right"),
        ("return next(way for way in ('up', 'down') if way in board.legal_moves())", "down"),
        ("return helper.WAY", "down"),
        ("return 'up'", "chose up, an impossible move"),
        ("return ['down']", "returned ['down'], which is not a direction"),
        ("board.score = 9", "raised FrozenInstanceError"),
        ("sys.exit()", "tried to exit the program (mine.py, line 4)"),
        ("pass\nchoose = 1", "has no function choose(board)"),
        ("pass\nimport nowhere", "raised ModuleNotFoundError"),
    ],
)
def test_what_a_bot_may_answer(monkeypatch, body, answer):
    monkeypatch.setattr(sys, "path", sys.path[:])
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    Path("helper.py").write_text("WAY = 'down'")
    name = bot("mine.py", body, before="import sys, helper; from model import Direction")
    try:
        given = bots.load(name)(Board([[2, 0], [0, 0]])).value
    except BotError as error:
        given = str(error)
    assert given.startswith(answer)


def test_a_game_is_stopped_at_the_limit_and_a_late_move_forfeits(monkeypatch):
    monkeypatch.setattr(arena, "MOST_MOVES", 10)
    figures = [0] * 4
    assert (arena._play(Fixture("coach", 1, 4, 60), figures), figures[2]) == ("stopped", 10)
    with pytest.raises(BotError, match="took over"):
        arena._play(Fixture("coach", 1, 4, 1e-9), figures)


@pytest.mark.skipif(sys.platform == "win32", reason="sends POSIX signals")
def test_ctrl_c_keeps_the_finished_games_and_leaves_no_process():
    name = bot("sleepy.py", "open(f'{os.getpid()}.pid', 'w').close(); time.sleep(100)")
    arguments = [
        "arena",
        "greedy",
        name,
        "--games",
        "70",
        "--time-limit",
        "200",
        "--csv",
        "games.csv",
    ]
    with subprocess.Popen([*MAIN, *arguments], stdout=-1, stderr=-1, text=True) as process:
        wait_until(lambda: len(list(Path().glob("*.pid"))) == arena.cores(), 100)
        process.send_signal(signal.SIGINT)
        out, err = process.communicate(timeout=30)
    assert (process.returncode, err.splitlines()[-1]) == (130, "Stopped after 70 of 140 games.")
    assert ("greedy" in out, "Traceback" in err, len(csv_rows())) == (True, False, 70)
    for file in Path().glob("*.pid"):
        with pytest.raises(ProcessLookupError):
            os.kill(int(file.stem), 0)


def test_a_watched_bot_plays_a_new_unranked_game_to_its_end(command):
    out = command("--text", "--size", 4, "--bot", bot("mine.py", FIRST_LEGAL)).out
    assert "mine.py is playing" in out
    assert out.endswith("You have lost the game!\n\n")
    assert "No games yet" in command("scores").out


def test_a_watched_bot_that_fails_hands_the_game_back(command):
    out = command("--text", "--size", 4, "--bot", bot("mine.py", "1 / 0"), typed="new\n").out
    assert "mine.py raised ZeroDivisionError: division by zero (mine.py, line 4)" in out
    assert "New game" in out


@pytest.mark.parametrize(
    "source, cause",
    [("x = 1", "no function"), ("choose = 1", "no function"), ("choose = 1 / 0", "Zero")],
)
def test_a_bot_that_does_not_load_is_refused(command, source, cause):
    Path("mine.py").write_text(source)
    status, _, err = command("--text", "--bot", "mine.py")
    assert (status, cause in err) == (2, True)


@pytest.mark.parametrize(
    "body, reason", [("time.sleep(100)", "took over"), ("os._exit(1)", "ended")]
)
def test_a_watched_bot_is_started_again_after_it_hangs_or_dies(monkeypatch, body, reason):
    board = Rules().opening(1)
    with closing(watch.WatchedBot(bot("mine.py", body), twos_only=False)) as watched:
        with monkeypatch.context() as patch, pytest.raises(BotError, match=reason):
            patch.setattr(watch, "PATIENCE", 0.1 if "sleep" in body else 30)
            wait_until(lambda: watched.choose(board))
        bot("mine.py", "return 'down'")
        assert wait_until(lambda: watched.choose(board)) is Direction.DOWN
