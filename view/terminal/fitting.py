"""Fit a page to a terminal of any size.

The tiles shrink first, and then the parts that matter least are left out. A board is shown
whole or not at all: if it does not fit, the player is asked for a larger terminal.
"""

from bisect import bisect
from itertools import zip_longest
from typing import NamedTuple

from model.board import Board
from model.words import COLOUR_CODE
from view.pages.page import Page
from view.pages.theme import THEMES
from view.terminal import text
from view.terminal.tiles import least_width, tile_lines

MIN_NOTE_WIDTH = 30
"""The columns that a note needs to stand beside the board or the table, rather than under it."""


class _Plan(NamedTuple):
    """One way to lay out a page. `_PLANS` has them in order, from the tallest to the shortest."""

    row_height: int = 1
    graph_height: int = 5
    spacious: bool = True  # with the title, and empty lines between the parts
    keys: bool = True
    optional_text: bool = True  # with the banner, and a note that the page can do without


_PLANS = (
    *(_Plan(row_height) for row_height in (4, 2, 1)),
    *(_Plan(graph_height=height, spacious=False) for height in (5, 3, 0)),
    _Plan(graph_height=0, spacious=False, keys=False),
    _Plan(graph_height=0, spacious=False, keys=False, optional_text=False),
)


def screen_lines(page: Page, width: int, height: int) -> list[str]:
    """Lay out a page in at most `height` lines. The last column is left empty, or it would wrap."""
    room = max(width - 1, 2)
    for plan in _PLANS:
        body, foot = _body(page, room, plan), _footer(page, room, plan)
        if len(body + foot) <= height and (not page.board or least_width(page.board) <= room):
            return body + foot
    if page.note and page.typing:
        return _wrapped(text.note_lines(page.note), room)[-height:]
    if page.board is None:
        return (_cropped(page, body, room, height - len(foot)) + foot)[:height]
    wider = max(least_width(page.board) + 1, width)
    taller = max(len(_body(page, wider - 1, plan)) + 1, height)
    if (wider, taller) == (width, height):  # only the status is too long
        return (body + _wrapped([page.common.warning or page.status_line], room))[:height]
    request = f"Make the terminal {wider}x{taller} or larger."
    return _wrapped([request, *text.key_words(page.common.reminders)], room)[:height]


def _body(page: Page, room: int, plan: _Plan) -> list[str]:
    gap = [""] if plan.spacious else []
    words = _side_text(page, plan.optional_text)
    if page.board:
        name, theme = page.common.name, THEMES[page.common.theme]
        head = [f"{page.title}  {page.subtitle}    {name}".rstrip()] if plan.spacious else []
        lines = _wrapped([*head, *_score(page, page.board, room), *gap], room)
        main = tile_lines(page.board, theme, room, plan.row_height, page.pointers.marked)
    else:
        lines, main = _wrapped(text.tab_lines(page), room), _wrapped(text.lists_lines(page), room)
    margin = max(map(_columns, main), default=0) + 3
    if room - margin >= MIN_NOTE_WIDTH:
        main, words = _side_by_side(main, margin, _wrapped(words, room - margin)), []
    lines += main
    if page.graph and plan.graph_height:
        label, *plot = text.graph_lines(page.graph, min(room, 72), plan.graph_height)
        lines += _wrapped([*gap, label], room) + [line[:room] for line in plot]
    return lines + _wrapped([*gap, *words] if words else [], room)


def _score(page: Page, board: Board, room: int) -> list[str]:
    if page.scores is None:
        return []
    line = f"Score: {board.score:,}  Best: {page.scores.best:,}"
    counted = f"{line}  Moves: {page.scores.moves or 0:,}"
    return [counted if page.scores.moves is not None and len(counted) <= room else line]


def _side_text(page: Page, optional_text: bool) -> list[str]:
    """Return the lines of the banner and of the note."""
    lines = []
    if page.banner and optional_text:
        lines.append(page.banner.heading)
        lines += [page.banner.text, ""] if page.note else [page.banner.text]
    # A table is useful without its note, but a review is not.
    if page.note and (optional_text or not (page.note.aside or page.table)):
        lines += text.note_lines(page.note)
    return lines


def _footer(page: Page, room: int, plan: _Plan) -> list[str]:
    lines = ["", page.status_line] if plan.spacious else [page.status_line]
    lines += [page.common.warning] if page.common.warning else []
    if plan.keys:
        buttons = (page.banner.buttons if page.banner else ()) + page.common.buttons
        keys = text.key_words(buttons if page.typing else buttons + page.common.reminders)
        lines.append("  ".join(key.replace(" ", ":", 1).replace(" ", "\xa0") for key in keys))
    return _wrapped(lines, room)


def _columns(line: str) -> int:
    return text.columns(COLOUR_CODE.sub("", line))


def _side_by_side(main: list[str], margin: int, words: list[str]) -> list[str]:
    return [
        left + " " * (margin - _columns(left)) + right if right else left
        for left, right in zip_longest(main, words, fillvalue="")
    ]


def _cropped(page: Page, lines: list[str], room: int, height: int) -> list[str]:
    """Keep as many lines as fit, including the selected row, and say that there are more."""
    first, shown = 0, max(height - 1, 0)
    if page.table and page.table.selected is not None:
        above = text.lists_lines(page)[: 2 + page.table.selected]  # after two lines of headings
        first = max(len(_wrapped(text.tab_lines(page) + above, room)) + 1 - shown, 0)
    return [*lines[first : first + shown], "(A larger terminal shows more)"[:room]]


def _wrapped(lines: list[str], room: int) -> list[str]:
    """Break the lines that are too long, at spaces where there are any."""
    pieces = []
    for line in lines:
        while text.columns(line) > room:
            end = bisect(range(len(line)), room, key=lambda n: text.columns(line[: n + 1]))
            space = line.rfind(" ", 0, end + 1)
            end = space if line[: max(space, 0)].strip() else end
            pieces.append(line[:end].rstrip())
            line = line[end:].lstrip()
        pieces.append(line)
    return [piece.replace("\xa0", " ") for piece in pieces]
