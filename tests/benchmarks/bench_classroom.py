"""How marking and the arena use more cores, and what more students cost. Needs Linux."""

import csv
import os
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from feature_solutions import BEST, BREACHES, CLEAR, PLAIN, RIGHT, project
from made_up_class import SYSTEMS, students, write_files, zipped
from measuring import report

MAIN = Path(__file__).resolve().parents[2] / "main.py"


def marking():
    """Take a made-up class from a Canvas download to its gradebook. About three minutes."""
    _mark("Canvas", 10, cores=2)  # so that Python has compiled the modules
    one, two = _mark("Canvas", 200, cores=1), _mark("Canvas", 200, cores=2)
    report("200 students on one core", f"{one:.1f} s")
    report("200 students on two cores", f"{two:.1f} s, {two / one:.2f}x")
    many = _mark("Canvas", 2000, cores=2)
    report("2,000 students on two cores", f"{many:.0f} s, {many / two:.1f}x those 200")


def round_trips():
    """Take 200 made-up students through each system and back, and check every mark."""
    for name in SYSTEMS:
        report(f"200 students from {name}, every mark right", f"{_mark(name, 200, cores=2):.1f} s")


def feature(count=200):
    """Mark the feature assignment, against running pytest once in each student's folder."""
    habits = [(edits, 100) for edits in RIGHT.values()] + [(BEST + CLEAR, 67), ([], 0)]
    habits += [(PLAIN + edits, mark) for layer in BREACHES for edits, mark, _ in layer.values()]
    group = [habits[number % len(habits)] for number in range(count)]
    with tempfile.TemporaryDirectory() as folder:
        _seconds(["starter", "handout", "--basic"], 2, folder)
        handout = Path(folder, "handout")
        given = {str(path.relative_to(handout)): path.read_bytes() for path in handout.rglob("*.*")}
        work = [given | project(*edits) for edits, _ in group]
        folders = [write_files(Path(folder, f"s{n}"), files) for n, files in enumerate(work)]
        uploads = {
            f"student_{100 + n}_{n + 1}_work.zip": zipped(files) for n, files in enumerate(work)
        }
        Path(folder, "download.zip").write_bytes(zipped(uploads))
        # Half before and half after, so that a change in the machine's speed affects both alike.
        by_hand = _pytest_in_each(folders[::2], cores=2)
        outputs = ["--csv", "marks.csv", "--feedback", "feedback.zip"]
        taken = _seconds(["check", "--feature", "download.zip", *outputs], 2, folder)
        by_hand += _pytest_in_each(folders[1::2], cores=2)
        with open(Path(folder, "marks.csv"), encoding="utf-8") as file:
            assert [int(row["mark"]) for row in csv.DictReader(file)] == [mark for _, mark in group]
    report(f"pytest once in each of {count} folders, on two cores", f"{by_hand:.0f} s")
    report("check --feature on them, every mark right", f"{taken:.0f} s, {taken / by_hand:.2f}x")


def _pytest_in_each(folders, cores):
    """Time the handout's own tests, with no plugins to slow pytest down."""
    allowed = ",".join(map(str, sorted(os.sched_getaffinity(0))[:cores]))
    command = ["taskset", "-c", allowed, sys.executable, "-m", "pytest", "-q"]
    env = os.environ | {"PYTHONDONTWRITEBYTECODE": "", "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}

    def status(folder):
        return subprocess.run(command, cwd=folder, env=env, capture_output=True).returncode

    start = time.perf_counter()
    with ThreadPoolExecutor(cores) as pool:
        assert set(pool.map(status, folders)) <= {0, 1}
    return time.perf_counter() - start


def arena():
    arguments = ["arena", "greedy", "random", "--games", "40"]
    one, two = (_seconds(arguments, cores, ".") for cores in (1, 2))
    report("80 quick games on one core", f"{one:.1f} s")
    report("... and on two", f"{two:.1f} s, {one / two:.2f}x as fast")


def _mark(name, count, cores):
    system, group = SYSTEMS[name], students(count)
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "download.zip").write_bytes(zipped(system.download(group)))
        Path(folder, "book.csv").write_bytes(system.gradebook(system.rows(group)))
        files = ["--gradebook", "book.csv", "--csv", "marks.csv", "--feedback", "feedback.zip"]
        taken = _seconds(["check", "download.zip", *files], cores, folder)
        copy = system.read(Path(folder, "marks.csv"))
    column = copy[0].index(system.rows([])[0][system.mark_column])  # the copy has fewer columns
    marks = [row[column] for row in copy]
    assert marks[-count:] == [str(student.mark // 5) for student in group]
    return taken


def _seconds(arguments, cores, folder):
    allowed = sorted(os.sched_getaffinity(0))[:cores]
    start = time.perf_counter()
    done = subprocess.run(
        [sys.executable, MAIN, *arguments],
        cwd=folder,
        env=os.environ | {"PYTHONDONTWRITEBYTECODE": ""},
        capture_output=True,
        preexec_fn=lambda: os.sched_setaffinity(0, allowed),
    )
    assert done.returncode in (0, 1) and b"Traceback" not in done.stderr, done.stderr
    return time.perf_counter() - start
