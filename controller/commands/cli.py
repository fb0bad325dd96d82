"""The command line: read the arguments, run the command, and report what goes wrong."""

import argparse
import errno
import importlib
import io
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NoReturn

from controller.commands import VERSION
from controller.commands.options import add_seed, add_size
from controller.errors import UsageError
from model.standard.game import SIZES as SAVED_SIZES
from model.words import printable
from view.pages.theme import THEMES

_FOR_PLAYERS = {
    "play": "commands.launch",
    "replay": "commands.launch",
    "review": "commands.review",
    "scores": "commands.scores",
    "export": "commands.scores",
}
_FOR_TEACHERS = {
    "starter": "classroom.starter",
    "autograder": "classroom.autograder",
    "check": "classroom.check",
    "arena": "classroom.arena",
}

COMMANDS = _FOR_PLAYERS | {"trace": "commands.trace"} | _FOR_TEACHERS
"""For each command, the controller's module that has a function with the command's name."""

STUDENT_COMMANDS = _FOR_PLAYERS | {"check": "exercise.self_check"}
"""The same, for the copy of the game in the rules handout."""

_CONTROLLER = Path(__file__).parents[1]


def main(arguments: list[str], play_basic: Callable[[], int]) -> int:
    """Run a command for `main.py`, and return its exit status."""
    try:
        return run(arguments)
    except KeyboardInterrupt:
        print()
        return 130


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
    command = arguments[0] if arguments else "play"
    if student_copy and command in COMMANDS and command not in STUDENT_COMMANDS:
        raise UsageError(f"this is a student's copy: run {command} from the full game")
    options = argparse.Namespace(command=None, saving=not student_copy)
    return _parser(bool(arguments), student_copy).parse_args(arguments, options)


def _dispatch(options: argparse.Namespace, student_copy: bool) -> int:
    """Import a command only when it is wanted, which keeps the start of play quick."""
    if options.basic:  # `main.py` handles it when it is the only argument
        raise UsageError("--basic goes alone, or after starter DIR")
    command = options.command or "play"
    module = (STUDENT_COMMANDS if student_copy else COMMANDS)[command]
    function = getattr(importlib.import_module(f"controller.{module}"), command)
    return int(function(options))


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UsageError(f"{message} (see {self.prog} --help)")


def _parser(with_commands: bool, student_copy: bool) -> argparse.ArgumentParser:
    """Build the parser. Adding the commands is slow, so a start with no arguments skips them."""
    script = Path(sys.argv[0]).name == "main.py"
    parser = _Parser(
        prog="python main.py" if script else "turtle2048",
        description="2048, drawn with turtle. With no command, play.",
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="version", version=f"turtle2048 {VERSION}")
    parser.add_argument("--basic", action="store_true", help="play the small teaching game alone")
    add_size(parser, "the board's size, instead of being asked", None)
    add_seed(parser, "start the game with this number", None)
    parser.add_argument("--target", type=int, metavar="T", help="the tile that wins")
    parser.add_argument("--twos-only", action="store_true", help="never spawn a 4")
    parser.add_argument("--board", type=Path, metavar="FILE", help="start from a position")
    parser.add_argument("--bot", metavar="FILE", help="watch a bot play a new game")
    _add_display_options(parser, None)
    if with_commands:
        _add_commands(parser.add_subparsers(dest="command", metavar="COMMAND"), student_copy)
    return parser


def _add_commands(commands: "argparse._SubParsersAction[_Parser]", student_copy: bool) -> None:
    def command(name: str, purpose: str) -> argparse.ArgumentParser:
        return commands.add_parser(
            name, help=purpose, description=f"{purpose[0].upper()}{purpose[1:]}."
        )

    keep = argparse.SUPPRESS  # what was given before the command's name still holds
    export = "export", "print the latest game as a record"
    for parser in (command("scores", "print the rankings"), command(*export)):
        add_size(parser, "only this size", keep, SAVED_SIZES)
    replay = command("replay", "step through a record")
    _add_display_options(replay, keep)
    for parser in (replay, command("review", "print the coach's review of a record")):
        kinds = "a record, or a game from 2048Verse or andstatus/game2048"
        parser.add_argument("file", type=Path, metavar="FILE", help=kinds)
    if not student_copy:
        trace = command("trace", "play the core, and print the calls that each key causes")
        trace.add_argument("folder", nargs="?", type=Path, metavar="FOLDER", help="your own copy")
        add_size(trace, "the board's size, instead of being asked", keep)
        add_seed(trace, "play the same game each time", keep)
    folder = "exercise" if student_copy else "classroom"
    if (_CONTROLLER / folder / "options.py").exists():  # the game plays without that folder
        importlib.import_module(f"controller.{folder}.options").add_commands(command)


def _add_display_options(parser: argparse.ArgumentParser, default: str | None) -> None:
    add, themes = parser.add_argument, " or ".join(THEMES)
    add("--text", action="store_true", default=default, help="use the terminal, not a window")
    add("--theme", type=str.lower, choices=THEMES, default=default, metavar="NAME", help=themes)
    add("--no-animation", action="store_true", default=default, help="tiles jump, not slide")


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
