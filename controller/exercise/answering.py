"""The worker's side of `check`: load a student's file, and make the calls that the parent asks for.

The parent is a `Candidate`, and it keeps the right answers.
"""

import json
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from typing import Any

from controller.exercise import syntax
from controller.exercise.calls import SHAPES, Exercise, StudentError, as_lists, as_tuples, is_row
from controller.exercise.program import Program
from controller.workers.child import ParentPipe
from controller.workers.loading import hide_game_modules
from controller.workers.repeatable import seed_everything

HELPERS = ("slide", "merge")
"""The functions that `swipe` calls."""

LOAD_AGAIN = "load again"
"""The parent's request to run the file afresh, so that its functions forget earlier calls."""


def answer_calls(fatal_lines: list[int], parent: ParentPipe) -> None:
    """Load the `utils.py` in the working folder, and answer each batch of calls from the parent."""
    hide_game_modules()
    while True:
        try:
            program = _load(fatal_lines, parent)
        except (OSError, ValueError, RecursionError) as error:
            reason = getattr(error, "strerror", None) or error
            parent.send("unreadable", f"utils.py cannot be read: {reason}")
            return
        while (request := parent.receive()) != LOAD_AGAIN:
            replies = _answer_batch(program, parent, *request)
            parent.send("replies", json.dumps(replies))


def _load(fatal_lines: list[int], parent: ParentPipe) -> Program:
    """Run the file, and send its notes, and the place and any likely typo of each function."""
    seed_everything(0)
    path = Path("utils.py").absolute()
    program = Program(path, "utils", fatal_lines, partial(parent.send, "line"))
    exercise = Exercise(program)
    # A syntax error that leaves a stage without its function fails that stage. Others are notes.
    missing = [stage for stage in SHAPES if not exercise.is_written(stage)]
    errors = [why for name, why in program.broken.items() if name not in missing]
    notes = program.notes + [f"A definition of {why}" for why in errors]
    places = [exercise.where(stage) for stage in SHAPES]
    typos = [syntax.likely_typo(stage, program.definitions, SHAPES) for stage in SHAPES]
    parent.send("loaded", (notes, places, typos))
    return program


def _answer_batch(
    program: Program,
    parent: ParentPipe,
    stage: str,
    calls: list[tuple[Any, ...]],
    use_correct_helpers: bool,
) -> list[tuple[Any, str, str]]:
    """Make some calls. To test `swipe` alone, lend it the correct `slide` and `merge`."""
    swipe = program.names.get("swipe")
    namespace = getattr(swipe, "__globals__", program.names)
    own = {}
    if use_correct_helpers:
        for name in HELPERS:
            own[name] = namespace.get(name)
            namespace[name] = _correct_helper(parent, name, own[name])
    exercise = Exercise(program)
    replies = [answer(exercise, stage, arguments) for arguments in calls]
    namespace.update(own)
    return replies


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
        parent.send("question", (name, row))
        return parent.receive()

    def helper(*arguments: Any, **named: Any) -> Any:
        values = [*arguments, *named.values()]
        row = values[0] if values else None
        tiles = as_tuples(row)
        right = ask(tiles) if is_row(tiles) else None
        if right is None:
            return own(*arguments, **named)
        return as_lists(right) if isinstance(row, list) else right

    return helper
