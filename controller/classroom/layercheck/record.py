"""The record of all that the game did. The recorder and the scripts write it, and rules read it."""

import itertools
from dataclasses import dataclass, field
from typing import Any

from .lines import OUTSIDE, Line
from .source import Source
from .variables import Variable, is_a, snapshot

BOARD_READERS = {"size", "max_tile", "empty_cells", "status", "stuck", "swipe"}
"""What the handout's `Board` tells about itself."""


@dataclass
class Call:
    """A call of the model from another layer.

    Attributes:
        caller: The line that made it.
        name: The name of the function.
        values: Its arguments, with `self` first.
        turn: How many events the controller had been given in this step.
        end: The line at which it returned, or `OUTSIDE` if it never did.
        result: What it returned.
        changed: The names of the match's attributes that it changed.
    """

    caller: Line
    name: str
    values: list[Any]
    turn: int
    end: Line = OUTSIDE
    result: object = None
    changed: set[str] = field(default_factory=set)

    @property
    def is_on_the_match(self) -> bool:
        """True if it called a method of `Match`."""
        return bool(self.values) and is_a(self.values[0], "Match")

    @property
    def is_a_command(self) -> bool:
        """True if it changed the game, and was not just a property that keeps its answer."""
        if "board" in self.changed:
            return True
        return bool(self.changed) and (self.result is None or isinstance(self.result, bool))

    @property
    def is_a_question(self) -> bool:
        """True if the model gave a verdict, as `can_clear` does, and not just a number."""
        return self.name not in BOARD_READERS and type(self.result) is not int


@dataclass
class Step:
    """One key, and all that happened until the game waited for the next.

    Attributes:
        key: The key that was pressed, or "" for the start of the game.
        is_a_key: True if the key should reach `Game.answer`. A click need not, nor a key that
            nothing listens for, nor the reply to a question that the controller is asking.
        heard: The keys that reached `Game.answer`.
        lines: The lines that ran, in order, apart from those that move the tiles.
        answer_lines: The controller's lines that ran during `Game.answer`.
        observer_lines: The lines that ran in an observer, which the model had called.
        calls: Each call of the model.
        stores: For each variable that changed, the line that changed it.
        game_changed: True if the match is not as it was after the step before.
        shown: All the text that is on show afterwards.
        colours: What the window and the web page are painted in.
        frame_fields: The last frame's fields, but for the board.
        skipped: The call that this key has made before, if it made none this time.
        accepted_by: The layer that then made that change: a new `Game`, or else the match itself.
        ended: True if the game stopped.
    """

    key: str
    is_a_key: bool = False
    heard: list[str] = field(default_factory=list)
    lines: list[Line] = field(default_factory=list)
    answer_lines: list[Line] = field(default_factory=list)
    observer_lines: set[Line] = field(default_factory=set)
    calls: list[Call] = field(default_factory=list)
    stores: dict[Variable, Line] = field(default_factory=dict)
    game_changed: bool = False
    shown: str = ""
    colours: set[str] = field(default_factory=set)
    frame_fields: dict[str, object] = field(default_factory=dict)
    skipped: Call | None = None
    accepted_by: str | None = None
    ended: bool = False

    def commands(self) -> list[Call]:
        """Return the calls that changed the game."""
        return [call for call in self.calls if call.is_a_command]

    def answers(self) -> set[tuple[str, str]]:
        """Return what the model said through methods that the handout's `Board` lacks."""
        calls = [call for call in self.calls if call.name not in BOARD_READERS]
        calls = [call for call in calls if not is_a(call.result, "Board")]
        return {(call.name, repr(snapshot(call.result))) for call in calls}


@dataclass
class Record:
    """All that the rules need to know.

    Attributes:
        source: The project's source.
        steps: Every step, of every game.
        changes: Each line outside the model that changed the match or a frame, and what it changed.
        outputs: Each line that printed, read input or used turtle, and the first that it did.
        calls_to_views: Each line of the model or the controller that called a view, with its
            target, and whether the match holds that view in an attribute of its own.
        tile_readers: The controller's lines that looked inside `Board.matrix`.
        kept_and_shown: Each variable from which a number reaches the player, and its line.
        score_keepers: A line of each view that keeps the highest score in some other way.
        endings: Pairs of steps, on an ordinary board and on one where the game has ended.
        functions_run: The file and the name of each function that has been called.
        match_names: The names of the match's attributes.
        match_holders: The file and the name of each attribute or global that holds the match.
        view_names: The names of the views' classes that have been played with.
        boxes_drawn: The arguments of each call of `Renderer.draw_box`, which need not run again.
    """

    source: Source
    steps: list[Step] = field(default_factory=list)
    changes: list[tuple[Line, str]] = field(default_factory=list)
    outputs: dict[Line, str] = field(default_factory=dict)
    calls_to_views: dict[tuple[Line, Line], bool] = field(default_factory=dict)
    tile_readers: list[Line] = field(default_factory=list)
    kept_and_shown: dict[Variable, Line] = field(default_factory=dict)
    score_keepers: list[Line] = field(default_factory=list)
    endings: list[tuple[Step, Step]] = field(default_factory=list)
    functions_run: set[tuple[str, str]] = field(default_factory=set)
    match_names: set[str] = field(default_factory=set)
    match_holders: set[tuple[str, str]] = field(default_factory=set)
    view_names: set[str] = field(default_factory=lambda: {"View", "Renderer"})
    boxes_drawn: set[str] = field(default_factory=set)

    def calls(self) -> list[Call]:
        """Return every call of the model that has returned."""
        return [call for step in self.steps for call in step.calls if call.end is not OUTSIDE]

    def stores(self) -> dict[Variable, Line]:
        """Return every variable that has changed, with the last line that changed it."""
        stores: dict[Variable, Line] = {}
        for step in self.steps:
            stores.update(step.stores)
        return stores

    def facts(self) -> dict[Variable, Line]:
        """Return each variable that changes when the game does, and at no other time."""
        with_the_game: dict[Variable, Line] = {}
        at_other_times: set[Variable] = set()
        for earlier, step in itertools.pairwise(self.steps):
            if step.game_changed:
                with_the_game = step.stores | with_the_game
            elif not earlier.game_changed:
                at_other_times.update(step.stores)
        facts = {}
        for variable, line in with_the_game.items():
            if variable not in at_other_times and not isinstance(variable.value(), str):
                facts[variable] = line
        return facts

    def modes(self) -> set[str]:
        """Return the names of the other variables that change, such as a pause or a question."""
        others = self.stores().keys() - self.facts().keys()
        return {variable.name for variable in others} - {"status"}
