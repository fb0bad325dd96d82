"""Pages laid out for terminals of every size."""

import re
from dataclasses import replace

import pytest
from helpers import NEARLY_LOST

from model import Board
from view.pages.page import Button, Column, Common, Graph, Item, Note, Page, Pointers, Scores, Table
from view.terminal.fitting import screen_lines
from view.terminal.text import table_lines

REMINDERS = (Button("Help", "?"), Button("Quit", "q"))
BOARD = Board([[2, 2, 0, 0], [2, 0, 0, 0], [0] * 4, [0, 0, 0, 131072]])
LARGE = Board([[2 ** (row + column + 1) for column in range(8)] for row in range(8)])
NAMES = Table(
    "Names",
    (Column("Name"), Column("Score", numeric=True)),
    (("李明", "8"), ("Zoe\u0308", "1024")),
    selected=1,
)


def plain(page, width, height):
    return [
        re.sub(r"\x1b\[[\d;]*m", "", line).rstrip() for line in screen_lines(page, width, height)
    ]


def test_a_note_stands_beside_the_board_where_there_is_room():
    note = Note(
        "The coach", "Left keeps the largest tile in its corner.", (Item("left", "97%", True),)
    )
    page = Page(
        board=BOARD,
        note=note,
        status="Hint",
        common=Common(buttons=(Button("New game", "n"),)),
        scores=Scores(moves=3),
    )
    common = page.common._replace(name="Ann", reminders=REMINDERS)
    assert plain(replace(page, subtitle="Go!", common=common), 66, 13) == [
        "2048  Go!    Ann",
        "Score: 0  Best: 0  Moves: 3",
        "",
        "   2       2       .       .      The coach",
        "                                  Left keeps the largest tile in",
        "   2       .       .       .      its corner.",
        "                                  > left  97%",
        "   .       .       .       .",
        "",
        "   .       .       .     131072",
        "",
        "Hint",
        "N:New game  ?:Help  Q:Quit",
    ]


@pytest.mark.parametrize("height", [24, 13, 6])
def test_equal_neighbours_never_fuse(height):
    lines = screen_lines(Page(board=BOARD), 80, height)
    top = next(n for n, line in enumerate(lines) if "   2   " in line)
    assert "   2   \x1b[0m \x1b[" in lines[top]
    assert "" in lines[top + 1 : top + 3] or lines[top].startswith("\x1b[1;4;")


def test_no_color(monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    assert screen_lines(Page(board=BOARD, status="Go"), 20, 6) == [
        "Score: 0  Best: 0",
        " 2    2    .    .  ",
        " 2    .    .    .  ",
        " .    .    .    .  ",
        " .    .    .   128k",
        "Go",
    ]


@pytest.mark.parametrize("width", [1, 12, 31, 32, 40, 60, 200])
@pytest.mark.parametrize("height", [1, 8, 9, 10, 24, 60])
def test_a_board_is_shown_whole_or_the_room_that_it_needs_is_named(width, height):
    page = Page(title="", board=LARGE, status="A status that is too long for a narrow terminal")
    lines = plain(page, width, height)
    rows = [line.split() for line in lines if re.fullmatch(r"[\d k]+", line)]
    tiles = [[int(word[:-1]) * 1024 if "k" in word else int(word) for word in row] for row in rows]
    if width >= 32 and height >= 10:
        assert Board(tiles) == LARGE
    elif width >= 12 and height >= 8:
        wanted = f"{max(width, 32)}x{max(height, 10)}"
        assert " ".join(lines) == f"Make the terminal {wanted} or larger."
    assert len(lines) <= height and max(map(len, lines)) < max(width, 3)


def test_a_loss_is_said_once_with_its_card(start):
    player = start(NEARLY_LOST)
    screen = " ".join(plain(player.press("left"), 120, 24))
    assert screen.count("You have lost the game!") == 1
    assert player.frame.banner.text in screen
    assert "Game over" in " ".join(plain(player.press("t"), 120, 24))


@pytest.mark.parametrize("keys", ["", "h", "v", "x", "r", "rp", "?", "\r", "\x1b"])
def test_every_screen_of_8x8_fits_80x24_with_its_note(start, keys):
    player = start([[2] * 8] * 8)
    player.press("left", *({"\r": "enter", "\x1b": "escape"}.get(key, key) for key in keys))
    page = player.wait()
    lines = plain(page, 80, 24)
    assert len(lines) <= 24 and max(map(len, lines)) < 80
    assert page.status.split()[0] in "\n".join(lines)
    assert page.note is None or page.note.heading in "\n".join(lines)


def test_a_long_table_keeps_its_selected_row_in_sight():
    rows = tuple((f"row {n}", str(n)) for n in range(10))
    page = Page(table=NAMES._replace(rows=rows, selected=7), status="Go")
    assert plain(page, 40, 4) == [
        "  row 6      6",
        "> row 7      7",
        "(A larger terminal shows more)",
        "Go",
    ]


@pytest.mark.parametrize("width", [12, 40])
@pytest.mark.parametrize("selected", range(10))
def test_the_selected_row_is_in_sight_whatever_the_lines_above_it_say(selected, width):
    rows = tuple((f"row {n}", str(n)) for n in range(10))
    table = NAMES._replace(heading="> A heading like a selected row", rows=rows, selected=selected)
    page = Page(table=table, tabs=(Button("Highest", "1"), Button("Recent", "2")), status="Go")
    assert any(line.startswith(f"> row {selected}") for line in plain(page, width, 4))


def test_the_name_field_stays_in_sight_when_the_board_cannot():
    page = Page(board=LARGE, note=Note("Your name", field="Ann"))
    assert plain(page, 20, 5) == ["Your name", "> Ann_"]


def test_tabs_and_a_table_in_any_script():
    page = Page(tabs=(Button("Best", "1", True), Button("Progress", "p")), table=NAMES)
    assert plain(replace(page, note=Note("Wins", items=(Item("4x4", "2"),) * 2)), 50, 24)[:5] == [
        "1 [Best]  P Progress",
        "Names           Wins",
        "  Name  Score     4x4  2",
        "  李明      8     4x4  2",
        "> Zoe\u0308    1024",
    ]


def test_wide_letters_are_wrapped_by_the_columns_that_they_take():
    assert plain(Page(title="", status="李明李明李明"), 9, 2) == ["李明李明", "李明"]


def test_a_graph_without_a_board_has_its_scale():
    points = ((0, 0), (0.5, 1), (1, 0.5))
    graph = Graph("Scores", points, (), scale=("0", "500", "1000"))
    assert plain(Page(title="Progress", graph=graph, common=Common(reminders=REMINDERS)), 16, 8)[
        :8
    ] == [
        "Progress",
        "Scores",
        "1000 |   ****",
        " 500 |  *    **",
        "   0 |**",
        "     +---------",
        "",
        "?:Help  Q:Quit",
    ]


def test_a_marked_tile_is_in_brackets():
    page = Page(board=Board([[2, 0], [1024, 4]]), pointers=Pointers(marked=((1, 0),)))
    assert "[ 1024]    4" in "\n".join(plain(page, 80, 24))


@pytest.mark.parametrize(("selected", "marked"), [(None, []), (-1, []), (0, ["李明"])])
def test_the_arrow_points_only_at_a_selected_row_and_never_at_the_headings(selected, marked):
    lines = table_lines(Table("Names", NAMES.columns, NAMES.rows, selected))
    assert [line.split()[1] for line in lines if line.startswith(">")] == marked
