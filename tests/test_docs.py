"""The docs: their code runs, their commands run, their links lead somewhere, and none is stale."""

import doctest
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from display import virtual_display, wait_until
from environment import window_obstacle
from helpers import MAIN, ROOT, run

from model.files.board_file import parse_board
from model.files.record import parse_record

DOCS = ROOT / "docs"
PAGES = [ROOT / "README.md", *sorted(DOCS.rglob("*.md"))]
CHAPTERS = sorted(DOCS.glob("tutorial/[0-9]*.md"))


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```$", page.read_text(encoding="utf-8"), re.M | re.S)


def follow_tutorial(chapters):
    """Write the files that a student has at the end of some chapters."""
    for code in (block for chapter in chapters for block in blocks(chapter, "python")):
        name, added = re.match(r"# (\w+\.py)(, at the end)?\n", code).groups()
        with open(name, "a" if added else "x", encoding="utf-8") as file:
            file.write(code)


@pytest.mark.parametrize("page", ["coach.md", "reference/README.md"])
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
    (example,) = blocks(DOCS / "playing.md", "console")
    call, printed = example.split("\n", 1)
    assert command(*call.split("main.py")[1].split(), typed="left\n").out == printed + "\n"


def test_the_sample_files_and_the_sample_bot_work(command):
    record, board = blocks(DOCS / "files.md", "text")
    assert parse_record(record).moves_made == 12
    assert parse_board(board).swipe("left").swipe("left").max_tile == 2048
    Path("bot.py").write_text(*blocks(DOCS / "teachers.md", "python"))
    status, out, _ = command("arena", "bot.py", "--games", 1)
    assert (status, "forfeit" in out) == (0, False)


@pytest.mark.parametrize("number", [1, 2, 3, 6])
def test_a_tutorial_chapter_prints_what_it_says(number):
    follow_tutorial(CHAPTERS[:number])
    (example,) = blocks(CHAPTERS[number - 1], "console")
    call, printed = example.split("\n", 1)
    result = run([sys.executable, *call.split()[2:]])
    assert re.sub(r"\d\.\d+s", "0.010s", result.stdout + result.stderr) == printed


@pytest.mark.skipif(bool(window_obstacle()), reason=window_obstacle())
@pytest.mark.parametrize("number, script", [(4, "try4.py"), (5, "main.py")])
def test_the_tutorial_s_window_opens_and_plays(number, script):
    follow_tutorial(CHAPTERS[:number])
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with virtual_display() as display:
        env = {**os.environ, "DISPLAY": display}
        # The program prints "ready" once it waits for events, so that no key comes too early.
        code = (
            "import runpy, tkinter, turtle; loop = tkinter.Misc.mainloop\n"
            "def mainloop(screen): print('ready', flush=True); loop(screen.getcanvas())\n"
            f"turtle.TurtleScreenBase.mainloop = mainloop; runpy.run_path({script!r})"
        )
        game = subprocess.Popen([sys.executable, "-c", code], env=env, text=True, **pipes)
        game.stdin.write("x\n4\n")
        game.stdin.flush()
        assert game.stdout.readline().endswith("ready\n")
        focus = ["xdotool", "getwindowfocus", "getwindowname"]
        wait_until(lambda: run(focus, env=env).stdout == "2048\n")
        keys = ["xdotool", "key", "n", *["Left", "Down", "Right", "Up"] * 8, "q"]
        run(keys if number == 5 else ["wmctrl", "-c", "2048"], env=env)
        out, err = game.communicate(timeout=30)
    assert (game.returncode, err) == (0, "")
    assert number == 4 or int(out.split()[-1]) > 0
