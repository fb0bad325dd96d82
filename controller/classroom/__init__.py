"""For teachers and students: the starter, its check, and the arena for bots."""

from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
"""The folder of this copy of the game, which holds `main.py` and `utils.py`."""
