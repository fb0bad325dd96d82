"""What `check --suite` and `check --feature` say about a student's work."""

import textwrap

from model.classroom.marks import Marks, Part, Zero
from model.classroom.pytest_outcomes import Run
from model.classroom.result import Feedback
from model.classroom.scale import Scale
from model.classroom.suite import Suite
from model.words import counted, printable
from view.exercise.stages import WIDTH, note_lines

MAX_REASONS_SHOWN = 5

_NO_PROGRESS = "No test passes that the untouched handout fails, so nothing is earned yet."


def suite_feedback(
    suite: Suite, marks: Marks, runs: dict[str, Run], notes: list[str], scale: Scale
) -> Feedback:
    """Put the marks into words: a line for each part, and then why its tests failed."""
    reasons = [_reasons(run) for run in runs.values()]
    shown = [of_part[:MAX_REASONS_SHOWN] for of_part in reasons]
    scaling = [_why_scaled(part, marks) for part in marks.parts]
    about_the_mark = _wrapped([*scaling, _why_capped(marks, scale)])
    lines = _table(suite, marks, runs, scale) + about_the_mark
    paragraphs = [_paragraph(of_part) for of_part in shown if of_part]
    for paragraph in dict.fromkeys(paragraphs):  # each one once
        lines += ["", paragraph]
    message = "\n".join(lines + note_lines(notes))
    total = f"Mark: {scale.write(marks.total)} out of {scale.write(100)}"
    first_of_each = [of_part[0] for of_part in reasons if of_part]
    brief = [total, *_wrapped(first_of_each + scaling)] if first_of_each else []
    on_parts = []
    for of_part, why_scaled in zip(shown, scaling):
        on_parts.append(_paragraph([*of_part, why_scaled]))
    return Feedback(
        headline=_headline(marks, scale),
        first_failure=_first_failure(suite, reasons),
        brief=brief,
        report=f"{message}\n\n{total}",
        message=message,
        on_parts=on_parts,
        cells={part.name: _tidy(part.score) for part in marks.parts},
        topics=_topics(suite, runs),
    )


def limits_reached(runs: dict[str, Run]) -> list[str]:
    """Name the first test of each part that a limit on time or memory has failed."""
    firsts = []
    for file, run in runs.items():
        for test, failure in run.failed.items():
            if failure.is_a_limit:
                firsts.append(f"{test or file}: {failure}")
                break
    return firsts


def remarks_on(runs: dict[str, Run]) -> list[str]:
    """List the student's files that cannot be imported, and what tests recorded for the teacher."""
    failures = [failure for run in runs.values() for failure in run.failed.values()]
    remarks = []
    for failure in failures:
        if failure.while_importing and not failure.in_the_suite:
            remarks.append(f"A file cannot be imported: {failure}")
    for run in runs.values():
        remarks += run.for_teacher
    return list(dict.fromkeys(remarks))


def _table(suite: Suite, marks: Marks, runs: dict[str, Run], scale: Scale) -> list[str]:
    """Return a line for each part: its points, and how many of its tests passed."""
    width = max(len(part.name) for part in marks.parts)
    lines = []
    for part, (file, run) in zip(marks.parts, runs.items()):
        earned, total = len(run.earned), len(run.for_points)
        if not run.loaded:
            tally = "not run"
        elif suite.parts[file].checks_layers:
            tally = f"{earned} of {counted(total, 'rule')} kept"
        else:
            tally = f"{earned} of {counted(total, 'test')} passed"
        score = _points(part.score, scale)
        max_score = _points(part.max_score, scale)
        lines.append(f"{part.name:{width}}  {score:>4} of {max_score:<4}  {tally}")
    return lines


def _headline(marks: Marks, scale: Scale) -> str:
    scores = [
        f"{part.name} {_points(part.score, scale)}/{_points(part.max_score, scale)}"
        for part in marks.parts
    ]
    if marks.is_capped:
        scores.append(f"capped at {scale.write(marks.cap)}")
    return ", ".join(scores)


def _why_scaled(part: Part, marks: Marks) -> str:
    """Explain why a part has earned less than the share of its tests that passed, or return ""."""
    if marks.zero is Zero.NO_PROGRESS:
        return _NO_PROGRESS
    if marks.zero or not part.is_scaled:
        return ""
    begun, tasks = marks.progress
    progress = f"There is progress in {begun} of the {tasks} tasks"
    return f'{progress}, so "{part.name}" is multiplied by {begun}/{tasks}.'


def _why_capped(marks: Marks, scale: Scale) -> str:
    if not marks.is_capped:
        return ""
    return f"The mark is capped at {scale.write(marks.cap)}, because of a failure below."


def _reasons(run: Run) -> list[str]:
    """Explain a part's failures. If several tests fail for one reason, name only the first."""
    first_tests: dict[str, str] = {}
    capping = [test for test in run.failed if test in run.caps]
    others = [test for test in run.failed if test not in run.caps]
    for test in capping + others:
        why = str(run.failed[test])
        first_tests.setdefault(why, _short_name(test))
    reasons = [f"{test}: {why}" if test else why for why, test in first_tests.items()]
    return [printable(reason) for reason in reasons]


def _first_failure(suite: Suite, reasons: list[list[str]]) -> str:
    """Return the first reason, and the first about the layers too, which a task must not hide."""
    shown: list[str] = []
    for part, of_part in zip(suite.parts.values(), reasons):
        if of_part and (not shown or part.checks_layers):
            shown.append(of_part[0])
    return "; ".join(dict.fromkeys(shown))


def _topics(suite: Suite, runs: dict[str, Run]) -> list[str]:
    """Name each test that failed, without its parameters."""
    topics = []
    for file, run in runs.items():
        for test in run.failed:
            function, _, _ = _short_name(test).partition("[")
            topic = function or "no test could run"
            topics.append(f"{suite.parts[file].name}: {topic}")
    return topics


def _short_name(test: str) -> str:
    return test.partition("::")[2]


def _wrapped(sentences: list[str]) -> list[str]:
    """Break some sentences into lines. One that is empty or repeated is left out."""
    lines = []
    for sentence in dict.fromkeys(sentences):
        lines += textwrap.wrap(sentence, WIDTH, subsequent_indent="  ")
    return lines


def _paragraph(sentences: list[str]) -> str:
    return "\n".join(_wrapped(sentences))


def _points(score: float, scale: Scale) -> str:
    """Write some points out of 100 on the gradebook's scale."""
    return scale.write(round(score, 1))


def _tidy(points: float) -> float:
    """Round to one decimal place, which is left out if it is 0."""
    rounded = round(points, 1)
    return int(rounded) if rounded == int(rounded) else rounded
