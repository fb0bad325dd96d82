"""Board files in every spelling."""

from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from model import Board
from model.files.board_file import parse_board, read_board
from model.text import decode
from view.terminal.text import board_lines

MATRIX = ((2, 0, 0, 4), (0, 0, 0, 0), (0, 1024, 8, 0), (0, 0, 0, 16))
PLAIN = "2 0 0 4\n0 0 0 0\n0 1024 8 0\n0 0 0 16\n"
CSV = PLAIN.replace(" ", ",")


def spelt(separator, empty, start="", end=""):
    rows = (separator.join(str(tile or empty) for tile in row) for row in MATRIX)
    return "\n".join(start + row + end for row in rows)


@pytest.mark.parametrize(
    "text",
    [
        *(spelt(gap, empty) for gap in (" ", "\t", ", ", ";", " | ") for empty in "0.-_"),
        *(spelt(gap, "") for gap in "\t,;|"),
        spelt("|", " ", "|", "|"),
        spelt("|", "-", "|", "|"),
        spelt(",", "0", end=","),
        spelt(",", "0", start=","),
        spelt("\t\t", "0", start="\t"),
        spelt('","', "0", '"', '"'),
        spelt(".0 ", "0", end=".0"),
        spelt("\xa0", "0"),
        spelt(", ", "None", "    [", "],").join(["board = [\n", "\n]"]),
        str(MATRIX),
        str([list(row) for row in MATRIX]),
        "+---+---+\n" + spelt(" | ", " ", "| ", " |").replace("\n", "\n+---+---+\n"),
        "| a | b | c | d |\n|---|---|---|---|\n" + spelt(" | ", "0", "| ", " |"),
        "Puzzle 2048 (1)\n2026-12-25\n2048\nGame 1 - 2\n\n" + PLAIN.replace("\n", "\r\n\r\n"),
        "My board,,,\n,,,\n" + CSV + ",,,\n,,,\n",
        CSV.replace("1024", '"1,024"'),
        PLAIN.replace("\n", "  # 2 4\n"),
        PLAIN.replace("\n", "\r"),
        "Score: 4  Best: 128\n" + "\n".join(board_lines(Board(MATRIX))) + "\nMoved left\n\n",
    ],
)
def test_spellings(text):
    assert parse_board(text).matrix == MATRIX


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_encodings(encoding):
    Path("board").write_bytes(f"Café\r\n{PLAIN}".encode(encoding))
    assert read_board(Path("board")).matrix == MATRIX


@pytest.mark.parametrize(
    "text, cause",
    [
        ("", "no board found"),
        ("Title\n" + PLAIN.replace("8", "6"), "line 4, cell 3: '6' is not a tile"),
        (PLAIN.replace("8", "-8"), "line 3, cell 3"),
        (PLAIN.replace("8", "8.5"), "line 3, cell 3"),
        (PLAIN.replace("8", "x"), "line 3, cell 3: 'x' is not a number"),
        (PLAIN.replace("8", "\x1b[2J"), r"line 3, cell 3: '\\x1b"),
        (PLAIN.replace("8", "8" * 5000), "line 3, cell 3: the number has over"),
        (PLAIN.replace("1024", "2 O 2 2\n0 1024").replace("0 2 O 2", "2 O 2"), "line 3, cell 2"),
        (PLAIN.replace(" 8", ""), "line 3, cell 4: the row has 3 cells"),
        (PLAIN.replace(" 8", " 8 8"), "line 3, cell 5: the row has 5 cells"),
        (CSV.replace("16", "#DIV/0!"), "line 4, cell 4: '#DIV/0!'"),
        ("x,,,,4\n2,,,,\n,,,,\n,2,,,\n4,,,,", "line 1, cell 1: 'x'"),  # not a title over a 4x4
        ("Title,,,\n" + CSV.replace("8", "8,8"), "line 4, cell 5: the row has 5 cells"),
        (PLAIN + "2 2 2 2", "5 rows of 4 cells"),
        ("2 0 0\n" * 3, "4x4 to 8x8"),
        (("2 " * 9 + "\n") * 9, "4x4 to 8x8"),
        (PLAIN + "\n" + PLAIN, "ambiguous"),
        (",2,4,8,\n" * 4, "ambiguous"),
        ("0 0 0 0\n" * 4, "no tiles"),
    ],
)
def test_refusals_name_the_cause(text, cause):
    with pytest.raises(ValueError, match=cause):
        parse_board(text)


@pytest.mark.parametrize(
    "data, cause",
    [(PLAIN.encode() + b" " * 65536, "64 KB"), (b"PK\x03\x04\0" + b"x" * 40, "text")],
    ids=["large", "binary"],
)
def test_files_that_are_refused_unread(data, cause):
    Path("board").write_bytes(data)
    with pytest.raises(ValueError, match=cause):
        read_board(Path("board"))


edits = st.tuples(st.integers(0, len(CSV)), st.text('024,;|\t\n .-[]"x²٢', max_size=6))


@given(st.binary() | edits.map(lambda edit: (CSV[: edit[0]] + edit[1] + CSV[edit[0] :]).encode()))
def test_any_bytes_give_a_board_or_a_refusal(data):
    try:
        assert 4 <= parse_board(decode(data)).size <= 8
    except ValueError as error:
        assert type(error) is ValueError
        assert str(error).startswith(("line", "no board", "found", "ambiguous", "th"))
