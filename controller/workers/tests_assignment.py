"""Mark the testing assignment: a student's tests, by the planted faults that they catch."""

import importlib.util
import re
import sys
from contextlib import closing
from threading import Event

from controller.errors import UsageError
from controller.workers.loading import read_source
from controller.workers.pytest_runner import HOW_TO_INSTALL, PytestRunner, our_files
from model.classroom.downloads import Submission
from model.classroom.mistakes import PLANTED
from model.classroom.pytest_outcomes import Findings
from model.classroom.result import StudentResult
from model.classroom.work import TESTS, lay_out
from view.reports.faults import faults_result, trouble_in

PATIENCE = 20.0
"""The seconds that one run of a student's tests may take."""

_RIGHT_TEST = b"from utils import slide\ndef test_slide():\n    assert slide((2, 0)) == (0, 2)\n"


class TestsAssignment:
    """An `Assignment`. It tries a right test first, and raises `UsageError` if that fails."""

    __test__ = False  # pytest would take this for a class of tests
    wanted = TESTS
    columns: tuple[str, ...] = (
        *("folder", "id", "student", "late", "mark"),
        *("caught", "faults", "coverage", "first_failure"),
    )
    goal = "catch every fault"

    def __init__(self) -> None:
        self._with_coverage = bool(importlib.util.find_spec("coverage"))
        with closing(PytestRunner(Event(), self._with_coverage)) as runner:
            runner.write({TESTS.name: _RIGHT_TEST})
            if trouble := trouble_in(_examine(runner, faults=0)):
                raise UsageError(f"pytest does not work here, even on a right test: {trouble}")
        if not self._with_coverage:
            print(
                f"Without pytest-cov, coverage is not measured. {HOW_TO_INSTALL}", file=sys.stderr
            )

    def mark(self, submission: Submission, stop: Event) -> StudentResult:
        """Mark one student, in a scratch folder that holds our rules and their tests."""
        with closing(PytestRunner(stop, self._with_coverage)) as runner:
            try:
                notes = lay_out(submission, TESTS, runner.folder)
                tests = runner.folder / TESTS.name
                source = re.sub(r"(?m)^(\s*#.*)coding[:=]", r"\1", read_source(tests))
                tests.write_text(source, encoding="utf-8")  # whatever its coding line said
            except ValueError as error:
                return faults_result(submission, Findings(missing=str(error)), PLANTED, [])
            return faults_result(submission, _examine(runner, len(PLANTED)), PLANTED, notes)


def _examine(runner: PytestRunner, faults: int) -> Findings:
    """Find the tests that pass on the right rules, and then try those on each fault."""
    runner.write(our_files("utils.py", "model/*.py") | {"pytest.ini": b"[pytest]\n"})
    arguments = ["-c", "pytest.ini", TESTS.name]
    findings = Findings(runner.run([*arguments, "--tb=short"], PATIENCE))
    arguments += ["--tb=no", "--assert=plain"]  # quicker, and no message is needed from here on
    if findings.real.passed and not findings.real.cut_short:
        findings.control = runner.run(arguments, PATIENCE, fault="control")
    for fault in range(faults if findings.trusted else 0):
        run = runner.run(arguments, PATIENCE, findings.trusted, fault)
        if run.cut_short or (run.failed and run.figure):  # they ended on the right rules
            findings.caught.append(fault)
    return findings
