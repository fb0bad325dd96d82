"""The sentences about the five habits: their lessons, and what the scorecard counts."""

from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from model.coach.scorecard import STEADY, Scorecard, falls_short, figures, to_work_on
from view.pages.labels import percent
from view.pages.page import Item, Par

EMPTY_BAR = 10
"""The number of needless risks in a game at which the bar of the way out is empty."""


class HabitWords(NamedTuple):
    """What the scorecard counts for a habit, and the habit's lesson."""

    counts: str
    lesson: str


HABIT_WORDS = {
    "three ways": HabitWords(
        "the moves in your three main directions",
        "Use only down, left and right, unless nothing but up moves. "
        "The large tiles then gather on the bottom row, where they can meet.",
    ),
    "corner": HabitWords(
        "the positions with your largest tile in a corner",
        "Keep your largest tile in a bottom corner. If it is pulled out, get it back at once: "
        "clear the way, and then slide it home. This matters more than lesson 1, so here even "
        "up is allowed.",
    ),
    "set-up": HabitWords(
        "the moves that left equal tiles side by side",
        "Look one move ahead. Merging is good, and leaving equal tiles side by side is "
        "better still, because the next move can join them.",
    ),
    "chain": HabitWords(
        "the moves that left five tiles in order from the corner",
        "Keep the tiles falling in size from the corner: along the bottom row, and back "
        "along the next. Each one then merges into its neighbour.",
    ),
    "way out": HabitWords(
        "needless risks to the corner or the game",
        "Before you pack the tiles tight, think of the new one. If it could leave you "
        "only moves that give up the corner, or none, play something else.",
    ),
}
"""The words for each habit, in the order of the lessons."""


def advice(cards: Sequence[Scorecard]) -> str:
    """Name the habit to work on after some games, or say that there is none."""
    if habit := to_work_on(cards):
        return f"Habit to work on: {habit}."
    if any(falls_short(cards, habit) for habit in HABIT_WORDS):
        return "No one habit stands out."
    return "You kept the habits well."


def what_is_counted(habit: str) -> str:
    """Say what a habit's bar shows."""
    return f"{habit.capitalize()} counts {HABIT_WORDS[habit].counts}."


def scorecard_items(cards: Sequence[Scorecard], heading: str) -> tuple[Item, ...]:
    """Make a bar for each habit, with the steady player's mark. The one to work on is red."""
    items = [Item(heading, "you", par=Par(0, "steady player"))]
    named = to_work_on(cards)
    for habit in HABIT_WORDS:
        found = figures(cards, habit)
        detail, share = _shown(habit, fmean(found)) if found else ("-", 0)
        steady_detail, steady_share = _shown(habit, STEADY[habit])
        weak, par = habit == named, Par(steady_share, steady_detail)
        items.append(Item(habit.capitalize(), detail, weak, share, bad=weak, par=par))
    return tuple(items)


def trend(cards: Sequence[Scorecard], habit: str) -> str:
    """List a habit's figure in each game, the oldest first, and say whether it is improving."""
    values = figures(cards, habit)
    if len(values) < 2:
        return ""
    gain = values[-1] - fmean(values[:-1])
    better = gain < 0 if habit == "way out" else gain >= 0.01
    listed = ", ".join(f"{value:g}" if habit == "way out" else percent(value) for value in values)
    return f"Game by game: {listed}. {'That is' if better else 'It is not yet'} getting better."


def _shown(habit: str, figure: float) -> tuple[str, float]:
    """Return a figure in words, and how much of its bar is filled. A longer bar is better."""
    if habit != "way out":
        return percent(figure), figure
    risks = round(figure, 1)
    return f"{risks:g} risk{'' if risks == 1 else 's'}", max(1 - figure / EMPTY_BAR, 0)
