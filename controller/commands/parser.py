"""The options and the commands that the command line accepts."""

import argparse
import importlib
import sys
from pathlib import Path
from typing import NoReturn

from controller.commands import VERSION
from controller.commands.options import add_seed, add_size
from controller.errors import UsageError
from model.standard.game import SIZES as SAVED_SIZES
from view.pages.theme import THEMES

_CONTROLLER = Path(__file__).parents[1]


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UsageError(f"{message} (see {self.prog} --help)")


def build_parser(with_commands: bool, student_copy: bool) -> argparse.ArgumentParser:
    """Build the parser. Adding the commands is slow, so a start with no arguments skips them."""
    script = Path(sys.argv[0]).name == "main.py"
    parser = _Parser(
        prog="python main.py" if script else "turtle2048",
        description="2048, drawn with turtle. With no command, play.",
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="version", version=f"turtle2048 {VERSION}")
    parser.add_argument("--basic", action="store_true", help="play the small teaching game alone")
    parser.add_argument("--full", action="store_true", help="play the full game after any edit")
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
