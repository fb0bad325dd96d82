"""Test each of a student's four functions, and find the simplest call that it fails on."""

from collections.abc import Callable
from typing import Any, NamedTuple

from model.exercise import STAGES, Arguments
from model.exercise.answer_key import AnswerKey, complexity, size_of

Lookup = Callable[[str, Arguments], Any]
"""Returns the right answer of a function for some arguments, or None if it does not know."""


class Reply(NamedTuple):
    """The result of one call of a student's function.

    Attributes:
        answer: What it returned. If there is an `error`, this is only text.
        error: Why there is no usable answer.
        changed: How the call changed its argument, if it did.
    """

    answer: Any
    error: str = ""
    changed: str = ""


Ask = Callable[[str, list[Arguments], Lookup | None], list[Reply]]
"""Makes some calls of a student's function. The replies end early at one that never returns."""


class Failure(NamedTuple):
    """Why a function fails.

    Attributes:
        call: The simplest arguments found that it fails on.
        expected: The right answer for those.
        reply: The student's result for those.
        advice: The advice for a known mistake, if it makes exactly that one.
        other_sizes: If it is right on 4x4, the sizes that it is wrong on.
    """

    call: Arguments
    expected: Any
    reply: Reply
    advice: str
    other_sizes: list[int]


def check_stages(ask: Ask, key: AnswerKey) -> dict[str, Failure | None]:
    """Test all four. If `slide` or `merge` is wrong, `swipe` is tested with correct ones."""
    failures = {stage: check_stage(ask, key, stage) for stage in STAGES[:3]}
    lookup = key.right_answer if failures["slide"] or failures["merge"] else None
    swipe = check_stage(ask, key, "swipe", lookup)
    if swipe and lookup and not check_stage(ask, key, "swipe"):
        swipe = None  # it works with the student's own, as when their `merge` also slides
    return failures | {"swipe": swipe}


def check_stage(
    ask: Ask, key: AnswerKey, stage: str, lookup: Lookup | None = None
) -> Failure | None:
    """Try every case of one function. Return None if it passes."""
    replies: dict[Arguments, Reply] = {}

    def failing(calls: list[Arguments]) -> list[Arguments]:
        new = dict(zip(calls, ask(stage, calls, lookup) if calls else []))
        replies.update(new)
        return [call for call in new if new[call] != Reply(key.right_answer(stage, call))]

    # 4x4 goes first, so that it is judged even if the function hangs on another size.
    wrong = failing(sorted(key.cases[stage], key=lambda call: size_of(call) != 4))
    if not wrong:
        return None
    sizes, wrong_sizes = key.sizes, sorted(set(map(size_of, wrong)))
    error_sizes = {size_of(call) for call in wrong if replies[call].error}
    if error_sizes and 4 in wrong_sizes and 4 not in error_sizes:
        sizes = range(4, 5)  # it runs only on 4x4 and is wrong even there, so explain that first
    advice = key.diagnose(stage, {call: reply.answer for call, reply in replies.items()}, sizes)
    call = min((call for call in wrong if size_of(call) in sizes), key=complexity)
    answers = bool(replies[wrong[-1]].answer)  # if it hangs or is missing, more calls cannot help
    while answers and (simpler := failing(key.simpler_calls(call, sizes))):
        call = simpler[0]
    other_sizes = wrong_sizes if 4 in sizes and 4 not in wrong_sizes else []
    return Failure(call, key.right_answer(stage, call), replies[call], advice, other_sizes)
