"""Which files a worker may use. This runs in the worker, which knows where its Python is."""

import os
import sys
from pathlib import Path
from typing import NamedTuple

from controller.workers import ROOT

_SYSTEM_LIBRARIES = [
    "/lib",
    "/lib64",
    "/usr/lib",
    "/usr/lib64",
    "/usr/local/lib",
    "/usr/share",
    "/nix/store",
    "/etc/ld.so.cache",
    "/etc/localtime",
    "/dev/urandom",
]


class Access(NamedTuple):
    """Some files and folders, by their real paths. A folder's right holds for all that is in it.

    Attributes:
        writable: Anything may be done here.
        readable: These may be read.
        listable: These folders may be listed, so that `import` finds what is readable in them.
    """

    writable: list[Path]
    readable: list[Path]
    listable: list[Path]


def worker_access(writable: list[Path], also_readable: list[Path], private: list[Path]) -> Access:
    """Allow reading Python, its packages and the system's libraries, but no copy of the game.

    Args:
        writable: The worker's room.
        also_readable: What this one job needs besides.
        private: The user's own folders. They stay closed even if they are in `sys.path`.
    """
    libraries = [*sys.path, os.path.join(sys.base_prefix, "lib"), *_SYSTEM_LIBRARIES]
    libraries += os.environ.get("LD_LIBRARY_PATH", "").split(os.pathsep)
    folders = _real([Path(name) for name in libraries if name])
    folders = [folder for folder in folders if not _holds_any(folder, private)]
    installed_games = [folder / "turtle2048" for folder in folders]
    games = _real([ROOT, *installed_games])
    readable = [path for folder in folders for path in _all_but(games, folder)]
    readable += _real(also_readable + _our_running_code())
    listable = [*folders, ROOT] if also_readable else folders
    return Access([*writable, Path(os.devnull)], readable, listable)


def _our_running_code() -> list[Path]:
    """List our files that run in this worker. Python reads them again to describe a call."""
    files = [getattr(module, "__file__", None) for module in list(sys.modules.values())]
    return [Path(file) for file in files if file and file.startswith(str(ROOT / "controller"))]


def _real(paths: list[Path]) -> list[Path]:
    """Return those of some paths that exist, with any links followed."""
    real_paths = [path.resolve() for path in paths if os.path.exists(path)]
    return list(dict.fromkeys(real_paths))


def _holds_any(folder: Path, paths: list[Path]) -> bool:
    return any(path.is_relative_to(folder) for path in paths)


def _all_but(closed: list[Path], path: Path) -> list[Path]:
    """Return the fewest paths that cover all that is under `path`, but nothing that is closed."""
    if path in closed:
        return []
    if not _holds_any(path, closed):
        return [path]
    entries = [entry for entry in path.iterdir() if not entry.is_symlink()]
    return [part for entry in entries for part in _all_but(closed, entry)]
