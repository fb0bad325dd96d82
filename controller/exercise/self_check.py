"""The `check` command of a student's copy. The full game's is in `classroom/check.py`."""

from argparse import Namespace
from contextlib import closing

from controller.errors import UsageError
from controller.exercise.candidate import Candidate
from controller.workers import ROOT
from controller.workers.room import files_beside
from model.exercise.answer_key import AnswerKey
from view.exercise.stages import report, with_refusals


def check(options: Namespace) -> int:
    """Check the student's `utils.py`, or one that is named. The exit status is 0 if it passes."""
    path = options.path or ROOT.parent
    if not path.is_file():
        path = path / "utils.py"
    if not path.is_file():
        raise UsageError(f"{path.parent}: there is no utils.py there")
    files = files_beside(path) | {"utils.py": path}
    with closing(Candidate(files)) as candidate:
        failures = candidate.check(AnswerKey(options.sizes))
    summaries = [failure.summary for failure in failures.values()]
    notes = with_refusals(candidate.notes, candidate.refusals, summaries)
    print(report(failures, notes))
    return 1 if failures else 0
