"""The `arena` command: run the games, and summarise them in a table and a CSV file."""

import sys
from argparse import Namespace
from collections import Counter
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

from controller.classroom.arena_games import Fixture, play_all
from controller.classroom.arguments import check_output, expanded, write_output
from controller.classroom.stopping import until_stopped
from controller.errors import UsageError
from controller.workers import bots
from controller.workers.bot_process import find_bot
from controller.workers.parallel import cores
from model.classroom.arena import GameOutcome, milliseconds
from model.classroom.deceit import uses_the_coach
from model.classroom.downloads import is_download, read_submissions
from model.classroom.sheet import to_csv
from model.classroom.work import BOT, unpack
from model.coach.advice import caveat
from model.words import printable
from view.classroom.arena import summary

MAX_GAMES_PER_BOT = 100_000
_HEADER = ("bot", "seed", "score", "max_tile", "moves", "ms_per_move", "outcome")


def arena(options: Namespace) -> int:
    """Compare bots. If the run is stopped, report what was finished and exit with 130."""
    names = expanded(options.bots)
    check_output("--csv", options.csv, map(Path, names))
    downloads = [name for name in names if name not in bots.BUILT_IN and is_download(Path(name))]
    with TemporaryDirectory() as scratch:
        students = _students_bots(downloads, Path(scratch))
        others = {name: name for name in names if name not in downloads}
        if downloads and not students:
            raise UsageError(f"{downloads[0]}: no bot was found there")
        return _compare(students | others, options)


def _students_bots(downloads: list[str], scratch: Path) -> dict[str, str]:
    """Write each student's bot in a folder of its own. Return the owner of each, by its path."""
    found = {}
    with ExitStack() as open_zips:
        paths = [Path(name) for name in downloads]
        everyone, _ = read_submissions(paths, BOT, open_zips)
        for number, work in enumerate(everyone):
            folder = scratch / str(number)
            folder.mkdir()
            try:
                notes = unpack(work, BOT, folder)
                found[str(folder / BOT.name)] = work.folder
                if uses_the_coach(folder):
                    notes.append("imports the game's own coach")
            except ValueError as error:
                notes = [f"does not play, because {error}"]
            for note in notes:
                print(printable(f"{work.folder}: {note}"))
    return found


def _compare(labels: dict[str, str], options: Namespace) -> int:
    """Play the games. `labels` maps each bot's path or built-in name to its name in the table."""
    names = list(labels)
    size = options.size or 4
    _check_options(options)
    entrants = [find_bot(name) for name in names]
    if all(bot.problem for bot in entrants):  # if any works, a broken one only forfeits its games
        raise UsageError(f"{labels[names[0]]} {entrants[0].problem}")
    if "coach" in names and caveat(size):
        print(caveat(size), file=sys.stderr)
    first = 1 if options.seed is None else options.seed
    seeds = range(first, first + options.games)
    total = options.games * len(names)
    fixtures = (Fixture(bot, seed, size, options.time_limit) for seed in seeds for bot in entrants)
    results = until_stopped(play_all(fixtures, cores()), "Games", total)
    places = {name: place for place, name in enumerate(names)}
    results.sort(key=lambda game: (places[game.bot], game.seed))
    results = [game._replace(bot=labels[game.bot]) for game in results]
    if options.csv and results:
        rows = [_csv_row(game) for game in results]
        write_output(options.csv, to_csv([_HEADER, *rows]))
    _print_summary(results, len(names), size)
    if len(results) < total:
        print(f"Stopped after {len(results)} of {total} games.", file=sys.stderr)
        return 130
    return 0


def _csv_row(game: GameOutcome) -> tuple[object, ...]:
    ms_per_move = round(milliseconds([game]), 3)
    return game.bot, game.seed, game.score, game.max_tile, game.moves, ms_per_move, game.outcome


def _check_options(options: Namespace) -> None:
    if not 1 <= options.games <= MAX_GAMES_PER_BOT:
        raise UsageError(f"--games must be from 1 to {MAX_GAMES_PER_BOT:,}, not {options.games}")
    if not options.time_limit > 0:
        raise UsageError(f"--time-limit must be more than 0 seconds, not {options.time_limit:g}")


def _print_summary(results: list[GameOutcome], bot_count: int, size: int) -> None:
    """Compare the bots on the seeds that all of them finished."""
    players = Counter(game.seed for game in results)
    seeds = sorted(seed for seed, count in players.items() if count == bot_count)
    if not seeds:
        print("No seed was finished by every bot.")
        return
    first, last = seeds[0], seeds[-1]
    has_gaps = len(seeds) < last - first + 1
    some = f"{len(seeds)} of the " if has_gaps else ""
    heading = f"{size}x{size}, {some}seeds {first} to {last}"
    shared = [game for game in results if players[game.seed] == bot_count]
    for line in summary(heading, shared):
        print(printable(line))
