"""The `check` command of a student's copy. The full game's is in `check.py`."""

from argparse import Namespace
from contextlib import closing
from pathlib import Path

from controller.errors import UsageError
from controller.workers import ROOT
from controller.workers.candidate import Candidate
from model.classroom.answer_key import AnswerKey
from view.reports.stages import report


def check(options: Namespace) -> int:
    """Check the student's `utils.py`, or one that is named. The exit status is 0 if it passes."""
    for_teachers = options.csv, options.feedback, options.gradebook, options.tests, options.suite
    if len(options.paths) > 1 or any(for_teachers):
        raise UsageError("this is a student's copy: marking a class needs the full game")
    path = Path(options.paths[0]) if options.paths else ROOT.parent
    path = path if path.is_file() else path / "utils.py"
    if not path.is_file():
        raise UsageError(f"{path.parent}: there is no utils.py there")
    with closing(Candidate(path, path.parent)) as candidate:
        failures = candidate.check(AnswerKey(options.sizes))
    print(report(failures, candidate.notes))
    return 1 if failures else 0
