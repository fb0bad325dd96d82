"""The `trace` command: play the core, and print the calls that each key causes."""

import inspect
import os
import runpy
import sys
import traceback
from argparse import Namespace
from collections import Counter
from pathlib import Path
from types import FrameType

from controller.errors import UsageError
from controller.workers import ROOT
from view.reports.trace import MOST_REPEATS, call_line, describe, is_detail

LOOKING_AHEAD = ("legal_moves", "stuck", "status")
"""These try moves that are never played, so no call is shown until they return."""


def trace(options: Namespace) -> int:
    """Run a folder's `main.py` under a `Tracer`, with that folder's modules in place of ours."""
    folder = Path(os.path.realpath(options.folder or ROOT))
    for name in ("main.py", "controller/game.py"):
        if not os.path.isfile(folder / name):
            raise UsageError(f"{options.folder} has no {name}: name the folder of an MVC game")
    for name in list(sys.modules):
        if name.partition(".")[0] in ("main", "utils", "model", "view", "controller"):
            del sys.modules[name]
    sys.path[:] = [str(folder), *(path for path in sys.path if Path(path).resolve() != ROOT)]
    sys.argv[1:] = ["--basic"]
    sys.setprofile(Tracer(folder).notice)
    try:
        runpy.run_path(str(folder / "main.py"), run_name="__main__")
    except BrokenPipeError:  # nobody is reading the trace, which is no mistake of the student's
        raise
    except Exception as error:
        calls = traceback.extract_tb(error.__traceback__)
        theirs = [call for call in calls[1:] if "runpy" not in call.filename]
        traceback.print_exc(limit=-len(theirs))
        return 1
    finally:
        sys.setprofile(None)
    return 0


class Tracer:
    """Prints the calls to a folder's functions, from the game's first `next_event` onwards."""

    def __init__(self, folder: Path) -> None:
        self.prefix = os.path.join(folder, "")
        self.running: dict[FrameType, str] = {}  # each unfinished call and its line, in order
        self.repeats: Counter[str] = Counter()  # the calls for this key: none before the first

    def notice(self, frame: FrameType, event: str, result: object) -> None:
        """Python calls this whenever a function starts or returns."""
        if event == "call" and frame.f_code.co_filename.startswith(self.prefix):
            self._started(frame, Path(frame.f_code.co_filename.removeprefix(self.prefix)))
        elif event == "return" and frame in self.running:
            line = self.running.pop(frame)
            if frame.f_code.co_name == "next_event" and result is not None:
                print(f"{line} -> {describe(result)}", flush=True)

    def _started(self, frame: FrameType, file: Path) -> None:
        name = frame.f_code.co_name
        looking_ahead = any(call.f_code.co_name in LOOKING_AHEAD for call in self.running)
        if name == "next_event" and not self.running:
            self.repeats.clear()
            print(flush=True)
        elif not self.repeats or looking_ahead or is_detail(file, name):
            return
        names, _, _, values = inspect.getargvalues(frame)
        # `next_event` is printed only when it returns, so nothing is indented under it.
        depth = sum(call.f_code.co_name != "next_event" for call in self.running)
        line = call_line(file, depth, name, {key: values.get(key) for key in names})
        self.running[frame] = line
        self.repeats[f"{file}:{name}"] += 1
        too_often = self.repeats[f"{file}:{name}"] > MOST_REPEATS
        if name not in ("next_event", *LOOKING_AHEAD) and not too_often:
            print(line, flush=True)
