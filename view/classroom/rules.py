"""What `check` says about a student's work in the rules assignment."""

from model.classroom.marks import Marks
from model.classroom.result import Feedback
from view.exercise.stages import Explanation, report


def rules_feedback(marks: Marks, failures: dict[str, Explanation], notes: list[str]) -> Feedback:
    """Put the marks into words, given the stages that failed."""
    verdicts = [f"{part.name} {'ok' if part.passed else 'FAILED'}" for part in marks.parts]
    cells: dict[str, object] = {
        part.name: "pass" if part.passed else "fail" for part in marks.parts
    }
    cells["passed"] = sum(part.passed for part in marks.parts)
    distinct = list(dict.fromkeys(failures.values()))
    brief = distinct[0].lines() if distinct else []
    for other in distinct[1:]:
        brief += other._replace(details=()).lines()
    lines = {stage: failure.lines() for stage, failure in failures.items()}
    return Feedback(
        headline=", ".join(verdicts),
        first_failure=distinct[0].summary if distinct else "",
        brief=brief,
        report=report(failures, notes),
        message=report(failures, notes, every_failure=True),
        on_parts=["\n".join(lines.get(part.name, [])) for part in marks.parts],
        cells=cells,
        topics=[failure.topic for failure in distinct],
    )
