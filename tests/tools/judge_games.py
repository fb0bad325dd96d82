"""Lose some games, and find the true survival of their doubtful moves by playing them out.

    python tests/tools/judge_games.py SIZE FIRST_SEED GAMES > games.jsonl

Each line has a game's `size`, `twos_only`, `seed` and `moves`, and `survival` by move number
and direction. A move that is not listed cost little or nothing. `bench_coach.review` measures
the review against such a file. A short game takes minutes, and a long one hours.
"""

import json
import sys
from pathlib import Path
from random import Random

sys.path.insert(0, str(Path(__file__).resolve().parents[2]))

from model.board import Direction
from model.coach.advice import best_move
from model.coach.review import judge
from model.play.history import History
from model.rules import Rules

PLAY_OUTS = 200
OUT_OF_DANGER = 12  # free cells, at which a play-out counts as having lasted


def corner_move(board, twos_only):
    """Keep to the bottom left, as many people do: score most, and go up only if forced."""
    legal = board.legal_moves()
    ways = [way for way in (Direction.DOWN, Direction.LEFT, Direction.RIGHT) if way in legal]
    return max(ways or legal, key=lambda way: board.swipe(way).score)


def lost_game(rules, seed):
    """Play to the end with some random moves. On 4x4, every third game is by a careless coach."""
    dice, history = Random(seed), History(rules, seed)
    if rules.size == 4 and seed % 3 == 0:
        player, slips = best_move, dice.uniform(0.03, 0.15)
    elif rules.size == 4:
        player, slips = corner_move, dice.uniform(0.03, 0.3)
    else:  # it takes far more carelessness to lose on a larger board
        player, slips = corner_move, dice.uniform(0.4, 1)
    while legal := history.board.legal_moves():
        slipped = dice.random() < slips
        history.move(dice.choice(legal) if slipped else player(history.board, rules.twos_only))
    return history


def share_lasting(rules, board, move, play_outs, moves):
    """Make a move, let the quick coach play on, and count how often it gets that many more in."""
    dice = Random(f"{board.matrix} {move.value} {play_outs}")
    seeds = [dice.randrange(10**9) for _ in range(play_outs)]
    return sum(lasts(rules, board.swipe(move), seed, moves) for seed in seeds) / play_outs


def lasts(rules, after, seed, moves):
    for turn in range(moves):
        if len(after.empty_cells()) >= OUT_OF_DANGER:
            break
        board = rules.spawn(after, seed, turn)
        if board.stuck:
            return False
        after = board.swipe(best_move(board, rules.twos_only))
    return True


def true_survival(rules, board, played):
    """Play out every legal move, or return None if the move played is beyond doubt.

    It is in doubt if the coach says so, or if it loses any of a few short play-outs. It gets
    the full number of play-outs if the coach, or a first batch, finds that it cost something.
    """
    legal = board.legal_moves()
    if len(legal) == 1:
        return None
    if judge(board, played, rules.twos_only).cost < 4:
        roomy = len(board.swipe(played).empty_cells()) >= 8
        if roomy or share_lasting(rules, board, played, play_outs=12, moves=25) == 1:
            return None
        rough = {move: share_lasting(rules, board, move, 30, moves=100) for move in legal}
        if max(rough.values()) - rough[played] < 0.09:
            return None
    return {move.value: share_lasting(rules, board, move, PLAY_OUTS, moves=100) for move in legal}


def judged(history):
    rules, truth = history.rules, {}
    for number, (board, played) in enumerate(history.turns(), 1):
        if chances := true_survival(rules, board, played):
            truth[number] = chances
    game = {"size": rules.size, "twos_only": rules.twos_only, "seed": history.seed}
    return {**game, "moves": history.moves.decode(), "survival": truth}


def main(size, first_seed, games):
    for seed in range(first_seed, first_seed + games):
        rules = Rules(size, twos_only=seed % 5 == 0)
        print(json.dumps(judged(lost_game(rules, seed)), separators=(",", ":")), flush=True)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
