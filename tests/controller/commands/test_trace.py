"""`trace`: the calls that it prints for real keys, in the core and in a student's copy."""

import os
import re
import subprocess
from pathlib import Path

import pytest
from display import shared_display, wait_until
from environment import window_obstacle
from helpers import MAIN, ROOT, copy_core, run
from made_up_class import write_files

from model.match import Match
from model.rules import Rules

needs_a_window = pytest.mark.skipif(bool(window_obstacle()), reason=window_obstacle())

TYPED_GAME = """
from controller.game import Game
from model.match import Match
from model.rules import Rules
from view.frame import Event


class Typed:
    def show(self, frame):
        pass

    def next_event(self):
        return Event(input())


Game(Typed(), Match(Rules(), seed=1)).start()
"""


def edit(name, old, new):
    path = Path("mine", name)
    assert old in path.read_text(encoding="utf-8")
    path.write_text(path.read_text(encoding="utf-8").replace(old, new, 1), encoding="utf-8")


@pytest.fixture
def mine():
    """A student's copy that reads its keys from the input, and whose N calls `Match.extra`."""
    copy_core("mine")
    Path("mine/main.py").write_text(TYPED_GAME)
    edit("controller/game.py", "self.match.restart()", "self.match.extra(7)")

    def trace(body, keys="n\nq\n", options=()):
        edit(
            "model/match.py",
            "    def move(",
            f"    def extra(self, n):\n        {body}\n\n    def move(",
        )
        return run([*MAIN, "trace", "mine", *options], keys)

    return trace


def trace_in_a_window(*arguments):
    """Press Left and Q in the real window, with no input. Return the lines for each key."""
    env = {**os.environ, "DISPLAY": shared_display()}
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen([*MAIN, *arguments], env=env, text=True, **pipes) as game:
        try:
            assert game.stdout.readline() == "\n"  # no size was asked for
            focus = ["xdotool", "getwindowfocus", "getwindowname"]
            wait_until(lambda: run(focus, env=env).stdout == "2048\n")
            run(["xdotool", "key", "Left", "q"], env=env)
            out, err = game.communicate(timeout=30)
        finally:
            game.kill()
    assert (game.returncode, err) == (0, "")
    return [trip.splitlines() for trip in out.split("\n\n")]


@needs_a_window
def test_real_keys_are_followed_through_the_core():
    left, quit = trace_in_a_window("--seed", "7", "trace", "--size", "5")
    assert left == [
        "view        Renderer.next_event() -> Event('left')",
        "controller  Game.answer(Event('left')) -> 'Moved left'",
        "controller    Game.move(LEFT) -> 'Moved left'",
        "model           Match.move(LEFT) -> True",
        "model             Board.swipe(LEFT) -> Board",
        "model             Rules.spawn(Board, 7, 1) -> Board",
        "model               Board.place((4, 4), 2) -> Board",
        "controller  Game.frame() -> Frame(score=0, status='Moved left')",
        "view        Renderer.show(Frame(score=0, status='Moved left'))",
    ]
    assert quit[2] == "controller    Game.quit() -> 'Goodbye'"


@needs_a_window
def test_the_rules_handout_is_traced_down_to_the_student_s_functions(command):
    command("starter", "rules")
    own_slide = "def slide(row):\n    return pushed(row)\n\n\ndef pushed(row"
    solution = (ROOT / "utils.py").read_text(encoding="utf-8").replace("def slide(row", own_slide)
    Path("rules/utils.py").write_text(solution, encoding="utf-8")
    left, _ = trace_in_a_window("trace", "rules", "--seed", "7", "--size", "5")
    assert "model                 slide((2, 0, 0, 0, 0)) -> (0, 0, 0, 0, 2)" in left
    assert "model                   pushed((2, 0, 0, 0, 0)) -> (0, 0, 0, 0, 2)" in left


def test_the_seed_and_the_size_replace_those_in_the_student_s_main(mine):
    match = Match(Rules(6), seed=9)
    keys = ["left", "down", "right", "down"] * 5
    for key in keys:
        match.move(key)
    out = mine("pass", "\n".join([*keys, "q\n"]), ["--seed", 9, "--size", 6]).stdout
    assert re.findall(r"show\(Frame\(score=(\d+)", out)[-1] == str(match.board.score) != "0"
    assert f"Rules.spawn(Board, 9, {match.moves_made})" in out


def test_with_a_seed_the_game_after_a_restart_repeats_too(mine):
    first = mine("self.restart()", options=["--seed", 9]).stdout
    assert re.search(r"Rules.opening\(\d+\)", first)
    assert run([*MAIN, "trace", "mine", "--seed", 9], "n\nq\n").stdout == first


def test_a_match_that_takes_no_seed_is_named_as_the_cause(mine):
    edit("model/match.py", "rules: Rules, seed: int | None = None", "rules: Rules")
    result = mine("pass", options=["--seed", 9])
    assert (result.returncode, "Match takes no seed" in result.stderr) == (2, True)


def test_a_student_s_own_method_is_shown(mine):
    out = mine("return n > 7").stdout
    assert "\nmodel           Match.extra(7) -> False\ncontroller  Game.frame() -> " in out


def test_a_function_is_shown_three_times_for_a_key_at_most(mine):
    out = mine("for _ in range(9): self.board.swipe('up')", "n\nn\nq\n").stdout
    assert [trip.count("Board.swipe('up')") for trip in out.split("\n\n")] == [3, 3, 0]


def test_a_student_s_mistake_gets_a_traceback_of_their_own_files(mine):
    result = mine("open('missing.txt')", options=["--seed", 9])
    assert result.stdout.endswith("Match.extra(7)\n")  # the call that never returned
    files = [line for line in result.stderr.splitlines() if line.startswith("  File")]
    assert "main.py" in files[0] and "match.py" in files[-1]
    assert all(f"{os.sep}mine{os.sep}" in line for line in files)
    assert (result.returncode, "FileNotFoundError" in result.stderr) == (1, True)


def test_a_syntax_error_is_shown_where_it_is(mine):
    result = mine("if n")
    assert "match.py" in result.stderr and "SyntaxError" in result.stderr


def test_folders_without_an_init_file_are_still_the_student_s(mine):
    for marker in Path("mine").glob("*/__init__.py"):
        marker.unlink()
    assert "Match.extra(7)" in mine("pass").stdout


def test_a_folder_that_is_not_there_is_refused(command):
    assert command("trace", "nowhere") == (2, "", "turtle2048: nowhere: no such folder\n")


def test_another_kind_of_mvc_game_is_told_which_layout_is_expected(command):
    write_files("flat", dict.fromkeys(["main.py", "model.py", "view.py", "controller.py"], ""))
    status, _, err = command("trace", "flat")
    assert status == 2
    assert "flat has no controller/game.py. trace expects the layout of this game" in err
    assert "main.py, controller/game.py, and folders for the model and the view" in err


@pytest.mark.parametrize(
    "options, expected",
    [([], "a method next_event()"), (["--seed", 1], "a class Match in model/match.py")],
)
def test_a_game_with_our_folders_but_other_names_is_told_which_are_expected(options, expected):
    write_files("other", {"main.py": "import controller.game", "controller/game.py": ""})
    err = run([*MAIN, "trace", "other", *options]).stderr
    assert (expected in err, "Traceback" in err) == (True, False)


def test_a_callback_is_not_indented_under_the_wait_that_ran_it(mine):
    edit("main.py", "return Event(input())", "return Event(self.clicked())")
    edit(
        "main.py",
        "    def show(",
        "    def clicked(self):\n        return input()\n\n    def show(",
    )
    assert " Typed.clicked() -> 'n'\n" in (out := mine("pass").stdout)
    assert out.splitlines()[1].index("Typed.clicked") == out.splitlines()[2].index("Typed.next")
