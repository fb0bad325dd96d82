"""The options that several commands share."""

import argparse
import re
from collections.abc import Sequence

from model.files.text import LONGEST_SEED
from model.rules import SIZES
from model.words import excerpt


def add_size(
    parser: argparse.ArgumentParser, purpose: str, default: str | None, sizes: Sequence[int] = SIZES
) -> None:
    """Add --size to a command."""
    parser.add_argument(
        "--size", type=int, choices=sizes, default=default, metavar="N", help=purpose
    )


def add_seed(parser: argparse.ArgumentParser, purpose: str, default: str | None) -> None:
    """Add --seed to a command."""
    parser.add_argument("--seed", type=_seed, default=default, metavar="S", help=purpose)


def _seed(text: str) -> int:
    try:
        if len(text.lstrip("+-")) < LONGEST_SEED:  # the arena counts on from it, so leave room
            return int(text)
    except ValueError:
        raise argparse.ArgumentTypeError(f"{excerpt(text)} is not a whole number") from None
    raise argparse.ArgumentTypeError(f"a seed may have at most {LONGEST_SEED - 1:,} digits")


def read_sizes(text: str) -> range:
    """Read the value of --sizes, such as 4 or 4-8."""
    match = re.fullmatch(r"([4-8])(?:-([4-8]))?", text)
    if not match or match[1] > (match[2] or match[1]):
        raise argparse.ArgumentTypeError(f"{excerpt(text)} is not like 4 or 4-8, from 4 to 8")
    return range(int(match[1]), int(match[2] or match[1]) + 1)
