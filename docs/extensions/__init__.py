"""What the site adds to the Markdown pages. `conf.py` connects these functions to Sphinx."""

import shutil
from pathlib import Path

DOCS = Path(__file__).resolve().parents[1]
ROOT = DOCS.parent


def empty_folder(folder: Path) -> None:
    """Make a folder for pages that the build writes. Git is told to ignore it."""
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    (folder / ".gitignore").write_text("*\n", encoding="utf-8")
