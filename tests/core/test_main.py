"""The question at the start. `monkeypatch` types the answer, and `capsys` reads the screen."""

import io

import pytest

from main import ask_size, main

QUESTION = "Board size, 4 to 8: "


def test_a_size_is_read_even_with_spaces_round_it(monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO(" 5 \n"))
    assert ask_size(range(4, 9)) == 5


@pytest.mark.parametrize("answer", ["", "3", "9", "four", "4.0", "²"])
def test_anything_else_is_asked_again(monkeypatch, capsys, answer):
    monkeypatch.setattr("sys.stdin", io.StringIO(f"{answer}\n8\n"))
    assert ask_size(range(4, 9)) == 8
    complaint = f"'{answer}' is not a size. Type one number, such as 4.\n"
    assert capsys.readouterr().out == QUESTION + complaint + QUESTION


def test_an_old_python_is_told_what_it_needs(monkeypatch):
    with monkeypatch.context() as patch, pytest.raises(SystemExit) as ending:
        patch.setattr("sys.version_info", (3, 9, 20))
        main()
    assert str(ending.value) == "turtle2048 needs Python 3.10 or later."
