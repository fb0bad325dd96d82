"""The model: what is true of a game. It never draws, prints or reads a key.

Examples:
    >>> board = Board([[2, 2], [0, 4]])
    >>> board.swipe(Direction.LEFT).matrix
    ((4, 0), (4, 0))
"""

from model.board import Board, Direction, Status

__all__ = ["Board", "Direction", "Status"]
