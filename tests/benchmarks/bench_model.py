"""The cost of a move beside term2048's, and the cost of very long games and of very many."""

import os
import sqlite3
import statistics
import tracemalloc
from contextlib import closing
from pathlib import Path

from measuring import played, positions, random_player, report, seconds
from term2048.board import Board as PeerBoard

from controller.app.app import App
from model import Direction
from model.rules import Rules
from model.session.session import Session
from model.store import Database, Store
from view.frame import Event


def swipe():
    for size in (4, 8):
        boards = positions(size, random_player(), 20_000, 500)
        rounds = [(_ours(boards), _peers(boards)) for _ in range(25)]
        ours, ratio = min(rounds)[0], statistics.median(peer / ours for ours, peer in rounds)
        figure = f"{ours / len(boards) / 4 * 1e6:.1f} us, {ratio:.2f}x as fast"
        report(f"Board.swipe on {size}x{size}, beside term2048", figure)


def _ours(boards):
    pairs = [(board, way) for board in boards for way in Direction]
    return seconds(lambda: [board.swipe(way).score for board, way in pairs])


def _peers(boards):
    """Time its move alone: its boards are set up beforehand, and it spawns no tile."""
    pairs = []
    for board in boards:
        for way in Direction:
            peer = PeerBoard(size=board.size)
            peer.cells = [list(row) for row in board.matrix]
            pairs.append((peer, getattr(PeerBoard, way.name)))
    return seconds(lambda: [peer.move(way, add_tile=False) for peer, way in pairs])


def long_game():
    rules, player = Rules(8), random_player()
    history = played(8, 1, player, 100_000)
    assert history.moves_made == 100_000
    homes = {length: _home(f"{length} moves") for length in (100, 100_000)}
    for length, home in homes.items():
        with closing(Database(home)) as database:
            Session(Store(database), rules).begin(history.copy(length))
    label = "opening and resuming: 100,000 moves against 100"
    _compare(label, 200, homes.values(), lambda home: _start(home, rules))
    with closing(Database(homes[100])) as short, closing(Database(homes[100_000])) as long:
        stores = [Store(short), Store(long)]

        def resume(store):
            return seconds(Session(store, rules).resume, rules)

        _compare("the same, with the saves already open", 200, stores, resume)
        sessions = [Session(store, rules) for store in stores]
        assert all(session.resume(rules) for session in sessions)
        assert sessions[1].board == history.board
        label = "a move with its save: move 100,000 against move 100"
        _compare(label, 300, sessions, lambda one: seconds(one.match.move, player(one.board)))
        tracemalloc.start()
        Store(long).load(sessions[1].game.id)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
    report("memory of that game, at its peak", f"{peak / 1e6:.1f} MB")


def many_games():
    rules = Rules(target=16)
    homes = [_filled(games, rules) for games in (100, 100_000)]
    label = "opening and resuming: 100,000 games against 100"
    _compare(label, 50, homes, lambda home: _start(home, rules))
    with closing(Database(homes[0])) as few, closing(Database(homes[1])) as many:
        apps = [App(None, Session(Store(database), rules)) for database in (few, many)]
        for app in apps:
            app.play.resume(rules)
        for name, before, key in [
            ("opening the rankings", ["escape"], "r"),
            ("the tab of Cheapest wins", [], "2"),
            ("Down in Recent games", [], "down"),
            ("the tab of Progress", [], "p"),
            ("Other rules", [], "o"),
        ]:
            for app in apps:
                _press(app, "3")

            def timed(app, before=before, key=key):
                if before and app.stack.top is not app.play:
                    _press(app, *before)
                return seconds(_press, app, key)

            _compare(f"{name}: 100,000 games against 100", 90, apps, timed)


def _compare(label, rounds, subjects, timed):
    """Time a small subject and a large one by turns, and report the large one and the ratio."""
    times = [[timed(subject) for subject in subjects] for _ in range(rounds)]
    small, large = map(statistics.median, zip(*times))
    report(label, f"{large * 1e3:.2f} ms, {large / small:.2f}x")


def _home(name):
    return Path(os.environ["TURTLE2048_HOME"], name)


def _start(home, rules):
    """Time all from opening the file to having the first page."""
    databases = []

    def work():
        databases.append(Database(home))
        app = App(None, Session(Store(databases[0]), rules))
        assert app.play.resume(rules).startswith("Resumed")
        app.frame()

    taken = seconds(work)
    databases[0].close()
    return taken


def _press(app, *keys):
    for key in keys:
        app.answer(Event(key))
        app.frame()


def _filled(games, rules):
    """Save 100 real games, and then copies of them under other ids, all for one player."""
    home = _home(f"{games} games")
    with closing(Database(home)) as database:
        session, player = Session(Store(database), rules, seed=1), random_player()
        for _ in range(100):
            session.match.restart()
            for _ in range(30):
                session.match.move(player(session.board))
    with closing(sqlite3.connect(home / "saves.sqlite3")) as connection, connection:
        for table in ("games", "moves", "boards", "results"):
            for key, second, *rest in connection.execute(f"SELECT * FROM {table}").fetchall():
                rows = [
                    [f"{key}-{n}", second - n * 10**10 if table == "games" else second, *rest]
                    for n in range(1, games // 100)
                ]
                marks = ", ".join("?" * (2 + len(rest)))
                connection.executemany(f"INSERT INTO {table} VALUES ({marks})", rows)
    return home
