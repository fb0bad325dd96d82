"""What `check` prints: each student's result, the lists for the teacher, and what to teach next."""

from collections import Counter
from collections.abc import Callable, Sequence

from model.classroom.marks import Zero
from model.classroom.result import StudentResult
from view.exercise.stages import note_lines

MOST_TOPICS = 5

_ZEROS = {
    Zero.NOTHING_READ: "Given 0 because no work could be read, so look by hand",
    Zero.NOTHING_RAN: "Given 0 because no test could run, so look by hand",
    Zero.NO_PROGRESS: "Given 0 because it passes no test that the untouched handout fails",
}


def one_student(result: StudentResult) -> list[str]:
    """Return the whole report on a student who was marked alone."""
    return result.feedback.report.split("\n") + for_teacher([result])


def whole_class(results: list[StudentResult], goal: str) -> list[str]:
    """Return a few lines on each student, then the lists for the teacher, and then the count."""
    lines = []
    for result in results:
        lines.append(f"{result.submission.folder}: {result.feedback.headline}")
        details = result.feedback.brief + note_lines(result.notes)
        lines += [f"    {line}" for line in details if line]
    lines += for_teacher(results)
    late = [result.submission.folder for result in results if result.submission.late == "yes"]
    lines += listed("Late, and marked in full", late)
    passed = sum(result.passed for result in results)
    return [*lines, f"{passed} of {len(results)} students {goal}."]


def for_teacher(results: list[StudentResult]) -> list[str]:
    """List the students whose work the teacher should look at."""
    lines = []
    for zero, heading in _ZEROS.items():
        students = [one.submission.folder for one in results if one.marks.zero is zero]
        lines += listed(heading, students)
    lines += _by_student("Lost marks to a limit on time or memory", results, lambda one: one.limits)
    lines += _by_student("Tried something that was refused", results, lambda one: one.refusals)
    lines += _by_student("For you to look at", results, lambda one: one.remarks)
    return lines


def commonest_failures(results: list[StudentResult]) -> list[str]:
    """List the failures that the most students have, each with the number who have it."""
    counts: Counter[str] = Counter()
    for result in results:
        if result.marks.zero is not Zero.NOTHING_READ:
            counts.update(dict.fromkeys(result.feedback.topics, 1))  # once for each student
    lines = [
        f"{count} of {len(results)}: {topic}" for topic, count in counts.most_common(MOST_TOPICS)
    ]
    return listed("The commonest failures", lines)


def listed(heading: str, names: Sequence[str]) -> list[str]:
    """Put some names under a heading, or return nothing if there are none."""
    if not names:
        return []
    indented = [f"    {name}" for name in names]
    return [f"{heading}:", *indented]


def _by_student(
    heading: str, results: list[StudentResult], sentences: Callable[[StudentResult], Sequence[str]]
) -> list[str]:
    lines = []
    for result in results:
        lines += listed(result.submission.folder, sentences(result))
    return listed(heading, lines)
