"""Lose some games, and find the true survival of their doubtful moves by playing them out.

    python tests/tools/judge_games.py SIZE FIRST_SEED GAMES > games.jsonl

Each line has a game's `size`, `twos_only`, `seed` and `moves`, and `survival` by move number
and direction. A move that is not listed was safe or forced. `bench_coach.review` measures
the review against such a file. A game on 4x4 takes about twenty minutes.
"""

import json
import sys
from pathlib import Path
from random import Random

sys.path.insert(0, str(Path(__file__).resolve().parents[2]))

from model.board import Direction
from model.coach import survival
from model.coach.advice import best_move
from model.history import History, to_letters
from model.rules import Rules

PLAY_OUTS = 200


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
    else:
        player, slips = corner_move, dice.uniform(0.03, 0.3)
    while legal := history.board.legal_moves():
        slipped = dice.random() < slips
        history.move(dice.choice(legal) if slipped else player(history.board, rules.twos_only))
    return history


def share_lasting(rules, board, move, play_outs, moves):
    """Make a move, let the quick coach play on, and count how often it gets that many more in."""
    lasted = 0
    for attempt in range(play_outs):
        seed = Random(f"{board.matrix} {move.value} {moves} {attempt}").randrange(10**9)
        position, way = board, move
        for turn in range(moves):
            position = rules.spawn(position.swipe(way), seed, turn)
            if position.stuck:
                break
            way = best_move(position, rules.twos_only)
        else:
            lasted += 1
    return lasted / play_outs


def doubtful(rules, board, played):
    """A move is in doubt if the coach says so, or if it loses any of a few short play-outs."""
    if len(board.legal_moves()) == 1:
        return False
    stated = survival(board, twos_only=rules.twos_only)
    if max(stated.values()) - stated[played] >= 0.04:
        return True
    return share_lasting(rules, board, played, play_outs=12, moves=25) < 1


def judged(history):
    rules, truth = history.rules, {}
    for number, (board, played) in enumerate(history.turns(), 1):
        if doubtful(rules, board, played):
            truth[number] = {
                move.value: share_lasting(rules, board, move, PLAY_OUTS, moves=100)
                for move in board.legal_moves()
            }
    game = {"size": rules.size, "twos_only": rules.twos_only, "seed": history.seed}
    return {**game, "moves": to_letters(history.moves), "survival": truth}


def main(size, first_seed, games):
    for seed in range(first_seed, first_seed + games):
        rules = Rules(size, twos_only=seed % 5 == 0)
        print(json.dumps(judged(lost_game(rules, seed)), separators=(",", ":")), flush=True)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
