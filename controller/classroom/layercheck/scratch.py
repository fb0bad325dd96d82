"""Run the game in a copy of its folder, and leave this process as it was."""

import os
import shutil
import sys
import webbrowser
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from types import ModuleType

from .chance import same_chances
from .replacing import do_nothing, replaced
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
def fresh_start(folder: Path, terminal: Terminal) -> Iterator[None]:
    """Set the scene for one run of the game in a folder. Undo it all afterwards."""
    stems = {path.stem for path in folder.iterdir() if path.suffix in ("", ".py")}
    packages = (stems - sys.stdlib_module_names) | {"tkinter", "turtle"}
    options = ["--basic"] if (folder / "controller" / "commands").exists() else []
    settings = {
        "path": [str(folder), *sys.path],
        "argv": ["main.py", *options],
        "dont_write_bytecode": False,  # the game starts several times, so compile it only once
        "stdin": terminal,
        "stdout": terminal,
        "stderr": terminal,
    }
    no_browser = dict.fromkeys(["open", "open_new", "open_new_tab"], do_nothing)
    with ExitStack() as undo:
        undo.callback(sys.modules.update, take_modules(packages))
        undo.callback(take_modules, packages)
        undo.callback(os.chdir, os.getcwd())
        os.chdir(folder)
        undo.enter_context(replaced(sys, settings))
        undo.enter_context(replaced(os, {"_exit": sys.exit, "system": do_nothing}))
        undo.enter_context(replaced(webbrowser, no_browser))
        undo.enter_context(same_chances())
        yield


def take_modules(packages: set[str]) -> dict[str, ModuleType]:
    """Make Python forget that it has imported some packages, and return their modules."""
    names = [name for name in sys.modules if name.partition(".")[0] in packages]
    return {name: sys.modules.pop(name) for name in names}


@contextmanager
def hidden_from_coverage() -> Iterator[None]:
    """Keep the copy out of a report of coverage, which would fail once the copy has gone.

    Our tracer takes the place of coverage's. But coverage may use `sys.monitoring` instead, as it
    does from Python 3.14, and then this switches it off for a while.
    """
    with ExitStack() as undo:
        if sys.version_info >= (3, 12):
            for tool in range(sys.monitoring.COVERAGE_ID, sys.monitoring.OPTIMIZER_ID + 1):
                if sys.monitoring.get_tool(tool) == "coverage.py":
                    undo.callback(sys.monitoring.set_events, tool, sys.monitoring.get_events(tool))
                    sys.monitoring.set_events(tool, 0)
        yield
