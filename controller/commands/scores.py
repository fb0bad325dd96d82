"""The commands that print what is in the saves: `scores` and `export`."""

from argparse import Namespace

from controller.app.rankings import table
from controller.commands.launch import open_store
from controller.errors import UsageError, as_usage_error
from model.files.record import format_record
from model.standard.game import StandardRules
from model.store import Listing
from view.terminal.text import table_lines


def scores(options: Namespace) -> int:
    """Print both rankings for each set of rules that has been played."""
    with open_store(options) as store:
        played = [rules for rules in store.rules_played() if options.size in (None, rules.size)]
        tables = []
        for rules in played or [StandardRules(options.size or 4)]:
            for listing in (Listing.HIGHEST, Listing.CHEAPEST):
                entries = store.entries(listing, rules)
                ranking = table(listing, entries).without_commas()
                lines = table_lines(ranking, str(rules))
                tables.append("\n".join(lines))
    print(*tables, sep="\n\n")
    return 0


def export(options: Namespace) -> int:
    """Print the latest game as a record."""
    with open_store(options) as store, as_usage_error("cannot export"):
        game_id = store.last_played(options.size)
        if game_id is None:
            size = f" of size {options.size}" if options.size else ""
            raise UsageError(f"there is no saved game{size} to export")
        print(format_record(store.load(game_id).history))
    return 0
