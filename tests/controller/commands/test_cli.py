"""The command line, the size prompt, and text mode from a pipe."""

import errno
import io
import os
import subprocess
import sys

import pytest
from helpers import FIXTURES, MAIN, NEARLY_WON, ROOT, run, write_board

from controller.commands import VERSION, cli, progress
from model.files.board_file import parse_board
from model.files.record import parse_record
from model.rules import Rules
from view.terminal import lines

RECORD = FIXTURES / "record-v1.txt"


def positions(out):
    return ["Score" + block.rstrip() for block in out.split("Score")[1:]]


def test_a_pipe_gets_one_plain_position_for_each_command(command):
    board = write_board([[2, 2, 0, 0], [0] * 4, [0] * 4, [0, 0, 0, 4]])
    status, out, err = command(
        "--text", "--seed", 1, "--board", board, typed="LEFT\n\n undo\ny\nzz\n"
    )
    assert (status, err) == (0, "")
    assert positions(out)[1] == (
        "Score: 4  Best: 0\n"
        "   4    .    .    .\n"
        "   .    .    .    .\n"
        "   .    .    .    2\n"
        "   4    .    .    .\n"
        "Moved left"
    )
    statuses = [block.splitlines()[-1] for block in positions(out)]
    assert statuses[2:] == ["Undid left", "Redid left", "'zz' is not a valid key. Press ? for help"]
    assert "\x1b" not in out


@pytest.mark.parametrize("answer", ["5", " 5 ", "5x5", "5×5", "5 X 5", "\ufeff5\r"])
def test_the_prompt_takes_a_size_and_remembers_it(command, answer):
    for typed in (answer + "\n", "\n", ""):
        assert parse_board(command("--text", typed=typed).out).size == 5


def test_the_prompt_asks_again(command):
    wrong = ["abc", "3", "9", "4.5", "²", "4x5", "5" * 5000, "\x1b[2J"]
    out = command("--text", typed="\n".join([*wrong, "6"])).out
    assert (out.count("is not a size"), out.count("Score"), "\x1b" in out) == (len(wrong), 1, False)


def test_q_at_the_prompt_quits(command):
    status, out, _ = command(typed="Q\n")
    assert (status, "Score" in out) == (0, False)


def test_play_resumes_unless_it_is_given_a_seed(command):
    first = positions(command("--text", "--size", 4, "--seed", 3, typed="a\nw\nquit\nd\n").out)
    resumed = positions(command("--text", typed="4\n").out)[0]
    assert resumed == first[-1].replace("Moved up", "Resumed your game after 2 moves")
    assert parse_board(command("--text", "--size", 4, "--seed", 3).out) == Rules().opening(3)


def test_every_screen_works_from_a_pipe(command):
    typed = "a\nw\nname\nAda Q\nr\nv\nend\nback\nback\nx\nright\nmenu\nmenu\n5\nenter\nhint\nt\n"
    out = command("--text", "--size", 4, "--seed", 3, typed=typed).out
    for expected in (
        "Playing as Ada Q",
        "1  Ada Q",
        "chance to win",
        "Step 1 of 6",
        "[5x5]",
        "Hint: ",
    ):
        assert expected in out
    assert "Theme: light" in command("--text", typed="\nt\n").out  # dark was remembered


def test_a_hint_keeps_to_the_pipe_s_format(command):
    hinted = positions(command("--text", "--size", 4, typed="hint\n").out)[1].splitlines()
    assert (len(hinted), hinted[-1][:6], hinted[-1].count(",")) == (6, "Hint: ", 3)


def test_autoplay_from_a_pipe_stops_to_read_the_next_line(command, monkeypatch):
    monkeypatch.setattr(lines, "MAX_TICKS", 10)
    assert command("--text", "--size", 8, typed="p\n\np\n").out.count("Moved") == 20


def test_scores_and_export(command):
    assert "No games yet" in command("scores").out
    assert command("export").status == 2
    command("--text", "--size", 5, "--seed", 1, "--target", 8, typed="name\n李\n" + "a\ns\nd\n" * 9)
    board = parse_board(positions(command("--text", "--size", 4, typed="a\ns\n").out)[-1])
    command("--text", "--size", 4, typed="new\n")  # a game with no moves is not worth exporting
    out = command("scores", "--size", 5).out
    assert (out.count("1  李"), "4x4" in out) == (2, False)
    assert "Cheapest wins (5x5, target 8)" in out
    assert parse_record(command("export").out).board.matrix == board.matrix
    assert parse_record(command("--size", 5, "export").out).rules == Rules(5, 8)


def test_replay_steps_through_a_record_and_saves_nothing(command):
    out = command("replay", RECORD, "--text", typed="right\nend\nm\n").out
    assert "After 1 of" in out
    assert "Mistake 1 of" in out
    assert command("export").status == 2


@pytest.mark.parametrize(
    "arguments, cause",
    [
        ("--size 9", "--size"),
        ("--seed x", "--seed"),
        ("--target 100", "--target: the target must be a power of two"),
        ("--size 4 --twos-only --target 131072", "to 65536"),
        ("--theme pink", "--theme"),
        ("--board missing", "missing: No such file"),
        ("--board .", "."),
        ("--board board.txt --size 5", "has size 4"),
        ("--bot missing.py", "no such file"),
        ("dance", "invalid choice"),
        ("replay", "FILE"),
        ("replay board.txt", "board.txt: not a record"),
        ("review missing", "missing"),
        ("starter board.txt", "board.txt"),
        ("check missing", "no utils.py"),
        ("check --csv missing/marks.csv", "missing"),
        ("arena random --csv bot.py", "overwrite"),
        ("arena random --games 0", "--games"),
        ("arena random --games 1000000", "from 1 to 100,000"),
        pytest.param("arena random --seed " + "9" * 4300, "at most 4,299 digits", id="long seed"),
        ("--basic --text", "--basic goes alone"),
        ("starter work --basic --tests", "not allowed with"),
        ("arena random --time-limit nan", "--time-limit"),
        ("arena random clever", "clever: no such file"),
    ],
)
def test_a_wrong_call_gets_one_line_and_status_2(command, arguments, cause):
    write_board(NEARLY_WON)
    status, out, err = command(*arguments.split())
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert cause in err


@pytest.mark.parametrize(
    "name", ["", "scores", "export", "replay", "review", "starter", "check", "autograder", "arena"]
)
def test_every_command_has_help(command, capsys, name):
    with pytest.raises(SystemExit, match="0"):
        command(*name.split(), "--help")
    assert capsys.readouterr().out.startswith("usage:")


def test_version():
    assert run([*MAIN, "--version"]).stdout == f"turtle2048 {VERSION}\n"


@pytest.mark.skipif(sys.platform != "linux", reason="other platforms always have a display")
@pytest.mark.parametrize("prelude, advice", [("", "for the window"), ("tkinter", "python3-tk")])
def test_with_no_window_the_game_says_why_and_plays_in_text(prelude, advice):
    code = f"import sys, main; sys.modules[{prelude!r}] = None; sys.exit(main.main())"
    result = run([sys.executable, "-c", code], "4\nleft\n", cwd=ROOT)
    assert (result.returncode, result.stdout.count("Score"), result.stderr.count("\n")) == (0, 2, 1)
    assert advice in result.stderr


def test_odd_bytes_an_ascii_console_and_a_closed_pipe_raise_nothing():
    env, pipes = {**os.environ, "PYTHONIOENCODING": "ascii"}, {"stdout": -1, "stderr": -1}
    result = subprocess.run([*MAIN, "--text"], input=b"\xff\n4\n\xc3\xa9\n", env=env, **pipes)
    assert (result.returncode, result.stderr) == (0, b"")
    with subprocess.Popen([*MAIN, "--text"], stdin=subprocess.PIPE, **pipes) as process:
        process.stdout.close()
        process.stdin.write(b"4\n")
        process.stdin.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


def test_progress_shows_only_when_a_job_is_slow(monkeypatch, capsys):
    clock, shown = [0], []
    monkeypatch.setattr(progress.time, "monotonic", lambda: clock[0])
    report = progress.now_and_then(shown.append)
    for clock[0], share in [(0, 0.1), (0.3, 0.2), (0.6, 0.3), (0.7, 1), (60, 0.5), (60.1, 1)]:
        report(share)
    assert shown == [0.3]
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    with progress.ProgressBar("Games", 2) as bar:
        clock[0] += 1
        bar.advance()
    assert f"\rGames [{'#' * 15}{'.' * 15}] 1/2" in capsys.readouterr().err


def test_idle_gets_a_line_of_progress_now_and_then(monkeypatch):
    class Shell(io.StringIO):
        def isatty(self):
            return True

    clock = [0]
    monkeypatch.setattr(progress.time, "monotonic", lambda: clock[0])
    monkeypatch.setattr(sys, "stderr", Shell())
    with progress.ProgressBar("Games", 3) as bar:
        for clock[0] in (1, 6, 7):
            bar.advance()
    assert sys.stderr.getvalue() == f"Games [{'#' * 20}{'.' * 10}] 2/3\n"


@pytest.mark.parametrize(
    "number, status, message",
    [(errno.EINVAL, 0, ""), (errno.ENOSPC, 2, "turtle2048: it failed\n")],
    ids=["a closed pipe on Windows", "a full disk"],
)
def test_output_that_fails(command, monkeypatch, number, status, message):
    def fail(*_):
        raise OSError(number, "it failed")

    monkeypatch.setattr(cli, "_dispatch", fail)
    with monkeypatch.context() as patch:  # pytest needs the real one back at once
        patch.setattr(os, "dup2", lambda nowhere, _: os.close(nowhere))
        assert command("scores") == (status, "", message)


def test_a_name_goes_through_a_pipe_intact():
    env = {name: value for name, value in os.environ.items() if name != "PYTHONIOENCODING"}
    result = run([*MAIN, "--text", "--size", 4], "name\nZoë 李\n", env=env)
    assert "Playing as Zoë 李" in result.stdout
