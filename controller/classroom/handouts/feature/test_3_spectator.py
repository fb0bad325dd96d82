"""A spectator: a view that wraps another, and writes each frame as a web page."""

import re
from html.parser import HTMLParser

from kit import ScriptedView, board_with, expect, frame_with, match_with

from model.board import Board
from view.frame import CLOSE, Event


class Page(HTMLParser):
    """What a browser would show of a file: its `text`, and the `rows` of its `<td>` cells."""

    def __init__(self, path):
        super().__init__()
        self.text, self.tables, self.inside = "", [], None
        self.feed(path.read_text(encoding="utf-8", errors="replace"))
        self.close()
        self.rows = max(self.tables, key=len, default=[])

    def handle_starttag(self, tag, attributes):
        if tag in ("td", "th", "style", "script", "title"):
            self.inside = tag
        if tag == "table":
            self.tables.append([])
        elif tag == "tr" and self.tables:
            self.tables[-1].append([])
        elif tag == "td" and self.tables and self.tables[-1]:
            self.tables[-1][-1].append("")

    def handle_endtag(self, tag):
        if tag in (self.inside, "tr", "table"):
            self.inside = None

    def handle_data(self, data):
        if self.inside == "td" and self.tables and self.tables[-1] and self.tables[-1][-1]:
            self.tables[-1][-1][-1] += data.strip()
        if self.inside not in ("style", "script", "title"):
            self.text += f" {data}"


def spectator(view, path):
    from view.spectator import Spectator  # imported here, so that each test can fail by itself

    return Spectator(view, path)


def test_a_game_can_be_played_through_a_spectator(tmp_path):
    from controller.game import Game

    view = spectator(ScriptedView(["left"]), tmp_path / "game.html")
    Game(view, match_with([0, 8, 0, 8])).start()
    cells = [cell for row in Page(tmp_path / "game.html").rows for cell in row]
    expect("the first <td>, once two 8s have merged there,", cells[:1], ["16"])


def test_the_table_has_the_rows_with_blanks_for_empty_cells(tmp_path):
    frame = frame_with(board=board_with([2, 0, 4, 0], [0, 0, 0, 128]))
    spectator(ScriptedView(), tmp_path / "game.html").show(frame)
    right = [["2", "", "4", ""], ["", "", "", "128"], [""] * 4, [""] * 4]
    expect("the table", Page(tmp_path / "game.html").rows, right)


def test_the_wrapped_view_is_shown_the_same_frame(tmp_path):
    inner, frame = ScriptedView(), frame_with()
    spectator(inner, tmp_path / "game.html").show(frame)
    expect("the number of frames that reach the wrapped view", len(inner.frames), 1)
    expect("the frame that reaches the wrapped view", inner.frames[0], frame)


# The handout stops here.


def test_the_events_are_the_wrapped_view_s(tmp_path):
    keys = ["left", "c", "x", "n", "q"]
    view = spectator(ScriptedView(keys), tmp_path / "game.html")
    for event in [*map(Event, keys), CLOSE]:
        expect("the event that is passed on", view.next_event(), event)


def test_the_page_has_the_score(tmp_path):
    frame = frame_with(board=board_with([2, 0, 0, 0], score=1236))
    spectator(ScriptedView(), tmp_path / "game.html").show(frame)
    if not re.search(r"1\D?236", Page(tmp_path / "game.html").text):
        raise AssertionError("the page does not show the score, which is 1236")


def test_the_status_is_shown_as_text(tmp_path):
    view = spectator(ScriptedView(), tmp_path / "game.html")
    for status in ("Moved left", "'<b>&amp;' is not a valid key"):
        view.show(frame_with(status=status))
        if status not in Page(tmp_path / "game.html").text:
            raise AssertionError(f"a browser would not show the status {status!r} as it is")


def test_each_frame_replaces_the_page(tmp_path):
    view = spectator(ScriptedView(), tmp_path / "game.html")
    for tile in (512, 4):
        view.show(frame_with(board=board_with([tile, 0, 0, 0])))
    page = Page(tmp_path / "game.html")
    cells = [cell for table in page.tables for row in table for cell in row]
    tiles = [cell for cell in cells if cell in ("512", "4")]
    expect("the tiles on the page, after a frame with a 512 and one with a 4,", tiles, ["4"])


def test_the_table_is_as_large_as_the_board(tmp_path):
    frame = frame_with(board=Board([[2] * 6] * 6))
    spectator(ScriptedView(), tmp_path / "game.html").show(frame)
    lengths = [len(row) for row in Page(tmp_path / "game.html").rows]
    expect("the number of <td>s in each row of a 6x6 board", lengths, [6] * 6)
