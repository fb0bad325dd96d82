"""`review FILE`, and the review in text mode."""

import re
from pathlib import Path

import pytest
from helpers import FIXTURES, THREE_TURNS, casual_game, random_game

from model.files.board_file import parse_board
from model.files.record import format_record, read_record
from view.coach import review

RECORD = FIXTURES / "record-v1.txt"


def written(history):
    Path("game.txt").write_text(format_record(history), encoding="utf-8")
    return "game.txt"


@pytest.mark.no_cover
def test_the_turning_points_and_the_habits_come_first(command):
    game = casual_game(THREE_TURNS)
    *points, habits, verdict = command("review", written(game)).out.split("\n\n")[:5]
    form = r"Turning point at move (\d+): played (\w+), better was \w+; chance to win \d+% -> \d+%"
    for point in points:
        first, _reason, *rows = point.splitlines()
        number, played = re.fullmatch(form, first).groups()
        assert game.move_at(int(number) - 1) == played
        assert parse_board("\n".join(rows)).matrix == game.board_at(int(number) - 1).matrix
    names = [line.split(":")[0] for line in habits.splitlines()[:6]]
    assert names == ["three ways", "corner", "set-up", "chain", "way out", "Habit to work on"]
    assert verdict.startswith("4x4, target 2048: ")


def test_a_game_of_twos_only_has_no_chance_to_win(command):
    out = command("review", written(random_game(200, twos_only=True))).out
    assert out.startswith("4x4, target 2048, twos only")


def test_survival_is_explained_where_it_is_listed(command):
    out = command("review", written(random_game(1000, seed=12, twos_only=True))).out
    explained = "(survival is the chance to last 100 more moves):"
    assert f"{explained}\n\nMove 176: played left, best was right; survival 97% -> 37%\n" in out


@pytest.mark.no_cover
def test_each_move_and_each_habit_is_printed_once(command):
    out = command("review", FIXTURES / "coach" / "two-keys.txt").out
    assert len(re.findall(r"[Mm]ove 140: ", out)) == out.count("31 of 117") == 1


@pytest.mark.no_cover
def test_a_low_target_changes_only_the_name_of_the_measure(command):
    text = (FIXTURES / "coach" / "lapse.txt").read_text(encoding="utf-8")
    Path("low.txt").write_text(text.replace("target 2048", "target 512"), encoding="utf-8")
    out = command("review", "low.txt").out
    moves = "played up, better was right"
    assert out.startswith(f"Turning point at move 206: {moves}; chance to reach 2048 43% -> 7%")
    assert "Won, but went wrong at move 206." in out


def test_the_verdict_follows(command):
    head = command("review", RECORD).out.split("\n\n")[1]
    assert re.sub(r"Best moves: \d+%", "Best moves: N%", head).splitlines() == [
        "4x4, target 2048: 120 moves, largest tile 128",
        "Final score: 1188",
        "Best moves: N%",
        "Lost little by little.",
        "The chance to win had sunk to 8%.",
        "2 mistakes in 120 moves.",
    ]


def test_a_mistake_has_its_line_its_reason_and_its_position(command):
    line, reason, *rows = command("review", RECORD).out.split("\n\n")[3].splitlines()
    assert line == "Move 120: played right, best was down; chance to win 8% -> 1%"
    assert reason.startswith("Right loses at once 9 times in 10. ")
    assert parse_board("\n".join(rows)).matrix == read_record(RECORD).board_at(119).matrix


def test_only_the_costliest_are_listed(command, monkeypatch):
    monkeypatch.setattr(review, "LISTED", 1)
    assert re.findall(r"^Move (\d+):", command("review", RECORD).out, re.MULTILINE) == ["120"]


def test_a_game_without_mistakes_lists_none(command):
    out = command("review", written(random_game(40, size=5))).out
    assert out.splitlines()[-2:] == ["Not lost yet.", "No mistakes in 40 moves."]


def test_a_game_without_moves_has_no_verdict(command):
    assert command("review", written(random_game(0))).out.splitlines()[1:] == ["Final score: 0"]


def test_a_game_without_moves_can_be_replayed(command):
    run = command("replay", written(random_game(0)), "--text", typed="space\nm\nend\n")
    assert (run.status, run.out.count("The coach found no mistake")) == (0, 1)


def test_text_mode_prints_the_verdict_before_it_reads_a_key(command):
    out = command("replay", RECORD, "--text", typed="m\n").out
    assert out.index("Habit to work on: ") < out.index("Mistake 1 of ")
