"""The command line: read the arguments, run the command, and report what goes wrong."""

import argparse
import errno
import importlib
import io
import os
import sys
from collections.abc import Callable
from contextlib import suppress

from controller.edits.changes import in_words, unfollowed_edits
from controller.errors import UsageError
from model.words import printable

_FOR_PLAYERS = {
    "play": "commands.launch",
    "replay": "commands.launch",
    "review": "commands.review",
    "scores": "commands.scores",
    "export": "commands.scores",
}
_FOR_TEACHERS = {
    "assignment": "classroom.starter",
    "starter": "classroom.starter",
    "autograder": "classroom.autograder",
    "check": "classroom.check",
    "arena": "classroom.arena",
}

COMMANDS = _FOR_PLAYERS | {"trace": "commands.trace"} | _FOR_TEACHERS
"""For each command, the controller's module that has a function with the command's name."""

STUDENT_COMMANDS = _FOR_PLAYERS | {"check": "exercise.self_check"}
"""The same, for the copy of the game in the rules handout."""


def main(arguments: list[str], play_basic: Callable[[], int]) -> int:
    """Run a command for `main.py`, and return its exit status.

    With no arguments, an edit that the full game cannot follow makes it call `play_basic` instead.
    """
    try:
        unfollowed = [] if arguments else unfollowed_edits()
        if not unfollowed:
            return run(arguments)
        reason = f"cannot follow {in_words(unfollowed)}. To play the full game, add --full"
    except KeyboardInterrupt:
        print()
        return 130
    except Exception as error:
        from controller.edits.failures import blame_on_an_edit

        reason = blame_on_an_edit(error)
        if not reason:
            raise
    if arguments:
        print(f"turtle2048: the full game {reason}. Play with --basic.", file=sys.stderr)
        return 2
    print(f"Playing the basic game, because the full game {reason}.")
    return play_basic()


def run(arguments: list[str], student_copy: bool = False) -> int:
    """Run a command, and return its exit status.

    A student's copy has none of the teacher's tools. Its rules may be wrong, so it saves no game.
    """
    _prepare_streams()
    options = argparse.Namespace(command=None)
    try:
        options = parse(arguments, student_copy)
        status = _dispatch(options, student_copy)
        sys.stdout.flush()
    except UsageError as error:
        lines = map(printable, str(error).split("\n"))
        print("turtle2048: " + "\n".join(lines), file=sys.stderr)
        return 2
    except OSError as error:  # printing failed: each command reports errors with its own files
        if error.filename and options.command is None:
            raise  # it is from a student's change to the core, so show them the traceback
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # or Python would complain again as it exits
        if error.errno in (errno.EPIPE, errno.EINVAL):  # a closed pipe; Windows gives the second
            return 0  # a reader such as `head` has seen enough
        print(f"turtle2048: {error.strerror or error}", file=sys.stderr)
        return 2
    return status


def parse(arguments: list[str], student_copy: bool = False) -> argparse.Namespace:
    """Return the command and the options that some arguments give. Raises `UsageError`."""
    # This imports the core's view, which must wait until `main` has looked for edits to it.
    from controller.commands.parser import build_parser

    command = arguments[0] if arguments else "play"
    if student_copy and command in COMMANDS and command not in STUDENT_COMMANDS:
        raise UsageError(f"this is a student's copy: run {command} from the full game")
    options = argparse.Namespace(command=None, saving=not student_copy)
    return build_parser(bool(arguments), student_copy).parse_args(arguments, options)


def _dispatch(options: argparse.Namespace, student_copy: bool) -> int:
    """Import a command only when it is wanted, which keeps the start of play quick."""
    if options.basic:  # `main.py` handles it when it is the only argument
        raise UsageError("--basic goes alone, or after starter DIR")
    command = options.command or "play"
    module = (STUDENT_COMMANDS if student_copy else COMMANDS)[command]
    function = getattr(importlib.import_module(f"controller.{module}"), command)
    return int(function(options))


def _prepare_streams() -> None:
    """Make the standard streams accept any character, and replace any that are missing."""
    for name in ("stdin", "stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:  # started from an icon, or with the stream closed
            setattr(sys, name, io.StringIO())
        elif isinstance(stream, io.TextIOWrapper):
            # Windows gives a pipe or a file its local code page, which lacks most letters.
            narrow = sys.platform == "win32" and not os.environ.get("PYTHONIOENCODING")
            with suppress(io.UnsupportedOperation):  # a student's input() has already read from it
                stream.reconfigure(encoding="utf-8" if narrow else None, errors="replace")
