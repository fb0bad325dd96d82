"""One student's result, as the `results.json` that Gradescope reads."""

import json

from model.classroom.marks import Part
from model.classroom.result import StudentResult
from model.words import COLOUR_CODE, printable


def results_json(result: StudentResult) -> str:
    """Return the results of marking that worked."""
    notes = [f"Note: {note}" for note in result.notes]
    summary = "\n".join([result.feedback.headline, *notes])
    outputs = result.feedback.on_parts
    tests = [_test(part, output) for part, output in zip(result.marks.parts, outputs)]
    return _to_json(result.mark, summary, tests)


def error_json(reason: str) -> str:
    """Return results that say that the autograder failed, and not the student."""
    advice = "This 0 is not your mark. Please show this message to your teacher."
    return _to_json(0, f"The autograder failed: {reason}\n{advice}", [])


def _test(part: Part, output: str) -> dict[str, object]:
    return {
        "name": part.name,
        "score": round(part.score, 2),
        "max_score": round(part.max_score, 2),
        "status": "passed" if part.passed else "failed",
        "output": _plain(output),
    }


def _to_json(mark: int, summary: str, tests: list[dict[str, object]]) -> str:
    # Without `output_format`, Gradescope would read <class 'int'> as HTML, and hide it.
    results = {"score": mark, "output": _plain(summary), "output_format": "text", "tests": tests}
    return json.dumps(results, indent=2)


def _plain(text: str) -> str:
    """Drop the escape codes that a student's error may hold."""
    lines = COLOUR_CODE.sub("", text).split("\n")
    return "\n".join(printable(line) for line in lines)
