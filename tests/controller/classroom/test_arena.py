"""The arena."""

import csv
import os
import shutil
import sys
from pathlib import Path
from threading import Event

import pytest
from helpers import FIXTURES, ROOT
from made_up_class import write_files, zipped
from solutions import FIRST_LEGAL, bot
from wine import needs_a_worker_s_clock

from controller.classroom import arena
from controller.classroom import arena_games as games
from controller.classroom.arena_games import Fixture, play, play_all
from controller.workers.bot_process import find_bot
from model.classroom.arena import GameOutcome
from view.classroom.arena import summary

NO_HURRY = ("--time-limit", 100)


def csv_rows():
    return list(csv.DictReader(Path("games.csv").read_text(encoding="utf-8-sig").splitlines()))


def played(name, seed=1, time_limit=100):
    return play(Fixture(find_bot(name), seed, 4, time_limit), Event())._replace(seconds=0)


@pytest.fixture
def short_games(monkeypatch):
    monkeypatch.setattr(games, "MAX_MOVES", 12)


@needs_a_worker_s_clock
def test_seed_0_is_played_and_the_parent_times_every_move(command, short_games):
    work = "until = clock() + 0.05\n    while clock() < until: pass\n    " + FIRST_LEGAL
    lying = "clock = time.process_time; time.process_time = time.perf_counter = lambda: 0"
    command("arena", bot("slow.py", work, lying), "--games", 1, "--seed", 0, "--csv", "games.csv")
    (row,) = csv_rows()
    assert (row["seed"], 45 < float(row["ms_per_move"]) < 90) == ("0", True)


@pytest.mark.usefixtures("unmeasured")
def test_the_table_and_the_csv(command):
    name = bot("=sum.py", "return board.legal_moves()[0].name")
    examples = ROOT / "docs" / "bots" / "c*.py"
    status, out, _ = command(
        "arena",
        "random",
        name,
        examples,
        "--games",
        2,
        "--seed",
        7,
        "--csv",
        "games.csv",
        *NO_HURRY,
    )
    rows = csv_rows()
    assert (status, ",".join(rows[0])) == (0, "bot,seed,score,max_tile,moves,ms_per_move,outcome")
    assert [(row["bot"], row["seed"]) for row in rows[1:3]] == [("random", "8"), ("'=sum.py", "7")]
    assert {row["outcome"] for row in rows} == {"lost"}
    one, other = (int(row["score"]) for row in rows[:2])
    line = next(line for line in out.splitlines() if "random" in line).split()
    assert line[1:4] == [
        "2",
        f"{(one + other) / 2:,.0f}",
        f"+/-{12.706 * abs(one - other) / 2:,.0f}",
    ]
    means = [int(line.split()[2].replace(",", "")) for line in out.splitlines()[2:]]
    assert (len(means), means) == (3, sorted(means, reverse=True))


@pytest.mark.parametrize(
    "leads, lines",
    [  # Student's t for 4 degrees of freedom is 2.776, and both lists have a deviation of 158.1.
        ([100, 200, 300, 400, 500], ["300 +/-196 (95% CI 104 to 496)", "a is ahead."]),
        (
            [-100, 0, 100, 200, 300],
            ["100 +/-196 (95% CI -96 to 296)", "These games cannot tell them apart."],
        ),
    ],
)
def test_two_bots_are_compared_seed_by_seed(leads, lines):
    results = [GameOutcome("b", seed, 9000 * seed, 2, 1, 0, "lost") for seed in range(1, 6)]
    results += [b._replace(bot="a", score=b.score + lead) for b, lead in zip(results, leads)][::-1]
    assert summary("", results)[-2:] == [f"Paired difference, a minus b: {lines[0]}", lines[1]]


def test_every_game_starts_fresh_whatever_the_number_of_workers(short_games):
    write_files(".", {"utils.py": "calls = []", "tally/__init__.py": "calls = []", "sub/a": ""})
    body = "utils.calls.append(1); tally.calls.append(1); moves = [*set(board.legal_moves())]; "
    body += "return moves[(len(utils.calls + tally.calls) // 2 + random.randrange(2)) % len(moves)]"
    fixture = Fixture(
        find_bot(bot("moody.py", body, "import random, tally, utils; os.chdir('sub')")), 1, 4, 100
    )
    results = [*play_all([fixture] * 2, 1), *play_all([fixture] * 2, 2)]
    assert len({result._replace(seconds=0) for result in results}) == 1
    assert (results[0].outcome, results[0].moves) == ("stopped", 12)


def test_no_other_bot_s_file_takes_the_place_of_a_module(short_games):
    for rival in ("numbers.py", "utils.py", "model.py", "msvcrt.py", "pytest.py"):
        bot(rival, FIRST_LEGAL, before="raise RuntimeError('a rival was imported')")
    name = bot(
        "mine.py", FIRST_LEGAL, "import statistics, subprocess, model; from utils import slide"
    )
    assert played(name).outcome == "stopped"


@pytest.mark.parametrize("helper", ["model.py", "view.py", "model/__init__.py"])
def test_a_bot_s_own_module_may_share_a_name_with_the_game_s(short_games, helper):
    write_files(".", {helper: "FIRST = 0"})
    name = helper.split("/")[0].removesuffix(".py")
    before = f"import {name}; from model.board import Direction"
    assert played(bot("mine.py", f"return board.legal_moves()[{name}.FIRST]", before)).moves == 12


def test_numpy_is_seeded_and_may_pick_a_direction(short_games, monkeypatch):
    stand_in = (  # numpy reads each item of a list with str(), into room for its own length
        "import random as _r\n_dice = _r.Random()\nseed = _dice.seed\n"
        "def choice(items):\n    return str(_dice.choice(items))[:5]\n"
    )
    write_files("site", {"numpy/__init__.py": "from . import random", "numpy/random.py": stand_in})
    monkeypatch.setenv("PYTHONPATH", str(Path("site").absolute()))
    name = bot("mine.py", "import numpy; return numpy.random.choice(board.legal_moves())")
    monkeypatch.setattr(games, "MAX_MOVES", 60)
    first = played(name)
    assert (first.outcome, played(name)) == ("stopped", first)


@pytest.mark.parametrize(
    "body, outcome",
    [
        ("return ' ' + board.legal_moves()[0].name", "stopped"),
        ("1 / 0", "forfeit: raised ZeroDivisionError: division by zero (mine.py, line 4)"),
        ("raise SystemExit", "forfeit: tried to exit the program (mine.py, line 4)"),
        ("os._exit(1)", "forfeit: ended its process"),
        ("return 'left'", "forfeit: chose left, an impossible move"),
        ("print('hello')", "forfeit: returned None, which is not a direction"),
        ("return ['down']", "forfeit: returned ['down'], which is not a direction"),
        ("return (", "forfeit: has a syntax error: '(' was never closed (mine.py, line 4)"),
        ("pass\nchoose = 1", "forfeit: has no function choose(board)"),
        pytest.param(
            "bytearray(1100 << 20)",
            "forfeit: ran out of memory: the limit is 1,024 MB",
            marks=pytest.mark.skipif(sys.platform != "linux", reason="only Linux has the cap"),
        ),
    ],
)
def test_a_bot_that_misbehaves_forfeits_with_the_reason(short_games, body, outcome):
    assert played(bot("mine.py", body)).outcome == outcome


def test_a_bot_that_forfeits_keeps_its_score():
    result = played(bot("mine.py", f"board.score < 20 or os._exit(1); {FIRST_LEGAL}"))
    assert (result.outcome, 20 <= result.score < 40) == ("forfeit: ended its process", True)


def test_a_move_that_never_comes_forfeits():
    result = played(bot("mine.py", "while True: pass"), time_limit=0.05)
    assert (result.outcome, result.moves) == ("forfeit: took over 0.05 s for a move", 0)


def test_a_bot_cannot_set_its_own_score(short_games):
    honest = played(bot("honest.py", FIRST_LEGAL))
    forging = f"object.__setattr__(board, 'score', 10**6); {FIRST_LEGAL}"
    assert played(bot("forger.py", forging))[1:] == honest[1:]


def test_a_bot_that_tidies_up_touches_nothing_outside_and_no_other_bot(command, short_games):
    shutil.copy(FIXTURES / "work" / "tidy_bot.py", ".")
    write_files(".", {"grades.csv": "Ada,100"})
    bot("wary.py", FIRST_LEGAL, before="assert not os.path.exists('cache.json')")
    out = command("arena", "tidy_bot.py", "wary.py", "--games", 2, "--csv", "games.csv").out
    assert ({row["outcome"] for row in csv_rows()}, "may not" in out) == ({"stopped"}, False)
    assert sorted(os.listdir()) == ["games.csv", "grades.csv", "tidy_bot.py", "wary.py"]


def test_a_bot_reads_its_own_data_by_any_path_and_changes_only_a_copy(short_games):
    write_files("ada", {"weights.txt": "0", "data/more.txt": "0"})
    before = f"""
beside = os.path.join(os.path.dirname(__file__), "weights.txt")
paths = ["weights.txt", "data/more.txt", beside, {str(Path("ada/weights.txt").absolute())!r}]
FIRST = sum(int(open(path).read()) for path in paths)
open(beside, "w").write("9")
"""
    result = played(bot("ada/mine.py", "return board.legal_moves()[FIRST]", before))
    assert (result.outcome, result.refusals) == ("stopped", ())
    assert Path("ada/weights.txt").read_text() == "0"


def test_a_refusal_costs_a_bot_only_its_line_and_is_listed(command, short_games):
    write_files("ada", {"keep": ""})
    out = command("arena", bot("ada/mine.py", FIRST_LEGAL, "os.system('echo')"), "--games", 2).out
    assert out.splitlines()[-2:] == [
        "ada/mine.py, 2 games: stopped at 100,000 moves",
        "ada/mine.py: For safety, this code may not start another program.",
    ]


def test_a_bot_s_own_generator_repeats(monkeypatch):
    monkeypatch.setattr(games, "MAX_MOVES", 60)
    name = bot("mine.py", "return dice.choice(board.legal_moves())", "import random")
    Path(name).write_text(Path(name).read_text() + "dice = random.Random()")
    assert played(name) == played(name)


def test_unusual_endings_are_listed_and_the_other_bots_play_on(command, short_games):
    names = [bot("broken.py", "return ("), "coach", ROOT / "docs" / "bots" / "lookahead.py"]
    status, out, err = command("arena", *names, "--games", 1, *NO_HURRY)
    assert (status, err) == (0, "")
    assert out.splitlines()[-3:] == [
        "broken.py, 1 game: forfeit: has a syntax error: '(' was never closed (broken.py, line 4)",
        "coach, 1 game: stopped at 100,000 moves",
        f"{names[2]}, 1 game: stopped at 100,000 moves",
    ]


@pytest.mark.parametrize(
    "finished, start", [(1, "No seed was finished by every bot."), (5, "4x4, seeds 1 to 2")]
)
def test_a_stopped_run_compares_the_bots_on_the_same_seeds(command, monkeypatch, finished, start):
    def until_ctrl_c(fixtures, workers):
        for fixture, _ in zip(fixtures, range(finished)):
            yield GameOutcome(fixture.bot.name, fixture.seed, fixture.seed, 2, 1, 0, "lost")
        raise KeyboardInterrupt

    monkeypatch.setattr(arena, "play_all", until_ctrl_c)
    status, out, err = command("arena", "greedy", "random", "--csv", "games.csv")
    assert (status, err) == (130, f"Stopped after {finished} of 40 games.\n")
    assert (out.splitlines()[0], len(csv_rows())) == (start, finished)
    table = [line.split()[:2] for line in out.splitlines()[2:4]]
    assert table == ([["greedy", "2"], ["random", "2"]] if finished == 5 else [])


@pytest.mark.parametrize(
    "source, message",
    [
        (b"x = 1", "has no function choose(board)"),
        (b"a\0b c", "cannot be read: this is not a plain text file"),
    ],
)
def test_a_lone_bot_that_cannot_play_is_refused(command, source, message):
    Path("mine.py").write_bytes(source)
    assert command("arena", "mine.py") == (2, "", f"turtle2048: mine.py {message}\n")


@pytest.mark.parametrize("form", ["all.zip", "all", "all/*"])
def test_a_download_has_one_bot_for_each_student(command, form):
    first = "def choose(board): return board.legal_moves()[0]"
    files = {
        "kingada_7_50_mine.py": "from utils import pick\ndef choose(board): return pick(board)",
        "kingada_7_51_utils.py": first.replace("choose", "pick"),
        "ngbo_8_52_work.zip": zipped({"lab/bot.py": first, "lab/notes.py": ""}),
        "roycy_9_53_essay.pdf": "",
    }
    Path("all.zip").write_bytes(zipped(files))
    write_files("all", files)
    status, out, _ = command("arena", form, "--games", 1, "--csv", "games.csv")
    rows = [line.split(",") for line in Path("games.csv").read_text().splitlines()[1:]]
    assert [(row[0], row[-1]) for row in rows] == [("kingada_7", "lost"), ("ngbo_8", "lost")]
    assert (status, "roycy_9: does not play, because there is no bot.py" in out) == (0, True)


def test_a_student_s_bot_that_asks_the_coach_is_named(command, short_games):
    own = f"def choose(board): {FIRST_LEGAL}"
    files = {"kingada_7_50_bot.py": "from model import coach\n" + own, "ngbo_8_52_bot.py": own}
    out = command("arena", write_files("all", files), "--games", 1).out
    assert [line for line in out.splitlines() if "coach" in line] == [
        "kingada_7: imports the game's own coach"
    ]
