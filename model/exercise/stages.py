"""Test each of a student's four functions, and find the simplest call that it fails on."""

from collections.abc import Callable
from typing import Any, NamedTuple, Protocol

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


class Work(Protocol):
    """A student's four functions, wherever they run."""

    def ask(self, stage: str, calls: list[Arguments], lookup: Lookup | None) -> list[Reply]:
        """Make some calls. The replies end early at one that never returns."""

    def forget(self) -> None:
        """Load the file again, so that nothing is left from earlier calls."""


class Failure(NamedTuple):
    """Why a function fails.

    Attributes:
        call: The simplest arguments found that it fails on.
        expected: The right answer for those.
        reply: The student's result for those.
        advice: The advice for a known mistake, if it makes exactly that one.
        other_sizes: If it is right on 4x4, the sizes that it is wrong on.
        remembers: True if the call gives another answer when it is the first to be made.
    """

    call: Arguments
    expected: Any
    reply: Reply
    advice: str
    other_sizes: list[int]
    remembers: bool


def check_stages(work: Work, key: AnswerKey) -> dict[str, Failure | None]:
    """Test all four. If `slide` or `merge` is wrong, `swipe` is tested with correct ones."""
    failures = {stage: check_stage(work, key, stage) for stage in STAGES[:3]}
    lookup = key.right_answer if failures["slide"] or failures["merge"] else None
    swipe = check_stage(work, key, "swipe", lookup)
    if swipe and lookup and not check_stage(work, key, "swipe"):
        swipe = None  # it works with the student's own, as when their `merge` also slides
    return failures | {"swipe": swipe}


def check_stage(
    work: Work, key: AnswerKey, stage: str, lookup: Lookup | None = None
) -> Failure | None:
    """Try every case of one function. Return None if it passes."""
    replies: dict[Arguments, Reply] = {}

    def failing(calls: list[Arguments]) -> list[Arguments]:
        new = dict(zip(calls, work.ask(stage, calls, lookup) if calls else []))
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
    expected, reply = key.right_answer(stage, call), replies[call]
    remembers = answers and _depends_on_earlier_calls(work, stage, call, lookup, reply)
    return Failure(call, expected, reply, advice, other_sizes, remembers)


def _depends_on_earlier_calls(
    work: Work, stage: str, call: Arguments, lookup: Lookup | None, reply: Reply
) -> bool:
    work.forget()
    (alone,) = work.ask(stage, [call], lookup)
    return not alone.error and alone.answer != reply.answer
