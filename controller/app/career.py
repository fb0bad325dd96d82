"""The Progress tab of the rankings: one player's games, wins, tiles, scores and habits."""

import math
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from model.files.text import counted
from model.play.history import History
from model.rules import Rules
from model.session.session import Session
from model.store import Career
from view.pages.page import Column, Graph, Item, Note, Page, Table, tile_label

TILES_SHOWN = 5
"""How many tiles have a row: the largest that the player has made, and those below it."""

HABIT_GAMES, MOVES_A_STEP = 5, 100
"""The most games whose habits are counted, and the moves counted between two frames."""

_COLUMNS = (
    Column("Tile reached", 0.3, numeric=True),
    Column("Games", 0.3, numeric=True),
    Column("Share", 0.3, numeric=True),
)


def count_habits(session: Session, rules: Rules) -> Iterator[Note]:
    """Count the habits in the player's last games. Yield empty notes meanwhile, then the result."""
    # The coach is imported only now, so that the game starts sooner.
    from controller.app.chances import habit_bars
    from model.coach.scorecard import Scorecard
    from model.coach.winning import applies
    from view.reports.review import advice

    card, games = Scorecard(), 0
    for history in islice(_ranked_games(session, rules), HABIT_GAMES):
        games += 1
        for number, (board, played) in enumerate(islice(history.turns(), history.moves_made)):
            if not applies(board, rules.twos_only):
                break
            card.add(board, played)
            if number % MOVES_A_STEP == 0:
                yield Note("")
    text = f"Habits are from {counted(games, 'recent game')}. {advice(card)}"
    yield Note("", text if card.tested else "", habit_bars(card))


def _ranked_games(session: Session, rules: Rules) -> Iterator[History]:
    for game_id in session.store.recent_games(4 * HABIT_GAMES):
        with suppress(ValueError):  # a damaged game is passed over
            game = session.load(game_id)
            if game.ranked and game.history.rules == rules:
                yield game.history


def with_career(page: Page, career: Career, name: str, habits: Note) -> Page:
    """Fill a page with a player's progress."""
    heading, games = name or "Your games", career.games
    about = "Ranked games by these rules. One counts once it is won, lost or left for another."
    if not games:
        empty = Table("Progress", _COLUMNS, (), footnote="No finished games yet.")
        return replace(page, table=empty, note=Note(heading, about))
    largest = max(career.tiles)
    rows = [
        (tile_label(tile), f"{career.reached(tile):,}", _share(career.reached(tile), games))
        for tile in (largest >> step for step in range(TILES_SHOWN))
        if tile > 2
    ]
    items = (
        Item("Games", f"{games:,}"),
        Item("Wins", f"{career.wins:,}"),
        Item("Win rate", _share(career.wins, games)),
    )
    return replace(
        page,
        table=Table("Progress", _COLUMNS, tuple(rows)),
        graph=_plot(career.scores) if len(career.scores) > 1 else None,
        note=Note(heading, habits.text or about, items + habits.items),
    )


def _share(part: int, whole: int) -> str:
    """Return a percentage that says 0 only of none, and 100 only of all.

    Examples:
        >>> [_share(part, 1000) for part in (0, 1, 500, 999, 1000)]
        ['0%', '<1%', '50%', '>99%', '100%']
    """
    text = f"{part / whole:.0%}"
    return {"0%": "<1%", "100%": ">99%"}.get(text, text) if 0 < part < whole else text


def _plot(scores: list[int]) -> Graph:
    unit = 2 * 10 ** (len(str(max(scores) // 4)) - 1)  # so that the top and its half are round
    top = max(math.ceil(max(scores) / unit), 1) * unit
    points = tuple((n / (len(scores) - 1), score / top) for n, score in enumerate(scores))
    scale = ("0", f"{top // 2:,}", f"{top:,}")
    return Graph(f"Scores of the last {len(scores)} games", points, (), scale=scale)
