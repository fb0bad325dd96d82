"""Run other people's code in a confined process: a student's functions, tests or bot.

The parent makes a `Room` with a copy of the work, and starts a `Worker` in it, which runs `child`.
`access` says which files the worker may use, and `audit` and `landlock` each enforce that.

What `child` imports shares a process with a student's `utils.py`. So it imports nothing from the
model or the view, because that would import our own `utils`.
"""

from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
"""The folder of this copy of the game, which holds `utils.py` and the three layers."""
