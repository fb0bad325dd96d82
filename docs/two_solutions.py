"""Write a good and a bad solution to one task: `python docs/two_solutions.py FOLDER`.

Each is a copy of the core, with listings from course-plan.md added to it.
"""

import argparse
import re
import sys
from pathlib import Path

DOCS = Path(__file__).resolve().parent
sys.path.insert(0, str(DOCS.parent))

from controller.classroom.handouts import core_files  # noqa: E402 - it needs the line above

GAME, MATCH = "controller/game.py", "model/match.py"


def solutions() -> dict[str, dict[str, str]]:
    """Return the text of every file of each solution."""
    page = (DOCS / "course-plan.md").read_text(encoding="utf-8")
    key, good_match, good_game, bad_game = re.findall(r"^```python\n(.*?)```", page, re.M | re.S)
    core = {name: (DOCS.parent / name).read_text(encoding="utf-8") for name in core_files()}
    game = insert(core[GAME], key, above='        if event.key == "n"')
    good = {
        GAME: insert(game, good_game + "\n", above="    def restart("),
        MATCH: importing_replace(core[MATCH] + "\n" + good_match),
    }
    bad = {GAME: importing_replace(insert(game, bad_game + "\n", above="    def restart("))}
    return {"good": core | good, "bad": core | bad}


def insert(text: str, code: str, above: str) -> str:
    """Put some code above the first line that starts with `above`."""
    place = text.index("\n" + above) + 1
    return text[:place] + code + text[place:]


def importing_replace(text: str) -> str:
    """Add the import that the listings need."""
    return insert(text, "from dataclasses import replace\n\n", above="from model")


def main() -> None:
    """Read the command line, and write both solutions into a new folder."""
    parser = argparse.ArgumentParser(description="Write a good and a bad solution, to trace.")
    parser.add_argument("folder", type=Path, help="a folder that does not exist yet")
    folder = parser.parse_args().folder
    try:
        folder.mkdir(parents=True)
    except OSError as error:
        parser.error(f"cannot make {folder}: {error.strerror}. Name a new folder.")
    for solution, files in solutions().items():
        for name, text in files.items():
            path = folder / solution / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text, encoding="utf-8")
        print(f"Wrote {(folder / solution).as_posix()}")


if __name__ == "__main__":
    main()
