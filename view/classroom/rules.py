"""One student's result in the rules assignment, where each function is worth a quarter."""

from model.classroom.result import Part, StudentResult
from model.classroom.work import Submission
from model.exercise import STAGES
from view.exercise.stages import Explanation, report


def rules_result(
    submission: Submission, failures: dict[str, Explanation], notes: list[str]
) -> StudentResult:
    """Return the mark and the feedback, given the stages that failed."""
    worth, parts = 100 / len(STAGES), []
    for stage in STAGES:
        lines = failures[stage].lines() if stage in failures else []
        parts.append(Part(stage, 0 if lines else worth, worth, not lines, "\n".join(lines)))
    cells: dict[str, object] = {part.name: "pass" if part.passed else "fail" for part in parts}
    return StudentResult(
        submission,
        parts,
        cells | {"passed": len(STAGES) - len(failures)},
        headline=", ".join(f"{part.name} {'ok' if part.passed else 'FAILED'}" for part in parts),
        first_failure=next((failure.summary for failure in failures.values()), ""),
        report=report(failures, notes),
        feedback=report(failures, notes, every_failure=True),
        notes=notes,
        ran=len(failures) < len(STAGES) or any(failure.ran for failure in failures.values()),
    )
