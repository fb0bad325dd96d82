"""What `check --tests` says about a student's tests."""

import textwrap
from collections.abc import Sequence

from model.classroom.mistakes import Fault
from model.classroom.pytest_outcomes import NO_TESTS, Findings
from model.classroom.result import Feedback
from model.words import counted, printable
from view.exercise.stages import WIDTH, note_lines


def problem_with(findings: Findings) -> str:
    """Say why some or all of a student's tests do not count, or return "" if they all do."""
    real = findings.real
    if findings.missing:
        return findings.missing
    if ending := real.ended_early or findings.control.ended_early:
        return f"on the right rules, test_utils.py {ending}"
    load_error = real.failed.get("")  # the file's own failure has no test's name
    if load_error and load_error.message == NO_TESTS:
        passed_over = sorted(real.not_collected)
        why = passed_over[0] if passed_over else "Their names must start with test"
        return f"test_utils.py has no tests that run. {why}"
    if load_error:
        return f"test_utils.py cannot be loaded: {load_error}"
    if real.failed:
        test, *others = real.failed
        name = test.partition("::")[2]
        also = f" (so do {len(others)} more)" if others else ""
        why = real.failed[test].message
        return f"{name} fails on the right rules{also}, so it earns nothing: {why}"
    if doubtful := real.passed - findings.trusted:
        name = min(doubtful).partition("::")[2]
        return f"{name} earns nothing: it depends on how utils.py is written, or on an earlier run"
    return "" if findings.trusted else "test_utils.py stopped the tests before any had finished"


def faults_feedback(findings: Findings, planted: Sequence[Fault], notes: list[str]) -> Feedback:
    """Say how many faults were caught, with a hint about the first that was missed."""
    caught = len(findings.caught)
    faults = len(planted)
    problem = problem_with(findings)
    missed = [fault for number, fault in enumerate(planted) if number not in findings.caught]
    nudge = _nudge(missed, findings) if missed and findings.trusted else ""
    if findings.real.loaded:
        notes = notes + sorted(findings.real.not_collected)
    passing = f"Passing on the right rules: {counted(len(findings.trusted), 'test')}"
    lines = [passing, f"Planted faults caught: {caught} of {faults}"]
    coverage = findings.real.coverage
    if coverage is not None:
        lines.append(f"Branch coverage of utils.py: {coverage}%")
    hint = textwrap.wrap(nudge, WIDTH)
    complaint = textwrap.wrap(printable(problem), WIDTH)
    if hint:
        lines += ["", *hint]
    about_the_problem = ["", *complaint] if problem else []
    report = "\n".join(lines + about_the_problem + note_lines(notes))
    topics = [f"A fault in {fault.stage}() is missed. {fault.nudge}" for fault in missed]
    return Feedback(
        headline=f"{caught} of {faults} faults caught",
        first_failure=problem or nudge,
        brief=complaint + hint,
        report=report,
        message=report,
        on_parts=["\n".join(complaint) or passing, "\n".join(lines)],
        cells={"caught": caught, "faults": faults, "coverage": coverage},
        topics=topics if findings.trusted else ["No test passes on the right rules."],
    )


def _nudge(missed: list[Fault], findings: Findings) -> str:
    copies = [fault.stage for fault in missed if fault.stage in findings.own_copies]
    if copies:
        return f"These test your own copy of `{copies[0]}`. Delete it, and import it from utils."
    return f"A fault in {missed[0].stage}() got past your tests. {missed[0].nudge}"
