"""What the tests of saving share: raw SQL, the first release, and a full account of a file."""

import json
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from random import Random

from model.rules import Rules
from model.session.players import choose_player
from model.session.session import Session
from model.store import Database, Store

FIXTURES = Path(__file__).resolve().parents[2] / "fixtures"

# Run by the model of the first release, which release-1-model.zip holds as git has it.
FIRST_RELEASE = """
import json, sys
from pathlib import Path
from random import Random
sys.path.insert(0, sys.argv[1])
from model.history import History, to_letters
from model.rules import Rules
from model.session import Session
from model.store import Database, Listing, Store

store = Store(Database(Path(sys.argv[2])))
session = Session(store, Rules(), seed=1)

def wander(moves, seed=1):
    dice = Random(seed)
    for _ in range(moves):
        if legal := session.board.legal_moves():
            session.move(dice.choice(legal))

def account():
    games = [store.load(row["id"]) for row in store.database.read("SELECT id FROM games")]
    return {g.id: [
        g.nickname, g.ranked, g.undone, g.hinted, g.replaced, str(g.history.rules), g.history.seed,
        to_letters(g.history.moves), g.history.cursor, g.history.board.matrix,
        g.history.board.score, {one.name: g.results[one] for one in g.results},
    ] for g in games}

print("ready", flush=True)
for line in sys.stdin:
    print(json.dumps(eval(line), default=str), flush=True)
store.database.close()
"""


class FirstRelease:
    """A running copy of the first release's model, which evaluates what it is sent."""

    def __init__(self, home):
        code = FIXTURES / "release-1-model.zip"
        command = [sys.executable, "-I", "-c", FIRST_RELEASE, str(code), str(home)]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "ascii"}
        self.process = subprocess.Popen(command, **pipes)
        assert self.process.stdout.readline() == "ready\n"

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.communicate(timeout=60)

    def send(self, expression):
        print(expression, file=self.process.stdin, flush=True)

    def answer(self):
        return json.loads(self.process.stdout.readline())

    def __call__(self, expression):
        self.send(expression)
        return self.answer()


def account(store):
    """Say all about every game, in the form that `FirstRelease` gives for `account()`."""
    found = {}
    for (game_id,) in store.database.read("SELECT id FROM games"):
        game = store.load(game_id)
        history, results = game.history, game.results
        found[game_id] = [
            *(game.nickname, game.ranked, game.undone, game.hinted, game.replaced),
            *(str(history.rules), history.seed, history.moves.decode(), history.moves_made),
            *(
                history.board.matrix,
                history.board.score,
                {one.name: results[one] for one in results},
            ),
        ]
    return json.loads(json.dumps(found))


def account_of(home):
    with closing(Database(home)) as database:
        return account(Store(database))


def sql(home, statement, name="saves.sqlite3"):
    with closing(sqlite3.connect(home / name)) as connection, connection:
        return connection.execute(statement).fetchall()


def install(fixture, home):
    home.mkdir(exist_ok=True)
    shutil.copyfile(FIXTURES / fixture, home / "saves.sqlite3")


def wander(session, moves, seed=1):
    dice = Random(seed)
    for _ in range(moves):
        if legal := session.board.legal_moves():
            session.match.move(dice.choice(legal))
    return session


def playing(store, moves=0, rules=None, seed=1):
    """Resume or begin a game, and make some random moves in it."""
    session = Session(store, rules or Rules(), seed)
    session.resume(session.rules)
    return wander(session, moves, seed)


def play_games(session, games, moves=12):
    """Play short games under three made-up names, with some undos, hints and wins."""
    for number in range(games):
        choose_player(session, ["Ada", "Zoë", "李"][number % 3])
        session.rules = Rules(4 + number % 2, target=16)
        session.match.restart()
        wander(session, moves + number % 7, number)
        if number % 4 == 0:
            session.undo()
        if number % 5 == 0:
            session.note_hint()


def damages(data, page=4096):
    """Yield the file with each page zeroed in turn, and then cut short before each page."""
    for at in range(0, len(data), page):
        yield "zeroed", data[:at] + bytes(page) + data[at + page :]
    for at in range(0, len(data), page):
        yield "cut", data[:at]


def compare(found, truth):
    """Count the games with moves that came back, those that are wrong, and the results lost.

    A result that had to be worked out again has no date, and is right if its figures are.
    """
    back = wrong = results_lost = 0
    for game_id, (*facts, results) in found.items():
        *true_facts, true_results = truth[game_id]
        right = all(
            listing in true_results
            and result in (true_results[listing], [*true_results[listing][:3], ""])
            for listing, result in results.items()
        )
        back += bool(facts[7])
        wrong += facts != true_facts or not right
        results_lost += len(true_results) - len(results)
    return back, wrong, results_lost
