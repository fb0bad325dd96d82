"""What `check` says about a student's four functions."""

import textwrap
from collections.abc import Sequence
from typing import NamedTuple

from model.exercise import STAGES
from model.exercise.stages import Failure
from model.words import printable

WIDTH = 76
"""The longest line of prose. With an indent, it fits IDLE's 80 columns."""

_START_AFRESH = (
    "This call gives one answer when it is the first, and another later. Start each call afresh, "
    "with no global variable, and no list as a default argument."
)


class Explanation(NamedTuple):
    """A failure in words.

    Attributes:
        summary: What is wrong.
        details: Lines that show the call.
        ran: False if no call ended.
        topic: The kind of failure, in words that are the same for every student.
    """

    summary: str
    details: tuple[str, ...] = ()
    ran: bool = False
    topic: str = ""

    def lines(self) -> list[str]:
        """Return the summary, wrapped, and then the details."""
        return [*textwrap.wrap(self.summary, WIDTH), *self.details]


def explain(stage: str, failure: Failure, place: str, typo: str) -> Explanation:
    """Put a failure into words. `place` is where the function starts, and `typo` may be ""."""
    call, expected, reply, advice, other_sizes, remembers = failure
    details = [f"call:      {stage}({', '.join(map(str, call))})", f"expected:  {expected}"]
    if remembers:
        summary = f"{stage}() keeps something between calls{place}"
        advice, other_sizes = _START_AFRESH, []
        details.append(f"came back, after other calls: {reply.answer}")
    elif reply.error:
        summary = reply.error
    elif reply.answer != expected:
        summary = f"{stage}() gives a wrong answer{place}"
        details.append(f"came back: {reply.answer}")
        details += _wrong_row(failure) if stage == "swipe" else []
    else:
        summary = f"{stage}() changes its argument{place}: {reply.changed}"
        advice = "A tuple would refuse that. Work on a copy, such as list(row)."
    sizes = ", ".join(f"{size}x{size}" for size in other_sizes)
    fact = f"Right on 4x4, but not on other sizes. It fails on {sizes}." if sizes else ""
    if hint := " ".join(filter(None, [fact, advice, typo])):
        summary += f" {hint}" if summary.endswith("?") else f". {hint}"
    return Explanation(summary, tuple(details), reply.answer != "", _topic(stage, failure))


def _topic(stage: str, failure: Failure) -> str:
    reply = failure.reply
    if failure.remembers:
        return f"{stage}() keeps something between calls."
    if failure.advice:
        return f"{stage}(): {failure.advice}"
    if failure.other_sizes:
        return f"{stage}() is right on 4x4, but not on other sizes."
    if reply.error and not reply.answer:
        return f"{stage}() is not written, or never returns."
    if reply.error:
        return f"{stage}() raises an error, or returns the wrong kind of value."
    if reply.answer == failure.expected:
        return f"{stage}() changes its argument."
    return f"{stage}() gives a wrong answer."


def _wrong_row(failure: Failure) -> list[str]:
    """Point out the first wrong row of a swipe, if the board is 4x4 or larger."""
    rows = zip(failure.call[0], failure.expected[0], failure.reply.answer[0])
    wrong = [
        f"the row {row} should become {want}, not {got}" for row, want, got in rows if want != got
    ]
    return wrong[:1] if len(failure.call[0]) > 3 else []


def report(failures: dict[str, Explanation], notes: list[str], every_failure: bool = False) -> str:
    """Return a line for each stage, then the first failure or all of them, and then the notes."""
    lines = [f"{stage:7}{'FAILED' if stage in failures else 'ok'}" for stage in STAGES]
    distinct = list(dict.fromkeys(failures.values()))
    for explanation in distinct if every_failure else distinct[:1]:
        lines += ["", *explanation.lines()]
    if not failures:
        lines += ["", "All four stages pass."]
    return "\n".join(map(printable, [*lines, *note_lines(notes)]))


def with_refusals(notes: list[str], refusals: list[str], already_said: list[str]) -> list[str]:
    """Add a note on each refusal that the student would not otherwise be told of."""
    said = " ".join(notes + already_said)
    return [f"{sentence}." for sentence in refusals if sentence not in said] + notes


def note_lines(notes: Sequence[str]) -> list[str]:
    """Return the first five notes as wrapped lines, after an empty line."""
    lines = [line for note in notes[:5] for line in textwrap.wrap(f"Note: {note}", WIDTH)]
    return ["", *lines] if lines else []
