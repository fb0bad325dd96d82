"""A student edits the rules in a copy of the game. Their saves stay sound, and they are told."""

import re
import shutil
import sqlite3
import sys
from contextlib import closing, contextmanager
from pathlib import Path
from random import Random

import pytest
from helpers import FIXTURES, ROOT, run

from model.board import Direction
from model.match import Match
from model.rules import Rules

pytestmark = pytest.mark.no_cover

TOLD = "Not saving: your code has changed the rules"
MOVES = "left\ndown\nright\ndown\n"
DOUBLING, POINTS = "cells[right] *= 2", "points += cells[right]"
COUNTING = "self.moves_made += 1"
SKIPPING = "if self.moves_made % 9 == 0: self.board = swiped"
SIZES, TARGET = "SIZES = range(4, 9)", "    target: int = 2048\n"
LEFT, RIGHT, UP, DOWN = (f'    {way.name} = "{way.value}"\n' for way in Direction)
NEVER_TRUE = "def __bool__(self): return False"
AFTER_THE_FIELDS = "    def __post_init__"
WINNING = "if self.max_tile >= self.target:"
UTILS, BOARD, RULES, MATCH = "utils.py", "model/board.py", "model/rules.py", "model/match.py"

# Each edit is a list of (file, old text, new text).
CHANGED_RULES = {
    "chance of a 2": [(RULES, "CHANCE_OF_TWO = 0.9", "CHANCE_OF_TWO = 0.5")],
    "points in swipe": [(BOARD, "self.score + points", "self.score + 10 * points")],
    "points in merge": [(UTILS, POINTS, "points += 10 * cells[right]")],
    "new tiles of 512": [(RULES, "place(cell, 2)", "place(cell, 512)")],
    "a large tile": [(UTILS, POINTS, f"{POINTS} * (3 if cells[right] == 64 else 1)")],
    "a late move": [(RULES, '{seed}:{turn}")', '{seed}:{turn + (turn > 70)}")')],
    "one size": [(RULES, "= board.empty_cells()", "= board.empty_cells()[:: 9 - 2 * self.size]")],
    "merge quadruples": [(UTILS, DOUBLING, "cells[right] *= 4")],
    "merge loses tiles": [(UTILS, DOUBLING, "pass")],
    "merge from the left": [(UTILS, "range(len(cells) - 1, 0, -1)", "range(1, len(cells))")],
    "no second slide": [(UTILS, "rows.append(slide(merged))", "rows.append(merged)")],
    "up is down": [(BOARD, "UP: 1", "UP: 3"), (BOARD, "DOWN: 3", "DOWN: 1")],
    "no left": [(MATCH, "if swiped.matrix ==", "if direction == 'left' or swiped.matrix ==")],
    "no new tile": [(MATCH, "        return True", f"        {SKIPPING}\n        return True")],
    "won from 300 points": [(BOARD, WINNING, "if self.score >= 300:")],
    "lost at 300 points": [(BOARD, "return all(self", "return self.score >= 300 or all(self")],
    "one direction for two": [(BOARD, UP, ""), (BOARD, DOWN, '    UP = DOWN = "down"\n')],
    "tiles of 3": [
        (BOARD, "value >= 2 and value.bit_count() == 1", "value >= 2"),
        (RULES, "place(cell, 4)", "place(cell, 3)"),
    ],
    "only tiles of 3": [
        (BOARD, "value >= 2 and value.bit_count() == 1", "value % 3 == 0"),
        (RULES, "place(cell, 4)", "place(cell, 6)"),
        (RULES, "place(cell, 2)", "place(cell, 3)"),
        (RULES, TARGET, "    target: int = 3072\n"),
    ],
}  # fmt: skip
HARMLESS = {
    "a counter": [(MATCH, COUNTING, f"{COUNTING}; self.tries = getattr(self, 'tries', 0) + 1")],
    "a fixed seed": [(MATCH, "random.randrange(10**9) if seed is None else seed", "42")],
    "another slide": [(UTILS, "return tuple(gaps + tiles)", "return tuple(sorted(row, key=bool))")],
    "a field of Rules": [(RULES, "bool = False\n", "bool = False\n    lives: int = 3\n")],
    "a field of Board": [(BOARD, AFTER_THE_FIELDS, f"    name: str = ''\n{AFTER_THE_FIELDS}")],
    "a Board that is not frozen": [(BOARD, "@dataclass(frozen=True)", "@dataclass")],
    "the default of Board.target": [(BOARD, "target: int = 2048", "target: int = 512")],
    "fewer sizes": [(RULES, SIZES, "SIZES = range(4, 6)")],
    "a Board with slots": [(BOARD, "(frozen=True)", "(frozen=True, slots=True)")],
    "a Board that is false": [(BOARD, "    def __str__", f"    {NEVER_TRUE}\n    def __str__")],
    "another name first": [(BOARD, LEFT, '    WEST = LEFT = "left"\n')],
    "a name with another's letter": [(BOARD, DOWN, '    RUNTER = DOWN = "down"\n')],
    "values swapped": [(BOARD, LEFT + RIGHT, '    LEFT = "right"\n    RIGHT = "left"\n')],
    "another order": [(BOARD, LEFT + RIGHT + UP + DOWN, DOWN + UP + RIGHT + LEFT)],
}  # fmt: skip
DIRECTION_EDITS = list(HARMLESS)[-4:]


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    """One copy of the full game, so that the files that no test edits are compiled once."""
    folder = tmp_path_factory.mktemp("game")
    for name in ("main.py", "utils.py"):
        shutil.copy2(ROOT / name, folder)
    for name in ("model", "view", "controller"):
        shutil.copytree(ROOT / name, folder / name)
    return folder


@contextmanager
def edited(game, edit):
    """Make an edit, yield a function that runs the game, and undo the edit."""

    def main(*arguments, typed=""):
        for name in (UTILS, BOARD, RULES, MATCH):  # Python may miss two edits in one second
            for compiled in (game / name).parent.glob(f"__pycache__/{Path(name).stem}.*"):
                compiled.unlink()
        return run([sys.executable, game / "main.py", *arguments], typed)

    try:
        for name, old, new in edit:
            text = (game / name).read_text(encoding="utf-8")
            assert text.count(old) == 1, old
            (game / name).write_text(text.replace(old, new), encoding="utf-8")
        yield main
    finally:
        for name, _, _ in edit:
            shutil.copy(ROOT / name, game / name)


@pytest.fixture
def saved(command):
    """Save a game of 488 points, and return its record."""
    command("--text", "--size", 4, "--seed", 7, typed=MOVES * 15)
    return command("export").out


def rows(home, query):
    with closing(sqlite3.connect(home / "saves.sqlite3")) as connection:
        return connection.execute(query).fetchall()


def everything(home):
    return [rows(home, f"SELECT * FROM {table}") for table in ("games", "moves", "results")]


def assert_sound(home, store):
    """Replay every stored game in the unedited core, which shares no code with the saves."""
    ways = {way.name[0]: way for way in Direction}
    for game_id, size, target, seed, cursor in rows(
        home, "SELECT id, size, target, seed, cursor FROM games"
    ):
        match = Match(Rules(size, int(target)), int(seed))
        boards = [match.board]
        for (letters,) in rows(
            home, f"SELECT letters FROM moves WHERE game = '{game_id}' ORDER BY part"
        ):
            for letter in letters:
                assert match.move(ways[letter])
                boards.append(match.board)
        assert store.load(game_id).history.board == boards[cursor]
        results = rows(home, f"SELECT listing, score, moves FROM results WHERE game = '{game_id}'")
        for listing, score, moves in results:
            if listing == "recent":
                assert int(score) == boards[moves].score
            else:  # it may be from moves that were undone, but no move scores above its tiles
                assert int(score) <= 4 * (moves + 2) * moves.bit_length()


def random_keys(dice, count):
    keys = [
        *MOVES.split() * 8,
        "up",
        *"uuyhxnec45",
        "v",
        "r",
        "o",
        "g",
        *["back"] * 6,
        "enter\nback",
    ]
    return "".join(f"{dice.choice(keys)}\n" for _ in range(count))


def play_at_random(game, home, open_store, seed):
    dice, edits = Random(seed), CHANGED_RULES | HARMLESS
    name = sorted(edits)[seed % len(edits)]
    with edited(game, edits[name]) as main:
        result = main("--text", "--size", dice.choice([4, 4, 5]), typed=random_keys(dice, 120))
    if name == "one direction for two" and result.returncode:
        # The lessons need the usual four, and on the key Up it is the edited core that crashes.
        endings = ("cannot run with your edit", "'up' is not a valid Direction")
        assert any(ending in result.stderr for ending in endings)
    else:
        assert (result.returncode, result.stderr) == (0, ""), name
    assert name in CHANGED_RULES or "Not saving" not in result.stdout, name
    assert_sound(home, open_store())


@pytest.mark.parametrize("seed", range(0, 30, 6))
def test_random_edits_and_keys_leave_the_saves_sound(game, home, open_store, saved, seed):
    play_at_random(game, home, open_store, seed)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(25, 25 + 2 * len(CHANGED_RULES | HARMLESS)))
def test_every_edit_with_random_keys(game, home, open_store, saved, seed):
    play_at_random(game, home, open_store, seed)


@pytest.mark.parametrize("name", ["chance of a 2", "points in merge", "new tiles of 512"])
def test_a_common_edit_is_told_at_once_and_changes_no_save(game, home, saved, name):
    before = everything(home)
    with edited(game, CHANGED_RULES[name]) as main:
        out = main(
            "--text", "--size", 4, typed=f"u\nh\np\n{MOVES * 3}v\ne\nx\nback\nn\n{MOVES}"
        ).stdout
    assert f"Resumed your game after 60 moves  [{TOLD}]" in out
    for refusal in (
        "Cannot undo",
        "No hint",
        "The coach cannot play",
        "Cannot review this game",
        "Cannot export",
    ):
        assert f"{refusal}: your code has changed the rules" in out
    assert "Before the move down" in out
    assert everything(home) == before


@pytest.mark.parametrize(
    "name, moves",
    [
        ("a large tile", range(1, 70)),
        ("a late move", [70]),
        ("no left", [0]),
        ("won from 300 points", range(30, 60)),
    ],
)
def test_a_rare_difference_stops_the_saving_at_that_move(game, home, open_store, name, moves):
    with edited(game, CHANGED_RULES[name]) as main:
        out = main("--text", "--size", 4, "--seed", 7, typed=MOVES * 25).stdout
    ((cursor,),) = rows(home, "SELECT cursor FROM games")
    statuses = re.findall("^Moved.*", out, re.M)
    assert cursor in moves
    assert [TOLD in status for status in statuses] == [n >= cursor for n in range(len(statuses))]
    assert_sound(home, open_store())


@pytest.mark.parametrize("name", DIRECTION_EDITS)
def test_moves_made_under_an_edit_of_direction_are_saved_whole(game, home, open_store, saved, name):
    with edited(game, HARMLESS[name]) as main:
        out = main("--text", "--size", 4, typed=f"up\n{MOVES}u\ny\n").stdout
    assert "Not saving" not in out
    assert rows(home, "SELECT cursor FROM games") == [(60 + out.count("Moved"),)] != [(60,)]
    assert_sound(home, open_store())


@pytest.mark.parametrize("name", ["won from 300 points", "one direction for two"])
def test_another_ending_or_a_lost_direction_is_a_changed_rule(game, home, saved, name):
    before = everything(home)
    with edited(game, CHANGED_RULES[name]) as main:
        out = main("--text", "--size", 4, typed=MOVES * 30).stdout
    assert f"Resumed your game after 60 moves  [{TOLD}]" in out
    assert "in the rankings" not in out
    assert everything(home) == before


def test_stored_games_and_records_open_under_any_edit(game, command, saved):
    Path("record").write_text(saved[: saved.index("moves")] + "moves 4 LDRD end", "utf-8")
    calls = [["export"], ["scores", "--size", "4"], ["review", "record"]]
    expected = [command(*call).out for call in calls]
    edit = [
        *CHANGED_RULES["only tiles of 3"],
        *CHANGED_RULES["merge loses tiles"],
        (RULES, SIZES, "SIZES = range(5, 7)"),
    ]
    with edited(game, edit) as main:
        assert [main(*call).stdout for call in calls] == expected
        replay = main("replay", "record", "--text", typed="c\nn\n")
    assert "Replay of 4 moves" in replay.stdout
    assert replay.stdout.count("your code refuses its rules") == 2


def test_opening_a_version_1_save_under_an_edit_stores_no_wrong_board(game, home, open_store):
    home.mkdir()
    shutil.copy(FIXTURES / "saves-v1.sqlite3", home / "saves.sqlite3")
    edit = CHANGED_RULES["points in swipe"] + CHANGED_RULES["one direction for two"]
    with edited(game, edit) as main:
        assert "Resumed" in main("--text", "--size", 4).stdout
    store = open_store()
    history = store.load(store.latest(Rules())[0]).history
    assert history.board.matrix == ((8, 32, 4, 8), (0, 8, 16, 2), (0, 2, 0, 2), (0, 0, 0, 0))
    assert history.board.score < 228


def test_the_default_target_is_the_core_s(game):
    with edited(game, [(RULES, TARGET, "    target: int = 512\n")]) as main:
        assert "New game: 4x4, target 512" in main("--text", "--size", 4).stdout
        result = main("--text", "--size", 4, "--target", 64, typed=MOVES)
    assert "target 64" in result.stdout and "Not saving" not in result.stdout


def test_a_size_without_room_for_the_target_names_that_cause(game):
    with edited(game, [(RULES, SIZES, "SIZES = range(3, 9)")]) as main:
        result = main("--text", typed="2\n3\n")
    assert "Type 3, 4, 5, 6, 7 or 8" in result.stdout
    assert result.stderr.startswith("turtle2048: size 3: no 3x3 board has room for 2048")


@pytest.mark.parametrize("size", [3, 10])
def test_a_size_that_saves_cannot_hold_plays_unsaved(game, home, saved, size):
    before = everything(home)
    edit = [(RULES, SIZES, "SIZES = range(3, 11)"), (RULES, TARGET, "    target: int = 256\n")]
    with edited(game, edit) as main:
        result = main("--text", typed=f"{size}\n{MOVES}r\nback\nmenu\nback\ng\nback\nn\n{MOVES}")
    assert (f"Moved down  [{TOLD}]" in result.stdout, result.stderr) == (True, "")
    assert everything(home) == before


def test_an_exception_in_the_student_s_code_shows_its_traceback(game, saved):
    slip = "self.moves_made = int('none') if hasattr(self, 'board') else 0"
    with edited(game, [(MATCH, "self.moves_made = 0", slip)]) as main:
        lines = main("--text", "--size", 5).stderr.splitlines()
    assert lines[-1].startswith("ValueError") and f"    {slip}" in lines


def test_the_default_of_a_board_s_target_changes_no_rule(game, saved):
    with edited(game, HARMLESS["the default of Board.target"]) as main:
        out = main("--text", "--size", 4, typed=MOVES).stdout
    assert ("Resumed your game" in out, "Not saving" in out) == (True, False)


def test_swapped_values_change_neither_the_lessons_nor_a_stored_practice_position(game):
    code = """
from model.board import Direction
from model.coach.practice import Puzzle
text = '[[[0, 2, 0, 0], [0, 0, 0, 0], [0, 0, 0, 0], [0, 0, 0, 0]], 0, false, "left"]'
puzzle = Puzzle.from_text(text)
print(puzzle.played is Direction.LEFT, puzzle.to_text() == text)
"""
    with edited(game, HARMLESS["values swapped"]) as main:
        assert run([sys.executable, "-B", "-c", code], cwd=game).stdout == "True True\n"
        assert main("--text", "--size", 4, typed="g\n").returncode == 0
