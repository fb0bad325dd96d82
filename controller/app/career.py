"""The Progress tab of the rankings: one player's games, wins, tiles, scores and habits."""

import math
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from model.play.saved_game import SavedGame
from model.rules import Rules
from model.session.session import Session
from model.store import Career
from model.words import counted
from view.pages.labels import percent, tile_label
from view.pages.page import Column, Graph, Note, Page, Table

TILES_SHOWN = 5
"""How many tiles have a row: the largest that the player has made, and those below it."""

SEARCHED = 20
"""How many of the latest games are searched for ones whose habits can be counted."""

_COLUMNS = (
    Column("Tile reached", 0.3, numeric=True),
    Column("Games", 0.3, numeric=True),
    Column("Share", 0.3, numeric=True),
)


def recent_games(session: Session, limit: int) -> Iterator[SavedGame]:
    """Load the player's latest games, the latest first. Damaged ones are skipped."""
    for game_id in session.store.recent_games(limit):
        with suppress(ValueError):
            yield session.load(game_id)


def count_habits(session: Session, rules: Rules) -> Iterator[Note]:
    """Count the habits in the last finished games, and yield the result as a note.

    Empty notes are yielded along the way, so that the screen can answer keys while it waits.
    """
    # The coach is imported only now, so that the game starts sooner.
    from model.coach.scorecard import ENOUGH_GAMES, Scorecard, to_work_on
    from view.coach.habits import advice, scorecard_items, trend

    cards: list[Scorecard] = []
    for game in recent_games(session, SEARCHED):
        if len(cards) == ENOUGH_GAMES or not _counts(game, session, rules):
            continue
        card = Scorecard()
        turns = islice(game.history.turns(), game.history.moves_made)
        for number, (board, played) in enumerate(turns):
            if not card.add(board, played, rules.twos_only):
                break
            if number % 200 == 0:
                yield Note("")
        if card:
            cards.insert(0, card)  # the oldest comes first
    if cards:
        text = f"{advice(cards)} {trend(cards, to_work_on(cards))}".strip()
        heading = f"Last {len(cards)} games" if len(cards) > 1 else "Last game"
        yield Note("", text, scorecard_items(cards, heading))


def _counts(game: SavedGame, session: Session, rules: Rules) -> bool:
    """Tell whether a game is ranked, has these rules, and is no longer being played."""
    has_ended = game.history.won_at is not None or game.history.board.stuck
    in_play = game is session.game and not has_ended
    return game.ranked and game.history.rules == rules and not in_play


def with_career(page: Page, career: Career, name: str, habits: Note) -> Page:
    """Fill a page with a player's progress."""
    games = career.games
    about = "A ranked game by these rules counts here once you win it, lose it or start another."
    if not games:
        empty = Table("Progress", _COLUMNS, (), footnote="No finished games yet.")
        return replace(page, table=empty, note=Note(name or "Your games", about))
    largest = max(career.tiles)
    rows = []
    for step in range(TILES_SHOWN):
        tile = largest // 2**step
        if tile > 2:
            reached = career.reached(tile)
            rows.append((tile_label(tile), f"{reached:,}", percent(reached / games)))
    wins = f"{counted(career.wins, 'win')} in {counted(games, 'game')}"
    wins += f" ({percent(career.wins / games)})"
    return replace(
        page,
        table=Table("Progress", _COLUMNS, tuple(rows)),
        graph=_plot(career.scores) if len(career.scores) > 1 else None,
        note=Note(f"{name}: {wins}" if name else wins, habits.text or about, habits.items),
    )


def _plot(scores: list[int]) -> Graph:
    highest = max(scores)
    quarter = highest // 4
    power_of_ten = 10 ** (len(str(quarter)) - 1)  # such as 1,000, for a quarter of 5,300
    unit = 2 * power_of_ten  # so that the top and its half are round
    units = max(math.ceil(highest / unit), 1)
    top = units * unit
    last = len(scores) - 1
    points = tuple((number / last, score / top) for number, score in enumerate(scores))
    scale = ("0", f"{top // 2:,}", f"{top:,}")
    return Graph(f"Scores of the last {len(scores)} games", points, (), scale=scale)
