"""The controller: it takes events from a view, changes the model, and makes the next frame."""

from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
"""The folder of this copy of the game, which holds `main.py` and `utils.py`."""

VERSION = "1.0.0"
"""The release."""

STUDENT_COPY = False
"""Whether this copy was written by `starter`. One that was plays on a student's `utils.py`."""

if STUDENT_COPY:
    from controller.classroom import guard

    guard.install()
