"""Where the saves meet the core, whose rules a student may have changed."""

from model.board import Board, Direction
from model.play.history import History
from model.play.saved_game import CannotOpenError
from model.rules import Rules
from model.standard.game import StandardBoard, checked_matrix

SENSITIVE_SEED = 275036
"""Its two opening tiles are a 2 and a 4 only while the chance of a 2 is very near 0.9."""


def core_rules(rules: Rules) -> Rules:
    """Return the same rules as the core's own class. Raises `CannotOpenError` if it refuses."""
    try:
        return Rules(size=rules.size, target=rules.target, twos_only=rules.twos_only)
    except ValueError as error:
        raise CannotOpenError(f"your code refuses its rules ({error})") from error


def core_board(board: Board) -> Board:
    """Return the same board as the core's own class. Raises `CannotOpenError` if it refuses."""
    try:
        return Board(matrix=board.matrix, score=board.score, target=board.target)
    except ValueError as error:
        raise CannotOpenError(f"your code refuses its board ({error})") from error


def fits_the_format(history: History) -> bool:
    """Tell whether the saves can hold a game with this size, target, seed and starting board."""
    try:
        history.rules.checked()
        checked_matrix(history.start.matrix if history.start else ())
    except ValueError:
        return False
    return type(history.seed) is int


def moves_as_usual() -> bool:
    """Tell whether the core makes one move, with some merges, as the standard rules do."""
    sample = ((2, 2, 2), (4, 0, 4), (0, 8, 2))
    return StandardBoard(sample).swipe(Direction.LEFT) == Board(sample).swipe(Direction.LEFT)
