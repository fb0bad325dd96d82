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
    PLAIN,
    RENDERER,
    RIGHT,
    SHOW_BEST,
    WATCH,
    after,
    game_init,
    in_answer,
    project,
)
from helpers import ROOT, run
from made_up_class import write_files

from controller.classroom.suite_assignment import SuiteAssignment
from model.classroom.archives import folder_files
from model.classroom.work import Submission

pytestmark = [pytest.mark.usefixtures("unmeasured"), pytest.mark.no_cover]

HANDOUT = ROOT / "controller/classroom/handouts/feature/README.md"


@pytest.fixture(scope="module")
def mark():
    """Mark a project with all of `check --feature`."""
    assignment = SuiteAssignment(ROOT / "controller/classroom/handouts/feature")

    def marked(*edits):
        files = folder_files(Path(write_files("ada", project(*edits))))
        return assignment.mark(Submission("", "", "", {"": files}), Event())

    return marked


def test_a_right_solution_gets_full_marks_whatever_lies_beside_it(mark):
    result = mark(*RIGHT["loops"], *CLUTTER)
    assert (result.mark, result.first_failure, result.for_teacher) == (100, "", ())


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


def test_with_a_syntax_error_only_the_tests_that_need_no_such_file_earn_anything(mark):
    result = mark(*PLAIN, (GAME, "def quit(self)", "def quit(self"))
    assert result.mark <= 70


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
