"""Only the match keeps the facts of a game, such as a count, a best score or old boards."""

from collections import deque

from ..lines import CONTROLLER, MODEL
from ..record import Record
from ..report import Findings
from ..variables import is_a
from .advice import IN_A_FRAME, IN_MATCH

IN_INIT = "make it an attribute of the match, with a new value in Match.__init__"


def only_the_match_keeps_facts(record: Record, found: Findings) -> None:
    """Find a variable outside the match that follows the game, and whose value is shown."""
    for line in record.score_keepers:
        found.breach(line, "keeps the highest score from earlier frames", IN_A_FRAME)
    for variable, line in [*record.kept_and_shown.items(), *record.facts().items()]:
        name, value = variable.name, variable.value()
        is_shown = variable in record.kept_and_shown
        is_a_list = is_a_list_of_facts(value)
        has_boards = is_a_list and any(is_a(part, "Board") for part in value)
        if line.layer == MODEL and (is_shown or is_a_list):
            found.breach(line, f"keeps `{name}` where every match shares it", IN_INIT)
        elif is_shown:
            found.breach(line, f"keeps a fact of the game in `{name}`", IN_A_FRAME)
        elif has_boards and line.layer == CONTROLLER:
            found.breach(line, f"keeps old boards in `{name}`", IN_MATCH)
        elif is_a_list or type(value) is int or is_a(value, "Board"):
            found.remark(line, f"remembers `{name}`, which changes with the game")


def is_a_list_of_facts(value: object) -> bool:
    """Tell whether a value is a list, and no mere log of messages."""
    return isinstance(value, (list, deque)) and not any(type(part) is str for part in value)
