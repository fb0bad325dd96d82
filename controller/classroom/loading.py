"""Find and load a student's Python file, and put what goes wrong in it into a sentence."""

import glob
import os
import sys
import traceback
from pathlib import Path
from types import CodeType, ModuleType


def expanded(names: list[str]) -> list[str]:
    """Expand the wildcards that a Windows shell leaves alone, and drop repeated names."""
    matches = (
        [name] if os.path.exists(name) else sorted(glob.glob(name)) or [name] for name in names
    )
    return list(dict.fromkeys(match for found in matches for match in found))


def compile_file(path: Path) -> CodeType:
    """Compile a file without running it. Raises `OSError`, `SyntaxError` or `ValueError`."""
    source = path.read_bytes()
    if source[:2] in (b"\xff\xfe", b"\xfe\xff"):  # Notepad's "Unicode", which Python cannot read
        return compile(source.decode("utf-16"), str(path), "exec")
    return compile(source, str(path), "exec")


def load_module(path: Path, name: str) -> ModuleType:
    """Run a file as a module. It may import the files beside it, and leaves no bytecode there."""
    module = sys.modules[name] = ModuleType(name)
    module.__file__ = str(path)
    sys.dont_write_bytecode = True
    if sys.path[0] != str(path.parent):
        sys.path.insert(0, str(path.parent))
    exec(compile_file(path), vars(module))
    return module


def describe(error: BaseException, path: Path) -> str:
    """Say what was raised, and on which line of a file.

    Examples:
        >>> describe(ZeroDivisionError("division by zero"), Path("bot.py"))
        'raised ZeroDivisionError: division by zero'
    """
    frames = traceback.extract_tb(error.__traceback__)
    lines = [frame.lineno for frame in frames if frame.filename == str(path)]
    if isinstance(error, SyntaxError):
        file = Path(error.filename or path).name
        return f"has a syntax error: {error.msg} ({file}, line {error.lineno})"
    if isinstance(error, OSError) and error.filename == str(path):
        return f"cannot be read: {error.strerror}"
    if isinstance(error, SystemExit):
        deed = "tried to exit the program"
    elif isinstance(error, KeyboardInterrupt):
        deed = "was still running at Ctrl-C, perhaps in an endless loop"
    elif isinstance(error, EOFError):
        deed = "waits for input(), which nobody is there to type"
    else:
        deed = f"raised {type(error).__name__}: {shortened(str(error))}".removesuffix(": ")
    return f"{deed} ({path.name}, line {lines[-1]})" if lines else deed


def shortened(text: str) -> str:
    """Cut a student's message or value down to one line."""
    text = " ".join(text.split())
    return text if len(text) <= 200 else text[:200] + "..."
