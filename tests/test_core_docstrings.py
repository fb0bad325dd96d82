"""What the core's docstrings promise a student who edits it, and how `main.py` ends."""

import ast
import doctest
import io
import re

import pytest
from helpers import CORE, ROOT

import main
from controller.game import Game


@pytest.mark.parametrize("name", CORE)
def test_each_core_file_s_docstring_ends_with_two_or_three_things_to_try(name):
    docstring = ast.get_docstring(ast.parse((ROOT / name).read_text(encoding="utf-8")))
    assert re.search(r"\nThings to try:(\n    - .+(\n      .+)*){2,3}\Z", docstring)


def test_each_public_method_of_game_has_an_example():
    methods = [method for name, method in vars(Game).items() if not name.startswith("_")]
    assert methods
    assert [method for method in methods if ">>>" not in method.__doc__] == []


def test_the_example_of_answer_runs_with_nothing_imported_before_it():
    example = doctest.DocTestParser().get_doctest(Game.answer.__doc__, {}, "answer", None, 0)
    failed, attempted = doctest.DocTestRunner().run(example)
    assert (failed, attempted > 0) == (0, True)


@pytest.mark.parametrize("name", CORE[:-1])
def test_the_core_reads_as_the_only_game(name):
    assert not re.search("full game|basic game|--basic", (ROOT / name).read_text(encoding="utf-8"))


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
    monkeypatch.setattr("sys.argv", ["main.py"])
    assert main.main() == 130
