"""The bot's assignment, followed as a student would."""

import re
import shutil
from pathlib import Path

import pytest
from helpers import MAIN, ROOT, run

from model import Board

HANDOUT = (ROOT / "controller/classroom/handouts/bot/README.md").read_text(encoding="utf-8")


@pytest.mark.no_cover
def test_its_first_bot_plays_under_each_of_its_commands():
    shutil.copytree(ROOT / "docs/bots", "docs/bots")
    Path("mine").mkdir()
    Path("mine/bot.py").write_text(re.search(r"```python\n(.*?)```", HANDOUT, re.S)[1])
    watch, *contests = [line.split() for line in re.findall(r"^python main.py (.*)", HANDOUT, re.M)]
    assert "Moved" in run([*MAIN, *watch, "--text"]).stdout
    assert contests
    for contest in contests:
        printed = run([*MAIN, *contest, "--games", 2]).stdout
        assert "Paired difference" in printed
        assert "forfeit" not in printed


def test_it_names_every_example_and_only_what_a_board_has():
    examples = {f"docs/bots/{path.name}" for path in ROOT.glob("docs/bots/*.py")}
    assert set(re.findall(r"docs/bots/\w+\.py", HANDOUT)) == examples
    assert set(re.findall(r"`board\.(\w+)", HANDOUT)) <= set(dir(Board([[2, 0], [0, 0]])))
