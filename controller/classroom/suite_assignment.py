"""Mark each student's work with a folder of pytest files: a teacher's own, or ours."""

import sys
from contextlib import closing, suppress
from functools import partial
from pathlib import Path
from threading import Event

from controller.classroom.handouts import checker_files
from controller.classroom.pytest_imports import prepare_imports
from controller.classroom.pytest_runner import PytestRunner, our_files
from controller.errors import UsageError, as_usage_error
from model.classroom.pytest_outcomes import SUITE_FOLDER, Run
from model.classroom.result import StudentResult
from model.classroom.suite import Suite
from model.classroom.work import Submission, unpack
from view.classroom.suite import suite_result

TIMEOUT_SECONDS = 10.0
"""The time limit for one test."""

MAX_HANGS = 4
"""After this many tests of one part have timed out, the rest of that part is not run."""


class SuiteAssignment:
    """An assignment marked by a suite. Raises `UsageError` if the suite fails a trial run."""

    goal = "pass every test"

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        handout = our_files("main.py", "utils.py", "model/*.py", "view/*.py", "controller/*.py")
        with as_usage_error(folder):
            self.suite = Suite(folder, list(handout))
        self.wanted, self.columns = self.suite.wanted, self.suite.columns
        with closing(PytestRunner(Event(), prepare=prepare_imports)) as runner:
            runner.write(handout)
            runs = self._run_parts(runner, dict.fromkeys(self.suite.parts))
        self._left_out = self._skipped_for_everyone(runs) if self.suite.may_skip else set()
        self._check_runs(runs, on_our_game=True)
        # If our own game passes every test, it is the answer, so none of it may fill a gap.
        self._handout = handout if any(run.failed for run in runs.values()) else {}
        for test in sorted(self._left_out):
            print(f"Left out, because pytest skips it for everyone: {test}", file=sys.stderr)

    def mark(self, submission: Submission, stop: Event) -> StudentResult:
        """Mark one student, on a copy of their work. Their own tests and settings are not used."""
        with closing(PytestRunner(stop, prepare=prepare_imports)) as runner:
            try:
                notes = unpack(submission, self.wanted, runner.folder, self._handout)
            except ValueError as error:
                runs = {file: Run({"": str(error)}) for file in self.suite.parts}
                return suite_result(submission, self.suite, runs, [])._replace(found=False)
            runs = self._run_parts(runner, dict.fromkeys(self.suite.parts))
        self._check_runs(runs, on_our_game=False)
        return suite_result(submission, self.suite, runs, notes)

    def _run_parts(self, runner: PytestRunner, tests: dict[str, set[str] | None]) -> dict[str, Run]:
        """Run the chosen tests of each file. None stands for all of a file's tests."""
        runner.write(
            checker_files() | self.suite.files | {"pytest.ini": b"[pytest]\n"}, SUITE_FOLDER
        )
        with suppress(FileExistsError, IsADirectoryError):  # a student's file is in the way
            runner.write(self.suite.data_files)  # so that `open("rows.txt")` works
        return {file: _run_part(runner, file, chosen) for file, chosen in tests.items()}

    def _skipped_for_everyone(self, on_our_game: dict[str, Run]) -> set[str]:
        """Find the tests that are skipped whatever a student hands in.

        Our game has none of the features that students add, and a mock seems to have them all.
        So if a test is skipped on both, the reason cannot be that some work is missing.
        """
        files = [file for file, run in on_our_game.items() if run.skipped or not run.loaded]
        doubtful = {file: on_our_game[file].skipped or None for file in files}
        with closing(PytestRunner(Event(), prepare=partial(prepare_imports, True))) as runner:
            runs = [*on_our_game.values(), *self._run_parts(runner, doubtful).values()]
        ran = {test for run in runs for test in run.outcomes.keys() - run.skipped}
        return {test for run in runs for test in run.skipped} - ran

    def _check_runs(self, runs: dict[str, Run], on_our_game: bool) -> None:
        """Drop the tests that are left out, and raise `UsageError` for a fault of the suite."""
        for file, run in runs.items():
            run.leave_out(self._left_out)
            for test, failure in run.failed.items():
                if self.suite.is_to_blame(test, failure, on_our_game):
                    why = f"so no marks are given: {failure.message}{failure.place}"
                    raise UsageError(f"{self._folder / file} cannot be used, {why}")


def _run_part(runner: PytestRunner, file: str, waiting: set[str] | None) -> Run:
    """Run a file's tests. If one of them ends the run, fail that one and go on with the rest."""
    arguments = ["-c", f"{SUITE_FOLDER}/pytest.ini", "--tb=short", f"{SUITE_FOLDER}/{file}"]
    run, hangs = Run(), 0
    while hangs < MAX_HANGS:
        runner.run(arguments, TIMEOUT_SECONDS, waiting, suite_run=run)
        hangs += run.hung
        unfinished = [test for test, text in run.outcomes.items() if text is None]
        if not run.loaded or (run.outcomes and not unfinished):
            break
        culprit, *rest = unfinished or [""]
        run.outcomes[culprit] = f"the code {run.ended_early or 'stopped the tests'}"
        if not (waiting := set(rest)):
            break
    return run
