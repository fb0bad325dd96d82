"""Run the game in a copy of its folder, and leave this process as it was."""

import os
import random
import shutil
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from types import ModuleType
from unittest.mock import patch

from .clock import Clock
from .terminal import Terminal


def project_folder() -> Path:
    """Return the folder from which the tests import the game."""
    folders = [Path(folder).resolve() for folder in [*sys.path, "."]]
    return next(folder for folder in folders if (folder / "controller" / "game.py").exists())


@contextmanager
def copy_of(project: Path) -> Iterator[Path]:
    """Copy a project to a temporary folder, so that playing leaves no files in the real one."""

    def left_out(folder: str, names: list[str]) -> list[str]:
        return [name for name in names if not is_needed_to_play(Path(folder, name))]

    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        copy = Path(scratch).resolve() / "game"
        shutil.copytree(project, copy, ignore=left_out, ignore_dangling_symlinks=True)
        yield copy


def is_needed_to_play(path: Path) -> bool:
    """Tell whether a file or a folder may be part of the game."""
    if path.name.startswith(".") or path.name in ("__pycache__", "tests", "docs"):
        return False
    is_an_environment = os.path.exists(path / "pyvenv.cfg")
    holds_this_check = path in Path(__file__).resolve().parents
    return not is_an_environment and not holds_this_check


@contextmanager
def fresh_start(folder: Path, terminal: Terminal, clock: Clock) -> Iterator[None]:
    """Set the scene for one run of the game in a folder. Undo it all afterwards."""
    stems = {path.stem for path in folder.iterdir() if path.suffix in ("", ".py")}
    packages = (stems - sys.stdlib_module_names) | {"tkinter", "turtle"}
    options = ["--basic"] if (folder / "controller" / "commands").exists() else []
    with ExitStack() as undo:
        undo.callback(sys.modules.update, take_modules(packages))
        undo.callback(take_modules, packages)
        undo.callback(os.chdir, os.getcwd())
        undo.callback(random.setstate, random.getstate())
        os.chdir(folder)
        random.seed(0)

        def replace(owner: object, name: str, value: object) -> None:
            undo.enter_context(patch.object(owner, name, value))

        replace(sys, "path", [str(folder), *sys.path])
        replace(sys, "argv", ["main.py", *options])
        replace(sys, "dont_write_bytecode", False)
        replace(os, "_exit", sys.exit)
        for name in ("stdin", "stdout", "stderr"):
            replace(sys, name, terminal)
        for name, function in clock.functions().items():
            replace(time, name, function)
        for name in ("open", "open_new", "open_new_tab"):
            undo.enter_context(patch(f"webbrowser.{name}", do_nothing))
        yield


def take_modules(packages: set[str]) -> dict[str, ModuleType]:
    """Make Python forget that it has imported some packages, and return their modules."""
    names = [name for name in sys.modules if name.partition(".")[0] in packages]
    return {name: sys.modules.pop(name) for name in names}


def do_nothing(*arguments: object, **options: object) -> bool:
    """Stand in for any function, and report success."""
    return True
