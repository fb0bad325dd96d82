"""Read facts from Python source, without running it."""

import ast
import threading
import warnings
from collections.abc import Iterator
from contextlib import suppress

from model.exercise import STAGES

LONGEST_TO_PARSE = 100_000
"""The most characters of a student's file. A syntax tree takes far more memory than its text."""

_ONE_AT_A_TIME = threading.Lock()  # students are marked in threads, which share warnings' filters


def parse(source: str | bytes) -> ast.Module:
    """Return some code's syntax tree. Raises `SyntaxError`, whatever is wrong with it."""
    with _ONE_AT_A_TIME, warnings.catch_warnings():
        warnings.simplefilter("ignore")  # Python would print them for the teacher
        try:
            return ast.parse(source)
        except (ValueError, RecursionError, MemoryError) as error:  # not text, or nested too deeply
            raise SyntaxError(str(error)) from None


def parse_or_empty(source: str | bytes) -> ast.Module:
    """Return some code's syntax tree, or an empty one if it is too long or has a syntax error."""
    with suppress(SyntaxError):
        if len(source) <= LONGEST_TO_PARSE:
            return parse(source)
    return ast.Module([], type_ignores=[])


def imports(tree: ast.AST) -> Iterator[tuple[str, int]]:
    """Yield the whole name of all that is imported, with its line.

    Examples:
        >>> list(imports(parse("import os; from model.board import Board")))
        [('os', 1), ('model.board.Board', 1)]
    """
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from ((alias.name, node.lineno) for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            prefix = f"{node.module}." if node.module else ""
            yield from ((prefix + alias.name, node.lineno) for alias in node.names)


def strings(tree: ast.AST) -> Iterator[tuple[str, int]]:
    """Yield each string that is used as a value, and so no docstring, with its line."""
    unused = {node.value for node in ast.walk(tree) if isinstance(node, ast.Expr)}
    for node in ast.walk(tree):
        if isinstance(node, ast.Constant) and isinstance(node.value, str) and node not in unused:
            yield node.value, node.lineno


def attributes(tree: ast.AST) -> Iterator[tuple[str, int]]:
    """Yield each name that follows a dot, with its line."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Attribute):
            yield node.attr, node.lineno


def own_copies(source: str) -> list[str]:
    """List the functions of `utils` that a test file replaces with its own, and never reaches."""
    tree = parse_or_empty(source)
    is_own: dict[str, bool] = {}
    reached = {name for name, _ in attributes(tree)}  # as in utils.slide
    for statement in tree.body:
        if isinstance(statement, ast.FunctionDef):
            is_own[statement.name] = True
        elif isinstance(statement, ast.ImportFrom):
            names = [alias.name for alias in statement.names]
            is_from_utils = statement.module == "utils"
            if is_from_utils and "*" in names:
                names = list(STAGES)
            for name in names:
                is_own[name] = not is_from_utils
            renamed = [alias.name for alias in statement.names if alias.asname]
            reached.update(renamed)  # as in `from utils import slide as real`
    return [stage for stage in STAGES if is_own.get(stage) and stage not in reached]
