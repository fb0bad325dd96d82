"""How fast the coach is, how strong, and whether its reviews mean anything."""

import json
import math
import statistics
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

from helpers import casual_game
from measuring import coach, percentile, played, positions, random_player, report, seconds

from controller.app.chances import hint_page
from controller.classroom.arena_games import Fixture, play_all
from controller.workers.bot_process import find_bot
from controller.workers.parallel import cores
from model import Direction
from model.classroom.arena import margin
from model.coach import rank_moves
from model.coach.review import Review, confirm, costliest_first, judge
from model.play.history import History
from model.rules import Rules
from view.classroom.arena import summary

FIRST_SEED = 1001  # training has dice of its own, and never uses a game's seed
JUDGED = Path(__file__).parents[1] / "fixtures" / "judged-games.jsonl"  # see tools/judge_games.py


def speed():
    history = played(4, 1, coach, 1000)
    report("review of 1,000 moves by the coach", f"{seconds(_reviewed, history):.2f} s")
    lost = [casual_game(number) for number in range(10)]
    each = sum(seconds(_reviewed, game) for game in lost) / sum(len(game.moves) for game in lost)
    report("review of 1,000 moves of lost games", f"{each * 1000:.2f} s")
    boards = positions(4, coach, 12_000, 600)
    quick, swipe = 0, 0
    for board in boards:  # side by side, so that a busy moment slows both
        quick += seconds(rank_moves, board) / len(boards)
        swipe += (
            seconds(lambda b=board: [b.swipe(d) for d in [*Direction] * 25]) / 100 / len(boards)
        )
    report("quick move on 4x4", f"{quick * 1e3:.2f} ms, {quick / swipe:.0f}x Board.swipe")
    for size in range(4, 9):
        sample = positions(size, coach, 4000, 150) + positions(size, random_player(), 20_000, 150)
        slow = percentile([seconds(_hint, board) for board in sample], 0.95)
        report(f"hint on {size}x{size}, 95th percentile", f"{slow * 1e3:.1f} ms")


def review():
    """Set the mistakes that `review` lists against long play-outs of the same moves."""
    for size in (4, 5):
        harmless, decisive, errors = [], [], []
        for history, truth in _judged_games(size):
            costs = {
                number: max(chances.values()) - chances[history.move_at(number - 1)]
                for number, chances in truth.items()
            }
            listed = costliest_first(_mistakes_by_survival(history))[:5]
            harmless += [costs.get(mistake.number, 0) < 0.02 for mistake in listed]
            if (worst := max(costs.values(), default=0)) >= 0.2:
                decisive.append(bool(listed) and costs.get(listed[0].number, 0) >= worst / 2)
            for mistake in listed:
                true = truth.get(mistake.number, dict.fromkeys(Direction, 1))
                errors.append(abs(mistake.before - 100 * true[mistake.best]))
                errors.append(abs(mistake.after - 100 * true[mistake.played]))
        board, best, made = f"{size}x{size}", errors[::2], errors[1::2]
        report(f"{board}: listed, but harmless", _rate(sum(harmless), len(harmless)))
        report(f"{board}: the first is decisive", _rate(sum(decisive), len(decisive)))
        report(f"{board}: error, best move", f"{statistics.mean(best):.1f} points")
        report(f"{board}: error, move played", f"{statistics.mean(made):.1f} points")


def quick_strength():
    _strength(200, deep=False)


def deep_strength():
    _strength(40, deep=True)


def large_strength():
    seeds = range(FIRST_SEED, FIRST_SEED + 10)
    fixtures = [
        Fixture(find_bot(bot), seed, 5, 60) for bot in ("coach", "greedy") for seed in seeds
    ]
    print(*summary("  5x5", list(play_all(fixtures, cores()))), sep="\n")


def _hint(board):
    hint_page(board, twos_only=False)


def _reviewed(history):
    verdicts = Review(history)
    while not verdicts.done:
        verdicts.judge_some()
    return verdicts


def _mistakes_by_survival(history):
    """Judge a game by survival, even one that a review would judge by the chance to win."""
    twos_only, verdicts = history.rules.twos_only, []
    for number, (board, move) in enumerate(history.turns(), 1):
        verdicts.append(confirm(board, judge(board, move, twos_only, number), twos_only))
    return [verdict for verdict in verdicts if verdict.is_mistake]


def _judged_games(size):
    """Yield each lost game, with the true survival by move number and direction."""
    for game in map(json.loads, JUDGED.read_text(encoding="utf-8").splitlines()):
        if game["size"] == size:
            rules = Rules(size, twos_only=game["twos_only"])
            history = History(rules, game["seed"])
            history.play_letters(game["moves"])
            yield history, {int(number): truth for number, truth in game["survival"].items()}


def _final_board(deep, seed):
    return played(4, seed, partial(coach, deep=deep), math.inf).board


def _strength(games, deep):
    with ProcessPoolExecutor(cores()) as pool:
        boards = list(pool.map(partial(_final_board, deep), range(FIRST_SEED, FIRST_SEED + games)))
    scores = [board.score for board in boards]
    mean = f"{statistics.mean(scores):,.0f} +/- {margin(scores):,.0f}"
    report(f"mean score of {games} games", mean)
    for tile in (2048, 4096, 8192, 16384, 32768):
        reached = sum(board.max_tile >= tile for board in boards)
        report(f"reaches {tile}", _rate(reached, games))


def _rate(hits, tries):
    """Return a share with its 95% interval, by Wilson's method."""
    middle = (hits + 1.92) / (tries + 3.84)
    half = 1.96 * math.sqrt(hits * (tries - hits) / tries + 0.96) / (tries + 3.84)
    return f"{hits}/{tries}, {hits / tries:.1%} ({abs(middle - half):.0%} to {middle + half:.0%})"
