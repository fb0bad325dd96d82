"""Mark the testing assignment: a student's tests, by the planted faults that they catch."""

import importlib.util
import re
import sys
from contextlib import closing
from threading import Event

from controller.classroom.pytest_runner import PytestRunner, our_files, python_command
from controller.errors import UsageError
from controller.workers.loading import read_source
from model.classroom.mistakes import PLANTED
from model.classroom.pytest_outcomes import Findings, own_copies
from model.classroom.result import StudentResult
from model.classroom.work import TESTS, Submission, unpack
from view.classroom.faults import faults_result, problem_with

TIMEOUT_SECONDS = 20.0
"""The time limit for one run of all of a student's tests."""

_RIGHT_TEST = b"from utils import slide\ndef test_slide():\n    assert slide((2, 0)) == (0, 2)\n"


class TestsAssignment:
    """The testing assignment. Raises `UsageError` if a correct test fails on this computer."""

    __test__ = False  # pytest would take this for a class of tests
    wanted = TESTS
    columns = (
        *("folder", "id", "student", "late", "mark"),
        *("caught", "faults", "coverage", "first_failure"),
    )
    goal = "catch every fault"

    def __init__(self) -> None:
        self._with_coverage = bool(importlib.util.find_spec("coverage"))
        with closing(PytestRunner(Event(), self._with_coverage)) as runner:
            runner.write({TESTS.name: _RIGHT_TEST})
            if problem := problem_with(_run_tests(runner, faults=0)):
                raise UsageError(f"pytest does not work here, even on a right test: {problem}")
        if not self._with_coverage:
            advice = f"To get it, run: {python_command()}"
            print(f"Without pytest-cov, coverage is not measured. {advice}", file=sys.stderr)

    def mark(self, submission: Submission, stop: Event) -> StudentResult:
        """Mark one student, in a scratch folder that holds our rules and their tests."""
        with closing(PytestRunner(stop, self._with_coverage)) as runner:
            try:
                notes = unpack(submission, TESTS, runner.folder)
                tests = runner.folder / TESTS.name
                source = re.sub(r"(?m)^(\s*#.*)coding[:=]", r"\1", read_source(tests))
                tests.write_text(source, encoding="utf-8")  # the coding line was disabled above
            except ValueError as error:
                return faults_result(submission, Findings(missing=str(error)), PLANTED, [])
            findings = _run_tests(runner, len(PLANTED))
        findings.own_copies = own_copies(source)
        return faults_result(submission, findings, PLANTED, notes)


def _run_tests(runner: PytestRunner, faults: int) -> Findings:
    """Find the tests that pass on the right rules, and then try those on each fault."""
    runner.write(our_files("utils.py", "model/*.py") | {"pytest.ini": b"[pytest]\n"})
    arguments = ["-c", "pytest.ini", TESTS.name]
    findings = Findings(runner.run([*arguments, "--tb=short"], TIMEOUT_SECONDS))
    findings.real.leave_out(findings.real.skipped)
    arguments += ["--tb=no", "--assert=plain"]  # quicker, and no message is needed from here on
    if findings.real.passed and not findings.real.ended_early:
        findings.control = runner.run(arguments, TIMEOUT_SECONDS, fault="control")
    for fault in range(faults if findings.trusted else 0):
        run = runner.run(arguments, TIMEOUT_SECONDS, findings.trusted, fault)
        if run.ended_early or (run.failed and run.fault_showed):  # the control run did neither
            findings.caught.append(fault)
    return findings
