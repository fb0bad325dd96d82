"""Mark one submission for Gradescope. A bundle runs this module, with the options of `check`."""

import sys
from pathlib import Path
from threading import Event

from controller.classroom.check import choose
from controller.commands import cli
from controller.errors import UsageError
from model.classroom.archives import folder_files
from model.classroom.work import Submission
from model.words import printable
from view.classroom.gradescope import error_json, results_json
from view.classroom.summary import for_teacher


def grade(arguments: list[str], folder: Path, results: Path) -> None:
    """Mark the files in a folder. The results file is written even if marking fails."""
    results.parent.mkdir(exist_ok=True)
    results.write_text(error_json("it stopped before it had finished"), encoding="utf-8")
    submission = Submission("This student", "", "", {"": folder_files(folder)})
    try:
        options = cli.parse(["check", *arguments])
        marker = choose(options)
        work = marker.read(submission)
        result = marker.mark(work, Event())
    except UsageError as error:
        results.write_text(error_json(str(error)), encoding="utf-8")
        return
    results.write_text(results_json(result), encoding="utf-8")
    print(*map(printable, for_teacher([result])), sep="\n")  # only the teacher is shown this


if __name__ == "__main__":
    grade(sys.argv[1:], Path("submission"), Path("results", "results.json"))
