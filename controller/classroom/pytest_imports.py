"""Change what a suite's `import` statements find. This runs in the worker that runs pytest."""

import builtins
import sys
from importlib import import_module
from importlib.machinery import ModuleSpec
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from types import ModuleType, SimpleNamespace
from typing import Any, NoReturn

from controller.classroom.pytest_runs import load_pytest
from controller.workers.loading import GAME_MODULES
from model.classroom.pytest_outcomes import SUITE_FOLDER

CHECKER = {
    "layercheck": Path(__file__).with_name("layercheck") / "__init__.py",
    "kit": Path(__file__).with_name("kit.py"),
}
"""The modules that any suite may import. A student's `controller` hides ours, so they have
top-level names."""

_real_import = builtins.__import__


def load_checker() -> None:
    """Import pytest, and `CHECKER`'s modules. This runs before the worker is confined."""
    load_pytest()
    for name, path in CHECKER.items():
        spec = spec_from_file_location(name, path)
        assert spec and spec.loader
        sys.modules[name] = module_from_spec(spec)
        spec.loader.exec_module(sys.modules[name])
    if Path(SUITE_FOLDER, "kit.py").exists():  # the suite has a kit of its own
        del sys.modules["kit"]


def prepare_imports(mock_game: bool = False) -> None:
    """Replace tkinter, postpone the student's import errors, and perhaps mock the whole game."""
    import_module("layercheck").pretend_tkinter()
    builtins.__import__ = _import_or_postpone
    sys.dont_write_bytecode = False  # every part imports the same files, so compile them only once
    if mock_game:
        sys.meta_path.insert(0, _MockGameFinder())


def _import_or_postpone(name: str, *arguments: Any, **named: Any) -> Any:
    """Let a test file load even if it imports a student's module that has an error.

    Each imported name raises the error when it is used, so only the tests that use it fail.
    """
    try:
        return _real_import(name, *arguments, **named)
    except (Exception, SystemExit) as error:
        caller = sys._getframe(1).f_code
        names = arguments[2] if len(arguments) > 2 else ()  # as in `from name import a, b`
        at_top_of_suite_file = SUITE_FOLDER in caller.co_filename and caller.co_name == "<module>"
        is_missing = isinstance(error, ImportError) and name.startswith(str(error.name))
        is_broken = name.partition(".")[0] in GAME_MODULES and not is_missing
        if not (at_top_of_suite_file and is_broken) or names == ("*",):
            raise
        broken = _Broken(error)
        if not names:
            return broken
        return SimpleNamespace(**dict.fromkeys(names, broken))


class _Broken:
    """Takes the place of a name that could not be imported. Using it raises the import's error."""

    def __init__(self, error: BaseException) -> None:
        self._error = error
        self._traceback = error.__traceback__

    def __call__(self, *arguments: object, **named: object) -> NoReturn:
        raise self._error.with_traceback(self._traceback)

    __iter__ = __getitem__ = __call__

    def __getattr__(self, name: str) -> NoReturn:
        if name.startswith("_"):  # pytest looks for such names while it collects the tests
            raise AttributeError(name)
        self()


class _MockGameFinder:
    """Imports any module of the game, even one that does not exist, as a mock with every name."""

    def find_spec(self: Any, name: str, path: object, target: object = None) -> ModuleSpec | None:
        is_of_the_game = name.partition(".")[0] in GAME_MODULES
        return ModuleSpec(name, self) if is_of_the_game else None

    def create_module(self, spec: ModuleSpec) -> Any:
        from unittest.mock import MagicMock  # slow to import, and seldom needed

        return MagicMock(__path__=[])

    def exec_module(self, module: ModuleType) -> None:
        pass
