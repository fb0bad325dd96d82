"""What the tests of saving share: raw SQL, games at random, and a full account of a file."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from random import Random

from model.rules import Rules
from model.session.players import choose_player
from model.session.session import Session
from model.store import Database, Store

FIXTURES = Path(__file__).resolve().parents[2] / "fixtures"


def recorded(name):
    """Return what the release that wrote a fixture read from it."""
    return json.loads((FIXTURES / f"{name}.json").read_text(encoding="utf-8"))


def account(store):
    """Say all about every game, in the form that `recorded` gives."""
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
