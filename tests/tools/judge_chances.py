"""Measure the chance to win, and all that rests on it, against real games and play-outs.

    pip install numba
    python tests/tools/judge_chances.py turning-points | lessons
    python tests/tools/judge_chances.py habits | hints [GAMES [FIRST_SEED]]

The play-outs are by the compiled steady player of train_chances.py, which uses no network.
"""

import json
import random
import statistics
import sys
from functools import cache
from itertools import islice
from pathlib import Path
from random import Random

sys.path.insert(0, str(Path(__file__).resolve().parents[2]))

import train_points
from train_chances import ALL_HABITS, GREEDY, choose, facing_home, largest, njit
from train_points import _spawn

from model.board import Direction
from model.coach import habits, network, winning
from model.coach.habits import HABITS, LEARNING_ORDER
from model.coach.hint import choose_hint
from model.coach.review import Review
from model.coach.scorecard import Scorecard
from model.play.history import History
from model.rules import Rules

CASUAL = Path(__file__).parents[1] / "fixtures" / "casual-games.jsonl"
FIRST_SEED = 7001
PLAY_OUTS = 400
HARMLESS = 3  # points
BOTTOM_LEFT = habits.homes(4)[0]

tables = cache(train_points._new_tables)


@njit
def play_out(tables, after, kept, fixed_home):
    """Play on by some habits, a bit for each. Return the largest tile, which is at most 2048."""
    while largest(after) < 2048:
        board = _spawn(after)
        after = choose(tables, board if fixed_home else facing_home(board), kept)
        if not after:
            return largest(board)
    return 2048


def true_chance(after):
    board = 0
    for tile in sum(after.matrix, ()):
        board = board << 4 | network.digit(tile)
    board -= board >> 63 << 64  # as a signed 64-bit number
    wins = sum(play_out(tables(), board, ALL_HABITS, False) == 2048 for _ in range(PLAY_OUTS))
    return 100 * wins / PLAY_OUTS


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


def games(player, first_seed=FIRST_SEED):
    """Yield games without end, each played until it is won or lost."""
    for seed in range(first_seed, sys.maxsize):
        history, dice = History(Rules(), seed), Random(seed)
        while not history.board.stuck and history.won_at is None:
            history.move(player(history.board, dice))
        yield history


def lost_games(player, count, first_seed=FIRST_SEED):
    lost = (history for history in games(player, first_seed) if history.won_at is None)
    return [next(lost) for _ in range(count)]


def casual_games():
    for game in map(json.loads, CASUAL.read_text(encoding="utf-8").splitlines()):
        history = History(Rules(), game["seed"])
        history.play_letters(game["moves"])
        yield history


def turning_points():
    careless = keeping(["three ways", "corner", "set-up"], slips=0.03)
    for name, lost in ("casual", list(casual_games())), ("careless", lost_games(careless, 60)):
        found, harmless, errors, early = [], 0, [], 0
        for history in lost:
            review = Review(history)
            while not review.done:
                review.judge_some()
            found.append(review.turning_points())
            early += any(len(history.moves) - point.number > 10 for point in found[-1][:1])
            for point in found[-1]:
                board = history.board_at(point.number - 1)
                before, after = (true_chance(board.swipe(m)) for m in (point.best, point.played))
                harmless += before - after < HARMLESS
                errors += [abs(before - point.before), abs(after - point.after)]
        points = [point for listed in found for point in listed]
        print(f"{name}: {sum(map(bool, found))} of {len(lost)} games have a turning point,")
        print(f"  and in {early} the first is over ten moves before the end")
        print(f"  harmless: {harmless} of {len(points)}")
        print(f"  with a reason: {sum(bool(point.reason) for point in points)} of {len(points)}")
        print(f"  mean error: {statistics.mean(errors):.1f} points", flush=True)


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


def habit_to_work_on(count=200, first_seed=20_001):
    """See whether the scorecard names the first habit that each kind of player lacks."""
    players = [
        ("random", keeping([], slips=1), "three ways"),
        ("cycling", cycling, "three ways"),
        ("greedy", keeping([]), "three ways"),
        *(
            (f"up to {LEARNING_ORDER[n - 1]}", keeping(LEARNING_ORDER[:n]), lacking)
            for n, lacking in enumerate([*LEARNING_ORDER[1:], ""], 1)
        ),
        ("steady", lambda board, dice: habits.steady_move(board), ""),
    ]
    for name, player, lacking in players:
        played = list(islice(games(player, first_seed), count))
        cards = [scorecard(history) for history in played]
        lost = [card for card, history in zip(cards, played) if history.won_at is None]
        runs = [Scorecard(*cards[first : first + 5]) for first in range(0, count, 5)]
        print(f"{name}, lacking {lacking or 'nothing'}:")
        for kind, some in ("lost games", lost), ("runs of five games", runs):
            right = sum(card.to_work_on() == lacking for card in some)
            print(f"  right in {right} of {len(some)} {kind}")
        medians = [statistics.median(card.figure(one) for card in cards) for one in LEARNING_ORDER]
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
    checks = {"turning-points": turning_points, "habits": habit_to_work_on}
    {**checks, "lessons": lessons, "hints": hints}[sys.argv[1]](*map(int, sys.argv[2:]))
