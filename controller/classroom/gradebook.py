"""Read the gradebook that `check` is to fill in, and write the copy to upload.

A hidden file beside the copy records what was written. With it, a second run can tell its own
marks, which it brings up to date, from those that the teacher has typed in, which it keeps.
"""

import json
from argparse import Namespace
from contextlib import suppress
from pathlib import Path

from controller.classroom.arguments import write_output
from controller.errors import as_usage_error
from model.classroom.entries import Entries
from model.classroom.exports import open_gradebook
from model.classroom.gradebook import Gradebook
from model.classroom.matching import NOT_THERE
from model.classroom.work import Submission


def start_entries(options: Namespace, everyone: list[Submission]) -> Entries:
    """Read `--gradebook`, and whatever the teacher has typed into an existing `--csv`.

    Raises `UsageError` if the gradebook cannot be read, or is not for this work.
    """
    with as_usage_error(options.gradebook):
        book = open_gradebook(options.gradebook, options.column)
        entries = Entries(book, everyone)
        _check_class(entries)
    if earlier_copy := _earlier_copy(options.csv, book):
        entries.carry_over(earlier_copy, _read_record(options.csv))
    return entries


def write_copy(path: Path, entries: Entries) -> None:
    """Write the gradebook to upload, and the record of it. Raises `UsageError` if it cannot."""
    write_output(path, entries.book.to_bytes())
    if path.is_file():
        with suppress(OSError):  # without a record, every mark counts as the teacher's
            _record_path(path).write_text(json.dumps(entries.record()), encoding="utf-8")


def _read_record(copy: Path) -> dict[str, list[str]]:
    try:
        record = json.loads(_record_path(copy).read_bytes())
        return dict(record)
    except (OSError, TypeError, ValueError):
        return {}


def _record_path(copy: Path) -> Path:
    copy = copy.resolve()
    return copy.with_name(f".{copy.name}.json")


def _check_class(entries: Entries) -> None:
    system = entries.book.system
    for work in entries.owners:
        if work.system and work.system != system:
            raise ValueError(f"this is from {system}, but the work is from {work.system}")
    if any(owners.students for owners in entries.owners.values()):
        return
    work, owners = next(iter(entries.owners.items()))
    question = ": is it the right class?" if owners.doubt == NOT_THERE else "."
    raise ValueError(f"no work matches a student in it{question} {work.folder}: {owners.doubt}")


def _earlier_copy(path: Path, book: Gradebook) -> Gradebook | None:
    """Read a file, if it is a gradebook for the same assignment.

    Moodle's headings do not name the assignment, but its ids differ from one to the next.
    """
    if not path.is_file():
        return None
    try:
        copy = open_gradebook(path, book.heading)
    except (OSError, ValueError):
        return None
    same_heading = copy.heading.casefold() == book.heading.casefold()
    return copy if same_heading and copy.scale.maximum == book.scale.maximum else None
