"""The hint: an arrow on the board, the chance after each move, and a reason."""

from dataclasses import replace

from controller.app.screen import OTHER_RULES
from model.session.session import Session
from view.pages.page import Page


class Hint:
    """Asks the coach, and shows the answer for as long as the board stays the same."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._last = Page()  # the last hint, with the board that it was for

    def ask(self) -> str:
        """Get a hint, and record that this game has had help."""
        # The coach is imported only now, so that the game starts sooner.
        from controller.app.chances import hint_page
        from model.coach.winning import caveat

        board, history = self._session.board, self._session.history
        if not self._session.can_save:
            return f"No hint: {OTHER_RULES}"
        if board.stuck:
            return "No moves are left. U takes one back"
        self._last = replace(hint_page(history.board, history.rules.twos_only), board=board)
        self._session.note_hint()
        status = f"Hint: {self._last.pointers.arrows[0].direction.value}"
        warning = caveat(board.size)
        return f"{status}. {warning}" if warning else status

    def add_to(self, page: Page) -> Page:
        """Add the hint to a page, if the page still shows the board that the hint was for."""
        if page.board is not self._last.board:
            return page
        return replace(page, pointers=self._last.pointers, note=self._last.note)
