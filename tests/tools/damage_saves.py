"""Damage the saves in every way, and kill their upgrade: `python tests/tools/damage_saves.py`.

The suite does the same on smaller files. This takes about three minutes.
"""

import shutil
import sqlite3
import subprocess
import sys
import tempfile
import time
from collections import Counter, defaultdict
from contextlib import closing
from pathlib import Path
from statistics import mean

ROOT = Path(__file__).resolve().parents[2]
sys.path[1:1] = [str(ROOT), str(ROOT / "tests" / "model" / "store")]

from saves_kit import account_of, compare, damages, install, play_games, recorded, sql

from model.rules import Rules
from model.session.session import Session
from model.store import Database, Store

UPGRADE = """import sys, pathlib; from model.store import Database
print(flush=True); Database(pathlib.Path(sys.argv[1])).close()"""


def rescues(label, source, truth, scratch, spare=False):
    shares, wrong, unranked, games = defaultdict(list), 0, 0, compare(truth, truth)[0]
    for kind, data in damages((source / "saves.sqlite3").read_bytes()):
        with tempfile.TemporaryDirectory(dir=scratch) as folder:
            (Path(folder) / "saves.sqlite3").write_bytes(data)
            if spare:
                shutil.copy(source / "spare.sqlite3", folder)
            back, bad, lost = compare(account_of(Path(folder)), truth)
        shares[kind].append(back / games)
        wrong, unranked = wrong + bad, unranked + lost
    zeroed, cut = mean(shares["zeroed"]), mean(shares["cut"])
    figures = f"zeroed {zeroed:.1%}, cut {cut:.1%}, both {(zeroed + cut) / 2:.1%}; {wrong} wrong"
    figures += f", {unranked} results lost"
    print(f"{label} ({games} games, {len(shares['cut'])} pages): {figures}", flush=True)


def kills(scratch, count=60):
    """Kill upgrades of 20,000 games at moments spread evenly over the time that one takes."""
    source, seen = scratch / "many", Counter()
    install("saves-v1-200-games.sqlite3", source)
    with closing(sqlite3.connect(source / "saves.sqlite3")) as connection, connection:
        for table in ("games", "moves", "results"):
            for key, second, *rest in connection.execute(f"SELECT * FROM {table}").fetchall():
                for n in range(1, 100):
                    row = [f"{key}-{n}", second + n * 10**6 if table == "games" else second, *rest]
                    connection.execute(f"INSERT INTO {table} VALUES (?{', ?' * len(rest)}, ?)", row)

    def contents(home):
        return [sql(home, f"SELECT * FROM {table}") for table in ("games", "moves", "results")]

    truth, whole = contents(source), None
    for moment in range(-1, count):
        home = shutil.copytree(source, scratch / "killed")
        command = [sys.executable, "-c", UPGRADE, str(home)]
        with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE) as process:
            process.stdout.readline()
            began = time.monotonic()
            if whole:
                time.sleep(1.2 * whole * moment / count)
                process.kill()
        (version,) = sql(home, "PRAGMA user_version")[0]
        assert contents(home) == truth
        assert sql(home, "PRAGMA integrity_check") == [("ok",)]
        assert version == 1 or sql(home, "SELECT count(*) FROM ranks") == [(len(truth[2]),)]
        seen[f"version {version}"] += bool(whole)
        whole = whole or time.monotonic() - began
        shutil.rmtree(home)
    print(f"{count} kills of an upgrade each left one whole version: {dict(seen)}")


def main(scratch):
    first, second = scratch / "first", scratch / "second"
    install("saves-v1-200-games.sqlite3", first)
    truth = recorded("saves-v1-200-games")["games"]
    rescues("Version 1, which has no spare", first, truth, scratch)
    with closing(Database(second)) as database:
        play_games(Session(Store(database), Rules(), seed=1), 200, moves=40)
    truth = account_of(second)
    rescues("Version 2, with its spare", second, truth, scratch, spare=True)
    rescues("Version 2, the spare taken away", second, truth, scratch)
    kills(scratch)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))
