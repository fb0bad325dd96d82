"""Mark each student's work with an assignment's folder of pytest files: a teacher's, or ours."""

import sys
from contextlib import closing
from functools import partial
from pathlib import Path
from threading import Event

from controller.classroom.handouts import core_files
from controller.classroom.marker import Marker, Work
from controller.classroom.pytest_imports import load_checker, prepare_imports
from controller.classroom.pytest_runner import MEMORY_LIMIT_MB, PytestRunner
from controller.classroom.pytest_runs import Request, run_tests
from controller.errors import UsageError, as_usage_error
from controller.workers.job import Job
from model.classroom import marks
from model.classroom.deceit import signs_in_work
from model.classroom.pytest_outcomes import SUITE_FOLDER, Failure, Run
from model.classroom.result import StudentResult
from model.classroom.suite import Suite
from view.classroom.suite import limits_reached, remarks_on, suite_feedback
from view.exercise.stages import with_refusals

TIMEOUT_SECONDS = 10.0
"""The processor time for one test."""

MAX_HANGS = 4
"""After a limit has stopped this many tests of one part, the rest of that part is not run."""


class SuiteAssignment(Marker):
    """An assignment marked by a suite. Raises `UsageError` if the suite fails a trial run."""

    goal = "pass every test"

    def __init__(self, folder: Path) -> None:
        super().__init__()
        self._folder = folder
        self._core = core_files()
        with as_usage_error(folder):
            self.suite = Suite(folder, list(self._core))
        self.wanted = self.suite.wanted
        self.columns = self.suite.columns
        with closing(self._runner(self._core, Event())) as runner:
            self._on_the_handout = {file: _run_part(runner, file) for file in self.suite.parts}
        self._left_out = self._skipped_for_everyone() if self.suite.may_skip else set()
        self._check_runs(self._on_the_handout)
        # If the handout passes every test, it is the answer, so none of it may fill a gap.
        if any(run.failed for run in self._on_the_handout.values()):
            self.fallback = self._core
        for test in sorted(self._left_out):
            print(f"Left out, because pytest skips it for everyone: {test}", file=sys.stderr)

    def game(self, work: Work) -> dict[str, bytes]:
        """Return the student's project, or else the core with their `utils.py` in it."""
        return work.files if self.wanted.paths else self._core | work.files

    def _mark(self, work: Work, stop: Event) -> StudentResult:
        """Mark one student. Their own tests and settings are not used."""
        with closing(self._runner(work.files, stop)) as runner:
            runs = {}
            for file in self.suite.parts:
                if work.problem:
                    runs[file] = Run(failed={"": Failure(work.problem)})
                else:
                    runs[file] = _run_part(runner, file)
        self._check_runs(runs, work.submission.folder)
        sheet = marks.for_suite(self.suite, runs, self._on_the_handout)
        failures = [failure for run in runs.values() for failure in run.failed.values()]
        messages = [failure.message for failure in failures]
        notes = with_refusals(work.notes, runner.refusals, messages)
        feedback = suite_feedback(self.suite, sheet, runs, notes, self.scale)
        changed = {name: data for name, data in work.files.items() if data != self._core.get(name)}
        remarks = remarks_on(runs) + signs_in_work(changed)
        return StudentResult(
            work.submission, sheet, feedback, notes, runner.refusals, limits_reached(runs), remarks
        )

    def _runner(self, work: dict[str, bytes], stop: Event, mock_game: bool = False) -> PytestRunner:
        """Make a runner for a copy of some work, with the suite in a folder inside it."""
        tests = self.suite.files | {"pytest.ini": b"[pytest]\n"}
        files = {name: data for name, data in work.items() if SUITE_FOLDER not in name.lower()}
        files |= {f"{SUITE_FOLDER}/{name}": data for name, data in tests.items()}
        files |= self.suite.data_files  # so that `open("rows.txt")` works
        prepare = partial(prepare_imports, mock_game)
        no_rules = ""  # a suite plants no faults, so it needs no source to plant them in
        run = partial(run_tests, no_rules, prepare)
        job = Job(run, MEMORY_LIMIT_MB, load_checker)
        return PytestRunner(job, files, stop)

    def _skipped_for_everyone(self) -> set[str]:
        """Find the tests that are skipped whatever a student hands in.

        The handout has none of the features that students add, and a mock seems to have them all.
        So if a test is skipped on both, the reason cannot be that some work is missing.
        """
        runs = list(self._on_the_handout.values())
        with closing(self._runner({}, Event(), mock_game=True)) as runner:
            for file, run in self._on_the_handout.items():
                if run.skipped or not run.loaded:
                    doubtful = run.skipped if run.skipped else None  # None stands for every test
                    runs.append(_run_part(runner, file, doubtful))
        skipped: set[str] = set()
        ran: set[str] = set()
        for run in runs:
            skipped |= run.skipped
            ran |= set(run.tests) - run.skipped
        return skipped - ran

    def _check_runs(self, runs: dict[str, Run], student: str | None = None) -> None:
        """Drop the tests that are left out, and raise `UsageError` for a fault of the suite."""
        for file, run in runs.items():
            run.leave_out(self._left_out)
            for test, failure in run.failed.items():
                if self.suite.is_to_blame(test, failure, on_our_game=student is None):
                    seen = "" if student is None else f"\nThis showed on the work of {student}."
                    why = f"so no marks are given: {failure.message}{failure.place}{seen}"
                    raise UsageError(f"{self._folder / file} cannot be used, {why}")


def _run_part(runner: PytestRunner, file: str, chosen: set[str] | None = None) -> Run:
    """Run a file's tests. If one of them ends the run, fail that one and go on with the rest."""
    arguments = ["-c", f"{SUITE_FOLDER}/pytest.ini", f"{SUITE_FOLDER}/{file}"]
    run = Run()
    hangs = 0
    while hangs < MAX_HANGS:
        runner.run(Request(arguments, chosen), TIMEOUT_SECONDS, add_to=run)
        all_finished = run.tests and not run.unfinished
        if not run.loaded or all_finished:
            break
        culprit = run.unfinished[0] if run.unfinished else ""
        chosen = set(run.unfinished[1:])
        ending = run.ended_early or "stopped the tests"
        error = "LimitError" if run.over_a_limit else ""
        run.failed[culprit] = Failure(f"the code {ending}", error)
        if run.over_a_limit:
            hangs += 1
        if not chosen:
            break
    return run
