"""One student's result, as the JSON that Gradescope reads."""

import json
from collections.abc import Sequence

from model.classroom.result import StudentResult
from model.files.text import COLOUR_CODE, printable


def results_json(result: StudentResult) -> str:
    """Return one student's result as the text of Gradescope's `results.json`."""
    tests = [
        {
            "name": part.name,
            "score": round(part.score, 2),
            "max_score": round(part.max_score, 2),
            "status": "passed" if part.passed else "failed",
            "output": _plain(part.output),
        }
        for part in result.parts
    ]
    output = "\n".join([result.headline, *(f"Note: {note}" for note in result.notes)])
    return _to_json(result.mark, output, tests)


def error_json(reason: str) -> str:
    """Return a `results.json` that says that the autograder failed, and not the student."""
    advice = "This 0 is not your mark. Please show this message to your teacher."
    return _to_json(0, f"The autograder failed: {reason}\n{advice}", [])


def _to_json(score: int, output: str, tests: Sequence[object]) -> str:
    # Without `output_format`, Gradescope would read <class 'int'> as HTML, and hide it.
    results = {"score": score, "output": _plain(output), "output_format": "text", "tests": tests}
    return json.dumps(results, indent=2)


def _plain(text: str) -> str:
    """Drop the escape codes that a student's error may hold."""
    return "\n".join(map(printable, COLOUR_CODE.sub("", text).split("\n")))
