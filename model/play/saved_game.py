"""What is kept about a game beside its moves: who played it, with what help, and how well."""

import datetime
import os
from dataclasses import dataclass, field
from enum import Enum
from typing import NamedTuple

from model.board import Board, Direction
from model.play.history import History


class CannotOpenError(ValueError):
    """A game is missing or damaged, or an edited core refuses it. The message says which."""


class Listing(Enum):
    """A table of games. A game has at most one result in each."""

    HIGHEST = "Highest scores"
    CHEAPEST = "Cheapest wins"
    RECENT = "Recent games"

    @property
    def key(self) -> str:
        """What the database calls it."""
        return self.name.lower()


class GameResult(NamedTuple):
    """A game's score, largest tile and number of moves on some date. They sort by score."""

    score: int
    tile: int
    moves: int
    date: str


def new_id() -> str:
    """Make a random id for a game, so that two copies of the program never pick the same one."""
    return os.urandom(12).hex()


@dataclass
class SavedGame:
    """A game's moves, player and ranking results.

    Attributes:
        history: The seed and the moves.
        nickname: Whose game it is. A player who has given no name is "".
        ranked: Whether the position on the board counts for the rankings.
        undone: Whether undo was used while it was ranked.
        hinted: Whether the coach helped while it was ranked.
        marks_at_win: `undone` and `hinted` as they were at its cheapest win.
        own_moves: How many moves the player had made when autoplay took over, if it did.
        results: Its result for each listing that it is in.
        replaced: The id of the game that undo brings back before the first move.
        id: Its key in the database.
        stamp: The time of its last save, or 0. Later saves have higher stamps.
        moves_saved: How many of its first moves the database is known to hold.
    """

    history: History
    nickname: str = ""
    ranked: bool = True
    undone: bool = False
    hinted: bool = False
    marks_at_win: tuple[bool, bool] = (False, False)
    own_moves: int | None = None
    results: dict[Listing, GameResult] = field(default_factory=dict)
    replaced: str | None = None
    id: str = field(default_factory=new_id)
    stamp: int = 0
    moves_saved: int = 0

    @property
    def top_score(self) -> int:
        """The score that it is ranked with, or 0."""
        return self.results[Listing.HIGHEST].score if Listing.HIGHEST in self.results else 0

    @property
    def is_practice(self) -> bool:
        """True if it was never ranked: it came from a board file, a bot or a replay."""
        return not self.ranked and self.own_moves is None and not self.top_score

    def move(self, direction: Direction, expected: Board | None = None) -> bool:
        """Make a move and update the results, or return False as `History.move` does."""
        if not self.history.move(direction, expected):
            return False
        self.moves_saved = min(self.moves_saved, self.history.moves_made - 1)
        if self.ranked:
            self.own_moves = None  # any moves by autoplay are now beyond the reach of redo
        self.note_results()
        return True

    def step(self, steps: int) -> bool:
        """Undo (-1) or redo (1). Return False if there is no such move.

        Back among the player's own moves the game is ranked again, and marked as helped.
        """
        cursor = self.history.moves_made + steps
        if not 0 <= cursor <= len(self.history.moves):
            return False
        if self.ranked and steps < 0:
            self.undone = True
        self.history.seek(cursor)
        if self.own_moves is not None:
            self.ranked = cursor <= self.own_moves
            if self.ranked:
                self.hinted = True
        self.note_results()
        return True

    def stop_ranking(self) -> None:
        """Stop ranking, because the next move is not the player's."""
        if self.ranked:
            self.ranked = False
            self.own_moves = self.history.moves_made

    def note_results(self) -> None:
        """Update the game's result in each listing, if the position now is better."""
        history = self.history
        today = datetime.date.today().isoformat()
        now = GameResult(history.board.score, history.board.max_tile, history.moves_made, today)
        if history.moves:
            self.results[Listing.RECENT] = now
        if self.ranked and now.score:
            highest = self.results.get(Listing.HIGHEST, now)
            self.results[Listing.HIGHEST] = max(now, highest)
        cheapest = self.results.get(Listing.CHEAPEST)
        is_cheapest = cheapest is None or now < cheapest
        if self.ranked and history.just_won and is_cheapest:
            self.results[Listing.CHEAPEST] = now
            self.marks_at_win = self.undone, self.hinted
