"""Judge the way in which a game ended: was it a crash, and whose?"""

import os
import traceback
from pathlib import Path

from .limits import EndlessLoop, Stop
from .pretend.desktop import ARROWS, CLOSE, TclError
from .recorder import Recorder
from .report import Findings
from .source import Source

LONGEST_MESSAGE = 150


def judge_the_end(error: BaseException | None, recorder: Recorder, found: Findings) -> None:
    """Note a fault, if the game should not have ended as it did. `error` is what it raised."""
    key = recorder.step.key
    must_play_on = key in ("", "n", *ARROWS)
    if isinstance(error, EndlessLoop):
        what = f"seems to be in an endless loop {when(key)}"
        if must_play_on or key in ("q", CLOSE):
            found.fault(f"{recorder.stack[-1]}, {what}.")
        else:
            found.remark(recorder.stack[-1], what)
    elif isinstance(error, Exception) and is_the_check_s_own(error):
        found.give_up(error)
    elif isinstance(error, Stop) or found.faults:
        return
    elif isinstance(error, Exception):
        found.fault(f"The game crashes {when(key)}: {describe(error, recorder.source)}.")
    elif must_play_on:
        reason = f": {error}" if isinstance(error, SystemExit) and error.code else ""
        found.fault(f"The game ends {when(key)}{reason}.")


def when(key: str) -> str:
    """Return the words for the step of a key."""
    if key == CLOSE:
        return "when its window was closed"
    return f"on the key {key}" if key else "before its first key"


def is_the_check_s_own(error: Exception) -> bool:
    """Tell whether an error comes from this package, which has met a design it cannot follow."""
    if isinstance(error, TclError):
        return False
    calls = traceback.extract_tb(error.__traceback__)
    was_raised_here = Path(calls[-1].filename).is_relative_to(Path(__file__).parent)
    return was_raised_here or any(call.name == "next_key" for call in calls)


def describe(error: BaseException, source: Source) -> str:
    """Return an error, and the last two lines of the project that led to it."""
    calls = [(call.filename, call.lineno) for call in traceback.extract_tb(error.__traceback__)]
    message = str(error)
    if isinstance(error, SyntaxError) and error.filename:
        calls, message = [(error.filename, error.lineno)], error.msg
    message = message.replace(str(source.folder) + os.sep, "")
    message = " ".join(message.split())[:LONGEST_MESSAGE]
    places = []
    for path, number in reversed(calls):
        if file := source.name_of(path):
            places.append(f"{file}, line {number}")
    where = f" ({', called from '.join(places[:2])})" if places else ""
    return f"{type(error).__name__}: {message}{where}"
