"""Measure the chance to win, and all that rests on it, against real games and play-outs.

    pip install numba
    python tests/tools/judge_chances.py mistakes | survival | habits | hints [GAMES [FIRST_SEED]]
    python tests/tools/judge_chances.py lessons

The true chance to win comes from whole games of the compiled steady player, which uses no network.
"""

import random
import statistics
import sys
from array import array
from collections import Counter
from functools import cache
from itertools import islice
from pathlib import Path
from random import Random

sys.path.insert(0, str(Path(__file__).resolve().parents[2]))

import train_points
from compiled_players import (
    GREEDY,
    as_number,
    compiled,
    free_cells,
    invent_style,
    move,
    play_out,
    searched_move,
    steady_wins,
)
from train_points import _spawn, _value

from model.board import Direction
from model.coach import habits, network, winning
from model.coach.habits import HABITS, LEARNING_ORDER
from model.coach.hint import choose_hint
from model.coach.review import Review
from model.coach.scorecard import Scorecard, figures, to_work_on
from model.play.history import History
from model.rules import Rules
from model.standard.game import TURNS

FIRST_SEED = 7001
PLAY_OUTS, SURVIVAL_PLAY_OUTS = 400, 100
HARMLESS = 3  # points
BOTTOM_LEFT = habits.homes(4)[0]


@cache
def tables():
    """Return the tables of the rules, with the network of the points to come."""
    return train_points.tables_of(network.unpack(network.WEIGHTS), network.UNIT)


def true_chance(after):
    return 100 * steady_wins(tables(), as_number(after.matrix), PLAY_OUTS)


@compiled
def random_future(tables, after):
    """Make up to 40 random moves. Return their points, and a bonus for each that was possible."""
    total = 0
    for _ in range(40):
        board, first = _spawn(after), random.randrange(4)
        for turns in range(first, first + 4):
            after, points = move(tables, board, turns % 4)
            if after:
                total += points + 20
                break
        if not after:
            break
    return total


@compiled
def best_future(tables, board):
    """Return the afterstate whose 30 random futures are best: a Monte Carlo player's choice."""
    best, most = 0, -1
    for turns in range(4):
        after, points = move(tables, board, turns)
        if after:
            total = 0
            for _ in range(30):
                total += points + random_future(tables, after)
            if total > most:
                best, most = after, total
    return best


def direction_to(after, board):
    number = as_number(board.matrix)
    return next(way for way in TURNS if move(tables(), number, TURNS[way])[0] == after)


def monte_carlo(board, dice):
    """A strong player that knows no heuristic and no corner. No network has seen its games."""
    return direction_to(best_future(tables(), as_number(board.matrix)), board)


def searching(board, dice):
    """A strong player like those that the late network learned from, in a new style each game."""
    if not hasattr(dice, "penalties"):
        dice.penalties, dice.snake = array("f", [0]) * 16**4, dice.choice([0.0, 300.0])
        invent_style(dice.penalties)
    after = searched_move(tables(), dice.penalties, dice.snake, as_number(board.matrix))
    return direction_to(after, board)


def keeping(names, slips=0.0):
    """Make a player who keeps some habits in the bottom left, but for some random moves."""

    def player(board, dice):
        moves = list(habits.outcomes(board.matrix, BOTTOM_LEFT, twos_only=False))
        dice.shuffle(moves)
        if dice.random() < slips:
            return moves[0].move
        if "set-up" not in names:
            moves.sort(key=lambda after: -after.points)
        return max(moves, key=lambda after: [HABITS[n](after) for n in HABITS if n in names]).move

    return player


def games(player, first_seed=FIRST_SEED, until=2048):
    """Yield games without end, each played until it is lost or has a tile."""
    for seed in range(first_seed, sys.maxsize):
        history, dice = History(Rules(), seed), Random(seed)
        while not history.board.stuck and history.board.max_tile < until:
            history.move(player(history.board, dice))
        yield history


def lost_games(player, count, first_seed, least_sum=0):
    """List games that were lost short of 2048, with tiles that add up to some sum at least."""
    lost = (history for history in games(player, first_seed) if history.won_at is None)
    late = (history for history in lost if sum(map(sum, history.board.matrix)) >= least_sum)
    return list(islice(late, count))


def reviewed(history):
    review = Review(history)
    while not review.done:
        review.judge_some()
    return review


def compare(name, judged, truth):
    """Print how far some verdicts, each with its game, are from the truth."""
    harmless, errors = 0, []
    for history, verdict in judged:
        board = history.board_at(verdict.number - 1)
        before, after = truth(board.swipe(verdict.best)), truth(board.swipe(verdict.played))
        harmless += before - after < HARMLESS
        errors += [abs(before - verdict.before), abs(after - verdict.after)]
    error = statistics.mean(errors or [0])
    print(f"  {name}: {harmless} of {len(judged)} harmless, mean error {error:.1f}", flush=True)


def mistakes(count=12, first_seed=FIRST_SEED):
    """Judge the turning points of four kinds of player, and a sample of their other mistakes."""
    players = {
        "Monte Carlo": (monte_carlo, winning.LATE),
        "searching": (searching, winning.LATE),
        "casual": (keeping(LEARNING_ORDER[:4], slips=0.01), 0),
        "careless": (keeping(LEARNING_ORDER[:3], slips=0.03), 0),
    }
    for name, (player, least_sum) in players.items():
        points, others, with_one = [], [], 0
        for history in lost_games(player, count, first_seed, least_sum):
            review = reviewed(history)
            turning = review.turning_points()
            with_one += bool(turning)
            points += [(history, point) for point in turning]
            others += [(history, one) for one in review.mistakes if one not in turning]
        print(f"{name}: {with_one} of {count} games have a turning point")
        compare("turning points", points, true_chance)
        compare("other mistakes", Random(1).sample(others, min(len(others), 40)), true_chance)


@compiled
def expected(tables, after, depth):
    """Return an afterstate's value, as `Search.expected` does."""
    if depth == 0:
        return max(_value(tables, after), 1.0)
    total = 0.0
    for cell in range(16):
        if not after >> 4 * cell & 15:
            for new, share in ((1, 0.9), (2, 0.1)):
                best = 0.0
                for turns in range(4):
                    reply, points = move(tables, after | new << 4 * cell, turns)
                    if reply:
                        best = max(best, points + expected(tables, reply, depth - 1))
                total += share * best
    return total / free_cells(after)


@compiled
def lasts(tables, after):
    """Tell whether a copy of the quick coach gets 100 more moves in."""
    for _ in range(100):
        board, most = _spawn(after), -1.0
        depth = 1 if free_cells(board) > 1 else 2
        for turns in range(4):
            option, points = move(tables, board, turns)
            value = points + expected(tables, option, depth) if option else -1.0
            if value > most:
                after, most = option, value
        if most < 0:
            return False
    return True


def true_survival(after):
    board = as_number(after.matrix)
    return 100 * statistics.mean(lasts(tables(), board) for _ in range(SURVIVAL_PLAY_OUTS))


def survival(count=12, first_seed=FIRST_SEED):
    """Judge the mistakes that the searching player makes after 2048."""
    lost = (history for history in games(searching, first_seed, until=8192) if history.board.stuck)
    judged = []
    for history in islice((history for history in lost if history.won_at), count):
        judged += [(history, one) for one in reviewed(history).mistakes if not one.by_winning]
    compare("mistakes after 2048", judged, true_survival)


def cycling(board, dice):
    """Press the four arrows in turn. The dice of each game remember the last one."""
    arrows = [Direction.LEFT, Direction.UP, Direction.RIGHT, Direction.DOWN] * 2
    last = arrows.index(getattr(dice, "last", Direction.DOWN))
    dice.last = next(move for move in arrows[last + 1 :] if move in board.legal_moves())
    return dice.last


def scorecard(history):
    card = Scorecard()
    for board, played in history.turns():
        card.add(board, played, twos_only=False)
    return card


def habit_to_work_on(count=100, first_seed=20_001):
    """See which habit the scorecard names for each kind of player."""
    players = [
        ("random", keeping([], slips=1)),
        ("cycling", cycling),
        ("greedy", keeping([])),
        *((f"up to {LEARNING_ORDER[n - 1]}", keeping(LEARNING_ORDER[:n])) for n in range(1, 6)),
        ("steady", lambda board, dice: habits.steady_move(board)),
    ]
    for name, player in players:
        cards = [scorecard(history) for history in islice(games(player, first_seed), count)]
        alone = Counter(card.to_work_on() or "none" for card in cards)
        runs = [cards[first : first + 5] for first in range(0, count, 5)]
        together = Counter(to_work_on(run) or "none" for run in runs)
        print(f"{name}:\n  one game: {dict(alone)}\n  five games: {dict(together)}")
        medians = [statistics.median(figures(cards, habit) or [0]) for habit in LEARNING_ORDER]
        print("  medians:", *(f"{median:.3f}" for median in medians), flush=True)


def lessons(count=10_000):
    kept = GREEDY
    for habit in LEARNING_ORDER:
        kept |= 1 << list(HABITS).index(habit)
        tiles = [play_out(tables(), _spawn(0), kept, True) for _ in range(count)]
        shares = {goal: sum(tile >= goal for tile in tiles) / count for goal in (512, 1024, 2048)}
        print(habit, *(f"{goal}: {share:.1%}" for goal, share in shares.items()), sep="  ")


def hinted(board, dice):
    return choose_hint(board, winning.advise(board, twos_only=False), twos_only=False).move


def hints(count=200, first_seed=FIRST_SEED):
    wins, following = 0, games(hinted, first_seed)
    for number, history in zip(range(1, count + 1), following):
        wins += history.won_at is not None
        print(f"following the hints won {wins} of {number}", flush=True)


if __name__ == "__main__":
    train_points._seed(1)
    random.seed(1)
    checks = {"mistakes": mistakes, "survival": survival, "habits": habit_to_work_on}
    {**checks, "lessons": lessons, "hints": hints}[sys.argv[1]](*map(int, sys.argv[2:]))
