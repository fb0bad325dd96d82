"""The worker's side of a bot: load it, and answer each board with its move.

A bot is a function from a board to a direction. Four are built in, and others come in files.
"""

import __future__

import ast
import io
import random
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from importlib import import_module
from pathlib import Path

from controller.errors import BotError
from controller.workers import loading
from controller.workers.audit import RefusedError
from controller.workers.child import ParentPipe
from controller.workers.loading import GAME_MODULES, compile_file, describe, shortened
from controller.workers.repeatable import seed_everything
from model.board import Board, Direction

Bot = Callable[[Board], Direction]
"""Returns a direction, or raises `BotError`."""

BUILT_IN = ("random", "greedy", "steady", "coach")
"""The names of the bots that come with the game."""

MAX_PRINTED = 20_000
"""The most characters of a watched bot's output that are shown for one move."""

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


def problem_with(path: Path) -> str:
    """Say what is wrong with a bot's source, without running it, or return ""."""
    try:
        names = compile_file(path).co_names
        return "" if "choose" in names else _NO_CHOOSE
    except (OSError, SyntaxError) as error:
        return describe(error, path)
    except (ValueError, RecursionError, MemoryError) as error:  # or code nested too deeply
        return f"cannot be read: {error}"


def answer_boards(
    name: str, seed: float, twos_only: bool, watched: bool, parent: ParentPipe
) -> None:
    """Load a bot, and answer each board with a direction, or with what went wrong."""
    output = _OutputToParent(parent)
    if watched:
        sys.stdout = sys.stderr = output
    try:
        bot = _load(name, seed, twos_only)
    except BotError as error:
        parent.send("error", str(error))
        return
    parent.send("ready")
    while True:
        board = parent.receive()
        output.characters_left = MAX_PRINTED
        try:
            parent.send("move", bot(board).value)
        except BotError as error:
            parent.send("error", str(error))


class _OutputToParent(io.TextIOBase):
    """Sends the bot's output to the parent, because IDLE shows only what the parent prints."""

    def __init__(self, parent: ParentPipe) -> None:
        self._parent = parent
        self.characters_left = MAX_PRINTED

    def write(self, text: str) -> int:
        if self.characters_left > 0:
            self._parent.send("print", text[: self.characters_left])
        self.characters_left -= len(text)
        return len(text)


def _load(name: str, seed: float, twos_only: bool) -> Bot:
    """Load a built-in bot, or a file in the working folder. Raises `BotError`."""
    seed_everything(seed)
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
        choose = _run_file(path, seed).get("choose")
    except (Exception, SystemExit) as error:
        raise BotError(describe(error, path)) from error
    if not callable(choose):
        raise BotError(_NO_CHOOSE)
    return partial(_ask, choose, path)


def _run_file(path: Path, seed: float) -> dict[str, object]:
    """Run a bot's file, and return what it defined. A statement that is refused is skipped."""
    source = loading.read_source(path)
    lazy_annotations = compile_file(path).co_flags & __future__.annotations.compiler_flag
    _prefer_own_modules(path.parent)
    _prepare_numpy("numpy" in source, seed)
    names = vars(loading.new_module(path, "student_bot"))
    for statement in ast.parse(source).body:
        module = ast.Module([statement], type_ignores=[])
        with suppress(RefusedError):
            code = compile(module, str(path), "exec", lazy_annotations)
            exec(code, names)
    _prepare_numpy("numpy" in sys.modules, seed)
    return names


def _prefer_own_modules(folder: Path) -> None:
    """If the bot has its own helper module with a name such as `model`, let it import that."""
    if (folder / "model" / "board.py").exists():  # the bot lies in a copy of the game
        return
    paths = [folder / f"{name}.py" for name in GAME_MODULES]
    files = [path for path in paths if path.is_file()]
    own = [file.stem for file in files if problem_with(file) == _NO_CHOOSE]  # not another bot
    own += [name for name in GAME_MODULES if (folder / name / "__init__.py").is_file()]
    if own:
        for name in ("model.coach", "turtle2048"):  # import these while `model` is still ours
            with suppress(ImportError):
                import_module(name)
        loading.remove_game_from_path()
        for name in own:
            sys.modules.pop(name, None)


def _prepare_numpy(wanted: bool, seed: float) -> None:
    """Seed NumPy, and let `numpy.random.choice` pick a direction, which it turns into text."""
    if wanted:
        with suppress(ImportError):
            from numpy import random as numpy_random  # type: ignore[import-not-found, unused-ignore]

            numpy_random.seed(int(seed * 2**32))
            Direction.__str__ = str.__str__  # type: ignore[method-assign]


def _ask(choose: Callable[[Board], object], path: Path, board: Board) -> Direction:
    try:
        answer = choose(board)
    except (Exception, SystemExit) as error:
        raise BotError(describe(error, path)) from error
    try:
        name = answer.strip().lower() if isinstance(answer, str) else answer
        return Direction(name)
    except ValueError:
        raise BotError(f"returned {shortened(repr(answer))}, which is not a direction") from None
