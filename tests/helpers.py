"""Small tools that many tests share."""

import json
import shutil
import subprocess
import sys
from pathlib import Path
from random import Random

from controller.app.app import App
from model import Board
from model.play.history import History
from model.rules import Rules
from model.session.session import Session
from view.frame import Event
from view.pages.page import TICK

ROOT = Path(__file__).resolve().parents[1]
FIXTURES = ROOT / "tests" / "fixtures"
MAIN = [sys.executable, str(ROOT / "main.py")]

CORE = ["utils.py", "model/board.py", "model/rules.py", "model/match.py"]
CORE += ["view/frame.py", "controller/game.py", "view/renderer.py", "main.py"]
MARKERS = ["model/__init__.py", "view/__init__.py", "controller/__init__.py"]

THREE_TURNS = 10  # a short casual game with three turning points
NEARLY_WON = [[1024, 1024, 0, 0], [0] * 4, [0] * 4, [0, 0, 0, 2]]
NEARLY_LOST = [[2, 4, 8, 16], [32, 64, 128, 256], [2, 4, 8, 16], [0, 32, 64, 128]]  # by a left


class Player:
    """Sits in front of an `App`, in place of a view."""

    def __init__(self, store, rows=None, rules=None, seed=None):
        rules = rules or Rules(len(rows) if rows else 4)
        self.session = Session(store, rules, seed)
        self.game = App(None, self.session)
        if rows or seed is not None:
            self.session.begin(History(rules, seed or 1, Board(rows) if rows else None))
        else:
            self.game.status = self.game.play.resume(rules)

    def press(self, *keys):
        for key in keys:
            self.game.status = self.game.answer(key if isinstance(key, Event) else Event(key))
            self.game.frame()
        return self.frame

    def wander(self, moves, seed=1):
        """Make that many random moves, or fewer if the game ends."""
        dice = Random(seed)
        for _ in range(moves):
            if legal := self.session.board.legal_moves():
                self.game.status = self.game.answer(Event(dice.choice(legal).value))
        return self.frame

    def wait(self, ticks=10_000):
        """Let the screen work until it has nothing to do, or for some ticks."""
        while ticks and self.game.stack.top.pace is not None:
            self.game.status = self.game.answer(TICK)
            ticks -= 1
        return self.frame

    @property
    def frame(self):
        return self.game.frame()


def random_game(moves, size=4, seed=1, **rules):
    dice, history = Random(seed), History(Rules(size, **rules), seed)
    while history.moves_made < moves and (legal := history.board.legal_moves()):
        history.move(dice.choice(legal))
    return history


def casual_game(number):
    """Return one of 30 games that a scripted casual player lost on 4x4."""
    lines = (FIXTURES / "casual-games.jsonl").read_text(encoding="utf-8").splitlines()
    game = json.loads(lines[number])
    history = History(Rules(), game["seed"])
    history.play_letters(game["moves"])
    return history


def write_board(rows, name="board.txt"):
    Path(name).write_text("\n".join(" ".join(map(str, row)) for row in rows), encoding="utf-8")
    return name


def run(command, typed="", **options):
    return subprocess.run(
        [str(part) for part in command],
        input=typed,
        capture_output=True,
        encoding="utf-8",
        timeout=120,
        **options,
    )


def column(frame, heading):
    index = [column.heading for column in frame.table.columns].index(heading)
    return [row[index] for row in frame.table.rows]


def copy_core(folder):
    """Copy the core, and nothing else, into a folder."""
    for name in CORE + MARKERS:
        (Path(folder) / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(ROOT / name, Path(folder) / name)
