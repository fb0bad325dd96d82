"""How fast the coach is, how strong, and whether its reviews mean anything."""

import math
import statistics
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from random import Random

from measuring import coach, percentile, played, positions, random_player, report, seconds

from controller.classroom.arena import Fixture, cores, play_all
from controller.classroom.arena_report import margin, summary
from model import Direction
from model.coach import rank_moves
from model.coach.review import Review
from model.history import History
from model.rules import Rules

FIRST_SEED = 1001  # training has dice of its own, and never uses a game's seed


def speed():
    history = played(4, 1, coach, 1000)
    report("review of 1,000 moves on 4x4", f"{seconds(_reviewed, history):.2f} s", "about 2 s")
    boards = positions(4, coach, 6000, 600)
    quick, swipe = 0, 0
    for board in boards:  # side by side, so that a busy moment slows both
        quick += seconds(rank_moves, board) / len(boards)
        swipe += (
            seconds(lambda b=board: [b.swipe(d) for d in [*Direction] * 25]) / 100 / len(boards)
        )
    report("quick move on 4x4", f"{quick * 1e3:.2f} ms, {quick / swipe:.0f}x Board.swipe", "150x")
    for size in range(4, 9):
        sample = positions(size, coach, 4000, 150) + positions(size, random_player(), 20_000, 150)
        slow = percentile([seconds(rank_moves, board, True) for board in sample], 0.95)
        target = "33 ms" if size == 4 else "50 ms"
        report(f"hint on {size}x{size}, 95th percentile", f"{slow * 1e3:.1f} ms", target)


def arena():
    fixtures = [Fixture("greedy", seed, 4, 2) for seed in range(600)]
    times = [[seconds(list, play_all(fixtures, count)) for count in (1, 2)] for _ in range(3)]
    ratio = statistics.median(one / two for one, two in times)
    report("600 greedy games, two workers against one", f"{ratio:.2f}x", "1.7x")


def review():
    with ProcessPoolExecutor(cores()) as pool:
        counts = list(pool.map(_planted, range(FIRST_SEED, FIRST_SEED + 20)))
    planted, found, marked, good, blamed = map(sum, zip(*counts))
    report("planted bad moves called mistakes", _rate(found, planted))
    report("... and among the ten marked on the graph", _rate(marked, planted))
    report("good moves called mistakes", f"{blamed} of {good} ({blamed / good:.2%})")


def quick_strength():
    _strength(200, deep=False)


def deep_strength():
    _strength(40, deep=True)


def large_strength():
    seeds = range(FIRST_SEED, FIRST_SEED + 10)
    fixtures = [Fixture(bot, seed, 5, 60) for bot in ("coach", "greedy") for seed in seeds]
    print(*summary("  5x5", list(play_all(fixtures, cores()))), sep="\n")


def _reviewed(history):
    verdicts = Review(history)
    while not verdicts.done:
        verdicts.judge_next()
    return verdicts


def _planted(seed):
    """Play 1,000 deep moves, with five bad ones among them, and review them at the quick setting.

    Bad is defined without the coach: the move pulls the largest tile out of its corner.
    """
    dice, history, bad = Random(seed), History(Rules(), seed), set()
    due = sorted(dice.sample(range(100, 950), 5))
    while history.moves_made < 1000 and not history.board.stuck:
        board = history.board
        move = coach(board, deep=True)
        wrong = [way for way in board.legal_moves() if not _cornered(board.swipe(way))]
        if (
            due
            and history.moves_made >= due[0]
            and wrong
            and _cornered(board)
            and move not in wrong
        ):
            move = dice.choice(wrong)
            bad.add(history.moves_made + 1)
            del due[0]
        history.move(move)
    verdicts = _reviewed(history)
    called = {verdict.number for verdict in verdicts.verdicts if verdict.is_mistake}
    marked = {verdict.number for verdict in verdicts.worst()}
    return (
        len(bad),
        len(bad & called),
        len(bad & marked),
        history.moves_made - len(bad),
        len(called - bad),
    )


def _cornered(board):
    return board.max_tile in [board.matrix[row][column] for row in (0, -1) for column in (0, -1)]


def _final_board(deep, seed):
    return played(4, seed, partial(coach, deep=deep), math.inf).board


def _strength(games, deep):
    with ProcessPoolExecutor(cores()) as pool:
        boards = list(pool.map(partial(_final_board, deep), range(FIRST_SEED, FIRST_SEED + games)))
    scores = [board.score for board in boards]
    mean = f"{statistics.mean(scores):,.0f} +/- {margin(scores):,.0f}"
    report(f"mean score of {games} games", mean, "120,000" if deep else "100,000")
    targets = {8192: "60%"} if deep else {2048: "99%", 4096: "96%"}
    for tile in (2048, 4096, 8192, 16384, 32768):
        reached = sum(board.max_tile >= tile for board in boards)
        report(f"reaches {tile}", _rate(reached, games), targets.get(tile, ""))


def _rate(hits, tries):
    """Give a share with its 95% interval, by Wilson's method."""
    middle = (hits + 1.92) / (tries + 3.84)
    half = 1.96 * math.sqrt(hits * (tries - hits) / tries + 0.96) / (tries + 3.84)
    return f"{hits}/{tries}, {hits / tries:.1%} ({abs(middle - half):.0%} to {middle + half:.0%})"
