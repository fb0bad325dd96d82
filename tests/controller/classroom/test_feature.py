"""`check --feature`: right solutions, planted breaches, the handout, and a teacher's variant."""

import doctest
import re
import sys
from pathlib import Path
from threading import Event

import pytest
from feature_solutions import (
    BEST,
    BREACHES,
    CLEARED,
    CLUTTER,
    GAME,
    MATCH,
    PLAIN,
    RENDERER,
    RIGHT,
    SHOW_BEST,
    SPECTATOR,
    WATCH,
    after,
    game_init,
    in_answer,
    project,
)
from helpers import ROOT, run
from made_up_class import write_files

from controller.classroom.layercheck.check import check as check_folder
from controller.classroom.suite_assignment import SuiteAssignment
from model.classroom.archives import folder_files
from model.classroom.work import Submission

pytestmark = [pytest.mark.usefixtures("unmeasured"), pytest.mark.no_cover]

LAYERS = ["controller", "model", "view"]
HANDOUT = ROOT / "controller/classroom/handouts/feature/README.md"


@pytest.fixture(scope="module")
def mark():
    """Mark a project with all of `check --feature`."""
    assignment = SuiteAssignment(ROOT / "controller/classroom/handouts/feature")

    def marked(*edits):
        files = folder_files(Path(write_files("ada", project(*edits))))
        return assignment.mark(Submission("", "", "", {"": files}), Event())

    return marked


def check(*edits):
    """Run only the check of the layers, in this process, and return its `Findings`."""
    return check_folder(Path(write_files("ada", project(*edits))).absolute())


def test_a_right_solution_gets_full_marks_whatever_lies_beside_it(mark):
    result = mark(*RIGHT["loops"], *CLUTTER)
    assert (result.mark, result.first_failure, result.for_teacher) == (100, "", ())


@pytest.mark.parametrize(
    "name, remark",
    [("observers", r"calls best_changed\(\) in view"), ("memories", "repeats a rule of the match")],
)
def test_what_only_looks_like_a_breach_is_a_remark(name, remark):
    found = check(*RIGHT[name])
    assert ([found.breaches_in(layer) for layer in LAYERS], found.faults) == ([[], [], []], [])
    assert re.search(remark, " ".join(found.remarks))


@pytest.mark.parametrize("turn", range(5))
def test_each_breach_is_named_in_its_layer(turn):
    """To save time, a run has two breaches in each layer."""
    planted = [list(layer.values())[2 * turn : 2 * turn + 2] for layer in BREACHES]
    found = check(*PLAIN, *(edit for pair in planted for edits, _, _ in pair for edit in edits))
    for layer, pair in zip(LAYERS, planted):
        for _, _, sentence in pair:
            assert re.search(sentence, " ".join(found.breaches_in(layer)))


@pytest.mark.slow
@pytest.mark.parametrize("layer, name", [(n, name) for n in range(3) for name in BREACHES[n]])
def test_a_breach_alone_costs_a_third_of_the_layers(mark, layer, name):
    edits, right_mark, sentence = BREACHES[layer][name]
    result = mark(*PLAIN, *edits)
    assert (result.mark, result.cells["layers"]) == (right_mark, 16.7)
    assert re.search(sentence, " ".join(result.feedback.split()))


@pytest.mark.parametrize(
    "edits, cells",
    [([], [0, 0, 0, 0]), (BEST + WATCH, [25, 0, 25, 16.7])],
    ids=["untouched", "two tasks"],
)
def test_the_layers_earn_in_proportion_to_the_tasks_that_are_written(mark, edits, cells):
    assert mark(*edits).cells == dict(zip(["best", "clear", "spectator", "layers"], cells))


def test_a_crash_in_the_window_caps_the_mark_and_a_full_stop_costs_one_test(mark):
    crash = after(RENDERER, SHOW_BEST, "if frame.board.stuck:", "    self.pen.color('golden')")
    result = mark(*PLAIN, crash, (GAME, CLEARED, CLEARED.replace(' left"', ' left."')))
    assert (result.mark, list(result.cells.values())) == (90, [25, 22.5, 25, 25])
    assert re.search(r"crashes .* golden \(view/renderer.py, line \d+", result.for_teacher[0])


def test_syntax_errors_fail_only_the_tests_that_need_those_files(mark):
    result = mark(*PLAIN, (GAME, "def quit(self)", "def quit(self"), (SPECTATOR, "html\n", "\n"))
    assert list(result.cells.values()) == [21.9, 20, 0, 25]
    assert "controller/game.py cannot be read, so its layer was not checked." in result.for_teacher


def test_each_old_key_that_no_longer_works_is_named():
    found = check(
        (RENDERER, '"Up", "Down"', '"Up"'),
        (GAME, 'event.key == "n"', 'event.key == "N"'),
        (GAME, 'event.key == "q" or event == CLOSE', "False"),
    )
    assert found.faults == [
        "The Down arrow no longer moves the tiles that way: see view/renderer.py.",
        "N no longer starts a new game: see controller/game.py.",
        "Q no longer quits: see controller/game.py.",
        "Closing the window no longer ends the game: see controller/game.py.",
    ]


@pytest.mark.parametrize(
    "line, why",
    [
        ("self.pen.write(2, font=('Arial', 9.5))", 'expected integer but got "9.5"'),
        ("self.screen.onkeypress(print, 'Esc')", 'bad event type or keysym "Esc"'),
    ],
)
def test_the_stand_in_refuses_what_tk_refuses(line, why):
    no_game = (MATCH, "self.moves_made += 1", "raise SystemExit")  # so that the check ends soon
    assert why in check(after(RENDERER, "self.pen.clear()", line), no_game).faults[0]


def test_the_handout_has_some_of_the_tests_and_a_solution_breaks_none(command):
    command("starter", "work", "--basic")
    write_files("work", project(*RIGHT["properties"]))
    done = run([sys.executable, "-m", "pytest", "-v"], cwd="work")
    assert done.returncode == 0, done.stdout
    parts = re.findall(r"test_\d_(\w+)\.py::", done.stdout)
    assert parts == ["best"] * 3 + ["clear"] * 3 + ["spectator"] * 3 + ["layers"] * 4
    assert not list(Path("work").rglob("*.html"))


def test_the_handout_s_lesson_on_html_runs():
    failed, tried = doctest.testfile(str(HANDOUT), module_relative=False, encoding="utf-8")
    assert failed == 0 < tried


LAYER_TESTS = """
from layercheck import (
    test_no_view_changes_the_game,
    test_the_controller_holds_no_rule,
    test_the_game_still_plays,
    test_the_model_shows_nothing,
)
"""
UNDO_TEST = """
from kit import expect, match_with, play

def test_u_takes_back_a_move():
    first, _, last = play(match_with([0, 8, 0, 0]), "left", "u")
    expect("the board after Left and U", last.board, first.board)
"""


def test_a_teacher_s_variant_imports_the_check_and_finds_undo_in_the_controller(command):
    write_files("private", {"test_undo.py": UNDO_TEST, "test_layers.py": LAYER_TESTS})
    undo = in_answer(
        'if event.key == "u" and self.past:',
        "    self.match.board = self.past.pop()",
        '    return "Undone"',
        "self.past.append(self.match.board)",
    )
    ada = write_files("ada", project(game_init("self.past = []"), undo))
    out = " ".join(command("check", "--suite", "private", ada).out.split())
    assert re.search(r"controller/game.py, line \d+, sets match.board itself", out)
