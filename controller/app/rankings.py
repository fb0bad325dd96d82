"""The rankings and the recent games, which all players share, and the player's own progress."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from controller.app.career import count_habits, with_career
from controller.app.screen import Action, Screen, Stack
from model.rules import Rules
from model.standard.game import SIZES, resized, rules_values
from model.store import NO_NAME, Entry, Listing
from model.store.rankings import RANKED_PLACES
from view.frame import Event
from view.pages.labels import tile_label
from view.pages.page import PICK, Button, Column, Note, Page, Pointed, Table

PAGE = RANKED_PLACES
"""How many rows are shown at once."""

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
    Listing.HIGHEST: "The ten highest scores by these rules, whoever made them.",
    Listing.CHEAPEST: "The harder game: reach the target with as low a score as you can.",
    Listing.RECENT: "Every game, ranked or not, the latest first.",
}


class _Tab(NamedTuple):
    label: str
    key: str
    listing: Listing | None


_TABS = (
    _Tab("Highest", "1", Listing.HIGHEST),
    _Tab("Cheapest", "2", Listing.CHEAPEST),
    _Tab("Recent", "3", Listing.RECENT),
    _Tab("Progress", "p", None),
)


def table(
    listing: Listing, entries: list[Entry], first: int = 0, selected: int | None = None
) -> Table:
    """Make a table of some entries of a listing. `first` is how many entries come before them."""
    rows = []
    for place, (_, name, result, undone, hinted) in enumerate(entries, first + 1):
        figures = f"{result.score:,}", tile_label(result.tile), f"{result.moves:,}", result.date
        marks = ("U" if undone else "") + ("H" if hinted else "")
        rows.append((str(place), name or NO_NAME, *figures, marks))
    legend = "U: used undo.  H: had help from the coach." if any(row[-1] for row in rows) else ""
    footnote = legend if rows else "No games yet."
    return Table(listing.value, _COLUMNS, tuple(rows), selected, footnote)


class RankingsScreen(Screen):
    """Shows one tab for one set of rules: a list of games, or the player's progress."""

    about_one_game = False

    def __init__(self, stack: Stack, reopen: Callable[[str], str], progress: bool) -> None:
        super().__init__(stack)
        self._reopen = reopen
        self._rules, self._tab, self._selected = stack.top.rules, _TABS[-1 if progress else 0], 0
        self._habits = Note("")
        self._habits_of: tuple[str, Rules] | None = None  # the player and the rules
        self._counting: Iterator[Note] | None = None
        self._entries: list[Entry] = []  # the rows that are shown
        self._length = 0  # of the whole listing
        self._read()

    @property
    def rules(self) -> Rules:
        """The rules whose games are listed."""
        return self._rules

    def actions(self) -> list[Action]:
        """List the keys. Those that need a game have a button only when there is one."""
        rules, row, show = self._rules, self._selected, self._show
        following = (row // PAGE + 1) * PAGE
        turn = partial(self._select, following if following < self._length else 0)
        next_page = "Next page" if self._length > PAGE else ""
        resume = partial(self.with_selected, self._continue)
        return [
            *(Action([tab.key], "", "Show a tab", partial(show, tab, rules)) for tab in _TABS),
            Action(["left"], "", "Step through the tabs", partial(self._turn, -1)),
            Action(["right"], "", "Step through the tabs", partial(self._turn, 1)),
            Action(["up"], "", "Select a game", partial(self._select, row - 1)),
            Action(["down"], "", "Select a game", partial(self._select, row + 1)),
            Action(["c"], "Continue" if self._entries else "", "Go on playing that game", resume),
            *([] if self._entries else [Action(["v"], "", "", partial(self._select, 0))]),
            Action(["page up"], "", "Turn the page", partial(self._select, following - 2 * PAGE)),
            Action(["page down"], next_page, "Turn the page", turn),
            Action(["o"], "Other rules", "Show other sizes and targets played", self._next_rules),
            *(
                Action([str(n)], "", "Show a size", partial(show, self._tab, resized(rules, n)))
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
        """Show the tab. It is read again, since a rename or another window may have changed it."""
        self._read()
        page = Page(
            title="Rankings" if self._tab.listing else "Progress",
            subtitle=str(self._rules),
            instructions="Left and Right change the tab. 4 to 8 change the size.",
            tabs=tuple(Button(tab.label, tab.key, tab is self._tab) for tab in _TABS),
        )
        listing, row = self._tab.listing, self._selected % PAGE
        if listing is None:
            name = self.store.player
            if self._habits_of != (name, self._rules):
                self._habits, self._habits_of = Note(""), (name, self._rules)
                self._counting = count_habits(self.session, self._rules)
            return with_career(page, self.store.career(self._rules), name, self._habits)
        rows = table(listing, self._entries, self._selected - row, row)
        return replace(page, table=rows, note=Note(listing.value, _ABOUT[listing]))

    def greeting(self) -> str:
        """Name the tab."""
        listing = self._tab.listing
        return f"{listing.value if listing else self._tab.label}: {self._rules}"

    @property
    def pace(self) -> float | None:
        """No pause while Progress has habits to count."""
        return 0 if self._tab.listing is None and self._counting else None

    def tick(self) -> str:
        """Count some more habits."""
        if self._counting and (note := next(self._counting, None)):
            self._habits = note
        else:
            self._counting = None
        return ""

    def with_selected(self, use: Callable[[str], str]) -> str:
        """Call a function with the id of the selected game, if there is such a game."""
        if self._selected % PAGE >= len(self._entries):
            return self._select(0)
        return use(self._entries[self._selected % PAGE].game_id)

    def _read(self) -> None:
        store, listing = self.store, self._tab.listing
        first = self._selected // PAGE * PAGE
        self._entries = store.entries(listing, self._rules, first) if listing else []
        self._length = store.length(listing, self._rules) if listing else 0

    def _show(self, tab: _Tab, rules: Rules) -> str:
        self._tab, self._rules, self._selected = tab, rules, 0
        return self.greeting()

    def _turn(self, step: int) -> str:
        return self._show(_TABS[(_TABS.index(self._tab) + step) % len(_TABS)], self._rules)

    def _next_rules(self) -> str:
        played = sorted({self._rules, *self.store.rules_played()}, key=rules_values)
        if len(played) == 1:
            return "No game has been played by other rules"
        return self._show(self._tab, played[(played.index(self._rules) + 1) % len(played)])

    def _select(self, row: int) -> str:
        self._selected = max(min(row, self._length - 1), 0)
        if not self._entries:
            return "There is no game in this table"
        return f"Row {self._selected + 1}: V reviews this game, and C continues it"

    def _continue(self, game_id: str) -> str:
        owner = self._entries[self._selected % PAGE].nickname
        status = self._reopen(game_id)
        if self.stack.top is self or owner in ("", self.store.player):
            return status
        return f"This is an unranked copy of {owner}'s game"
