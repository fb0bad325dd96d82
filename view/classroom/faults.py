"""What `check --tests` says about a student's tests."""

import textwrap
from collections.abc import Sequence

from model.classroom.mistakes import Fault
from model.classroom.pytest_outcomes import NO_TESTS, Findings
from model.classroom.result import Part, StudentResult
from model.classroom.work import Submission
from model.words import counted, printable
from view.exercise.stages import WIDTH, note_lines


def problem_with(findings: Findings) -> str:
    """Say why some or all of a student's tests do not count, or return "" if they all do."""
    real = findings.real
    if findings.missing:
        return findings.missing
    if ending := real.ended_early or findings.control.ended_early:
        return f"on the right rules, test_utils.py {ending}"
    if real.outcomes.get("") == NO_TESTS:
        why = min(real.not_collected, default="Their names must start with test")
        return f"test_utils.py has no tests that run. {why}"
    if not real.loaded:
        return f"test_utils.py cannot be loaded: {real.failed['']}"
    if failed := list(real.failed.items()):
        others = f" (so do {len(failed) - 1} more)" if len(failed) > 1 else ""
        name, why = failed[0][0].partition("::")[2], failed[0][1].message
        return f"{name} fails on the right rules{others}, so it earns nothing: {why}"
    if doubtful := real.passed - findings.trusted:
        name = min(doubtful).partition("::")[2]
        return f"{name} earns nothing: it depends on how utils.py is written, or on an earlier run"
    return "" if findings.trusted else "test_utils.py stopped the tests before any had finished"


def faults_result(
    submission: Submission, findings: Findings, planted: Sequence[Fault], notes: list[str]
) -> StudentResult:
    """Return a student's result, with a hint about the first fault that their tests missed."""
    caught, faults, problem = len(findings.caught), len(planted), problem_with(findings)
    missed = [fault for number, fault in enumerate(planted) if number not in findings.caught]
    nudge = _nudge(missed, findings) if missed and findings.trusted else ""
    notes = notes + sorted(findings.real.not_collected if findings.real.loaded else ())
    passing = f"Passing on the right rules: {counted(len(findings.trusted), 'test')}"
    lines = [passing, f"Planted faults caught: {caught} of {faults}"]
    coverage = findings.real.coverage
    if coverage is not None:
        lines.append(f"Branch coverage of utils.py: {coverage}%")
    lines += ["", textwrap.fill(nudge, WIDTH)] if nudge else []
    catching, complaint = "\n".join(lines), textwrap.fill(printable(problem), WIDTH)
    report = "\n".join([catching, *(["", complaint] if problem else []), *note_lines(notes)])
    parts = [
        Part("Tests pass on the right rules", 0, 0, not problem, complaint or passing),
        Part("Planted faults are caught", round(100 * caught / faults), 100, not missed, catching),
    ]
    cells: dict[str, object] = {"caught": caught, "faults": faults, "coverage": coverage}
    headline, first = f"{caught} of {faults} faults caught", problem or nudge
    ran, found = bool(findings.trusted), not findings.missing
    return StudentResult(
        submission, parts, cells, headline, first, report, report, notes, ran, found
    )


def _nudge(missed: list[Fault], findings: Findings) -> str:
    if copies := [fault.stage for fault in missed if fault.stage in findings.own_copies]:
        return f"These test your own copy of `{copies[0]}`. Delete it, and import it from utils."
    return f"A fault in {missed[0].stage}() got past your tests. {missed[0].nudge}"
