"""Check and use the file names that a teacher's command is given."""

import glob
import os
from collections.abc import Iterable
from pathlib import Path

from controller.errors import UsageError, as_usage_error
from model.classroom.archives import is_our_zip, is_zip


def expanded(names: list[str]) -> list[str]:
    """Expand the wildcards that a Windows shell does not expand, and drop repeated names."""
    found = []
    for name in names:
        matches = [] if os.path.exists(name) else sorted(glob.glob(name))
        found += matches or [name]
    return list(dict.fromkeys(found))


def check_output(option: str, path: Path | None, inputs: Iterable[Path]) -> None:
    """Refuse a file that must not or cannot be written, before a long run is wasted on it."""
    if path is None:
        return
    if path.name.rstrip(". ").lower().endswith(".py"):  # Windows ignores case and those endings
        raise UsageError(f"{option} {path}: that would overwrite a program; name another file")
    existed = os.path.exists(path)
    if existed and any(os.path.exists(other) and path.samefile(other) for other in inputs):
        raise UsageError(f"{option} {path}: that would overwrite an input; name another file")
    write_output(path, b"", mode="ab")
    if existed and is_zip(path.name) and not is_our_zip(path):
        raise UsageError(f"{option} {path}: that would overwrite another zip; name a new file")
    if not existed:
        path.unlink()


def write_output(path: Path, data: bytes, mode: str = "wb") -> None:
    """Write a file, or raise a `UsageError` that says what to do."""
    with as_usage_error(path):
        try:
            with path.open(mode) as file:
                file.write(data)
        except PermissionError:
            if not path.is_file():
                raise
            advice = "If it is open in Excel or another program, close it, or name another file"
            raise UsageError(f"{path} cannot be written. {advice}") from None


def check_new_folder(folder: Path) -> None:
    """Make a folder to write in, or refuse one that already holds anything."""
    with as_usage_error(folder):
        if folder.exists() and any(folder.iterdir()):
            raise UsageError(f"{folder} is not empty, and is left as it is: name a new folder")
        folder.mkdir(parents=True, exist_ok=True)
