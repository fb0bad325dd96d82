"""What a teacher gives out: a starter for each assignment, and an autograder for Gradescope."""

from pathlib import Path

from controller.workers import ROOT

HANDOUTS = Path(__file__).parent
"""Holds a folder for each handout, with the files that the game itself does not have."""


def checker_files() -> dict[str, bytes]:
    """Return `kit` and `layercheck`, which any assignment's tests may import."""
    classroom = HANDOUTS.parent
    paths = [classroom / "kit.py", *sorted(classroom.glob("layercheck/**/*.py"))]
    return {path.relative_to(classroom).as_posix(): path.read_bytes() for path in paths}


def game_files(*folders: str) -> list[str]:
    """List the code under some of the game's folders, with the recorded answers but no weights."""
    paths = (path for folder in folders for path in (ROOT / folder).rglob("*"))
    code = (path for path in paths if path.suffix == ".py" or path.name == "answers.json")
    return sorted(path.relative_to(ROOT).as_posix() for path in code)
