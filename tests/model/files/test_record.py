"""Records: written, mangled by e-mail, and read back."""

import textwrap
from pathlib import Path

import pytest
from helpers import FIXTURES, NEARLY_WON, random_game
from hypothesis import given
from hypothesis import strategies as st

from model import Board
from model.files.record import format_record, parse_record, read_record
from model.play.history import History
from model.rules import Rules

RECORD = format_record(random_game(25))


def whole(history):
    return history.rules, history.seed, history.start, list(history.moves), history.board


@given(st.integers(4, 8), st.integers(-(10**30), 10**30), st.booleans(), st.integers(0, 80))
@pytest.mark.no_cover
def test_a_record_reads_back(size, seed, twos_only, moves):
    history = random_game(moves, size, seed, twos_only=twos_only)
    assert whole(parse_record(format_record(history))) == whole(history)


@pytest.mark.parametrize(
    "mangle",
    [
        str.upper,
        str.lower,
        lambda text: text.replace("\n", "\r\n\r\n"),
        lambda text: textwrap.fill(text, 12),
        lambda text: textwrap.indent(textwrap.fill(text, 12), "> > "),
        lambda text: text.replace(" ", "\xa0"),
        lambda text: f"Hello, here is my turtle2048 record:\n\n{text}\n\n-- \nSent at the end",
    ],
)
def test_a_record_survives_e_mail(mangle):
    history = History(Rules(target=4096), 5, Board(NEARLY_WON))
    history.play_letters("LDRULDRULDRU")
    assert whole(parse_record(mangle(format_record(history)))) == whole(history)


@pytest.mark.parametrize("sign", ["", "-"])
def test_the_longest_seed_that_python_takes_reads_back(sign):
    history = random_game(3, seed=int(sign + "9" * 4300))
    assert whole(parse_record(format_record(history))) == whole(history)


def test_moves_that_were_undone_are_not_exported():
    history = random_game(10)
    history.seek(6)
    assert whole(parse_record(format_record(history))) == whole(random_game(6))


def test_version_1_still_opens():
    history = read_record(FIXTURES / "record-v1.txt")
    assert (history.rules, history.moves_made, history.board.score) == (Rules(), 120, 1188)


@pytest.mark.parametrize(
    "old, new, cause",
    [
        ("turtle2048", "chess", "not a record"),
        ("record 1", "record 2", "version 2.*newer"),
        ("size 4", "size 9", "size must be"),
        ("size 4", "size four", "'size' must be a whole number"),
        ("target", "goal", "expected 'target'"),
        ("standard", "threes", "'spawns' must be"),
        ("seed 1", "seed " + "1" * 5000, "'seed' is too long"),
        ("seed 1", "seed 1 board" + " 3" * 16, "row 1, cell 1"),
        ("moves 25", "moves 26", "announces 26 moves, but has 25"),
        ("moves 25", "moves 25 X", "move 1 is 'X'"),
        ("end", "", "cut short"),
        ("end", "end " + RECORD, "2 records"),
    ],
    ids=lambda value: value[:20],
)
def test_refusals_name_the_cause(old, new, cause):
    with pytest.raises(ValueError, match=cause):
        parse_record(RECORD.replace(old, new))


def test_an_impossible_move_is_refused_with_its_number():
    history = random_game(10_000)
    text = format_record(history).replace(
        f"moves {history.moves_made}", f"moves {history.moves_made + 1}"
    )
    with pytest.raises(ValueError, match=rf"move {history.moves_made + 1} \(up\) is impossible"):
        parse_record(text.replace("end", "U end"))


def test_a_huge_file_is_refused():
    Path("big").write_text(RECORD + " " * 32 * 2**20, encoding="utf-8")
    with pytest.raises(ValueError, match="32 MB"):
        read_record(Path("big"))
