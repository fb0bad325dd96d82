"""For teachers and students. Each folder is one job, and the files beside them are shared.

- `handouts` writes what students are given.
- `exercise` checks one `utils.py`. It holds no solution, so a student's copy has it too.
- `marking` takes a whole class from a download to a gradebook.
- `arena` compares bots.
"""

from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
"""The folder of this copy of the game, which holds `main.py` and `utils.py`."""
