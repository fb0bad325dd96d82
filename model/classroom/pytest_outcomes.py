"""The results of running pytest on a student's work."""

from dataclasses import dataclass, field
from typing import NamedTuple

NO_TESTS = "the file has no tests that run. Their names must start with test"
"""The failure of a file in which pytest finds nothing."""

SUITE_FOLDER = "turtle2048_suite"
"""Where a teacher's tests are put, inside the copy of a student's project."""


class Failure(NamedTuple):
    """Why a test failed, or why a file of tests could not be loaded.

    Attributes:
        message: The error, in one line.
        error: The name of the exception's class, if there was one.
        file: The file of the project or the suite that raised it, or "".
        line: The line in that file.
        module: For a module or a name in one that was not found, the module's name.
        while_importing: True if a file was being imported.
        by_pytest: True if pytest could not use the test, as when a fixture is missing.

    Examples:
        >>> print(Failure("ZeroDivisionError: no", file="model/match.py", line=7))
        ZeroDivisionError: no (model/match.py, line 7)
    """

    message: str
    error: str = ""
    file: str = ""
    line: int = 0
    module: str = ""
    while_importing: bool = False
    by_pytest: bool = False

    @property
    def in_the_suite(self) -> bool:
        """True if one of the teacher's files raised it."""
        return self.file.startswith(SUITE_FOLDER)

    @property
    def is_a_limit(self) -> bool:
        """True if the code ran out of time or of memory."""
        return self.error in ("LimitError", "MemoryError")

    @property
    def place(self) -> str:
        """Where it was raised, such as " (utils.py, line 7)", or ""."""
        file = self.file.removeprefix(f"{SUITE_FOLDER}/")
        return f" ({file}, line {self.line})" if file else ""

    def __str__(self) -> str:
        return self.message if self.in_the_suite else self.message + self.place


@dataclass
class Run:
    """One run of a file of tests.

    Attributes:
        tests: The names of the tests that pytest found, in order.
        passed: Those that passed.
        failed: Why each of the others failed. If the file could not be loaded, that is under "".
        skipped: The tests that pytest skipped. They count as failed until they are left out.
        not_collected: A sentence on each test or class of tests that pytest ignored.
        for_teacher: The sentences that tests recorded as "for_teacher".
        caps: For each test that recorded "cap_if_failed", the highest mark if it fails.
        coverage: The percentage of `utils.py` that was run, if that was measured.
        fault_showed: True if a planted fault gave a wrong answer.
        ended_early: Why the run did not finish, such as "ended its process", or "".
        over_a_limit: True if that was a limit on its time or its memory.
    """

    tests: list[str] = field(default_factory=list)
    passed: set[str] = field(default_factory=set)
    failed: dict[str, Failure] = field(default_factory=dict)
    skipped: set[str] = field(default_factory=set)
    not_collected: set[str] = field(default_factory=set)
    for_teacher: list[str] = field(default_factory=list)
    caps: dict[str, int] = field(default_factory=dict)
    coverage: int | None = None
    fault_showed: bool = False
    ended_early: str = ""
    over_a_limit: bool = False

    @property
    def loaded(self) -> bool:
        """True if the file could be imported, and has tests."""
        return "" not in self.failed

    @property
    def unfinished(self) -> list[str]:
        """The tests that have neither passed nor failed."""
        return [test for test in self.tests if not self.has_ended(test)]

    @property
    def for_points(self) -> set[str]:
        """The tests that can earn points. One with a cap earns none, unless they all have one."""
        without_a_cap = {test for test in self.tests if test not in self.caps}
        return without_a_cap or set(self.tests)

    @property
    def earned(self) -> set[str]:
        """The tests that did earn points."""
        return self.passed & self.for_points

    @property
    def cap(self) -> int:
        """The highest mark that the work can get."""
        in_force = [cap for test, cap in self.caps.items() if test not in self.passed]
        return min(in_force, default=100)

    def has_ended(self, test: str) -> bool:
        """Tell whether a test has passed or failed."""
        return test in self.passed or test in self.failed

    def leave_out(self, tests: set[str]) -> None:
        """Forget some tests, so that they neither pass nor fail."""
        self.tests = [test for test in self.tests if test not in tests]
        self.passed -= tests
        self.failed = {test: why for test, why in self.failed.items() if test not in tests}
        self.caps = {test: cap for test, cap in self.caps.items() if test not in tests}
        if self.loaded and not self.tests:
            self.failed[""] = Failure(NO_TESTS, by_pytest=True)


@dataclass
class Findings:
    """What a student's tests did in the testing assignment.

    Attributes:
        real: Their run on the real `utils.py`.
        control: Their run on the wrappers that hide a fault, but with no fault planted.
        caught: The numbers of the planted faults that they caught.
        own_copies: The functions that they test a copy of, in place of those in `utils.py`.
        missing: Why there were no tests to run, or "".
    """

    real: Run = field(default_factory=Run)
    control: Run = field(default_factory=Run)
    caught: list[int] = field(default_factory=list)
    own_copies: list[str] = field(default_factory=list)
    missing: str = ""

    @property
    def trusted(self) -> set[str]:
        """The tests that count, because they pass in both the real run and the control run."""
        return set() if self.control.ended_early else self.real.passed & self.control.passed
