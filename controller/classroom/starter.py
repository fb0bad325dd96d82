"""The commands that write a folder: `starter` for students, and `assignment` for a teacher."""

from argparse import Namespace
from pathlib import Path

from controller.classroom import handouts
from controller.classroom.arguments import check_new_folder
from controller.errors import as_usage_error
from controller.workers.room import write_files


def starter(options: Namespace) -> int:
    """Write a handout."""
    if options.suite:
        with as_usage_error(options.suite):
            files = handouts.suite_handout(options.suite)
    else:
        files = handouts.testing_handout() if options.tests else handouts.rules_handout()
    _write(files, options.folder)
    print(f"Wrote a student's copy to {options.folder}. Its README.md is the assignment.")
    return 0


def assignment(options: Namespace) -> int:
    """Write the feature assignment, for a teacher to change."""
    _write(handouts.files_in(handouts.FEATURE), options.folder)
    print(f"Wrote an assignment to {options.folder}. Change its README.md and its tests.")
    print(f"Then give --suite {options.folder} to starter, check or autograder.")
    return 0


def _write(files: dict[str, bytes], folder: Path) -> None:
    check_new_folder(folder)
    with as_usage_error(folder):
        write_files(files, folder)
