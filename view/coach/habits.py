"""The sentences about the five habits: their lessons, and what the scorecard counts."""

from statistics import fmean
from typing import NamedTuple

from model.coach.scorecard import STEADY, Scorecard
from view.pages.labels import percent
from view.pages.page import Item


class HabitWords(NamedTuple):
    """What the scorecard counts for a habit, in a few words and in a sentence; and its lesson."""

    label: str
    sentence: str
    lesson: str


HABIT_WORDS = {
    "three ways": HabitWords(
        "top 3 keys",
        "{kept} of {counted} moves went in your three main directions.",
        "Use only down, left and right, unless nothing but up moves. "
        "The large tiles then gather on the bottom row, where they can meet.",
    ),
    "corner": HabitWords(
        "largest tile",
        "From tile 32 on, {kept} of {counted} positions had the largest tile in a corner.",
        "Keep your largest tile in a bottom corner. If it is pulled out, get it back at once: "
        "clear the way, and then slide it home. This matters more than lesson 1, so here even "
        "up is allowed.",
    ),
    "set-up": HabitWords(
        "pair ready",
        "From tile 32 on, {kept} of {counted} moves left two equal tiles side by side.",
        "Look one move ahead. Merging is good, and leaving equal tiles side by side is "
        "better still, because the next move can join them.",
    ),
    "chain": HabitWords(
        "5 in order",
        "From tile 64 on, {counted} moves left the largest tile in a corner, "
        "and {kept} left a chain of five.",
        "Keep the tiles falling in size from the corner: along the bottom row, and back "
        "along the next. Each one then merges into its neighbour.",
    ),
    "way out": HabitWords(
        "risks taken",
        "From tile 64 on, {missed} of {counted} moves needlessly risked the corner or the game.",
        "Before you pack the tiles tight, think of the new one. If it could leave you "
        "only moves that give up the corner, or none, play something else.",
    ),
}
"""The words for each habit, in the order of the lessons."""

ALL_KEPT = "You kept the habits well."


def advice(card: Scorecard) -> str:
    """Name the habit to work on, and give the count that shows why."""
    if habit := card.to_work_on():
        return f"Habit to work on: {habit}. {count_sentence(card, habit)}"
    return ALL_KEPT


def count_sentence(card: Scorecard, habit: str) -> str:
    """Say what was counted for a habit, and how it came out."""
    kept, counted = card.kept[habit], card.counted[habit]
    return HABIT_WORDS[habit].sentence.format(kept=kept, counted=counted, missed=counted - kept)


def figures(card: Scorecard, habit: str) -> str:
    """Write the player's figure for a habit, and the steady player's in brackets."""
    own = _figure(habit, card.figure(habit)) if card.counted[habit] else "-"
    return f"{own} ({_figure(habit, STEADY[habit])})"


def scorecard_items(card: Scorecard, heading: str) -> tuple[Item, ...]:
    """Make a line of a note for each habit, with the one to work on in red."""
    items = [Item(heading, "you (steady player)")]
    to_work_on = card.to_work_on()
    for habit, words in HABIT_WORDS.items():
        weak = habit == to_work_on
        items.append(Item(f"{habit}: {words.label}", figures(card, habit), chosen=weak, bad=weak))
    return tuple(items)


def trend(cards: list[Scorecard], habit: str) -> str:
    """List a habit's figure in each game, the oldest first, and say whether it is improving."""
    values = [card.figure(habit) for card in cards if card.counted[habit]]
    if len(values) < 2:
        return ""
    gain = values[-1] - fmean(values[:-1])
    better = gain < 0 if habit == "way out" else gain >= 0.01
    listed = ", ".join(_figure(habit, value) for value in values)
    return f"Game by game: {listed}. {'That is' if better else 'It is not yet'} getting better."


def _figure(habit: str, value: float) -> str:
    return f"{round(value, 1):g}" if habit == "way out" else percent(value)
