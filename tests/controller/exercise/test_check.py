"""`check` on one file: every wrong solution is caught, and every right one passes."""

import json
import os
import re
import sys
from contextlib import closing
from pathlib import Path
from random import Random

import pytest
from helpers import FIXTURES, ROOT, run
from made_up_class import write_files
from solutions import LOOPS, POINTERS, RIGHT, WRONG, bubbles, loops
from tools import mutate_solutions
from tools.known_mistakes import MISTAKES
from tools.record_answers import recording

import utils
from controller.exercise.candidate import Candidate
from model.classroom.full_key import FullKey
from model.classroom.mistakes import PLANTED
from model.exercise import STAGES
from model.exercise.answer_key import ANSWERS, AnswerKey

FULL, HANDOUT = FullKey(1), AnswerKey()
SIZE = "n = len(matrix)"


def student(source, **neighbours):
    texts = {"utils": source} | neighbours
    files = {f"{name}.py": t if isinstance(t, bytes) else t.encode() for name, t in texts.items()}
    return closing(Candidate(files))


def failures(source, key=FULL, **neighbours):
    """Return each failure by its stage, and the notes."""
    with student(source, **neighbours) as one:
        return one.check(key), one.notes


def summaries(source, **neighbours):
    return {stage: one.summary for stage, one in failures(source, **neighbours)[0].items()}


@pytest.mark.no_cover
def test_the_recorded_answers_are_those_of_the_rules_and_the_models():
    assert ANSWERS.read_text(encoding="utf-8") == recording()


def test_every_planted_fault_is_a_different_mistake_that_check_can_name():
    advice = set()
    for stage, function, _ in PLANTED:
        answers = {call: function(*call) for call in HANDOUT.cases[stage]}
        advice.add((stage, HANDOUT.diagnose(stage, answers, HANDOUT.sizes)))
    assert len({(stage, words) for stage, words in advice if words}) == len(PLANTED) == 22


@pytest.mark.parametrize("source", RIGHT.values(), ids=RIGHT)
def test_right_solutions_pass(source):
    assert failures(source) == ({}, [])


@pytest.mark.parametrize("source, stage, words", WRONG.values(), ids=WRONG)
@pytest.mark.usefixtures("unmeasured")
@pytest.mark.no_cover
def test_a_slip_costs_one_stage_and_is_named_only_if_it_is_known(source, stage, words):
    found = summaries(source)
    assert list(found) == [stage]
    if words:
        assert words in found[stage]
    else:
        assert [each.advice for each in MISTAKES if each.advice in found[stage]] == []


@pytest.mark.parametrize("name", ["slides left", "half points", "slides too", "closes two gaps"])
@pytest.mark.usefixtures("unmeasured")
def test_a_student_s_copy_fails_the_same_one_stage(name):
    source, stage, words = WRONG[name]
    found, _ = failures(source, HANDOUT)
    assert (list(found), words in found[stage].summary) == ([stage], True)


@pytest.mark.usefixtures("unmeasured")
@pytest.mark.no_cover
@pytest.mark.slow
def test_a_sample_of_mutants_is_judged_as_an_independent_judge_does():
    mutants = list(mutate_solutions.mutants_of(RIGHT["recursive"]))
    verdicts = [mutate_solutions.verdicts(*one, FULL) for one in Random(1).sample(mutants, 8)]
    assert {word for words in verdicts for word in words if word.isupper()} == set()
    assert ["wrong", "caught"] in verdicts


@pytest.mark.parametrize(
    "source, call",
    [
        (WRONG["five passes"][0], "slide((2, 2, 2, 2, 2, 2, 0))"),
        (WRONG["by index"][0], "rotate(((2, 2), (0, 0)), 1)"),
        (WRONG["closes two gaps"][0], f"swipe({((2,) * 7, *[(0,) * 7] * 6)})"),
        (bubbles("cells[i] != 0", "cells[i] not in (0, 512)"), "merge((512, 512))"),
    ],
    ids=["a long row", "repeated tiles", "the most merges", "only a fresh case"],
)
@pytest.mark.usefixtures("unmeasured")
def test_a_failure_shrinks_to_the_smallest_input(source, call):
    (failure,) = failures(source)[0].values()
    assert failure.details[0] == f"call:      {call}"


def test_the_wrong_row_of_a_large_swipe_is_picked_out():
    details = failures(WRONG["closes two gaps"][0])[0]["swipe"].details
    assert details[-1] == (
        "the row (2, 2, 2, 2, 2, 2, 2) should become (0, 0, 0, 2, 4, 4, 4), "
        "not (0, 0, 2, 0, 4, 4, 4)"
    )


def test_looking_up_the_recorded_answers_passes_only_in_the_handout():
    source = LOOPS + f"KNOWN = {HANDOUT.cases['slide']}\n"
    source += "def slide(row):\n    return KNOWN.get((tuple(row),), row)"
    assert (list(failures(source, HANDOUT)[0]), list(failures(source)[0])) == ([], ["slide"])


def test_the_seed_decides_the_fresh_cases():
    assert FullKey(1).cases == FULL.cases != FullKey(2).cases


@pytest.mark.parametrize(
    "source",
    [
        "from utils import *",
        "from model.board import utils\nslide, merge = utils.slide, utils.merge",
        "from turtle2048.utils import *",
        "from model.classroom.mistakes import *",
    ],
)
@pytest.mark.usefixtures("unmeasured")
def test_the_solution_cannot_be_imported(source, monkeypatch):
    write_files("site", {"turtle2048/utils.py": Path(utils.__file__).read_bytes()})
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join([str(ROOT), str(Path("site").absolute())]))
    assert summaries(source) == {stage: f"utils.py has no function {stage}()" for stage in STAGES}


def test_a_helper_module_is_imported_in_any_encoding_and_lent_to():
    helper = ("# Zoë’s\n" + WRONG["half points"][0]).encode("cp1252")
    assert list(summaries("from mine import *", mine=helper)) == ["merge"]


def test_a_swipe_that_makes_up_for_its_merge_passes():
    source = WRONG["slides too"][0].replace("append(slide(cells))", "append(cells)")
    assert list(summaries(source)) == ["merge"]


def test_a_swipe_that_needs_lists_is_lent_lists():
    source = WRONG["half points"][0].replace("append(slide(cells))", "append(slide(cells) + [])")
    assert list(summaries(source)) == ["merge"]


@pytest.mark.parametrize(
    "stray, note",
    [
        (
            'input("Press Enter")',
            " waits for input(), which nobody is there to type (utils.py, line 2)",
        ),
        ("print(slide(2))", " raised NameError: name 'slide' is not defined (utils.py, line 2)"),
        ("exit()", " tried to exit the program (utils.py, line 2)"),
        (">>> slide(())", " has a syntax error: invalid syntax (utils.py, line 2)"),
        ("import os; os._exit(0)", " (line 2) ended its process"),
    ],
)
def test_a_stray_line_is_noted_and_costs_nothing(stray, note):
    source = f"from __future__ import annotations\n{stray}" + loops(
        "def slide(row", "def slide(row: Row"
    )
    assert failures(source) == ({}, [f"A line outside the functions{note}"])


@pytest.mark.parametrize(
    "stray, words, line",
    [
        ("while True:\n try: input()\n except Exception: pass", "waits for input()", 32),
        ("list = [2, 0]", "hides `list`", 31),
        ("for len in (4, 5): pass", "hides `len`", 31),
        ("rotate = rotate(((2, 0), (0, 0)))", "hides `rotate`", 31),
        ("slide(None)", "raised TypeError", 31),
        (")", "syntax error", 31),
        ("else:", "syntax error", 31),
        ("  print(swipe(board))", "syntax error", 31),
        ("SIZE = 4\n  print(SIZE)", "syntax error", 32),
        ('"""', "syntax error", 31),
        pytest.param('"""' + "\nold" * 60 + '"""\ndef f(:', "definition of f()", 92, id="long"),
        ("def slide(row:", "A definition of slide() has a syntax error", 31),
    ],
)
@pytest.mark.usefixtures("unmeasured")
def test_a_stray_line_after_the_functions_is_noted_with_its_own_line(stray, words, line):
    found, (note,) = failures(LOOPS + stray, HANDOUT)
    assert (found, words in note, note.endswith(f"line {line})")) == ({}, True, True)


def test_a_built_in_s_name_that_is_only_used_for_data_is_left_alone():
    assert failures(loops("!= 0", "!= min") + "min = 0", HANDOUT) == ({}, [])


def test_a_badly_indented_return_is_its_function_s_syntax_error():
    (summary,) = summaries(loops("    return matrix", "  return matrix")).values()
    assert summary.startswith("rotate() has a syntax error: unindent")


def test_the_code_beside_a_student_s_file_imports_nothing_of_the_game():
    code = "import sys, controller.exercise.answering; print(*sys.modules)"
    loaded = run([sys.executable, "-c", code], cwd=ROOT).stdout.split()
    ours = [
        name for name in loaded if name.split(".")[0] in ("utils", "model", "view", "controller")
    ]
    assert [name for name in ours if not name.startswith("controller")] == []


@pytest.mark.parametrize("key", [FullKey(1, range(4, 5)), AnswerKey(range(4, 5))])
@pytest.mark.usefixtures("unmeasured")
def test_on_one_size_a_mistake_is_still_named_and_no_other_size_is_shown(key):
    source = WRONG["half points"][0].replace("< len(row)", "< 4")
    ((stage, failure),) = failures(source, key)[0].items()
    assert (stage, "Wrong points: a merge" in failure.summary) == ("merge", True)
    assert failure.details[0] == "call:      merge((2, 2, 0, 0))"


@pytest.mark.parametrize("sizes", [None, range(4, 5)])
def test_a_fault_with_one_tile_is_not_taken_for_a_fault_of_size(sizes):
    source = bubbles("cells[i] != 0", "cells[i] not in (0, 131072)")
    assert failures(source, FullKey(1, sizes))[0]["merge"].summary.endswith("line 11)")


def test_a_worker_that_cannot_start_stops_the_run(command, monkeypatch):
    write_files(".", {"ada/utils.py": LOOPS, "site/sitecustomize.py": "import os; os._exit(1)"})
    monkeypatch.setenv("PYTHONPATH", str(Path("site").absolute()))
    status, out, err = command("check", "ada", "--csv", "marks.csv")
    assert (status, out, Path("marks.csv").exists()) == (2, "", False)
    assert "could not start a worker" in err


@pytest.mark.parametrize("wrong", [lambda row: (row, 0), lambda row: 1 / 0])
def test_wrong_rules_in_the_teacher_s_copy_stop_the_run(command, monkeypatch, wrong):
    monkeypatch.setattr(utils, "merge", wrong)
    status, out, err = command("check", write_files("ada", {"utils.py": LOOPS}))
    assert (status, out, "to mark with it: its merge()" in err) == (2, "", True)


def test_a_trial_call_of_an_unwritten_function_spoils_no_other():
    source = (
        POINTERS + 'def merge(row):\n    """To do."""\n    pass\n\ncells, points = merge((2, 2))'
    )
    found, notes = failures(source)
    assert [one.summary for one in found.values()] == [
        "merge() is not written yet (utils.py, line 45)"
    ]
    assert notes == [
        "A line outside the functions raised TypeError: "
        "cannot unpack non-iterable NoneType object (utils.py, line 49)"
    ]


@pytest.mark.parametrize("slip", ["n = len(matrix", "break"])
def test_a_syntax_error_costs_only_its_function(slip):
    source = '"""A docstring\nthat runs on."""' + loops(SIZE, slip)
    ((stage, summary),) = summaries(source).items()
    assert (stage, summary[:28], summary[-19:]) == (
        "rotate",
        "rotate() has a syntax error:",
        "(utils.py, line 20)",
    )


@pytest.mark.parametrize(
    "body, summary",
    [
        ("raise SystemExit", "rotate() tried to exit the program (utils.py, line 19)"),
        ("import os; os._exit(0)", "rotate() ended its process"),
        pytest.param(
            "n = bytearray(300 << 20)",
            "rotate() ran out of memory: the limit is 256 MB",
            marks=pytest.mark.skipif(sys.platform != "linux", reason="only Linux has the cap"),
        ),
    ],
)
def test_a_function_that_never_answers_costs_its_own_stage(body, summary):
    assert summaries(loops(SIZE, body)) == {"rotate": summary}


def test_lines_that_end_the_process_again_and_again_cost_no_function():
    source = "import dies\nx = __import__('dies')\nprint(__import__('dies'))\nZERO = 0"
    found, notes = failures(source + loops("!= 0", "!= ZERO"), dies="import os; os._exit(0)")
    assert (found, notes) == (
        {},
        [f"A line outside the functions (line {line}) ended its process" for line in (1, 2)],
    )


def test_a_file_that_is_not_text_fails_every_stage():
    reason = "utils.py cannot be read: this is not a plain text file"
    assert summaries(b"\x7fELF\0 and so on") == dict.fromkeys(STAGES, reason)


def test_a_function_that_keeps_its_points_in_a_global_is_told_so():
    source = (FIXTURES / "work" / "global_points.py").read_text(encoding="utf-8")
    ((stage, summary),) = summaries(source).items()
    assert stage == "merge"
    assert summary.startswith("merge() keeps something between calls (utils.py, line 7). ")


def test_this_copy_passes(command):
    report = "slide  ok\nmerge  ok\nrotate ok\nswipe  ok\n\nAll four stages pass.\n"
    assert command("check") == (0, report, "")


def test_one_student_s_report(command):
    write_files("ada", {"utils.py": WRONG["half points"][0] + "1 / 0"})
    assert command("check", "ada") == (
        1,
        "slide  ok\nmerge  FAILED\nrotate ok\nswipe  ok\n\n"
        "merge() gives a wrong answer (utils.py, line 9). Wrong points: a merge\n"
        "scores the new tile's value, not the old one's.\n"
        "call:      merge((2, 2))\nexpected:  ((0, 4), 4)\ncame back: ((0, 4), 2)\n\n"
        "Note: A line outside the functions raised ZeroDivisionError: division by\n"
        "zero (utils.py, line 31)\n",
        "",
    )


@pytest.mark.parametrize(
    "source, stage, line",
    [
        (loops(f"    {SIZE}", f"<<<<<<< HEAD\n    {SIZE}\n=======\n>>>>>>> main"), "rotate", 19),
        (loops(f"    {SIZE}", f"    n = 0\n<<<<<<< HEAD\n    {SIZE}\n======="), "rotate", 20),
        (loops(f"    {SIZE}", f"    n = 0\n{SIZE}"), "rotate", 21),
        (loops("    return matrix", "return matrix"), "rotate", 22),
    ],
    ids=["a conflict first", "a conflict later", "a line", "the return"],
)
@pytest.mark.usefixtures("unmeasured")
def test_an_unindented_line_inside_a_function_is_its_syntax_error(source, stage, line):
    found, notes = failures(source, HANDOUT)
    assert (list(found), notes) == ([stage], [])
    assert re.fullmatch(rf"{stage}.. has a syntax error: .*line {line}\)", found[stage].summary)


def test_a_stray_return_after_a_function_that_always_returns_costs_nothing():
    source = "def slide(row):\n if not any(row): return row\n else: return old(row)\nreturn row"
    found, (note,) = failures(LOOPS + "old = slide\n" + source, HANDOUT)
    assert (found, "'return' outside function" in note) == ({}, True)


def test_numpy_s_arrays_and_integers_are_taken_as_rows_and_whole_numbers():
    like_numpy = """
class Value:
    def __init__(self, value): self.tolist = lambda: value
def merge(row, right=merge):
    cells, points = right(row)
    return Value(list(cells)), Value(points)
def swipe(matrix):
    done = [merge.__defaults__[0](slide(row)) for row in matrix]
    return [list(map(Value, slide(row))) for row, _ in done], sum(points for _, points in done)
"""
    assert failures(LOOPS + like_numpy, HANDOUT) == ({}, [])


def test_a_misused_equals_in_a_helper_is_pointed_out_only_where_it_is_used():
    helper = "def turn(matrix):\n    matrix == matrix[::-1]\n    return matrix\n"
    found = summaries(helper + WRONG["half points"][0] + "def rotate(m, n=1): return turn(m)")
    assert ["Line 2 only compares" in found[stage] for stage in found] == [False, True]


@pytest.mark.usefixtures("unmeasured")
def test_every_0_where_no_function_could_run_is_listed(command):
    notebook = json.dumps({"cells": [{"source": LOOPS.splitlines()}]}, indent=1)
    wrong = "slide = merge = rotate = swipe = lambda *_: None"
    write_files(".", {"ada/utils.py": notebook, "bo/utils.py": "x = 1", "cy/utils.py": wrong})
    out = command("check", "ada", "bo", "cy").out
    assert "utils.py cannot be read: this is a notebook" in out
    assert "Given 0 because no test could run, so look by hand:\n    ada\n    bo\n0 of 3" in out
