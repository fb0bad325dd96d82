"""The `arena` command: run the games, and sum them up in a table and a CSV file."""

import math
import statistics
import sys
from argparse import Namespace
from collections import Counter
from contextlib import closing, suppress

from controller.classroom import bots, spreadsheet
from controller.classroom.arena import MOST_MOVES, Fixture, Result, cores, play_all
from controller.classroom.loading import expanded
from controller.commands.progress import ProgressBar
from controller.errors import UsageError
from model.coach.advice import caveat
from model.text import counted, printable
from view.page import Column, Table
from view.terminal.text import table_lines

MOST_GAMES = 1_000_000
"""The most games for one bot."""

_HEADER = ("bot", "seed", "score", "max_tile", "moves", "ms_per_move", "outcome")


def command(options: Namespace) -> int:
    """Compare bots. After Ctrl-C, report the games that were finished and exit with 130."""
    names = expanded(options.bots)
    fixtures = _fixtures(names, options)
    first, last = fixtures[0], fixtures[-1]
    with spreadsheet.writing(options.csv, _HEADER) as rows:
        results = sorted(_play(fixtures), key=lambda game: (names.index(game.bot), game.seed))
        rows += [(*game[:5], round(_milliseconds([game]), 3), game.outcome) for game in results]
        heading = f"{first.size}x{first.size}, seeds {first.seed} to {last.seed}"
        print(*map(printable, summary(heading, results)), sep="\n")
    if len(results) < len(fixtures):
        print(f"Stopped after {len(results)} of {len(fixtures)} games.", file=sys.stderr)
        return 130
    return 0


def summary(heading: str, results: list[Result]) -> list[str]:
    """Make the table, best bot first, and a line for each kind of unusual ending."""
    by_bot: dict[str, list[Result]] = {}
    for result in results:
        by_bot.setdefault(result.bot, []).append(result)
    tiles = _tiles_worth_showing(results)
    headings = ["Games", "Mean score", "95% CI", *map(str, tiles), "ms/move"]
    columns = (Column("Bot"), *(Column(text, numeric=True) for text in headings))
    rows = [_row(games, tiles) for games in sorted(by_bot.values(), key=_mean, reverse=True)]
    lines = table_lines(Table(heading, columns, tuple(rows)))
    for (bot, outcome), count in Counter((game.bot, game.outcome) for game in results).items():
        if outcome not in ("won", "lost"):
            limit = f" at {MOST_MOVES:,} moves" if outcome == "stopped" else ""
            lines.append(f"{bot}, {counted(count, 'game')}: {outcome}{limit}")
    return lines


def margin(scores: list[int]) -> float:
    """Give half the width of the 95% confidence interval of a mean, by Student's t.

    Examples:
        >>> round(margin([10, 12, 14, 16, 18, 20]), 1)
        3.9
    """
    freedom = len(scores) - 1
    series = 1.96 + 2.372 / freedom + 2.823 / freedom**2 + 2.556 / freedom**3
    factor = {1: 12.706, 2: 4.303, 3: 3.182, 4: 2.776}.get(freedom, series)
    return factor * statistics.stdev(scores) / math.sqrt(len(scores))


def _fixtures(names: list[str], options: Namespace) -> list[Fixture]:
    if not 1 <= options.games <= MOST_GAMES:
        raise UsageError(f"--games must be from 1 to {MOST_GAMES:,}, not {options.games}")
    if not options.time_limit > 0:
        raise UsageError(f"--time-limit must be more than 0 seconds, not {options.time_limit:g}")
    flaws = [bots.flaw(name) for name in names]
    if all(flaws):  # among others, a broken file only forfeits its own games
        raise UsageError(f"{names[0]} {flaws[0]}")
    size, first = options.size or 4, 1 if options.seed is None else options.seed
    if "coach" in names and caveat(size):
        print(caveat(size), file=sys.stderr)
    seeds = range(first, first + options.games)
    return [Fixture(name, seed, size, options.time_limit) for name in names for seed in seeds]


def _play(fixtures: list[Fixture]) -> list[Result]:
    """Play the games, or as many as finish before Ctrl-C."""
    results = []
    games, bar = play_all(fixtures, cores()), ProgressBar("Games", len(fixtures))
    with suppress(KeyboardInterrupt), closing(games), bar:
        for result in games:
            results.append(result)
            bar.advance()
    return results


def _mean(games: list[Result]) -> float:
    return statistics.fmean(game.score for game in games)


def _tiles_worth_showing(results: list[Result]) -> list[int]:
    """List the tiles up to the largest reached, from the largest that every game reached."""
    reached = [max(result.max_tile, 2) for result in results if "forfeit" not in result.outcome]
    low, high = min(reached, default=2048), max(reached, default=2048)
    return [2**power for power in range(low.bit_length() - 1, high.bit_length())]


def _row(games: list[Result], tiles: list[int]) -> tuple[str, ...]:
    scores = [game.score for game in games]
    interval = f"+/-{margin(scores):,.0f}" if len(games) > 1 else "-"
    rates = [f"{sum(game.max_tile >= tile for game in games) / len(games):.0%}" for tile in tiles]
    mean, speed = f"{_mean(games):,.0f}", f"{_milliseconds(games):.2f}"
    return games[0].bot, str(len(games)), mean, interval, *rates, speed


def _milliseconds(games: list[Result]) -> float:
    return 1000 * sum(game.seconds for game in games) / max(sum(game.moves for game in games), 1)
