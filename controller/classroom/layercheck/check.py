"""The four tests, and the one run of the game that they share."""

from collections.abc import Callable
from functools import cache, partial
from pathlib import Path

from .lines import CONTROLLER, MODEL, VIEW, layer_of
from .player import Player
from .record import Record
from .report import Findings
from .rules import RULES
from .scratch import copy_of, hidden_from_coverage, project_folder
from .scripts import Explorer, try_closing, try_the_old_keys
from .source import Source
from .starts import run_main, run_without_main

CAP = 90
"""The highest mark for a game that crashes, or that has lost one of its keys."""

CAP_WITH_NO_FRAME = 70
"""The highest mark for a game that cannot show its first frame and wait for a key."""

MOST_SENTENCES = 4


def test_the_controller_holds_no_rule() -> None:
    """Fail if the controller does the work of the model or of a view."""
    fail_for(findings().against(CONTROLLER))


def test_the_model_shows_nothing() -> None:
    """Fail if the model does the work of a view or of the controller."""
    fail_for(findings().against(MODEL))


def test_no_view_changes_the_game() -> None:
    """Fail if a view does the work of the model or of the controller."""
    fail_for(findings().against(VIEW))


def test_the_game_still_plays(record_property: Callable[[str, object], None]) -> None:
    """Fail if the game crashes or has lost a key. This earns no points, but limits the mark."""
    record_property("cap_if_failed", CAP_WITH_NO_FRAME)  # this holds if the game hangs
    found = findings()
    if not found.fails_to_start:
        record_property("cap_if_failed", CAP)
    for sentence in [*found.faults, *found.remarks]:
        record_property("for_teacher", sentence)
    fail_for(found.faults)


def fail_for(sentences: list[str]) -> None:
    """Fail the test with the first few sentences, if there are any."""
    __tracebackhide__ = True  # pytest then shows the line of the test, not this one
    message = " ".join(sentences[:MOST_SENTENCES])
    if len(sentences) > MOST_SENTENCES:
        message += f" There are {len(sentences) - MOST_SENTENCES} more."
    if message:
        raise AssertionError(message)


@cache
def findings() -> Findings:
    """Check the project that is being tested, once for all four tests."""
    return check(project_folder())


def check(project: Path) -> Findings:
    """Play a copy of the game in a folder, and return what every rule finds."""
    found = Findings()
    with copy_of(project) as folder, hidden_from_coverage():
        record = Record(Source(folder))
        player = Player(record, found)
        play_everything(player)
        note_what_was_not_checked(player)
        for rule in RULES:
            try:
                rule(record, found)
            except Exception as error:  # a design that a rule cannot follow costs nothing
                found.give_up(error)
    return found


def play_everything(player: Player) -> None:
    """Play through main.py, and then with each view that main.py does not use."""
    record = player.record
    explorer = Explorer(player)
    player.in_the_window = True
    for script in (try_the_old_keys(player), try_closing(player), explorer.explore()):
        player.play(partial(run_main, record.source.folder), script)
        if player.failed_to_start:
            break
    player.found.fails_to_start = bool(player.found.faults) and not has_had_a_key(record)
    player.in_the_window = False
    for view in record.source.views():
        if view.name not in record.view_names:
            player.play(partial(run_without_main, player, view), explorer.explore())
            record.view_names.add(view.name)
    if not explorer.has_finished:
        player.play(partial(run_without_main, player), explorer.explore())


def note_what_was_not_checked(player: Player) -> None:
    """Find each layer that never ran, or has a file that cannot be read. It earns nothing."""
    source, found = player.record.source, player.found
    if not has_had_a_key(player.record):
        reason = found.faults[0] if found.faults else player.last_ending
        found.unchecked = dict.fromkeys([MODEL, VIEW, CONTROLLER], reason)
    elif found.fails_to_start:  # the other two have been played with no window
        found.unchecked[VIEW] = found.faults[0]
    for file in sorted(source.unreadable):
        found.unchecked.setdefault(layer_of(file), f"{file} has a syntax error.")


def has_had_a_key(record: Record) -> bool:
    """Tell whether any game has got as far as its first key."""
    return any(step.key for step in record.steps)
