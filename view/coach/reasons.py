"""The sentences for the coach's reasons: what a move does, and why that matters."""

from typing import NamedTuple

from model.board import Direction
from model.coach.reasons import Effect, Reason


class Wording(NamedTuple):
    """The words for one kind of reason: the fact, why it matters, and a name for the mistake.

    `about_better` is True if the fact starts with what the better move does.
    """

    fact: str
    matters: str
    slip: str
    about_better: bool = False


WORDINGS = {
    "loses at once": Wording(
        "{worse} loses at once{tenths}",
        "With one cell free, the new tile must be able to merge.",
        "leaving the last gap where a new tile may not merge",
    ),
    "leaves the corner": Wording(
        "{worse} pulls the {0} out of its corner",
        "Small tiles get stuck behind it, and it blocks your merges.",
        "pulling the largest tile out of its corner",
    ),
    "misses the corner": Wording(
        "{better} brings the {0} to a corner and {worse} does not",
        "Anywhere else, it blocks your merges.",
        "leaving the largest tile out of its corner",
        about_better=True,
    ),
    "way back": Wording(
        "{better} clears the way: {then} then brings the {0} to a corner{often}",
        "Anywhere else, it blocks your merges.",
        "leaving the largest tile out of its corner",
        about_better=True,
    ),
    "way out": Wording(
        "after {worse}, the new tile may leave no move that keeps the {0} in its corner",
        "A lost corner is hard to win back.",
        "leaving yourself only one way to move",
    ),
    "loses soon": Wording(
        "{worse} loses within {0} moves{often} however you go on",
        "A crowded board needs a merge ready.",
        "not looking ahead on a crowded board",
    ),
    "chain": Wording(
        "{better} leaves the chain {0} and {worse} only {1}",
        "Tiles that fall in size from the corner merge one into the next.",
        "breaking the chain of large tiles",
        about_better=True,
    ),
    "three ways": Wording(
        "{worse} pulls the {0} off its edge",
        "A small tile can get stuck behind it.",
        "pulling large tiles off their edge",
    ),
    "set-up": Wording(
        "{better} lines up two {0}s and {worse} does not",
        "A pair that is ready frees a cell on the next move.",
        "not lining up the next merge",
        about_better=True,
    ),
    "room": Wording(
        "{better} leaves {0} cells free and {worse} only {1}",
        "With so little room, one unlucky tile can jam the board.",
        "putting off merges on a crowded board",
        about_better=True,
    ),
}
"""The words for each kind of `Reason`."""


def fact(reason: Reason, better: Direction | None, worse: Direction) -> str:
    """Say how two moves differ. If `better` is None, it is not named, as in a puzzle.

    Examples:
        >>> fact(Reason("chain", ([512, 64, 8], [512])), None, Direction.UP)
        'Another move leaves the chain 512-64-8 and up only 512.'
    """
    figures = ["-".join(map(str, one)) if isinstance(one, list) else one for one in reason.figures]
    certain, tenths = reason.odds > 1 - 1e-9, round(reason.odds * 10)
    text = WORDINGS[reason.kind].fact.format(
        *figures,
        better=better.value if better else "another move",
        worse=worse.value,
        then=reason.then.value if reason.then else "",
        tenths="" if certain else f" {tenths} time{'s' if tenths > 1 else ''} in 10",
        often="" if certain else f" {min(reason.odds, 0.99):.0%} of the time",
    )
    return f"{text[0].upper()}{text[1:]}."


def explain(reason: Reason | None, better: Direction | None, worse: Direction) -> str:
    """Say how two moves differ and why it matters, or return "" if there is no reason."""
    return f"{fact(reason, better, worse)} {WORDINGS[reason.kind].matters}" if reason else ""


def recommend(effect: Effect, reason: Reason | None, better: Direction, worse: Direction) -> str:
    """Say first what the better move does, and then what is wrong with the worse, if anything.

    Examples:
        >>> recommend(Effect(8, 4, 512), None, Direction.LEFT, Direction.UP)
        'Left merges two 8s and ends with the 512 in a corner.'
    """
    warning = explain(reason, better, worse)
    if reason and WORDINGS[reason.kind].about_better:
        return warning
    does = f"leaves two {effect.set_up}s ready to merge" if effect.set_up else "slides the tiles"
    does = f"merges two {effect.merged}s" if effect.merged else does
    corner = f" and ends with the {effect.cornered} in a corner" if effect.cornered else ""
    return f"{better.value.capitalize()} {does}{corner}. {warning}".strip()
