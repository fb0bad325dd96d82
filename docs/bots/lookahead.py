"""A bot that plans: it tries every sequence of three moves, ignoring the new tiles."""

from model import Board, Direction


def choose(board: Board) -> Direction:
    """Take the first move of the best sequence."""
    return max(board.legal_moves(), key=lambda move: promise(board.swipe(move), moves_left=2))


def promise(board: Board, moves_left: int) -> int:
    """Rate a board by its empty cells, now and after the best moves that could follow."""
    moves = board.legal_moves() if moves_left else []
    later = max((promise(board.swipe(move), moves_left - 1) for move in moves), default=0)
    return len(board.empty_cells()) + later
