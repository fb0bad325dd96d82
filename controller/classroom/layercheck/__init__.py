"""Check that a game keeps its layers apart, and that it still plays.

Students: you need not read this to do the tasks. README.md lists the rules that it checks.
Teachers: it knows nothing of any one feature. Copy it into a suite as `test_layers.py`.

It runs a copy of `main.py` in a pretend window, presses every key, and records what the code of
each layer does. A *breach* is something that is certainly in the wrong layer, and fails a test.
What is only suspicious becomes a *remark* for the teacher, and costs nothing.

The parts are: 1 the tests, 2 the rules, 3 reading the code, 4 recording the game as it runs,
5 playing it, and 6 a stand-in for tkinter.
"""

import ast
import dataclasses
import importlib
import io
import itertools
import os
import random
import re
import runpy
import shutil
import string
import sys
import time
import traceback
from collections import Counter, defaultdict, deque
from contextlib import ExitStack, contextmanager, nullcontext, suppress
from enum import Enum
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from types import CellType, FunctionType, ModuleType, SimpleNamespace
from typing import NamedTuple
from unittest.mock import MagicMock, patch

POINTS = 1
"""The weight of this file among the files of a teacher's suite."""

CAP = 90
"""The highest mark for a game that crashes, or that has lost one of its keys."""

MODEL, VIEW, CONTROLLER, MAIN = "model", "view", "controller", "main"


# Part 1: the tests.


def test_the_controller_holds_no_rule():
    fail_for(in_the_controller())


def test_the_model_shows_nothing():
    fail_for(in_the_model())


def test_no_view_changes_the_game():
    fail_for(in_the_view())


def test_the_game_still_plays(record_property):
    record_property("cap_if_failed", CAP)  # so this test earns no points, but limits the mark
    for sentence in [*findings().faults, *findings().remarks]:
        record_property("for_teacher", sentence)
    fail_for(findings().faults)


def in_the_controller():
    """Return a sentence for each breach in the controller."""
    return findings().breaches_in(CONTROLLER)


def in_the_model():
    """Return a sentence for each breach in the model."""
    return findings().breaches_in(MODEL)


def in_the_view():
    """Return a sentence for each breach in a view."""
    return findings().breaches_in(VIEW)


def fail_for(sentences):
    __tracebackhide__ = True  # pytest then shows the line of the test, not this one
    if sentences:
        more = f" There are {len(sentences) - 4} more." if len(sentences) > 4 else ""
        raise AssertionError(" ".join(sentences[:4]) + more)


@cache
def findings():
    """Play the game once for all the tests, and return what every rule finds."""
    found = Findings()
    with copy_of_the_project() as folder:
        player = Player(Recorder(Code(folder), found))
        player.play_everything()
        for rule in RULES:
            try:
                rule(player.recorder, found)
            except Exception as error:  # a design that this file cannot follow costs nothing
                found.give_up(error)
    return found


class Findings:
    """What the check has found.

    Attributes:
        faults: The crashes, and the keys that no longer work.
        remarks: What a teacher may want to look at.
    """

    def __init__(self):
        self._breaches, self.faults, self.remarks = {}, [], []

    def breach(self, line, what, advice):
        """Note a breach by the layer of a `Line`. Each line is accused only once."""
        self._breaches.setdefault((line.layer, str(line)), f"{line}, {what}: {advice}.")

    def breaches_in(self, layer):
        return [sentence for (where, _), sentence in self._breaches.items() if where == layer]

    def give_up(self, error):
        self.remarks.append(f"The layers were only partly checked, because of {error!r}.")

    def fault(self, sentence):
        if sentence not in self.faults:
            self.faults.append(sentence)

    def remark(self, line, what):
        if (line.layer, str(line)) not in self._breaches and f"{line}, {what}." not in self.remarks:
            self.remarks.append(f"{line}, {what}.")


# Part 2: the rules. Each reads a `Recorder`, and adds to the `Findings`.

IN_MATCH = "that belongs in Match, in model/match.py"
IN_A_VIEW = "that belongs in a view, such as view/renderer.py"
IN_GAME = "that belongs in Game, in controller/game.py"
ONLY_EVENTS = "a view only reports events, and that call belongs in controller/game.py"
IN_A_FRAME = "keep that in Match, and let Frame carry it to the view"

FORBIDDEN_IMPORTS = {
    MODEL: (
        r"view|controller|main|turtle|tkinter|html",
        "a model must work without the other layers, so move what needs it out of the model",
    ),
    VIEW: (r"model\.match|controller|main", "a view needs only the Frame that it is shown"),
    CONTROLLER: (r"turtle|tkinter", f"drawing is not its job, and {IN_A_VIEW}"),
}
HTML = re.compile(r"</[a-z]+\d?>|<(table|td)\b|<(html|body|tr|div|span|h\d|p|br)\b[^<>]*>", re.I)
DRAWING = re.compile(r"(draw|write|show|render|paint|display)(_|$)")
NEWS = re.compile(r"^on_?|update|notif|change|refresh|handle|observe|event|ed$")
"""Matches the usual names of an observer's method, such as `update` and `score_changed`."""

ENDING = re.compile(
    r"\b(?:won|win|wins|winner|victory|lost|lose|game over|no moves|no more)\b", re.I
)


def layers_import_only_what_they_may(recorder, found):
    """Read the imports, including those inside a function that never ran."""
    for line, node in recorder.code.nodes_in(MODEL, VIEW, CONTROLLER):
        forbidden, advice = FORBIDDEN_IMPORTS[line.layer]
        for module in imported_by(node):
            if re.match(rf"({forbidden})\b", module):
                found.breach(line, f"imports {module}", advice)


def only_views_use_the_terminal(recorder, found):
    """Find printing and drawing as it happens. In the model, a `print` need not even run."""
    for line, node in recorder.code.nodes_in(MODEL):
        if name := terminal_use(node):
            found.breach(line, f"uses {name}", IN_A_VIEW)
    for line, what in recorder.outputs:
        if line.layer in (MODEL, CONTROLLER):
            found.breach(line, what, IN_A_VIEW)


def only_views_choose_how_things_look(recorder, found):
    """Find HTML and colours in the model or the controller."""
    in_views = {text for _, text in recorder.code.texts_in(VIEW)}
    painted = {colour for step in recorder.steps for colour in step.colours} - in_views
    texts = recorder.code.texts_in(MODEL, CONTROLLER)
    texts += [(call.end, call.result) for call in recorder.calls() if type(call.result) is str]
    pages = {line.file: line for line, text in reversed(texts) if HTML.search(text)}
    for line in pages.values():
        found.breach(line, "lays out a web page", "that belongs in the view that writes the page")
    for line, text in texts:
        is_a_colour = COLOURS.fullmatch(text.lower().replace(" ", ""))
        if is_a_colour and (text in painted or re.fullmatch(r"#\w{6}", text)):
            found.breach(line, f"chooses the colour {text!r}", IN_A_VIEW)


def only_frames_are_drawn(recorder, found):
    """A model may call an observer, but neither it nor the controller tells a view how to draw."""
    for (caller, callee), is_held in recorder.calls_to_views.items():
        name = callee.function
        if caller.layer == CONTROLLER:
            is_drawing = re.fullmatch(r"write|draw_(box|tile|matrix)", name)
        else:
            is_drawing = DRAWING.match(name) or (is_held and not NEWS.search(name))
        if is_drawing and name in recorder.code.names_on(caller):  # so it is no mere callback
            advice = "put the fact in the Frame, and draw it in the view's show method"
            found.breach(caller, f"draws, by calling the view's {name}()", advice)
        elif name not in ("show", "next_event", "close"):
            found.remark(caller, f"calls {name}() in {callee.file}, without a Frame")


def only_the_model_changes_the_game(recorder, found):
    """Find a change of the match by another layer's own line, or on a view's orders."""
    for line, what in recorder.changes:
        if line.layer == VIEW:
            advice = "only Match changes the game, and only Game makes the frames"
            found.breach(line, f"changes {what}", advice)
        else:
            found.breach(line._replace(layer=CONTROLLER), f"sets {what} itself", IN_MATCH)
    for call in recorder.calls():
        if call.caller.layer == VIEW and call.is_a_command:
            found.breach(call.caller, f"changes the game, by calling {call.name}()", ONLY_EVENTS)


def code_that_never_ran_leaves_the_match_alone(recorder, found):
    """Read what is done with each variable that holds the match, as in a click's handler."""
    commands = {call.name for call in recorder.calls() if call.is_a_command}
    for line, node in recorder.code.nodes_in(VIEW, CONTROLLER):
        owner = ast.unparse(node.value) if isinstance(node, ast.Attribute) else ""
        if (line.file, owner.removeprefix("self.")) in recorder.match_holders:
            if isinstance(node.ctx, ast.Store) and node.attr in recorder.match_names:
                found.breach(line, f"sets match.{node.attr} itself", IN_MATCH)
            elif line.layer == VIEW and node.attr in commands:
                found.breach(line, f"changes the game, by calling {node.attr}()", ONLY_EVENTS)


def the_controller_leaves_the_tiles_alone(recorder, found):
    """The controller may pass the tiles on to a frame, but not look at them or move them."""
    advice = "that belongs in the model, as a method of Match or Board"
    for line in recorder.tile_readers:
        found.breach(line, "looks at the tiles", advice)
    for call in recorder.calls():
        is_a_move = call.name in ("slide", "merge", "rotate", "swipe", "place", "spawn")
        if call.caller.layer == CONTROLLER and is_a_move and not call.is_on_the_match:
            found.breach(call.caller, f"works out a board with {call.name}()", advice)


def one_call_makes_a_whole_change(recorder, found):
    """If a key needs `move` and then `update_best`, only the controller knows the whole rule."""
    modes = recorder.modes()
    for step in recorder.steps:
        if any(s.name in modes and line.layer == CONTROLLER for s, line in step.stores.items()):
            continue  # one key may close a question, and then do its usual work
        commands = [c for c in step.calls if c.caller.layer == CONTROLLER and c.is_a_command]
        for call in commands:
            others = [c.name for c in commands if c.turn == call.turn and c.name != call.name]
            if others and call.result is None and call.name not in ("move", "restart"):
                advice = f"{others[0]}() should do all of it, in model/match.py"
                found.breach(call.caller, f"finishes {others[0]}() with {call.name}()", advice)


def only_the_match_refuses(recorder, found):
    """Look at each time that the controller did not make the call that a key usually makes."""
    facts = recorder.facts()
    own = {slot.name for slot, line in facts.items() if line.layer == CONTROLLER}
    own -= recorder.match_names  # a read of such a name may be the match's
    modes = recorder.modes()
    for step in recorder.steps:
        lines = list(step.answer_lines) if step.skipped else []
        while lines and not recorder.code.has(lines[-1], ast.If, ast.IfExp, ast.BoolOp):
            lines.pop()  # so that the last line is the one that decided
        names = {name for line in lines for name in recorder.code.names_on(line, ast.Load)}
        if lines and not recorder.code.names_on(lines[-1]) & modes:
            judge_refusal(recorder, found, step, lines[-1], names, own)


def judge_refusal(recorder, found, step, line, names, own):
    """Judge one refusal, given the names that were read and the controller's `own` facts."""
    refuses = f"refuses the key {step.heard[0]}"
    limits = [n.value for n in recorder.code.nodes_on(line) if isinstance(n, ast.Constant)]
    asked = any(call.is_a_question and call.caller in step.answer_lines for call in step.calls)
    afterwards = step.answer_lines[step.answer_lines.index(line) :]
    remembers = any(  # as a question such as "Are you sure?" does
        recorder.code.names_on(later, ast.Store, ast.Attribute) or later in step.stores.values()
        for later in afterwards
    )
    is_a_mode = step.accepted_by == CONTROLLER or remembers
    if used := sorted(names & own):
        found.breach(line, f"{refuses} because of its own `{used[0]}`", IN_MATCH)
    elif names & {"empty_cells", "max_tile"}:
        found.breach(line, f"{refuses} because of the tiles", IN_MATCH)
    elif asked or is_a_mode:
        return
    elif step.accepted_by == MODEL:
        found.breach(line, f"{refuses}, though {step.skipped.name}() would accept it", IN_MATCH)
    elif any(type(limit) is int and limit > 1 for limit in limits):
        found.breach(line, f"{refuses} by a limit of its own", IN_MATCH)
    else:
        found.remark(line, f"{refuses}, which repeats a rule of the match")


def only_the_match_keeps_facts(recorder, found):
    """Find a variable outside the match that follows the game, and whose value is shown."""
    for line in recorder.score_keepers:
        found.breach(line, "keeps the highest score from earlier frames", IN_A_FRAME)
    for slot, line in [*recorder.kept_and_shown.items(), *recorder.facts().items()]:
        is_shown, value = slot in recorder.kept_and_shown, slot.value()
        is_a_list = isinstance(value, (list, deque)) and str not in map(type, value)
        has_boards = is_a_list and any(is_a(part, "Board") for part in value)
        if line.layer == MODEL and (is_shown or is_a_list):
            advice = "make it an attribute of the match, with a new value in Match.__init__"
            found.breach(line, f"keeps `{slot.name}` where every match shares it", advice)
        elif is_shown:
            found.breach(line, f"keeps a fact of the game in `{slot.name}`", IN_A_FRAME)
        elif has_boards and line.layer == CONTROLLER:
            found.breach(line, f"keeps old boards in `{slot.name}`", IN_MATCH)
        elif is_a_list or type(value) is int or is_a(value, "Board"):
            found.remark(line, f"remembers `{slot.name}`, which changes with the game")


def only_the_model_ends_the_game(recorder, found):
    """See who announces a win or a loss while the model is made to say that play goes on."""
    for ordinary, ended in recorder.endings:
        words = set(ENDING.findall(ended.shown)) - set(ENDING.findall(ordinary.shown))
        if not words or ended.answers() - ordinary.answers():  # the model said so in another way
            continue
        layer = VIEW if ended.frame_fields == ordinary.frame_fields else CONTROLLER
        lines = [line for line in ended.lines if line.layer == layer]
        worded = {line.place for line, text in recorder.code.texts_in(layer) if ENDING.search(text)}
        suspects = [line for line in lines if line.place in worded]
        suspects += [line for line in lines if line not in ordinary.lines] + lines[-1:]
        for line in suspects[:1]:
            advice = "that belongs in the model, so read Board.status"
            found.breach(line, "works out by itself that the game is won or lost", advice)


def the_model_chooses_no_words(recorder, found):
    """Find words that are on show, and are written in the model but in no other layer."""
    shown = "\n".join({step.shown for step in recorder.steps}).lower()
    statuses = {step.frame_fields.get("status") for step in recorder.steps}
    others = recorder.code.texts_in(VIEW, CONTROLLER, None)
    elsewhere = "\n".join(text for _, text in others).lower()
    for line, text in recorder.code.texts_in(MODEL):
        if line.function and (line.file, line.function) not in recorder.functions_run:
            continue
        for piece in re.split(r"\{[^{}]*\}|%[sd]", text):
            words = piece.strip().lower()
            is_a_phrase = " " in words or re.fullmatch(r"[A-Z][a-z]+[ ,:.!]+", piece)
            is_wording = re.search("[a-z]{3}", words) and (is_a_phrase or piece in statuses)
            if is_wording and words in shown and words not in elsewhere:
                advice = "return a fact, and word it in controller/game.py or in a view"
                found.breach(line, f"chooses the words {piece.strip()!r}", advice)


def the_model_knows_no_keys(recorder, found):
    """Find a key that changes the game, and that the model looks up or has in a table."""
    code = recorder.code
    in_the_model = {text: line for line, text in code.texts_in(MODEL)}
    words = [text for _, text in code.texts_in(CONTROLLER, VIEW, None) if " " not in text]
    for step in recorder.steps:
        if len(step.key) != 1 or not step.commands():
            continue
        line = in_the_model.get(step.key)
        given = [c for c in step.calls if step.key in [getattr(v, "key", v) for v in c.values]]
        lines = [call.end for call in given if is_a(call.result, "Direction")]
        is_acted_on = any(call.is_a_command or call.result for call in given)
        is_named_elsewhere = any(step.key in word for word in words if len(word) <= 4)
        if line and (is_acted_on or (line.function == "" and not is_named_elsewhere)):
            lines.append(line)
        for line in lines[-1:]:
            found.breach(line, f"decides what the key {step.key} means", IN_GAME)


def views_pass_keys_on(recorder, found):
    """A key that changes the game must reach the controller once, under its own name."""
    steps = [step for step in recorder.steps if step.is_a_key and not step.ended]
    used = {key for step in steps if step.commands() for key in step.heard}
    ticks = {key for step in steps if len(step.heard) > 1 for key in step.heard}  # of a clock
    ordinary = {key.lower() for key in ORDINARY_KEYS}
    ticks -= ordinary
    for step in steps:
        pressed, heard = step.key.lower(), [key for key in step.heard if key in used]
        # A key with a long name, such as Return, may be given a plainer one, but not another key's.
        is_renamed = heard and pressed not in step.heard and heard[0] not in ticks
        if is_renamed and (len(pressed) == 1 or (heard[0] in ordinary and "kp_" not in pressed)):
            what = f"reports the key {step.key} as {heard[0]!r}"
        elif pressed in used and pressed not in heard:
            what = f"holds back the key {step.key}"
        elif pressed in heard and len([key for key in heard if key not in ticks]) > 1:
            what = "makes up a key"
        else:
            continue
        code = recorder.code
        ran = [line for line in reversed(step.lines) if line.layer == VIEW]
        lines = [line for line, text in code.texts_in(VIEW) if text == step.key]
        lines += [line for line in ran if "Event" in code.names_on(line) and len(heard) > 1]
        lines += [line for line in ran if line.function == "next_event" and code.has(line, ast.If)]
        for line in [*lines, *ran][:1]:
            found.breach(line, what, "only Game, in controller/game.py, says what a key means")


RULES = [
    only_the_model_changes_the_game,
    code_that_never_ran_leaves_the_match_alone,
    the_controller_leaves_the_tiles_alone,
    one_call_makes_a_whole_change,
    only_the_match_refuses,
    only_the_match_keeps_facts,
    only_the_model_ends_the_game,
    only_views_use_the_terminal,
    only_frames_are_drawn,
    only_views_choose_how_things_look,
    the_model_chooses_no_words,
    the_model_knows_no_keys,
    views_pass_keys_on,
    layers_import_only_what_they_may,
]


# Part 3: reading the code.

CORE = ["utils.py", "model/board.py", "model/rules.py", "model/match.py"]
CORE += ["view/frame.py", "view/renderer.py", "controller/game.py"]

TILE_FILES = CORE[:2]

SHARING = (ast.Global, ast.Nonlocal)
CHANGING_FUNCTIONS = {"append", "appendleft", "extend", "insert", "remove", "pop", "popleft"}
CHANGING_FUNCTIONS |= {"clear", "add", "discard", "update", "sort", "setattr", "__setattr__"}


class Line(NamedTuple):
    """A line of the project, with the layer for which it runs and the function that holds it."""

    file: str
    number: int
    layer: str
    function: str = ""

    def __str__(self):
        return f"{self.file}, line {self.number}"

    @property
    def place(self):
        return self.file, self.number


OUTSIDE = Line("", 0, MAIN)
"""What calls the project's first line."""

line_at = cache(Line)


@cache
def layer_of(file):
    """Return the layer of a file by its folder, or None if it is in no layer's folder."""
    folder = MODEL if file == "utils.py" else file.partition("/")[0]
    return folder if folder in (MODEL, VIEW, CONTROLLER) else None


class Code:
    """The project's source.

    Attributes:
        folder: Where it is.
        used: The files that the game uses. A file that nothing imports is not judged.
        globals: The names that each file declares as `global` or `nonlocal`.
    """

    def __init__(self, folder):
        self.folder = folder
        self.used, self.globals = set(CORE), defaultdict(set)
        self.name_of, self.lines_of = cache(self._name_of), cache(self._lines_of)
        self.can_change, self.words_on = cache(self._can_change), cache(self._words_on)

    def _name_of(self, path):
        """Return a file's name in the project, or "" if it is no part of the project."""
        inside = Path(path).is_relative_to(self.folder)
        return Path(path).relative_to(self.folder).as_posix() if inside else ""

    def _lines_of(self, file):
        """Return a file's syntax nodes by line number. A syntax error leaves none."""
        lines = defaultdict(list)
        with suppress(SyntaxError, ValueError, OSError):
            for node in nodes_that_count(ast.parse((self.folder / file).read_bytes()), file):
                lines[getattr(node, "lineno", 0)].append(node)
                self.globals[file].update(node.names if isinstance(node, SHARING) else [])
        return dict(lines)

    def _can_change(self, line):
        """Tell whether a line may change an object or a global, as `append` and `+=` can."""
        parts = [n for n in self.nodes_on(line) if isinstance(n, (ast.Attribute, ast.Subscript))]
        assigns = any(not isinstance(node.ctx, ast.Load) for node in parts)
        names = self.names_on(line)
        return assigns or bool(names & CHANGING_FUNCTIONS or names & self.globals[line.file])

    def _words_on(self, line):
        """Return the names on a line, and the strings, which may be keys of a dictionary."""
        constants = [node for node in self.nodes_on(line) if isinstance(node, ast.Constant)]
        return self.names_on(line) | {node.value for node in constants}

    def nodes_on(self, line):
        return self.lines_of(line.file).get(line.number, [])

    def has(self, line, *kinds):
        return any(isinstance(node, kinds) for node in self.nodes_on(line))

    def names_on(self, line, use=ast.expr_context, kinds=(ast.Name, ast.Attribute)):
        """Return the variables and attributes that a line names, or only loads or stores."""
        nodes = [n for n in self.nodes_on(line) if isinstance(n, kinds)]
        return {getattr(n, "id", None) or n.attr for n in nodes if isinstance(n.ctx, use)}

    def nodes_in(self, *layers):
        """Yield every node of some layers, with its `Line`."""
        for file in sorted(self.used):
            if layer_of(file) in layers:
                for number, nodes in sorted(self.lines_of(file).items()):
                    yield from ((Line(file, number, layer_of(file), n.holder), n) for n in nodes)

    def texts_in(self, *layers):
        """Return every string that is written in some layers, with its `Line`."""
        constants = [pair for pair in self.nodes_in(*layers) if isinstance(pair[1], ast.Constant)]
        return [(line, node.value) for line, node in constants if isinstance(node.value, str)]

    def views(self):
        """Yield the module and the name of each class in `view/` that has a `show` method."""
        for path in sorted(self.folder.glob("view/*.py")):
            nodes = itertools.chain(*self.lines_of(f"view/{path.name}").values())
            for node in nodes if path.stem.isidentifier() else []:
                methods = node.body if isinstance(node, ast.ClassDef) else []
                if any(getattr(method, "name", "") == "show" for method in methods):
                    yield f"view.{path.stem}", node.name


def nodes_that_count(node, file, function=""):
    """Yield the nodes under `node` that are judged. Each is told the function that holds it."""
    for child in ast.iter_child_nodes(node):
        if not may_say_anything(child, file):
            child.holder = function
            yield child
            is_a_function = isinstance(child, ast.FunctionDef)
            yield from nodes_that_count(child, file, child.name if is_a_function else function)


def may_say_anything(node, file):
    """Tell whether a statement is one whose words never reach the player."""
    if isinstance(node, ast.If):  # it does not run in the game
        return bool(re.search("__name__ ==|TYPE_CHECKING", ast.unparse(node.test)))
    if isinstance(node, ast.Expr):  # a docstring, or an entry in a log
        method = getattr(getattr(node.value, "func", None), "attr", "")
        return isinstance(node.value, ast.Constant) or method in ("debug", "info", "warning")
    # The handout's own values have words in their errors, and Rules describes itself.
    if isinstance(node, ast.FunctionDef):
        return file == "model/rules.py" and node.name == "__str__"
    return isinstance(node, ast.Raise) and file in (*TILE_FILES, "model/rules.py")


def imported_by(node):
    """Return the modules that a node may import."""
    if isinstance(node, ast.Import):
        return [alias.name for alias in node.names]
    if isinstance(node, ast.ImportFrom) and node.level == 0:
        return [node.module, *(f"{node.module}.{alias.name}" for alias in node.names)]
    if isinstance(node, ast.Call) and re.search("import(_module|__)$", ast.unparse(node.func)):
        return [str(name.value) for name in node.args[:1] if isinstance(name, ast.Constant)]
    return []


def terminal_use(node):
    """Return what a node uses to print or to read input, if anything."""
    if isinstance(node, ast.Attribute) and re.fullmatch("_*std(in|out)_*", node.attr):
        return ast.unparse(node)
    if not isinstance(node, ast.Call):
        return ""
    name = ast.unparse(node.func)
    files = [ast.unparse(option.value) for option in node.keywords if option.arg == "file"]
    talks = re.fullmatch(r"print|input|(pprint\.)?pprint|(sys\.)?std(out|err)\.write", name)
    return f"{name}()" if talks and all(re.search("std(out|err)$", file) for file in files) else ""


# Part 4: recording the game as it runs.

MOST_LINES = 200_000
"""The most lines of the project that one key may run. A whole script stops there too."""

BOARD_READERS = {"size", "max_tile", "empty_cells", "status", "stuck", "swipe"}


class Stop(BaseException):
    """Ends the game from outside. The game's own `except Exception` does not catch it."""


class EndlessLoop(Stop):
    """The game has used up a `Budget` without waiting for a key."""


class Budget:
    """Counts lines of code. Lines that are slow, as drawing is, use it up sooner."""

    def __init__(self):
        self.lines, self.deadline = 0, time.process_time() + 1.5

    def spend(self):
        self.lines += 1
        is_slow = self.lines > MOST_LINES / 10 and time.process_time() > self.deadline
        if is_slow or self.lines > MOST_LINES:
            raise EndlessLoop


@dataclasses.dataclass
class Call:
    """A call of the model from another layer.

    Attributes:
        caller: The line that made it.
        values: Its arguments, with `self` first.
        turn: How many events the controller had been given in this step.
        end: The line at which it returned.
        changed: The names of the match's attributes that it changed.
    """

    caller: Line
    name: str
    values: list
    turn: int
    end: Line = None
    result: object = None
    changed: set = dataclasses.field(default_factory=set)

    @property
    def is_on_the_match(self):
        return bool(self.values) and is_a(self.values[0], "Match")

    @property
    def is_a_command(self):
        """True if it changed the game, and was not just a property that keeps its answer."""
        is_an_order = self.result is None or isinstance(self.result, bool)
        return "board" in self.changed or (bool(self.changed) and is_an_order)

    @property
    def is_a_question(self):
        """True if the model gave a verdict, as `can_clear` does, and not just a number."""
        return self.name not in BOARD_READERS and type(self.result) is not int


class Step:
    """One key, and all that happened until the game waited for the next.

    Attributes:
        is_a_key: True if the key should reach `Game.answer`. A click need not, nor a key that
            nothing listens for, nor the reply to a question that the controller is asking.
        heard: The keys that reached `Game.answer`.
        lines: The lines that ran, in order, apart from those that move the tiles.
        answer_lines: The controller's lines that ran during `Game.answer`.
        calls: Each `Call` of the model.
        game_changed: True if the match is not as it was after the step before.
        stores: For each `Slot` that changed, the line that changed it.
        observer_lines: The lines that ran in an observer, which the model had called.
        shown: All the text that is on show afterwards, and `colours` what it is painted in.
        frame_fields: The last frame's fields, but for the board.
        skipped: The `Call` that this key has made before, if it made none this time.
        accepted_by: The layer that then made that change: a new `Game`, or else the match itself.
        ended: True if the game stopped.
    """

    def __init__(self, key):
        self.key, self.is_a_key, self.heard = key, False, []
        self.lines, self.answer_lines, self.calls = [], [], []
        self.game_changed, self.stores, self.observer_lines = False, {}, set()
        self.shown, self.colours, self.frame_fields = "", set(), {}
        self.skipped, self.accepted_by, self.ended = None, None, False

    def commands(self):
        return [call for call in self.calls if call.is_a_command]

    def answers(self):
        """Return what the model said through methods that the handout's `Board` lacks."""
        calls = [c for c in self.calls if c.name not in BOARD_READERS]
        return {(c.name, repr(c.result)) for c in calls if not is_a(c.result, "Board")}


@dataclasses.dataclass(frozen=True)
class Slot:
    """A variable outside the match: of a module, class, function, dictionary or object.

    It is known by its path, such as "game.view", so it is the same slot if its holder is replaced.
    """

    holder: object = dataclasses.field(compare=False)
    path: str
    name: str

    def value(self):
        return variables_of(self.holder).get(self.name)

    def set(self, value):
        if isinstance(self.holder, dict):
            self.holder[self.name] = value
        elif cell := cells_of(self.holder).get(self.name):
            cell.cell_contents = value
        else:
            setattr(self.holder, self.name, value)


def cells_of(holder):
    """Return the variables of a function's closure, each in its cell."""
    is_a_function = isinstance(holder, FunctionType)
    return dict(zip(holder.__code__.co_freevars, holder.__closure__ or ())) if is_a_function else {}


def variables_of(holder):
    """Return what a dictionary, a function or any other object holds, by name."""
    if isinstance(holder, dict):
        return holder
    if isinstance(holder, FunctionType):
        cells = cells_of(holder).items()
        return vars(holder) | {name: c.cell_contents for name, c in cells if c != CellType()}
    names = getattr(type(holder), "__slots__", None)
    if getattr(getattr(type(holder), "__dataclass_params__", None), "frozen", False):
        names = [field.name for field in dataclasses.fields(holder)]  # but no cached property
    if names:
        return {name: getattr(holder, name, None) for name in names}
    return getattr(holder, "__dict__", {})


def is_a(value, class_name):
    """Like `isinstance`, for a class that is imported afresh for each game."""
    return any(kind.__name__ == class_name for kind in type(value).__mro__)


def is_a_view(value):
    return hasattr(type(value), "show") and not is_a(value, "Game")


def facts_in(value, depth=5):
    """Return a copy of the data in a value. Observers and other layers' objects are left out."""
    if value is None or isinstance(value, (int, float, str, Enum)):
        return value
    if depth == 0 or callable(value):
        return None
    if type(value).__name__ == "Board":
        return getattr(value, "matrix", None), getattr(value, "score", None)
    if isinstance(value, tuple) and any(map(callable, value)):
        return None
    if isinstance(value, (list, tuple, deque, set)):
        parts = (facts_in(part, depth - 1) for part in value)
        return [part for part in parts if part is not None] or None
    if isinstance(value, dict) or type(value).__module__.partition(".")[0] == MODEL:
        pairs = ((name, facts_in(part, depth - 1)) for name, part in variables_of(value).items())
        return {name: part for name, part in pairs if part is not None} or None
    return None


class Recorder:
    """Follows the project's code line by line, by `sys.settrace`, and keeps what the rules need.

    Attributes:
        steps: Each `Step` so far.
        stack: The project's lines that are running now, the innermost last.
        changes: Each line outside the model that changed the match or a frame, and what it changed.
        outputs: Each line that printed, read input or used turtle, and which of those it did.
        calls_to_views: Each line of the model or the controller that called a view, with its
            target, and whether the match holds that view in an attribute of its own.
        tile_readers: The controller's lines that looked inside `Board.matrix`.
        kept_and_shown: Each `Slot` from which a number reaches the player, and its line.
        functions_run: The file and the name of each function that has been called.
        match_names: The names of the match's attributes.
        match_holders: The file and the name of each attribute or global that holds the match.
        view_names: The names of the views' classes that have been played with.
        score_keepers: A line of each view that keeps the highest score in some other way.
        endings: Pairs of steps, on an ordinary board and on one where the game has ended.
    """

    def __init__(self, code, found):
        self.code, self.found = code, found
        self.steps, self.changes, self.outputs, self.calls_to_views = [], [], {}, {}
        self.tile_readers, self.kept_and_shown, self.score_keepers, self.endings = {}, {}, [], []
        self.functions_run, self.match_names, self.view_names = set(), set(), {"View", "Renderer"}
        self.match_holders = set()
        self.start_game()

    def start_game(self):
        self.game = self.frame = self.other_view = self._watched = None
        self.stack, self._open_calls, self.slots = [], [], {}
        self.start_step("")

    def start_step(self, key):
        self.step = Step(key)
        self.steps.append(self.step)
        self.budget = Budget()
        self.forget_changes()

    def forget_changes(self):
        self._state = self.state()

    @property
    def match(self):
        return next(
            (part for part in variables_of(self.game).values() if is_a(part, "Match")), None
        )

    def state(self):
        """Return the facts of the match and of the frame on show, by their names."""
        parts = {"match": self.match, "frame": self.frame}
        return {
            (owner, name): facts_in(value)
            for owner, part in parts.items()
            for name, value in variables_of(part).items()
        }

    def is_answering(self):
        return any(line.function == "answer" for line in self.stack)

    def calls(self):
        return [call for step in self.steps for call in step.calls if call.end]

    def facts(self):
        """Return each `Slot` that changes when the game does, and at no other time."""
        facts, others = {}, set()
        for earlier, step in itertools.pairwise(self.steps):
            if step.game_changed:
                facts = step.stores | facts
            elif not earlier.game_changed:
                others.update(step.stores)
        kept = {slot: line for slot, line in facts.items() if slot not in others}
        return {slot: line for slot, line in kept.items() if not isinstance(slot.value(), str)}

    def modes(self):
        """Return the names of the other slots that change, such as a pause or an open question."""
        changing = {slot for step in self.steps for slot in step.stores} - self.facts().keys()
        return {slot.name for slot in changing} - {"status"}

    def on_call(self, frame, event, argument):
        """Python calls this whenever any function starts."""
        file = self.code.name_of(frame.f_code.co_filename)
        caller = self.stack[-1] if self.stack else OUTSIDE
        if not file:
            if caller.layer != VIEW and uses_turtle(frame):
                self.outputs[caller, "draws"] = True
            return None
        self.code.used.add(file)
        self.functions_run.add((file, frame.f_code.co_name))
        layer = layer_of(file) or borrowed_layer(file, frame, caller)
        line = line_at(file, frame.f_lineno, layer, frame.f_code.co_name)
        if layer != caller.layer:
            self._look_for_changes()
            self._cross(caller, line, arguments_of(frame))
        if line.function == "answer":
            self._hear(arguments_of(frame))
        self.stack.append(line)
        return self._on_line

    def _on_line(self, frame, event, result):
        """Python calls this before each line of the project, and when a function returns."""
        last = self.stack[-1]
        if self.code.can_change(last):
            self._look_for_stores(last)
            if last.layer != MODEL:
                self._look_for_changes()
        if event == "line":
            self._run(line_at(last.file, frame.f_lineno, last.layer, last.function))
        elif event == "return":
            if len(self.stack) == 1 or self.stack[-2].layer != last.layer:
                self._look_for_changes()
                if last.layer == MODEL:
                    call = self._open_calls.pop()
                    call.end, call.result = last, result
            self.stack.pop()
        return self._on_line

    def _run(self, line):
        self.stack[-1] = line
        self.budget.spend()
        if line.layer == MODEL and line.file in TILE_FILES and not self.code.can_change(line):
            return  # most lines are these, which move the tiles
        self.step.lines.append(line)
        if self._open_calls and line.layer != MODEL:
            self.step.observer_lines.add(line)
        if line.layer == CONTROLLER and self.is_answering():
            self.step.answer_lines.append(line)

    def _hear(self, values):
        if not self.is_answering():
            self.step.heard += [value.key for value in values if is_a(value, "Event")]

    def _cross(self, caller, callee, values):
        """Record a call from one layer to another."""
        owner = values[0] if values else None
        if callee.layer == MODEL:
            # A view that calls the controller behind `answer`'s back is the one that decides.
            deciders = [ln for ln in self.stack if ln.layer == VIEW or ln.function == "answer"]
            if caller.layer == CONTROLLER and deciders and deciders[-1].layer == VIEW:
                caller = deciders[-1]
            self._open_calls.append(Call(caller, callee.function, values, len(self.step.heard)))
            self.step.calls.append(self._open_calls[-1])
        elif callee.layer == CONTROLLER and is_a(owner, "Game") and owner is not self.game:
            self.game = owner
            self._watch_the_tiles(sys.modules["model.board"].Board)
            self._watch_assignments(sys.modules["model.match"].Match)
        elif callee.layer == VIEW and is_a_view(owner):
            if caller.layer in (MODEL, CONTROLLER) and not callee.function.startswith("_"):
                held = variables_of(self.match).values()
                self.calls_to_views[caller, callee] = any(owner is value for value in held)
            self.view_names.add(type(owner).__name__)
            self.frame = next((value for value in values if is_a(value, "Frame")), self.frame)
            self.forget_changes()

    def _look_for_changes(self):
        """Give any change of the match or the frame to the line that has just run."""
        before, self._state = self._state, self.state()
        watched, self._watched = self._watched, self.match
        if before == self._state or watched is not self._watched or not self.stack:
            return
        changed = [key for key, value in self._state.items() if value != before.get(key)]
        if self.stack[-1].layer == MODEL:
            self._open_calls[-1].changed |= {name for owner, name in changed if owner == "match"}
        for owner, name in changed:
            if owner == "match" or self.stack[-1].layer == VIEW:
                self._note_a_change(f"{owner}.{name}")

    def _note_a_change(self, what):
        """Record a change by the running line, unless that is the model, or main.py setting up."""
        layers = [line.layer for line in self.stack]
        if layers and layers[-1] != MODEL and set(layers) != {MAIN}:
            self.changes.append((self.stack[-1], what))

    def _watch_assignments(self, match_class):
        """Also see `match.x = value` when the value is no different, or a property takes it."""
        assign = match_class.__setattr__

        def watched(match, name, value):
            if facts_in(value) is not None:
                self._note_a_change(f"match.{name}")
            assign(match, name, value)

        match_class.__setattr__ = watched

    def _watch_the_tiles(self, board_class):
        """Give the controller a `Board.matrix` that tells when it is looked into."""
        recorder = self

        def note_the_reader():
            is_ours = recorder.code.name_of(sys._getframe(2).f_code.co_filename)
            if is_ours and recorder.stack[-1].layer == CONTROLLER:
                recorder.tile_readers[recorder.stack[-1]] = True

        class Matrix(tuple):
            def __iter__(self):
                note_the_reader()
                return super().__iter__()

            def __getitem__(self, index):
                note_the_reader()
                return super().__getitem__(index)

        def get(board, name):
            value = object.__getattribute__(board, name)
            in_controller = recorder.stack and recorder.stack[-1].layer == CONTROLLER
            return Matrix(value) if name == "matrix" and in_controller else value

        board_class.__getattribute__ = get

    def _look_for_stores(self, line):
        """Give any change of a `Slot` that a line names to that line."""
        for name in self.code.words_on(line) & self.slots.keys():
            for slot, before in self.slots[name].items():
                self.slots[name][slot] = facts_in(slot.value())
                if self.slots[name][slot] != before:
                    self.step.stores[slot] = line

    def find_slots(self):
        """Find every `Slot` that can be reached from the game, and note what it holds."""
        self.slots, seen = defaultdict(dict), set()
        modules = {name[:-3].replace("/", ".") for name in self.code.used}
        holders = deque([("game", self.game), ("view", self.other_view)])
        holders += [(name, sys.modules.get(name)) for name in sorted(modules)]
        while holders:
            path, holder = holders.popleft()
            variables = {} if id(holder) in seen else variables_of(holder)
            seen.add(id(holder))
            for name, value in variables.items():
                if not isinstance(name, str) or name.startswith("__"):
                    continue
                if is_a(value, "Match"):
                    module = path if isinstance(holder, ModuleType) else type(holder).__module__
                    self.match_holders.add((module.replace(".", "/") + ".py", name))
                elif holds_variables(value, modules, isinstance(holder, (ModuleType, type))):
                    holders.append((f"{path}.{name}", value))
                else:
                    self.slots[name][Slot(holder, path, name)] = facts_in(value)
        defaults = getattr(type(self.match).__init__, "__defaults__", None) or ()
        for name, value in variables_of(self.match).items():
            self.match_names.add(name)
            if isinstance(value, list) and any(value is default for default in defaults):
                self.slots[name][Slot(self.match, "match", name)] = facts_in(value)


def holds_variables(value, modules, is_global):
    """Tell whether to look for variables inside a value, instead of taking it as one fact."""
    kind = value if isinstance(value, type) else type(value)
    if isinstance(value, (dict, SimpleNamespace)):
        return True
    if isinstance(value, FunctionType):
        return value.__module__ in modules and bool(value.__closure__ or vars(value))
    if kind.__module__ not in modules or type(value).__name__ in ("Board", "Frame", "Event"):
        return False
    return not issubclass(kind, Enum) and (is_global or not kind.__module__.startswith(MODEL))


def borrowed_layer(file, frame, caller):
    """Return the layer of a function that is in no layer's folder. Most take their caller's."""
    owner = frame.f_locals.get("self")
    if is_a_view(owner):
        return VIEW
    if is_a(owner, "Game"):
        return CONTROLLER
    return MAIN if file == "main.py" and caller.layer != VIEW else caller.layer


def arguments_of(frame):
    code = frame.f_code
    return [frame.f_locals.get(name) for name in code.co_varnames[: code.co_argcount]]


def uses_turtle(frame):
    is_a_widget = frame.f_code is Widget.__getattr__.__code__
    return is_a_widget or frame.f_globals.get("__name__") == "turtle"


class Terminal(io.StringIO):
    """Stands in for the input and the output. It tells a `Recorder` which line uses them."""

    def __init__(self, recorder):
        super().__init__()
        self.recorder = recorder
        self.answers = itertools.cycle(["4\n", "y\n", "1\n", "\n"])

    def write(self, text):
        writer = sys._getframe(1).f_globals.get("__name__")
        if self.recorder.stack and writer not in ("logging", "warnings"):
            self.recorder.outputs[self.recorder.stack[-1], "prints"] = True
        return super().write(text)

    def readline(self, size=-1):
        line = self.recorder.stack[-1]
        self.recorder.outputs[line, "reads input"] = True
        if line.function == "next_event":
            self.recorder.found.remark(line, "reads the terminal, so its keys were not tried")
            raise Stop
        return next(self.answers)

    def reconfigure(self, **options):
        """Accept a choice of encoding, as the real terminal does."""


# Part 5: playing the game.

ARROWS = ["Left", "Right", "Up", "Down"]
CLOSE = "WM_DELETE_WINDOW"
IDLE = "9"
"""A key that is unlikely to mean anything, and so only has the frame drawn again."""

EMPTY = [0, 0, 0, 0]
MIDDLE = [EMPTY, [0, 8, 8, 0], [0, 8, 8, 0], EMPTY]
MANY = [[8, 8, 16, 32], [4, 2, 128, 256], [0, 64, 0, 0], EMPTY]
ONE_TILE = [EMPTY, [0, 4, 0, 0], EMPTY, EMPTY]
HIGH_SCORE = [[512, 512, 4, 2], [2, 0, 0, 0], EMPTY, EMPTY]
NEARLY_WON = [[1024, 1024, 4, 2], [2, 0, 0, 0], EMPTY, EMPTY]
WON = [[2048, 512, 4, 2], [2, 0, 0, 0], EMPTY, EMPTY]
LOST = [[2, 4, 8, 16], [32, 64, 128, 256], [2, 4, 8, 16], [32, 64, 128, 256]]
FULL = [[2, 4, 8, 16], [2, 64, 128, 256], [32, 4, 8, 16], [32, 64, 128, 128]]

PLANTED = 7_000_000
"""A number that no game shows by itself."""


class Player:
    """Starts the game, and presses the keys of a script. A script is a generator of keys.

    Attributes:
        live_keys: The keys that mean something, apart from the handout's own.
        usual_calls: The `Call` by which each key has changed the game.
        bad_keys: The keys that ended the game. This script does not press them again.
        endless_keys: The keys that led to an endless loop. No script presses them again.
        is_tampering: True while the game is in a state that play cannot reach.
    """

    def __init__(self, recorder):
        self.recorder, self.found = recorder, recorder.found
        self.live_keys, self.usual_calls = None, {}
        self.bad_keys, self.endless_keys = set(), set()
        self.is_tampering = self.in_the_window = self.has_finished = False

    def play_everything(self):
        """Play through main.py, and then with each view that main.py does not use."""
        self.in_the_window = True
        for script in (self.try_the_old_keys(), self.try_closing(), self.explore()):
            self.play(self.run_main, script)
            if "" in self.bad_keys | self.endless_keys:  # it did not get as far as its first key
                break
        self.in_the_window = False
        for module, name in list(self.recorder.code.views()):
            if name not in self.recorder.view_names:
                self.play(lambda view=(module, name): self.run_without_main(*view), self.explore())
                self.recorder.view_names.add(name)
        if not self.has_finished:
            self.play(self.run_without_main, self.explore())
        for file in sorted(self.recorder.code.used):
            if file in CORE and not self.recorder.code.lines_of(file):
                self.found.remarks.append(f"{file} cannot be read, so its layer was not checked.")

    def play(self, start, script):
        """Run a script to its end. If the game ends first, start it again a few times."""
        self.script, self.script_is_over, self.bad_keys = script, False, set()
        self.lines_left = MOST_LINES
        for _ in range(4):
            self.play_once(start)
            if self.script_is_over or not self.recorder.step.key:
                break
        script.close()

    def play_once(self, start):
        recorder = self.recorder
        self.terminal, self.polls = Terminal(recorder), 0
        self.match_facts = None
        with fresh_start(recorder.code, self.terminal) as self.desktop:
            self.desktop.on_update = self.on_update
            recorder.start_game()
            error = run_traced(start, recorder.on_call)
            recorder.step.ended = True
            if self.in_the_window and not self.is_tampering:
                self.judge_the_end(error)
        key = recorder.step.key
        if isinstance(error, EndlessLoop):
            self.endless_keys.update(ARROWS if key in ARROWS else [key])
        elif not isinstance(error, Stop) and not self.script_is_over:
            self.bad_keys.add(key)

    def judge_the_end(self, error):
        key = self.recorder.step.key
        when = f"on the key {key}" if key else "before its first key"
        when = "when its window was closed" if key == CLOSE else when
        is_an_old_key = key in ("", "n", "q", CLOSE, *ARROWS)
        if isinstance(error, EndlessLoop):
            what = f"seems to be in an endless loop {when}"
            if is_an_old_key:
                self.found.fault(f"{self.recorder.stack[-1]}, {what}.")
            else:
                self.found.remark(self.recorder.stack[-1], what)
        elif is_our_error(error):
            self.found.give_up(error)
        elif isinstance(error, Exception):
            if not self.found.faults:
                self.found.fault(f"The game crashes {when}: {describe(error, self.recorder.code)}.")
        elif key in ("", "n", *ARROWS) and not isinstance(error, Stop) and not self.found.faults:
            reason = f": {error}" if error and error.code else ""
            self.found.fault(f"The game ends {when}{reason}.")

    def run_main(self):
        runpy.run_path(str(self.recorder.code.folder / "main.py"), run_name="__main__")

    def run_without_main(self, module=None, name=None):
        """Play with no window, through a view that wraps ours if there is one."""
        from controller.game import Game
        from model.match import Match
        from model.rules import Rules

        view = keyboard = Keyboard(self)
        if module:
            view = make_view(getattr(importlib.import_module(module), name), keyboard)
        Game(view, Match(Rules(), seed=1)).start()

    # Pressing keys.

    def on_update(self):
        """Press the next key if the game is waiting for one. Otherwise let time pass."""
        step = self.recorder.step
        if any(line.function == "next_event" for line in self.recorder.stack):
            self.polls += 1
            if step.heard or not step.is_a_key or self.polls > 3:  # the last key has been taken
                self.polls = 0
                key = self.next_key()
                handlers = self.desktop.handlers(key)
                self.recorder.step.is_a_key &= bool(handlers) and not key.startswith("<")
                event = SimpleNamespace(keysym=key, char=key[: len(key) == 1], x=0, y=0, state=0)
                for handler in handlers:
                    handler() if key == CLOSE or key.startswith("<Command") else handler(event)
                return
        for number in list(self.desktop.timers):
            self.desktop.timers.pop(number, lambda: None)()

    def next_key(self):
        """Finish the record of the last step, and start the next one."""
        sys.settrace(None)  # what the player does is no part of the record
        recorder = self.recorder
        stack, recorder.stack = recorder.stack, []
        if recorder.match:
            self.finish_step(recorder.step)
        usable = (key for key in self.script if key not in self.bad_keys | self.endless_keys)
        key = next(usable, None)
        self.lines_left -= recorder.budget.lines
        if key is None or self.lines_left < 0:
            self.script_is_over = True
            raise Stop
        time.sleep.skip(1)
        recorder.start_step(key)
        recorder.stack = stack
        recorder.step.is_a_key = not recorder.is_answering()
        sys.settrace(recorder.on_call)
        return key

    def finish_step(self, step):
        recorder = self.recorder
        self.note_what_is_shown(step)
        step.game_changed = bool(step.key) and facts_in(recorder.match) != self.match_facts
        usual = self.usual_calls.get(tuple(step.heard))
        commands = [call for call in step.commands() if call.caller.layer == CONTROLLER]
        if commands and commands[0].is_on_the_match and len(step.heard) == 1:
            self.usual_calls.setdefault(tuple(step.heard), commands[0])
        elif usual and not commands and usual.name not in [call.name for call in step.calls]:
            step.skipped, step.accepted_by = usual, self.who_accepts(step.heard[0], usual)
        self.match_facts = facts_in(recorder.match)
        if step.game_changed or not step.key:
            recorder.find_slots()

    def who_accepts(self, key, call):
        """Give a key that was refused to a new controller, and then its call to the match."""
        match, event = self.recorder.match, sys.modules["view.frame"].Event(key)
        before = facts_in(match)
        attempt(lambda: type(self.recorder.game)(MagicMock(), match).answer(event))
        if facts_in(match) != before:
            return CONTROLLER
        attempt(lambda: getattr(match, call.name)(*call.values[1:]))
        return MODEL if facts_in(match) != before else None

    def note_what_is_shown(self, step):
        fields = variables_of(self.recorder.frame).items()
        step.frame_fields = {name: facts_in(value) for name, value in fields if name != "board"}
        step.frame_fields.pop("match", None)
        pages = self.recorder.code.folder.glob("*.htm*")
        texts = [*map(str, step.frame_fields.values()), *self.desktop.texts()]
        texts += [page.read_text(encoding="utf-8", errors="replace") for page in pages]
        step.shown = "\n".join([*texts, self.terminal.getvalue()])
        step.colours = {item.get("fill") for item in self.desktop.items.values()} - {""}
        step.colours.update(re.findall(r"(?:color|background)\s*[:=][\s\"']*(\w+)", step.shown))
        self.terminal.seek(0)
        self.terminal.truncate()

    def put(self, rows):
        """Put a position on the board, as the handout's own tests do. Tell whether it is there."""
        with suppress(Exception):  # a student's Match may have no way to set its board
            board = self.recorder.match.board
            self.recorder.match.board = dataclasses.replace(board, matrix=rows)
            return True
        return False

    # The scripts.

    def try_the_old_keys(self):
        yield IDLE  # in case the game starts with a welcome
        for key, (row, column) in zip(ARROWS, [(1, 0), (1, 3), (0, 1), (3, 1)]):
            if self.put(MIDDLE):
                yield key
                if self.recorder.match.board.matrix[row][column] < 8:  # a new tile is smaller
                    self.old_key_is_broken(f"The {key} arrow no longer moves the tiles that way")
        for key in "nynn":  # in case the game asks whether the player is sure
            if self.recorder.match and self.recorder.match.board.score > 0:
                yield key
        if self.recorder.match and self.recorder.match.board.score > 0:
            self.old_key_is_broken("N no longer starts a new game")
        self.script_is_over = True
        yield from "qyqq"
        self.old_key_is_broken("Q no longer quits")

    def try_closing(self):
        self.script_is_over = True
        if CLOSE in self.desktop.bindings:
            yield from [CLOSE, "y"]
            self.old_key_is_broken("Closing the window no longer ends the game")

    def old_key_is_broken(self, complaint):
        step = self.recorder.steps[-1]
        if step.key and not (step.ended or self.endless_keys):
            file = "controller/game.py" if step.heard else "view/renderer.py"
            self.found.fault(f"{complaint}: see {file}.")

    def explore(self):
        """Try every key, then each one that means something on many boards, then tamper."""
        self.is_tampering = False
        if self.live_keys is None:
            with turtles_that_stand_still():
                yield from self.find_the_live_keys()
        for key in self.live_keys:
            yield "n"
            self.put(MANY)
            yield from ["Left", "Down", "Right", "Up", *[key] * 5]  # to use up a limit
            yield "n"
            self.put(HIGH_SCORE)
            yield from ["Left", key]
            for rows in (ONE_TILE, LOST, WON):
                yield "n"
                yield "Left"
                self.put(rows)
                yield key
        for rows in (NEARLY_WON, LOST):
            self.put(rows)
            yield "Left"
            yield "Down"
        yield from ["n", IDLE, IDLE, IDLE]
        self.is_tampering = True
        yield from self.hide_the_endings()
        yield from self.plant_numbers()
        yield from self.show_a_high_score()
        yield "n"
        with suppress(Exception):
            self.recorder.match.moves_made = 10_000  # to pass any limit on the moves
        self.put(MIDDLE)
        yield from ["Left", *self.live_keys]
        self.has_finished, self.is_tampering = not self.bad_keys, False

    def find_the_live_keys(self):
        """Press each key. One is live if it changes the game, or takes an unusual path."""
        self.put(MANY)
        yield from ["Left", "Down"]
        keys = self.desktop.keys() if self.in_the_window else ORDINARY_KEYS
        paths, changing = {}, set()
        for key in [key for key in keys if key not in ("n", "q", *ARROWS)]:
            yield key
            step = self.recorder.step
            paths[key] = frozenset(step.answer_lines)
            if {call.name for call in step.commands()} == {"move"}:
                del paths[key]  # it is one more arrow
            elif step.game_changed:
                changing.add(key)
            elif any(isinstance(slot.value(), bool) for slot in step.stores):
                yield key  # to switch off again whatever it switched on
        usual = [path for path, _ in Counter(paths.values()).most_common(1)]
        live = [key for key in paths if paths[key] not in usual or key in changing]
        self.live_keys = sorted(live, key=lambda key: key not in changing)[:5]

    def hide_the_endings(self):
        """Show won and lost boards while `Board` says that play goes on."""
        model = sys.modules["model.board"]
        lies = {"status": model.Status.PLAYING, "stuck": False}
        lies["legal_moves"] = lambda board: list(model.Direction)
        with patch.multiple(model.Board, create=True, **lies):
            for pair in ((NEARLY_WON, WON), (FULL, LOST), (MANY, FULL)):
                steps = []
                for rows in pair:
                    self.put(rows)
                    yield IDLE
                    steps.append(self.recorder.step)
                self.recorder.endings.append(steps)

    def plant_numbers(self):
        """Put a huge number in each variable that may hold a fact, and see if it is shown.

        A variable that only remembers the last frame is overwritten by the next two moves.
        """
        facts = self.recorder.facts()
        stores = {
            s: line for step in self.recorder.steps for s, line in step.stores.items()
        } | facts
        in_observers = set().union(*(step.observer_lines for step in self.recorder.steps))
        for old_slot, line in stores.items():
            slots = self.recorder.slots.get(old_slot.name, ())
            slot = next((slot for slot in slots if slot == old_slot), None)
            if not slot or line in in_observers:
                continue
            value = slot.value()
            if type(value) is list and all(type(part) is int for part in value):
                slot.set([part + PLANTED + 1 for part in [*value, 5000]] + [PLANTED])
            elif type(value) is int and slot in facts:
                slot.set(value + PLANTED + 5000)
            else:
                continue
            if (yield from self.planted_numbers_on_show()):
                self.recorder.kept_and_shown[slot] = line
            slot.set(value)
            yield "n"

    def show_a_high_score(self):
        """Show the view scores that the match never had, and see if it keeps the highest."""
        frame, view = self.recorder.frame, getattr(self.recorder.game, "view", None)

        def show_the_scores():
            for score in (1234, PLANTED + 5000, PLANTED):
                board = dataclasses.replace(frame.board, score=score)
                view.show(dataclasses.replace(frame, board=board))

        is_known = any(line.layer == VIEW for line in self.recorder.kept_and_shown.values())
        if is_known or attempt(show_the_scores):
            return
        if PLANTED + 5000 in (yield from self.planted_numbers_on_show()):
            lines = [line for line in self.recorder.step.lines if line.layer == VIEW]
            lines.sort(key=lambda line: "max" not in self.recorder.code.names_on(line))
            self.recorder.score_keepers += lines[:1]

    def planted_numbers_on_show(self):
        """Make two moves, press the live keys, and return the planted numbers that still show.

        A mere log of numbers does not count. It is known by its last entry, `PLANTED` itself.
        """
        before, steps = huge_numbers(self.recorder.step.shown), []
        for key in ["Left", "Up", *self.live_keys]:
            self.put(MIDDLE)
            yield key
            steps.append(self.recorder.step)
        has_moved = any(call.name == "move" for step in steps[:2] for call in step.commands())
        shown = huge_numbers("\n".join(step.shown for step in steps[1:]))
        return shown - before if has_moved and PLANTED not in shown else set()


class Keyboard:
    """A view with no window, whose keys come from a `Player`."""

    def __init__(self, player):
        self.player, self.recorder = player, player.recorder

    def show(self, frame):
        self.recorder.frame = frame
        self.recorder.forget_changes()
        if self.recorder.other_view:
            self.recorder.other_view.show(frame)

    def next_event(self):
        key = self.player.next_key()
        return sys.modules["view.frame"].Event(key.lower())


def make_view(view_class, keyboard):
    """Make a view around the keyboard if it wraps another, or else show it the frames too."""
    path = Path("game.html")
    for values in ([keyboard, path], [keyboard], [], [path]):
        with suppress(TypeError, AttributeError):
            view = view_class(*values)
            if keyboard in values and hasattr(view, "next_event"):
                return view
            keyboard.recorder.other_view = view
            break
    return keyboard


def do_nothing(*arguments, **options):
    return True


def turtles_that_stand_still():
    """Save the time that turtles take to draw boxes. They still write."""
    methods = dict.fromkeys(["forward", "right", "goto", "begin_fill", "end_fill"], do_nothing)
    turtle = sys.modules.get("turtle")
    return patch.multiple(turtle.RawTurtle, **methods) if turtle else nullcontext()


def huge_numbers(text):
    numbers = map(int, re.findall(r"(?<![\d.])\d{7}(?!\d)", re.sub(r"(?<=\d),", "", text)))
    return {number for number in numbers if abs(number - PLANTED) < 100_000}


def is_our_error(error):
    """Tell whether an error is this file's, which has met a design that it cannot follow."""
    if not isinstance(error, Exception) or isinstance(error, TclError):
        return False
    calls = traceback.extract_tb(error.__traceback__)
    return calls[-1].filename == __file__ or "next_key" in [call.name for call in calls]


def describe(error, code):
    """Return an error, and the last two lines of the project that led to it."""
    calls = [(call.filename, call.lineno) for call in traceback.extract_tb(error.__traceback__)]
    message = str(error)
    if isinstance(error, SyntaxError) and error.filename:
        calls, message = [(error.filename, error.lineno)], error.msg
    places = [
        f"{code.name_of(path)}, line {number}" for path, number in calls if code.name_of(path)
    ]
    message = " ".join(message.replace(str(code.folder) + os.sep, "").split())[:150]
    where = f" ({', called from '.join(reversed(places[-2:]))})" if places else ""
    return f"{type(error).__name__}: {message}{where}"


def run_traced(function, tracer):
    """Call a function under `sys.settrace`. Return what it raised, or None."""
    before = sys.gettrace()
    sys.settrace(tracer)
    try:
        function()
    except (Exception, SystemExit, Stop) as error:
        return error
    finally:
        sys.settrace(before)
    return None


def attempt(function):
    """Call a function, but stop it if it is in an endless loop. Return what it raised, or None."""
    budget = Budget()

    def count(frame, event, argument):
        budget.spend()
        return count

    def on_call(frame, event, argument):
        package = frame.f_globals.get("__name__", "").partition(".")[0]
        return None if package in sys.stdlib_module_names else count

    return run_traced(function, on_call)


def project_folder():
    """Return the folder from which the tests import the game."""
    folders = [Path(folder).resolve() for folder in [*sys.path, "."]]
    return next(folder for folder in folders if (folder / "controller" / "game.py").exists())


@contextmanager
def copy_of_the_project():
    """Copy the project to a temporary folder, so that playing leaves no files in the real one."""

    def left_out(folder, names):
        paths = [Path(folder, name) for name in names]
        return [
            path.name
            for path in paths
            if re.match(r"\.|__pycache__$|tests$|docs$", path.name)
            or os.path.exists(path / "pyvenv.cfg")
            or path in Path(__file__).resolve().parents
        ]

    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        copy = Path(scratch).resolve() / "game"
        shutil.copytree(project_folder(), copy, ignore=left_out, ignore_dangling_symlinks=True)
        yield copy


@contextmanager
def fresh_start(code, terminal):
    """Set the scene for one run of the copy, and give its `Desktop`. Undo it all afterwards."""
    names = {path.stem for path in code.folder.iterdir() if path.suffix in ("", ".py")}
    names = (names - sys.stdlib_module_names) | {"tkinter", "turtle"}
    options = ["--basic"] if (code.folder / "controller" / "commands").exists() else []

    def take_modules():
        loaded = [name for name in sys.modules if name.partition(".")[0] in names]
        return {name: sys.modules.pop(name) for name in loaded}

    with ExitStack() as undo:
        undo.callback(sys.modules.update, take_modules())
        undo.callback(take_modules)
        undo.callback(os.chdir, os.getcwd())
        undo.callback(random.setstate, random.getstate())
        os.chdir(code.folder)
        random.seed(0)
        settings = {"path": [str(code.folder), *sys.path], "argv": ["main.py", *options]}
        settings |= {"stdin": terminal, "stdout": terminal, "stderr": terminal}
        undo.enter_context(patch.multiple(sys, dont_write_bytecode=False, **settings))
        undo.enter_context(patch("os._exit", sys.exit))
        undo.enter_context(patch.multiple(time, **quick_clock(code)))
        for name in ("open", "open_new", "open_new_tab"):
            undo.enter_context(patch(f"webbrowser.{name}", do_nothing))
        yield pretend_tkinter()


def quick_clock(code):
    """Return functions for `time` with which the project never really waits. Other code does."""
    seconds = 1000.0

    def skip(delay=0.01):
        nonlocal seconds
        seconds += delay
        return seconds

    def stand_in(real):
        def either(*delay):
            is_ours = code.name_of(sys._getframe(1).f_code.co_filename)
            return skip(*delay) if is_ours and sys.gettrace() else real(*delay)

        either.skip = skip
        return either

    names = ("sleep", "time", "monotonic", "perf_counter")
    return {name: stand_in(getattr(time, name)) for name in names}


# Part 6: a stand-in for tkinter, on which the real `turtle` runs with no display.

COLOURS = re.compile(
    r"#(?:[0-9a-f]{3}){1,4}|system\w+|(?:dark|light|medium|pale|deep|dim|hot|web|x11)?(?:"
    r"(?:alice|cadet|cornflower|dodger|midnight|navy|powder|royal|sky|slate|steel)?blue(?:violet)?|"
    r"(?:forest|lawn|lime|olive|sea|spring|yellow)?green(?:yellow)?|(?:slate)?gr[ae]y|"
    r"(?:antique|floral|ghost|navajo)?white(?:smoke)?|(?:rosy|saddle|sandy)?brown|"
    r"(?:indian|orange|violet)?red|gold(?:enrod(?:yellow)?)?|aqua(?:marine)?|azure|beige|bisque|"
    r"black|blanchedalmond|burlywood|chartreuse|chocolate|coral|cornsilk|crimson|cyan|firebrick|"
    r"fuchsia|gainsboro|honeydew|indigo|ivory|khaki|lavender(?:blush)?|lemonchiffon|lime|linen|"
    r"magenta|maroon|mintcream|mistyrose|moccasin|navy|oldlace|olive(?:drab)?|orange|orchid|"
    r"papayawhip|peachpuff|peru|pink|plum|(?:rebecca)?purple|salmon|seashell|sienna|silver|snow|"
    r"tan|teal|thistle|tomato|turquoise|violet|wheat|yellow)\d*"
)
"""Matches every colour that Tk knows, once it is in lower case and has no spaces."""

FONT_STYLES = {"normal", "bold", "roman", "italic", "underline", "overstrike"}
ORDINARY_KEYS = [*ARROWS, "space", *string.ascii_lowercase, *string.digits]
MISSPELT_KEYS = {"Enter", "Esc", "Space", "enter", "esc", "escape", "return", "tab", "backspace"}
MISSPELT_KEYS |= {"left", "right", "up", "down"}

DIALOG_ANSWERS = {"askstring": "4", "askinteger": 4, "askfloat": 4.0, "families": ["Arial"]}
STAR_NAMES = "Tk TclError Toplevel Frame Canvas Label Button Entry Menu StringVar IntVar PhotoImage"
STAR_NAMES += " TOP BOTTOM LEFT RIGHT CENTER BOTH X Y N S E W NE NW SE SW END NORMAL DISABLED"


class TclError(Exception):
    """What tkinter raises for a bad colour, font or key, or when the window has gone."""


class Desktop:
    """All that the pretend windows hold.

    Attributes:
        items: The options of each thing that is drawn, such as its "text", by its number.
        bindings: The function to call for each event, such as "<KeyPress-Left>".
        timers: The functions that are waiting for their time to come, by their numbers.
        on_update: Is called whenever the program lets the window look for events.
    """

    def __init__(self):
        self.items, self.bindings, self.timers = {}, {}, {}
        self.numbers = itertools.count(1)
        self.on_update = lambda: None
        self.root, self.has_focus, self.destroyed = None, False, False

    def keys(self):
        """Return the keys and the buttons that the program listens for. A is left out if a is."""
        keys = [re.sub(r"^<(?:Key\w*-)?(\w+)>$", r"\1", event) for event in self.bindings]
        keys += ORDINARY_KEYS if {"Key", "KeyPress"} & {*keys} else []
        keys = [key for key in keys if key.islower() or key.lower() not in keys]
        return [key for key in dict.fromkeys(keys) if key != CLOSE and self.handlers(key)]

    def handlers(self, key):
        """Return the functions that one press of a key or a button calls."""
        if key == CLOSE or key.startswith(("<Button", "<Command")):
            return [self.bindings[key]] if key in self.bindings else []
        if not self.has_focus or not key.isalnum() or key in ("Configure", "Key", "KeyPress"):
            return []
        presses = [f"<KeyPress-{key}>", f"<Key-{key}>", f"<{key}>", key, "<KeyPress>", "<Key>"]
        events = [event for event in presses if event in self.bindings][:1]
        return [self.bindings[e] for e in [*events, f"<KeyRelease-{key}>"] if self.bindings.get(e)]

    def texts(self):
        """Return every piece of text that is on show."""
        return [str(item["text"]) for item in self.items.values() if "text" in item]


class Widget:
    """Stands in for every class of tkinter. A method that is not written here does nothing."""

    desktop = None

    def __init__(self, *parents, **options):
        self._number = next(self.desktop.numbers)
        self.desktop.items[self._number] = options
        if "command" in options and "text" in options:  # a button
            self.desktop.bindings[f"<Command-{options['text']}>"] = options["command"]

    def __getattr__(self, name):
        if name.startswith("_"):
            raise AttributeError(name)
        if name.startswith("create_"):
            return lambda *points, **options: self._create(name[7:], points, options)
        is_a_size = re.fullmatch(
            "winfo_(?!children).*|canvas[xy]|measure|metrics|width|height", name
        )
        return self if name in ("tk", "master") else lambda *_, **__: 700 if is_a_size else ""

    def __getitem__(self, option):
        return self.desktop.items.get(self._number, {}).get(option, 700)

    def __setitem__(self, option, value):
        self.config(**{option: value})

    def _create(self, kind, points, options):
        if self.desktop.destroyed:
            raise TclError('invalid command name ".!canvas"')
        number = next(self.desktop.numbers)
        self.desktop.items[number] = {"kind": kind, "points": list(points)}
        self.itemconfig(number, **options)
        return number

    def _find(self, wanted):
        """Return the numbers of the drawn items that have this number or tag."""
        items = self.desktop.items
        if isinstance(wanted, int):
            return [wanted] if wanted in items else []
        drawn = (number for number in items if "kind" in items[number])
        return [n for n in drawn if wanted == "all" or wanted in items[n].get("tags", ())]

    def config(self, **options):
        self.itemconfig(self._number, **options)

    def itemconfig(self, wanted, **options):
        font = options.get("font")
        if isinstance(font, (tuple, list)) and len(font) > 1:
            if not re.fullmatch(r"-?\d+", str(font[1])):
                raise TclError(f'expected integer but got "{font[1]}"')
            for style in set(" ".join(map(str, font[2:])).split()) - FONT_STYLES:
                raise TclError(f'unknown font style "{style}"')
        for number in self._find(wanted):
            self.desktop.items[number].update(options)

    def coords(self, wanted, *points):
        for number in self._find(wanted):
            if points:
                self.desktop.items[number]["points"] = list(points)
            return self.desktop.items[number]["points"]
        return []

    def delete(self, *wanted):
        for number in [number for each in wanted for number in self._find(each)]:
            del self.desktop.items[number]

    def find_all(self):
        return self._find("all")

    def type(self, number):
        return self.desktop.items[number]["kind"]

    def bbox(self, *wanted):
        return 0, 0, 10, 10

    def set(self, value="", *more):
        """Show a text, as a `StringVar` or the window's title does."""
        self.config(text=value)

    def winfo_toplevel(self):
        return self.desktop.root or self

    def focus_force(self):
        self.desktop.has_focus = True

    def winfo_rgb(self, colour):
        if not COLOURS.fullmatch(colour.lower().replace(" ", "")):
            raise TclError(f'unknown color name "{colour}"')
        return 0, 0, 0

    def bind(self, event, function=None, add=None):
        if event.startswith("<Key") and (key := event[1:-1].partition("-")[2]) in MISSPELT_KEYS:
            raise TclError(f'bad event type or keysym "{key}"')
        self.desktop.bindings[event] = function
        if self is self.desktop.root and event not in (CLOSE, "<Configure>"):
            self.focus_force()  # the window itself hears keys without being asked to listen

    def bind_all(self, event, function=None, add=None):
        self.winfo_toplevel().bind(event, function)

    def unbind(self, event, function=None):
        self.desktop.bindings.pop(event, None)

    def after(self, milliseconds, function=None, *arguments):
        number = next(self.desktop.numbers)
        if function:
            self.desktop.timers[number] = lambda: function(*arguments)
        return number

    def after_cancel(self, number):
        self.desktop.timers.pop(number, None)

    def update(self, *variable):
        if self.desktop.destroyed:
            raise TclError("application has been destroyed")
        self.desktop.on_update()

    def destroy(self):
        self.desktop.items.pop(self._number, None)
        if self is self.desktop.root:
            self.desktop.destroyed = True

    cget, configure, itemconfigure, find_withtag = __getitem__, config, itemconfig, _find
    protocol = wm_protocol = bind
    title = wm_title = set
    focus = focus_set = focus_force
    mainloop = wait_variable = update


def pretend_tkinter():
    """Replace tkinter with a stand-in that needs no display, and return its `Desktop`.

    The next `import turtle` loads the real turtle, which then draws on the stand-in.
    """
    desktop = Desktop()
    widget = type("Widget", (Widget,), {"desktop": desktop})

    class Tk(widget):
        def __init__(self, *arguments, **options):
            super().__init__()
            if desktop.root is None or desktop.destroyed:
                desktop.root, desktop.destroyed = self, False

    def look_up(name):
        if name.startswith("_"):
            raise AttributeError(name)
        if name.isupper():  # a constant, such as ROUND
            return name.lower()
        if name[0].isupper() or name == "nametofont":
            return widget
        return lambda *_, **__: DIALOG_ANSWERS.get(name, "" if "file" in name else True)

    tkinter = sys.modules["tkinter"] = ModuleType("tkinter")
    vars(tkinter).update(__getattr__=look_up, Tk=Tk, TclError=TclError, __all__=STAR_NAMES.split())
    for name in (
        "simpledialog",
        "messagebox",
        "filedialog",
        "colorchooser",
        "font",
        "ttk",
        "constants",
    ):
        module = sys.modules[f"tkinter.{name}"] = ModuleType(f"tkinter.{name}")
        module.__getattr__ = look_up
        setattr(tkinter, name, module)
    sys.modules.pop("turtle", None)
    return desktop
