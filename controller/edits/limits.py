"""The parts of the core that the full game cannot follow, because it has its own in their place.

Each function reads one file of the core, and yields the name of such a part with a short
description of its code. An edit to the part gives it another description.
"""

import ast
from collections.abc import Callable, Iterator
from pathlib import Path

from model.files.python_source import assignments, attributes, checksum, definitions, methods

Parts = Iterator[tuple[str, str]]
"""Names, such as "Renderer.show", each with its description."""

LAYOUT = ("PAGE_WIDTH", "PAGE_HEIGHT", "BOARD_LEFT", "BOARD_TOP", "BOARD_SIDE")
TEXT_COLOURS = ("DARK", "LIGHT", "NEWS_COLOURS")

_APP = Path(__file__).parents[1] / "app" / "app.py"


def in_main(tree: ast.Module) -> Parts:
    """The full game asks for the size, and joins its layers, by itself."""
    yield from _whole(tree, "ask_size", "play_basic", "stopped_by_ctrl_c")


def in_renderer(tree: ast.Module) -> Parts:
    """It has its own layout and drawing, and takes only the colours of the page and the board."""
    yield from _whole(tree, *LAYOUT, *TEXT_COLOURS, "Renderer")
    for name, method in methods(tree, "Renderer").items():
        yield f"Renderer.{name}", checksum(method)


def in_frame(tree: ast.Module) -> Parts:
    """Its views neither draw a new field of a frame, nor fill in a new field of an event."""
    yield from _attributes(tree, "Frame")
    yield from _attributes(tree, "Event")


def in_board(tree: ast.Module) -> Parts:
    """Undo and the saves would lose a new field."""
    yield from _attributes(tree, "Board")


def in_match(tree: ast.Module) -> Parts:
    """It would lose a new attribute too, and it chooses each game's rules and seed."""
    yield from _attributes(tree, "Match")
    yield from _parameters(tree, "Match", "restart", "move")
    yield from _settings(tree, "Match", "seed", "self.seed", "self.rules")
    if method := methods(tree, "Match").get("__init__"):
        yield "Match.__init__", checksum(method)


def in_game(tree: ast.Module) -> Parts:
    """`App` is a `Game` with its own match, view and names, and it gets its keys from `refuse`."""
    yield from _parameters(tree, "Game", "__init__", "frame", "answer", "move", "restart", "refuse")
    yield from _settings(tree, "Game", "match", "match.rules", "self.match", "self.match.rules")
    app_tree = ast.parse(_APP.read_bytes())
    shared_names = _names(tree, "Game") & _names(app_tree, "App")
    for name in sorted(shared_names):
        yield f"Game.{name}", "is a name in App too"
    refuses = False
    for name, method in methods(tree, "Game").items():
        for node in ast.walk(method):
            match node:
                case ast.Attribute(value=ast.Attribute(attr="view") | ast.Name(id="view")):
                    yield f"Game.{name}", f"uses view.{node.attr}"
                case ast.Attribute(attr="refuse"):
                    refuses = True
    if not refuses:
        yield "Game.answer", "never refuses"


LIMITS: dict[str, Callable[[ast.Module], Parts]] = {
    "view/renderer.py": in_renderer,
    "view/frame.py": in_frame,
    "model/board.py": in_board,
    "model/match.py": in_match,
    "controller/game.py": in_game,
    "main.py": in_main,
}
"""The function for each file. The full game follows every edit to a file that is not here."""


def describe(file: str, source: bytes) -> list[tuple[str, str]]:
    """List a file's code as a whole, and then its parts that the full game cannot follow."""
    tree = ast.parse(source, file)
    parts = LIMITS[file](tree) if file in LIMITS else ()
    return [(file, checksum(tree)), *parts]


def _whole(tree: ast.Module, *names: str) -> Parts:
    found = definitions(tree)
    for name in names:
        yield name, checksum(*found.get(name, []))


def _attributes(tree: ast.Module, class_name: str) -> Parts:
    for name in attributes(tree, class_name):
        yield f"{class_name}.{name}", "is an attribute"


def _parameters(tree: ast.Module, class_name: str, *names: str) -> Parts:
    """Describe the parameters of some methods, which a subclass overrides."""
    for name, method in methods(tree, class_name).items():
        if name in names:
            yield f"{class_name}.{name}", f"takes {checksum(method.args)}"


def _settings(tree: ast.Module, class_name: str, *targets: str) -> Parts:
    """Describe each statement of a class that assigns to one of some targets."""
    for name, method in methods(tree, class_name).items():
        for target, statement in assignments(method):
            if target in targets:
                yield f"{class_name}.{name}", f"sets {target} {checksum(statement)}"


def _names(tree: ast.Module, class_name: str) -> set[str]:
    return {*attributes(tree, class_name), *methods(tree, class_name)}
