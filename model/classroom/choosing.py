"""Choose the file to mark, among all that a student handed in under whatever names."""

import re
from contextlib import suppress

from model.classroom.archives import LimitedReader
from model.classroom.file import File
from model.classroom.sources import functions_in
from model.files.text import decode

CANVAS_UUID = re.compile(r"-[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}")
"""Matches what Canvas adds to a name once it has used "-1" to "-7"."""

_COPY_SUFFIX = r"(?:[ _-]*(?:copy|\(?(?P<number>\d{1,4})\)?))*"  # "-1", " (2)", " - Copy"
_PYTHON_ENDING = r"(?:(?:\.py)+(?:\.txt)?|\.txt)"  # ".py", ".py.py", ".py.txt", ".txt"
_MAY_BE_CODE = re.compile(r"\.py\b|\.txt$", re.IGNORECASE)
_LONGEST_NAME = 31  # a longer one could take a long time to match


def by_name(files: list[File], name: str) -> list[File]:
    """List the files with some form of a name: the shallowest first, and then the newest."""
    pattern = re.compile(name.removesuffix(".py") + _COPY_SUFFIX + _PYTHON_ENDING, re.IGNORECASE)
    copy_numbers = {}
    for file in reversed(files):  # of two that are equal otherwise, the later upload comes first
        own_name = CANVAS_UUID.sub("-8", file.name)
        if len(own_name) <= _LONGEST_NAME and (found := pattern.fullmatch(own_name)):
            copy_numbers[file] = int(found["number"] or 0)
    return sorted(copy_numbers, key=lambda file: (len(file.parts), -copy_numbers[file]))


def by_content(files: list[File], function_names: str, reader: LimitedReader) -> list[File]:
    """List the files that define functions whose names match a pattern, the most first."""
    counts = {}
    for file in reversed(files):
        if _MAY_BE_CODE.search(file.name):
            with suppress(ValueError):
                defined = functions_in(decode(reader.read(file)))
                if matches := [name for name in defined if re.fullmatch(function_names, name)]:
                    counts[file] = len(matches)
    return sorted(counts, key=lambda file: -counts[file])


def rivals(choices: list[File], files: list[File], name: str) -> list[str]:
    """List the paths of the choices after the first, and of namesakes such as `utils_final.py`."""
    similar = re.compile(name.removesuffix(".py") + r".*\.py", re.IGNORECASE)
    namesakes = [file for file in files if similar.fullmatch(file.name)]
    without_repeats = list(dict.fromkeys(choices + namesakes))
    return [file.path for file in without_repeats[1:]]


def first_few(names: list[str]) -> str:
    """Join the first three names, and count the rest.

    Examples:
        >>> first_few(["a", "b", "c", "d", "e"])
        'a, b, c and 2 more'
    """
    shown = ", ".join(name[-80:] for name in names[:3])
    return f"{shown} and {len(names) - 3} more" if len(names) > 3 else shown
