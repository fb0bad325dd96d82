"""The options of `check` in a student's copy."""

import argparse
from collections.abc import Callable
from pathlib import Path

from controller.commands.options import read_sizes


def add_commands(command: Callable[[str, str], argparse.ArgumentParser]) -> None:
    """Add the student's command. `command(name, purpose)` makes its parser."""
    add = command("check", "check your utils.py").add_argument
    add("path", nargs="?", type=Path, metavar="PATH", help="another file or folder to check")
    add("--sizes", type=read_sizes, metavar="N[-M]", help="check these board sizes only")
