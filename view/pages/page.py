"""What the full game adds to the core's frames and events."""

from dataclasses import dataclass, field, replace
from enum import Enum
from typing import NamedTuple, Protocol

from model.board import Board, Cell, Direction
from model.play.paths import Motion
from view.frame import Event, Frame, View


@dataclass(frozen=True, init=False)
class Pointed(Event):
    """A click that carries a value. A click on a button is a plain `Event` with the button's key.

    Attributes:
        value: Which row was clicked, or how far along a graph, from 0 to 1.
    """

    value: float

    def __init__(self, key: str, value: float) -> None:
        super().__init__(key)  # any field that a student has added keeps its default
        object.__setattr__(self, "value", value)


TICK = Event("time passed")
"""The event that a view returns when `Timing.pace` seconds have passed with no key."""

PICK, SEEK, SIGN = "click a row", "click the graph", "click the name"
"""The `key` of an event for a click that has no equivalent on the keyboard."""


class Button(NamedTuple):
    """Something to click in place of a key. A `strong` one stands out. Menus list by `group`."""

    label: str
    key: str
    strong: bool = False
    group: str = ""


class Par(NamedTuple):
    """A figure to compare with: a mark on a bar in the window, and words in brackets in text."""

    share: float
    words: str


class Item(NamedTuple):
    """A line in a note. It has a bar if it has a `share`, and is red if it is `bad`.

    An item with a `par` and no bar is the legend of the marks on the bars below it.
    """

    label: str
    detail: str
    chosen: bool = False
    share: float | None = None
    bad: bool = False
    par: Par | None = None


class Note(NamedTuple):
    """A box of text beside the board.

    Attributes:
        heading: Its first line.
        text: A sentence or two.
        items: A short list.
        field: The text that the player is typing, if they are.
        aside: True if the page makes sense without it. A pipe prints it on the status line.
        tip: True if it only fills a panel that would be empty. A pipe leaves it out.
        boards: Small boards to compare, each with its label.
    """

    heading: str
    text: str = ""
    items: tuple[Item, ...] = ()
    field: str | None = None
    aside: bool = False
    tip: bool = False
    boards: tuple[tuple[str, Board], ...] = ()


class Banner(NamedTuple):
    """The card beside the board that announces a win or the end of a game.

    Attributes:
        heading: What has happened.
        text: A sentence or two more.
        won: Whether the target was reached.
        buttons: What to do next.
        facts: The figures of `text`, for a view that shows them in boxes instead.
        badge: A few words under the heading, to go with the facts.
        final: Whether the game is over.
    """

    heading: str
    text: str
    won: bool
    buttons: tuple[Button, ...] = ()
    facts: tuple[Item, ...] = ()
    badge: str = ""
    final: bool = False


class Column(NamedTuple):
    """A column of a table. A window needs its `share` of the width, but text does not."""

    heading: str
    share: float = 0
    numeric: bool = False


class Table(NamedTuple):
    """Rows of text in place of the board. If one is `selected`, they can be clicked."""

    heading: str
    columns: tuple[Column, ...]
    rows: tuple[tuple[str, ...], ...]
    selected: int | None = None
    footnote: str = ""

    def without_commas(self) -> "Table":
        """Return this table without thousands separators, for programs to read."""
        rows = tuple(
            tuple(x.replace(",", "") if of.numeric else x for x, of in zip(row, self.columns))
            for row in self.rows
        )
        return self._replace(rows=rows)


class Choice(NamedTuple):
    """A row of buttons on the menu."""

    label: str
    buttons: tuple[Button, ...]


class Cause(Enum):
    """Why a graph has a mark. The values are the words of its legend."""

    MISTAKE = "mistake"
    GAMBLE = "risked losing"
    LUCK = "bad luck"


class Mark(NamedTuple):
    """A dot on a graph at the height `after`, with a line up to the height `before`."""

    across: float
    before: float
    after: float
    cause: Cause


class Graph(NamedTuple):
    """A curve, under the board or by itself. Each point is (x, y), both from 0 to 1.

    Attributes:
        label: What the curve shows.
        points: The curve.
        marks: The places where the curve fell, or could have been higher.
        cursor: The x of a vertical line that marks the current move, or None for no line.
        scale: The labels of the y axis, evenly spaced from the bottom to the top.
    """

    label: str
    points: tuple[tuple[float, float], ...]
    marks: tuple[Mark, ...]
    cursor: float | None = None
    scale: tuple[str, ...] = ()

    @property
    def causes(self) -> list[Cause]:
        """The kinds of mark that the legend must explain."""
        return [cause for cause in Cause if any(mark.cause is cause for mark in self.marks)]


class Arrow(NamedTuple):
    """A direction drawn on the board: one to take, or one that was a mistake.

    Its `label` is one character, such as "1" for the first of two moves.
    """

    direction: Direction
    good: bool = True
    label: str = ""


class Pointers(NamedTuple):
    """What the coach draws on the board: arrows, and rings on the cells that its note mentions."""

    arrows: tuple[Arrow, ...] = ()
    marked: tuple[Cell, ...] = ()


class Scores(NamedTuple):
    """The figures beside the board's own score. With `moves` of None, no count is shown."""

    best: int = 0
    moves: int | None = None


class Common(NamedTuple):
    """What the app adds to the page of every screen.

    Attributes:
        buttons: The buttons that are made from the screen's key table.
        reminders: Keys that work on every screen, for a view that lists the keys.
        repeats: How many keys in a row have given the same status.
        warning: A lasting problem, such as a full disk.
        name: The player's nickname.
        theme: The name of the colour theme.
    """

    buttons: tuple[Button, ...] = ()
    reminders: tuple[Button, ...] = ()
    repeats: int = 1
    warning: str = ""
    name: str = ""
    theme: str = "light"


@dataclass(frozen=True)
class Timing:
    """What a view does over time, rather than what it shows.

    Attributes:
        motion: What to animate on the way to this page.
        pace: The seconds that the view may wait before it returns `TICK`, or None for no limit.
    """

    motion: Motion | None = None
    pace: float | None = field(default=None, compare=False)


@dataclass(frozen=True)
class Page(Frame):
    """A frame with all that the full game can show.

    A screen fills in the parts that it needs, and then the app adds `common` and `timing`.

    Attributes:
        pointers: What is drawn on the board.
        graph: A curve under the board or the table, or in their place.
        tabs: Buttons that switch between tables. The strong one is the current tab.
        table: Shown when there is no board.
        choices: The menu, shown when there is no board or table.
        scores: None hides the board's score too.
        banner: A win or a loss.
        note: A box of text beside the board.
        instructions: One line on what to do here.
    """

    # The main area.
    pointers: Pointers = field(default_factory=Pointers)
    graph: Graph | None = None
    tabs: tuple[Button, ...] = ()
    table: Table | None = None
    choices: tuple[Choice, ...] = ()
    # Around it.
    scores: Scores | None = field(default_factory=Scores)
    banner: Banner | None = None
    note: Note | None = None
    instructions: str = ""
    # From the app.
    common: Common = field(default_factory=Common)
    timing: Timing = field(default_factory=Timing)

    @classmethod
    def of(cls, frame: Frame) -> "Page":
        """Make a page of any frame, so that the basic game can use these views too."""
        return frame if isinstance(frame, Page) else cls(**vars(frame))

    @property
    def status_line(self) -> str:
        """The status, with a count when it repeats, so that every key changes it."""
        repeats = self.common.repeats
        return self.status if repeats == 1 else f"{self.status} (x{repeats})"

    def loading(self, share: float) -> "Page":
        """Return this frame with a status that says how much of a long game has loaded."""
        status = f"Loading the game: {share:.0%}"
        return replace(self, status=status, common=self.common._replace(repeats=1))

    @property
    def typing(self) -> bool:
        """Whether a text field is open, so that keys are text rather than commands."""
        return self.note is not None and self.note.field is not None


class PageView(View, Protocol):
    """What the full game needs from a window or a terminal, beyond `show` and `next_event`.

    A page need not be visible until `next_event` has to wait.
    """

    def show_progress(self, share: float) -> list[Event]:
        """Show at once how much of a long game has loaded. Return the waiting events."""

    def close(self) -> None:
        """Close the window, or restore the terminal."""
