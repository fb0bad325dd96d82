"""The command line: read the arguments, run the command, and report what goes wrong."""

import argparse
import io
import os
import sys
from pathlib import Path
from typing import NoReturn

from controller.commands import VERSION
from controller.errors import UsageError
from model.rules import SIZES
from model.text import printable
from view.theme import THEMES


def run(arguments: list[str], saving: bool = True) -> int:
    """Run a command, and return its exit status. Without `saving`, no game is read or kept."""
    _ready_streams()
    try:
        options = _parser().parse_args(arguments, argparse.Namespace(saving=saving))
        status = _dispatch(options)
        sys.stdout.flush()
    except UsageError as error:
        lines = map(printable, str(error).split("\n"))
        print("turtle2048: " + "\n".join(lines), file=sys.stderr)
        return 2
    except OSError as error:  # the commands deal with their own files, so this is the output
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # or Python would complain again as it exits
        if isinstance(error, BrokenPipeError):  # a reader such as `head` has seen enough
            return 0
        print(f"turtle2048: {error.strerror or error}", file=sys.stderr)
        return 2
    return status


def _dispatch(options: argparse.Namespace) -> int:
    """Import a command only when it is wanted, which keeps the start of play quick."""
    if options.basic:  # alone, it never gets as far as this file
        raise UsageError("--basic takes no other option or command")
    if options.command in (None, "replay"):
        from controller.commands import launch

        return launch.replay(options) if options.command else launch.play(options)
    if options.command == "starter":
        from controller.classroom import starter

        return starter.command(options)
    if options.command == "check":
        from controller.classroom import grading

        return grading.command(options)
    if options.command == "arena":
        from controller.classroom import arena_report

        return arena_report.command(options)
    from controller.commands import reports

    report = {"scores": reports.scores, "export": reports.export, "review": reports.review}
    return report[options.command](options)


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UsageError(f"{message} (see {self.prog} --help)")


def _parser() -> argparse.ArgumentParser:
    script = Path(sys.argv[0]).name == "main.py"
    parser = _Parser(
        prog="python main.py" if script else "turtle2048",
        description="2048, drawn with turtle. With no command, play.",
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="version", version=f"turtle2048 {VERSION}")
    parser.add_argument("--basic", action="store_true", help="play the small teaching game alone")
    _add_size(parser, "the board's size, instead of being asked", None)
    parser.add_argument("--seed", type=int, metavar="S", help="start the game with this number")
    parser.add_argument("--target", type=int, default=2048, metavar="T", help="the tile that wins")
    parser.add_argument("--twos-only", action="store_true", help="never spawn a 4")
    parser.add_argument("--board", type=Path, metavar="FILE", help="start from a position")
    parser.add_argument("--bot", metavar="FILE", help="watch a bot play a new game")
    _add_looks(parser, None)
    _add_commands(parser.add_subparsers(dest="command", metavar="COMMAND"))
    return parser


def _add_commands(commands: "argparse._SubParsersAction[_Parser]") -> None:
    def command(name: str, purpose: str) -> argparse.ArgumentParser:
        return commands.add_parser(name, help=purpose, description=f"{purpose.capitalize()}.")

    keep = argparse.SUPPRESS  # what was given before the command's name still holds
    _add_size(command("scores", "print the rankings"), "only this size", keep)
    _add_size(command("export", "print the latest game as a record"), "of this size", keep)
    replay = command("replay", "step through a record")
    _add_looks(replay, keep)
    for parser in (replay, command("review", "print the coach's review of a record")):
        parser.add_argument("file", type=Path, metavar="FILE", help="a record, from export or E")
    starter = command("starter", "write a student's copy, with the rules left to write")
    starter.add_argument("folder", type=Path, metavar="DIR", help="a new or empty folder")
    check = command("check", "check the utils.py of each folder, by running it")
    check.add_argument("folders", nargs="*", metavar="DIR", help="default: this copy")
    check.add_argument("--csv", type=Path, metavar="FILE", help="write a row for each folder")
    _add_arena(command("arena", "compare bots on the same games, by running them"))


def _add_arena(arena: argparse.ArgumentParser) -> None:
    add = arena.add_argument
    add("bots", nargs="+", metavar="BOT", help="a Python file, or random, greedy or coach")
    add("--games", type=int, default=20, metavar="N", help="games for each bot (default 20)")
    _add_size(arena, "the board's size (default 4)", argparse.SUPPRESS)
    add("--seed", type=int, default=argparse.SUPPRESS, metavar="S", help="the first game's seed")
    add("--time-limit", type=float, default=2, metavar="SECONDS", help="for a move (default 2)")
    add("--csv", type=Path, metavar="FILE", help="write a row for each game")


def _add_size(parser: argparse.ArgumentParser, purpose: str, default: str | None) -> None:
    parser.add_argument(
        "--size", type=int, choices=SIZES, default=default, metavar="N", help=purpose
    )


def _add_looks(parser: argparse.ArgumentParser, default: str | None) -> None:
    add, themes = parser.add_argument, " or ".join(THEMES)
    add("--text", action="store_true", default=default, help="use the terminal, not a window")
    add("--theme", type=str.lower, choices=THEMES, default=default, metavar="NAME", help=themes)
    add("--no-animation", action="store_true", default=default, help="tiles jump, not slide")


def _ready_streams() -> None:
    """Let no character stop the program, and stand in for streams that are missing."""
    for name in ("stdin", "stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:  # started from an icon, or with the stream closed
            setattr(sys, name, io.StringIO())
        elif isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
