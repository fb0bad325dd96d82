"""The hint: an arrow on the board, and how the other moves compare."""

from dataclasses import replace

from model.board import Board, Direction
from model.coach.advice import caveat, rank_moves
from model.session import Session
from view.page import Arrow, Item, Note, Page

MAGNIFIED = 16
"""The bars show a move's share of the best value to this power, since most are close to 1."""


class Adviser:
    """Asks the coach, and shows the answer for as long as the board stays the same."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._board: Board | None = None
        self._ranked: list[tuple[Direction, float]] = []

    def ask(self) -> str:
        """Get a hint, and mark the game for it."""
        board, rules = self._session.board, self._session.history.rules
        if board.stuck:
            return "No moves are left. U takes one back"
        self._board, self._ranked = board, rank_moves(board, deep=True, twos_only=rules.twos_only)
        self._session.note_hint()
        return ". ".join(filter(None, [f"Hint: {self._ranked[0][0].value}", caveat(board.size)]))

    def add_to(self, frame: Page) -> Page:
        """Put the hint into a frame, if it is still the position that the hint was for."""
        if frame.board is not self._board or not self._ranked:
            return frame
        best, top = self._ranked[0]
        items = [Item(best.value, "best", chosen=True, share=1)]
        for move, value in self._ranked[1:]:
            share = value / top if top else 1
            verdict = "as good" if share > 0.99995 else f"{1 - share:.2%} worse"
            items.append(Item(move.value, verdict, share=share**MAGNIFIED))
        items += [
            Item(move.value, "blocked") for move in Direction if move not in dict(self._ranked)
        ]
        note = Note("The coach", items=tuple(items), aside=True)
        return replace(frame, arrows=(Arrow(best),), note=note)
