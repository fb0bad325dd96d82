"""The position of everything in a wide window and in a tall one, and what a click hits."""

from itertools import accumulate, groupby, pairwise
from typing import NamedTuple

from view.animated.geometry import Rect
from view.frame import Event
from view.pages.page import PICK, SEEK, SIGN, Button, Page, Pointed

PlacedButtons = list[tuple[Rect, Button]]
"""Buttons, each with its place."""

BUTTON, GAP, HEADING = 36, 8, 28
"""The height of a button, the space between two, and the room for the heading of a group."""


class Layout(NamedTuple):
    """The fixed parts of a page. Its methods place the parts that depend on a page's content.

    Attributes:
        whole: The page itself.
        main_area: The board, or whatever takes its place.
        title: The large heading.
        subtitle: The line under it.
        scores: The score and the best.
        moves: The move count.
        buttons: The lowest row of buttons. Further rows go above it.
        note: The largest area that a note can have.
        menu: The logo, and the menu's choices.
        menu_list: The menu's other buttons.
        status: The status line.
        footer: The instructions and the player's name.
    """

    whole: Rect
    main_area: Rect
    title: Rect
    subtitle: Rect
    scores: Rect
    moves: Rect
    buttons: Rect
    note: Rect
    menu: Rect
    menu_list: Rect
    status: Rect
    footer: Rect

    @property
    def tall(self) -> bool:
        """True if the panel is above the board, rather than beside it."""
        return self.whole.height > self.whole.width

    @property
    def name(self) -> Rect:
        """The player's name."""
        return self.footer.part(0.74, 1)

    def status_for(self, page: Page) -> Rect:
        """Return the status line, which goes under the menu's list in a tall window."""
        under_the_list = self.note.bottom_strip(self.status.height)
        return under_the_list if self.tall and page.choices else self.status

    def board(self, page: Page) -> Rect:
        """Return the board's square, which is smaller when there is a graph under it."""
        return self.main_area.inset(66, 0).strip(0, 384) if page.graph else self.main_area

    def banner(self) -> tuple[Rect, Rect, Rect]:
        """Return the areas of a banner's heading, of its figures and of its buttons."""
        if self.tall:
            band, figures = self.note.strip(0, 84).split(2)
            return band, figures, self.note.bottom_strip(BUTTON)
        return self.note.strip(0, 84), self.note.strip(92, 58), self.note.strip(158, BUTTON)

    def graph(self, page: Page) -> Rect:
        """Return the graph's box: under a board, under a table, or in their place."""
        if page.board:
            return self.main_area.bottom_strip(112)
        area = self._under_tabs(page)
        if page.table is None:
            return area
        table_height = 34 * (len(page.table.rows) + 1) + (54 if page.tabs else 92)
        return area.bottom_strip(max(area.height - table_height, 160))

    def plot(self, page: Page) -> Rect:
        """Return the part of the graph's box that the curve may reach."""
        x, y, width, height = self.graph(page)
        margin = 62 if page.graph and page.graph.scale else 16  # for the scale's labels
        return Rect(x + margin, y + 34, width - margin - 16, height - 48)

    def table(self, page: Page) -> Rect:
        """Return the table's box."""
        area = self._under_tabs(page)
        return area.strip(0, self.graph(page).y - GAP - area.y) if page.graph else area

    def table_rows(self, page: Page) -> list[Rect]:
        """Return the area of a table's headings, and then that of each row."""
        if page.table is None:
            return []
        area = self.table(page).inset(10, 10).below(0 if page.tabs else 38)
        count = len(page.table.rows) + 1
        height = min(38, (area.height - (26 if page.table.footnote else 0)) / count)
        return [area.strip(number * height, height) for number in range(count)]

    def panel(self, page: Page) -> Rect:
        """Return a note's area. In a wide window, that is between the scores and the buttons."""
        if self.tall:
            return self.note
        top = self.note.y if page.board and page.scores else self.scores.y
        bottom = min((rect.y for rect, _ in self.actions(page)), default=self.status.y) - GAP
        return Rect(self.note.x, top, self.note.width, bottom - top)

    def tabs(self, page: Page) -> PlacedButtons:
        """Place the tabs along the top of the main area."""
        return _row_by_label_length(self.main_area.strip(0, BUTTON), page.tabs)

    def choice_rows(self, page: Page) -> list[Rect]:
        """Return the area of each row of the menu's choices. Its label goes above."""
        return [self.menu.strip(234 + 92 * number, 50) for number in range(len(page.choices))]

    def choices(self, page: Page) -> PlacedButtons:
        """Place the buttons of the menu's choices."""
        rows = zip(self.choice_rows(page), page.choices, strict=True)
        return [pair for rect, choice in rows for pair in _row(rect, choice.buttons)]

    def groups(self, page: Page) -> list[tuple[Rect, PlacedButtons]]:
        """Place each group of the menu's other buttons, and the heading over it."""
        buttons = page.common.buttons
        groups = [list(group) for _, group in groupby(buttons, lambda button: button.group)]
        if self.tall:  # side by side
            areas = self.menu_list.split(len(groups))
            step = (self.menu_list.height - HEADING) / max(map(len, groups), default=1)
        else:  # one under another
            step = (self.menu_list.height - HEADING * len(groups)) / (len(buttons) or 1)
            heights = [HEADING + step * len(group) for group in groups]
            areas = [self.menu_list.below(top) for top in accumulate(heights, initial=0.0)]
        placed = []
        for area, group in zip(areas, groups):
            rects = [area.strip(HEADING + n * step, step - 3) for n in range(len(group))]
            placed.append((area.strip(HEADING - 21, 20), list(zip(rects, group))))
        return placed

    def actions(self, page: Page) -> PlacedButtons:
        """Place the page's own buttons: in the menu's groups, in a row or two, or in pairs.

        The places depend only on the labels, so no button moves when another is highlighted.
        """
        buttons, half = page.common.buttons, len(page.common.buttons) // 2
        if page.choices:
            return [pair for _, group in self.groups(page) for pair in group]
        if self.tall and len(buttons) > 6:
            upper, lower = self.buttons.strip(-6, 22), self.buttons.strip(20, 22)
            return _row(upper, buttons[:half]) + _row(lower, buttons[half:])
        if self.tall:
            return _row_by_label_length(self.buttons, buttons)
        placed: PlacedButtons = []
        for rows_below, end in enumerate(range(len(buttons), 0, -2)):  # an odd first one is alone
            strip = self.buttons.strip(-rows_below * (BUTTON + GAP), BUTTON)
            placed = _row(strip, buttons[max(end - 2, 0) : end]) + placed
        return placed

    def banner_buttons(self, page: Page) -> PlacedButtons:
        """Place a banner's buttons. There are none while a note is shown in the banner's place."""
        return _row(self.banner()[2], page.banner.buttons if page.banner and not page.note else ())

    def button_at(self, page: Page, x: float, y: float) -> Button | None:
        """Find the button at a point of the page, if there is one."""
        placed = self.tabs(page) + self.choices(page) + self.actions(page)
        placed += [*self.banner_buttons(page), (self.name, Button(page.common.name, SIGN))]
        return next((button for rect, button in placed if rect.contains(x, y)), None)

    def click(self, page: Page, x: float, y: float) -> Event | None:
        """Return the event for a click at a point of the page, or None if nothing is there."""
        if button := self.button_at(page, x, y):
            return Event(button.key)
        if page.table and page.table.selected is not None:
            for number, rect in enumerate(self.table_rows(page)[1:]):
                if rect.contains(x, y):
                    return Pointed(PICK, number)
        if page.graph and page.graph.cursor is not None and self.graph(page).contains(x, y):
            plot = self.plot(page)
            return Pointed(SEEK, min(max((x - plot.x) / plot.width, 0), 1))
        return None

    def _under_tabs(self, page: Page) -> Rect:
        return self.main_area.below(BUTTON + GAP if page.tabs else 0)


WIDE = Layout(
    whole=Rect(0, 0, 860, 620),
    main_area=Rect(26, 26, 516, 516),
    title=Rect(566, 20, 268, 56),
    subtitle=Rect(566, 76, 268, 22),
    scores=Rect(566, 110, 268, 58),
    moves=Rect(734, 44, 100, 22),
    buttons=Rect(566, 506, 268, BUTTON),
    note=Rect(566, 176, 268, 366),
    menu=Rect(42, 50, 484, 468),
    menu_list=Rect(582, 20, 236, 522),
    status=Rect(26, 549, 808, 36),
    footer=Rect(26, 585, 808, 26),
)

TALL = Layout(
    whole=Rect(0, 0, 568, 870),
    main_area=Rect(26, 148, 516, 516),
    title=Rect(26, 12, 256, 56),
    subtitle=Rect(26, 68, 330, 22),
    scores=Rect(294, 14, 248, 54),
    moves=Rect(402, 68, 140, 22),
    buttons=Rect(26, 99, 516, BUTTON),
    note=Rect(26, 708, 516, 128),
    menu=Rect(42, 40, 484, 468),
    menu_list=Rect(26, 530, 516, 250),
    status=Rect(26, 670, 516, 36),
    footer=Rect(26, 840, 516, 26),
)


def layout_for(width: int, height: int) -> Layout:
    """Choose the layout for a window of some size."""
    return TALL if height > width else WIDE


def _row(strip: Rect, buttons: tuple[Button, ...]) -> PlacedButtons:
    return list(zip(strip.split(len(buttons), GAP), buttons, strict=True))


def _row_by_label_length(strip: Rect, buttons: tuple[Button, ...]) -> PlacedButtons:
    """Place buttons side by side, with more room for a longer label."""
    lengths = [len(button.label) + 5 for button in buttons]
    edges = [length / (sum(lengths) or 1) for length in accumulate(lengths, initial=0)]
    rects = [strip.inset(-3, 0).part(start, end).inset(3, 0) for start, end in pairwise(edges)]
    return list(zip(rects, buttons, strict=True))
