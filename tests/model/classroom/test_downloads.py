"""Finding each student's work, as students really hand it in. No code is run here."""

import io
import os
import tarfile
import zipfile
from contextlib import ExitStack, suppress
from pathlib import Path
from tempfile import mkdtemp

import pytest
from made_up_class import blackboard, canvas, moodle, students, tarred, write_files, zipped
from tools.fuzz_marking import fuzz

from model.classroom import archives
from model.classroom.downloads import read_submissions
from model.classroom.sources import modules_named_in
from model.classroom.work import BOT, RULES, TESTS, Wanted, unpack

GROUP = students(20)
LAYOUTS = {
    "Canvas": canvas(GROUP),
    "Moodle": moodle(GROUP),
    "Moodle before 4.1": moodle(GROUP, "_/"),
    "Moodle without folders": moodle(GROUP, "_"),
    "Blackboard": blackboard(GROUP),
}
WORK = "def slide(row): pass"


def laid_out(submission, wanted=RULES):
    """Return the files in the scratch folder and the notes, or else the reason."""
    scratch = Path(mkdtemp(dir="."))
    try:
        notes = unpack(submission, wanted, scratch)
    except ValueError as error:
        return str(error)
    paths = (path for path in scratch.rglob("*") if path.is_file())
    return {path.relative_to(scratch).as_posix(): path.read_bytes() for path in paths}, notes


def read(*paths):
    with ExitStack() as open_zips:
        submissions, strays = read_submissions(list(map(Path, paths)), RULES, open_zips)
        return [(submission, laid_out(submission)) for submission in submissions], strays


def handed_in(files):
    """Read one student's uploads to Canvas."""
    names = (f"kingada_7_{number}_{name}" for number, name in enumerate(files, 50))
    Path("all.zip").write_bytes(zipped(dict(zip(names, files.values()))))
    ((_, found),) = read("all.zip")[0]
    return found


@pytest.mark.parametrize("form", ["zipped", "unpacked", "wrapped", "by wildcard"])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_student_is_found_once_with_their_own_work(layout, form):
    files = LAYOUTS[layout]
    if form in ("zipped", "wrapped"):
        start = "Lab 1/" if form == "wrapped" else ""
        paths = [Path("lab_1_2026_all.zip")]
        paths[0].write_bytes(zipped({start + name: content for name, content in files.items()}))
    else:
        folder = Path(write_files("all", files))
        paths = [folder] if form == "unpacked" else sorted(folder.iterdir())
    found, strays = read(*paths)
    by_id = {submission.id: work for submission, work in found}
    ids = [one.username if layout == "Blackboard" else str(one.number) for one in GROUP]
    assert (sorted(by_id), len(found), strays) == (sorted(ids), len(GROUP), [])
    for one, key in zip(GROUP, ids):
        first = next(iter(one.files.values()), None)
        if first is None:
            assert by_id[key].startswith("there is no utils.py there")
        elif "my work.zip" in one.files:
            assert list(by_id[key][0]) == ["utils.py"]
        else:
            assert by_id[key][0]["utils.py"] == (
                first.encode() if isinstance(first, str) else first
            )


@pytest.mark.parametrize(
    "name, expected",
    [
        ("kingada_7_50_utils.py", ("7", "kingada", "no", "kingada_7_50_feedback.txt")),
        ("kingada_LATE_7_50_a_1_2_b.py", ("7", "kingada", "yes", "kingada_LATE_7_50_feedback.txt")),
        ("anon_Xy1z_50_utils.py", ("anon_Xy1z", "", "no", "anon_Xy1z_50_feedback.txt")),
        ("LATE_anon_12345_50_u.py", ("anon_12345", "", "yes", "LATE_anon_12345_50_feedback.txt")),
        ("team_1_101_905_utils.py", ("101", "team_1", "no", "team_1_101_905_feedback.txt")),
        ("team_1_LATE_101_905_u.py", ("101", "team_1", "yes", "team_1_LATE_101_905_feedback.txt")),
        ("12_101_905_utils.py", ("101", "12", "no", "12_101_905_feedback.txt")),
        ("kingada_7_905_1_utils.py", ("7", "kingada", "no", "kingada_7_905_feedback.txt")),
        ("kingada_7_905_2048_a.py", ("7", "kingada", "no", "kingada_7_905_feedback.txt")),
        (
            "king_ada7_question_4410_905_utils.py",
            ("7", "king_ada", "no", "king_ada7_question_4410_905_feedback.txt"),
        ),
        ("kingada_7_link.html", ("7", "kingada", "no", "kingada_7_feedback.txt")),
        (
            "Participant_7_assignsubmission_file_/utils.py",
            ("7", "Participant", "", "Participant_7_assignsubmission_file_/feedback.txt"),
        ),
        (
            "Zoë Ng_7_assignsubmission_file_utils.py",
            ("7", "Zoë Ng", "", "Zoë Ng_7_assignsubmission_file_feedback.txt"),
        ),
        (
            "Lab_1_ak7_attempt_2026-03-09-17-45-00_utils.py",
            ("ak7", "", "", "Lab_1_ak7_attempt_2026-03-09-17-45-00_feedback.txt"),
        ),
    ],
)
def test_a_name_tells_whose_it_is_and_what_to_call_the_feedback(name, expected):
    ((one, _),) = read(write_files("all", {name: WORK}))[0]
    assert (one.id, one.student, one.late, one.feedback) == expected


def test_moodle_s_feedback_goes_in_the_folder_of_files_rather_than_of_typed_text():
    ((one, _),) = read(write_files("all", moodle(GROUP[1:2])))[0]
    assert one.feedback == "Zoë O'Neil_101_assignsubmission_file/feedback.txt"


def test_a_name_that_macos_wrote_as_utf_8_without_saying_so_is_read():
    data = zipped({"ZoXX_7_assignsubmission_file/utils.py": WORK})
    Path("all.zip").write_bytes(data.replace(b"XX", "ë".encode()))
    assert read("all.zip")[0][0][0].student == "Zoë"


def test_a_file_that_is_nobody_s_is_listed():
    assert read(write_files("all", {"a_1_2_utils.py": "", "grades.csv": ""}))[1] == ["grades.csv"]


def test_an_empty_moodle_folder_is_still_a_student():
    Path("Ada_7_assignsubmission_file").mkdir()
    ((one, work),) = read("Ada_7_assignsubmission_file")[0]
    assert (one.id, work) == ("7", "there is no utils.py there")


def test_the_newest_of_two_uploads_is_marked_and_the_choice_is_noted():
    assert handed_in({"utils.py": "old", "utils-1.py": "new"}) == (
        {"utils.py": b"new"},
        ["utils-1.py was marked, and not utils.py."],
    )


def test_after_seven_uploads_the_names_end_in_a_uuid():
    end = "-0f8fad5b-d9cb-469f-a165-70867728950e.py"
    files, _ = handed_in({"utils-7.py": "old", f"utils{end}": "new", f"rows{end}": "helper"})
    assert files == {"utils.py": b"new", "rows.py": b"helper"}


@pytest.mark.parametrize("name", ["a.tar.gz", "a.tar-1.gz", "A.TGZ", "a.tar"])
def test_work_in_a_tar_file_is_found(name):
    data = tarred({"utils.py": WORK}, "w" if name.endswith("tar") else "w:gz")
    assert handed_in({name: data}) == ({"utils.py": WORK.encode()}, [])


def test_a_tar_file_may_be_one_student_or_a_class():
    Path("ada.tar.gz").write_bytes(tarred({"utils.py": WORK}))
    Path("all.tar.gz").write_bytes(tarred({"bo/utils.py": WORK, "cy/utils.py": WORK}))
    found = read("ada.tar.gz")[0] + read("all.tar.gz")[0]
    assert [(one.student, list(work[0])) for one, work in found] == [
        (name, ["utils.py"]) for name in ("ada", "bo", "cy")
    ]


def test_a_tar_file_that_is_cut_short_or_too_large_gets_its_reason(monkeypatch):
    monkeypatch.setattr(archives, "MAX_MEGABYTES", 1)
    data = tarred({"utils.py": " " * (2 << 20)})
    assert handed_in({"a.tgz": data}) == "utils.py is over the limit of 1 MB a student"
    assert handed_in({"a.tgz": data[:200]}).startswith("a.tgz cannot be read")


def test_a_loose_file_comes_before_the_one_in_a_zip_of_the_handout():
    found = handed_in({"utils.py": "mine", "handout.zip": zipped({"utils.py": "blank"})})
    assert found[0] == {"utils.py": b"mine"}


def test_a_file_of_another_name_is_known_by_its_functions():
    assert handed_in({"notes.txt": "Hello", "lab 1.py": WORK, "a.txt": b"\0\1\0\0x" * 9}) == (
        {"utils.py": WORK.encode()},
        ["lab 1.py was marked as utils.py."],
    )


def test_tests_are_told_from_the_rules():
    write_files("all", {"a_1_2_utils.py": WORK, "a_1_3_utils_test.py": "def test_it(): pass"})
    (one,), _ = read_submissions([Path("all")], TESTS, ExitStack())
    assert laid_out(one, TESTS)[0]["test_utils.py"] == b"def test_it(): pass"


def test_an_earlier_attempt_is_marked_if_the_last_has_no_work():
    start = "Lab_ada_attempt_2026-03-0"
    write_files("all", {f"{start}1-10-00-00_utils.py": WORK, f"{start}2-10-00-00_essay.pdf": ""})
    assert read("all")[0][0][1] == (
        {"utils.py": WORK.encode()},
        ["The last attempt has no utils.py, so an earlier one was marked."],
    )


def test_only_modules_beside_the_work_are_unpacked_and_only_into_the_scratch_folder():
    names = ["w\\utils.py", "w/tools/rows.py", "w/../../out.py", "/out.py", "w/C:/out.py"]
    names += ["w/con.py", "w/model/board.py", "w/film.mp4", "elsewhere/other.py"]
    found, _ = handed_in({"work.zip": zipped(dict.fromkeys(names, ""))})
    assert sorted(found) == ["tools/rows.py", "utils.py"]
    assert list(Path("..").glob("out.py")) + list(Path().rglob("out.py")) == []


def nested(depth):
    return zipped({"utils.py": WORK} if depth == 1 else {f"{depth - 1}.zip": nested(depth - 1)})


def with_password(data):
    place = data.index(b"PK\x01\x02") + 8
    return data[:place] + b"\1" + data[place + 1 :]


REASONS = {
    "there is no utils.py there, only a.rar, b.docx, c.png and 1 more": dict.fromkeys(
        ["a.rar", "b.docx", "c.png", "d.png"], ""
    ),
    "a.zip cannot be read: the zip is damaged, or is not a zip": {"a.zip": "Rar!"},
    "utils.py cannot be read: it needs a password": {"a.zip": with_password(nested(1))},
    "utils.py cannot be read: it is packed in an unusual way": {
        "a.zip": zipped({"utils.py": ""}, zipfile.ZIP_BZIP2)
    },
    "1.zip is over the limit of 3 zips, one inside another": {"4.zip": nested(4)},
    "utils.py is over the limit of 1 MB a student": {"a.zip": zipped({"utils.py": bytes(2 << 20)})},
    "a.zip is over the limit of 20 files a student": {
        "a.zip": zipped({f"{number}.py": "" for number in range(21)})
    },
}


@pytest.mark.parametrize("reason", REASONS)
def test_work_that_cannot_be_read_gets_its_reason(monkeypatch, reason):
    monkeypatch.setattr(archives, "MAX_MEGABYTES", 1)
    monkeypatch.setattr(archives, "MAX_FILES", 20)
    assert handed_in(REASONS[reason]) == reason


@pytest.mark.parametrize("pack, name", [(zipped, "a.zip"), (tarred, "a.tgz")])
def test_what_is_passed_over_does_not_count_against_the_limits(monkeypatch, pack, name):
    monkeypatch.setattr(archives, "MAX_MEGABYTES", 1)
    monkeypatch.setattr(archives, "MAX_FILES", 20)
    venv = {f".venv/lib/{number}.py": os.urandom(60_000).hex() for number in range(21)}
    assert handed_in({name: pack(venv | {"utils.py": WORK})}) == ({"utils.py": WORK.encode()}, [])


@pytest.mark.parametrize("pack, name", [(zipped, "a.zip"), (tarred, "a.tgz")])
def test_an_archive_has_wider_limits_on_all_that_is_in_it(monkeypatch, pack, name):
    monkeypatch.setattr(archives, "MAX_PACKED_MEGABYTES", 1)
    monkeypatch.setattr(archives, "MAX_PACKED_FILES", 20)
    many = {f".venv/{number}.py": "" for number in range(21)}
    large = {".venv/large": os.urandom(1_100_000).hex()}
    assert "over the limit of 20 files in archives" in handed_in({name: pack(many)})
    assert "over the limit of 1 MB of archives" in handed_in({name: pack(large)})


def link(path, target):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    with suppress(OSError):
        Path(path).symlink_to(Path(target).absolute())
    if not Path(path).is_symlink():
        pytest.skip("this computer makes no symbolic links")


@pytest.mark.parametrize("path", ["all", "all/ada", "all/ada/utils.py"])
@pytest.mark.parametrize("target", ["private.py", "all/bo/utils.py"])
def test_work_that_is_a_link_to_someone_else_s_is_not_read(path, target):
    write_files(".", {"private.py": WORK, "all/bo/utils.py": WORK})
    link("all/ada/utils.py", target)
    ada, work = read(path)[0][0]
    assert ada.path is None
    assert work == "utils.py cannot be read: it is a link to a file outside its folder"


@pytest.mark.parametrize("wanted", [RULES, BOT, Wanted("main.py", paths=("main.py",))])
def test_no_link_beside_the_work_brings_in_a_file_from_outside(wanted):
    write_files(".", {"private/notes.py": "secret", "private/a.zip": zipped({"b.py": "secret"})})
    write_files("ada", {wanted.name: "mine", "real.py": "mine"})
    link("ada/notes.txt", "private/notes.py")
    link("ada/a.zip", "private/a.zip")
    link("ada/tools", "private")
    link("ada/alias.py", "ada/real.py")
    if not wanted.paths:
        link("ada/notes.py", "private/notes.py")
    (ada,), _ = read_submissions([Path("ada")], wanted, ExitStack())
    assert laid_out(ada, wanted)[0] == dict.fromkeys([wanted.name, "real.py", "alias.py"], b"mine")


def test_a_link_in_an_archive_brings_in_nothing():
    private = str(Path(write_files(".", {"private.py": "secret"}), "private.py").absolute())
    tar, zip_ = io.BytesIO(), io.BytesIO()
    with tarfile.open(fileobj=tar, mode="w") as archive:
        for kind in (tarfile.SYMTYPE, tarfile.LNKTYPE):
            member = tarfile.TarInfo("utils.py")
            member.type, member.linkname = kind, private
            archive.addfile(member)
    with zipfile.ZipFile(zip_, "w") as archive:
        member = zipfile.ZipInfo("utils.py")
        member.create_system, member.external_attr = 3, 0o120777 << 16
        archive.writestr(member, private)
    assert handed_in({"a.tar": tar.getvalue()}).startswith("there is no utils.py there")
    assert handed_in({"a.zip": zip_.getvalue()})[0] == {"utils.py": private.encode()}


def test_a_bot_is_copied_with_its_data():
    files = {"mine.py": "def choose(board): pass", "data/weights.json": "[]"}
    write_files("all", {"ada_7_50_bot.zip": zipped(files)})
    (ada,), _ = read_submissions([Path("all")], BOT, ExitStack())
    assert sorted(laid_out(ada, BOT)[0]) == ["bot.py", "data/weights.json", "mine.py"]


@pytest.mark.parametrize(
    "wanted, code, found",
    [
        (RULES, "def slide(row)\n    return row", True),
        (RULES, "print 'Python 2'\ndef merge(\n    row,\n): pass", True),
        (RULES, "x = " + "(" * 300 + "\ndef slide(row): pass", True),
        (RULES, "def slide(row): return '\\d'", True),
        (RULES, 'HELP = """\ndef slide(row):\n"""', False),
        (RULES, "class Game:\n    def slide(self): pass", False),
        (RULES, "class Game:\n    def slide(self) pass", False),
        (TESTS, "class TestIt:\n    def test_it(self): pass", True),
        (TESTS, "class TestIt\n\tdef test_it(self): pass", True),
    ],
    ids=range(9),
)
def test_a_file_is_known_by_its_functions_even_if_it_has_a_syntax_error(
    wanted, code, found, recwarn
):
    (ada,), _ = read_submissions([Path(write_files("ada", {"hw.py": code}))], wanted, ExitStack())
    assert isinstance(laid_out(ada, wanted), tuple) is found
    assert not [warning for warning in recwarn if "escape" in str(warning.message)]


@pytest.mark.parametrize("slip", ["", "\nif x"])
def test_the_modules_that_code_imports_are_found_even_if_it_has_a_syntax_error(slip):
    code = "# see model.old\nfrom view import a, b\ndef f():\n    from model.undo import (\nX)"
    assert modules_named_in(code + slip) == ["view/a.py", "view/b.py", "model/", "model/undo.py"]


def test_zips_may_be_nested_up_to_the_limit():
    assert handed_in({"3.zip": nested(3)}) == ({"utils.py": WORK.encode()}, [])


def test_a_folder_of_students_folders_is_a_class():
    files = {"ada/utils.py": WORK, "bob/lab/Utils.py": WORK, "cy.zip": nested(1), "di/a.pdf": ""}
    found, _ = read(write_files("all", files))
    assert {
        one.student: work == "there is no utils.py there, only a.pdf" for one, work in found
    } == {"ada": False, "bob": False, "cy": False, "di": True}


@pytest.mark.parametrize("chance", ["shot_2026_03_a.png", "lab_1_2_draft.py"])
def test_a_name_that_looks_like_canvas_s_by_chance_does_not_hide_the_work(chance):
    ((one, (work, _)),) = read(write_files("ada", {"lab/Utils.py": WORK, chance: ""}))[0]
    assert (one.student, work) == ("ada", {"utils.py": WORK.encode()})


def test_two_students_who_put_the_same_date_in_a_name_stay_apart():
    names = ["ada_2026_03_lab.zip", "bob_2026_03_lab.zip"]
    write_files(".", dict.fromkeys(names, nested(1)))
    assert [one.student for one, _ in read(*names)[0]] == ["ada", "bob"]


def test_a_zip_of_one_student_s_folder_is_one_student():
    files = {"lab/utils.py": WORK, "lab/old/utils.py": "", "lab/older/utils.py": ""}
    Path("ada.zip").write_bytes(zipped(files))
    ((one, (work, _)),) = read("ada.zip")[0]
    assert (one.student, work) == ("ada", {"utils.py": WORK.encode()})


def test_a_sample_of_damaged_downloads_and_gradebooks_is_read_or_refused():
    assert sorted(fuzz(range(60))) == [
        ("read_download", "read"),
        ("read_download", "refused"),
        ("read_gradebook", "read"),
        ("read_gradebook", "refused"),
    ]


def test_the_limit_on_files_holds_for_a_zip_that_is_given_directly(monkeypatch):
    monkeypatch.setattr(archives, "MAX_FILES", 20)
    Path("ada.zip").write_bytes(zipped({"utils.py": WORK} | {f"{n}.png": "" for n in range(20)}))
    assert read("ada.zip")[0][0][1] == "the work is over the limit of 20 files a student"


def test_plain_code_with_another_ending_after_py_is_marked():
    assert handed_in({"utils.py.html": WORK})[0] == {"utils.py": WORK.encode()}


PROJECT = Wanted("main.py", paths=("main.py", "model/match.py", "view/spectator.py"))
CHANGED = {"model/match.py": "import model.undo", "model/undo.py": "", "view/spectator.py": "s"}
LOOSE = {name.partition("/")[2]: text for name, text in CHANGED.items()}


def projects(path):
    with ExitStack() as open_zips:
        everyone, _ = read_submissions([Path(path)], PROJECT, open_zips)
        return [laid_out(one, PROJECT)[0] for one in everyone]


@pytest.mark.parametrize(
    "files",
    [
        CHANGED,
        LOOSE,
        {"work.zip": zipped(CHANGED)},
        {"work.zip": zipped({f"lab/{name}": text for name, text in LOOSE.items()})},
        {f"ada_7_5_{name.replace('.', '-1.')}": text for name, text in LOOSE.items()},
        {
            f"{top}.zip": zipped({n: CHANGED[n] for n in CHANGED if top in n})
            for top in ("model", "view")
        },
    ],
    ids=["folders", "loose", "zipped", "loose in a zip", "loose from Canvas", "a zip each"],
)
def test_changed_files_go_to_their_places_however_they_were_handed_in(files):
    assert projects(write_files("ada", files)) == [{n: t.encode() for n, t in CHANGED.items()}]


def test_a_class_may_hand_in_only_the_changed_files():
    write_files("all/ada", CHANGED)
    write_files("all/bo", LOOSE)
    assert [sorted(files) for files in projects("all")] == [sorted(CHANGED)] * 2


@pytest.mark.parametrize("wrong", ["controller/spectator.py", "tests/spectator.py", "match.txt"])
def test_a_note_or_a_module_in_the_wrong_layer_is_not_moved(wrong):
    assert projects(write_files("ada", {"main.py": "", wrong: ""})) == [
        {"main.py": b"", wrong: b""}
    ]


@pytest.mark.parametrize("suite", ["from model.match import Match", "from model import Match"])
def test_a_layer_may_be_one_file_unless_the_suite_imports_from_its_folder(suite):
    wanted = Wanted("main.py", paths=("main.py", "model/board.py", *modules_named_in(suite)))
    write_files("ada", {"main.py": "", "model.py": ""})
    (ada,), _ = read_submissions([Path("ada")], wanted, ExitStack())
    refusal = (
        "this assignment expects the handout's layout, with a folder for each layer: "
        "model/match.py, and not model.py"
    )
    copied = ({"main.py": b"", "model.py": b""}, [])
    assert laid_out(ada, wanted) == (refusal if "model.match" in suite else copied)
