"""The `trace` command: play the core, and print the calls that each key causes."""

import builtins
import importlib
import inspect
import os
import random
import runpy
import sys
from argparse import Namespace
from collections import Counter
from pathlib import Path
from traceback import TracebackException
from types import FrameType
from typing import Any

from controller.errors import UsageError
from controller.workers import ROOT
from view.terminal.trace import MOST_REPEATS, Call, is_detail

LOOKING_AHEAD = ("legal_moves", "stuck", "status")
"""These try moves that are never played, so the calls inside them are not shown."""

_GAME_MODULES = ("main", "utils", "model", "view", "controller")
_LAYOUT = "main.py, controller/game.py, and folders for the model and the view"


def trace(options: Namespace) -> int:
    """Run a folder's `main.py` under a `Tracer`, with that folder's modules in place of ours."""
    folder = Path(os.path.realpath(options.folder or ROOT))
    rules_only = os.path.exists(folder / "game" / "utils.py")  # the rules handout
    if not os.path.isdir(folder):
        raise UsageError(f"{options.folder}: no such folder")
    for name in ["utils.py"] if rules_only else ["main.py", "controller/game.py"]:
        if not os.path.isfile(folder / name):
            expected = f"trace expects the layout of this game, or of its tutorial: {_LAYOUT}"
            raise UsageError(f"{options.folder} has no {name}. {expected}")
    _import_from(folder)
    sys.argv[1:] = ["--basic"]
    try:
        if rules_only:  # our own core plays, and finds the student's utils.py already imported
            importlib.import_module("utils")
            sys.path.insert(0, str(ROOT))
        _fix_the_game(options.seed, options.size)
        tracer = Tracer([folder, ROOT] if rules_only else [folder], show_rules=rules_only)
        sys.setprofile(tracer.notice)
        runpy.run_path(os.path.join(sys.path[0], "main.py"), run_name="__main__")
    except (BrokenPipeError, UsageError):  # these are not mistakes in the student's code
        raise
    except Exception as error:
        _print_traceback(error)
        return 1
    finally:
        sys.setprofile(None)
    if not tracer.has_started:
        expected = "trace follows a game whose view gives each key from a method next_event()"
        print(f"Nothing was traced: {expected}.", file=sys.stderr)
    return 0


def _import_from(folder: Path) -> None:
    """Forget our own modules, so that `import` finds those in a folder."""
    for name in list(sys.modules):
        if name.partition(".")[0] in _GAME_MODULES:
            del sys.modules[name]
    others = [path for path in sys.path if Path(path).resolve() != ROOT]
    sys.path[:] = [str(folder), *others]


def _print_traceback(error: Exception) -> None:
    """Print an error as Python would, without the calls that only started the student's code."""
    report = TracebackException.from_exception(error)
    ours = (__file__, runpy.__file__, importlib.__file__, "<frozen")
    report.stack[:] = [call for call in report.stack if not call.filename.startswith(ours)]
    print("".join(report.format()), end="", file=sys.stderr)


def _fix_the_game(seed: int | None, size: int | None) -> None:
    """Make the game use this seed and size, although a student's `main.py` takes no options."""
    if seed is not None:
        random.seed(seed)  # so that the games after a restart repeat too
        _force_argument("model.match", "Match", "seed", seed)
    if size is not None:
        _force_argument("model.rules", "Rules", "size", size)
        usual_input = builtins.input

        def answer_the_size(prompt: object = "", /) -> str:
            caller = sys._getframe(1).f_code.co_name
            if caller != "ask_size":
                return usual_input(prompt)
            builtins.input = usual_input  # if the game refuses that size, the player is asked
            return str(size)

        builtins.input = answer_the_size


def _force_argument(module: str, name: str, parameter: str, value: int) -> None:
    """Change a class so that every instance is made with `value` for one parameter."""
    path = module.replace(".", "/") + ".py"
    if not os.path.isfile(os.path.join(sys.path[0], path)):
        raise UsageError(f"--{parameter} cannot be used: it expects a class {name} in {path}")
    changed: Any = getattr(importlib.import_module(module), name, object)
    usual_init = changed.__init__
    if parameter not in inspect.signature(usual_init).parameters:
        raise UsageError(f"--{parameter} cannot be used: this game's {name} takes no {parameter}")

    def init(*arguments: Any, **keywords: Any) -> None:
        call = inspect.signature(usual_init).bind_partial(*arguments, **keywords)
        call.arguments[parameter] = value
        usual_init(*call.args, **call.kwargs)

    changed.__init__ = init


class Tracer:
    """Prints the calls to the functions in some folders, from the first `next_event` onwards.

    A line ends with what its call returned, so it is held back until the outermost call ends.
    The calls to `utils.py` are shown only if `show_rules` is true.
    """

    def __init__(self, folders: list[Path], show_rules: bool) -> None:
        self.prefixes = [os.path.join(folder, "") for folder in folders]
        self.show_rules = show_rules
        self.has_started = False  # true from the first `next_event`
        self.running: dict[FrameType, Call] = {}  # the unfinished calls, outermost first
        self.unprinted: list[Call] = []
        self.repeats: Counter[str] = Counter()  # the calls to each function for this key

    def notice(self, frame: FrameType, event: str, result: object) -> None:
        """Python calls this whenever a function starts or returns."""
        if event == "call" and (file := self._file(frame.f_code.co_filename)):
            self._started(frame, file)
        elif event == "return" and frame in self.running:
            call = self.running.pop(frame)
            call.record_result(result)
            if frame.f_code.co_name == "next_event" and result is not None:
                self.unprinted.append(call)
            if self._depth() == 0:
                while self.unprinted:
                    print(self.unprinted.pop(0), flush=True)

    def _file(self, path: str) -> Path | None:
        """Return a file's path inside the traced folders, or None if it is not in one."""
        for prefix in self.prefixes:
            if path.startswith(prefix) and path != __file__:
                return Path(path.removeprefix(prefix))
        return None

    def _depth(self) -> int:
        """Count the unfinished calls. `next_event` is printed last, so nothing goes under it."""
        return sum(frame.f_code.co_name != "next_event" for frame in self.running)

    def _started(self, frame: FrameType, file: Path) -> None:
        name = frame.f_code.co_name
        looking_ahead = any(call.f_code.co_name in LOOKING_AHEAD for call in self.running)
        if name == "next_event" and not self.running:
            self.has_started = True
            self.repeats.clear()
            print(flush=True)
        elif not self.has_started or looking_ahead or is_detail(file, name, self.show_rules):
            return
        names, _, _, values = inspect.getargvalues(frame)
        arguments = {key: values.get(key) for key in names}
        call = Call(file, self._depth(), name, arguments)
        self.running[frame] = call
        function = f"{file}:{name}"
        self.repeats[function] += 1
        too_often = self.repeats[function] > MOST_REPEATS
        if name not in ("next_event", *LOOKING_AHEAD) and not too_often:
            self.unprinted.append(call)
