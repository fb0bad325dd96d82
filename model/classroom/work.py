"""Find the work to mark among all that a student handed in, and copy it to a scratch folder."""

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from model.classroom.archives import File, LimitedReader, disk_file, folder_files
from model.files.text import decode

PROJECT_MODULES = ("main", "utils", "model", "view", "controller")
"""The modules and packages in the top folder of a whole project."""

_LAYERS = PROJECT_MODULES[2:]
_COPY = r"(?:[ _-]*(?:copy|\(?(?P<copy>\d{1,4})\)?))*"  # "-1", " (2)", " - Copy"
_UUID = re.compile(r"-[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}")  # what Canvas adds after "-7"
_PYTHON = r"(?:(?:\.py)+(?:\.txt)?|\.txt)"
_MODULE = re.compile(r"(?P<name>[^\W\d]\w*)(?:-\d+| ?\(\d+\))?\.py", re.I)
_PLAIN_NAME = re.compile(r"\w[\w .-]*")
_DEVICES = r"con|nul|aux|prn|com\d|lpt\d"  # on Windows, these are not files


@dataclass(eq=False)
class Submission:
    """All that one student handed in.

    Attributes:
        folder: Where it was found, so that the teacher can look at it.
        student: Their name, or else their folder's.
        feedback: The name for their feedback in a zip.
        attempts: The files of each attempt. A later attempt's key sorts after an earlier one's.
        system: The course system, or "" for a plain folder.
        id: Their id in that system.
        late: "yes" or "no", or "" if that is not known.
        path: The file to mark, if it is already on disk and need not be searched for.
        problem: Why there are no files, if that is known.
    """

    folder: str
    student: str
    feedback: str
    attempts: dict[str, list[File]] = field(default_factory=dict)
    system: str = ""
    id: str = ""
    late: str = ""
    path: Path | None = None
    problem: str = ""


class Wanted(NamedTuple):
    """What students hand in for an assignment.

    Attributes:
        name: The name of the file, or of a project's main file.
        pattern: Matches a line of that file, so that it can be found under another name.
        paths: If a whole project is wanted, the paths of the modules that it should have.
        not_helpers: Matches the names of our own modules. A student's copy of one is left out.
    """

    name: str
    pattern: str = ""
    paths: tuple[str, ...] = ()
    not_helpers: str = "utils|test_utils|main|model|view|controller"


RULES = Wanted("utils.py", r"^def (slide|merge|rotate|swipe)\(")
TESTS = Wanted("test_utils.py", r"^[ \t]*def test")
BOT = Wanted("bot.py", r"^def choose\(", not_helpers="bot")


def modules_named_in(code: str) -> list[str]:
    """List the layers' modules that some code may import, as paths such as "view/frame.py"."""
    found = re.findall(rf"\b({'|'.join(_LAYERS)})(?:\.| import )(\w{{1,60}})", code)
    return [f"{layer}/{name}.py" for layer, name in dict.fromkeys(found)]


def unpack(
    submission: Submission, wanted: Wanted, scratch: Path, handout: Mapping[str, bytes] = {}
) -> list[str]:
    """Copy a student's work to a scratch folder, under the names that the tests expect.

    Files that a project lacks are taken from `handout`. Returns notes on any choice that was
    made. Raises `ValueError`, with the reason, if there is nothing to mark.
    """
    reader, path = LimitedReader(), submission.path
    attempts = [files for _, files in sorted(submission.attempts.items(), reverse=True)]
    reader.count_files(sum(map(len, attempts)), "the work")
    if path:  # if it has an unexpected name, the files beside it are other students'
        is_expected = path.name in (wanted.name, *wanted.paths)
        attempts = [folder_files(path.parent) if is_expected else [disk_file(path)]]
        if not wanted.paths:
            _write_module(disk_file(path), attempts[0] * is_expected, wanted, reader, scratch)
            return []
    problems = [submission.problem] if submission.problem else []
    earlier: list[str] = []
    for uploads in attempts:
        files = reader.open_archives(uploads, problems)
        if wanted.paths:
            notes = _write_project(files, wanted, reader, scratch)
            if any(scratch.iterdir()):
                return earlier + problems + notes + _fill_in(handout, scratch)
        elif choices := _by_name(files, wanted.name) or _by_content(files, wanted, reader):
            _write_module(choices[0], files, wanted, reader, scratch)
            return earlier + problems + _describe_choice(choices, files, wanted)
        earlier = [f"The last attempt has no {wanted.name}, so an earlier one was marked."]
    names = [file.path for files in attempts for file in files if file.parts[-1]]
    handed_in = f", only {_first_few(names)}" if names else ""
    raise ValueError(problems[0] if problems else f"there is no {wanted.name} there{handed_in}")


def has_tests(submission: Submission) -> bool:
    """Tell whether a student handed in the testing assignment's file."""
    if submission.path:
        return submission.path.with_name(TESTS.name).exists()
    uploads = [file for files in submission.attempts.values() for file in files]
    return bool(_by_name(LimitedReader().open_archives(uploads, []), TESTS.name))


def write_file(path: Path, data: bytes) -> None:
    """Write a file, and make its folder if necessary."""
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data)


def _write_module(
    work: File, files: list[File], wanted: Wanted, reader: LimitedReader, scratch: Path
) -> None:
    """Write the file to mark, and the modules that are beside it or in folders below it."""
    write_file(scratch / wanted.name, reader.read(work))
    reserved = re.compile(f"{wanted.not_helpers}|{_DEVICES}", re.I)
    for file in _inside(work.parts[:-1], files):
        if module := _MODULE.fullmatch(_UUID.sub("", file.parts[-1])):
            names = [*file.parts[:-1], module["name"]]
            if all(name.isidentifier() and not reserved.fullmatch(name) for name in names):
                with suppress(OSError, ValueError):  # if it is needed, the import will say so
                    write_file(scratch.joinpath(*names).with_suffix(".py"), reader.read(file))


def _write_project(
    files: list[File], wanted: Wanted, reader: LimitedReader, scratch: Path
) -> list[str]:
    """Write the project's folder, and put modules that were handed in loose into their layers."""
    folders = _project_folders(files)
    inside = _inside(folders[0], files) if folders else []
    for file in sorted(inside, key=lambda file: not file.path.endswith(".py")):
        too_large = [] if file.path.endswith(".py") else [ValueError]  # a huge video is left out
        with suppress(OSError, *too_large):
            if all(map(_PLAIN_NAME.fullmatch, file.parts)):
                write_file(scratch / file.path, reader.read(file))
    handed_in, paths = {file.parts[0] for file in inside}, list(wanted.paths)
    for path in paths:  # the list grows as imports of the student's own modules are found
        top, name = path.partition("/")[0], path.rpartition("/")[2]
        other_folders = {*_LAYERS, "tests"} - {top}  # a module in the wrong layer stays there
        loose = (f for f in files if ".py" in f.path.lower() and other_folders.isdisjoint(f.parts))
        if top not in handed_in and name != "__init__.py" and (found := _by_name(loose, name)):
            write_file(scratch / path, reader.read(found[0]))
        if (scratch / path).is_file():
            code = (scratch / path).read_text(encoding="latin-1")
            paths += [new for new in modules_named_in(code)[:100] if new not in paths]
    names = ["/".join(folder) or "The top folder" for folder in folders]
    return [f"{names[0]} was marked, and not {_first_few(names[1:])}."] if names[1:] else []


def _project_folders(files: list[File]) -> list[tuple[str, ...]]:
    """List the folders that hold the most of a project's top-level modules, shallowest first."""
    held: dict[tuple[str, ...], set[str]] = {}
    for file in files:
        for depth, part in enumerate(file.parts):
            if (name := part.removesuffix(".py")) in PROJECT_MODULES:
                held.setdefault(file.parts[:depth], set()).add(name)
    most = max(map(len, held.values()), default=0)
    best = sorted((folder for folder in held if len(held[folder]) == most), key=len)
    return [folder for folder in best if held[folder] & held[best[0]]]  # not the other layers' zips


def _fill_in(handout: Mapping[str, bytes], scratch: Path) -> list[str]:
    """Write the handout's files that a project lacks. Return a note that names them."""
    modules = tuple(f"{file.stem}/" for file in scratch.glob("*.py"))  # model/ would hide model.py
    missing = [n for n in handout if not (scratch / n).exists() and not n.startswith(modules)]
    for name in missing:
        with suppress(OSError):  # the student has a file where a layer's folder should be
            write_file(scratch / name, handout[name])
    names = ", ".join(name for name in missing if not name.endswith("__init__.py"))
    return [f"These were not handed in, so the handout's were used: {names}."] if names else []


def _inside(folder: tuple[str, ...], files: list[File]) -> list[File]:
    """List the files under a folder, with paths that start from that folder."""
    below = [file for file in files if file.parts[:-1][: len(folder)] == folder]
    return [File(file.parts[len(folder) :], file.open) for file in below]


def _by_name(files: Iterable[File], name: str) -> list[File]:
    """List the files with some form of a name: the shallowest first, and then the newest."""
    pattern = re.compile(name.removesuffix(".py") + _COPY + _PYTHON, re.I)
    ranked = []
    for order, file in enumerate(files):
        own_name = _UUID.sub("-8", file.parts[-1])
        if len(own_name) < 32 and (found := pattern.fullmatch(own_name)):
            ranked.append(((len(file.parts), -int(found["copy"] or 0), -order), file))
    return [file for _, file in sorted(ranked)]


def _by_content(files: list[File], wanted: Wanted, reader: LimitedReader) -> list[File]:
    """List the files whose code looks like the work, whatever their names, the likeliest first."""
    ranked = []
    for order, file in enumerate(files):
        if re.search(r"\.py\b|\.txt$", file.parts[-1], re.I):
            with suppress(ValueError):
                matches = re.findall(wanted.pattern, decode(reader.read(file)), re.M)
                ranked += [((-len(matches), -order), file)] if matches else []
    return [file for _, file in sorted(ranked)]


def _describe_choice(choices: list[File], files: list[File], wanted: Wanted) -> list[str]:
    """Say which file was marked, if it was renamed or there are others such as `utils_final.py`."""
    similar = re.compile(wanted.name.removesuffix(".py") + r".*\.py", re.I)
    rivals = choices + [file for file in files if similar.fullmatch(file.parts[-1])]
    chosen, *others = [file.path for file in dict.fromkeys(rivals)]
    if others:
        return [f"{chosen} was marked, and not {_first_few(others)}."]
    renamed = choices[0].parts[-1] != wanted.name and wanted != BOT  # a bot may have any name
    return [f"{chosen} was marked as {wanted.name}."] if renamed else []


def _first_few(names: list[str]) -> str:
    more = f" and {len(names) - 3} more" if len(names) > 3 else ""
    return ", ".join(name[-80:] for name in names[:3]) + more
