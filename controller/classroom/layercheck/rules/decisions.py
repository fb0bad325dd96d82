"""Only the model decides whether something is allowed, and whether the game is over."""

import ast
import re

from ..lines import CONTROLLER, MODEL, VIEW, Line
from ..record import Record, Step
from ..report import Findings
from ..source import Source
from .advice import IN_MATCH

ENDING = re.compile(
    r"\b(?:won|win|wins|winner|victory|lost|lose|game over|no moves|no more)\b", re.IGNORECASE
)
"""Matches the words that announce the end of a game."""


def only_the_match_refuses(record: Record, found: Findings) -> None:
    """Look at each time that the controller did not make the call that a key usually makes."""
    facts = record.facts()
    own_facts = {variable.name for variable, line in facts.items() if line.layer == CONTROLLER}
    own_facts -= record.match_names  # a read of such a name may be the match's
    modes = record.modes()
    for step in record.steps:
        if not step.skipped:
            continue
        lines = lines_up_to_the_decision(record.source, step)
        if not lines or record.source.names_on(lines[-1]) & modes:
            continue  # a pause, or an open question, may refuse any key
        judge_refusal(record.source, found, step, lines, own_facts)


def lines_up_to_the_decision(source: Source, step: Step) -> list[Line]:
    """Return the lines that answered a key, as far as the last one that made a choice."""
    lines = list(step.answer_lines)
    while lines and not source.has(lines[-1], ast.If, ast.IfExp, ast.BoolOp):
        lines.pop()
    return lines


def judge_refusal(
    source: Source, found: Findings, step: Step, lines: list[Line], own_facts: set[str]
) -> None:
    """Judge one refusal, by what the controller read in the `lines` that led to it."""
    decision = lines[-1]
    refuses = f"refuses the key {step.heard[0]}"
    names_read = {name for line in lines for name in source.names_on(line, ast.Load)}
    numbers = [value for value in source.constants_on(decision) if type(value) is int]
    if facts_read := names_read & own_facts:
        found.breach(decision, f"{refuses} because of its own `{min(facts_read)}`", IN_MATCH)
    elif names_read & {"empty_cells", "max_tile"}:
        found.breach(decision, f"{refuses} because of the tiles", IN_MATCH)
    elif asked_the_model(step) or was_a_mode(source, step, decision):
        return
    elif step.skipped and step.accepted_by == MODEL:
        what = f"{refuses}, though {step.skipped.name}() would accept it"
        found.breach(decision, what, IN_MATCH)
    elif any(number > 1 for number in numbers):
        found.breach(decision, f"{refuses} by a limit of its own", IN_MATCH)
    else:
        found.remark(decision, f"{refuses}, which repeats a rule of the match")


def asked_the_model(step: Step) -> bool:
    """Tell whether the controller asked for a verdict, as in `if self.match.can_clear():`."""
    return any(call.is_a_question and call.caller in step.answer_lines for call in step.calls)


def was_a_mode(source: Source, step: Step, decision: Line) -> bool:
    """Tell whether a key was only put off, as by the question "Are you sure?".

    A new controller then accepts the key, or this one goes on to remember something.
    """
    if step.accepted_by == CONTROLLER:
        return True
    start = step.answer_lines.index(decision)
    for line in step.answer_lines[start:]:
        if source.sets_an_attribute(line) or line in step.stores.values():
            return True
    return False


def only_the_model_ends_the_game(record: Record, found: Findings) -> None:
    """See who announces a win or a loss while the model is made to say that play goes on."""
    for ordinary, ended in record.endings:
        new_words = set(ENDING.findall(ended.shown)) - set(ENDING.findall(ordinary.shown))
        the_model_said_so = ended.answers() - ordinary.answers()  # by a method of the student's
        if not new_words or the_model_said_so:
            continue
        layer = VIEW if ended.frame_fields == ordinary.frame_fields else CONTROLLER
        if line := announcer(record.source, layer, ordinary, ended):
            advice = "that belongs in the model, so read Board.status"
            found.breach(line, "works out by itself that the game is won or lost", advice)


def announcer(source: Source, layer: str, ordinary: Step, ended: Step) -> Line | None:
    """Return the line of a layer that is most likely to have announced the end."""
    lines = [line for line in ended.lines if line.layer == layer]
    worded = {line.place for line, text in source.texts_in(layer) if ENDING.search(text)}
    with_the_words = [line for line in lines if line.place in worded]
    only_at_the_end = [line for line in lines if line not in ordinary.lines]
    suspects = with_the_words or only_at_the_end or lines[-1:]
    return suspects[0] if suspects else None
