"""Watching a bot play, with `--bot`."""

from contextlib import closing
from pathlib import Path

import pytest
from display import wait_until
from solutions import FIRST_LEGAL, bot

from controller.errors import BotError
from controller.workers import bots, watch
from model import Direction
from model.rules import Rules


def test_a_watched_bot_plays_a_new_unranked_game_to_its_end(command):
    out = command("--text", "--size", 4, "--bot", bot("mine.py", FIRST_LEGAL)).out
    assert "mine.py is playing" in out
    assert "You have lost the game!" in out.split("Score")[-1]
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
    Path("mine.py").write_text(source, encoding="utf-8")
    status, _, err = command("--text", "--bot", "mine.py")
    assert (status, cause in err) == (2, True)


@pytest.mark.parametrize(
    "body, reason", [("while True: pass", "took over"), ("os._exit(1)", "ended")]
)
def test_a_watched_bot_is_started_again_after_it_hangs_or_dies(monkeypatch, body, reason):
    board = Rules().opening(1)
    with closing(watch.WatchedBot(bot("mine.py", body), twos_only=False)) as watched:
        with monkeypatch.context() as patch, pytest.raises(BotError, match=reason):
            patch.setattr(watch, "TIMEOUT_SECONDS", 0.1 if "while" in body else 100)
            wait_until(lambda: watched.choose(board))
        bot("mine.py", "return 'down'")
        assert wait_until(lambda: watched.choose(board)) is Direction.DOWN


def test_a_watched_bot_s_prints_reach_our_own_stderr_and_can_be_quoted(capsys):
    name = bot("mine.py", "print('Zoë', board.size); return 'down'", before="print('loading')")
    with closing(watch.WatchedBot(name, twos_only=False)) as watched:
        wait_until(lambda: watched.choose(Rules().opening(1)))
        assert watched.printed() == "It printed: Zoë 4"
    assert capsys.readouterr() == ("", "loading\nZoë 4\n")


def test_a_flood_of_prints_is_cut_short(capsys):
    name = bot("mine.py", "print('x' * 10**6, 'y'); return 'down'")
    with closing(watch.WatchedBot(name, twos_only=False)) as watched:
        wait_until(lambda: watched.choose(Rules().opening(1)))
    assert capsys.readouterr().err == "x" * bots.MAX_PRINTED


def test_an_answer_to_an_old_position_is_dropped():
    name = bot("mine.py", "time.sleep(0.2); return 'down'")
    with closing(watch.WatchedBot(name, twos_only=False)) as watched:
        while watched.choose(Rules().opening(1)):  # until it is caught still thinking
            pass
        bottom = Rules().opening(1).swipe("down").swipe("down")
        with pytest.raises(BotError, match="chose down, an impossible move"):
            wait_until(lambda: watched.choose(bottom))


def test_a_watched_bot_is_confined_and_cannot_send_the_terminal_a_code(capsys):
    target = Path("notes.txt").absolute()
    before = f"open({str(target)!r}, 'w')\nprint('\\x1b[2Jhello')"
    with closing(watch.WatchedBot(bot("mine.py", "return 'down'", before), False)) as watched:
        assert wait_until(lambda: watched.choose(Rules().opening(1))) is Direction.DOWN
    printed, refusal = capsys.readouterr().err.splitlines()
    assert (target.exists(), printed) == (False, "[2Jhello")
    assert refusal.startswith("mine.py: For safety, this code may not change ")
