"""What `check --suite` and `check --feature` say about a student's work."""

import textwrap

from model.classroom.pytest_outcomes import Run
from model.classroom.result import Part, StudentResult
from model.classroom.suite import Suite
from model.classroom.work import Submission
from model.words import counted, printable
from view.exercise.stages import WIDTH, note_lines

MAX_REASONS_SHOWN = 5


def suite_result(
    submission: Submission, suite: Suite, runs: dict[str, Run], notes: list[str]
) -> StudentResult:
    """Return a student's result: a line for each part, and then why its tests failed."""
    parts, table, all_reasons = [], [], []
    width = max(len(name) for name, _ in suite.parts.values())
    for file, (name, max_score) in suite.parts.items():
        run, reasons = runs[file], _reasons(runs[file])
        passed, total = run.tally
        score = max_score * passed / total
        wrapped = [textwrap.fill(why, WIDTH, subsequent_indent="  ") for why in reasons]
        output = "\n".join(wrapped[:MAX_REASONS_SHOWN])
        parts.append(Part(name, score, max_score, not reasons, output))
        passing = f"{passed} of {counted(total, 'test')} passed" if run.loaded else "not run"
        table.append(f"{name:{width}}  {_tidy(score):4} of {_tidy(max_score):<4}  {passing}")
        all_reasons += reasons
    headline = ", ".join(f"{p.name} {_tidy(p.score)}/{_tidy(p.max_score)}" for p in parts)
    if (cap := min(run.cap for run in runs.values())) < 100:
        headline += f", capped at {cap}"
        table.append(f"The mark is capped at {cap}, because of a failure below.")
    explanations = dict.fromkeys(f"\n{part.output}" for part in parts if not part.passed)
    report = "\n".join([*table, *explanations, *note_lines(notes)])
    cells: dict[str, object] = {part.name: _tidy(part.score) for part in parts}
    first, ran = next(iter(all_reasons), ""), any(run.loaded for run in runs.values())
    result = StudentResult(submission, parts, cells, headline, first, report, report, notes, ran)
    return result._replace(for_teacher=_remarks(list(runs.values())), cap=cap)


def _reasons(run: Run) -> list[str]:
    """Explain a part's failures. If several tests fail for one reason, name only the first."""
    first_tests: dict[str, str] = {}
    for test, failure in sorted(run.failed.items(), key=lambda item: item[0] not in run.caps):
        first_tests.setdefault(str(failure), test.partition("::")[2])
    return [printable(f"{test}: {why}" if test else why) for why, test in first_tests.items()]


def _remarks(runs: list[Run]) -> tuple[str, ...]:
    """List the student's files that cannot be imported, and what tests recorded for the teacher."""
    failures = [failure for run in runs for failure in run.failed.values()]
    broken = [f"A file cannot be imported: {one}" for one in failures if one.in_a_students_import]
    return tuple(dict.fromkeys([*broken, *(remark for run in runs for remark in run.for_teacher)]))


def _tidy(points: float) -> float:
    """Round to one decimal place, which is left out if it is 0."""
    return round(points) if round(points, 1) == round(points) else round(points, 1)
