"""Copy a student's files to a scratch folder, under names that are safe on any system."""

import re
from contextlib import suppress
from pathlib import Path

from model.classroom.archives import LimitedReader
from model.classroom.choosing import CANVAS_UUID
from model.classroom.file import File

_MODULE = re.compile(r"(?P<name>[^\W\d]\w*)(-\d+| ?\(\d+\))?\.py", re.IGNORECASE)  # "rows-1.py"
_PLAIN_NAME = re.compile(r"\w[\w .-]*")
_WINDOWS_DEVICE = re.compile(r"(con|nul|aux|prn|com\d|lpt\d)(\..*)?", re.IGNORECASE)


def write_file(path: Path, data: bytes) -> None:
    """Write a file, and make its folder if necessary."""
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data)


def files_under(folder: tuple[str, ...], files: list[File]) -> list[File]:
    """List the files under a folder, with paths that start from that folder."""
    depth = len(folder)
    return [file.at(file.parts[depth:]) for file in files if file.folder[:depth] == folder]


def copy_file(file: File, reader: LimitedReader, scratch: Path) -> None:
    """Copy a file, unless its path is unsafe. Raises `ValueError` if it cannot be read."""
    for part in file.parts:
        if not _PLAIN_NAME.fullmatch(part) or _WINDOWS_DEVICE.fullmatch(part):
            return
    data = reader.read(file)
    with suppress(OSError):  # a file has its folder's name, for example
        write_file(scratch / file.path, data)


def copy_helpers(files: list[File], reserved: str, reader: LimitedReader, scratch: Path) -> None:
    """Copy the modules that could be imported, except where a name matches `reserved`."""
    for file in files:
        module = _MODULE.fullmatch(CANVAS_UUID.sub("", file.name))
        if not module:
            continue
        names = [*file.folder, module["name"]]
        is_reserved = any(re.fullmatch(reserved, name, re.IGNORECASE) for name in names)
        if all(map(str.isidentifier, names)) and not is_reserved:
            renamed = file.at((*file.folder, f"{module['name']}.py"))
            with suppress(ValueError):  # if it is needed, the import will say so
                copy_file(renamed, reader, scratch)


def copy_data(files: list[File], reader: LimitedReader, scratch: Path) -> None:
    """Copy the files that are not modules. One that cannot be read, such as a film, is left out."""
    for file in files:
        if not file.name.lower().endswith(".py"):
            with suppress(ValueError):
                copy_file(file, reader, scratch)
