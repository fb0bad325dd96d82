"""Turn the paths that `check` or `arena` is given into one submission for each student."""

import os
import re
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any

from model.classroom import archives
from model.classroom.archives import ARCHIVE_ENDING, File, LimitedReader, disk_file, is_archive
from model.classroom.layouts import RECEIPT, Upload, blackboard_student, read_name
from model.classroom.work import PROJECT_MODULES, Submission, Wanted
from model.files.text import decode


def read_submissions(
    paths: list[Path], wanted: Wanted, open_zips: ExitStack
) -> tuple[list[Submission], list[str]]:
    """Return the submissions, and the names of any files in a download that belong to nobody.

    A path is a download, a part of one, or a student's own folder or file. The zips stay open
    until `open_zips` is closed.
    """
    plain: list[Submission] = []
    uploads: list[tuple[Upload, File]] = []
    strays: list[str] = []
    for path in paths:
        if own := _own_file(path, wanted.name):
            plain.append(_plain(path, path=own))
            continue
        try:
            files = _files(path, open_zips)
        except (OSError, ValueError) as error:
            reason = getattr(error, "strerror", None)
            problem = f"{path} cannot be read: {reason}" if reason else str(error)
            plain.append(_plain(path, problem=problem))
            continue
        named = [(file, _as_upload(file)) for file in files]
        if _mostly_uploads(named, wanted.name):
            uploads += [upload for _, upload in named if upload]
            strays += [file.path for file, upload in named if not upload]
        elif len(paths) == 1 and (students := _class_of_folders(path, files, wanted)):
            plain += students
        else:
            plain.append(_plain(path, attempts={"": files}))
    return plain + _by_student(uploads), strays


def is_download(path: Path) -> bool:
    """Tell whether a path is a folder, an archive, or a file that a course system has named."""
    return os.path.isdir(path) or is_archive(path.name) or bool(read_name(path.name, False))


def _own_file(path: Path, wanted: str) -> Path | None:
    """Return the file to mark, if a path is a Python file or a folder that has the wanted one."""
    if read_name(path.name, os.path.isdir(path)):
        return None
    if os.path.isfile(path / wanted):
        return path / wanted
    return path if path.suffix.lower() == ".py" and os.path.isfile(path) else None


def _plain(where: Path, **fields: Any) -> Submission:
    """Make the submission for work that is not from a course system. Its folder names it."""
    whole = Path(os.path.abspath(where))
    name = whole.name if os.path.isdir(whole) else Path(ARCHIVE_ENDING.sub(".zip", whole.name)).stem
    name = whole.parent.name if name.lower() in ("utils", "test_utils", "bot") else name
    return Submission(str(where), name, f"{name}/feedback.txt", **fields)


def _files(path: Path, open_zips: ExitStack) -> list[File]:
    """List the files at a path. If a course system named the path, they start with its name."""
    is_folder = path.is_dir()
    is_upload = read_name(path.name, is_folder) is not None
    if is_folder:
        start = (path.name,) if is_upload else ()
        files = [File(start + file.parts, file.open) for file in archives.folder_files(path)]
        return files or [disk_file(path, (*start, ""))] * is_upload  # an empty one is a student
    path.stat()  # raises if it is missing
    if not is_archive(path.name) or (is_upload and not _holds_uploads(path)):
        return [disk_file(path)]
    if not archives.is_zip(path.name):
        return [File(file.parts[1:], file.open) for file in LimitedReader().inside(disk_file(path))]
    return archives.zip_files(open_zips.enter_context(path.open("rb")), path.name)


def _holds_uploads(path: Path) -> bool:
    """Tell a download with a name such as `lab_1_2026_all.zip` from one student's upload."""
    with suppress(ValueError), path.open("rb") as stream:
        return any(map(_as_upload, archives.zip_files(stream, path.name)))
    return False


def _as_upload(file: File) -> tuple[Upload, File] | None:
    """Split a file's path into what a course system's name tells, and the student's own path."""
    for depth, part in enumerate(file.parts, 1):
        if upload := read_name(part, is_folder=depth < len(file.parts)):
            own_name = (upload.file,) if upload.file else ()
            return upload, File(own_name + file.parts[depth:] or (part,), file.open)
    return None


def _mostly_uploads(named: list[tuple[File, tuple[Upload, File] | None]], wanted: str) -> bool:
    """Tell a download from a student's folder that has a name such as `shot_2026_03_a.png` in it.

    Only Canvas's names are simple enough to be matched by chance.
    """
    uploads = [found[0] for _, found in named if found]
    if any(upload.owner.system != "Canvas" for upload in uploads):
        return True
    if uploads and len(uploads) == len(named):
        return True
    work = [one for one in uploads if re.search(r"\.(py|zip|tar|tgz|html)", one.file, re.I)]
    return len(work) > sum(file.parts[-1].lower() == wanted for file, found in named if not found)


def _class_of_folders(path: Path, files: list[File], wanted: Wanted) -> list[Submission]:
    """If several folders side by side each hold some work, take each folder for a student."""
    work = {wanted.name, *(module.rpartition("/")[2] for module in wanted.paths)}
    shared = _common_prefix_length([file.parts[:-1] for file in files])
    folders: dict[tuple[str, ...], list[File]] = {}
    for parts, opener in files:
        if len(parts) > shared + 1 or is_archive(parts[-1]):
            own_parts = parts[shared + 1 :] or parts[-1:]
            folders.setdefault(parts[: shared + 1], []).append(File(own_parts, opener))
    names = [{file.parts[-1].lower() for file in own} for own in folders.values()]
    if sum(bool(work & own) or any(map(is_archive, own)) for own in names) < 2:
        return []
    top = {ARCHIVE_ENDING.sub("", file.parts[shared]).lower() for file in files}
    if top & work or (wanted.paths and top & set(PROJECT_MODULES)):  # it is one student's folder
        return []
    return [_plain(path.joinpath(*parts), attempts={"": own}) for parts, own in folders.items()]


def _by_student(uploads: list[tuple[Upload, File]]) -> list[Submission]:
    students: dict[tuple[str, ...], Submission] = {}
    for upload, file in sorted(uploads, key=lambda pair: (pair[0].attempt, pair[0].attachment)):
        new = upload.owner
        submission = students.setdefault((new.system, new.student, new.id or new.folder), new)
        submission.attempts.setdefault(upload.attempt, []).append(file)
        submission.late, submission.feedback = new.late, new.feedback
    _name_blackboard_students([one for one in students.values() if one.system == "Blackboard"])
    return sorted(students.values(), key=lambda submission: submission.folder.casefold())


def _name_blackboard_students(submissions: list[Submission]) -> None:
    shared = _common_prefix_length([submission.folder for submission in submissions])
    for submission in submissions:
        receipt = ""
        for files in submission.attempts.values():
            for file in [file for file in files if file.parts == (RECEIPT,)]:
                files.remove(file)
                with suppress(ValueError):
                    receipt = decode(LimitedReader().read(file))
        found = blackboard_student(submission.folder, submission.folder[:shared], receipt)
        submission.id, submission.student = found


def _common_prefix_length(sequences: Sequence[Sequence[str]]) -> int:
    """Count the items that all the sequences start with."""
    alike = [len(set(items)) == 1 for items in zip(*sequences)]
    return [*alike, False].index(False)
