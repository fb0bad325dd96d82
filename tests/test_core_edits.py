"""A student edits the core and runs `python main.py`. The edit shows, or they are told."""

import signal
import subprocess
from pathlib import Path

import pytest
from display import wait_until
from edited_game import BASIC, FRAME, GAME, MATCH, RENDERER, shared_copy
from environment import window_obstacle
from helpers import NEARLY_LOST

from view.frame import Frame

pytestmark = pytest.mark.no_cover
needs_window = pytest.mark.skipif(bool(window_obstacle()), reason=window_obstacle())
both_games = pytest.mark.parametrize("option", ["--basic", "--full"])


@pytest.fixture
def game(tmp_path_factory):
    return shared_copy(tmp_path_factory.getbasetemp()).restore()


def play(game, *keys, arguments=()):
    """Play with no display, so that the full game prints each position."""
    result = game.python("main.py", *arguments, typed="\n".join(["4", *keys, ""]))
    assert result.returncode == 0, result.stderr
    return result.stdout


# What the full game follows.


def test_the_greeting_a_refusal_a_taken_key_and_a_number_all_show(game):
    game.edit(GAME, '"Arrows move, N restarts, Q quits"', 'f"Hello, this is game {match.seed}!"')
    game.edit(GAME, 'f"{event.key!r} is not a valid key"', 'f"No {event.key} here!"')
    game.add_key("r", "return self.match.moves_made")
    game.add_key("h", "return None")
    lines = play(game, "r", "z", "h", "a", "u", arguments=["--seed", 1]).splitlines()
    assert lines[6::7] == [
        "Hello, this is game 1! New game: 4x4, target 2048",
        "0",
        "No z here! Press ? for help",
        "None",
        "Moved left",
        "Undid left",
    ]


def test_a_frame_s_own_words_show_without_a_board_and_at_the_end(start, monkeypatch):
    player = start(NEARLY_LOST)
    player.press("left")
    frame = Frame("The end", "Too bad", player.session.board, "two\nlines")
    monkeypatch.setattr(player.game.play, "_core_frame", lambda: frame)
    page = player.frame
    assert (page.subtitle, page.status) == ("Too bad (unranked)", "two lines")
    assert page.banner and page.scores.moves is None  # which the title would run into

    player = start(seed=1)
    monkeypatch.setattr(player.game.play, "_core_frame", lambda: Frame("Paused"))
    assert player.frame.note.heading == "Paused"


def test_a_key_that_is_taken_out_of_the_core_stays_out(game):
    game.edit(GAME, '"right", "up", "down")', '"right", "down")')
    assert "'up' is not a valid key" in play(game, "up")


@needs_window
def test_keys_have_turtle_s_names_and_new_colours_show_after_the_dark_theme(game):
    play(game, "t")
    game.edit(RENDERER, '"space", ', '"space", "Return", "plus", "Escape", ')
    game.edit(RENDERER, '2: "#f7f1e8",\n    4: "#efdcb9"', '2: "red", 4: "red"')
    game.edit(GAME, "Frame(subtitle=news(board)", "Frame(title=7, subtitle=[board.size]")
    game.add_key("return", 'return "Entered"')
    game.add_key("plus", 'return "More"')
    with game.window() as window:
        assert window.is_full_game and "#ff0000" in window.colours
        window.shows("7 [4]")
        window.shows("Entered", after="Return")
        window.shows("More", after="plus")
        window.shows("Target (Up and Down)", after="Escape")  # the core has no use for that key
        assert window.quit().startswith("Board size")


@needs_window
@pytest.mark.slow
@both_games
def test_a_tile_of_3_has_its_colour_and_any_tile_can_be_read(game, option):
    game.edit("model/board.py", "value >= 2 and value.bit_count() == 1", "value >= 2")
    game.edit("model/rules.py", "place(cell, 2)", "place(cell, 5 if turn else 3)")
    game.edit("model/rules.py", "CHANCE_OF_TWO = 0.9", "CHANCE_OF_TWO = 1")
    game.edit(RENDERER, '4: "#efdcb9",', '3: "#ffff00", 4: "#efdcb9",')
    with game.window(option) as window:
        inks = {words: colour for _, words, colour, _ in window.items}
        assert "#ffff00" in window.colours and inks["3"] == "#2a2017"
        assert inks["5"] == ("#2a2017" if window.is_full_game else "#ffffff")


def test_a_target_that_is_no_tile_is_refused_for_the_size_that_is_played(game):
    game.edit("model/rules.py", "target: int = 2048", "target: int = 100")
    result = game.python("main.py", typed="5\n")
    assert result.stderr.startswith("turtle2048: size 5: the target must be")


# What it cannot follow.


@needs_window
def test_a_name_in_the_corner_plays_the_basic_game_and_leaves_the_saves_alone(game, home):
    play(game, "left", "down", "right")
    saves = (home / "saves.sqlite3").read_bytes()
    game.add_above(RENDERER, "self.write(0, 196", 'self.write(200, -272, "Ada", 12)')
    with game.window() as window:
        window.shows("Ada")
        assert window.quit() == (
            f"{BASIC}cannot follow your edit to Renderer.show. To play the full game, add --full.\n"
            "Board size, 4 to 8: "
        )
    assert (home / "saves.sqlite3").read_bytes() == saves


@pytest.mark.parametrize("option", ["--full", "--text"])
def test_any_option_plays_the_full_game_and_names_the_edits(game, option):
    game.edit(FRAME, "    key: str\n", "    key: str\n    x: int = 0\n")
    game.edit(FRAME, '    status: str = ""\n', '    status: str = ""\n    best: int = 0\n')
    first, *rest = play(game, "ц", arguments=[option]).splitlines()
    assert first.startswith("The full game does not follow your edits to Frame.best and Event.x.")
    assert {"Moved up", "Cannot move up"} & set(rest)


def test_the_rules_handout_names_an_edit_to_its_game_and_no_other(command, game):
    command("starter", "work")
    main = Path("work/main.py").resolve()
    assert game.python(main, typed="4\n").stdout.startswith("Board size")
    with open("work/game/view/renderer.py", "a") as file:
        file.write("BOARD_SIDE = 300\n")
    lines = game.python(main, typed="4\n").stdout.splitlines()
    assert lines[0] == "The full game does not follow your edit to BOARD_SIDE."


@needs_window
def test_an_edit_that_breaks_an_extra_plays_the_basic_game(game):
    game.edit(RENDERER, '"#cdc1b4"', "(1, 1, 0)")  # the full game's window fails as it opens
    with game.window(typed="4\n4\n") as window:
        assert not window.is_full_game
        assert f"{BASIC}cannot run with your edit to view/renderer.py (TclError" in window.quit()


def test_with_an_option_an_edit_that_breaks_an_extra_gets_one_line(game):
    game.write(GAME, game.read(GAME).replace("news(", "headline("))
    result = game.python("main.py", "--full")
    (line,) = result.stderr.splitlines()
    assert result.returncode == 2
    assert "cannot run with your edit to controller/game.py (ImportError in controller/app/" in line


# A student's own mistakes.


@needs_window
@pytest.mark.slow
@both_games
@pytest.mark.parametrize(
    "slip, error", [("import tiem", "ModuleNotFoundError"), ("open('logo')", "FileNotFoundError")]
)
def test_a_mistake_in_the_view_gets_its_traceback(game, option, slip, error):
    game.add_above(RENDERER, "self.pen.penup()", slip)
    with pytest.raises(AssertionError) as failure, game.window(option):
        pass
    assert f"\n{error}" in str(failure.value).replace("\n  ", "\n") and slip in str(failure.value)


@pytest.mark.parametrize("slip, error", [("1 / 0", "ZeroDivisionError"), ("if", "SyntaxError")])
def test_a_mistake_in_the_model_gets_its_traceback_and_no_other_game(game, slip, error):
    game.add_above(MATCH, "swiped = self.board", slip)
    result = game.python("main.py", typed="4\nleft\n")
    lines = result.stderr.splitlines()
    assert lines[-1].startswith(error) and f"    {slip}" in lines
    assert BASIC not in result.stdout


@needs_window
@pytest.mark.parametrize("option", [pytest.param("--full", marks=pytest.mark.slow), "--basic"])
def test_ctrl_c_in_an_endless_loop_shows_the_line(game, option):
    stuck = Path("stuck").resolve()
    game.add_above(MATCH, "swiped = self.board", f"while True: open({str(stuck)!r}, 'w').close()")
    take_ctrl_c = (
        "import signal; signal.signal(signal.SIGINT, signal.SIG_DFL)"  # as a Mac's Tk does
    )
    game.add_above(RENDERER, "self.pen.penup()", take_ctrl_c)
    with game.window(option) as window:
        window.do("key", "Left")
        wait_until(stuck.exists)

        def interrupted():  # the full game takes the first Ctrl-C as a request to quit
            window.process.send_signal(signal.SIGINT)
            try:
                return window.process.wait(1) is not None
            except subprocess.TimeoutExpired:
                return False

        wait_until(interrupted)
        assert "while True: open" in window.process.stderr.read()


@pytest.mark.parametrize("name", ["turtle.py", "copy.py"])
def test_a_file_that_hides_a_standard_module_is_named(game, name):
    game.write(name, "print('mine')")
    result = game.python("main.py", typed="4\n")
    (game.folder / name).unlink()
    assert result.stderr == f"Rename your {name}: it hides Python's own module of that name.\n"
