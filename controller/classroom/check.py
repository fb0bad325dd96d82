"""Check one stage of a student's `utils.py` against recorded answers.

Only inputs and answers are stored, so a student's copy can check itself without holding a solution.
"""

import json
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from controller.classroom.exercise import Exercise, StudentError, frozen, thawed
from controller.classroom.misconceptions import Failure, diagnose

ANSWERS = Path(__file__).with_name("answers.json")
"""For each function, a list of its arguments with their answer, the smallest first."""


class Outcome(NamedTuple):
    """How one stage went. If it failed, `summary` is a line on why and `details` shows the case."""

    stage: str
    passed: bool
    summary: str = ""
    details: str = ""


def check_stage(exercise: Exercise, stage: str, announce: Callable[[str], None]) -> Outcome:
    """Try every case of a stage, and explain the smallest that fails.

    Args:
        exercise: The student's file.
        stage: The function to check.
        announce: Hears each call before it is made, in case it never returns.
    """
    failures = []
    for arguments, expected in _answers()[stage].items():
        announce(call_text(stage, arguments))
        if failure := _try(exercise, stage, arguments, expected):
            failures.append(failure)
    if not failures:
        return Outcome(stage, passed=True)
    first, advice = failures[0], diagnose(failures, _answers()[stage])
    summary = first.error or f"{stage}() gives a wrong answer{exercise.where(stage)}"
    details = [f"call:      {call_text(stage, first.arguments)}", f"expected:  {first.expected}"]
    if first.got is not None:
        details.append(f"came back: {first.got}")
    return Outcome(stage, False, f"{summary}. {advice}" if advice else summary, "\n".join(details))


def call_text(stage: str, arguments: tuple[Any, ...]) -> str:
    """Write a call as a student could paste it into Python.

    Examples:
        >>> call_text("slide", ((2, 0),))
        'slide((2, 0))'
    """
    return f"{stage}({', '.join(map(str, arguments))})"


def _try(exercise: Exercise, stage: str, arguments: Any, expected: Any) -> Failure | None:
    try:
        got = exercise.call(stage, *arguments)
    except StudentError as error:
        return Failure(stage, arguments, expected, error.answer, str(error))
    if got != expected:
        return Failure(stage, arguments, expected, got)
    left = exercise.argument_after(stage, *arguments)
    if frozen(left) != arguments[0]:
        change = f"given the list {thawed(arguments[0])}, it leaves {left} in it"
        message = f"{stage}() changes its argument{exercise.where(stage)}: {change}"
        return Failure(stage, arguments, expected, None, message)
    return None


@cache
def _answers() -> dict[str, dict[Any, Any]]:
    recorded = json.loads(ANSWERS.read_text(encoding="utf-8"))
    return {stage: dict(frozen(cases)) for stage, cases in recorded.items()}
