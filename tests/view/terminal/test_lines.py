"""Text mode through a pipe."""

import io
import sys
from dataclasses import replace
from itertools import pairwise

import pytest
from helpers import NEARLY_LOST, write_board

from model import Board
from view.frame import CLOSE, Event
from view.pages.page import TICK, Button, Common, Graph, Item, Note, Page, Pointers, Timing
from view.terminal import lines
from view.terminal.lines import LineView

BOARD = Board([[2, 0], [0, 0]])
POSITION = "Score: 0  Best: 0\n   2    .\n   .    .\n"


@pytest.fixture
def view(monkeypatch):
    def opened(page, typed=""):
        monkeypatch.setattr(sys, "stdin", io.StringIO(typed))
        view = LineView()
        view.show(page)
        return view

    return opened


def statuses(result):
    return [block.splitlines()[-1] for block in result.out.strip().split("\n\n")]


@pytest.mark.parametrize(
    "line, key",
    [
        ("Undo", "undo"),
        ("NEXT MISTAKE", "m"),
        ("Ц", "w"),
        ("8", "8"),
        ("what", "what"),
    ],
)
def test_a_command_is_a_word_a_button_s_label_or_a_key(view, line, key):
    page = Page(board=BOARD, common=Common(buttons=(Button("Next mistake", "m"),)))
    assert view(page, f"\n{line}\n").next_event() == Event(key)


def test_a_hint_and_its_reason_leave_the_position_as_it_is(view, capsys):
    note = Note("The coach", "Up loses.", (Item("left", "97%"), Item("up", "0%")), aside=True)
    assert view(Page(board=BOARD, note=note, status="Hint: left")).next_event() == CLOSE
    assert capsys.readouterr().out == f"{POSITION}Hint: left  [left 97%, up 0%]  [Up loses.]\n\n"


def test_the_end_card_follows_the_news(command):
    result = command("--text", "--board", write_board(NEARLY_LOST), "--seed", 1, typed="left\n")
    assert statuses(result)[-1] == "You have lost the game!  [Final score: 0. Largest tile: 256.]"


def test_details_tell_the_merges_and_the_new_tile(command):
    board = write_board([[2, 2, 0, 0], [0] * 4, [0] * 4, [0, 8, 0, 8]])
    typed = "left\ndetails\nundo\nredo\ndetails\n"
    result = command("--text", "--board", board, "--seed", 1, typed=typed)
    rows = [line.split() for line in result.out.split("\n\n")[1].splitlines()[1:5]]
    cells = [(r, c) for r in range(4) for c in range(4) if rows[r][c] != "."]
    ((row, column),) = set(cells) - {(0, 0), (3, 0)}
    story = (
        "[Merged 4 in row 1, column 1. Merged 16 in row 4, column 1. "
        f"New {rows[row][column]} in row {row + 1}, column {column + 1}]"
    )
    assert statuses(result)[1:] == [
        "Moved left",
        f"Moved left  {story}",
        "Undid left",
        f"Redid left  {story}",
        "Redid left",
    ]


def test_analysis_runs_to_its_end_and_only_then_prints(view, capsys, monkeypatch):
    monkeypatch.setattr(lines, "MAX_TICKS", 5)
    monkeypatch.setattr(lines, "PROGRESS_SECONDS", -1)
    working = Page(
        board=BOARD, note=Note("Analysing"), graph=Graph("Half way", (), ()), timing=Timing(pace=0)
    )
    reader = view(working, "q\n")
    assert [reader.next_event() for _ in range(20)] == [TICK] * 20
    reader.show(
        replace(working, note=Note("The verdict"), graph=None, status="Done", timing=Timing())
    )
    assert reader.next_event() == Event("q")
    assert capsys.readouterr() == (f"{POSITION}The verdict\nDone\n\n", "Half way\n" * 19)


def test_autoplay_prints_each_move_and_stops_to_listen(command, monkeypatch):
    monkeypatch.setattr(lines, "MAX_TICKS", 3)
    result = command("--text", "--size", 4, "--seed", 1, typed="p\n\nquit\n")
    boards = [block.splitlines()[1:5] for block in result.out.strip().split("\n\n")]
    assert len(boards) == 2 + 3 + 3
    assert [one != other for one, other in pairwise(boards)] == [False] + [True] * 6


def test_the_menu_lists_its_further_actions(command):
    result = command("--text", "--size", 4, typed="menu\n")
    assert "R Rankings" in result.out.split("\n\n")[1]


def test_the_size_can_be_typed_on_a_french_keyboard_and_quit_on_a_russian_one(command):
    assert statuses(command("--text", typed="(\n")) == ["New game: 5x5, target 2048"]
    assert "Score" not in command("--text", typed="й\n4\n").out


def test_marked_cells_are_named_on_the_status_line(view, capsys):
    view(Page(board=BOARD, pointers=Pointers(marked=((0, 0), (1, 1)))), "").next_event()
    assert "[Look at 2 in row 1, column 1; the gap in row 2, column 2]" in capsys.readouterr().out
