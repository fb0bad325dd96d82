"""A worker's room: a new folder with a copy of the work, which is removed afterwards."""

import os
import shutil
import site
import sys
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from model.files.clutter import is_clutter

Files = Mapping[str, bytes | Path]
"""The contents of some files, or the files to copy, by their paths in a working folder."""

MAX_COPIED_FILES = 1000
MAX_COPIED_MEGABYTES = 256

# The only variables that a worker inherits. They tell Python where it and its packages are.
_INHERITED = ["PYTHONHOME", "PYTHONDONTWRITEBYTECODE", "SYSTEMROOT"]
_SEARCH_PATHS = ["PYTHONPATH", "LD_LIBRARY_PATH"]
_SETTINGS = {
    "PYTHONHASHSEED": "0",  # a set has the same order in every worker
    "PYTHONUTF8": "1",  # `open` uses the same encoding on every computer
    "OMP_NUM_THREADS": "1",  # NumPy uses only one core
}


class Room:
    """The only place where a worker can write. The parent never reads it, and writes it only once.

    Attributes:
        folder: The whole room. It holds the working folder, a home and a temporary folder.
        work: The working folder, which starts with a copy of `files`.
    """

    def __init__(self, files: Files) -> None:
        self._temporary = TemporaryDirectory(prefix="turtle2048-", ignore_cleanup_errors=True)
        self.folder = Path(self._temporary.name).resolve()
        self.work = self.folder / "work"
        for name in ("work", "home", "tmp"):
            (self.folder / name).mkdir()
        write_files(files, self.work)

    def writable(self) -> list[Path]:
        """List the folders in which the worker may write."""
        return [self.folder]

    def environment(self) -> dict[str, str]:
        """Return the worker's environment variables, which tell it nothing of the user's."""
        inherited = {name: os.environ[name] for name in _INHERITED if name in os.environ}
        for name in _SEARCH_PATHS:
            if os.environ.get(name):
                # A relative path would lead into the work, which would run before it is confined.
                folders = os.environ[name].split(os.pathsep)
                absolute = [os.path.abspath(folder) for folder in folders]
                inherited[name] = os.pathsep.join(absolute)
        home = dict.fromkeys(["HOME", "USERPROFILE"], str(self.folder / "home"))
        temporary = dict.fromkeys(["TMPDIR", "TEMP", "TMP"], str(self.folder / "tmp"))
        # On Windows, conda's Python finds its own libraries through PATH.
        libraries = [each for each in os.get_exec_path() if each.startswith(sys.base_prefix)]
        python = {"PATH": os.pathsep.join(libraries), "PYTHONUSERBASE": site.getuserbase()}
        return inherited | home | temporary | python | _SETTINGS

    def close(self) -> None:
        """Remove the room, with all that the worker wrote."""
        with suppress(RecursionError):  # folders nested a thousand deep
            self._temporary.cleanup()


def write_files(files: Files, folder: Path) -> None:
    """Write some files into a folder. One is left out if an earlier one is in its way."""
    for name, content in files.items():
        path = folder / name
        with suppress(FileExistsError, NotADirectoryError, IsADirectoryError):
            path.parent.mkdir(parents=True, exist_ok=True)
            if isinstance(content, bytes):
                path.write_bytes(content)
                continue
            with suppress(FileNotFoundError, PermissionError):  # it has gone, or Excel has it open
                shutil.copyfile(content, path)


def files_beside(program: Path) -> dict[str, Path]:
    """List a program and the files that it may need: those beside it, and in the folders there.

    The program may lie in a crowded folder, so the nearest files are taken, up to the limits.
    """
    files = {program.name: program}
    bytes_left = MAX_COPIED_MEGABYTES * 1024 * 1024
    folders = [program.parent]
    for folder in folders:  # the list grows as folders are found
        entries = _entries(folder)
        folders += [entry for entry in entries if entry.is_dir()]
        files_here = [entry for entry in entries if entry.is_file()]
        for file in sorted(files_here, key=_code_and_small_files_first):
            size = file.stat().st_size
            if size <= bytes_left and len(files) < MAX_COPIED_FILES:
                name = file.relative_to(program.parent).as_posix()
                files[name] = file
                bytes_left -= size
        if len(files) == MAX_COPIED_FILES:
            break
    return files


def _entries(folder: Path) -> list[Path]:
    """List a folder, without what is hidden, installed, unreadable or a link to elsewhere."""
    try:
        entries = sorted(folder.iterdir())
    except OSError:
        return []
    visible = [entry for entry in entries if not is_clutter(entry.name)]
    return [entry for entry in visible if os.access(entry, os.R_OK) and not entry.is_symlink()]


def _code_and_small_files_first(file: Path) -> tuple[bool, int]:
    return file.suffix != ".py", file.stat().st_size
