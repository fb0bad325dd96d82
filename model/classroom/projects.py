"""Rebuild a student's whole project in a scratch folder, from as much of it as was handed in."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from model.classroom.archives import LimitedReader
from model.classroom.choosing import by_name, first_few
from model.classroom.copying import copy_data, copy_file, files_under, write_file
from model.classroom.file import File
from model.classroom.sources import LAYERS, modules_named_in
from model.files.text import decode

PROJECT_MODULES = ("main", "utils", *LAYERS)
"""The modules and packages in the top folder of a whole project."""

_MOST_IMPORTS = 100  # of one module, so that the search for loose modules ends soon


def copy_project(
    files: list[File], paths: tuple[str, ...], reader: LimitedReader, scratch: Path
) -> list[str] | None:
    """Copy the project among some files. Return notes on it, or None if there is none.

    `paths` are the modules and the folders that it should have. Raises `ValueError` if a module
    cannot be read, or if a single file is in the place of one of those folders.
    """
    folders = _project_folders(files)
    in_project = files_under(folders[0], files) if folders else []
    _check_layout(in_project, paths)
    for file in in_project:
        if file.name.lower().endswith(".py"):
            copy_file(file, reader, scratch)
    handed_in = {file.parts[0] for file in in_project}
    loose = _copy_loose_modules(files, paths, handed_in, reader, scratch)
    copy_data(in_project, reader, scratch)  # last, because a large file uses up the limit
    if not in_project and not loose:
        return None
    notes = _notes_on_strays(in_project, paths)
    if len(folders) > 1:
        chosen, *others = ["/".join(folder) or "The top folder" for folder in folders]
        notes.append(f"{chosen} was marked, and not {first_few(others)}.")
    return notes


def fill_in(handout: Mapping[str, bytes], scratch: Path) -> list[str]:
    """Write the handout's files that a project lacks. Return a note that names them."""
    used = []
    for path, data in handout.items():
        layer, slash, _ = path.partition("/")
        would_hide_a_module = bool(slash) and (scratch / f"{layer}.py").exists()
        if (scratch / path).exists() or would_hide_a_module:
            continue
        with suppress(OSError):  # the student has a file where a layer's folder should be
            write_file(scratch / path, data)
        if not path.endswith("__init__.py"):
            used.append(path)
    if not used:
        return []
    return [f"These were not handed in, so the handout's were used: {', '.join(used)}."]


def _project_folders(files: list[File]) -> list[tuple[str, ...]]:
    """List the folders that hold the most of a project's top-level modules, shallowest first."""
    modules_in: dict[tuple[str, ...], set[str]] = {}
    for file in files:
        for depth, part in enumerate(file.parts):
            module = part.removesuffix(".py")
            if module in PROJECT_MODULES:
                modules_in.setdefault(file.parts[:depth], set()).add(module)
    most = max(map(len, modules_in.values()), default=0)
    fullest = [folder for folder, modules in modules_in.items() if len(modules) == most]
    fullest.sort(key=len)
    # A folder that shares no module with the first is another layer's zip, not another project.
    return [folder for folder in fullest if modules_in[folder] & modules_in[fullest[0]]]


def _notes_on_strays(in_project: list[File], paths: tuple[str, ...]) -> list[str]:
    """Point out a module such as `game.py` that lies at the top, though its layer was handed in."""
    top_names = {file.parts[0] for file in in_project}
    notes = []
    for path in paths:
        layer, _, name = path.partition("/")
        if name != "__init__.py" and {layer, name} <= top_names:
            notes.append(f"The {name} in the top folder was not marked. It belongs in {layer}/.")
    return notes


def _check_layout(in_project: list[File], paths: tuple[str, ...]) -> None:
    top_names = {file.parts[0] for file in in_project}
    for layer in LAYERS:
        is_one_file = f"{layer}.py" in top_names and layer not in top_names
        if is_one_file and f"{layer}/" in paths:
            modules = [path for path in paths if not path.endswith(("/", "__init__.py"))]
            example = [path for path in modules if path.startswith(f"{layer}/")][-1]
            expected = "the handout's layout, with a folder for each layer"
            raise ValueError(f"this assignment expects {expected}: {example}, and not {layer}.py")


def _copy_loose_modules(
    files: list[File],
    paths: tuple[str, ...],
    handed_in: set[str],
    reader: LimitedReader,
    scratch: Path,
) -> bool:
    """Put modules such as `match.py` in their layers, unless that layer's folder was handed in.

    Return True if there were any.
    """
    to_find = list(paths)
    found_any = False
    for path in to_find:  # the list grows as imports of the student's own modules are found
        top = path.partition("/")[0]
        if top not in handed_in and (module := _loose_module(files, path)):
            copy_file(module.at(tuple(path.split("/"))), reader, scratch)
            found_any = True
        with suppress(OSError):  # it is missing
            imported = modules_named_in(decode((scratch / path).read_bytes()))
            to_find += [new for new in imported[:_MOST_IMPORTS] if new not in to_find]
    return found_any


def _loose_module(files: list[File], path: str) -> File | None:
    """Find the file for a path, wherever it is. But a module in the wrong layer stays there."""
    name = path.rpartition("/")[2]
    if name in ("", "__init__.py"):
        return None
    other_folders = {*LAYERS, "tests"} - {path.partition("/")[0]}
    for file in by_name(files, name):
        if ".py" in file.name.lower() and other_folders.isdisjoint(file.parts):
            return file
    return None
