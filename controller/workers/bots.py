"""A bot is a function from a board to a direction. Four are built in, and others come in files."""

import os
import random
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from importlib import import_module
from pathlib import Path

from controller.errors import BotError, UsageError
from controller.workers import ROOT, loading
from controller.workers.loading import GAME_MODULES, compile_file, describe, shortened
from model.board import Board, Direction

Bot = Callable[[Board], Direction]
"""Returns a legal move, or raises `BotError`."""

BUILT_IN = ("random", "greedy", "steady", "coach")
"""The names of the bots that come with the game."""

MEMORY_LIMIT_MB = 1024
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


def check_file(name: str) -> str:
    """Say what is wrong with a bot's source, or return "". Raises `UsageError` if it is missing."""
    path = Path(name)
    if name in BUILT_IN:
        return ""
    if not os.path.isfile(path):
        raise UsageError(f"{name}: no such file (the built-in bots are {', '.join(BUILT_IN)})")
    try:
        return "" if "choose" in compile_file(path).co_names else _NO_CHOOSE
    except (OSError, SyntaxError) as error:
        return describe(error, path)
    except (ValueError, RecursionError, MemoryError) as error:  # or code nested too deeply
        return f"cannot be read: {error}"


def load(name: str, seed: int | None = None, twos_only: bool = False) -> Bot:
    """Load a bot. Each worker loads only one. Raises `BotError`.

    With a seed, the bot's random numbers repeat from run to run. They do not reveal the new tiles.
    """
    bot_seed = random.Random(None if seed is None else f"bot:{seed}").random()
    random.seed(bot_seed)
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
        _prepare_numpy("numpy" in loading.read_source(path), bot_seed)
        module = loading.new_module(path, "student_bot")
        exec(code, vars(module))
        _prepare_numpy("numpy" in sys.modules, bot_seed)
    except (Exception, SystemExit) as error:
        raise BotError(describe(error, path)) from error
    choose = getattr(module, "choose", None)
    if not callable(choose):
        raise BotError(_NO_CHOOSE)
    return partial(_ask, choose, path)


def _prefer_own_modules(folder: Path) -> None:
    """If the bot has its own helper module with a name such as `model`, let it import that."""
    files = filter(Path.is_file, (folder / f"{name}.py" for name in GAME_MODULES))
    own = [file.stem for file in files if check_file(str(file)) == _NO_CHOOSE]  # not another bot
    if not (folder / "model" / "board.py").exists():
        own += [name for name in GAME_MODULES if (folder / name / "__init__.py").is_file()]
    if own and folder.resolve() != ROOT:
        for name in ("model.coach", "turtle2048"):  # import these while `model` is still ours
            with suppress(ImportError):
                import_module(name)
        loading.remove_game_from_path()
        for name in own:
            sys.modules.pop(name, None)


def _prepare_numpy(wanted: bool, bot_seed: float) -> None:
    """Seed NumPy, and let `numpy.random.choice` pick a direction, which it turns into text."""
    if wanted:
        with suppress(ImportError):
            from numpy import random as numpy_random  # type: ignore[import-not-found, unused-ignore]

            numpy_random.seed(int(bot_seed * 2**32))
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
