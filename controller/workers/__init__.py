"""Run other people's code in another process: a student's functions, tests or bot.

`child` and `loading` share a process with a student's `utils.py`. They import nothing from the
model or the view, because that would import our own `utils`.
"""

from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
"""The folder of this copy of the game, which holds `utils.py` and the three layers."""
