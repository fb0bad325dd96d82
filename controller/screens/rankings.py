"""The rankings and the recent games, from which any game can be replayed or continued."""

from collections.abc import Callable
from functools import partial

from controller.screens.screen import Action, Screen, Stack
from model.rules import SIZES, Rules
from model.session import resized
from model.store import Entry, Listing
from view.frame import Event
from view.page import PICK, Column, Note, Page, Pointed, Table, tile_label

PAGE = 10
"""The rows on show at once."""

_COLUMNS = (
    Column("#", 0.06, numeric=True),
    Column("Name", 0.265),
    Column("Score", 0.15, numeric=True),
    Column("Tile", 0.12, numeric=True),
    Column("Moves", 0.125, numeric=True),
    Column("Date", 0.205, numeric=True),
    Column("", 0.075),
)
_ABOUT = {
    Listing.HIGHEST: "The ten highest scores by these rules.",
    Listing.CHEAPEST: "The harder game: reach the target with as low a score as you can.",
    Listing.RECENT: "Every game, ranked or not, the latest first.",
}


def table(listing: Listing, entries: list[Entry], selected: int | None = None) -> Table:
    """Lay out the page of a listing that has the selected entry."""
    first = (selected or 0) // PAGE * PAGE
    rows = []
    for place, (_, name, result, undone, hinted) in enumerate(entries[first:][:PAGE], first + 1):
        figures = (str(result.score), tile_label(result.tile), str(result.moves), result.date)
        rows.append((str(place), name or "(no name)", *figures, "U" * undone + "H" * hinted))
    marks = "U: used undo.  H: used a hint." if any(row[-1] for row in rows) else ""
    on_page = None if selected is None else selected - first
    return Table(listing.value, _COLUMNS, tuple(rows), on_page, marks if rows else "No games yet.")


class RankingsScreen(Screen):
    """One listing by one set of rules, with a row selected."""

    def __init__(self, stack: Stack, rules: Rules, reopen: Callable[[str], str]) -> None:
        super().__init__(stack)
        self._reopen = reopen
        self._rules, self._listing, self._selected = rules, Listing.HIGHEST, 0
        self._entries = self.session.store.entries(self._listing, rules)

    @property
    def rules(self) -> Rules:
        """The rules on show."""
        return self._rules

    def actions(self) -> list[Action]:
        """List the keys."""
        rules, listing = self._rules, self._listing
        return [
            *(
                Action([str(n)], one.name.title(), "Show a table", partial(self._show, one, rules))
                for n, one in enumerate(Listing, 1)
            ),
            Action(["o"], "Other rules", "Show other sizes and targets played", self._next_rules),
            Action(["left"], "", "Step through the tables", partial(self._turn, -1)),
            Action(["right"], "", "Step through the tables", partial(self._turn, 1)),
            Action(["up"], "Row up", "Select a game", partial(self._select, self._selected - 1)),
            Action(
                ["down"], "Row down", "Select a game", partial(self._select, self._selected + 1)
            ),
            Action(
                ["c"],
                "Continue",
                "Go on playing that game",
                partial(self.with_selected, self._reopen),
            ),
            *(
                Action([str(n)], "", "Show a size", partial(self._show, listing, resized(rules, n)))
                for n in SIZES
            ),
            Action(["r"], "", "", self.stack.back),
        ]

    def handle(self, event: Event) -> str:
        """Select a row that was clicked, or run the action of a key."""
        if isinstance(event, Pointed) and event.key == PICK:
            return self._select(self._selected // PAGE * PAGE + int(event.value))
        return super().handle(event)

    def frame(self) -> Page:
        """Show the table, read afresh, since signing or another copy may have changed it."""
        self._entries = self.session.store.entries(self._listing, self._rules)
        return Page(
            title="Rankings",
            subtitle=str(self._rules),
            instructions="Left and Right change the table. 4 to 8 change the size.",
            table=table(self._listing, self._entries, self._selected),
            note=Note(self._listing.value, _ABOUT[self._listing]),
        )

    def greeting(self) -> str:
        """Name the table."""
        return f"{self._listing.value}: {self._rules}"

    def _show(self, listing: Listing, rules: Rules) -> str:
        self._listing, self._rules, self._selected = listing, rules, 0
        return self.greeting()

    def _turn(self, step: int) -> str:
        listings = list(Listing)
        following = listings[(listings.index(self._listing) + step) % len(listings)]
        return self._show(following, self._rules)

    def _next_rules(self) -> str:
        played = sorted({self._rules, *self.session.store.rules_played()})
        if len(played) == 1:
            return "No game has been played by other rules"
        return self._show(self._listing, played[(played.index(self._rules) + 1) % len(played)])

    def _select(self, row: int) -> str:
        self._selected = max(min(row, len(self._entries) - 1), 0)
        if not self._entries:
            return "There is no game in this table"
        return f"Row {self._selected + 1}: V reviews this game, and C continues it"

    def with_selected(self, use: Callable[[str], str]) -> str:
        """Hand the id of the selected game to a function, if there is such a game."""
        return use(self._entries[self._selected].game_id) if self._entries else self._select(0)
