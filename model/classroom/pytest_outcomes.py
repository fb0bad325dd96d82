"""The results of running pytest on a student's work."""

import re
from dataclasses import dataclass, field

from model.exercise import STAGES
from model.words import COLOUR_CODE, printable

NO_TESTS = "the file has no tests that run. Their names must start with test"
"""The failure of a file in which pytest finds nothing."""

SUITE_FOLDER = "turtle2048_suite"
"""Where a teacher's tests are put, inside the copy of a student's project."""

# A line of a traceback, in pytest's style or in Python's. Python's own files have absolute paths.
_PLACE = re.compile(r'^(?:E? +File ")?(\w[\w /.-]*\.py)(?::|", line )(\d+)', re.M)
_WHILE_IMPORTING = re.compile(r": in <module>$|^E +(Syntax|Indentation|Tab)Error", re.M)


class Failure:
    r"""An error and the line that raised it, read from what pytest prints for a failure.

    Examples:
        >>> print(Failure("model/match.py:7: in clear\n    1 / 0\nE   ZeroDivisionError: no"))
        ZeroDivisionError: no (model/match.py, line 7)
    """

    def __init__(self, text: str) -> None:
        text = re.split("[Tt]he above exception", text)[-1]  # the last error of a chain
        text = COLOUR_CODE.sub("", text)
        errors = re.findall(r"^E   (\S.*)", text, re.M) or re.findall(r"^E +(.+)", text, re.M)
        line_with_error = -1 if "Traceback" in text else 0  # Python's style, or pytest's own words
        message = printable(errors[0] if errors else text.strip().split("\n")[line_with_error])
        message = re.sub("^SystemExit.*", "SystemExit: this line ends the program", message)
        self.message = message.removeprefix("AssertionError: ")[:800]
        *_, (file, line) = [("", ""), *_PLACE.findall(text.replace("\\", "/"))]
        self.in_the_suite: bool = file.startswith(SUITE_FOLDER)
        self.in_a_students_import = not self.in_the_suite and bool(_WHILE_IMPORTING.search(text))
        self.place = f" ({file.removeprefix(SUITE_FOLDER + '/')}, line {line})" if file else ""

    def __str__(self) -> str:
        return self.message if self.in_the_suite else self.message + self.place


@dataclass
class Run:
    """One run of a file of tests.

    Attributes:
        outcomes: For each test, "" if it passed, pytest's text if not, or None if it did not
            finish. If the file itself could not be loaded, that failure has the name "".
        skipped: The tests that pytest skipped. They count as failed until they are left out.
        not_collected: A sentence on each test or class of tests that pytest ignored.
        for_teacher: The sentences that tests recorded as "for_teacher", in order, as keys.
        caps: For each test that recorded "cap_if_failed", the highest mark if it fails.
        coverage: The percentage of `utils.py` that was run, if that was measured.
        fault_showed: True if a planted fault gave a wrong answer.
        ended_early: Why the run did not finish, such as "ended its process", or "".
        hung: True if it was stopped for taking too long.
    """

    outcomes: dict[str, str | None] = field(default_factory=dict)
    skipped: set[str] = field(default_factory=set)
    not_collected: set[str] = field(default_factory=set)
    for_teacher: dict[str, None] = field(default_factory=dict)
    caps: dict[str, int] = field(default_factory=dict)
    coverage: int | None = None
    fault_showed: bool = False
    ended_early: str = ""
    hung: bool = False

    @property
    def loaded(self) -> bool:
        """True if the file could be imported, and has tests."""
        return "" not in self.outcomes

    @property
    def passed(self) -> set[str]:
        """The tests that passed."""
        return {test for test, text in self.outcomes.items() if text == ""}

    @property
    def failed(self) -> dict[str, Failure]:
        """The tests that failed, in order, and why."""
        return {test: Failure(text) for test, text in self.outcomes.items() if text}

    @property
    def tally(self) -> tuple[int, int]:
        """How many tests earned points, and how many could have. A test with a cap earns none."""
        tests = self.outcomes.keys() - self.caps.keys() or self.outcomes.keys()
        return len(self.passed & tests), len(tests)

    @property
    def cap(self) -> int:
        """The highest mark that the work can get."""
        return min((cap for test, cap in self.caps.items() if test not in self.passed), default=100)

    def leave_out(self, tests: set[str]) -> None:
        """Forget some tests, so that they neither pass nor fail."""
        kept = {test: text for test, text in self.outcomes.items() if test not in tests}
        self.outcomes = kept or {"": NO_TESTS}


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


def own_copies(source: str) -> list[str]:
    """List the functions of `utils` that a test file replaces with its own."""
    hides = r"^(def {0}\(|from (?!utils )\S+ import .*\b{0}\b)(?![\s\S]*^from utils import)"
    hidden = [stage for stage in STAGES if re.search(hides.format(stage), source, re.M)]
    return [stage for stage in hidden if not re.search(rf"\.{stage}\b|\b{stage} as ", source)]
