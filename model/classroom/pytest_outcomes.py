"""What came of running pytest on a student's work."""

import re
from dataclasses import dataclass, field

from model.files.text import COLOUR_CODE, printable

NO_TESTS = "it has no tests that run. Their names must start with test"
"""The failure of a file in which pytest finds nothing."""

SUITE_FOLDER = "turtle2048_suite"
"""Where a teacher's tests are put, inside the copy of a student's project."""

# A line of a traceback, in pytest's style or in Python's. Python's own files have absolute paths.
_PLACE = re.compile(r'^(?:E? +File ")?(\w[\w /.-]*\.py)(?::|", line )(\d+)', re.M)


class Failure:
    r"""The error and its innermost place, picked out of what pytest prints for a failure.

    Examples:
        >>> print(Failure("model/match.py:7: in clear\n    1 / 0\nE   ZeroDivisionError: no"))
        ZeroDivisionError: no (model/match.py, line 7)
    """

    def __init__(self, text: str) -> None:
        text = re.split("[Tt]he above exception", text)[-1]  # of a chain of errors, the last
        text = COLOUR_CODE.sub("", text)
        errors = re.findall(r"^E   (\S.*)", text, re.M) or re.findall(r"^E +(.+)", text, re.M)
        message = printable(errors[0] if errors else text.strip().rpartition("\n")[2])
        message = re.sub("^SystemExit.*", "SystemExit: this line ends the program", message)
        self.message = message.removeprefix("AssertionError: ")[:400]
        *_, (file, line) = [("", ""), *_PLACE.findall(text.replace("\\", "/"))]
        self.in_the_suite: bool = file.startswith(SUITE_FOLDER)
        self.place = f" ({file.removeprefix(SUITE_FOLDER + '/')}, line {line})" if file else ""

    def __str__(self) -> str:
        return self.message if self.in_the_suite else self.message + self.place


@dataclass
class Run:
    """One run of a file of tests.

    Attributes:
        outcomes: For each test, "" if it passed, pytest's text if not, or None if it did not
            end. If the file itself failed, that is under the name "".
        figure: The coverage, or whether a planted fault gave a wrong answer.
        cut_short: How the run was cut short, in words that follow a name, or "".
        hung: True if that was for taking too long.
        for_teacher: What the tests recorded with `record_property("for_teacher", ...)`.
    """

    outcomes: dict[str, str | None] = field(default_factory=dict)
    figure: int | None = None
    cut_short: str = ""
    hung: bool = False
    for_teacher: list[str] = field(default_factory=list)

    @property
    def passed(self) -> set[str]:
        """The tests that passed."""
        return {test for test, text in self.outcomes.items() if text == ""}

    @property
    def failed(self) -> dict[str, Failure]:
        """The tests that failed, in order, and why."""
        return {test: Failure(text) for test, text in self.outcomes.items() if text}


@dataclass
class Findings:
    """What a student's tests did in the testing assignment.

    Attributes:
        real: Their run on the real `utils.py`.
        control: Their run on stand-ins that have no fault behind them.
        caught: The numbers of the planted faults that they caught.
        missing: Why there were no tests to run, or "".
    """

    real: Run = field(default_factory=Run)
    control: Run = field(default_factory=Run)
    caught: list[int] = field(default_factory=list)
    missing: str = ""

    @property
    def trusted(self) -> set[str]:
        """The tests that count, since they pass on the right rules however those are written."""
        return set() if self.control.cut_short else self.real.passed & self.control.passed
