"""Mark one submission for Gradescope. A bundle runs this module, with the options of `check`."""

import sys
from pathlib import Path
from threading import Event

from controller.commands import cli
from controller.commands.assignments import choose
from controller.errors import UsageError
from model.classroom.archives import folder_files
from model.classroom.downloads import Submission
from model.classroom.result import Assignment
from view.reports.gradescope import results_json


def grade(assignment: Assignment, folder: Path, results: Path) -> None:
    """Mark the files in a folder, and write the results."""
    result = assignment.mark(Submission("", "", "", {"": folder_files(folder)}), Event())
    results.parent.mkdir(exist_ok=True)
    results.write_text(results_json(result), encoding="utf-8")


if __name__ == "__main__":
    try:
        chosen = choose(cli.parse(["check", *sys.argv[1:]]))
        grade(chosen, Path("submission"), Path("results", "results.json"))
    except UsageError as error:  # no results are written, since this is not the student's fault
        sys.exit(f"turtle2048: {error}")
