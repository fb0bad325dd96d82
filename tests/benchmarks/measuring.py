"""What the benchmarks share: players, positions, clocks and the line that reports a figure."""

import time
from random import Random

from model import Board
from model.coach import rank_moves
from model.play.history import History
from model.rules import Rules


def report(label, figure):
    print(f"  {label:<54}{figure}")


def percentile(values, share):
    return sorted(values)[min(int(len(values) * share), len(values) - 1)]


def seconds(work, *arguments):
    start = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - start


def coach(board, deep=False):
    return rank_moves(board, deep)[0][0]


def random_player(seed=1):
    dice = Random(seed)
    return lambda board: dice.choice(board.legal_moves())


def played(size, seed, player, moves):
    """Play a game to its end, or to a number of moves."""
    history = History(Rules(size), seed)
    while history.moves_made < moves and not history.board.stuck:
        history.move(player(history.board))
    return history


def positions(size, player, moves, count):
    """Take positions evenly from that many moves, over as many games as it takes."""
    boards, seed = [], 0
    while len(boards) < moves:
        seed += 1
        boards += [board for board, _ in played(size, seed, player, moves - len(boards)).turns()]
    return [Board(board.matrix, board.score) for board in boards[:: moves // count]]  # the core's
