"""Choose the move to give as a hint: of those that are about as good, the one the lessons teach."""

from model.board import Board
from model.coach import habits, winning
from model.coach.advice import Option
from model.coach.reasons import LARGE


def choose_hint(board: Board, options: list[Option], twos_only: bool) -> Option:
    """Pick one of the `options` that `winning.advise` lists for a board."""
    best = options[0]
    if winners := [option for option in options if winning.wins(board, option.move)]:
        candidates = winners
    elif winning.applies(board, twos_only):
        if board.swipe(best.move).max_tile >= winning.GOAL:
            return best
        candidates = [option for option in options if option.is_as_good_as(best)]
    elif board.max_tile >= min(board.target, winning.GOAL):
        return best  # the lessons only go as far as the win
    else:  # even one point of survival is too much to give up move after move
        candidates = [option for option in options if option.chance >= best.chance]
    tied = {option.move: option for option in candidates}
    # The lessons use the bottom row. The top is for a player who has a large tile there already.
    on_top = board.max_tile >= LARGE and max(board.matrix[0]) > max(map(max, board.matrix[1:]))
    home = habits.find_home(board.matrix, habits.homes(board.size)[: 4 if on_top else 2])
    outcomes = {one.move: one for one in habits.outcomes(board.matrix, home, twos_only)}
    moves = [outcomes[move] for move in tied]
    choice = max(moves, key=lambda one: (habits.corner(one), habits.three_ways(one)))
    if habits.corner(choice):  # the later habits are of no use without the corner
        rivals = [one for one in moves if habits.three_ways(one) == habits.three_ways(choice)]
        choice = habits.best_by_habits(rivals)[0]
    return tied[choice.move]
