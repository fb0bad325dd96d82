"""Mark each student's work by a folder of pytest files: a teacher's own, or the feature's."""

from contextlib import closing
from pathlib import Path
from threading import Event

from controller.errors import UsageError, as_usage_error
from controller.workers.pytest_runner import PytestRunner, our_files
from model.classroom.downloads import Submission
from model.classroom.pytest_outcomes import SUITE_FOLDER, Run
from model.classroom.result import StudentResult
from model.classroom.suite import Suite
from model.classroom.work import lay_out
from view.reports.suite import suite_result

PATIENCE = 10.0
"""The seconds that one test may take."""

MOST_HANGS = 4
"""After this many tests of one part have taken too long, the rest of it is not run."""


class SuiteAssignment:
    """An `Assignment`. It tries the suite on our own game, and raises `UsageError` for a fault."""

    goal = "pass every test"

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        with as_usage_error(folder):
            self.suite = Suite(folder)
        self.wanted, self.columns = self.suite.wanted, self.suite.columns
        with closing(PytestRunner(Event())) as runner:
            runner.write(our_files("main.py", "utils.py", "model/*.py", "view/*.py"))
            runner.write(our_files("controller/*.py"))
            self._run_parts(runner, on_our_game=True)

    def mark(self, submission: Submission, stop: Event) -> StudentResult:
        """Mark one student, on a copy of their work. Their own tests and settings are not used."""
        with closing(PytestRunner(stop)) as runner:
            try:
                notes = lay_out(submission, self.wanted, runner.folder)
            except ValueError as error:
                runs = {file: Run({"": str(error)}) for file in self.suite.parts}
                return suite_result(submission, self.suite, runs, [], found=False)
            return suite_result(submission, self.suite, self._run_parts(runner), notes, found=True)

    def _run_parts(self, runner: PytestRunner, on_our_game: bool = False) -> dict[str, Run]:
        runner.write(self.suite.files | {"pytest.ini": b"[pytest]\n"}, SUITE_FOLDER)
        runs = {file: _run_part(runner, file) for file in self.suite.parts}
        for file, run in runs.items():
            for test, failure in run.failed.items():
                if self.suite.is_to_blame(test, failure, on_our_game):
                    why = f"so no marks are given: {failure.message}{failure.place}"
                    raise UsageError(f"{self._folder / file} cannot be used, {why}")
        return runs


def _run_part(runner: PytestRunner, file: str) -> Run:
    """Run a file's tests. If one of them ends the run, fail that one and go on with the rest."""
    arguments = ["-c", f"{SUITE_FOLDER}/pytest.ini", "--tb=short", f"{SUITE_FOLDER}/{file}"]
    whole, waiting, hangs = Run(), None, 0
    while hangs < MOST_HANGS:
        run = runner.run(arguments, PATIENCE, waiting, per_test=True)
        whole.outcomes.update(run.outcomes)
        whole.for_teacher += run.for_teacher
        hangs += run.hung
        unfinished = [test for test, text in whole.outcomes.items() if text is None]
        if "" in whole.outcomes or (whole.outcomes and not unfinished):
            break
        culprit, *rest = unfinished or [""]
        whole.outcomes[culprit] = f"the code {run.cut_short or 'stopped the tests'}"
        if not (waiting := set(rest)):
            break
    return whole
