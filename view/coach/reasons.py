"""The sentences for the coach's reasons: what a move does, and why that matters."""

import math
from typing import NamedTuple

from model.board import Direction
from model.coach.reasons import Detour, Effect, Reason

LIKELY = 0.5
"""The least chance of regaining a corner that is given as the reason to leave it."""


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
        "The new tile fills the board, so it must be able to merge.",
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
    certain, tenths = _is_certain(reason.odds), round(reason.odds * 10)
    text = WORDINGS[reason.kind].fact.format(
        *figures,
        better=better.value if better else "another move",
        worse=worse.value,
        then=reason.then.value if reason.then else "",
        tenths="" if certain else f" {tenths} time{'s' if tenths > 1 else ''} in 10",
        often=_how_often(reason.odds),
    )
    return f"{text[0].upper()}{text[1:]}."


def explain(reason: Reason | None, better: Direction | None, worse: Direction) -> str:
    """Say how two moves differ and why it matters, or return "" if there is no reason."""
    return f"{fact(reason, better, worse)} {WORDINGS[reason.kind].matters}" if reason else ""


def exception(detour: Detour | None, better: Direction) -> str:
    """Say why a better move may pass up the corner, or return "" if it does not do so.

    Examples:
        >>> exception(Detour(512, Direction.LEFT, 1), Direction.UP)
        'Up is an exception to lesson 2, because left then brings the 512 to a corner.'
    """
    if detour is None:
        return ""
    why = f"here a corner for the {detour.tile} costs more than it is worth"
    if detour.odds >= LIKELY:
        why = f"{detour.then.value} then brings the {detour.tile} to a corner"
        why += _how_often(detour.odds)
    return f"{better.value.capitalize()} is an exception to lesson 2, because {why}."


def recommend(effect: Effect, reason: Reason | None, better: Direction, worse: Direction) -> str:
    """Say first what the better move does, and then what is wrong with the worse, if anything.

    Examples:
        >>> recommend(Effect(8, 4, 512), None, Direction.LEFT, Direction.UP)
        'Left merges two 8s and ends with the 512 in a corner.'
    """
    deeds = []
    if effect.merged:
        deeds.append(f"merges two {effect.merged}s")
    elif effect.set_up:
        deeds.append(f"leaves two {effect.set_up}s ready to merge")
    if effect.cornered:
        deeds.append(f"ends with the {effect.cornered} in a corner")
    told_by_reason = reason and WORDINGS[reason.kind].about_better
    does = f"{better.value.capitalize()} {' and '.join(deeds)}."
    return sentences(
        does if deeds and not told_by_reason else "",
        explain(reason, better, worse),
        exception(effect.detour, better),
    )


def sentences(*parts: str) -> str:
    """Join some sentences, of which any may be empty."""
    return " ".join(part for part in parts if part)


def _is_certain(odds: float) -> bool:
    return math.isclose(odds, 1)


def _how_often(odds: float) -> str:
    return "" if _is_certain(odds) else f" {min(odds, 0.99):.0%} of the time"
