"""The options of the teachers' commands."""

import argparse
from collections.abc import Callable
from pathlib import Path

from controller.classroom.handouts import FEATURE
from controller.commands.options import add_seed, add_size, read_sizes


def add_commands(command: Callable[[str, str], argparse.ArgumentParser]) -> None:
    """Add the teachers' commands. `command(name, purpose)` makes the parser of each."""
    assignment = command("assignment", "write an assignment's folder, for you to change")
    assignment.add_argument("folder", type=Path, metavar="DIR", help="a new or empty folder")
    _add_starter(command("starter", "write the handout for an assignment"))
    _add_check(command("check", "mark each student's work, by running it"))
    _add_autograder(command("autograder", "write an autograder for Gradescope"))
    _add_arena(command("arena", "compare bots on the same games, by running them"))


def _add_starter(starter: argparse.ArgumentParser) -> None:
    starter.add_argument("folder", type=Path, metavar="DIR", help="a new or empty folder")
    add = starter.add_mutually_exclusive_group().add_argument
    add("--tests", action="store_true", help="students write tests, not the rules")
    add("--basic", action="store_const", const=FEATURE, dest="suite", help="they add our features")
    add("--suite", type=Path, metavar="FOLDER", help="they do your own assignment")


def _add_check(check: argparse.ArgumentParser) -> None:
    add = check.add_argument
    add("paths", nargs="*", metavar="PATH", help="a download or a folder (default: this copy)")
    _add_assignment(check)
    add("--csv", type=Path, metavar="FILE", help="write a row for each student")
    add("--feedback", type=Path, metavar="FILE.zip", help="write each student's report")
    add("--gradebook", type=Path, metavar="FILE", help="make --csv a copy of this, with the marks")
    add("--column", metavar="NAME", help="the gradebook's column, if it has several")
    add("--replace", action="store_true", help="overwrite the marks that the gradebook already has")
    add("--unpack", type=Path, metavar="DIR", help="leave each student's game in a new folder")


def _add_autograder(autograder: argparse.ArgumentParser) -> None:
    autograder.add_argument("file", type=Path, metavar="FILE.zip", help="the zip to write")
    _add_assignment(autograder)


def _add_assignment(parser: argparse.ArgumentParser) -> None:
    add = parser.add_mutually_exclusive_group().add_argument
    add("--tests", action="store_true", help="mark test_utils.py, not utils.py")
    add(
        "--feature",
        action="store_const",
        const=FEATURE,
        dest="suite",
        help="mark our three features",
    )
    add("--suite", type=Path, metavar="FOLDER", help="mark your own assignment")
    add("--sizes", type=read_sizes, metavar="N[-M]", help="mark utils.py on these sizes only")
    add_seed(parser, "decides the fresh cases (default 1)", argparse.SUPPRESS)


def _add_arena(arena: argparse.ArgumentParser) -> None:
    add = arena.add_argument
    kinds = "a file, a download, random, greedy, steady or coach"
    add("bots", nargs="+", metavar="BOT", help=kinds)
    add("--games", type=int, default=20, metavar="N", help="games for each bot (default 20)")
    add_size(arena, "the board's size (default 4)", argparse.SUPPRESS)
    add_seed(arena, "the first game's seed (default 1)", argparse.SUPPRESS)
    add(
        "--time-limit",
        type=float,
        default=2,
        metavar="SECONDS",
        help="of processor time for a move (default 2)",
    )
    add("--csv", type=Path, metavar="FILE", help="write a row for each game")
