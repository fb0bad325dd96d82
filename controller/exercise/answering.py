"""The worker's side of `check`: load a student's file, and make the calls that the parent asks for.

The parent is a `Candidate`, and it keeps the right answers. A message to it is a kind and a value.
"""

from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

from controller.exercise import syntax
from controller.exercise.calls import SHAPES, Exercise, StudentError, as_lists, as_tuples, is_row
from controller.exercise.program import Program
from controller.workers.child import ParentPipe
from controller.workers.loading import hide_game_modules


def answer_calls(path: Path, fatal_lines: list[int], parent: ParentPipe) -> None:
    """Load the student's file, and then answer each batch of calls from the parent."""
    hide_game_modules()
    try:
        program = Program(path, "utils", fatal_lines, lambda line: parent.send(("line", line)))
    except (OSError, ValueError, RecursionError) as error:
        reason = getattr(error, "strerror", None) or error
        parent.send(("unreadable", f"utils.py cannot be read: {reason}"))
        return
    exercise = Exercise(program)
    # A syntax error that leaves a stage without its function fails that stage. Others are notes.
    missing = [stage for stage in SHAPES if not exercise.is_written(stage)]
    errors = [why for name, why in program.broken.items() if name not in missing]
    notes = program.notes + [f"A definition of {why}" for why in errors]
    typos = {stage: syntax.likely_typo(stage, program.definitions, SHAPES) for stage in SHAPES}
    parent.send(("loaded", (notes, {stage: exercise.where(stage) for stage in SHAPES}, typos)))
    namespace = getattr(program.names.get("swipe"), "__globals__", program.names)
    while True:
        stage, calls, use_correct_helpers = parent.receive()
        # To test `swipe` alone, temporarily use the correct `slide` and `merge`.
        own = {name: namespace.get(name) for name in ("slide", "merge") if use_correct_helpers}
        namespace.update({name: _correct_helper(parent, name, own[name]) for name in own})
        parent.send(("replies", [answer(exercise, stage, arguments) for arguments in calls]))
        namespace.update(own)


def answer(exercise: Exercise, stage: str, arguments: tuple[Any, ...]) -> tuple[Any, str, str]:
    """Make one call. Return the fields of a `Reply`."""
    try:
        return exercise.call(stage, *arguments), "", exercise.changed
    except StudentError as error:
        return error.answer, str(error), ""


def _correct_helper(parent: ParentPipe, name: str, own: Any) -> Callable[..., Any]:
    """Make a `slide` or `merge` that asks the parent, or else calls the student's `own` one."""

    @cache
    def ask(row: tuple[int, ...]) -> Any:
        parent.send(("question", (name, (row,))))
        return parent.receive()

    def helper(*arguments: Any, **named: Any) -> Any:
        row = next(iter([*arguments, *named.values()]), None)
        right = ask(as_tuples(row)) if is_row(as_tuples(row)) else None
        if right is None:
            return own(*arguments, **named)
        return as_lists(right) if isinstance(row, list) else right

    return helper
