"""Only the controller says what a key means."""

import ast

from ..lines import CONTROLLER, MODEL, NO_LAYER, VIEW, Line
from ..pretend.desktop import ORDINARY_KEYS
from ..record import Call, Record, Step
from ..report import Findings
from ..source import Source
from ..variables import is_a
from .advice import IN_GAME

ORDINARY = {key.lower() for key in ORDINARY_KEYS}
"""The names that the handout's view gives to its keys."""


def the_model_knows_no_keys(record: Record, found: Findings) -> None:
    """Find a key that changes the game, and that the model looks up or has in a table."""
    in_the_model = {text: line for line, text in record.source.texts_in(MODEL)}
    elsewhere = [text for _, text in record.source.texts_in(CONTROLLER, VIEW, NO_LAYER)]
    names_of_keys = [text for text in elsewhere if len(text) <= 4 and " " not in text]  # or "wasd"
    for step in record.steps:
        if len(step.key) != 1 or not step.commands():
            continue
        what = f"decides what the key {step.key} means"
        calls = [call for call in step.calls if was_given(call, step.key)]
        is_acted_on = any(call.is_a_command or call.result for call in calls)
        is_named_elsewhere = any(step.key in text for text in names_of_keys)
        line = in_the_model.get(step.key)
        is_in_a_table = line and not line.function and not is_named_elsewhere
        look_ups = [call for call in calls if is_a(call.result, "Direction")]
        if line and (is_acted_on or is_in_a_table):
            found.breach(line, what, IN_GAME)
        elif look_ups:
            found.breach(look_ups[-1].end, what, IN_GAME)


def was_given(call: Call, key: str) -> bool:
    """Tell whether the model was given a key, by its name or as an `Event`."""
    return any(getattr(value, "key", value) == key for value in call.values)


def views_pass_keys_on(record: Record, found: Findings) -> None:
    """See that a key that changes the game reaches the controller once, under its own name."""
    steps = [step for step in record.steps if step.is_a_key and not step.ended]
    changing = {key for step in steps if step.commands() for key in step.heard}
    extras = {key for step in steps if len(step.heard) > 1 for key in step.heard}
    ticks = extras - ORDINARY  # a view may report a timer's ticks between the keys
    for step in steps:
        heard = [key for key in step.heard if key in changing]
        what = what_went_wrong(step, heard, changing, ticks)
        if what and (line := key_handler(record.source, step, is_doubled=len(heard) > 1)):
            found.breach(line, what, "only Game, in controller/game.py, says what a key means")


def what_went_wrong(step: Step, heard: list[str], changing: set[str], ticks: set[str]) -> str:
    """Say what a view did with a key, or return "" if it passed the key on.

    Args:
        step: The step of that key.
        heard: The keys that change the game, and that reached the controller in this step.
        changing: Every key that has changed the game.
        ticks: The events that come from a timer.
    """
    pressed = step.key.lower()
    is_renamed = heard and pressed not in step.heard and heard[0] not in ticks
    if is_renamed and not is_a_fair_name(pressed, heard[0]):
        return f"reports the key {step.key} as {heard[0]!r}"
    if pressed in changing and pressed not in heard:
        return f"holds back the key {step.key}"
    keys = [key for key in heard if key not in ticks]
    if pressed in heard and len(keys) > 1:
        return "makes up a key"
    return ""


def is_a_fair_name(key: str, name: str) -> bool:
    """Tell whether a view may report a key by a name. It may not use another key's.

    Examples:
        >>> is_a_fair_name("return", "enter"), is_a_fair_name("kp_left", "left")
        (True, True)
        >>> is_a_fair_name("w", "up"), is_a_fair_name("delete", "c")
        (False, False)
    """
    is_on_the_keypad = key.startswith("kp_")
    return len(key) > 1 and (is_on_the_keypad or name not in ORDINARY)


def key_handler(source: Source, step: Step, is_doubled: bool) -> Line | None:
    """Return the line of a view that is most likely to have mishandled a step's key."""
    ran = [line for line in reversed(step.lines) if line.layer == VIEW]
    naming_the_key = [line for line, text in source.texts_in(VIEW) if text == step.key]
    making_events = [line for line in ran if is_doubled and "Event" in source.names_on(line)]
    choosing = [line for line in ran if line.function == "next_event" and source.has(line, ast.If)]
    suspects = naming_the_key or making_events or choosing or ran
    return suspects[0] if suspects else None
