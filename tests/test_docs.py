"""The docs: their code runs, their commands run, their links lead somewhere, and none is stale."""

import ast
import doctest
import os
import re
import shlex
import shutil
import sys
from pathlib import Path

import pytest
from helpers import MAIN, ROOT, run

from model.files.board_file import parse_board
from model.files.record import parse_record

DOCS = ROOT / "docs"
PAGES = [ROOT / "README.md", *sorted(DOCS.rglob("*.md"))]
PAGES = [page for page in PAGES if page.parent.name != "assignments"]  # the build writes those


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```$", page.read_text(encoding="utf-8"), re.M | re.S)


@pytest.mark.parametrize("page", ["coach.md", "reference/README.md", "mvc.md"])
def test_the_examples_hold(page):
    failed, tried = doctest.testfile(str(DOCS / page), module_relative=False, encoding="utf-8")
    assert failed == 0 < tried


def test_every_link_leads_somewhere():
    for page in PAGES:
        prose = re.sub(r"```.*?```", "", page.read_text(encoding="utf-8"), flags=re.S)
        for link in re.findall(r'(?:\]\(|src=")([^)"]+)', prose):
            name, _, anchor = link.partition("#")
            target = page.parent / name if name else page
            assert target.exists(), (page, link)
            if anchor:
                headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8").lower(), re.M)
                assert anchor in [re.sub(r"[^\w -]", "", h).replace(" ", "-") for h in headings], (
                    link
                )


def test_the_animation_is_small():
    assert (DOCS / "images" / "play.gif").stat().st_size < 1_000_000


@pytest.mark.parametrize("page", ["playing.md", "teachers.md"])
@pytest.mark.no_cover
def test_the_commands_run(page):
    shutil.copytree(DOCS / "bots", "docs/bots")
    for line in "".join(blocks(DOCS / page, "sh")).splitlines():
        words = shlex.split(line, comments=True)
        words, output = (words[:-2], words[-1]) if ">" in words else (words, os.devnull)
        plays = len(words) == 2 or words[2] in ("replay", "--bot")
        result = run([*MAIN, *words[2:], *["--text"] * plays], "4\nleft\nup\n")
        assert (words[:2], result.returncode) == (["python", "main.py"], 0), result.stderr
        Path(output).write_text(result.stdout, encoding="utf-8")


def test_the_pipe_example_is_what_is_printed(command):
    (example,) = blocks(DOCS / "text-mode.md", "console")
    call, printed = example.split("\n", 1)
    assert command(*call.split("main.py")[1].split(), typed="left\n").out == printed + "\n"


def test_the_sample_files_can_be_read():
    record, board = blocks(DOCS / "files.md", "text")
    assert parse_record(record).moves_made == 12
    assert parse_board(board).swipe("left").swipe("left").max_tile == 2048


TYPED_MAIN = """
import sys

from controller.game import Game
from model.match import Match
from model.rules import Rules
from view.frame import Event


class Renderer:
    def show(self, frame):
        print(frame.board.matrix, file=sys.stderr)

    def next_event(self):
        return Event(input())


Game(Renderer(), Match(Rules())).start()
"""


@pytest.mark.no_cover
def test_the_plan_s_two_solutions_play_alike_and_are_traced_as_it_shows():
    page = DOCS / "course-plan.md"
    _, script, folder = blocks(page, "sh")[0].split()
    assert run([sys.executable, ROOT / script, folder]).returncode == 0
    games = []
    for example in blocks(page, "console"):
        command, *shown = example.splitlines()
        _, _, _, *arguments = command.split()
        Path(arguments[1], "main.py").write_text(TYPED_MAIN)  # keys from the input, and no window
        result = run([*MAIN, *arguments], "left\nf\nf\nq\n")
        _, flip, too_poor, _ = result.stdout.split("\n\n")
        assert flip.replace("main.py    ", "view       ").splitlines() == shown
        assert "Cannot flip" in too_poor
        games.append([ast.literal_eval(line) for line in result.stderr.splitlines()])
    good, bad = games
    _, moved, flipped, refused = good
    assert good == bad
    assert refused == flipped == tuple(row[::-1] for row in moved) != moved


def apply_recipes():
    """Copy the game here, and change it as the architecture page says."""
    for name in ("model", "view", "controller"):
        shutil.copytree(ROOT / name, name)
    for name in ("main.py", "utils.py"):
        shutil.copy(ROOT / name, name)
    key, theme, screen, screen_key = blocks(DOCS / "architecture.md", "python")
    app = Path("controller/app/app.py")
    source = app.read_text(encoding="utf-8").replace(
        "return [\n", "return [\n" + key + screen_key, 1
    )
    app.write_text("from controller.app.tally import TallyScreen\n" + source, encoding="utf-8")
    Path("controller/app/tally.py").write_text(screen, encoding="utf-8")
    with open("view/pages/theme.py", "a", encoding="utf-8") as file:
        file.write(theme)


@pytest.mark.no_cover
def test_the_three_recipes_work():
    apply_recipes()
    arguments = ["main.py", "--text", "--size", 4, "--seed", 3, "--theme", "dark"]
    out = run([sys.executable, *arguments], "i\nt\nleft\n?\nback\nk\nback\nundo\nk\n").stdout
    for expected in ("Seed 3", "Theme: mint", "Count the moves"):
        assert expected in out
    assert re.findall(r"^  left +(\d+)$", out, re.M) == ["1", "0"]
