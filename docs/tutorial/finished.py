"""Write a chapter's finished files, or compare a student's folder with them.

    python finished.py 3 FOLDER
    python finished.py 3 --compare FOLDER

The chapters are the only copy of the tutorial's code. This reads their listings and does what the
line above each one says, so the finished files cannot differ from the text.
"""

import argparse
import re
import sys
from pathlib import Path
from typing import NamedTuple

from compare import NO_LINE, Difference, cause_of_syntax_error, differences, statements

Files = dict[str, str]
"""The text of each file, by its name."""

CHAPTERS = sorted(
    Path(__file__).resolve().parent.glob("[0-9]*.md"), key=lambda page: int(page.name.split("-")[0])
)

EXERCISE = 11
"""The chapter in which students write their own code. Its listings are the files to start from."""

STARTS_EMPTY = (1, EXERCISE)
"""The chapters that start a new program. Every other one continues from the chapter before it."""

MOST_SHOWN = 4
"""How many differences are shown at once. A long list discourages."""

LISTING = re.compile(
    r"^\*\*`(?P<file>\S+)`\*\*, (?P<place>.+)(?::\n\n```python\n(?P<code>(?s:.*?))```|\.)$",
    re.MULTILINE,
)
"""A file's name and a place in it, and then the code that goes there. A deletion has no code."""

ANSWER = re.compile(r"^<details><summary>Answer.*?^</details>$", re.MULTILINE | re.DOTALL)
"""The folded answer to an exercise, which later chapters do not build on."""


class Finding(NamedTuple):
    """A difference, in words for the student. Those with one cause have the same `slip`."""

    slip: str
    description: str


def stages(chapter: int) -> list[tuple[str, Files]]:
    """Return the files after each listing of a chapter, with the heading that it is under."""
    files = {} if chapter in STARTS_EMPTY else files_after(chapter - 1)
    text = ANSWER.sub("", CHAPTERS[chapter - 1].read_text(encoding="utf-8"))
    found = []
    for listing in LISTING.finditer(text):
        heading = re.findall(r"^## (.*)", text[: listing.start()], re.MULTILINE)[-1]
        files = files | {listing["file"]: edited(files.get(listing["file"], ""), listing)}
        found.append((heading, files))
    return found


def files_after(chapter: int) -> Files:
    """Return the files as a chapter leaves them."""
    return dict(sorted(stages(chapter)[-1][1].items()))


def edited(text: str, listing: re.Match[str]) -> str:
    """Return a file's text with a listing put in its place."""
    place, code = listing["place"], listing["code"] or ""
    if place == "the whole file":
        return code
    if place == "at the end":
        return text + blank_lines_above(code) + code
    verb, start, _ = place.split("`")
    lines = text.splitlines(keepends=True)
    found = [number for number, line in enumerate(lines) if line.lstrip().startswith(start)]
    if len(found) != 1:
        raise ValueError(f"{len(found)} lines of {listing['file']} start with {start!r}")
    first = found[0]
    if verb == "above ":
        gap = "" if is_decorator(code) else blank_lines_above(lines[first])
        return "".join([*lines[:first], code, gap, *lines[first:]])
    if verb == "in place of only the line ":
        return "".join([*lines[:first], code, *lines[first + 1 :]])
    rest = "".join(lines[end_of_statement(lines, first) :])
    kept = {"in place of ": rest, "delete ": rest.lstrip("\n"), "from ": ""}[verb]
    return "".join([*lines[:first], code, kept])


def is_decorator(code: str) -> bool:
    """Return True if some code is only a decorator, which touches the line under it."""
    return code.startswith("@") and code.count("\n") == 1


def blank_lines_above(code: str) -> str:
    """Return the usual gap above some code: two lines for a function, and one for a method."""
    if not code.lstrip().startswith(("def ", "class ", "@")):
        return ""
    return "\n" if code.startswith(" ") else "\n\n"


def end_of_statement(lines: list[str], first: int) -> int:
    """Return the index just after a line and all that is indented under it."""
    indent = len(lines[first]) - len(lines[first].lstrip())
    end = first + 1
    for number in range(first + 1, len(lines)):
        if lines[number][: indent + 1].strip():
            break
        if lines[number].strip():
            end = number + 1
    return end


def write_files(files: Files, folder: Path) -> None:
    """Write some files under a folder, making the folders that they need."""
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")


def first_differences(chapter: int, folder: Path) -> str:
    """Describe the first differences between a folder and a chapter. Return "" if there are none.

    A student who is in the middle of a chapter is looking for a typing mistake, and not for the
    code that they have still to type. So the folder is compared with the nearest stage.
    """
    every_stage = stages(chapter)
    finished = every_stage[-1][1]
    yours = {
        name: (folder / name).read_text(encoding="utf-8-sig", errors="replace")
        for name in sorted(finished)
        if (folder / name).is_file()
    }
    for name, text in yours.items():
        try:
            statements(text)
        except (SyntaxError, ValueError) as error:
            number = getattr(error, "lineno", None) or 1
            versions = [files.get(name, "") for _, files in reversed(every_stage)]
            cause = cause_of_syntax_error(text, number, versions)
            complaint = f"Python cannot read {name} at line {number}: {error.args[0]}"
            return f"{describe(chapter, name, cause)}\n{complaint}" if cause else complaint

    remaining = every_stage[furthest_stage(yours, every_stage) :]
    results = [all_differences(chapter, yours, files) for _, files in remaining]
    if not results[-1]:
        return ""
    nearest = min(reversed(range(len(results))), key=lambda index: len(results[index]))
    if results[nearest]:
        return first_few(results[nearest])
    return (
        "There is no mistake so far, but the chapter has more code.\n"
        f'Go on under "{remaining[nearest + 1][0]}". This is the next change:\n'
        + results[nearest + 1][0].description
    )


def first_few(found: list[Finding]) -> str:
    """Describe the first few findings, with a repeated slip only once, and count the rest."""
    first_of_each: dict[str, str] = {}
    for finding in found:
        first_of_each.setdefault(finding.slip, finding.description)
    shown = list(first_of_each.values())[:MOST_SHOWN]
    if len(found) > len(shown):
        count = f"{len(shown)} of {len(found)} differences"
        shown.append(f"That is {count}. Fix what you can, and compare again.")
    return "\n\n".join(shown)


def furthest_stage(yours: Files, every_stage: list[tuple[str, Files]]) -> int:
    """Return the index of the last listing that the student has begun, even if they skipped one."""

    def code_in(files: Files) -> set[tuple[str, str]]:
        return {(name, line.code) for name, text in files.items() for line in statements(text)}

    furthest, unseen = 0, code_in(yours)
    for index, (_, files) in enumerate(every_stage):
        if unseen & code_in(files):
            furthest = index
        unseen -= code_in(files)
    return furthest


def all_differences(chapter: int, yours: Files, wanted: Files) -> list[Finding]:
    """Describe every difference between the student's files and those of one stage."""
    found = []
    for name in sorted(yours.keys() | wanted.keys()):
        if name in yours:
            lines = differences(yours[name], wanted.get(name, ""))
            found += [Finding(line.slip, describe(chapter, name, line)) for line in lines]
        else:
            advice = f"{name} is missing. Check its name, and which folder it is in."
            found.append(Finding(name, advice))
    return found


def describe(chapter: int, name: str, line: Difference) -> str:
    """Show both versions of a line, with a mark under the place where they start to differ."""
    report = [
        f"{name}, line {line.number}, differs from chapter {chapter}.",
        f"  Yours:   |{line.yours}",
        f"  Chapter: |{line.chapters}",
    ]
    if NO_LINE not in line and line.yours != line.chapters:
        same = 0
        while line.yours[same : same + 1] == line.chapters[same : same + 1]:
            same += 1
        report.append(" " * (len("  Chapter: |") + same) + "^")
    return "\n".join(report)


def main() -> int:
    """Read the command line, and write or compare a chapter's files. Return the exit code."""
    parser = argparse.ArgumentParser(description="Write a chapter's files, or compare yours.")
    parser.add_argument("chapter", type=int, choices=range(1, len(CHAPTERS) + 1))
    parser.add_argument("--compare", action="store_true", help="find your first differences")
    parser.add_argument("folder", type=Path, help="a new folder to write, or yours to compare")
    options = parser.parse_args()
    chapter, folder = options.chapter, options.folder
    if options.compare:
        if not folder.is_dir():
            parser.error(f"{folder} is not a folder. Name the one that holds your main.py.")
        report = first_differences(chapter, folder)
        print(report or f"Your code is the same as chapter {chapter}'s.")
        if chapter == EXERCISE:
            print("Only the files that you were given are compared. Run the tests to check yours.")
        return 1 if report else 0
    try:
        folder.mkdir(parents=True)
    except OSError as error:
        parser.error(f"cannot make {folder}: {error.strerror}. Name a new folder.")
    write_files(files_after(chapter), folder)
    print(f"Chapter {chapter} is in {folder.as_posix()}")
    return 0


if __name__ == "__main__":
    sys.exit(main())
