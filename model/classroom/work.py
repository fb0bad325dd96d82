"""Find the work to mark among all that a student handed in, and copy it to a scratch folder."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from model.classroom.archives import LimitedReader, disk_file, folder_files
from model.classroom.choosing import by_content, by_name, first_few, rivals
from model.classroom.copying import copy_data, copy_helpers, files_under, write_file
from model.classroom.file import File
from model.classroom.projects import copy_project, fill_in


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
        is_garbled: True if their name is in an unknown encoding, and so may be misspelt.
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
    is_garbled: bool = False


class Wanted(NamedTuple):
    """What students hand in for an assignment.

    Attributes:
        name: The name of the file, or of a project's main file.
        functions: Matches the names of its functions, so that it can be found under another name.
        paths: If a whole project is wanted, the modules and the folders that it should have.
        not_helpers: Matches the names of our own modules. A student's copy of one is left out.
        has_data: True if the file may read data files that are beside it.
    """

    name: str
    functions: str = ""
    paths: tuple[str, ...] = ()
    not_helpers: str = "utils|test_utils|main|model|view|controller"
    has_data: bool = False


RULES = Wanted("utils.py", "slide|merge|rotate|swipe")
TESTS = Wanted("test_utils.py", r"(\w+\.)?test\w*")
BOT = Wanted("bot.py", "choose", not_helpers="bot", has_data=True)


def unpack(
    submission: Submission, wanted: Wanted, scratch: Path, handout: Mapping[str, bytes] = {}
) -> list[str]:
    """Copy a student's work to a scratch folder, under the names that the tests expect.

    Files that a project lacks are taken from `handout`. Returns notes on any choice that was
    made. Raises `ValueError`, with the reason, if there is nothing to mark.
    """
    with LimitedReader() as reader:
        if submission.path and not wanted.paths:
            beside = _files_with(submission.path, wanted)
            _copy_module(disk_file(submission.path), beside, wanted, reader, scratch)
            return []
        notes = _copy_last_attempt(submission, wanted, reader, scratch)
    return notes + fill_in(handout, scratch) if wanted.paths else notes


def has_tests(submission: Submission) -> bool:
    """Tell whether a student handed in the testing assignment's file."""
    if submission.path:
        return submission.path.with_name(TESTS.name).exists()
    uploads = [file for files in submission.attempts.values() for file in files]
    with LimitedReader() as reader:
        files = reader.open_archives(uploads, problems=[])
    return bool(by_name(files, TESTS.name))


def _files_with(path: Path, wanted: Wanted) -> list[File]:
    """List a file and those beside it. If it is named after its student, those are others' work."""
    if path.name == wanted.name or path.name in wanted.paths:
        return folder_files(path.parent)
    return [disk_file(path)] if wanted.paths else []


def _copy_last_attempt(
    submission: Submission, wanted: Wanted, reader: LimitedReader, scratch: Path
) -> list[str]:
    """Copy the last attempt that has any work in it, and return the notes on it."""
    if submission.path:
        attempts = [_files_with(submission.path, wanted)]
    else:
        attempts = [submission.attempts[key] for key in sorted(submission.attempts, reverse=True)]
    reader.count_files(sum(map(len, attempts)), "the work")
    problems = [submission.problem] if submission.problem else []
    earlier: list[str] = []
    for uploads in attempts:
        files = reader.open_archives(uploads, problems)
        if wanted.paths:
            notes = copy_project(files, wanted.paths, reader, scratch)
        else:
            notes = _copy_best_file(files, wanted, reader, scratch)
        if notes is not None:
            return [*earlier, *problems, *notes]
        earlier = [f"The last attempt has no {wanted.name}, so an earlier one was marked."]
    if problems:
        raise ValueError(problems[0])
    names = [file.path for files in attempts for file in files if file.name]
    handed_in = f", only {first_few(names)}" if names else ""
    raise ValueError(f"there is no {wanted.name} there{handed_in}")


def _copy_best_file(
    files: list[File], wanted: Wanted, reader: LimitedReader, scratch: Path
) -> list[str] | None:
    """Copy the file that is likeliest to be the work. Return notes, or None if there is none."""
    choices = by_name(files, wanted.name) or by_content(files, wanted.functions, reader)
    if not choices:
        return None
    chosen = choices[0]
    _copy_module(chosen, files, wanted, reader, scratch)
    if others := rivals(choices, files, wanted.name):
        return [f"{chosen.path} was marked, and not {first_few(others)}."]
    if chosen.name != wanted.name and wanted != BOT:  # a bot may have any name
        return [f"{chosen.path} was marked as {wanted.name}."]
    return []


def _copy_module(
    work: File, files: list[File], wanted: Wanted, reader: LimitedReader, scratch: Path
) -> None:
    """Copy the file to mark, and what it may use from beside it or from folders below it."""
    write_file(scratch / wanted.name, reader.read(work))
    beside = files_under(work.folder, files)
    copy_helpers(beside, wanted.not_helpers, reader, scratch)
    if wanted.has_data:
        copy_data(beside, reader, scratch)
