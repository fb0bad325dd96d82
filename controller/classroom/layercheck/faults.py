"""Put into words the way in which a game ended, and tell whose fault that was."""

import os
import traceback
from pathlib import Path

from . import clock, hooks
from .limits import EndlessLoop, Stop
from .pretend.desktop import ARROWS, CLOSE, TclError
from .recorder import Recorder
from .source import Source

LONGEST_MESSAGE = 150

MUST_PLAY_ON = ["", "n", *ARROWS]
"""The keys after which the game must still be running. "" stands for its start."""

OLD_KEYS = [*MUST_PLAY_ON, "q", CLOSE]


def describe_the_end(error: BaseException | None, recorder: Recorder) -> str:
    """Say how a game ended, or return "" if that was in order. `error` is what it raised."""
    key = recorder.step.key
    if isinstance(error, EndlessLoop):
        return f"{recorder.stack[-1]}, seems to be in an endless loop {when(key)}."
    if isinstance(error, Exception):
        return f"The game crashes {when(key)}: {describe(error, recorder.source)}."
    if isinstance(error, Stop) or key not in MUST_PLAY_ON:
        return ""
    reason = f": {error}" if isinstance(error, SystemExit) and error.code else ""
    return f"The game ends {when(key)}{reason}."


def excuse_for(error: BaseException | None, key: str) -> str:
    """Return a reason why the end of a game may be no fault of the student's, or ""."""
    if isinstance(error, EndlessLoop) and key not in OLD_KEYS:
        return "a new key may only be slow"
    if isinstance(error, PermissionError):
        return "a real game may be allowed to do that"
    if isinstance(error, Exception) and is_the_check_s_own(error):
        return "the check cannot follow this design"
    return ""


def when(key: str) -> str:
    """Return the words for the step of a key."""
    if key == CLOSE:
        return "when its window was closed"
    return f"on the key {key}" if key else "before its first key"


def is_the_check_s_own(error: Exception) -> bool:
    """Tell whether an error comes from this package, which has met a design it cannot follow."""
    if isinstance(error, TclError):
        return False
    if "Pretend" in str(error):  # it names a class of the stand-in for tkinter
        return True
    calls = traceback.extract_tb(error.__traceback__)
    if any(call.name == "next_key" for call in calls):
        return True
    go_betweens = (hooks.__file__, clock.__file__)  # these only pass the project's calls on
    files = [call.filename for call in calls if call.filename not in go_betweens]
    return Path(files[-1]).is_relative_to(Path(__file__).parent)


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
