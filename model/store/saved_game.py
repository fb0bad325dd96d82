"""What is kept about a game beside its moves: who played it, with what help, and how well."""

import datetime
import os
from dataclasses import dataclass, field
from enum import Enum
from typing import NamedTuple

from model.history import History


class Listing(Enum):
    """A table of games. A game has at most one result in each."""

    HIGHEST = "Highest scores"
    CHEAPEST = "Cheapest wins"
    RECENT = "Recent games"


class Result(NamedTuple):
    """How a game stood at one moment."""

    score: int
    tile: int
    moves: int
    date: str


class Entry(NamedTuple):
    """A row of a listing."""

    game_id: str
    nickname: str
    result: Result
    undone: bool
    hinted: bool


def new_id() -> str:
    """Make a name for a game that no other copy of the program will make."""
    return os.urandom(12).hex()


@dataclass
class SavedGame:
    """A game with its standing.

    Attributes:
        history: The seed and the moves.
        nickname: Who signed it, if anyone did.
        ranked: Whether its results in the rankings can still change.
        undone: Whether undo was used while it was ranked.
        hinted: Whether a hint was used while it was ranked.
        results: Its result for each listing that it is in.
        replaced: The id of the game that undo brings back before the first move.
        id: Its key in the database.
        stamp: The number of its last save, or 0. Later saves have higher numbers.
        moves_saved: How many of its first moves the database is known to hold.
    """

    history: History
    nickname: str = ""
    ranked: bool = True
    undone: bool = False
    hinted: bool = False
    results: dict[Listing, Result] = field(default_factory=dict)
    replaced: str | None = None
    id: str = field(default_factory=new_id)
    stamp: int = 0
    moves_saved: int = 0

    @property
    def top_score(self) -> int:
        """The score that it is ranked with, or 0."""
        return self.results[Listing.HIGHEST].score if Listing.HIGHEST in self.results else 0

    def note_results(self) -> None:
        """Enter the present position in each listing where it beats the game's own result."""
        history, today = self.history, datetime.date.today().isoformat()
        now = Result(history.board.score, history.board.max_tile, history.moves_made, today)
        if history.moves:
            self.results[Listing.RECENT] = now
        if self.ranked and now.score:
            self.results[Listing.HIGHEST] = max(now, self.results.get(Listing.HIGHEST, now))
        if self.ranked and history.won_at == history.moves_made:
            self.results[Listing.CHEAPEST] = min(now, self.results.get(Listing.CHEAPEST, now))
