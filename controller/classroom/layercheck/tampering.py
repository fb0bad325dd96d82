"""The scripts that put the game in a state that play cannot reach, to see who really decides."""

import dataclasses
import re
import sys
from collections.abc import Generator

from .limits import attempt
from .lines import VIEW
from .player import Player, Script
from .positions import FULL, IDLE, LOST, MANY, MIDDLE, NEARLY_WON, WON
from .replacing import replaced

PLANTED = 7_000_000
"""A number that no game shows by itself."""

HIGHEST = PLANTED + 5000


def hide_the_endings(player: Player) -> Script:
    """Show won and lost boards while `Board` says that play goes on."""
    model = sys.modules["model.board"]
    lies = {
        "status": model.Status.PLAYING,
        "stuck": False,
        "legal_moves": lambda board: list(model.Direction),
    }
    with replaced(model.Board, lies):
        for ordinary, ended in ((NEARLY_WON, WON), (FULL, LOST), (MANY, FULL)):
            player.put(ordinary)
            yield IDLE
            ordinary_step = player.recorder.step
            player.put(ended)
            yield IDLE
            player.record.endings.append((ordinary_step, player.recorder.step))


def plant_numbers(player: Player, live_keys: list[str]) -> Script:
    """Put a huge number in each variable that may hold a fact, and see if it is shown.

    A variable that only remembers the last frame is overwritten by the next two moves.
    """
    record = player.record
    facts = record.facts()
    in_observers = {line for step in record.steps for line in step.observer_lines}
    for old_variable, line in (record.stores() | facts).items():
        variable = player.recorder.stores.current(old_variable)
        if not variable or line in in_observers:
            continue
        value = variable.value()
        if type(value) is list and all(type(part) is int for part in value):
            raised = [part + PLANTED + 1 for part in value]
            variable.set([*raised, HIGHEST + 1, PLANTED])
        elif type(value) is int and variable in facts:
            variable.set(value + HIGHEST)
        else:
            continue
        on_show = yield from planted_numbers_on_show(player, live_keys)
        if on_show:
            record.kept_and_shown[variable] = line
        variable.set(value)
        yield "n"


def show_a_high_score(player: Player, live_keys: list[str]) -> Script:
    """Show the view scores that the match never had, and see if it keeps the highest."""
    record = player.record
    frame, game = player.recorder.frame, player.recorder.game

    def show_the_scores() -> None:
        for score in (1234, HIGHEST, PLANTED):
            board = dataclasses.replace(frame.board, score=score)
            game.view.show(dataclasses.replace(frame, board=board))

    if any(line.layer == VIEW for line in record.kept_and_shown.values()):
        return  # the variable that keeps it is already known
    error = attempt(show_the_scores)
    if error:
        return
    on_show = yield from planted_numbers_on_show(player, live_keys)
    if HIGHEST in on_show:
        lines = [line for line in player.recorder.step.lines if line.layer == VIEW]
        with_max = [line for line in lines if "max" in record.source.names_on(line)]
        record.score_keepers += (with_max or lines)[:1]


def planted_numbers_on_show(player: Player, live_keys: list[str]) -> Generator[str, None, set[int]]:
    """Make two moves, press the live keys, and return the planted numbers that still show.

    A mere log of numbers does not count. It is known by its last entry, `PLANTED` itself.
    """
    before = huge_numbers(player.recorder.step.shown)
    steps = []
    for key in ["Left", "Up", *live_keys]:
        player.put(MIDDLE)
        yield key
        steps.append(player.recorder.step)
    has_moved = any(call.name == "move" for step in steps[:2] for call in step.commands())
    shown = huge_numbers("\n".join(step.shown for step in steps[1:]))
    if not has_moved or PLANTED in shown:
        return set()
    return shown - before


def huge_numbers(text: str) -> set[int]:
    """Return the numbers in a text that are close to `PLANTED`.

    Examples:
        >>> huge_numbers("Best: 7,005,016. Seed: 1234567")
        {7005016}
    """
    without_commas = re.sub(r"(?<=\d),", "", text)
    numbers = map(int, re.findall(r"(?<![\d.])\d{7}(?!\d)", without_commas))
    return {number for number in numbers if abs(number - PLANTED) < 100_000}
