"""Read the project's source, as syntax nodes that can be looked up by their line."""

import ast
import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from .lines import Line, layer_of
from .syntax import changed_by, has_show, is_a_calculation, is_a_log_entry

TILE_FILES = ["utils.py", "model/board.py"]
VALUE_FILES = [*TILE_FILES, "model/rules.py"]
CORE = [*VALUE_FILES, "model/match.py", "view/frame.py", "view/renderer.py", "controller/game.py"]


class ViewClass(NamedTuple):
    """Where to find a view, such as `Renderer` in `view.renderer`."""

    module: str
    name: str


class Source:
    """The project's source.

    Attributes:
        folder: Where it is.
        used: The files that the game uses. A file that nothing imports is not judged.
        unreadable: The files that the game tried to import, and that have a syntax error.
    """

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.used = set(CORE)
        self.unreadable: set[str] = set()
        self._globals: dict[str, set[str]] = defaultdict(set)  # by the file that declares them
        self._functions: dict[ast.AST, str] = {}  # the name of the function that holds each node
        # The recorder asks these for every line that runs, so each answer is kept.
        self.name_of = cache(self._name_of)
        self.lines_of = cache(self._lines_of)
        self.can_change = cache(self._can_change)
        self.words_on = cache(self._words_on)
        self.calculations_in = cache(self._calculations_in)

    def _name_of(self, path: str) -> str:
        """Return a file's name in the project, or "" if it is no part of the project."""
        if Path(path).is_relative_to(self.folder):
            return Path(path).relative_to(self.folder).as_posix()
        return ""

    def _lines_of(self, file: str) -> dict[int, list[ast.AST]]:
        """Return a file's nodes by line number. A syntax error leaves none."""
        try:
            tree = ast.parse((self.folder / file).read_bytes())
        except (SyntaxError, ValueError, OSError):
            return {}
        lines = defaultdict(list)
        for node, function in nodes_that_count(tree, file):
            self._functions[node] = function
            if hasattr(node, "lineno"):
                lines[node.lineno].append(node)
            if isinstance(node, (ast.Global, ast.Nonlocal)):
                self._globals[file].update(node.names)
        return dict(lines)

    def _can_change(self, line: Line) -> bool:
        """Tell whether a line may change an object or a global, as `append` and `+=` can."""
        if any(changed_by(node) for node in self.nodes_on(line)):
            return True
        return bool(self.names_on(line) & self._globals[line.file])

    def _words_on(self, line: Line) -> list[str]:
        """Return the names on a line, and the strings, which may be keys of a dictionary."""
        texts = [value for value in self.constants_on(line) if isinstance(value, str)]
        return sorted(self.names_on(line).union(texts))

    def _calculations_in(self, file: str) -> set[str]:
        """Return the functions of a file that only work out tiles, and so need not be followed."""
        if file not in TILE_FILES:
            return set()
        names = {"<listcomp>", "<genexpr>"}  # as Python calls the functions of comprehensions
        for nodes in self.lines_of(file).values():
            for node in nodes:
                if isinstance(node, ast.FunctionDef) and is_a_calculation(node):
                    names.add(node.name)
        return names

    def nodes_on(self, line: Line) -> list[ast.AST]:
        """Return the nodes that start on a line."""
        return self.lines_of(line.file).get(line.number, [])

    def has(self, line: Line, *kinds: type[ast.AST]) -> bool:
        """Tell whether a line has a node of one of these kinds."""
        return any(isinstance(node, kinds) for node in self.nodes_on(line))

    def constants_on(self, line: Line) -> list[object]:
        """Return the numbers, strings and other constants that are written on a line."""
        return [node.value for node in self.nodes_on(line) if isinstance(node, ast.Constant)]

    def names_on(self, line: Line, use: type[ast.expr_context] = ast.expr_context) -> set[str]:
        """Return the variables and attributes on a line. With `ast.Load`, only those it reads."""
        names = set()
        for node in self.nodes_on(line):
            if isinstance(node, ast.Name) and isinstance(node.ctx, use):
                names.add(node.id)
            elif isinstance(node, ast.Attribute) and isinstance(node.ctx, use):
                names.add(node.attr)
        return names

    def sets_an_attribute(self, line: Line) -> bool:
        """Tell whether a line assigns to an attribute, as `self.paused = True` does."""
        attributes = [node for node in self.nodes_on(line) if isinstance(node, ast.Attribute)]
        return any(isinstance(node.ctx, ast.Store) for node in attributes)

    def nodes_in(self, *layers: str) -> Iterator[tuple[Line, ast.AST]]:
        """Yield every node of some layers, with its line."""
        for file in sorted(self.used):
            layer = layer_of(file)
            if layer not in layers:
                continue
            for number, nodes in sorted(self.lines_of(file).items()):
                for node in nodes:
                    yield Line(file, number, layer, self._functions[node]), node

    def texts_in(self, *layers: str) -> list[tuple[Line, str]]:
        """Return every string that is written in some layers, with its line."""
        texts = []
        for line, node in self.nodes_in(*layers):
            if isinstance(node, ast.Constant) and isinstance(node.value, str):
                texts.append((line, node.value))
        return texts

    def views(self) -> list[ViewClass]:
        """Return each class in `view/` that has a `show` method."""
        views = []
        paths = [path for path in self.folder.glob("view/*.py") if path.stem.isidentifier()]
        for path in sorted(paths):
            for nodes in self.lines_of(f"view/{path.name}").values():
                for node in nodes:
                    if isinstance(node, ast.ClassDef) and has_show(node):
                        views.append(ViewClass(f"view.{path.stem}", node.name))
        return views


def nodes_that_count(node: ast.AST, file: str, function: str = "") -> Iterator[tuple[ast.AST, str]]:
    """Yield the nodes under `node` that are judged, each with the function that holds it."""
    for child in ast.iter_child_nodes(node):
        if not may_say_anything(child, file):
            yield child, function
            inner = child.name if isinstance(child, ast.FunctionDef) else function
            yield from nodes_that_count(child, file, inner)


def may_say_anything(node: ast.AST, file: str) -> bool:
    """Tell whether a statement is one whose words never reach the player."""
    if isinstance(node, ast.If):  # it does not run in the game
        return bool(re.search("__name__ ==|TYPE_CHECKING", ast.unparse(node.test)))
    if isinstance(node, ast.Expr):
        is_a_docstring = isinstance(node.value, ast.Constant)
        return is_a_docstring or is_a_log_entry(node.value)
    # The handout's own values have words in their errors, and Rules describes itself.
    if isinstance(node, ast.FunctionDef):
        return file == "model/rules.py" and node.name == "__str__"
    return isinstance(node, ast.Raise) and file in VALUE_FILES
