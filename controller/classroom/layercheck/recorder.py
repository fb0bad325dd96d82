"""Follow one run of the game line by line, with `sys.settrace`, and write it in the record."""

import sys
from functools import cache
from types import FrameType
from typing import Any

from .hooks import skip_repeats, watch_assignments, watch_the_tiles
from .limits import Budget, Tracer
from .lines import CONTROLLER, MAIN, MODEL, OUTSIDE, VIEW, Line, layer_of
from .pretend.widgets import PretendWidget
from .record import Call, Record, Step
from .source import TILE_FILES
from .stores import StoreWatcher
from .variables import is_a, is_a_view, snapshot, variables_of

line_at = cache(Line)

WIDGETS = PretendWidget.__module__


class Recorder:
    """Writes a `Record`, while `on_call` is Python's tracer.

    Attributes:
        step: The step that is being recorded.
        stack: The project's lines that are running now, the innermost last.
        game: The controller, once it has been made.
        frame: The `Frame` that a view was last given.
        other_view: A view that the controller does not hold, but that is shown the frames too.
    """

    def __init__(self, record: Record) -> None:
        self.record = record
        self.source = record.source
        self.stores = StoreWatcher(record)
        self.stack: list[Line] = []
        self.game: Any = None
        self.frame: Any = None
        self.other_view: Any = None
        self._open_calls: list[Call] = []
        self._watched_match: object = None
        self.step = Step("")
        self.budget = Budget()
        self._state = self._read_state()

    def start_step(self, key: str) -> None:
        """Record what follows as the work of this key."""
        self.step = Step(key)
        self.record.steps.append(self.step)
        self.budget = Budget()
        self.forget_changes()

    def forget_changes(self) -> None:
        """Blame no line for what has happened to the match and the frame so far."""
        self._state = self._read_state()

    @property
    def match(self) -> Any:
        """The match that the controller holds, or None."""
        for value in variables_of(self.game).values():
            if is_a(value, "Match"):
                return value
        return None

    def is_running(self, function: str) -> bool:
        """Tell whether a function of this name has been called, and has not yet returned."""
        return any(line.function == function for line in self.stack)

    def on_call(self, frame: FrameType, event: str, argument: object) -> Tracer | None:
        """Note the start of a function. Python calls this for every one, in any file."""
        caller = self.stack[-1] if self.stack else OUTSIDE
        # Most calls are turtle's, and a module's name is quicker to read than a function's code.
        module = frame.f_globals.get("__name__")
        if module in ("turtle", WIDGETS):
            self.budget.count_a_turtle_call()
            if caller.layer != VIEW and is_drawing(frame):
                self.record.outputs.setdefault(caller, "draws")
            return None
        code = frame.f_code
        file = self.source.name_of(code.co_filename)
        if not file:
            return None
        self.budget.count_a_line()
        self.record.functions_run.add((file, code.co_name))
        if caller.layer == MODEL and code.co_name in self.source.calculations_in(file):
            return None
        self.source.used.add(file)
        layer = layer_of(file) or borrowed_layer(file, frame, caller)
        line = line_at(file, frame.f_lineno, layer, code.co_name)
        if layer != caller.layer:
            self._look_for_changes()
            self._cross(caller, line, arguments_of(frame))
        if line.function == "answer" and not self.is_running("answer"):
            self.step.heard += [value.key for value in arguments_of(frame) if is_a(value, "Event")]
        self.stack.append(line)
        return self._on_line

    def _on_line(self, frame: FrameType, event: str, result: object) -> Tracer:
        """Note the end of a line of the project. Python calls this before the next one starts."""
        last = self.stack[-1]
        if self.source.can_change(last):
            self.stores.look_for_stores(last, self.step)
            if last.layer != MODEL:
                self.budget.count_a_change()
                self._look_for_changes()
        if event == "line":
            self._start_line(line_at(last.file, frame.f_lineno, last.layer, last.function))
        elif event == "return":
            self._return(last, result)
        return self._on_line

    def _start_line(self, line: Line) -> None:
        self.stack[-1] = line
        self.budget.count_a_line()
        if line.layer == MODEL and line.file in TILE_FILES and not self.source.can_change(line):
            return  # most lines are these, which move the tiles
        self.step.lines.append(line)
        if self._open_calls and line.layer != MODEL:
            self.step.observer_lines.add(line)
        if line.layer == CONTROLLER and self.is_running("answer"):
            self.step.answer_lines.append(line)

    def _return(self, line: Line, result: object) -> None:
        leaves_its_layer = len(self.stack) == 1 or self.stack[-2].layer != line.layer
        if leaves_its_layer:
            self._look_for_changes()
        if leaves_its_layer and line.layer == MODEL:
            call = self._open_calls.pop()
            call.end, call.result = line, result
        self.stack.pop()

    def _cross(self, caller: Line, callee: Line, values: list[Any]) -> None:
        """Record a call from one layer to another."""
        owner = values[0] if values else None
        if callee.layer == MODEL:
            call = Call(self._decider(caller), callee.function, values, len(self.step.heard))
            self._open_calls.append(call)
            self.step.calls.append(call)
        elif callee.layer == CONTROLLER and is_a(owner, "Game") and owner is not self.game:
            self.game = owner
            board_class = sys.modules["model.board"].Board
            watch_the_tiles(board_class, self._is_in_the_controller, self._note_a_tile_reader)
            watch_assignments(sys.modules["model.match"].Match, self._note_an_assignment)
            skip_repeats("draw_box", self.record.boxes_drawn)
        elif callee.layer == VIEW and is_a_view(owner):
            if caller.layer in (MODEL, CONTROLLER) and not callee.function.startswith("_"):
                is_held = any(owner is value for value in variables_of(self.match).values())
                self.record.calls_to_views[caller, callee] = is_held
            self.record.view_names.add(type(owner).__name__)
            self.frame = next((value for value in values if is_a(value, "Frame")), self.frame)
            self.forget_changes()

    def _decider(self, caller: Line) -> Line:
        """Return the line that chose to call the model: the caller, or a view that went round it.

        A view goes round the controller if it calls any of its methods but `answer`.
        """
        if caller.layer == CONTROLLER:
            for line in reversed(self.stack):
                if line.layer == VIEW:
                    return line
                if line.function == "answer":
                    break
        return caller

    def _read_state(self) -> dict[tuple[str, str], object]:
        """Return a snapshot of each attribute of the match, and of the frame on show."""
        state = {}
        for owner, holder in (("match", self.match), ("frame", self.frame)):
            for name, value in variables_of(holder).items():
                state[owner, name] = snapshot(value)
        return state

    def _look_for_changes(self) -> None:
        """Give any change of the match or the frame to the line that has just run."""
        before = self._state
        self._state = self._read_state()
        match = self.match
        is_a_new_match = match is not self._watched_match
        self._watched_match = match
        if before == self._state or is_a_new_match or not self.stack:
            return
        layer = self.stack[-1].layer
        for (owner, name), value in self._state.items():
            if value == before.get((owner, name)):
                continue
            if owner == "match" and layer == MODEL:
                self._open_calls[-1].changed.add(name)
            elif owner == "match" or layer == VIEW:
                self._note_a_change(f"{owner}.{name}")

    def _note_a_change(self, what: str) -> None:
        """Record a change by the running line, unless that is the model, or main.py setting up."""
        is_setting_up = all(line.layer == MAIN for line in self.stack)
        if not is_setting_up and self.stack[-1].layer != MODEL:
            self.record.changes.append((self.stack[-1], what))

    def _note_an_assignment(self, name: str) -> None:
        self._note_a_change(f"match.{name}")

    def _is_in_the_controller(self) -> bool:
        return bool(self.stack) and self.stack[-1].layer == CONTROLLER

    def _note_a_tile_reader(self, path: str) -> None:
        if self.source.name_of(path) and self._is_in_the_controller():
            self.record.tile_readers.append(self.stack[-1])


def is_drawing(frame: FrameType) -> bool:
    """Tell whether a function is turtle's, or finds a widget's method such as `create_text`."""
    return frame.f_globals["__name__"] == "turtle" or frame.f_code.co_name == "__getattr__"


def borrowed_layer(file: str, frame: FrameType, caller: Line) -> str:
    """Return the layer of a function that is in no layer's folder. Most take their caller's."""
    owner = frame.f_locals.get("self")
    if is_a_view(owner):
        return VIEW
    if is_a(owner, "Game"):
        return CONTROLLER
    return MAIN if file == "main.py" and caller.layer != VIEW else caller.layer


def arguments_of(frame: FrameType) -> list[Any]:
    """Return the arguments of a function that has just started."""
    code = frame.f_code
    return [frame.f_locals.get(name) for name in code.co_varnames[: code.co_argcount]]
