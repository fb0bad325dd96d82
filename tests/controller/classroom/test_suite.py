"""`check --suite`: a teacher's own pytest files mark the class."""

import csv
import re
import zipfile
from pathlib import Path

import pytest
from feature_solutions import project
from made_up_class import write_files, zipped
from wine import needs_a_worker_s_clock

from controller.classroom import suite_assignment

pytestmark = pytest.mark.usefixtures("unmeasured")

HALVES = """
import pytest
from model import sums

@pytest.mark.parametrize("number", [2, 4, 6, 8])
def test_half(number):
    assert sums.half(number) == number // 2
"""


@pytest.fixture
def mark(command):
    """Mark some students, each given by the body of their `half`. Return the rows of marks."""

    def marked(suite, **bodies):
        for name, body in bodies.items():
            source = f"import os, time\ndef half(number):\n    {body}\n"
            write_files(name, {"main.py": "", "model/sums.py": source})
        done = command("check", "--suite", write_files("suite", suite), *bodies, "--csv", "m.csv")
        assert done.status in (0, 1), done.err
        return list(csv.DictReader(Path("m.csv").read_text(encoding="utf-8").splitlines()))

    return marked


def test_parts_are_weighed_by_their_points_and_earn_the_share_that_passes(command):
    suite = {
        "test_2_halves.py": HALVES + "POINTS = 3\n@pytest.mark.skip\ndef test_not_ready(): pass",
        "test_1_notes.py": "def test_notes(notes):\n    assert notes.exists(), 'no NOTES.md'",
        "conftest.py": "import pathlib, pytest\n@pytest.fixture\n"
        "def notes():\n    return pathlib.Path('NOTES.md')",
    }
    ada = {"main.py": "", "NOTES.md": "", "model/sums.py": "def half(n): return n // 2"}
    bo = {"lab/main.py": "", "lab/model/sums.py": "def half(n): return 1"}
    uploads = {"kingada_7_50_work.zip": zipped(ada), "roybo_LATE_8_51_lab.zip": zipped(bo)}
    Path("all.zip").write_bytes(zipped(uploads | {"wucy_9_text.html": ""}))
    done = command("check", "--suite", write_files("suite", suite), "all.zip", "--csv", "m.csv")
    assert Path("m.csv").read_text(encoding="utf-8").splitlines() == [
        "folder,id,student,late,mark,notes,halves,first_failure",
        "kingada_7,7,kingada,no,100,25,75,",
        "roybo_LATE_8,8,roybo,yes,19,0,18.8,test_notes: no NOTES.md",
        'wucy_9,9,wucy,no,0,0,0,"there is no main.py there, only text.html"',
    ]
    assert (done.status, "1 of 3 students pass every test.\n" in done.out) == (1, True)


def test_a_crash_costs_only_the_test_that_met_it(mark):
    rows = mark(
        {"test_halves.py": HALVES},
        crash="return os._exit(1) if number == 4 else number // 2",
        early="pass\nexit()",
        typo="return numbr",
        noisy="raise ValueError('\\x1b[31mred\\x1b[0m')",
    )
    assert [(row["mark"], row["first_failure"]) for row in rows] == [
        ("75", "test_half[4]: the code ended its process"),
        ("0", "test_half[2]: SystemExit: this line ends the program (model/sums.py, line 4)"),
        ("0", "test_half[2]: NameError: name 'numbr' is not defined (model/sums.py, line 3)"),
        ("0", "test_half[2]: ValueError: red (model/sums.py, line 3)"),
    ]


@pytest.fixture
def hang(monkeypatch):
    """Return a line of code that hangs, and so soon runs into the limit."""
    monkeypatch.setattr(suite_assignment, "TIMEOUT_SECONDS", 0.7)
    return "all(iter(lambda: 1, 0))"


@needs_a_worker_s_clock
def test_a_hang_costs_only_its_test_until_there_are_too_many(mark, hang, monkeypatch):
    monkeypatch.setattr(suite_assignment, "MAX_HANGS", 2)
    body = f"if number in (2, 6): {hang}\n    return number // 2"
    (row,) = mark({"test_halves.py": HALVES}, ada=body)
    why = "test_half[2]: the code took over 0.7 s: is a loop endless?"
    assert (row["mark"], row["first_failure"]) == ("25", why)


def test_a_suite_for_utils_py_alone_finds_it_as_check_does(command):
    suite = write_files("suite", {"test_a.py": "from utils import *\ndef test_a(): assert slide"})
    files = {"kingada_7_50_utils-1.py": project()["utils.py"], "roybo_8_51_utils.py": ""}
    out = command("check", "--suite", suite, write_files("all", files)).out
    assert ("kingada_7: a 100/100" in out, "roybo_8: a 0/100" in out) == (True, True)


NEEDS_WORK = "from model import sums\n"
FIXTURE = "import pytest\n@pytest.fixture\ndef row(): return 0\n"


@pytest.mark.parametrize(
    "files, why",
    [
        ({"notes.txt": ""}, "suite: this is not a folder with pytest files"),
        ({"test_a.py": "def test_a()"}, "expected ':' (test_a.py, line 1)"),
        ({"test_a.py": "x = 1".encode("utf-16")}, "cannot read test_a.py: save it as UTF-8"),
        ({"test_a.py": "POINTS = 'ten'"}, "POINTS must be a plain number above 0, not 'ten'"),
        ({"test_a.py": "POINTS: int = 0"}, "POINTS must be a plain number above 0, not 0"),
        ({"test_mark.py": ""}, "rename test_mark.py"),
        ({"test_a.py": "", "utils.py": ""}, "utils.py, which would hide each student's own"),
        ({"test_a.py": "def test_a():\n    import nowhere"}, "'nowhere' (test_a.py, line 2)"),
        ({"test_a.py": FIXTURE + "def test_a(): row()"}, 'Fixture "row" called directly'),
        ({"test_a.py": FIXTURE.replace("row()", "row(row)") + "def test_a(row): 0"}, "recursive"),
        ({"test_a.py": "async def test_a(): pass"}, "async def functions"),
        ({"test_a.py": "import pytest\n@pytest.mark.skip\ndef test_a(): 0"}, "has no tests"),
        ({"test_a.py": "open('cases.txt')"}, "'cases.txt' (test_a.py, line 1)"),
        ({"test_a.py": "", "conftest.py": "1 / 0"}, "zero (conftest.py, line 1)"),
        ({"test_a.py": NEEDS_WORK + "def check_a(): pass"}, "file has no tests"),
        ({"test_a.py": NEEDS_WORK + "def test_a(mocker): pass"}, "fixture 'mocker' not found"),
        ({"test_a.py": NEEDS_WORK + "import os\nos.pth"}, "'os' has no attribute 'pth'"),
        ({"test_a.py": HALVES.replace("(number):", "(n):")}, "uses no argument 'number'"),
        ({"test_a.py": NEEDS_WORK + "def test_a(): smus"}, "name 'smus' is not defined"),
    ],
)
def test_a_fault_of_the_suite_stops_the_run_and_gives_no_marks(command, files, why):
    ada = write_files("ada", {"main.py": "", "model/sums.py": ""})
    status, out, err = command(
        "check", "--suite", write_files("suite", files), ada, "--csv", "m.csv"
    )
    assert (status, out, Path("m.csv").exists()) == (2, "", False)
    assert why in err


def test_of_two_whole_projects_the_one_that_was_marked_is_named(command):
    suite = write_files("suite", {"test_a.py": "def test_a(): import main"})
    Path("ada.zip").write_bytes(zipped({"lab/main.py": "", "lab/old/main.py": "1 / 0"}))
    status, out, _ = command("check", "--suite", suite, "ada.zip")
    assert (status, out.splitlines()[-3]) == (0, "Note: lab was marked, and not lab/old.")


REMARKS = """
import pytest
from model import sums

@pytest.mark.parametrize("number", [2, 4])
def test_half(number, record_property):
    if sums.half(2) == 1:
        record_property("for_teacher", "half() looks copied.")
    record_property("other", "not for the teacher")
    assert number == 2
"""


@pytest.mark.parametrize("others", [[], ["bo"]])
def test_a_remark_for_the_teacher_is_listed_once_and_costs_nothing(command, others):
    suite = write_files("suite", {"test_a.py": REMARKS})
    for name, half in [("ada", 1), ("bo", 0)]:
        write_files(name, {"main.py": "", "model/sums.py": f"def half(n): return {half}"})
    out = command("check", "--suite", suite, "ada", *others, "--feedback", "back.zip").out
    assert "For you to look at:\n    ada:\n        half() looks copied.\n" in out
    assert (out.count("looks copied"), "not for the teacher" in out) == (1, False)
    feedback = zipfile.Path("back.zip", "ada/feedback.txt").read_text()
    assert (feedback.startswith("Mark: 50 "), "copied" in feedback) == (True, False)


SUBTESTS = """
import unittest
from model import sums

class TestHalf(unittest.TestCase):
    def test_numbers(self):
        for number in (2, 4):
            with self.subTest(number=number):
                self.assertEqual(sums.half(number), number // 2)
"""


def test_a_test_passes_only_once_all_its_subtests_have(mark, hang):
    rows = mark(
        {"test_a.py": SUBTESTS},
        right="return number // 2",
        wrong_first="return 2",
        hangs_later=f"if number == 4: {hang}\n    return 1",
    )
    assert [row["mark"] for row in rows] == ["100", "0", "0"]


SKIPS = """
import unittest, pytest
from model import sums

@pytest.mark.skipif(True, reason="another system")
def test_skipif(): assert 0
def test_skips_itself(): pytest.skip("not this year")
@pytest.mark.xfail(strict=True)
def test_xfail(): pass
class TestOld(unittest.TestCase):
    @unittest.skip("not this year")
    def test_skip(self): pass
    @unittest.expectedFailure
    def test_known(self): pass

def test_plain(): pass
@pytest.mark.xfail(False, reason="another system")
def test_false_xfail(): assert sums.half(2) == 1
@pytest.mark.skipif(not hasattr(sums, "third"), reason="not written")
def test_skipped_if_not_written(): pass
def test_skipped_if_not_there(): pytest.importorskip("model.more")
"""


def test_only_what_is_skipped_whatever_the_work_is_left_out(command):
    write_files("ada", {"model/sums.py": "def half(n): return 1\nthird = 0", "model/more.py": ""})
    write_files("bo", {"model/sums.py": "def half(n): return 0"})
    loads_on_our_game = "import pytest\ndef test_b(): pytest.importorskip('model.more')"
    write_files("suite", {"test_a.py": SKIPS, "test_b.py": loads_on_our_game})
    done = command("check", "--suite", "suite", "ada", "bo")
    assert re.findall(r"\w+: a .*", done.out) == ["ada: a 50/50, b 50/50", "bo: a 12.5/50, b 0/50"]
    assert done.err.count("Left out, because pytest skips it for everyone: test_a.py::") == 5


def test_a_suite_s_data_file_is_found_and_a_student_s_copy_does_not_replace_it(command):
    test = "import main\ndef test_a(): assert open('rows.txt').read() == open('README').read()"
    write_files("suite", {"test_a.py": test, "rows.txt": "all", "README": "the suite's"})
    write_files("ada", {"main.py": "", "rows.txt": "a few", "README": "all"})
    assert command("check", "--suite", "suite", "ada").status == 0


TWO_FILES = """
from model import sums
from view.words import shout

def test_model(): assert sums.half(2) == 1
def test_view(): assert shout("a") == "A"
"""


def test_an_error_in_one_file_fails_only_the_tests_that_use_it_and_is_listed(command):
    right = {"main.py": "", "model/sums.py": "def half(n): return 1"}
    write_files("ada", right | {"view/words.py": "\ndef shout(word)"})
    write_files("bo", right | {"view/words.py": "import nowhere"})
    write_files("cy", right)
    write_files("suite", {"test_a.py": TWO_FILES})
    out = command("check", "--suite", "suite", "ada", "bo", "cy").out
    assert re.findall(r"a (\d+)/100", out) == ["50", "50", "0"]
    assert out.partition("Given 0 because ")[2].partition("0 of 3")[0].splitlines() == [
        "no test could run, so look by hand:",
        "    cy",
        "For you to look at:",
        "    ada:",
        "        A file cannot be imported: SyntaxError: expected ':' (view/words.py, line 2)",
        "    bo:",
        "        A file cannot be imported: ModuleNotFoundError: No module named 'nowhere' "
        "(view/words.py, line 1)",
    ]


def test_missing_files_come_from_the_handout_with_a_note(command):
    test = "from model.rules import Rules\nfrom view.words import SIZE\n"
    write_files("suite", {"test_a.py": test + "def test_a(): assert Rules().size == SIZE"})
    write_files("ada", {"words.py": "SIZE = 4"})
    status, out, _ = command("check", "--suite", "suite", "ada")
    note = "These were not handed in, so the handout's were used: main.py, utils.py, model/board.py"
    assert (status, note in " ".join(out.split())) == (0, True)


def test_a_layer_that_is_one_module_is_not_hidden_by_the_handout_s_folder(mark):
    write_files("ada", {"view.py": "SIZE = 4"})
    (row,) = mark({"test_a.py": "import view\ndef test_a(): assert view.SIZE"}, ada="pass")
    assert row["mark"] == "100"


def test_our_game_fills_no_gap_if_it_is_the_answer(command):
    write_files("suite", {"test_a.py": "def test_a(): import model.board"})
    assert command("check", "--suite", "suite", write_files("ada", {"main.py": ""})).status == 1


CAPPED = """
import pytest
from model import sums

@pytest.fixture
def cap(record_property):
    record_property("cap_if_failed", 60)

def test_two(): assert sums.half(2) == 1
def test_it_still_runs(cap): sums.half(0)
"""


def test_a_test_with_a_cap_earns_nothing_and_limits_the_mark_if_it_fails(mark):
    rows = mark(
        {"test_a.py": CAPPED},
        right="return 1",
        dies="return number // 2 or os._exit(1)",
        wrong="return 0",
    )
    assert [(row["mark"], row["a"]) for row in rows] == [("100", "100"), ("60", "100"), ("0", "0")]
