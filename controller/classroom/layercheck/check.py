"""The four tests, and the one run of the game that they share."""

from collections.abc import Callable
from functools import cache, partial
from pathlib import Path

from .lines import CONTROLLER, MODEL, VIEW
from .player import Player
from .record import Record
from .report import Findings
from .rules import RULES
from .scratch import copy_of, project_folder
from .scripts import Explorer, try_closing, try_the_old_keys
from .source import CORE, Source
from .starts import run_main, run_without_main

CAP = 90
"""The highest mark for a game that crashes, or that has lost one of its keys."""

MOST_SENTENCES = 4


def test_the_controller_holds_no_rule() -> None:
    """Fail if the controller does the work of the model or of a view."""
    fail_for(findings().breaches_in(CONTROLLER))


def test_the_model_shows_nothing() -> None:
    """Fail if the model does the work of a view or of the controller."""
    fail_for(findings().breaches_in(MODEL))


def test_no_view_changes_the_game() -> None:
    """Fail if a view does the work of the model or of the controller."""
    fail_for(findings().breaches_in(VIEW))


def test_the_game_still_plays(record_property: Callable[[str, object], None]) -> None:
    """Fail if the game crashes or has lost a key. This earns no points, but limits the mark."""
    record_property("cap_if_failed", CAP)
    found = findings()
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
    with copy_of(project) as folder:
        record = Record(Source(folder))
        play_everything(Player(record, found))
        for file in sorted(CORE):
            if not record.source.lines_of(file):
                found.remarks.append(f"{file} cannot be read, so its layer was not checked.")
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
    player.in_the_window = False
    for view in record.source.views():
        if view.name not in record.view_names:
            player.play(partial(run_without_main, player, view), explorer.explore())
            record.view_names.add(view.name)
    if not explorer.has_finished:
        player.play(partial(run_without_main, player), explorer.explore())
