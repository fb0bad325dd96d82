"""What the core's docstrings promise a student who edits it, and how `main.py` ends."""

import ast
import inspect
import io
import re
import string

import pytest
from helpers import CORE, ROOT

import main
from controller.game import Game
from view.renderer import KEYS


@pytest.mark.parametrize("name", CORE)
def test_each_core_file_s_docstring_ends_with_two_or_three_things_to_try(name):
    docstring = ast.get_docstring(ast.parse((ROOT / name).read_text(encoding="utf-8")))
    assert re.search(r"\nThings to try.*:(\n    - .+){2,3}\Z", docstring)


def test_each_public_method_of_game_has_an_example():
    methods = [method for name, method in vars(Game).items() if not name.startswith("_")]
    assert methods
    assert [method for method in methods if ">>>" not in method.__doc__] == []


def test_the_keys_that_are_called_free_are_those_that_reach_the_core(start, monkeypatch):
    """If this fails after a change to `App`'s keys, correct the list in `Game.answer`."""
    listed = re.search(r"are free: (.*), the digits and space\.", inspect.getdoc(Game.answer))
    play_screen = start(seed=1).game.play
    free = {key.lower() for key in KEYS if not play_screen.action_for(key.lower())}
    assert free == {*listed[1].lower().split(", "), *string.digits, "space"}

    monkeypatch.setattr(Game, "answer", lambda _, event: f"The core got {event.key}")
    player = start(seed=1)
    for key in free:
        assert player.press(key.replace("space", " ")).status == f"The core got {key}"
    assert "The core got" not in player.press("r").status


def test_a_size_with_no_room_for_the_target_gets_a_message(monkeypatch):
    monkeypatch.setattr("model.rules.SIZES", range(3, 9))
    monkeypatch.setattr("sys.stdin", io.StringIO("3\n"))
    with pytest.raises(SystemExit, match="cannot be played: no 3x3 board has room for 2048: "):
        main.play_basic()


def press_ctrl_c(*_):
    raise KeyboardInterrupt


def test_ctrl_c_at_the_question_ends_the_basic_game_quietly(monkeypatch):
    monkeypatch.setattr("builtins.input", press_ctrl_c)
    assert main.play_basic() == 130


def test_ctrl_c_ends_a_command_of_the_full_game_quietly(monkeypatch):
    monkeypatch.setattr("controller.commands.cli.run", press_ctrl_c)
    assert main.play_full() == 130
