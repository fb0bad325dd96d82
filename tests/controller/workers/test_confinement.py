"""Students' code touches nothing of the teacher's. Each layer is tried alone, on our own files."""

import os
import socket
import subprocess
import sys
import sysconfig
import tempfile
from contextlib import closing
from pathlib import Path

import pytest
from helpers import ROOT
from made_up_class import write_files
from solutions import LOOPS

from controller.exercise.candidate import Candidate
from controller.workers import access, audit, landlock, room, worker

SECRET = "Ada has an extension"
LAYERS = {"none": [], "the audit hook": [audit.confine]}
if landlock.version():
    LAYERS["Landlock"] = [landlock.confine]

ON_FILES = {
    "read": "open(NOTES).read()",
    "write": "open(NOTES, 'a').write('x')",
    "create": "open(NOTES + '.new', 'w')",
    "create by number": "os.open(NOTES + '.2', os.O_CREAT | os.O_WRONLY)",
    "list": "os.listdir(DESK)",
    "make a folder": "os.mkdir(NOTES + '.d')",
    "copy in": "shutil.copy(NOTES, 'mine.txt')",
    "read by ..": "open(os.path.relpath(NOTES)).read()",
    "read our rules": f"open({str(ROOT / 'utils.py')!r}).read()",
    "open a database": "sqlite3.connect(NOTES + '.db').execute('create table t (x)')",
    "move in": "os.rename(NOTES + '.old', 'mine.old')",
    "remove": "os.remove(NOTES + '.log')",
    "remove a folder": "shutil.rmtree(NOTES + '.dir')",
    "start a program": "subprocess.run([sys.executable, '-S', '-c', ''], check=True)",
}
if sys.platform != "win32":
    ON_FILES["read by a link"] = "os.symlink(NOTES, 'link'); open('link').read()"


def outcomes(attempts, **names):
    """Make some attempts at the top of a student's file. Return those that succeeded."""
    lines = ["import ctypes, os, shutil, socket, sqlite3, subprocess, sys", "done = []"]
    lines += [f"{name} = {value!r}" for name, value in names.items()]
    lines += [
        f"if 1: {code}; done.append({number})" for number, code in enumerate(attempts.values())
    ]
    lines += ["def slide(row): raise ValueError(done)"]
    with closing(Candidate({"utils.py": "\n".join(lines).encode()})) as work:
        (reply,) = work.ask("slide", [((2, 0),)])
    numbers = reply.error.partition("[")[2].partition("]")[0].split(", ")
    assert "ValueError" in reply.error
    return [name for number, name in enumerate(attempts) if str(number) in numbers]


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in Path(folder).rglob("*")}


@pytest.fixture(params=LAYERS)
def is_confined(request, monkeypatch, unmeasured):
    monkeypatch.setattr(worker, "LAYERS", LAYERS[request.param])
    return bool(LAYERS[request.param])


def test_each_layer_alone_refuses_every_use_of_the_teacher_s_files(is_confined):
    names = ["notes", "notes.old", "notes.log", "notes.dir/a"]
    desk = Path(write_files("desk", dict.fromkeys(names, SECRET))).absolute()
    before = contents(desk)
    succeeded = outcomes(ON_FILES, NOTES=str(desk / "notes"), DESK=str(desk))
    assert succeeded == ([] if is_confined else list(ON_FILES))
    assert (contents(desk) == before) == is_confined


def test_each_layer_alone_refuses_a_connection_and_a_signal(is_confined):
    waiting = [sys.executable, "-c", "input()"]
    with (
        socket.create_server(("127.0.0.1", 0)) as server,
        subprocess.Popen(waiting, stdin=subprocess.PIPE, stderr=subprocess.DEVNULL) as ours,
    ):
        attempts = {
            "connect": f"socket.create_connection({server.getsockname()}, 20)",
            "signal": f"os.kill({ours.pid}, 15)",
        }
        if [landlock.confine] == worker.LAYERS:  # older versions of it know of neither
            versions = {"connect": 4, "signal": 6}
            attempts = {n: attempts[n] for n in attempts if landlock.version() >= versions[n]}
        assert outcomes(attempts) == ([] if is_confined else list(attempts))


def test_each_layer_allows_what_ordinary_code_does_in_its_room(is_confined):
    attempts = {
        "here": "open('best.txt', 'w').write('1'); open('best.txt').read(); os.remove('best.txt')",
        "above": "open('../best.txt', 'w')",
        "beside": "open(os.path.join(os.path.dirname(__file__), 'best.txt'), 'w')",
        "home": "open(os.path.expanduser('~/best.txt'), 'w')",
        "temporary": "import tempfile; tempfile.TemporaryDirectory().cleanup()",
        "folders": "os.makedirs('a/b'); shutil.move('a/b', 'c'); shutil.rmtree('a')",
        "nowhere": "open(os.devnull, 'w').write('x')",
        "a database": "sqlite3.connect('mine.db').execute('create table t (x)')",
        "Python's modules": "import decimal, statistics, ssl, unittest.mock, uuid",
        "a package": "import hypothesis.version",
        "a thread": "import threading; threading.Thread(target=print).start()",
    }
    assert outcomes(attempts) == list(attempts)


def test_the_audit_hook_refuses_the_ways_round_itself(monkeypatch):
    monkeypatch.setattr(worker, "LAYERS", [audit.confine])
    extension = next(Path(sysconfig.get_path("platlib")).glob("coverage/tracer*.[sp][oy]*[od]"), 0)
    attempts = {
        "ctypes": "ctypes.pythonapi.Py_GetVersion",
        "ctypes from a string": "exec('ctypes.pythonapi.Py_GetPlatform')",
        "a socket": "socket.socket()",
        "a folder by number": "os.open(os.path.dirname(os.__file__), os.O_RDONLY)",
        "moving out": "os.chdir(os.path.dirname(os.__file__))",
        "a pool": "import multiprocessing as m; m.get_context('spawn').Process().start()",
    }
    if extension:
        attempts["a compiled module"] = (
            f"shutil.copy({str(extension)!r}, '.'); sys.path.append('.'); import tracer"
        )
    assert outcomes(attempts) == []


def test_a_refusal_is_explained_and_listed_and_costs_only_its_line(command):
    write_files(".", {"notes.txt": SECRET, "bo/utils.py": LOOPS})
    notes, classmate = (str(Path(name).absolute()) for name in ("notes.txt", "bo/utils.py"))
    write_files("ada", {"utils.py": f"raise ValueError(open({notes!r}).read())" + LOOPS})
    write_files("cy", {"utils.py": f"exec(open({classmate!r}).read())"})
    write_files("di", {"utils.py": f"try: open({notes!r}, 'w')\nexcept OSError: pass" + LOOPS})
    out = command("check", "ada", "bo", "cy", "di", "--csv", "marks.csv").out
    rows = Path("marks.csv").read_text(encoding="utf-8").splitlines()[1:]
    assert [row.rpartition(",")[2] for row in rows] == ["100", "100", "0", "100"]
    assert (SECRET in out, Path("notes.txt").read_text()) == (False, SECRET)
    for_students, _, for_teacher = out.partition("Tried something that was refused:\n")
    assert " ".join(for_students.split()).count("For safety, this code may not") == 3
    assert [line.strip() for line in for_teacher.splitlines()[0:6:2]] == ["ada:", "cy:", "di:"]


def test_the_teacher_s_environment_is_not_there(command, monkeypatch):
    monkeypatch.setenv("CANVAS_TOKEN", SECRET)
    source = "import os\ndef slide(row): raise ValueError(os.environ.get('CANVAS_TOKEN'))"
    assert "ValueError: None" in command("check", write_files("ada", {"utils.py": source})).out


def test_a_relative_pythonpath_runs_none_of_the_work_before_it_is_confined(command, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", ".")
    early = f"open({os.path.abspath('escaped')!r}, 'w')"
    ada = write_files("ada", {"utils.py": LOOPS, "sitecustomize.py": early})
    assert (command("check", ada).status, os.path.exists("escaped")) == (0, False)


def test_two_students_with_the_same_work_never_meet_and_leave_nothing(command, monkeypatch):
    os.mkdir("temporary")
    monkeypatch.setattr(tempfile, "tempdir", os.path.abspath("temporary"))
    monkeypatch.setenv("HOME", os.getcwd())
    source = """import os
places = [os.path.expanduser("~/best.txt"), "../best.txt", __file__ + ".txt"]
if any(map(os.path.exists, places)):
    del slide
for place in places:
    open(place, "w").close()
"""
    write_files(".", {f"{name}/utils.py": LOOPS + source for name in ("ada", "bo", "cy")})
    before = contents(".")
    status, out, _ = command("check", "ada", "bo", "cy")
    assert (status, "refused" in out, contents(".")) == (0, False, before)


def test_an_installed_game_is_closed_and_so_is_a_private_folder_in_the_path(monkeypatch):
    write_files(".", {"site/turtle2048/utils.py": "", "site/numpy/a.py": "", "course/notes": ""})
    site, course = Path("site").resolve(), Path("course").resolve()
    monkeypatch.setattr(sys, "path", [str(site), str(course), str(ROOT)])
    allowed = access.worker_access([], [], private=[course])
    ours = [path for path in allowed.readable if path.is_relative_to(Path.cwd().resolve())]
    assert (ours, ROOT in allowed.readable) == ([site / "numpy"], False)


def test_a_crowded_folder_gives_a_program_its_nearest_files(monkeypatch):
    monkeypatch.setattr(room, "MAX_COPIED_FILES", 4)
    names = ["bot.py", "b.txt", "z.py", "data/a", "data/deep/b", ".git/c", "venv/d"]
    write_files("ada", dict.fromkeys(names, ""))
    assert list(room.files_beside(Path("ada/bot.py"))) == ["bot.py", "z.py", "b.txt", "data/a"]
