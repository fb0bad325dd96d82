"""The arithmetic of marks, for each kind of assignment. Every mark is out of 100."""

from collections.abc import Collection
from enum import Enum, auto
from typing import NamedTuple

from model.classroom.pytest_outcomes import Findings, Run
from model.classroom.suite import Suite
from model.exercise import STAGES


class Zero(Enum):
    """A reason for a mark of 0 that a teacher should look into."""

    NOTHING_READ = auto()
    NOTHING_RAN = auto()
    NO_PROGRESS = auto()


class Part(NamedTuple):
    """One line of a mark sheet. `is_scaled` is True if unfinished tasks have lowered it."""

    name: str
    score: float
    max_score: float
    passed: bool
    is_scaled: bool = False


class Marks(NamedTuple):
    """One student's mark sheet.

    Attributes:
        parts: The parts, whose scores add up to the mark.
        cap: The highest mark, whatever the parts earn.
        zero: Why the mark is 0, if the teacher should look into that.
        progress: The number of tasks with progress, and the number of tasks.

    Examples:
        >>> marks = Marks([Part("best", 95, 100, False)], cap=90)
        >>> marks.total, marks.is_capped
        (90, True)
    """

    parts: list[Part]
    cap: int = 100
    zero: Zero | None = None
    progress: tuple[int, int] = (0, 0)

    @property
    def earned(self) -> int:
        """What the parts add up to."""
        return round(sum(part.score for part in self.parts))

    @property
    def total(self) -> int:
        """The mark."""
        return min(self.earned, self.cap)

    @property
    def is_capped(self) -> bool:
        """True if the cap has lowered the mark."""
        return self.cap < self.earned


def for_rules(failed: Collection[str], any_answer: bool) -> Marks:
    """Give a quarter for each function. `any_answer` is False if no failing call ended."""
    worth = 100 / len(STAGES)
    parts = []
    for stage in STAGES:
        passed = stage not in failed
        score = worth if passed else 0
        parts.append(Part(stage, score, worth, passed))
    nothing_ran = len(failed) == len(STAGES) and not any_answer
    return Marks(parts, zero=Zero.NOTHING_RAN if nothing_ran else None)


def for_tests(findings: Findings, faults: int) -> Marks:
    """Give the share of the planted faults that were caught."""
    caught = len(findings.caught)
    all_count = bool(findings.trusted) and findings.trusted == set(findings.real.tests)
    score = round(100 * caught / faults)
    parts = [
        Part("Tests pass on the right rules", 0, 0, all_count and findings.real.loaded),
        Part("Planted faults are caught", score, 100, passed=caught == faults),
    ]
    return Marks(parts, zero=None if findings.trusted else Zero.NOTHING_RAN)


def for_suite(suite: Suite, runs: dict[str, Run], on_the_handout: dict[str, Run]) -> Marks:
    """Give each part the share of its tests that pass, but only for work that has been done.

    A *task* is a part that the untouched handout fails. A part that the handout passes, such as
    the layers, is scaled by the share of the tasks in which the student has made progress.
    """
    tasks = [file for file, run in on_the_handout.items() if _has_work_to_do(run)]
    begun = [file for file in tasks if _has_progress(runs[file], on_the_handout[file])]
    progress = len(begun) / len(tasks) if tasks else 1
    parts = []
    for file, part in suite.parts.items():
        run = runs[file]
        share = 1 if file in tasks and begun else progress
        passing = len(run.earned) / len(run.for_points) if run.tests else 0
        passed = run.loaded and run.passed == set(run.tests) and share == 1
        score = part.points * passing * share
        parts.append(Part(part.name, score, part.points, passed, is_scaled=share < 1))
    zero = None if progress else Zero.NO_PROGRESS
    if not any(run.loaded for run in runs.values()):
        zero = Zero.NOTHING_RAN
    cap = min(run.cap for run in runs.values())
    return Marks(parts, cap, zero, (len(begun), len(tasks)))


def _has_progress(run: Run, on_the_handout: Run) -> bool:
    newly_passed = run.earned - on_the_handout.passed
    return bool(newly_passed)


def _has_work_to_do(on_the_handout: Run) -> bool:
    return not on_the_handout.loaded or on_the_handout.earned != on_the_handout.for_points
