"""The hint: an arrow on the board, the chance after each move, and a reason."""

from dataclasses import replace

from model.board import Board
from model.session.session import Session
from view.pages.page import Page


class Adviser:
    """Asks the coach, and shows the answer for as long as the board stays the same."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._board: Board | None = None
        self._hint = Page()

    def ask(self) -> str:
        """Get a hint, and mark the game for it."""
        # The coach is imported only now, so that the game starts sooner.
        from controller.app.chances import hint_page
        from model.coach.winning import caveat

        board, twos_only = self._session.board, self._session.history.rules.twos_only
        if board.stuck:
            return "No moves are left. U takes one back"
        self._board, self._hint = board, hint_page(self._session.history.board, twos_only)
        best = self._hint.arrows[0].direction
        self._session.note_hint()
        return ". ".join(filter(None, [f"Hint: {best.value}", caveat(board.size)]))

    def add_to(self, frame: Page) -> Page:
        """Put the hint into a frame, if it is still the position that the hint was for."""
        if self._board is None or frame.board is not self._board:
            return frame
        hint = self._hint
        return replace(frame, arrows=hint.arrows, note=hint.note, marked=hint.marked)
