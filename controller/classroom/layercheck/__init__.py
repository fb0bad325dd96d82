"""Check that a game keeps its layers apart, and that it still plays.

Students: you need not read this to do the tasks. The assignment's README.md lists the rules.
Teachers: it knows nothing of any one feature, so any assignment can import its four tests.

It runs a copy of `main.py` in a pretend window, presses every key, and records what the code of
each layer does. A *breach* is something that is certainly in the wrong layer, and fails a test.
What is only suspicious becomes a *remark* for the teacher, and costs nothing.

To read it, start with `check.py`, which puts these parts together:

- `rules/` finds the breaches, from the source (`source.py`) and a record of play (`record.py`).
- `scripts.py` chooses the keys, `player.py` presses them, and `recorder.py` makes the record.
- `pretend/` stands in for tkinter, so that no display is needed.
"""

from .check import (
    test_no_view_changes_the_game,
    test_the_controller_holds_no_rule,
    test_the_game_still_plays,
    test_the_model_shows_nothing,
)
from .pretend import pretend_tkinter

__all__ = [
    "pretend_tkinter",
    "test_no_view_changes_the_game",
    "test_the_controller_holds_no_rule",
    "test_the_game_still_plays",
    "test_the_model_shows_nothing",
]
