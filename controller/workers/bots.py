"""A bot is a function from a board to a direction: four built in, and any from a file."""

import os
import random
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from importlib import import_module
from pathlib import Path

from controller.errors import BotError, UsageError
from controller.workers import ROOT
from controller.workers.loading import (
    GAME_MODULES,
    close_game_folder,
    compile_file,
    describe,
    new_module,
    read_source,
    shortened,
)
from model.board import Board, Direction

Bot = Callable[[Board], Direction]
"""Returns a legal move, or raises `BotError`."""

BUILT_IN = ("random", "greedy", "steady", "coach")
"""The names that need no file."""

MEMORY = 1024
"""The megabytes that a bot may use."""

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
    """Say what is wrong with a bot's file, without running it, or return "".

    Raises:
        UsageError: If there is no such bot.
    """
    path = Path(name)
    if name in BUILT_IN:
        return ""
    if not os.path.isfile(path):
        raise UsageError(f"{name}: no such file (the built-in bots are {', '.join(BUILT_IN)})")
    try:
        return "" if "choose" in compile_file(path).co_names else _NO_CHOOSE
    except (OSError, SyntaxError) as error:
        return describe(error, path)
    except (ValueError, RecursionError, MemoryError) as error:  # the last two: nested too deeply
        return f"cannot be read: {error}"


def load(name: str, seed: int | None = None, twos_only: bool = False) -> Bot:
    """Load a bot into a worker that holds no other. Raises `BotError`.

    With a seed, the bot's own dice repeat from run to run, and tell it nothing about the tiles.
    """
    dice = random.Random(None if seed is None else f"bot:{seed}").random()
    random.seed(dice)
    if name == "coach":
        from model.coach.advice import best_move, caveat

        caveat(4)  # loads the weights now, outside the time allowed for a move
        return partial(best_move, twos_only=twos_only)
    if name == "steady":
        from model.coach.habits import steady_move

        return partial(steady_move, twos_only=twos_only)
    if name in BUILT_IN:
        return random_move if name == "random" else greedy_move
    path = Path(name).absolute()
    try:
        code = compile_file(path)
        _prefer_own_modules(path.parent)
        _ready_numpy("numpy" in read_source(path), dice)
        module = new_module(path, "student_bot")
        exec(code, vars(module))
        _ready_numpy("numpy" in sys.modules, dice)
    except (Exception, SystemExit) as error:
        raise BotError(describe(error, path)) from error
    choose = getattr(module, "choose", None)
    if not callable(choose):
        raise BotError(_NO_CHOOSE)
    return partial(_ask, choose, path)


def _prefer_own_modules(folder: Path) -> None:
    """Let a name such as `model` mean a helper beside the bot, but not another bot or the game."""
    files = {name: folder / f"{name}.py" for name in GAME_MODULES}
    own = [name for name, file in files.items() if file.is_file() and flaw(str(file)) == _NO_CHOOSE]
    if not (folder / "model" / "board.py").exists():
        own += [name for name in GAME_MODULES if (folder / name / "__init__.py").is_file()]
    if own and folder.resolve() != ROOT:
        for name in ("model.coach", "turtle2048"):  # the last chance for these to import ours
            with suppress(ImportError):
                import_module(name)
        close_game_folder()
        for name in own:
            sys.modules.pop(name, None)


def _ready_numpy(wanted: bool, dice: float) -> None:
    """Seed numpy, and let it pick from a list of directions, which it reads with `str`."""
    if wanted:
        with suppress(ImportError):
            from numpy import random as numpy_random  # type: ignore[import-not-found, unused-ignore]

            numpy_random.seed(int(dice * 2**32))
            Direction.__str__ = str.__str__  # type: ignore[method-assign]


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
