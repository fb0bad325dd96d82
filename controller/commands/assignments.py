"""Turn the options of `check` and `autograder` into the assignment that they ask for."""

from argparse import Namespace

from controller.workers.rules_assignment import RulesAssignment
from controller.workers.suite_assignment import SuiteAssignment
from controller.workers.tests_assignment import TestsAssignment

Assignment = RulesAssignment | TestsAssignment | SuiteAssignment
"""Each has `wanted` (what students hand in), `columns` (of the CSV file), `goal` (what those who
pass do) and `mark`. If a fault is not the student's, `mark` raises it and gives no mark."""


def choose(options: Namespace) -> Assignment:
    """Return the assignment to mark. Raises `UsageError` if this computer cannot mark it."""
    if options.tests:
        return TestsAssignment()
    if options.suite:  # --feature names the suite that comes with the game
        return SuiteAssignment(options.suite)
    return RulesAssignment(1 if options.seed is None else options.seed, options.sizes)
