"""Read and import a student's Python files, and describe their errors."""

import ast
import json
import os
import re
import sys
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pathlib import Path
from traceback import walk_tb
from types import CodeType, ModuleType
from typing import Any, NoReturn

from controller.workers import ROOT
from controller.workers.audit import RefusedError

GAME_MODULES = ("utils", "model", "view", "controller")
"""The game's top-level modules and packages."""

MAX_SOURCE_MEGABYTES = 10


def read_source(path: Path) -> str:
    """Read a program's file. Raises `OSError` or `ValueError`."""
    if path.stat().st_size > MAX_SOURCE_MEGABYTES * 1024 * 1024:
        raise ValueError(f"the file is too large: the limit is {MAX_SOURCE_MEGABYTES} MB")
    return decode_source(path.read_bytes())


def decode_source(data: bytes) -> str:
    """Decode a program that was saved as UTF-8 or UTF-16. Raises `ValueError`.

    Any other byte is replaced, which does no harm in a comment or a string.
    """
    encoding = json.detect_encoding(data)
    text = data.decode(encoding, "replace")
    has_other_bytes = "\N{REPLACEMENT CHARACTER}" in text
    text = text.rstrip("\0\x1a")  # padding, and the end-of-file mark of DOS
    text = text.replace("\N{BYTE ORDER MARK}", "").replace("\N{ZERO WIDTH SPACE}", "")
    if "\0" in text or (has_other_bytes and "utf-8" not in encoding):
        raise ValueError("this is not a plain text file")
    if re.match(r'\s*\{\s*"(cells|metadata|nbformat)"', text):
        raise ValueError("this is a notebook, not a Python file. Export it as a .py file")
    if has_other_bytes:
        try:
            ast.parse(text)
        except SyntaxError as error:
            if "\N{REPLACEMENT CHARACTER}" in error.msg:
                advice = "Save the file with the encoding UTF-8"
                raise ValueError(f"line {error.lineno} is not UTF-8 text. {advice}") from None
    return text.replace("\r\n", "\n").replace("\r", "\n")


def compile_file(path: Path) -> CodeType:
    """Compile a file without running it. Raises `OSError`, `SyntaxError` or `ValueError`."""
    return compile(read_source(path), str(path), "exec")


def new_module(path: Path, name: str) -> ModuleType:
    """Make the empty module that a file will run in, and let it import the files beside it."""
    module = ModuleType(name)
    sys.modules[name] = module
    module.__file__ = str(path)
    sys.meta_path.append(_StudentModuleFinder(path.parent))
    return module


def remove_game_from_path() -> None:
    """Stop `import` from finding any more modules in the game's folder."""
    sys.path[:] = [folder for folder in sys.path if os.path.realpath(folder) != str(ROOT)]


def hide_game_modules() -> None:
    """Make the game's modules impossible to import, because they hold the solution."""
    remove_game_from_path()
    sys.modules["turtle2048"] = None  # type: ignore[assignment]
    for name in list(sys.modules):
        if name.partition(".")[0] in GAME_MODULES:
            del sys.modules[name]


class _NoInput(SystemExit):
    """Raised by `refuse_input`. It also ends a loop that catches `Exception` and asks again."""


def refuse_input(prompt: object = "") -> NoReturn:
    """Replace `input` in a student's file, because nobody is there to type."""
    raise _NoInput


class _StudentModuleFinder:
    """Finds a module in a student's folder, if Python has found it nowhere else.

    A folder in `sys.path` would let one student's `numbers.py` replace Python's own. The
    handout's `main.py` is left out, because calling it during a check would start another check.
    """

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def find_spec(self, name: str, package: object, target: object = None) -> ModuleSpec | None:
        if package is not None or name in sys.stdlib_module_names or name == "main":
            return None
        spec = PathFinder.find_spec(name, [str(self._folder)])
        if spec and isinstance(spec.loader, SourceFileLoader):
            spec.loader = _AnyEncodingLoader(name, spec.loader.path)
        return spec


class _AnyEncodingLoader(SourceFileLoader):
    def get_code(self, fullname: Any) -> CodeType:
        return compile_file(Path(self.path))


def describe(error: BaseException, path: Path, depth: int = -1) -> str:
    """Describe an error and its line in a file. `depth` is -1 for the innermost call, or 0.

    A `MemoryError` is raised again, because a process that has run out of memory cannot go on.

    Examples:
        >>> describe(ZeroDivisionError("division by zero"), Path("bot.py"))
        'raised ZeroDivisionError: division by zero'
    """
    if isinstance(error, MemoryError):
        raise error
    if isinstance(error, SyntaxError):
        file = Path(error.filename or path).name
        return f"has a syntax error: {error.msg} ({file}, line {error.lineno})"
    if isinstance(error, OSError) and error.filename == str(path):
        return f"cannot be read: {error.strerror}"
    if isinstance(error, EOFError | _NoInput):
        words = "waits for input(), which nobody is there to type"
    elif isinstance(error, RefusedError):
        words = f"was refused. {error}"
    elif isinstance(error, SystemExit):
        words = "tried to exit the program"
    elif isinstance(error, KeyboardInterrupt):
        words = "was still running at Ctrl-C, perhaps in an endless loop"
    else:
        message = shortened(str(error))
        words = f"raised {type(error).__name__}: {message}".removesuffix(": ")
    frames = walk_tb(error.__traceback__)
    lines = [line for frame, line in frames if frame.f_code.co_filename == str(path)]
    return f"{words} ({path.name}, line {lines[depth]})" if lines else words


def shortened(text: str, longest: int = 200) -> str:
    """Shorten a student's message or value to one line."""
    text = " ".join(text.split())
    return text if len(text) <= longest else text[:longest] + "..."
