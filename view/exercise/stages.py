"""What `check` says about a student's four functions."""

import textwrap
from typing import NamedTuple

from model.exercise import STAGES
from model.exercise.stages import Failure
from model.words import printable

WIDTH = 76
"""The longest line of prose. With an indent, it fits IDLE's 80 columns."""


class Explanation(NamedTuple):
    """A failure in words: a summary, and lines that show the call. `ran` is False if none ended."""

    summary: str
    details: tuple[str, ...] = ()
    ran: bool = False

    def lines(self) -> list[str]:
        """Return the summary, wrapped, and then the details."""
        return [*textwrap.wrap(self.summary, WIDTH), *self.details]


def explain(stage: str, failure: Failure, place: str, typo: str) -> Explanation:
    """Put a failure into words. `place` is where the function starts, and `typo` may be ""."""
    call, expected, reply, advice, other_sizes = failure
    details = [f"call:      {stage}({', '.join(map(str, call))})", f"expected:  {expected}"]
    if reply.error:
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
    return Explanation(summary, tuple(details), ran=reply.answer != "")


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


def note_lines(notes: list[str]) -> list[str]:
    """Return the first five notes as wrapped lines, after an empty line."""
    lines = [line for note in notes[:5] for line in textwrap.wrap(f"Note: {note}", WIDTH)]
    return ["", *lines] if lines else []
