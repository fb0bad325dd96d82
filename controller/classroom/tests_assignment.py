"""Mark the testing assignment: a student's tests, by the planted faults that they catch."""

import importlib.util
import re
import sys
from contextlib import closing
from functools import partial
from threading import Event

from controller.classroom.handouts import core_files
from controller.classroom.marker import Marker, Work
from controller.classroom.planting import NO_FAULT
from controller.classroom.pytest_runner import MEMORY_LIMIT_MB, PytestRunner, python_command
from controller.classroom.pytest_runs import Request, load_pytest, run_tests
from controller.errors import UsageError
from controller.workers.job import Job, do_nothing
from controller.workers.loading import decode_source
from model.classroom import marks
from model.classroom.deceit import signs_in_tests
from model.classroom.mistakes import PLANTED
from model.classroom.pytest_outcomes import Findings
from model.classroom.result import StudentResult
from model.classroom.syntax_trees import own_copies
from model.classroom.work import TESTS, Submission
from view.classroom.faults import faults_feedback, problem_with
from view.exercise.stages import with_refusals

TIMEOUT_SECONDS = 20.0
"""The processor time for one run of all of a student's tests."""

_RIGHT_TEST = b"from utils import slide\ndef test_slide():\n    assert slide((2, 0)) == (0, 2)\n"
_CODING_LINE = re.compile(r"^(\s*#.*)coding[:=]", re.M)


class TestsAssignment(Marker):
    """The testing assignment. Raises `UsageError` if a correct test fails on this computer."""

    __test__ = False  # pytest would take this for a class of tests
    wanted = TESTS
    columns = (
        "folder",
        "id",
        "student",
        "late",
        "mark",
        "caught",
        "faults",
        "coverage",
        "first_failure",
    )
    goal = "catch every fault"

    def __init__(self) -> None:
        super().__init__()
        self._core = core_files()
        self._with_coverage = bool(importlib.util.find_spec("coverage"))
        with closing(self._runner({TESTS.name: _RIGHT_TEST}, Event())) as runner:
            findings = self._run_tests(runner, faults=0)
            if problem := problem_with(findings):
                raise UsageError(f"pytest does not work here, even on a right test: {problem}")
        if not self._with_coverage:
            advice = f"To get it, run: {python_command()}"
            print(f"Without pytest-cov, coverage is not measured. {advice}", file=sys.stderr)

    def read(self, submission: Submission) -> Work:
        """Find the tests, and save them as UTF-8, which pytest can read."""
        work = super().read(submission)
        if work.problem:
            return work
        try:
            source = decode_source(work.files[TESTS.name])
        except ValueError as error:
            return work._replace(problem=str(error))
        source = _CODING_LINE.sub(r"\1", source)  # such a line may name another encoding
        return work._replace(files=work.files | {TESTS.name: source.encode()})

    def game(self, work: Work) -> dict[str, bytes]:
        """Return the core, with the student's tests beside it."""
        return work.files | self._core

    def _mark(self, work: Work, stop: Event) -> StudentResult:
        source = "" if work.problem else work.files[TESTS.name].decode()
        with closing(self._runner(work.files, stop)) as runner:
            if work.problem:
                findings = Findings(missing=work.problem)
            else:
                findings = self._run_tests(runner, len(PLANTED))
        findings.own_copies = own_copies(source)
        sheet = marks.for_tests(findings, len(PLANTED))
        notes = with_refusals(work.notes, runner.refusals, [problem_with(findings)])
        feedback = faults_feedback(findings, PLANTED, notes)
        stopped = [run for run in (findings.real, findings.control) if run.over_a_limit]
        limits = [f"{TESTS.name} {run.ended_early}" for run in stopped]
        remarks = signs_in_tests(TESTS.name, source)
        return StudentResult(
            work.submission, sheet, feedback, notes, runner.refusals, limits, remarks
        )

    def _runner(self, tests: dict[str, bytes], stop: Event) -> PytestRunner:
        rules = self._core["utils.py"].decode()
        run = partial(run_tests, rules, do_nothing)
        job = Job(run, MEMORY_LIMIT_MB, load_pytest)
        files = self._core | tests | {"pytest.ini": b"[pytest]\n"}
        return PytestRunner(job, files, stop)

    def _run_tests(self, runner: PytestRunner, faults: int) -> Findings:
        """Find the tests that pass on the right rules, and then try those on each fault."""
        arguments = ["-c", "pytest.ini", TESTS.name]
        real = runner.run(Request(arguments, measure=self._with_coverage), TIMEOUT_SECONDS)
        real.leave_out(real.skipped)
        findings = Findings(real)
        arguments = [*arguments, "--assert=plain"]  # quicker, and no message is needed from here on
        if real.passed and not real.ended_early:
            findings.control = runner.run(Request(arguments, fault=NO_FAULT), TIMEOUT_SECONDS)
        if not findings.trusted:
            return findings
        for fault in range(faults):
            run = runner.run(Request(arguments, findings.trusted, fault), TIMEOUT_SECONDS)
            if run.ended_early or (run.failed and run.fault_showed):  # the control run did neither
                findings.caught.append(fault)
        return findings
