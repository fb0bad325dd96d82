"""Games from 2048Verse and andstatus/game2048, whole and damaged."""

import textwrap
import unicodedata
from pathlib import Path
from random import Random

import pytest
from game_writers import (
    andstatus_objects,
    andstatus_text,
    steps,
    verse_entry,
    verse_text,
)
from helpers import FIXTURES, random_game

from model import Board
from model.files.record import format_record, parse_record, read_record
from model.play.history import History
from model.rules import Rules


def one_tile_game(moves, size=4):
    rows = [[0] * size for _ in range(size)]
    rows[1][2] = 4
    dice, history = Random(size), History(Rules(size), 3, Board(rows))
    while history.moves_made < moves and (legal := history.board.legal_moves()):
        history.move(dice.choice(legal))
    return history


def positions(history):
    return history.rules, list(history.turns()), history.board


GAME, APP_GAME = random_game(30), one_tile_game(30)
VERSE = verse_text(GAME)
QUOTED = textwrap.indent(textwrap.fill(VERSE, 20, break_on_hyphens=False), "> ")


@pytest.mark.parametrize("size", range(4, 9))
def test_a_verse_game_has_the_same_positions(size):
    game = random_game(150, size)
    assert positions(parse_record(verse_text(game))) == positions(game)


@pytest.mark.parametrize("size, between, indent", [(4, "", None), (5, "\r\n", 2), (8, "\n", None)])
def test_an_andstatus_game_has_the_same_positions(size, between, indent):
    game = one_tile_game(150, size)
    text = andstatus_text(andstatus_objects(game), between, indent)
    assert positions(parse_record(text)) == positions(game)


@pytest.mark.parametrize("name, moves, score", [("vrs", 20, 64), ("game2048.json", 20, 84)])
def test_the_made_up_samples(name, moves, score):
    game = read_record(FIXTURES / "games" / f"made-up.{name}")
    assert (game.moves_made, game.board.score) == (moves, score)


@pytest.mark.parametrize("encoding", ["latin-1", "utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    "pasted",
    [
        VERSE + "\r\n",
        f"My best game:\n\n{QUOTED}\n\nGood luck",
    ],
    ids=["saved", "mailed"],
)
def test_a_verse_game_as_it_is_saved_or_pasted(pasted, encoding):
    Path("game").write_bytes(pasted.encode(encoding))
    assert positions(read_record(Path("game"))) == positions(GAME)


def test_latin_1_is_not_misread_where_two_of_its_letters_look_like_utf_8():
    path = FIXTURES / "games" / "latin-1.vrs"
    assert b"\xc5\xbe" in path.read_bytes()
    assert positions(read_record(path)) == positions(parse_record(path.read_text("latin-1")))


def test_accents_that_came_apart_are_put_together():
    assert positions(parse_record(unicodedata.normalize("NFD", VERSE))) == positions(GAME)


def test_a_copy_goes_back_and_forth_among_the_listed_tiles():
    game = random_game(150, 5)
    twin = parse_record(verse_text(game)).copy(140)
    for cursor in (0, 139, 65, 1):
        twin.seek(cursor)
        assert twin.board == game.board_at(cursor)


def test_it_cannot_be_written_as_a_record_since_no_seed_would_deal_it():
    with pytest.raises(ValueError, match="has no seed"):
        format_record(parse_record(VERSE))


@pytest.mark.no_cover  # counting its lines would take longer than running them
@pytest.mark.slow
def test_a_long_game_tells_its_progress():
    game, shares = one_tile_game(1001, 8), []
    parse_record(andstatus_text(andstatus_objects(game)), shares.append)
    parse_record(verse_text(random_game(1998, 8)), shares.append)
    assert [round(share, 1) for share in shares] == [1.0, 0.5]


def with_move_7(entry):
    start = len("4x4-1_") + 3 * (2 + 6)
    return VERSE[:start] + entry + VERSE[start + 3 :]


MOVE, ROW, COLUMN, _ = steps(GAME)[6]
SWIPED = GAME.board_at(6).swipe(MOVE)
TAKEN = next((r, c) for r in range(4) for c in range(4) if SWIPED.matrix[r][c])


@pytest.mark.parametrize(
    "text, cause",
    [
        (VERSE.replace("4x4", "2x4"), "the game is 2x4, but only 4x4 to 8x8"),
        (VERSE.replace("4x4", "3x3"), "the game is 3x3"),
        (VERSE[:-1], "move 30: the game is cut short"),
        ("4x4-1_000", "the opening: the game is cut short"),
        ("4x4-1_000000", "the opening: the new tile falls on another, in row 1, column 1"),
        ("4x4-1_00000g000", r"move 1 \(up\) is impossible"),
        (with_move_7("0?0"), r"move 7: '\?' has no place"),
        (with_move_7(verse_entry(MOVE, ROW, COLUMN, 8)), "move 7: the new tile is not a 2 or a 4"),
        (with_move_7(verse_entry(MOVE, 4, 0, 2)), "move 7: .* off the board, in row 5, column 1"),
        (with_move_7(verse_entry(MOVE, *TAKEN, 2)), "move 7: the new tile falls on another"),
        (f"{VERSE}\n{VERSE}", "more than one game"),
    ],
    ids=range(11),
)
def test_a_damaged_verse_game_is_refused(text, cause):
    with pytest.raises(ValueError, match=cause):
        parse_record(text)


def tile(piece, x, y):
    return {"moves": [{"move": "place", "first": {"piece": piece, "square": {"x": x, "y": y}}}]}


def header(pieces, version=2):
    return {
        "finalBoard": {"pieces": pieces},
        "type": f"org.andstatus.game2048:GameRecord:{version}",
    }


@pytest.mark.parametrize(
    "index, replacement, cause",
    [
        (0, {"playersMoves": []}, "only version 2 of an andstatus game is read, not '1'"),
        (0, header([0] * 16, version=3), "only version 2 .* not '3'"),
        (0, header([0] * 9), "the game is 3x3"),
        (0, header([0] * 15), "the header: the board has 15 cells"),
        (0, header([10**9] * 16), "the header: '1000000000' is not the exponent of a tile"),
        (0, header([1] * 16), "after move 30: the board is not the final one"),
        (1, tile(1, 0, -1), "the opening: the new tile is off the board"),
        (1, {"player": "user", "ply": "load"}, "the opening: .* found a 'load' ply"),
        (14, {"player": "user", "ply": "load"}, "move 7: expected a move, but found a 'load' ply"),
        (14, {"moves": [{"move": "load"}]}, "move 7: expected a move, but found a 'load' ply"),
        (14, tile(1, 0, 0), "move 7: expected a move, but found a new tile"),
        (15, {"player": "user", "ply": "up"}, "move 7: expected a new tile, but found a 'up' ply"),
        (15, tile(3, 0, 0), "move 7: the new tile is not a 2 or a 4"),
        (15, tile(1, 0.0, 0), "move 7: the new tile is not in a cell"),
        (15, {"moves": []}, "move 7: a part .* is missing"),
        (15, [], "move 7: a part .* is missing"),
    ],
)
def test_a_damaged_andstatus_game_is_refused(index, replacement, cause):
    objects = andstatus_objects(APP_GAME)
    objects[index] = replacement
    with pytest.raises(ValueError, match=cause):
        parse_record(andstatus_text(objects))


def test_an_andstatus_game_that_is_cut_short_is_refused_wherever_the_cut():
    objects = andstatus_objects(APP_GAME)
    with pytest.raises(ValueError, match="move 30: the game is cut short"):
        parse_record(andstatus_text(objects)[:-5])
    with pytest.raises(ValueError, match=r"after move 29: .* cut short"):
        parse_record(andstatus_text(objects[:-2]))


def test_the_older_format_of_2048verse_is_refused_by_name():
    with pytest.raises(ValueError, match="2048Verse's older format"):
        parse_record("replay_0a1b2c")
