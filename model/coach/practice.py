"""Turn a player's mistakes into puzzles, and hand them out one at a time."""

import json
from collections import deque
from collections.abc import Collection, Iterable
from typing import NamedTuple

from model.board import Board, Direction
from model.coach.review import Review, confirm, judge, one_per_situation
from model.coach.winning import GOAL, applies
from model.standard.game import BY_WORD, SIZES, WORDS, StandardBoard, checked_matrix


class Puzzle(NamedTuple):
    """The position before a mistake, with the move that was made in the game."""

    board: Board
    twos_only: bool
    played: Direction

    def is_mistake(self) -> bool:
        """Judge the move afresh. A stored puzzle may have been set by a coach that knew less."""
        by_winning = applies(self.board, self.twos_only)
        verdict = judge(self.board, self.played, self.twos_only, by_winning=by_winning)
        return confirm(self.board, verdict, self.twos_only).is_mistake

    def to_text(self) -> str:
        """Write the puzzle as text, so that it can be stored apart from its game."""
        fields = [self.board.matrix, self.board.score, self.twos_only, WORDS[self.played]]
        if self.board.target < GOAL:
            fields.append(self.board.target)
        return json.dumps(fields)

    @classmethod
    def from_text(cls, text: str) -> "Puzzle | None":
        """Read what `to_text` wrote, or return None if it is damaged."""
        try:
            fields = json.loads(text)
            if len(fields) == 4:  # only a lower target is written
                fields = [*fields, GOAL]
            rows, score, twos_only, played, target = fields
            board = StandardBoard(checked_matrix(rows), int(score), int(target))
            puzzle = cls(board, bool(twos_only), BY_WORD[played])
        except (KeyError, TypeError, ValueError):
            return None
        playable = puzzle.board.size in SIZES and puzzle.played in puzzle.board.legal_moves()
        return puzzle if playable else None


class Puzzles:
    """A queue of puzzles. The next game is reviewed only when more puzzles are wanted.

    Args:
        reviews: The games to take mistakes from, each with its costliest mistake first.
        missed: The texts of puzzles that come first, if their moves are still judged mistakes.
        seen: The texts of puzzles that must not be taken from the games again.

    Attributes:
        ready: The puzzles found and not yet taken.
        review: The review that is under way, or None once the games have run out.
    """

    def __init__(
        self, reviews: Iterable[Review], missed: Iterable[str] = (), seen: Collection[str] = ()
    ) -> None:
        self.ready: deque[Puzzle] = deque()
        stored = [Puzzle.from_text(text) for text in missed]
        self._missed = deque(puzzle for puzzle in stored if puzzle)
        self._reviews = iter(reviews)
        self._seen = set(seen)
        self.review = next(self._reviews, None)

    @property
    def searching(self) -> bool:
        """Whether `look_further` may find more puzzles."""
        return bool(self._missed or self.review)

    def look_further(self) -> None:
        """Check a missed puzzle, or judge a few moves, or queue a finished review's mistakes."""
        if self._missed:
            puzzle = self._missed.popleft()
            if puzzle.is_mistake():
                self.ready.append(puzzle)
        elif self.review and not self.review.done:
            self.review.judge_some()
        elif self.review:
            self._queue_mistakes(self.review)
            self.review = next(self._reviews, None)

    def _queue_mistakes(self, review: Review) -> None:
        for mistake in one_per_situation(review.mistakes):
            board = review.history.board_at(mistake.number - 1)
            puzzle = Puzzle(board, review.history.rules.twos_only, mistake.played)
            if puzzle.to_text() not in self._seen:  # two games may share their first moves
                self._seen.add(puzzle.to_text())
                self.ready.append(puzzle)
