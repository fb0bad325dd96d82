"""Which edits to the core are noticed, and what they are called."""

from pathlib import Path

import pytest
from helpers import CORE, copy_core

from controller.edits import changes, limits
from view.pages import key_names

GAME, MATCH, BOARD = "controller/game.py", "model/match.py", "model/board.py"
FRAME, RENDERER = "view/frame.py", "view/renderer.py"
RESTART = "        self.match.restart()\n"

UNFOLLOWED = {
    "BOARD_SIDE": (RENDERER, "170, 410", "170, 300"),
    "PAGE_WIDTH": (RENDERER, "\nclass NoWindowError", "\nPAGE_WIDTH += 1\nclass NoWindowError"),
    "DARK": (RENDERER, '"#2a2017"', '"navy"'),
    "NEWS_COLOURS": (RENDERER, "\nKEYS =", '\nNEWS_COLOURS[Status.WON] = "red"\nKEYS ='),
    "Renderer.write": (RENDERER, '"Arial"', '"Courier"'),
    "Renderer.draw_box": (
        RENDERER,
        "        self.pen.end_fill()",
        "            self.pen.end_fill()",
    ),
    "Renderer": (RENDERER, "class Renderer:", "class Renderer(list):"),
    "Frame.best": (FRAME, '    status: str = ""', '    status: str = ""\n    best: int = 0'),
    "Event.x": (FRAME, "    key: str\n", "    key: str\n    x: int = 0\n"),
    "Board.lives": (BOARD, "    score: int = 0\n", "    score: int = 0\n    lives: int = 3\n"),
    "Match.best": (MATCH, "self.moves_made += 1", "self.moves_made += 1; self.best, _ = 1, 2"),
    "Match.__init__": (MATCH, "self.restart(seed)", "self.restart(7)"),
    "Match.restart": (MATCH, "random.randrange(10**9)", "42"),
    "Match.move": (MATCH, "self.moves_made += 1", "self.moves_made += 1; self.rules = Rules(5)"),
    "Game.restart": (GAME, RESTART, "        self.match = Match(self.match.rules)\n"),
    "Game.quit": (GAME, "self.running = False", "self.view.screen.bye()"),
    "Game.theme": (GAME, "self.running = True", "self.running, self.theme = True, 1"),
    "Game.refuse": (GAME, "def refuse(self, event: Event)", "def refuse(self, event, why)"),
    "Game.answer": (GAME, "return self.refuse(event)", "return self.status"),
    "ask_size": ("main.py", "Board size,", "How large,"),
    "play_basic": ("main.py", "Match(rules)", "Match(rules, 1)"),
}
FOLLOWED = [
    (RENDERER, '"#faf8ef", "#bbada0"', '"pink", "#bbada0"'),
    (RENDERER, '2: "#f7f1e8"', "2: DARK"),
    (FRAME, 'title: str = "2048"', 'title: str = "Mine"'),
    (GAME, RESTART, "        self.match.restart(self.match.seed)\n        self.games = 1\n"),
    (MATCH, "self.moves_made += 1", "self.moves_made += 2"),
    (BOARD, "self.score + points", "self.score + 2 * points"),
    ("utils.py", "*= 2", "*= 4"),
    ("main.py", "    check_set_up()\n", '    check_set_up()\n    print("Hello")\n'),
]
NO_EDITS = [
    (RENDERER, "self.pen.clear()\n", "self.pen.clear()  # wipe\n\n        # and draw\n"),
    (RENDERER, "Erase the last picture", "Rub out the last picture"),
    (RENDERER, '("Arial", -pixels, "bold")', "(\n'Arial',\n -pixels, 'bold',\n)"),
    (RENDERER, "def close(self) -> None", "def close(self)"),
    (MATCH, '"""One game in play: a', '\ufeff"""One game in play: a'),
]


@pytest.fixture(autouse=True)
def core(monkeypatch):
    copy_core(".")
    monkeypatch.setattr(changes, "ROOT", Path())


def edit(name, old, new):
    text = Path(name).read_text(encoding="utf-8")
    assert text.count(old) == 1
    Path(name).write_text(text.replace(old, new), encoding="utf-8")


def test_the_record_is_of_today_s_core():
    """If the change to the core is to be shipped, run `python tests/tools/record_core.py`."""
    assert changes.record() == changes.SHIPPED
    assert sorted(changes.CORE) == sorted(CORE)


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_an_unedited_core_is_not_even_parsed(monkeypatch, line_end):
    for path in map(Path, CORE):
        path.write_text(path.read_text(encoding="utf-8"), encoding="utf-8", newline=line_end)
    monkeypatch.setattr(limits, "describe", lambda *_: pytest.fail("parsed"))
    assert changes.edited_files() == changes.unfollowed_edits() == []


@pytest.mark.parametrize("name", UNFOLLOWED)
def test_an_edit_that_cannot_be_followed_is_named(name):
    edit(*UNFOLLOWED[name])
    assert changes.unfollowed_edits() == [name]


@pytest.mark.parametrize("file, old, new", FOLLOWED)
def test_an_edit_that_is_followed_marks_only_its_file(file, old, new):
    edit(file, old, new)
    assert (changes.edited_files(), changes.unfollowed_edits()) == ([file], [])


@pytest.mark.parametrize("file, old, new", NO_EDITS)
def test_comments_docstrings_layout_and_hints_are_no_edit(file, old, new):
    edit(file, old, new)
    assert changes.edited_files() == changes.unfollowed_edits() == []


@pytest.mark.parametrize("changed, named", [("f5", []), ("shift_l", ["KEYS"]), ("up", ["KEYS"])])
def test_a_key_that_is_removed_or_never_heard_is_named(monkeypatch, changed, named):
    edit(RENDERER, '"space", ', '"space", "F5", ')
    monkeypatch.setattr(key_names, "_CORE_KEYS", key_names._CORE_KEYS ^ {changed})
    assert changes.unfollowed_edits() == named
