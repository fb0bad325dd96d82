"""The command line: read the arguments, run the command, and report what goes wrong."""

import argparse
import errno
import importlib
import io
import os
import re
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NoReturn

from controller.commands import VERSION
from controller.errors import UsageError
from model.files.text import LONGEST_SEED, excerpt, printable
from model.rules import SIZES
from model.standard.game import SIZES as SAVED_SIZES
from view.pages.theme import THEMES

_FOR_PLAYERS = {"play": "launch", "replay": "launch", "review": "review"}
_FOR_PLAYERS |= {"scores": "scores", "export": "scores"}
_FOR_TEACHERS = ("trace", "starter", "autograder", "check", "arena")

COMMANDS = _FOR_PLAYERS | {name: name for name in _FOR_TEACHERS}
"""For each command, the module of this folder that has a function with the command's name."""

STUDENT_COMMANDS = _FOR_PLAYERS | {"check": "self_check"}
"""The same, for the copy of the game in the rules handout."""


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
    options = argparse.Namespace(command=None, saving=not student_copy)
    return _parser(with_commands=bool(arguments)).parse_args(arguments, options)


def _dispatch(options: argparse.Namespace, student_copy: bool) -> int:
    """Import a command only when it is wanted, which keeps the start of play quick."""
    if options.basic:  # `main.py` handles it when it is the only argument
        raise UsageError("--basic goes alone, or after starter DIR")
    command = options.command or "play"
    module = (STUDENT_COMMANDS if student_copy else COMMANDS).get(command)
    if module is None:
        raise UsageError(f"this is a student's copy: run {command} from the full game")
    function = getattr(importlib.import_module(f"controller.commands.{module}"), command)
    return int(function(options))


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UsageError(f"{message} (see {self.prog} --help)")


def _parser(with_commands: bool) -> argparse.ArgumentParser:
    """Build the parser. Adding the commands is slow, so a start with no arguments skips them."""
    script = Path(sys.argv[0]).name == "main.py"
    parser = _Parser(
        prog="python main.py" if script else "turtle2048",
        description="2048, drawn with turtle. With no command, play.",
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="version", version=f"turtle2048 {VERSION}")
    parser.add_argument("--basic", action="store_true", help="play the small teaching game alone")
    _add_size(parser, "the board's size, instead of being asked", None)
    _add_seed(parser, "start the game with this number", None)
    parser.add_argument("--target", type=int, metavar="T", help="the tile that wins")
    parser.add_argument("--twos-only", action="store_true", help="never spawn a 4")
    parser.add_argument("--board", type=Path, metavar="FILE", help="start from a position")
    parser.add_argument("--bot", metavar="FILE", help="watch a bot play a new game")
    _add_display_options(parser, None)
    if with_commands:
        _add_commands(parser.add_subparsers(dest="command", metavar="COMMAND"))
    return parser


def _add_commands(commands: "argparse._SubParsersAction[_Parser]") -> None:
    def command(name: str, purpose: str) -> argparse.ArgumentParser:
        return commands.add_parser(
            name, help=purpose, description=f"{purpose[0].upper()}{purpose[1:]}."
        )

    keep = argparse.SUPPRESS  # what was given before the command's name still holds
    export = "export", "print the latest game as a record"
    for parser in (command("scores", "print the rankings"), command(*export)):
        _add_size(parser, "only this size", keep, SAVED_SIZES)
    replay = command("replay", "step through a record")
    _add_display_options(replay, keep)
    for parser in (replay, command("review", "print the coach's review of a record")):
        kinds = "a record, or a game from 2048Verse or andstatus/game2048"
        parser.add_argument("file", type=Path, metavar="FILE", help=kinds)
    trace = command("trace", "play the core, and print the calls that each key causes")
    trace.add_argument("folder", nargs="?", type=Path, metavar="FOLDER", help="your own copy")
    _add_size(trace, "the board's size, instead of being asked", keep)
    _add_seed(trace, "play the same game each time", keep)
    _add_starter(command("starter", "write the handout for an assignment"))
    _add_check(command("check", "mark each student's work, by running it"))
    _add_autograder(command("autograder", "write an autograder for Gradescope"))
    _add_arena(command("arena", "compare bots on the same games, by running them"))


def _add_starter(starter: argparse.ArgumentParser) -> None:
    starter.add_argument("folder", type=Path, metavar="DIR", help="a new or empty folder")
    add = starter.add_mutually_exclusive_group().add_argument
    add("--basic", action="store_true", dest="core", help="add features, not write the rules")
    add("--tests", action="store_true", help="write tests, not the rules")


def _add_check(check: argparse.ArgumentParser) -> None:
    add = check.add_argument
    add("paths", nargs="*", metavar="PATH", help="a download or a folder (default: this copy)")
    _add_assignment(check)
    add("--csv", type=Path, metavar="FILE", help="write a row for each student")
    add("--feedback", type=Path, metavar="FILE.zip", help="write each student's report")
    add("--gradebook", type=Path, metavar="FILE", help="make --csv a copy of this, with the marks")
    add("--column", metavar="NAME", help="the gradebook's column, if it has several")


def _add_autograder(autograder: argparse.ArgumentParser) -> None:
    autograder.add_argument("file", type=Path, metavar="FILE.zip", help="the zip to write")
    _add_assignment(autograder)


def _add_assignment(parser: argparse.ArgumentParser) -> None:
    add = parser.add_mutually_exclusive_group().add_argument
    add("--tests", action="store_true", help="mark test_utils.py, not utils.py")
    ours = Path(__file__).resolve().parents[2] / "tests" / "feature"
    add("--feature", action="store_const", const=ours, dest="suite", help="mark the three features")
    add("--suite", type=Path, metavar="FOLDER", help="mark by your own pytest files")
    add("--sizes", type=_sizes, metavar="N[-M]", help="mark utils.py on these sizes only")
    _add_seed(parser, "decides the fresh cases (default 1)", argparse.SUPPRESS)


def _sizes(text: str) -> range:
    match = re.fullmatch(r"([4-8])(?:-([4-8]))?", text)
    if not match or match[1] > (match[2] or match[1]):
        raise argparse.ArgumentTypeError(f"{excerpt(text)} is not like 4 or 4-8, from 4 to 8")
    return range(int(match[1]), int(match[2] or match[1]) + 1)


def _add_arena(arena: argparse.ArgumentParser) -> None:
    add = arena.add_argument
    kinds = "a file, a download, random, greedy, steady or coach"
    add("bots", nargs="+", metavar="BOT", help=kinds)
    add("--games", type=int, default=20, metavar="N", help="games for each bot (default 20)")
    _add_size(arena, "the board's size (default 4)", argparse.SUPPRESS)
    _add_seed(arena, "the first game's seed (default 1)", argparse.SUPPRESS)
    add("--time-limit", type=float, default=2, metavar="SECONDS", help="for a move (default 2)")
    add("--csv", type=Path, metavar="FILE", help="write a row for each game")


def _add_size(
    parser: argparse.ArgumentParser, purpose: str, default: str | None, sizes: Sequence[int] = SIZES
) -> None:
    parser.add_argument(
        "--size", type=int, choices=sizes, default=default, metavar="N", help=purpose
    )


def _add_seed(parser: argparse.ArgumentParser, purpose: str, default: str | None) -> None:
    parser.add_argument("--seed", type=_seed, default=default, metavar="S", help=purpose)


def _seed(text: str) -> int:
    try:
        if len(text.lstrip("+-")) < LONGEST_SEED:  # the arena counts on from it, so leave room
            return int(text)
    except ValueError:
        raise argparse.ArgumentTypeError(f"{excerpt(text)} is not a whole number") from None
    raise argparse.ArgumentTypeError(f"a seed may have at most {LONGEST_SEED - 1:,} digits")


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
