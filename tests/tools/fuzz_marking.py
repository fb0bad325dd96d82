"""Fuzz the readers of archives, downloads and gradebooks: `python tests/tools/fuzz_marking.py [N]`.

Whatever the bytes, a reader gives a result or a `ValueError`, within a cap on memory and on
processor time, and writes nothing outside its scratch folder. No student's code is run.
"""

import gzip
import os
import sys
import tempfile
import time
import tracemalloc
import zipfile
from collections import Counter
from contextlib import ExitStack
from pathlib import Path
from random import Random

ROOT = Path(__file__).resolve().parents[2]
sys.path[:0] = [str(ROOT), str(ROOT / "tests")]

from made_up_class import SYSTEMS, students, tarred, zipped

from model.classroom.downloads import read_submissions
from model.classroom.exports import open_gradebook
from model.classroom.work import RULES, unpack

MOST_BYTES, MOST_SECONDS = 200 << 20, 20
PIECES = ["_", "/", "\\", "../", "C:", " ", "7", "9" * 300, "²", "_LATE", ".zip", ".py", '"', "\0"]
PIECES += [",", ";", "\t", "\r", "\n", "李", "\ufeff", "_attempt_", "-1", "[", "(", "_" * 300, "="]
GROUP = students(10)


def garbled(dice, data):
    """Overwrite, cut, repeat or insert a little, in a few places."""
    data = bytearray(data)
    for _ in range(dice.choice([1, 1, 2, 8])):
        start = dice.randrange(len(data) + 1)
        end = start + dice.choice([0, 1, 1, 2, 4, 40, 4000])
        old = bytes(data[start:end])
        others = [b"", b"\xff" * len(old), bytes(len(old)), old * 2, dice.randbytes(len(old))]
        data[start:end] = dice.choice([*others, dice.choice(PIECES).encode()])
    return bytes(data)


def renamed(dice, name):
    place = dice.randrange(len(name) + 1)
    return name[:place] + dice.choice(PIECES) + name[place + dice.choice([0, 0, 1, 9]) :]


def download(dice):
    """Make a download with odd names, or a damaged one, or one with a damaged upload."""
    files = dice.choice(list(SYSTEMS.values())).download(dice.sample(GROUP, 3))
    method, kind = dice.choice([zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED]), dice.randrange(3)
    if kind == 0:
        return zipped({renamed(dice, name): content for name, content in files.items()}, method)
    if kind == 1:
        return garbled(dice, zipped(files, method))
    inner = zipped({"a/utils.py": "", renamed(dice, "a/b/helper.py"): "x = 1"}, method)
    if dice.randrange(2):
        tar = garbled(dice, tarred({"a/utils.py": "x = 1", "a/b/helper.py": ""}, "w"))
        return zipped({"ada_1_2_work.tgz": dice.choice([tar, garbled(dice, gzip.compress(tar))])})
    return zipped({"ada_1_2_work.zip": garbled(dice, inner) if dice.randrange(3) else inner})


def read_download(dice, folder):
    path = folder / "download.zip"
    path.write_bytes(download(dice))
    with ExitStack() as open_zips:
        submissions, _ = read_submissions([path], RULES, open_zips)
        assert submissions
        refusals = []
        for number, submission in enumerate(submissions):
            scratch = folder / "deep" / "scratch" / str(number)
            scratch.mkdir(parents=True)
            try:
                unpack(submission, RULES, scratch)
            except ValueError as error:
                refusals.append(error)
    if refusals:
        raise refusals[0]


def read_gradebook(dice, folder):
    system = dice.choice(list(SYSTEMS.values()))
    rows = system.rows(GROUP[:3])
    row = dice.choice(rows)
    place = dice.randrange(len(row))
    row[place] = renamed(dice, row[place]).replace("\0", "")
    path, data = folder / "gradebook.csv", system.gradebook(rows)
    path.write_bytes(garbled(dice, data) if dice.randrange(3) else data)
    book = open_gradebook(path, dice.choice([None, None, "Rules", "grade"]))
    for key in book.students:
        book.set_mark(key, book.scale.write(75))
        book.set_comment(key, "a comment")
    assert book.to_bytes()


def fuzz(seeds):
    """Count how each try ended. Any other ending raises."""
    counts = Counter()
    tracemalloc.start()
    try:
        for seed in seeds:
            for reader in (read_download, read_gradebook):
                counts[reader.__name__, try_once(reader, seed)] += 1
    finally:
        tracemalloc.stop()
    return counts


def try_once(reader, seed):
    tracemalloc.reset_peak()
    start, ending = time.process_time(), "read"
    with tempfile.TemporaryDirectory() as folder:
        try:
            reader(Random(seed), Path(folder))
        except ValueError as error:
            assert type(error) is ValueError, f"seed {seed}: this message is not ours"
            ending = "refused"
        except Exception as error:
            raise AssertionError(f"seed {seed}") from error
        assert set(os.listdir(folder)) <= {"download.zip", "gradebook.csv", "deep"}, seed
        assert all(path.is_dir() for path in Path(folder).glob("deep/*")), seed
        assert all(path.name.isdigit() for path in Path(folder).glob("deep/scratch/*")), seed
    assert tracemalloc.get_traced_memory()[1] < MOST_BYTES, f"seed {seed}"
    assert time.process_time() - start < MOST_SECONDS, f"seed {seed}"
    return ending


if __name__ == "__main__":
    tries = int(sys.argv[1]) if sys.argv[1:] else 20_000
    for (name, ending), count in sorted(fuzz(range(tries)).items()):
        print(f"{name}: {count:,} {ending}")
