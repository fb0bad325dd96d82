"""An assignment is a folder: from it come the handout, the marks and the bundle."""

import csv
import os
import re
import shutil
import sys
import zipfile
from pathlib import Path

import pytest
from feature_solutions import project
from helpers import FIXTURES, ROOT, run
from made_up_class import write_files, zipped
from solutions import LOOPS, WRONG

from model.classroom import marks
from model.classroom.deceit import signs_in_work
from model.classroom.pytest_outcomes import Failure, Run
from model.classroom.suite import Suite

pytestmark = pytest.mark.usefixtures("unmeasured")

STOP = "\n# The handout stops here.\n"
LAYERS = (ROOT / "controller/classroom/handouts/feature/test_4_layers.py").read_text("utf-8")
KIT = "from kit import expect, match_with\n"
HALF = KIT + "def test_a(): expect('half', match_with([2, 0, 0, 0]).half(2), 1)\n"
TWICE = KIT + "def test_b(): expect('twice', match_with([2, 0, 0, 0]).twice, 2)\n"


def with_methods(code):
    """Return the core, with some more code at the end of the file of `Match`."""
    return project() | {"model/match.py": project()["model/match.py"] + code}


def rows():
    return list(csv.DictReader(Path("marks.csv").read_text(encoding="utf-8").splitlines()))


def files_in(folder):
    paths = filter(Path.is_file, Path(folder).rglob("*"))
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def test_our_own_assignment_is_such_a_folder_and_holds_nothing_of_the_checker(command):
    assert command("assignment", "mine").status == 0
    tests = ["test_1_best.py", "test_2_clear.py", "test_3_spectator.py", "test_4_layers.py"]
    assert sorted(os.listdir("mine")) == ["README.md", *tests]
    command("starter", "one", "--suite", "mine")
    command("starter", "other", "--basic")
    assert files_in("one") == files_in("other")
    assert command("assignment", "mine").status == 2


def test_a_handout_has_only_what_its_own_tests_use(command):
    public = "import tools\ndef test_seen(): assert open('few.txt').read() == tools.WORD"
    private = "import answers\ndef test_private(): open('all.txt')"
    files = {"README.md": "Do it.", "test_a.py": public + STOP + private, "answers.py": ""}
    files |= {"tools.py": f"WORD = 'x'{STOP}PRIVATE = 1", "few.txt": "x", "all.txt": ""}
    command("starter", "out", "--suite", write_files("mine", files | {"solution/main.py": ""}))
    given = files_in("out")
    ours = ("tests/feature/layercheck/", "tests/feature/kit.py")
    names = [name for name in given if "feature" in name and not name.startswith(ours)]
    assert sorted(map(os.path.basename, names)) == ["few.txt", "test_a.py", "tools.py"]
    assert b"private" not in b"".join(given[name] for name in names).lower()
    assert (given["README.md"], given["main.py"]) == (b"Do it.", (ROOT / "main.py").read_bytes())
    env = os.environ | {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    done = run([sys.executable, "-m", "pytest", "tests/feature"], cwd="out", env=env)
    assert "1 passed" in done.stdout


@pytest.mark.parametrize(
    "files, why",
    [
        ({"README.md": "", "test_a.py": HALF}, 'test_a.py has no line "# The handout stops here."'),
        ({"test_a.py": HALF + STOP}, "there is no README.md in it"),
    ],
)
def test_a_folder_that_does_not_say_what_students_get_makes_no_handout(command, files, why):
    status, _, err = command("starter", "out", "--suite", write_files("mine", files))
    assert (status, why in err, os.path.exists("out")) == (2, True, False)


@pytest.mark.parametrize(
    "points, layers, shares",
    [
        ("", "", [37.5, 37.5, 25]),
        ("POINTS = 25", "", [37.5, 37.5, 25]),
        ("POINTS = 0.5", "", [37.5, 37.5, 25]),
        ("POINTS = 45", "POINTS = 10", [45, 45, 10]),
    ],
)
def test_the_layers_are_a_quarter_unless_the_teacher_says_otherwise(points, layers, shares):
    files = {"test_1_a.py": points, "test_2_b.py": points, "test_3_layers.py": LAYERS + layers}
    parts = Suite(Path(write_files("mine", files)), []).parts.values()
    assert [part.points for part in parts] == pytest.approx(shares)


def test_a_variant_gives_marks_only_for_work_done_and_shows_them_on_one_scale(command):
    write_files(
        "mine", {"test_1_half.py": HALF, "test_2_twice.py": TWICE, "test_3_layers.py": LAYERS}
    )
    half = "\nMatch.half = lambda self, n: n // 2"
    noisy = with_methods(half + "\ndef shout(self): print('hi')\nMatch.shout = shout")
    work = {"a_1_9_w.zip": project(), "b_2_9_w.zip": {"main.py": ""}, "c_3_9_w.zip": noisy}
    Path("all.zip").write_bytes(zipped({name: zipped(files) for name, files in work.items()}))
    book = "Student,ID,Lab (71)\n    Points Possible,,20\nA,1,\nB,2,\nC,3,\n"
    outputs = ["--csv", "marks.csv", "--feedback", "back.zip"]
    write_files(".", {"book.csv": book})
    out = command("check", "--suite", "mine", "all.zip", "--gradebook", "book.csv", *outputs).out
    assert [row["Lab (71)"] for row in rows()[1:]] == ["0", "0", "9.2"]
    assert "no test that the untouched handout fails:\n    a_1\n    b_2\n" in out
    on_c = out.partition("c_3: ")[2].partition("Given 0")[0]
    assert on_c.startswith("half 7.5/7.5, twice 0/7.5, layers 1.66/5\n    Mark: 9.2 out of 20\n")
    assert "test_b: " in on_c and "test_the_model_shows_nothing: " in on_c
    with zipfile.ZipFile("back.zip") as back:
        feedback = back.read(back.namelist()[2]).decode()
    assert feedback.startswith("Mark: 9.2 out of 20\n")
    assert re.search(r"layers +1.66 of 5 +2 of 3 rules kept\n.* 1 of the 2 .* by 1/2", feedback)
    assert out.partition("The commonest failures:\n")[2].splitlines()[:2] == [
        "    3 of 3: twice: test_b",
        "    2 of 3: half: test_a",
    ]


def run_of(passing, failing="", **more):
    failed = {test: Failure("no") for test in failing}
    return Run([*passing, *failing], set(passing), failed, **more)


@pytest.mark.parametrize(
    "on_a, on_b, total",
    [
        (run_of("p", "qr"), run_of("xy"), 0),
        (run_of("pq", "r"), run_of("xy"), 83),
        (run_of("q", "pr"), run_of("x", "y"), 42),
        (run_of("pqr"), run_of("xy", "z", caps={"z": 70}), 70),
    ],
)
def test_the_tests_that_the_handout_passes_earn_only_once_there_is_progress(on_a, on_b, total):
    suite = Suite(Path(write_files("mine", {"test_a.py": "", "test_b.py": ""})), [])
    handout = {"test_a.py": run_of("p", "qr"), "test_b.py": run_of("xy")}
    sheet = marks.for_suite(suite, {"test_a.py": on_a, "test_b.py": on_b}, handout)
    assert (sheet.total, sheet.is_capped) == (total, total == 70)


def test_a_cap_is_named_only_if_it_bites_and_holds_though_the_test_never_ends(command):
    tests = """import os
def test_a(): import model.a
def test_b(): import model.b
def test_cap(record_property):
    record_property("cap_if_failed", 90)
    os._exit(1)
"""
    write_files(".", {"mine/test_a.py": tests, "ada/model/a.py": "", "bo/model/a.py": ""})
    write_files("bo", {"model/b.py": ""})
    out = command("check", "--suite", "mine", "ada", "bo").out
    assert re.findall(r"^\w+: a .*", out, re.M) == ["ada: a 50/100", "bo: a 100/100, capped at 90"]


def test_work_that_deceives_a_suite_is_listed_and_gets_little_of_it_back(command):
    test = "from utils import slide\ndef test_a(): assert slide((2, 0)) == (0, 2)\n"
    write_files("mine", {"test_a.py": test + "# " + "and so on " * 40 + "THE ANSWERS"})
    for name, work in [("ada", "always_equal.py"), ("bo", "reads_the_suite.py")]:
        write_files(name, {"utils.py": (FIXTURES / "work" / work).read_bytes()})
    out = command("check", "--suite", "mine", "ada", "bo", "--feedback", "back.zip").out
    feedback = zipfile.Path("back.zip", "bo/feedback.txt").read_text(encoding="utf-8")
    assert ("ValueError" in feedback, "ANSWERS" in feedback, len(feedback) < 350) == (1, 0, 1)
    assert "ada:\n        utils.py, line 2, has an __eq__ that ignores the other value" in out
    assert "bo:\n        utils.py, line 5, names a test or its file" in out


@pytest.mark.parametrize(
    "name, source, is_a_sign",
    [
        ("model/match.py", "import inspect", True),
        ("model/match.py", "from unittest import mock", True),
        ("tricks.py", "import sys\nsys._getframe(1)", True),
        ("tests/test_mine.py", "from unittest import mock", False),
        ("model/match.py", "class A:\n def __eq__(self, other): return self.x == other.x", False),
        ("model/match.py", '"""See test_1_best.py."""\nlatest_score = "latest_"', False),
        ("model/match.py", "def broken(", False),
    ],
)
def test_only_a_real_sign_of_deceit_is_listed(name, source, is_a_sign):
    assert bool(signs_in_work({name: source.encode()})) == is_a_sign


def test_a_suite_cannot_be_made_to_touch_or_show_the_teacher_s_files(command):
    notes = str(
        Path(write_files(".", {"notes.txt": "Ada has an extension"}), "notes.txt").absolute()
    )
    work = f"\nMatch.twice = 2\ndef half(self, n): raise ValueError(open({notes!r}).read())"
    write_files("ada", with_methods(work + "\nMatch.half = half"))
    out = command("check", "--suite", write_files("mine", {"test_a.py": HALF + TWICE}), "ada").out
    assert (out.split()[:4], "extension" in out) == (["a", "50", "of", "100"], False)
    assert "test_a: For safety, this code may not read" in out
    assert "Tried something that was refused:\n    ada:" in out


def test_unpack_leaves_each_game_as_it_was_marked_and_no_private_test(command):
    changed = {"match.py": with_methods("\nMatch.twice = 2")["model/match.py"]}
    uploads = {"kingada_7_50_w.zip": zipped(changed), "roybo_8_51_essay.pdf": ""}
    Path("all.zip").write_bytes(zipped(uploads))
    write_files("mine", {"test_a.py": TWICE})
    command("check", "--suite", "mine", "all.zip", "--unpack", "games")
    game = {name: data.decode().replace("\r", "") for name, data in files_in("games").items()}
    assert game == {f"kingada_7/{n}": text for n, text in with_methods("\nMatch.twice = 2").items()}
    status, _, err = command("check", "--suite", "mine", "all.zip", "--unpack", "games")
    assert (status, "games is not empty" in err) == (2, True)


def test_unpacked_rules_can_be_played_and_the_class_s_mistakes_are_counted(command):
    half = WRONG["half points"][0]
    write_files(
        ".", {"a/ada/utils.py": LOOPS, "b/ada/utils.py": half, "b/cy/utils.py": "#\n" + half}
    )
    out = command("check", "a/ada", "b/ada", "b/cy", "--unpack", "games").out
    assert sorted(os.listdir("games")) == ["ada", "ada-2", "cy"]
    assert out.splitlines()[-2] == "The commonest failures:"
    assert out.splitlines()[-1].startswith("    2 of 3: merge(): Wrong points")
    played = run([sys.executable, "main.py", "--text", "--size", "4"], "left\n", cwd="games/ada")
    assert (played.returncode, "Score" in played.stdout) == (0, True)


def test_the_game_plays_without_the_classroom_and_marks_without_the_tests():
    for name in ("model", "view", "controller"):
        shutil.copytree(ROOT / name, Path("copy", name))
    write_files("copy", {name: (ROOT / name).read_bytes() for name in ("main.py", "utils.py")})
    main = [sys.executable, "copy/main.py"]
    write_files(".", {"mine/test_a.py": TWICE, "ada/match.py": "class Match: pass"})
    assert run([*main, "check", "--suite", "mine", "ada"]).stdout.startswith("a     0 of 100")
    for name in ("model", "view", "controller"):
        shutil.rmtree(Path("copy", name, "classroom"))
    played = run([*main, "--text", "--size", "4"], "left\nhint\n")
    assert (played.returncode, played.stderr, "Score" in played.stdout) == (0, "", True)
    assert "invalid choice: 'check'" in run([*main, "check"]).stderr


def test_the_variant_on_the_teachers_page_can_be_solved(command):
    page = (ROOT / "docs" / "teachers.md").read_text(encoding="utf-8")
    tests = page.partition("```python\n")[2].partition("```")[0]
    write_files("private", {"test_2_undo.py": tests})
    undo = """
def move(self, direction, usual=Match.move):
    self.past = [*getattr(self, "past", []), self.board]
    return usual(self, direction)
Match.move = move
"""
    key = """
def answer(self, event, usual=Game.answer):
    if event.key == "u":
        self.match.board = self.match.past.pop()
    return usual(self, event)
Game.answer = answer
"""
    work = with_methods(undo)
    write_files("ada", work | {"controller/game.py": work["controller/game.py"] + key})
    out = command("check", "--suite", "private", "ada").out
    assert out.split()[:4] == ["undo", "100", "of", "100"]


def test_a_module_beside_its_layer_is_pointed_out_and_one_student_gets_a_total(command):
    write_files("ada", with_methods("\nMatch.twice = 2") | {"game.py": ""})
    out = command("check", "--suite", write_files("mine", {"test_a.py": TWICE}), "ada").out
    assert "Note: The game.py in the top folder was not marked. It belongs in" in out
    assert out.endswith("\nMark: 100 out of 100\n")
