"""`check --feature`: right solutions, planted breaches, the handout, and a teacher's variant."""

import csv
import doctest
import re
import sys
from pathlib import Path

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
    START,
    WATCH,
    after,
    before,
    game_init,
    in_answer,
    project,
    renderer_init,
)
from helpers import ROOT, run
from made_up_class import write_files

pytestmark = [pytest.mark.usefixtures("unmeasured"), pytest.mark.no_cover]

HANDOUT = ROOT / "controller/classroom/handouts/feature/README.md"


PARTS = ["best", "clear", "spectator", "layers"]


@pytest.fixture
def mark(command):
    """Mark a class with `check --feature`. Return each student's mark and parts, and the output."""

    def marked(**students):
        folders = [write_files(name, project(*edits)) for name, edits in students.items()]
        said = command("check", "--feature", *folders, "--csv", "marks.csv")
        with open("marks.csv", encoding="utf-8-sig", newline="") as file:
            rows = list(csv.DictReader(file))
        marks = [[float(row[column]) for column in ["mark", *PARTS]] for row in rows]
        return dict(zip(students, marks)), " ".join(f"{said.out} {said.err}".split())

    return marked


def test_each_kind_of_work_gets_its_mark(mark):
    late_crash = after(RENDERER, SHOW_BEST, "if frame.board.stuck:", "    self.pen.color('golden')")
    press_a_key = renderer_init("while not self.events:", "    self.screen.update()")
    marks, said = mark(
        a_right=[*RIGHT["loops"], *CLUTTER, press_a_key],
        b_untouched=[],
        c_two_tasks=BEST + WATCH,
        d_late_crash=[*PLAIN, late_crash, (GAME, CLEARED, CLEARED.replace(' left"', ' left."'))],
        e_no_frame=[*PLAIN, before("main.py", START, "renderer.start()")],
        f_syntax_error=[*PLAIN, (GAME, "def quit(self)", "def quit(self")],
    )
    assert marks == {
        "a_right": [100, 25, 25, 25, 25],
        "b_untouched": [0, 0, 0, 0, 0],
        "c_two_tasks": [67, 25, 0, 25, 16.7],
        "d_late_crash": [90, 25, 22.5, 25, 25],
        "e_no_frame": [70, 25, 25, 25, 16.7],
        "f_syntax_error": [64, 21.9, 20, 21.9, 0],
    }
    assert re.search(r"crashes .* golden \(view/renderer.py, line \d+", said)


@pytest.mark.slow
@pytest.mark.parametrize("layer, name", [(n, name) for n in range(3) for name in BREACHES[n]])
def test_a_breach_alone_costs_a_third_of_the_layers(mark, layer, name):
    edits, right_mark, sentence = BREACHES[layer][name]
    marks, said = mark(ada=[*PLAIN, *edits])
    assert (marks["ada"][0], marks["ada"][-1]) == (right_mark, 16.7)
    assert re.search(sentence, said)


@pytest.mark.slow
def test_coverage_can_report_after_the_handout_s_tests_of_the_layers(command, monkeypatch):
    command("starter", "work", "--basic")
    monkeypatch.setenv("COVERAGE_CORE", "sysmon" if sys.version_info >= (3, 12) else "ctrace")
    coverage = [sys.executable, "-m", "coverage"]
    run([*coverage, "run", "-m", "pytest", "tests/feature/test_4_layers.py"], cwd="work")
    done = run([*coverage, "report"], cwd="work")
    assert (done.returncode, "TOTAL" in done.stdout) == (0, True)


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
