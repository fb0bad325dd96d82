"""A bot is a function from a board to a direction: three built in, and any from a file."""

import random
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

from controller.classroom import ROOT
from controller.classroom.loading import compile_file, describe, load_module, shortened
from controller.errors import BotError, UsageError
from model.board import Board, Direction
from model.coach.advice import best_move, caveat

Bot = Callable[[Board], Direction]
"""Gives a legal move, or raises `BotError`."""

BUILT_IN = ("random", "greedy", "coach")
"""The names that need no file."""

_NO_CHOOSE = "has no function choose(board)"


def random_move(board: Board) -> Direction:
    """Pick any legal move."""
    moves = board.legal_moves()
    return moves[int(random.random() * len(moves))]


def greedy_move(board: Board) -> Direction:
    """Pick the move that scores most now.

    Examples:
        >>> greedy_move(Board([[2, 4], [0, 4]])).value
        'up'
    """
    return max(board.legal_moves(), key=lambda move: board.swipe(move).score)


def flaw(name: str) -> str:
    """Say what is wrong with a bot's file, without running it, or give "".

    Raises:
        UsageError: If there is no such bot.
    """
    path = Path(name)
    if name in BUILT_IN:
        return ""
    if not path.is_file():
        raise UsageError(f"{name}: no such file (the built-in bots are {', '.join(BUILT_IN)})")
    try:
        return "" if "choose" in compile_file(path).co_names else _NO_CHOOSE
    except (OSError, SyntaxError, ValueError) as error:
        return describe(error, path)


def load(name: str, twos_only: bool = False) -> Bot:
    """Make a bot afresh, so that nothing carries over from its last game. Raises `BotError`."""
    if name == "coach":
        caveat(4)  # loads the weights now, outside the time allowed for a move
        return partial(best_move, twos_only=twos_only)
    if name in BUILT_IN:
        return random_move if name == "random" else greedy_move
    path = Path(name).absolute()
    _forget_neighbours(path.parent)
    try:
        choose = getattr(load_module(path, "student_bot"), "choose", None)
    except (Exception, SystemExit) as error:
        raise BotError(describe(error, path)) from error
    if not callable(choose):
        raise BotError(_NO_CHOOSE)
    return partial(_ask, choose, path)


def _forget_neighbours(folder: Path) -> None:
    """Have the files beside a bot imported anew, and its own `utils.py` rather than the game's."""
    if folder.resolve() == ROOT:
        return
    for file in folder.glob("*.py"):
        if file.stem not in sys.stdlib_module_names:
            sys.modules.pop(file.stem, None)


def _ask(choose: Callable[[Board], object], path: Path, board: Board) -> Direction:
    try:
        answer = choose(board)
    except (Exception, SystemExit) as error:
        raise BotError(describe(error, path)) from error
    try:
        move = Direction(answer.strip().lower() if isinstance(answer, str) else answer)
    except ValueError:
        raise BotError(f"returned {shortened(repr(answer))}, which is not a direction") from None
    if board.swipe(move).matrix == board.matrix:
        raise BotError(f"chose {move.value}, an impossible move")
    return move
