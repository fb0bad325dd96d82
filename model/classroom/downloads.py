"""Turn the paths that `check` or `arena` is given into one submission for each student."""

import os
import posixpath
import re
from contextlib import ExitStack, suppress
from pathlib import Path, PurePosixPath

from model.classroom import archives
from model.classroom.archives import ARCHIVE_ENDING, LimitedReader, disk_file, is_archive
from model.classroom.copying import files_under
from model.classroom.file import File
from model.classroom.layouts import (
    RECEIPT,
    Upload,
    blackboard_assignment,
    blackboard_student,
    read_name,
)
from model.classroom.projects import PROJECT_MODULES
from model.classroom.work import Submission, Wanted
from model.classroom.zips import zip_files
from model.files.text import decode

_MAY_BE_WORK = re.compile(r"\.(py|zip|tar|tgz|html)", re.IGNORECASE)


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
        student = _plain(path)
        student.path = _own_file(path, wanted.name)
        if student.path:
            plain.append(student)
            continue
        files, student.problem = _files_or_problem(path, open_zips)
        named, others = _split_uploads(files)
        if _is_from_a_course(named, others, wanted.name):
            uploads += named
            strays += [file.path for file in others]
        elif len(paths) == 1 and (students := _class_of_folders(path, files, wanted)):
            plain += students
        else:
            student.attempts[""] = files
            plain.append(student)
    return plain + _by_student(uploads), strays


def is_download(path: Path) -> bool:
    """Tell whether a path is a folder, an archive, or a file that a course system has named."""
    return os.path.isdir(path) or is_archive(path.name) or bool(read_name(path.name, False))


def _own_file(path: Path, wanted: str) -> Path | None:
    """Return the file to mark, if a path is a Python file or a folder that has the wanted one."""
    is_folder = os.path.isdir(path)
    if read_name(path.name, is_folder):
        return None
    file = path / wanted if is_folder else path
    is_module = file.suffix.lower() == ".py" and os.path.isfile(file)
    return file if is_module and not archives.leads_outside(file) else None


def _plain(path: Path) -> Submission:
    """Make a submission with no files yet, for work that is not from a course system."""
    whole = Path(os.path.abspath(path))
    if os.path.isdir(whole):
        name = whole.name
    elif is_archive(whole.name):
        name = ARCHIVE_ENDING.sub("", whole.name)
    else:
        name = whole.stem
    if name.lower() in ("utils", "test_utils", "bot"):  # only its folder tells whose it is
        name = whole.parent.name
    return Submission(str(path), name, f"{name}/feedback.txt")


def _files_or_problem(path: Path, open_zips: ExitStack) -> tuple[list[File], str]:
    try:
        return _files(path, open_zips), ""
    except OSError as error:
        return [], f"{path} cannot be read: {error.strerror or error}"
    except ValueError as error:
        return [], str(error)


def _files(path: Path, open_zips: ExitStack) -> list[File]:
    """List the files at a path. If a course system named the path, they start with its name."""
    is_folder = path.is_dir()
    is_upload = read_name(path.name, is_folder) is not None
    if is_folder and is_upload:
        nameless = disk_file(path).at(("",))  # so that an empty folder is still a student
        files = archives.folder_files(path) or [nameless]
        return [file.at((path.name, *file.parts)) for file in files]
    if is_folder:
        return archives.folder_files(path)
    path.stat()  # raises if it is missing
    if not is_archive(path.name) or (is_upload and not _holds_uploads(path)):
        return [disk_file(path)]
    if archives.is_zip(path.name):
        return zip_files(open_zips.enter_context(path.open("rb")), path.name)
    with LimitedReader() as reader:
        return files_under((path.name,), reader.inside(disk_file(path)))


def _holds_uploads(path: Path) -> bool:
    """Tell a download with a name such as `lab_1_2026_all.zip` from one student's upload."""
    with suppress(ValueError), path.open("rb") as stream:
        return any(map(_as_upload, zip_files(stream, path.name)))
    return False


def _split_uploads(files: list[File]) -> tuple[list[tuple[Upload, File]], list[File]]:
    """Separate the files that a course system may have named from the others."""
    named, others = [], []
    for file in files:
        if upload := _as_upload(file):
            named.append(upload)
        else:
            others.append(file)
    return named, others


def _as_upload(file: File) -> tuple[Upload, File] | None:
    """Split a file's path into what a course system's name tells, and the student's own path."""
    for depth, part in enumerate(file.parts, 1):
        below = file.parts[depth:]
        if upload := read_name(part, is_folder=bool(below)):
            upload.owner.is_garbled = file.is_garbled and not upload.owner.student.isascii()
            own_parts = (upload.file, *below) if upload.file else below
            return upload, file.at(own_parts or (part,))
    return None


def _is_from_a_course(named: list[tuple[Upload, File]], others: list[File], wanted: str) -> bool:
    """Tell a download from a student's folder that has a name such as `shot_2026_03_a.png` in it.

    Only Canvas's names are simple enough to be matched by chance.
    """
    uploads = [upload for upload, _ in named]
    if any(upload.owner.system != "Canvas" for upload in uploads):
        return True
    if uploads and not others:
        return True
    uploaded_work = [upload for upload in uploads if _MAY_BE_WORK.search(upload.file)]
    other_work = [file for file in others if file.name.lower() == wanted]
    return len(uploaded_work) > len(other_work)


def _class_of_folders(path: Path, files: list[File], wanted: Wanted) -> list[Submission]:
    """If several folders side by side each hold some work, take each folder for a student."""
    if not files:
        return []
    work_names = {wanted.name, *(Path(module).name for module in wanted.paths)}
    not_students = work_names.union(PROJECT_MODULES) if wanted.paths else work_names
    shared_path = posixpath.commonpath(["/".join(file.folder) for file in files])
    shared = PurePosixPath(shared_path).parts
    folders: dict[str, list[File]] = {}
    with_work = set()
    for file in files_under(shared, files):
        top, *below = file.parts
        if ARCHIVE_ENDING.sub("", top).lower() in not_students:  # so it is one student's folder
            return []
        if below or is_archive(top):
            own_file = file.at(tuple(below)) if below else file
            folders.setdefault(top, []).append(own_file)
            if file.name.lower() in work_names or is_archive(file.name):
                with_work.add(top)
    if len(with_work) < 2:
        return []
    students = []
    for name, own_files in folders.items():
        student = _plain(path.joinpath(*shared, name))
        student.attempts[""] = own_files
        students.append(student)
    return students


def _by_student(uploads: list[tuple[Upload, File]]) -> list[Submission]:
    """Gather each student's uploads. The last one decides lateness and the feedback's name."""
    students: dict[tuple[str, ...], Submission] = {}
    oldest_first = sorted(uploads, key=lambda pair: (pair[0].attempt, pair[0].attachment))
    for upload, file in oldest_first:
        owner = upload.owner
        key = (owner.system, owner.student, owner.id or owner.folder)
        submission = students.setdefault(key, owner)
        submission.attempts.setdefault(upload.attempt, []).append(file)
        submission.late = owner.late
        submission.feedback = owner.feedback
    _name_blackboard_students([one for one in students.values() if one.system == "Blackboard"])
    return sorted(students.values(), key=lambda submission: submission.folder.casefold())


def _name_blackboard_students(submissions: list[Submission]) -> None:
    assignment = blackboard_assignment([submission.folder for submission in submissions])
    for submission in submissions:
        receipt = _take_receipts(submission)
        found = blackboard_student(submission.folder, assignment, receipt)
        submission.id, submission.student = found


def _take_receipts(submission: Submission) -> str:
    """Remove Blackboard's receipts from a student's files, and return the last one's text."""
    text = ""
    for files in submission.attempts.values():
        for receipt in [file for file in files if file.parts == (RECEIPT,)]:
            files.remove(receipt)
            with suppress(ValueError):
                text = decode(LimitedReader().read(receipt))
    return text
