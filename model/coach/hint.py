"""Choose the move to give as a hint: of those that are about as good, the one the lessons teach."""

from model.board import Board, Direction
from model.coach import habits, winning
from model.coach.advice import Option
from model.coach.reasons import LARGE


def choose_hint(board: Board, options: list[Option], twos_only: bool) -> Option:
    """Pick one of the `options` that `winning.advise` lists for a board."""
    best = options[0]
    winners = [option for option in options if winning.wins(board, option.move)]
    if winners:
        candidates = winners
    elif winning.applies(board, twos_only):
        if board.swipe(best.move).max_tile >= winning.GOAL:
            return best
        candidates = [option for option in options if option.is_as_good_as(best)]
    elif board.max_tile >= min(board.target, winning.GOAL):
        return best  # the lessons only go as far as the win
    else:  # even one point of survival is too much to give up move after move
        candidates = [option for option in options if option.chance >= best.chance]
    by_move = {option.move: option for option in candidates}
    move = _as_taught(board, list(by_move), twos_only)
    return by_move[move]


def _as_taught(board: Board, moves: list[Direction], twos_only: bool) -> Direction:
    """Pick the move that best keeps the habits of the lessons."""
    # The lessons use the bottom row. The top is for a player who has a large tile there already.
    top_row, *lower_rows = board.matrix
    largest_below = max(max(row) for row in lower_rows)
    on_top = board.max_tile >= LARGE and max(top_row) > largest_below
    all_homes = habits.homes(board.size)
    along_bottom, along_top = all_homes[:2], all_homes[2:4]
    homes = along_bottom + along_top if on_top else along_bottom
    home = habits.find_home(board.matrix, homes)
    by_move = {outcome.move: outcome for outcome in habits.outcomes(board.matrix, home, twos_only)}
    outcomes = [by_move[move] for move in moves]
    choice = habits.best_by_habits(outcomes, by=[habits.corner, habits.three_ways])[0]
    if habits.corner(choice):  # the later habits are of no use without the corner
        three_ways = habits.three_ways(choice)
        rivals = [outcome for outcome in outcomes if habits.three_ways(outcome) == three_ways]
        choice = habits.best_by_habits(rivals)[0]
    return choice.move
