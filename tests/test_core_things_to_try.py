"""Every "Thing to try", and the page "Make it yours", followed to the letter.

Each test quotes its instruction, so a change to the words fails until the test follows them too.
"""

import ast
import doctest
import re

import pytest
from display import wait_until
from edited_game import BASIC, FRAME, GAME, MATCH, RENDERER, shared_copy
from environment import window_obstacle
from helpers import CORE, ROOT
from student import finished

from view.frame import View

pytestmark = pytest.mark.no_cover
needs_window = pytest.mark.skipif(bool(window_obstacle()), reason=window_obstacle())


def things_in(name):
    docstring = ast.get_docstring(ast.parse((ROOT / name).read_text(encoding="utf-8")))
    _, *things = docstring.partition("Things to try:")[2].split("\n    - ")
    return [" ".join(thing.split()) for thing in things]


THINGS = [thing for name in CORE for thing in things_in(name)]
FOLLOWED = []


def follows(*starts):
    """Mark a test as following the things to try that start with these words."""
    FOLLOWED.extend(thing for thing in THINGS if thing.startswith(starts))
    return lambda test: test


def code_in(start):
    (thing,) = (thing for thing in THINGS if thing.startswith(start))
    return re.findall("`(.*?)`", thing)


@pytest.fixture
def game(tmp_path_factory):
    return shared_copy(tmp_path_factory.getbasetemp()).restore()


def test_every_thing_to_try_is_followed():
    assert sorted(FOLLOWED) == sorted(THINGS)
    assert len(THINGS) == 16


@follows("Work out on paper", "Write `mirror(matrix)`", "Find a board", "Add a property `total`")
@follows("Write a loop that plays")
def test_the_experiments_on_the_model(game):
    game.edit("utils.py", "", "def mirror(matrix): return tuple(row[::-1] for row in matrix)\n")
    total = "@property\n    def total(self): return sum(map(sum, self.matrix))\n\n    def swipe("
    game.edit("model/board.py", "def swipe(", total)
    program = f"""
from utils import mirror, swipe
from model.board import Board
from model.match import Match
from model.rules import Rules
print({code_in("Work out on paper")[0]})
board = Board([[2, 2], [4, 8]])
print(mirror(swipe(mirror(board.matrix))[0]) == board.swipe("left").matrix)
print(board.empty_cells(), board.stuck, board.total, board.swipe("left").total)
match = Match(Rules())
while not match.board.stuck:
    match.move(match.board.legal_moves()[0])
print(match.board.legal_moves())
"""
    printed = game.python("-c", program).stdout
    assert printed == "(((0, 0, 8, 8),), 8)\nTrue\n[] False 16 16\n[]\n"
    assert "New game: 4x4, target 2048\n" in game.python("main.py", typed="4\n").stdout


@needs_window
@follows("Give the tile 2 another colour", "Make B say how many moves", "Let I, J, K and M move")
@follows("Set `CHANCE_OF_TWO` to 0.5", "Play on 3x3")
def test_those_that_the_full_game_follows(game):
    game.edit(RENDERER, '"#f7f1e8"', '"navy"')
    game.add_key("b", 'return f"Made {self.match.moves_made}"')
    for key, way in zip("ijkm", ["UP", "LEFT", "RIGHT", "DOWN"]):
        game.add_key(key, f"return self.move(Direction.{way})")
    game.edit("model/rules.py", "CHANCE_OF_TWO = 0.9", "CHANCE_OF_TWO = 0.5")
    game.edit("model/rules.py", "range(4, 9)", code_in("Play on 3x3")[1])
    game.edit("model/rules.py", "target: int = 2048", "target: int = 256")
    with game.window(typed="3\n") as window:
        window.shows("New game: 3x3, target 256")
        window.shows("Made 0", after="b")
        for key, way in zip("ijkm", ["up", "left", "right", "down"]):
            window.shows(f" {way}", after=key)
        window.shows("Made", after="b")
        assert "Made 0" not in window.words
        wait_until(lambda: "#000080" in window.colours or window.do("key", "n"))  # until a 2 falls
        assert window.is_full_game and BASIC not in window.quit()


@needs_window
@follows("Make the tiles round")
def test_round_tiles_have_their_digits_in_the_middle(game):
    *_, go, dot = code_in("Make the tiles round")
    game.edit(RENDERER, "self.draw_box(left, top, side, side, colour)", f"{go}\n        {dot}")
    with game.window() as window:
        items = window.items
        assert window.quit().startswith(f"{BASIC}cannot follow your edit to Renderer.draw_tile.")
    dots = [box for kind, _, colour, box in items if kind == "line" and colour in TWO_AND_FOUR]
    digits = [box for _, words, _, box in items if words in ("2", "4")]
    assert len(digits) == 2
    for digit in digits:
        assert any(middle(dot) == pytest.approx(middle(digit), abs=4) for dot in dots)
    assert not [
        kind for kind, _, colour, _ in items if kind == "polygon" and colour in TWO_AND_FOUR
    ]


TWO_AND_FOUR = "#f7f1e8", "#efdcb9"


def middle(box):
    return (box[0] + box[2]) / 2, (box[1] + box[3]) / 2


@needs_window
@follows("Add a last field to `Frame`", "Count the blocked moves", "Pass `seed=1`")
@follows("Change `ask_size`")
def test_those_that_the_basic_game_shows(game):
    field = code_in("Add a last field")[1]
    game.edit(FRAME, '    status: str = ""\n', f'    status: str = ""\n    {field}\n')
    game.edit(GAME, "status=self.status)", "status=self.status, seed=self.match.seed)")
    game.add_above(RENDERER, "self.write(0, 196", 'self.write(0, 270, f"Seed {frame.seed}!", 12)')
    game.add_above(MATCH, "self.moves_made = 0", "self.blocked = 0")
    game.edit(MATCH, "return False\n", "self.blocked += 1\n            return False\n")
    game.add_key("b", 'return f"Blocked {self.match.blocked}"')
    game.edit("main.py", "Match(rules)", f"Match(rules, {code_in('Pass')[0]})")
    game.add_above("main.py", "if answer in", "if not answer:", "    return sizes[0]")
    with game.window(typed="\n") as window:
        window.shows("Seed 1!")
        window.shows("Blocked 1", after="Left Left b")
        assert window.quit().startswith(BASIC)


@follows("Play in the terminal")
def test_the_text_view_plays_with_no_window(game):
    text_view = doctest.DocTestParser().get_examples(View.__doc__)[0].source
    *_, new_import, new_line, old_line = code_in("Play in the terminal")
    game.edit(FRAME, "", f"\n\n{text_view}")
    game.edit("main.py", "    from view.renderer", f"    {new_import}\n    from view.renderer")
    game.edit("main.py", old_line, f"{old_line}\n    {new_line}")
    result = game.python("main.py", typed="4\nleft\nq\n")
    assert (result.returncode, result.stderr) == (0, "")
    assert result.stdout.startswith(f"{BASIC}cannot follow your edit to play_basic.")
    assert len(re.findall(r"(?:[.248] ){3}[.248]\n", result.stdout)) == 2 * 4


# The page "Make it yours".

PAGE = (ROOT / "docs" / "make-it-yours.md").read_text(encoding="utf-8")
SECTIONS = dict(re.findall(r"^## (.*)\n((?s:.*?))(?=^## |\Z)", PAGE, re.MULTILINE))


def type_in(game, *headings):
    for heading in headings:
        listings = list(finished.LISTING.finditer(SECTIONS[heading]))
        assert len(listings) == SECTIONS[heading].count("```python") > 0
        for listing in listings:
            game.write(listing["file"], finished.edited(game.read(listing["file"]), listing))


@needs_window
def test_the_page_s_look_key_and_rule_show_in_the_full_game_and_keep_the_saved_one(game):
    game.python("main.py", "--seed", 1, typed="4\nleft\nup\n")
    record = game.python("main.py", "export").stdout
    type_in(game, "A look", "A key", "A rule")
    with game.window() as window:
        window.shows("Not saving")
        window.shows("A game from before your edit")
        assert "#000080" in window.colours
        window.shows("The same game again", after="r")
        assert "0 moves" in window.words
        window.quit()
    assert game.python("main.py", "export").stdout == record != ""


@needs_window
@pytest.mark.parametrize(
    "before", [[], pytest.param(["A look", "A key", "A rule"], marks=pytest.mark.slow)]
)
def test_the_page_s_timer_ticks_with_no_key_pressed(game, before):
    type_in(game, *before, "A timer")
    with game.window() as window:
        window.shows("Seconds: 2")
        assert "Arrows move" in window.words
        assert window.quit().startswith(BASIC)
