"""The cost of a move beside term2048's, and the cost of a very long game."""

import os
import statistics
import tracemalloc
from pathlib import Path

from measuring import played, positions, random_player, report, seconds
from term2048.board import Board as PeerBoard

from model import Direction
from model.rules import Rules
from model.session import Session
from model.store import Database, Store


def swipe():
    for size in (4, 8):
        boards = positions(size, random_player(), 20_000, 500)
        rounds = [(_ours(boards), _peers(boards)) for _ in range(25)]
        ours, ratio = min(rounds)[0], statistics.median(peer / ours for ours, peer in rounds)
        figure = f"{ours / len(boards) / 4 * 1e6:.1f} us, {ratio:.2f}x as fast"
        report(f"Board.swipe on {size}x{size}, beside term2048", figure, "1x")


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
    store = Store(Database(Path(os.environ["TURTLE2048_HOME"])))
    sessions = {}
    for length in (100, 10_000, 100_000):
        sessions[length] = Session(store, rules)
        sessions[length].begin(history.copy(length))
    loads = {length: seconds(store.load, sessions[length].game.id) for length in (10_000, 100_000)}
    times = {100: [], 100_000: []}
    for _ in range(300):
        for length, taken in times.items():
            taken.append(seconds(sessions[length].move, player(sessions[length].board)))
    early, late = map(statistics.median, times.values())
    figure = f"{late * 1e3:.2f} ms, {late / early:.2f}x"
    report("a move with its save: move 100,000 against move 100", figure, "3x")
    figure = f"{loads[100_000]:.1f} s, {loads[100_000] / loads[10_000]:.1f}x"
    report("resuming 100,000 moves against 10,000", figure, "10x, that is linear")
    tracemalloc.start()
    store.load(sessions[100_000].game.id)
    report(
        "memory of that game, at its peak",
        f"{tracemalloc.get_traced_memory()[1] / 1e6:.1f} MB",
        "50 MB",
    )
    tracemalloc.stop()
    store.database.close()
