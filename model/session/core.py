"""Where the saves meet the core, whose rules a student may have changed."""

from model.board import Board, Direction
from model.play.history import History
from model.play.saved_game import CannotOpenError
from model.rules import Rules
from model.standard.game import LETTERS, StandardBoard, checked_matrix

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
    numbers = [history.rules.size, history.rules.target, history.seed]
    if any(type(number) is not int for number in numbers):
        return False
    try:
        history.rules.checked()
        if history.start is not None:
            checked_matrix(history.start.matrix)
    except ValueError:
        return False
    return True


def moves_as_usual() -> bool:
    """Tell whether the core makes one move, with some merges, as the standard rules do."""
    sample = ((2, 2, 2), (4, 0, 4), (0, 8, 2))
    usual = StandardBoard(sample).swipe_letter("L")
    return usual == Board(sample, target=usual.target).swipe(Direction.LEFT)


def has_four_directions() -> bool:
    """Tell whether left, right, up and down are still four different members of `Direction`."""
    return len(LETTERS) == 4
