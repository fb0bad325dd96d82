"""Board files in every spelling."""

import json
import re
from contextlib import suppress
from pathlib import Path
from random import Random

import pytest
from board_styles import STYLES, flat, pasted, random_matrix, separated
from helpers import FIXTURES

from model import Board
from model.files.board_file import parse_board, read_board
from view.terminal.text import board_lines

ROUNDS = 90
MATRIX = ((2, 0, 0, 4), (0, 0, 0, 0), (0, 1024, 8, 0), (0, 0, 0, 16))
PLAIN = "2 0 0 4\n0 0 0 0\n0 1024 8 0\n0 0 0 16\n"
CSV = PLAIN.replace(" ", ",")
BARRED = PLAIN.replace(" ", " | ").replace("\n", " |\n").splitlines()
SAMPLES = json.loads((FIXTURES / "boards" / "expected.json").read_text(encoding="utf-8"))
STATE = (FIXTURES / "boards" / "gamestate.json").read_text(encoding="utf-8")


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
        PLAIN.replace("1024", "1,024"),
        PLAIN.replace("1024", "1\u202f024"),
        PLAIN.replace("1024", "2^10"),
        PLAIN.replace("1024", "\x1b[1;33m1024\x1b[0m"),
        spelt(",0;", "0", end=",0"),
        spelt("][", " ", "[", "]"),
        spelt(",", "", "|", "|"),
        spelt(" ", "0", "[1,] "),
        spelt(" ", "0", "* "),
        "[" + spelt(" ", "0").replace("\n", "; ") + "]",
        ",0.0,1.0,2.0,3.0\n" + "".join(map("{}.0,{}\n".format, "0123", CSV.split())),
        "-  -  -  -\n" + PLAIN + "-  -  -  -",
        ",,,,\n" + spelt(",", "0", start=","),  # a spreadsheet's cells B2 to E5
        "| # | 1 | 2 | 3 | 4 |\n" + "".join(map("| {} | {}\n".format, "1234", BARRED)),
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
        (str(dict(enumerate(map(list, zip(*MATRIX))))), "a dictionary may be columns"),
        ("|===\n| | | |\n|2| | |4\n| |8| |\n| | | |\n|2| | |16", "a blank header and a border"),
        ("2 4 8 16,\n2   4 8,\n2 4 8 16,\n2 4 8 16,", "line 2, cell 4: the row has 3 cells"),
        ("0 0 0 0\n" * 4, "no tiles"),
        ("#DIV/0!" + CSV[1:], "line 1, cell 1: '#DIV/0!' is not a number"),
        ("#N/A" + PLAIN[1:], "line 1, cell 1: '#N/A' is not a number"),
        (CSV.replace("16", "16,corner"), "line 4, cell 5: 'corner' is not a number"),
        (PLAIN.replace("8", "3k"), "line 3, cell 3: '3k' is not a tile"),
        (PLAIN.replace("8", "1e+5000"), "line 3, cell 3: the number has over 1000 digits"),
        (PLAIN.replace("8", "1e+" + "9" * 30), "line 3, cell 3: the number has over 1000 digits"),
        ("0 0 0 0\n0 0 2 0\n0 0 0 0\n4 3 2 1", "line 4, cell 2: '3' .* exponents"),
        ("| {}\n|-|-|-|-|\n| {}\n| {}".format(*BARRED), "found 3 rows of 4 cells"),
        ("[2 0 0 4\n0 0 0\n0 2 0 8 0\n0 0 0 16]", "line 2, cell 4: the row has 3 cells"),
        ("2 " * 15, "found 1 row of 15 cells"),
        ("2 " * 10 + "6 " + "2 " * 5, "line 1, cell 11: '6' is not a tile"),
        ("2 " * 10 + "x " + "2 " * 5, "line 1, cell 11: 'x' is not a number"),
        ("2 " * 16 + "\n" + "4 " * 16, "more than one board"),
        ("ba9156704301200", "the position code has 15 digits, but needs 16"),
        ("ba91567043012000\nba91567043012001", "there are 2 position codes"),
        ("0" * 16, "no tiles"),
        ("See commit ba91567043012000 for the board", "no board found"),
        (STATE[:200], "line 1, column .*: the saved game is cut short"),
        (STATE + STATE, "there are 2 saved games"),
        (STATE.replace('"x":1,"y":0', '"x":0,"y":1'), "is out of place"),
        (STATE.replace("64", "65"), "row 1, cell 2: 65 is not"),
        (STATE.replace(",null]]", "]]"), "not a square"),
    ],
    ids=lambda value: re.sub(r"\W+", " ", value[:30]),
)
def test_refusals_name_the_cause(text, cause):
    with pytest.raises(ValueError, match=cause):
        parse_board(text)


def test_a_mark_that_ends_each_row_is_not_what_parts_the_cells():
    assert parse_board("2,,8,16;\n" * 4).matrix == ((2, 0, 8, 16),) * 4


@pytest.mark.parametrize(
    "data, cause",
    [
        (PLAIN.encode() + b" " * 65536, "64 KB"),
        (f"Доска\n{PLAIN}".encode("utf-16-le"), "saved as UTF-8"),
        (b"PK\x03\x04\0" + b"x" * 40, "text"),
    ],
    ids=["large", "UTF-16 with no mark", "binary"],
)
def test_files_that_are_refused_unread(data, cause):
    Path("board").write_bytes(data)
    with pytest.raises(ValueError, match=cause):
        read_board(Path("board"))


@pytest.mark.parametrize("name, expected", SAMPLES.items())
def test_samples_from_other_programs(name, expected):
    if isinstance(expected, str):
        with pytest.raises(ValueError, match=expected):
            read_board(FIXTURES / "boards" / name)
    else:
        assert read_board(FIXTURES / "boards" / name) == Board(expected)


@pytest.mark.parametrize(
    "text",
    [
        "10000a3000000004",
        "0X10000A3000000004\r\n",
        "My game\nboard = 0x10000a3000000004;",
        "> `10000a3000000004`",
        "Look: https://example.org/p/10000a3000000004?from=chat",
        "[this one](https://example.org/p/10000a3000000004)",
        "[4000000003a00001]",
    ],
)
def test_position_codes(text):
    assert parse_board(text).matrix == ((2, 0, 0, 0), (0, 1024, 8, 0), (0, 0, 0, 0), (0, 0, 0, 16))


@pytest.mark.parametrize("style", STYLES)
def test_random_boards_read_back_in_every_style(style):
    for dice in map(Random, range(ROUNDS)):
        matrix = random_matrix(dice)
        text = pasted(style(matrix, dice), dice)
        assert parse_board(text).matrix == matrix, text


@pytest.mark.no_cover
def test_doubled_tabs_are_read_or_refused_but_never_misread():
    read = 0
    for dice in map(Random, range(20 * ROUNDS)):
        matrix = random_matrix(dice)
        text = dice.choice([separated, flat])(matrix, dice)
        if "\t" in text:
            with suppress(ValueError):
                assert parse_board(text.replace("\t", "\t\t")).matrix == matrix, text
                read += 1
    assert read > ROUNDS


@pytest.mark.parametrize("row", ["2,048 512 256 128", "2 048 512 256 128", "2,048,512,256,128"])
def test_a_tile_in_thousands_is_not_joined_to_its_neighbours(row):
    assert parse_board(f"{row}\n" + "0 0 0 0\n" * 3).matrix[0] == (2048, 512, 256, 128)


@pytest.mark.parametrize("slip", ["6", "2x", "#REF!"])
@pytest.mark.parametrize("style", STYLES)
@pytest.mark.no_cover
def test_one_wrong_cell_is_never_passed_over(style, slip):
    for dice in map(Random, range(ROUNDS // 3)):
        text = style(random_matrix(dice), dice)
        if tiles := list(re.finditer(r"(?<![\w.])(16|32|64|128|256|512)(?![\w.])", text)):
            start, end = dice.choice(tiles).span()
            with pytest.raises(ValueError, match=f"{slip}|JSON"):
                parse_board(text[:start] + slip + text[end:])
