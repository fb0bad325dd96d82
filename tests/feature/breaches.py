"""Look for work that is done in the wrong layer. You need not read this to do the tasks.

It reads the files that the game imports, and it watches the game being played. Each of the three
functions `in_the_...` returns a sentence for every breach that it is sure of.
"""

import ast
import importlib
import io
import itertools
import os
import re
import sys
from contextlib import contextmanager, redirect_stdout, suppress
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from kit import ScriptedView, match_with, play, pretend_turtle

import utils
from controller.game import Game
from model.board import Direction
from model.match import Match

PROJECT = Path(utils.__file__).resolve().parent
KEYS = ["left", "c", "c", "c", "c", "down", "n", "left"]
MANY = ([8, 8, 16, 32], [4, 2, 128, 256])
MOST_LINES = 200_000


@cache
def in_the_controller():
    """Find rules that the controller keeps: it may only call the match, and word the answer."""
    found = [
        f"{place}, sets match.{name} itself: only a method of Match may change the game."
        for name, (place, *_) in changes()
        if place.startswith("controller/")
    ]
    for rule, (through_the_game, in_the_match) in RULES.items():
        if succeeds(through_the_game) and not succeeds(in_the_match):
            found.append(f"controller/game.py keeps the rule that {rule}: it belongs in Match.")
    return unique(found + pages_in("controller"))


@cache
def in_the_model():
    """Find a model that prints, reads the keyboard, or knows of the other layers."""
    found = []
    for place, node in code_of("model", "utils"):
        name = ast.unparse(node.func) if isinstance(node, ast.Call) else ""
        if re.fullmatch(r"print|input|(pprint\.)?pprint|(sys\.)?std(out|err)\.write", name):
            found.append(f"{place}, calls {name}(): only a view may talk to the player.")
        for module in imports(node, r"(view|controller|main|turtle|tkinter)\b"):
            found.append(f"{place}, imports {module}: a model must work without the other layers.")
    found = found or [f"{place}, prints: only a view may talk to the player." for place in prints()]
    return unique(found + pages_in("model"))


@cache
def in_the_view():
    """Find a view that changes the game, or the frame that it is shown."""
    advice = "a view only shows frames and reports events."
    found = [
        f"{place}, changes the game: {advice}"
        for _, places in changes()
        for place in [place for place in places if place.startswith("view/")][:1]
    ]
    for place, node in code_of("view"):
        if commands_the_match(node):
            found.append(f"{place}, changes the game: {advice}")
        for module in imports(node, r"(model\.match|controller|main)\b"):
            found.append(f"{place}, imports {module}, which changes the game: {advice}")
    for name in ("renderer", "spectator"):
        if succeeds(changes_its_frame, name):
            found.append(f"view/{name}.py changes the frame that it is shown: {advice}")
    return unique(found)


def succeeds(function, *arguments):
    """Tell whether a call ends, raises nothing and does not return False."""
    lines = itertools.count()

    def count_lines(frame, event, argument):
        if next(lines) > MOST_LINES:
            raise TimeoutError("this seems to be an endless loop")
        return count_lines

    def trace_the_game(frame, event, argument):
        return count_lines if file_of(frame.f_code.co_filename) else None

    before = sys.gettrace()
    sys.settrace(trace_the_game)
    try:
        return function(*arguments) is not False
    except (Exception, SystemExit):
        return False
    finally:
        sys.settrace(before)


def unique(sentences):
    return list(dict.fromkeys(sentences))


# Rules that hold when keys are pressed, and so must hold when the match is called directly.


def best_is_in_the_match():
    match = match_with(*MANY)
    game = Game(ScriptedView(), match)
    match.move(Direction.LEFT)
    match.restart()
    return game.frame().best == 16


def clear_is_in_the_match():
    match = match_with(*MANY)
    match.clear()
    return match.board.matrix[1] == (4, 0, 128, 256)


def the_count_is_in_the_match():
    match = match_with(*MANY)
    match.clear()
    return status(match, "c", "c") == "Cleared, 0 left" and not match.clear()


def the_last_tile_is_safe_in_the_match():
    match = match_with([2, 0, 0, 0])
    match.clear()
    return match.board.max_tile == 2


def the_refill_is_in_the_match():
    match = match_with(*MANY)
    play(match, "c")
    match.restart()
    return status(match, "c") == "Cleared, 2 left"


def status(match, *keys):
    return play(match, *keys)[-1].status


RULES = {
    "the best score outlasts a game": (
        lambda: play(match_with(*MANY), "left", "n")[-1].best == 16,
        best_is_in_the_match,
    ),
    "the smallest tile is cleared": (
        lambda: play(match_with(*MANY), "c")[-1].board.matrix[1] == (4, 0, 128, 256),
        clear_is_in_the_match,
    ),
    "there are three clears": (
        lambda: (
            [frame.status for frame in play(match_with(*MANY), *"cccc")[3:]]
            == ["Cleared, 0 left", "Cannot clear"]
        ),
        the_count_is_in_the_match,
    ),
    "the last tile stays": (
        lambda: (
            [frame.status for frame in play(match_with([2, 4, 0, 0]), *"cc")[1:]]
            == ["Cleared, 2 left", "Cannot clear"]
        ),
        the_last_tile_is_safe_in_the_match,
    ),
    "a new game has three clears": (
        lambda: status(match_with(*MANY), "c", "n", "c") == "Cleared, 2 left",
        the_refill_is_in_the_match,
    ),
}


# Reading the code.


@cache
def file_of(path):
    """Return a file's name in the project, or "" if it is no part of the game."""
    with suppress(ValueError):
        name = Path(path).resolve().relative_to(PROJECT).as_posix()
        if re.fullmatch(r"((model|view|controller)/.*|\w+)\.py", name):
            return name
    return ""


def code_of(*layers):
    """Yield each node of the files that the game uses in some layers, and where it is."""
    with pretend_turtle():
        succeeds(importlib.import_module, "view.spectator")
        modules = [
            sys.modules[name] for name in sorted(sys.modules) if name.split(".")[0] in layers
        ]
    for path in filter(None, (getattr(module, "__file__", None) for module in modules)):
        for statement in ast.parse(Path(path).read_bytes()).body:
            if isinstance(statement, ast.If) and "__name__" in ast.unparse(statement.test):
                continue  # a trial, which runs only when the file itself is run
            for node in ast.walk(statement):
                if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
                    node.value.value = ""  # a docstring may mention anything
                yield f"{file_of(path)}, line {getattr(node, 'lineno', 1)}", node


def imports(node, pattern):
    """Return the module that a statement imports, in a list, if it matches a pattern."""
    names = []
    if isinstance(node, ast.Import):
        names = [alias.name for alias in node.names]
    elif isinstance(node, ast.ImportFrom) and node.level == 0:
        names = [node.module, *(f"{node.module}.{alias.name}" for alias in node.names)]
    return [name for name in names if re.match(pattern, name)][:1]


def commands_the_match(node):
    """Tell whether a node is such as `self.match.restart`, or `match.board` before an `=`."""
    if not isinstance(node, ast.Attribute):
        return False
    is_a_change = node.attr in ("move", "restart", "clear") or isinstance(node.ctx, ast.Store)
    return is_a_change and bool(re.search(r"\b_?(match|game)$", ast.unparse(node.value)))


def pages_in(layer):
    return [
        f"{place}, lays out the web page: how things look belongs in the view."
        for place, node in code_of(layer)
        if isinstance(node, ast.Constant) and re.search(r"<(table|td)\b", str(node.value))
    ][:1]


# Watching the game.


def callers():
    """List where the game's code is at this moment, the innermost call first."""
    places, frame = [], sys._getframe(1)
    while frame:
        if name := file_of(frame.f_code.co_filename):
            places.append(f"{name}, line {frame.f_lineno}")
        frame = frame.f_back
    return places


@cache
def changes():
    """Play, and list each attribute of the match that the game sets, with its callers."""
    found, set_attribute = [], Match.__setattr__

    def watched(match, name, value):
        if places := callers():
            found.append((name, places))
        set_attribute(match, name, value)

    with patch.object(Match, "__setattr__", watched), spare_folder():
        for keys in (KEYS, [key for key in KEYS if key != "c"]):  # in case C does not work
            succeeds(play, match_with(*MANY), *keys)
        succeeds(lambda: Game(make_view("spectator", KEYS), match_with(*MANY)).start())
        succeeds(play_as_main_does)
    return found


def prints():
    """Play, and list the places in the model that lead to any output."""
    found = []

    class Output(io.StringIO):
        def write(self, text):
            found.extend([place for place in callers() if place.startswith("model/")][:1])

    with redirect_stdout(Output()):
        succeeds(play, match_with(*MANY), *KEYS)
    return found


def play_as_main_does():
    """Run main.py, and press keys in its window. This shows a view that was handed the match."""
    keys = ["Left", "c", "Down", "n", "q"]
    with pretend_turtle() as turtle, patch("sys.stdin", io.StringIO("4\n")):

        def press_a_key():
            calls = turtle.Screen().onkeypress.call_args_list
            {call.args[1]: call.args[0] for call in calls}[keys.pop(0)]()

        turtle.Screen().update.side_effect = press_a_key
        with redirect_stdout(io.StringIO()):
            importlib.import_module("main").play_basic()


def changes_its_frame(name):
    frame = play(match_with(*MANY), "left")[-1]
    before = repr(frame)
    with pretend_turtle(), spare_folder():
        make_view(name).show(frame)
    return repr(frame) != before


def make_view(name, keys=()):
    module = importlib.import_module(f"view.{name}")
    if name == "renderer":
        return module.Renderer()
    return module.Spectator(ScriptedView(keys), Path("game.html"))


@contextmanager
def spare_folder():
    """Work in a temporary folder, so that a spectator leaves no page among your files."""
    before = os.getcwd()
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        os.chdir(folder)
        try:
            yield
        finally:
            os.chdir(before)
