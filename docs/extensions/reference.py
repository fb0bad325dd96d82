"""The reference: pages made from the docstrings."""

import inspect
import re
from enum import Enum
from pathlib import Path
from typing import Any

from extensions import DOCS, ROOT, empty_folder

MODULES = DOCS / "reference" / "modules"

_FRONT_PAGE = (DOCS / "reference" / "README.md").read_text(encoding="utf-8")
LISTED = [ROOT / name for name in re.findall(r"^\| \[`([\w/]+(?:\.py|/))`\]", _FRONT_PAGE, re.M)]
"""The core files and then the layers' folders, as the reference's front page lists them."""


def module_name(path: Path) -> str:
    """Return the name by which a file or a folder is imported."""
    return ".".join(path.relative_to(ROOT).with_suffix("").parts)


CORE = [module_name(path) for path in LISTED if path.is_file()]


def write_pages() -> list[str]:
    """Write every page of the reference, and return the names of those that head the menu."""
    empty_folder(MODULES)
    return [f"modules/{_write_page(path)}" for path in LISTED]


def _write_page(path: Path) -> str:
    """Write the page of a core file, or of a folder and the extras in it. Return its name.

    Extras share their folder's page. Every page has a side bar that lists every other, so with
    a page for each, most of the build's time would go on side bars.
    """
    lines = _section(path, "=")
    for file in sorted(path.glob("[!_]*.py")):
        if file not in LISTED:
            lines += _section(file, "-")
    if folders := sorted(marker.parent for marker in path.glob("*/__init__.py")):
        lines += [".. toctree::", "   :titlesonly:", ""]
        lines += [f"   {_write_page(folder)}" for folder in folders]
    (MODULES / f"{module_name(path)}.rst").write_text("\n".join(lines) + "\n", encoding="utf-8")
    return module_name(path)


def _section(path: Path, underline: str) -> list[str]:
    """Return the lines that document a module or a folder, under a label that links can name."""
    name = module_name(path)
    title = path.relative_to(ROOT).as_posix() + ("/" if path.is_dir() else "")
    lines = [f".. _code.{name}:", "", title, underline * len(title), "", f".. automodule:: {name}"]
    return [*lines, ""] if path.is_dir() else [*lines, "   :members:", "   :undoc-members:", ""]


def list_contents(_: object, what: str, name: str, module: Any, __: Any, lines: list[str]) -> None:
    """End a core file's docstring with the import for its examples, and links to its contents."""
    if what != "module" or name not in CORE:
        return
    if ">>>" in inspect.getsource(module):
        lines += ["", f"To run an example from this page, first type `from {name} import *`."]
    lines += ["", ".. rubric:: On this page", ""]
    functions = []
    for title, member in vars(module).items():
        if getattr(member, "__module__", None) != name or title.startswith("_"):
            continue
        if inspect.isclass(member):
            methods = [f":py:obj:`~{name}.{title}.{method}`" for method in _methods(member)]
            lines.append(f"- :py:class:`~{name}.{title}`{': ' * bool(methods)}{', '.join(methods)}")
        elif inspect.isfunction(member):
            functions.append(f":py:obj:`~{name}.{title}`")
    lines += [f"- Functions: {', '.join(functions)}", ""] if functions else [""]


def _methods(owner: type) -> list[str]:
    public = {name: member for name, member in vars(owner).items() if not name.startswith("_")}
    return [name for name, member in public.items() if _is_method(member)]


def _is_method(member: object) -> bool:
    return callable(member) or isinstance(member, property | classmethod)


def skip_fields(_: object, what: str, name: str, member: Any, skip: bool, __: object) -> bool:
    """Leave out a class's fields, since its docstring lists them. An enum keeps its members."""
    return skip or (what == "class" and not (_is_method(member) or isinstance(member, Enum)))
