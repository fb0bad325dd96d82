"""The `check` command on a class: from a download to marks, feedback and a gradebook."""

import csv
import glob
import os
import signal
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from display import wait_until
from helpers import MAIN
from made_up_class import SYSTEMS, canvas, students, write_files, zipped
from solutions import LOOPS, WRONG

from controller.workers import parallel

GROUP = students(10)


def marks():
    with open("marks.csv", encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))


def feedback():
    with zipfile.ZipFile("feedback.zip") as archive:
        return {name: archive.read(name).decode("utf-8") for name in archive.namelist()}


@pytest.mark.usefixtures("unmeasured")
def test_every_habit_gets_one_row_its_mark_and_its_feedback(command):
    Path("all.zip").write_bytes(zipped(canvas(GROUP)))
    status, out, err = command(
        "check", "all.zip", "--csv", "marks.csv", "--feedback", "feedback.zip"
    )
    header, *rows = marks()
    assert (
        ",".join(header)
        == "folder,slide,merge,rotate,swipe,passed,first_failure,id,student,late,mark"
    )
    assert sorted((row[7], row[9], row[10]) for row in rows) == [
        (str(one.number), "yes" if one.number % 4 == 1 else "no", str(one.mark)) for one in GROUP
    ]
    assert (status, err) == (1, "")
    assert "Given 0 because no work could be read, so look by hand:\n    明李_107\n" in out
    assert "5 of 10 students pass every stage.\nThe commonest failures:\n" in out
    assert len(feedback()) == 10
    assert feedback()["明李_107_feedback.txt"].count("there is no utils.py there, only text") == 1
    assert feedback()["kingada_100_1000_feedback.txt"] == (
        "Mark: 100 out of 100\n\nslide  ok\nmerge  ok\nrotate ok\nswipe  ok\n\n"
        "All four stages pass.\n"
    )


@pytest.mark.parametrize("name", SYSTEMS)
@pytest.mark.usefixtures("unmeasured")
def test_the_gradebook_is_filled_in_and_those_on_one_side_are_listed(command, name):
    system, (ada, zoe, absent), stranger = SYSTEMS[name], GROUP[:3], GROUP[7]
    Path("all.zip").write_bytes(zipped(system.download([ada, zoe, stranger])))
    rows = system.rows([ada, zoe, absent])
    rows[-3][system.mark_column] = "3"
    Path("book.csv").write_bytes(before := system.gradebook(rows))
    out = command(
        "check", "all.zip", "--gradebook", "book.csv", "--csv", "out.csv", "--replace"
    ).out
    after = system.read("out.csv")
    del rows[-1]  # the student with no work
    rows[-2][system.mark_column], rows[-1][system.mark_column] = "20", "15"
    if name != "Canvas":
        assert after[-1][-1].startswith(
            "slide ok, merge FAILED, rotate ok, swipe ok. merge() gives"
        )
        rows[-2][-1], rows[-1][-1] = "slide ok, merge ok, rotate ok, swipe ok.", after[-1][-1]
    for row in rows:
        if name != "Moodle":
            del row[-1 if name == "Canvas" else 3]  # the total
    assert (after, Path("book.csv").read_bytes()) == (rows, before)
    report = out.partition("The commonest failures")[0]
    entered, _, replaced, no_work, who, no_row, whose = report.splitlines()[-7:]
    assert entered.startswith("Entered 2 marks out of 20 under ")
    assert replaced.endswith(": 3 is now 20")
    assert (no_work, "102)" in who) == (
        "In the gradebook with no work, and left as they were:",
        True,
    )
    assert (no_row, whose[-3:]) == ("With work, but not in the gradebook:", "107")


@pytest.mark.usefixtures("unmeasured")
def test_plain_folders_and_files_keep_their_order_and_their_names_stay_text(command):
    files = {
        "=cmd/utils.py": LOOPS,
        "Zoë.py": WRONG["raises"][0],
        "b/Zoë/utils.py": "",
        "a.txt": "",
    }
    write_files(".", files)
    names = ["=cmd", "Zoë.py", str(Path("b/Zoë/utils.py")), "absent", "a.txt"]
    status, out, _ = command("check", *names, "--csv", "marks.csv", "--feedback", "feedback.zip")
    assert (status, "\n1 of 4 students pass every stage.\n" in out) == (1, True)
    assert marks()[1] == ["'=cmd", *["pass"] * 4, "4", "", "", "'=cmd", "", "100"]
    assert [(row[0], row[5]) for row in marks()[2:]] == [
        (names[1], "3"),
        (names[2], "0"),
        ("absent", "0"),
    ]
    assert marks()[4][6].startswith("absent cannot be read: ")
    assert list(feedback())[1:3] == ["Zoë/feedback.txt", "3-Zoë/feedback.txt"]


@pytest.mark.parametrize(
    "arguments, message",
    [
        ("ada --csv ada/UTILS.PY", "that would overwrite a program"),
        ("all.zip --feedback ./all.zip", "that would overwrite an input"),
        ("all.zip --gradebook book.csv --csv ada/../book.csv", "that would overwrite an input"),
        ("all.zip --gradebook book.csv", "add --csv OUT"),
        ("all.zip --column Rules", "none was given"),
        ("all.zip --replace", "none was given"),
        ("all.zip --feedback notes.txt", "name a .zip file"),
        ("all.zip --csv out.zip", "name a .csv file"),
        (
            "all.zip --gradebook moodle.csv --csv out.csv",
            "from Moodle, but the work is from Canvas",
        ),
        ("ada --gradebook book.csv --csv out.csv", "is it the right class?"),
        ("anon_x_1_utils.py --gradebook book.csv --csv out.csv", "while marking is anonymous"),
        ("broken.zip --csv out.csv", "the zip is damaged"),
        ("empty", "empty: there is no utils.py there"),
        ("--tests", "needs the PATH"),
    ],
)
def test_a_wrong_call_is_refused_and_changes_nothing(command, arguments, message):
    files = {"ada/utils.py": "", "all.zip": zipped(canvas(GROUP)), "anon_x_1_utils.py": ""}
    files |= {"broken.zip": "", "empty/.hidden": ""}
    for name, system in [("book.csv", SYSTEMS["Canvas"]), ("moodle.csv", SYSTEMS["Moodle"])]:
        files[name] = system.gradebook(system.rows(GROUP))
    write_files(".", files)

    def everything():
        return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}

    before = everything()
    status, out, err = command("check", *arguments.split())
    assert (status, out, message in err, everything()) == (2, "", True, before)


def test_a_csv_that_excel_has_open_is_refused_before_any_marking(command, monkeypatch):
    write_files(".", {"marks.csv": "", "ada/utils.py": f"open({os.path.abspath('ran')!r}, 'w')"})
    usual = Path.open

    def locked(path, *arguments, **options):
        if path.name == "marks.csv":
            raise PermissionError(13, "Permission denied")
        return usual(path, *arguments, **options)

    monkeypatch.setattr(Path, "open", locked)
    assert command("check", "ada", "--csv", "marks.csv") == (
        2,
        "",
        "turtle2048: marks.csv cannot be written. "
        "If it is open in Excel or another program, close it, or name another file\n",
    )
    assert not Path("ran").exists()


@pytest.mark.skipif(sys.platform == "win32", reason="sends POSIX signals")
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP"])
@pytest.mark.slow
def test_a_stopped_run_keeps_its_finished_rows_and_leaves_no_process(name):
    sleeper = "import os, time\nopen(f'{os.getpid()}.pid', 'w')\ntime.sleep(1000)"
    rooms = Path("rooms").absolute()  # a worker can write only in its own room
    rooms.mkdir()
    write_files(".", {"ada/utils.py": LOOPS, "bob/utils.py": sleeper})
    code = (  # one at a time, so that Ada is done when Bob starts
        "import signal, sys; from controller.workers import parallel\n"
        "from controller.commands import cli\n"
        "from controller.exercise import candidate\n"
        "signal.signal(signal.SIGINT, signal.default_int_handler)\n"
        "signal.signal(signal.SIGHUP, signal.SIG_DFL)\n"
        "parallel.cores, candidate.TIMEOUT_SECONDS = lambda: 1, 1000\n"
        "sys.exit(cli.run(['check', 'ada', 'bob', '--csv', 'marks.csv']))"
    )
    env = os.environ | {"PYTHONPATH": str(Path(MAIN[1]).parent), "TMPDIR": str(rooms)}
    with subprocess.Popen([sys.executable, "-c", code], env=env, stdout=-1, stderr=-1) as process:
        (pid,) = wait_until(lambda: glob.glob("*/work/*.pid", root_dir=rooms), 100)
        process.send_signal(getattr(signal, name))
        _, err = process.communicate(timeout=100)
    assert (process.returncode, err.splitlines()[-1]) == (130, b"Stopped after 1 of 2 students.")
    assert [row[:6] for row in marks()[1:]] == [["ada", *["pass"] * 4, "4"]]
    with pytest.raises(ProcessLookupError):
        os.kill(int(Path(pid).stem), 0)


def test_a_check_that_is_stopped_at_once_has_not_passed_and_keeps_the_old_marks(
    command, monkeypatch
):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(parallel, "islice", interrupt)
    Path("marks.csv").write_bytes(b"old")
    status, _, err = command("check", "--csv", "marks.csv")
    assert (status, err, marks()) == (130, "Stopped after 0 of 1 students.\n", [["old"]])
