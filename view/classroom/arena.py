"""Summarise the arena's games: which bot is best, and whether that could be luck."""

from collections import Counter

from model.classroom import arena
from model.classroom.arena import GameOutcome
from model.words import counted
from view.pages.page import Column, Table
from view.terminal.text import table_lines


def summary(heading: str, results: list[GameOutcome]) -> list[str]:
    """Make the table, best bot first, and a line for each kind of unusual ending."""
    tiles = _tiles_worth_showing(results)
    headings = ["Games", "Mean score", "95% CI", *map(str, tiles), "ms/move"]
    number_columns = [Column(text, numeric=True) for text in headings]
    columns = (Column("Bot"), *number_columns)
    ranked = arena.ranked(results)
    rows = tuple(_row(games, tiles) for games in ranked)
    lines = table_lines(Table(heading, columns, rows))
    if len(ranked) == 2 and len(ranked[0]) > 1:
        lines += paired_difference(*ranked)
    endings = Counter((game.bot, game.outcome) for game in results)
    for (bot, outcome), count in endings.items():
        if outcome not in ("won", "lost"):
            limit = f" at {arena.MAX_MOVES:,} moves" if outcome == "stopped" else ""
            lines.append(f"{bot}, {counted(count, 'game')}: {outcome}{limit}")
    refused = [f"{game.bot}: {sentence}." for game in results for sentence in game.refusals]
    lines += dict.fromkeys(refused)  # each sentence once
    return lines


def paired_difference(leader: list[GameOutcome], other: list[GameOutcome]) -> list[str]:
    """Say by how much one bot leads another on the same seeds, and whether luck could do that."""
    lead, margin = arena.paired_lead(leader, other)
    interval = f"95% CI {round(lead - margin):,} to {round(lead + margin):,}"
    verdict = "These games cannot tell them apart."
    if lead > margin:
        verdict = f"{leader[0].bot} is ahead."
    return [
        f"Paired difference, {leader[0].bot} minus {other[0].bot}: "
        f"{lead:,.0f} +/-{margin:,.0f} ({interval})",
        verdict,
    ]


def _tiles_worth_showing(results: list[GameOutcome]) -> list[int]:
    """List the tiles from the largest that every game reached to the largest that any reached."""
    reached = [game.max_tile for game in results if game.outcome in ("won", "lost", "stopped")]
    lowest_power = min(reached, default=2048).bit_length() - 1
    highest_power = max(reached, default=2048).bit_length() - 1
    return [2**power for power in range(lowest_power, highest_power + 1)]


def _row(games: list[GameOutcome], tiles: list[int]) -> tuple[str, ...]:
    scores = [game.score for game in games]
    interval = f"+/-{arena.margin(scores):,.0f}" if len(games) > 1 else "-"
    rates = []
    for tile in tiles:
        reached = sum(game.max_tile >= tile for game in games)
        rates.append(f"{reached / len(games):.0%}")
    mean = f"{arena.mean_score(games):,.0f}"
    speed = f"{arena.milliseconds(games):.2f}"
    return games[0].bot, str(len(games)), mean, interval, *rates, speed
