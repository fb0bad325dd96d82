"""Only the model changes the game, and it makes each change whole."""

import ast

from ..lines import CONTROLLER, VIEW
from ..record import Record, Step
from ..report import Findings
from .advice import IN_MATCH

ONLY_EVENTS = "a view only reports events, and that call belongs in controller/game.py"
TILE_MOVERS = {"slide", "merge", "rotate", "swipe", "place", "spawn"}


def only_the_model_changes_the_game(record: Record, found: Findings) -> None:
    """Find a change of the match by another layer's own line, or on a view's orders."""
    for line, what in record.changes:
        if line.layer == VIEW:
            advice = "only Match changes the game, and only Game makes the frames"
            found.breach(line, f"changes {what}", advice)
        else:  # a line of main.py that runs during the game does the controller's job
            found.breach(line._replace(layer=CONTROLLER), f"sets {what} itself", IN_MATCH)
    for call in record.calls():
        if call.caller.layer == VIEW and call.is_a_command:
            found.breach(call.caller, f"changes the game, by calling {call.name}()", ONLY_EVENTS)


def code_that_never_ran_leaves_the_match_alone(record: Record, found: Findings) -> None:
    """Read what is done with each variable that holds the match, as in a click's handler."""
    commands = {call.name for call in record.calls() if call.is_a_command}
    for line, node in record.source.nodes_in(VIEW, CONTROLLER):
        if not isinstance(node, ast.Attribute):
            continue
        owner = ast.unparse(node.value).removeprefix("self.")
        if (line.file, owner) not in record.match_holders:
            continue
        if isinstance(node.ctx, ast.Store) and node.attr in record.match_names:
            found.breach(line, f"sets match.{node.attr} itself", IN_MATCH)
        elif line.layer == VIEW and node.attr in commands:
            found.breach(line, f"changes the game, by calling {node.attr}()", ONLY_EVENTS)
        elif line.layer == VIEW:
            found.remark(line, "reads the match, which is allowed, though a Frame could carry that")


def the_controller_leaves_the_tiles_alone(record: Record, found: Findings) -> None:
    """Find a controller that looks at the tiles or moves them. It may pass them on to a frame."""
    advice = "that belongs in the model, as a method of Match or Board"
    for line in record.tile_readers:
        found.breach(line, "looks at the tiles", advice)
    for call in record.calls():
        moves_tiles = call.name in TILE_MOVERS and not call.is_on_the_match
        if call.caller.layer == CONTROLLER and moves_tiles:
            found.breach(call.caller, f"works out a board with {call.name}()", advice)


def one_call_makes_a_whole_change(record: Record, found: Findings) -> None:
    """Find a key that needs two calls, such as `move` and then `update_best`.

    Only the controller then knows the whole rule, and a bot that calls `move` would break it.
    """
    modes = record.modes()
    for step in record.steps:
        if changes_a_mode(step, modes):
            continue  # one key may close a question, and then do its usual work
        commands = [call for call in step.commands() if call.caller.layer == CONTROLLER]
        for call in commands:
            same_turn = [other for other in commands if other.turn == call.turn]
            others = [other.name for other in same_turn if other.name != call.name]
            is_a_follow_up = call.result is None and call.name not in ("move", "restart")
            if others and is_a_follow_up:
                advice = f"{others[0]}() should do all of it, in model/match.py"
                found.breach(call.caller, f"finishes {others[0]}() with {call.name}()", advice)


def changes_a_mode(step: Step, modes: set[str]) -> bool:
    """Tell whether the controller changed one of its modes, such as a pause, during a step."""
    for variable, line in step.stores.items():
        if variable.name in modes and line.layer == CONTROLLER:
            return True
    return False
