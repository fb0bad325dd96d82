"""A bot with a habit: keep the large tiles in the bottom left corner."""

from model import Board, Direction

FAVOURITES = [Direction.DOWN, Direction.LEFT, Direction.RIGHT, Direction.UP]


def choose(board: Board) -> Direction:
    """Take the first favourite that moves a tile."""
    legal = board.legal_moves()
    return next(move for move in FAVOURITES if move in legal)
