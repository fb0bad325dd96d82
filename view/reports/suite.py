"""What `check --suite` and `check --feature` say about a student's work."""

import textwrap

from model.classroom.downloads import Submission
from model.classroom.pytest_outcomes import Run
from model.classroom.result import Part, StudentResult
from model.classroom.suite import Suite
from model.files.text import counted, printable
from view.reports.stages import WIDTH, note_lines

MOST_REASONS = 5
"""The most failures that are explained for one part."""


def suite_result(
    submission: Submission, suite: Suite, runs: dict[str, Run], notes: list[str], found: bool
) -> StudentResult:
    """Return a student's result: a line for each part, and then why its tests failed."""
    parts, table, all_reasons = [], [], []
    width = max(len(name) for name, _ in suite.parts.values())
    for file, (name, most) in suite.parts.items():
        run, reasons = runs[file], _reasons(runs[file])
        score = most * len(run.passed) / len(run.outcomes)
        wrapped = [textwrap.fill(why, WIDTH, subsequent_indent="  ") for why in reasons]
        parts.append(Part(name, score, most, not reasons, "\n".join(wrapped[:MOST_REASONS])))
        passing = f"{len(run.passed)} of {counted(len(run.outcomes), 'test')} passed"
        points = f"{_tidy(score):4} of {_tidy(most):<4}"
        table.append(f"{name:{width}}  {points}  {'not run' if '' in run.outcomes else passing}")
        all_reasons += reasons
    stories = dict.fromkeys(f"\n{part.output}" for part in parts if not part.passed)  # each once
    report = "\n".join([*table, *stories, *note_lines(notes)])
    cells: dict[str, object] = {part.name: _tidy(part.score) for part in parts}
    headline = ", ".join(f"{part.name} {_tidy(part.score)}/{_tidy(part.most)}" for part in parts)
    first = all_reasons[0] if all_reasons else ""
    remarks = tuple(dict.fromkeys(remark for run in runs.values() for remark in run.for_teacher))
    return StudentResult(
        submission, parts, cells, headline, first, report, report, notes, found, remarks
    )


def _reasons(run: Run) -> list[str]:
    """Explain a part's failures. Of the tests that fail for one reason, name only the first."""
    first_tests: dict[str, str] = {}
    for test, failure in run.failed.items():
        first_tests.setdefault(str(failure), test.partition("::")[2])
    return [printable(f"{test}: {why}" if test else why) for why, test in first_tests.items()]


def _tidy(points: float) -> float:
    """Round to one decimal place, which is left out if it is 0."""
    return round(points) if round(points, 1) == round(points) else round(points, 1)
