"""The commands that print and finish: `scores`, `export` and `review`."""

import sys
from argparse import Namespace

from controller.commands.launch import load_record, open_store
from controller.commands.progress import ProgressBar
from controller.errors import UsageError, blaming
from controller.screens.rankings import table
from model.coach.advice import caveat
from model.coach.review import Review
from model.files.record import format_record
from model.history import History
from model.rules import Rules
from model.store import Listing
from model.text import counted
from view.terminal.text import board_lines, table_lines

LISTED = 5
"""The most mistakes that `review` prints."""


def scores(options: Namespace) -> int:
    """Print both rankings for each set of rules that has been played."""
    with open_store(options) as store:
        played = [rules for rules in store.rules_played() if options.size in (None, rules.size)]
        tables = [
            "\n".join(table_lines(table(listing, store.entries(listing, rules)), str(rules)))
            for rules in played or [Rules(options.size or 4)]
            for listing in (Listing.HIGHEST, Listing.CHEAPEST)
        ]
    print(*tables, sep="\n\n")
    return 0


def export(options: Namespace) -> int:
    """Print the latest game as a record."""
    with open_store(options) as store, blaming("cannot export"):
        game_id = store.last_played(options.size)
        if game_id is None:
            size = f" of size {options.size}" if options.size else ""
            raise UsageError(f"there is no saved game{size} to export")
        print(format_record(store.load(game_id).history))
    return 0


def review(options: Namespace) -> int:
    """Print the coach's review of a record."""
    history = load_record(options)
    if warning := caveat(history.rules.size):
        print(warning, file=sys.stderr)
    verdicts = Review(history)
    with ProgressBar("Analysing", len(history.moves)) as bar:
        while not verdicts.done:
            verdicts.judge_next()
            bar.advance()
    print(*_review_lines(history, verdicts), sep="\n")
    return 0


def _review_lines(history: History, verdicts: Review) -> list[str]:
    board, moves = history.board, counted(len(history.moves), "move")
    lines = [
        f"{history.rules}: {moves}, largest tile {board.max_tile}",
        f"Final score: {board.score}",
    ]
    if history.moves:
        headline, *sentences = verdicts.summary()
        lines += [f"Best moves: {verdicts.accuracy():.0%}", f"{headline}.", *sentences]
    if verdicts.mistakes:
        lines += ["", "The costliest moves (survival is the chance to last 100 more moves):"]
    for mistake in verdicts.costliest()[:LISTED]:
        moves = f"played {mistake.played.value}, best was {mistake.best.value}"
        fall = f"survival {mistake.before}% -> {mistake.after}%"
        lines += ["", f"Move {mistake.number}: {moves}; {fall}"]
        if mistake.reason.sentence:
            lines.append(mistake.reason.sentence)
        lines += board_lines(history.board_at(mistake.number - 1))
    return lines
