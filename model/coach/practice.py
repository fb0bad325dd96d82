"""Turn a player's mistakes into puzzles, and hand them out one at a time."""

import json
from collections import deque
from collections.abc import Collection, Iterable
from typing import NamedTuple

from model.board import Board, Direction
from model.coach.review import Review, far_apart
from model.coach.winning import GOAL
from model.standard.game import SIZES, StandardBoard, checked_matrix


class Puzzle(NamedTuple):
    """The position before a mistake, with the move that was made in the game."""

    board: Board
    twos_only: bool
    played: Direction

    def to_text(self) -> str:
        """Write it down, so that it can come back without its game."""
        fields = [self.board.matrix, self.board.score, self.twos_only, self.played.value]
        low_target = [self.board.target] if self.board.target < GOAL else []  # judged by survival
        return json.dumps(fields + low_target)

    @classmethod
    def from_text(cls, text: str) -> "Puzzle | None":
        """Read what `to_text` wrote, or return None if it is damaged."""
        try:
            rows, score, twos_only, played, *low_target = json.loads(text)
            board = StandardBoard(checked_matrix(rows), int(score), *map(int, low_target))
            puzzle = cls(board, bool(twos_only), Direction(played))
        except (TypeError, ValueError):
            return None
        playable = puzzle.board.size in SIZES and puzzle.played in puzzle.board.legal_moves()
        return puzzle if playable else None


class Puzzles:
    """A supply of puzzles, which reviews the next game only when it has run out.

    Args:
        reviews: The games to draw on. Each gives its costliest mistake first.
        missed: The texts of puzzles to set before any others.
        seen: The texts of puzzles that the games are not to give again.

    Attributes:
        ready: The puzzles found and not yet taken.
        review: The review that is under way, or None once the games have run out.
    """

    def __init__(
        self, reviews: Iterable[Review], missed: Iterable[str] = (), seen: Collection[str] = ()
    ) -> None:
        self.ready = deque(puzzle for text in missed if (puzzle := Puzzle.from_text(text)))
        self._reviews = iter(reviews)
        self._seen = set(seen)
        self.review = next(self._reviews, None)

    def look_further(self) -> None:
        """Do one small step: judge a move, or collect a game's mistakes and turn to the next."""
        if self.review and not self.review.done:
            self.review.judge_next()
        elif self.review:
            self._collect(self.review)
            self.review = next(self._reviews, None)

    def _collect(self, review: Review) -> None:
        for mistake in far_apart(review.highlights()):
            board = review.history.board_at(mistake.number - 1)
            puzzle = Puzzle(board, review.history.rules.twos_only, mistake.played)
            if puzzle.to_text() not in self._seen:  # a game taken up from another shares its start
                self._seen.add(puzzle.to_text())
                self.ready.append(puzzle)
