"""Fit a `Curve` of model/coach/odds.py again, as new weights need.

    python tests/tools/fit_curves.py GAMES SIZE ...

It takes afterstates from lost games, plays each out once, and finds the logistic curve that
best tells which lasted. It needs about a thousand games, and some hours. For the heuristic's curve,
move the weights away, and give the sizes 4 and 5.
"""

import math
import sys
from random import Random

from judge_games import lost_game, share_lasting

from model.coach import advice
from model.coach.odds import Curve, crowding
from model.rules import Rules


def examples(rules, seed):
    """Yield the terms of afterstates such as a search ends on, and whether each lasted."""
    dice, boards = Random(seed), [board for board, _ in lost_game(rules, seed).turns()]
    for board in boards[-14:] + dice.choices(boards[-150:], k=6) + dice.choices(boards, k=4):
        move = dice.choice(board.legal_moves())
        for turn in range(dice.choice([1, 2, 2, 3])):
            board = rules.spawn(board.swipe(move), dice.randrange(10**9), turn)
            if board.stuck:
                break
            move = advice.best_move(board, rules.twos_only)
        else:
            after, evaluator, _ = advice._choose_evaluator(board.swipe(move))
            terms = (1, evaluator.estimate(after), *crowding(after))
            yield terms, share_lasting(rules, board, move, play_outs=1, moves=100)


def fit(data):
    """Find the likeliest weights by Newton's method."""
    weights = [0.0] * len(Curve._fields)
    for _ in range(12):
        equations = [[0.0] * (len(weights) + 1) for _ in weights]
        for terms, lasted in data:
            chance = 1 / (1 + math.exp(-sum(w * term for w, term in zip(weights, terms))))
            row = [*(chance * (1 - chance) * term for term in terms), lasted - chance]
            for equation, term in zip(equations, terms):
                equation[:] = [total + term * part for total, part in zip(equation, row)]
        weights = [weight + step for weight, step in zip(weights, solve(equations))]
    return Curve(*(float(f"{weight:.4g}") for weight in weights))


def solve(equations):
    """Solve linear equations by elimination."""
    for place, pivot in enumerate(equations):
        for other in equations:
            if other is not pivot:
                ratio = other[place] / pivot[place]
                other[:] = [mine - ratio * theirs for mine, theirs in zip(other, pivot)]
    return [equation[-1] / equation[place] for place, equation in enumerate(equations)]


def main(games, *sizes):
    games = [
        (Rules(size, twos_only=seed % 6 == 0), seed) for size in sizes for seed in range(games)
    ]
    print(fit([example for game in games for example in examples(*game)]))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
