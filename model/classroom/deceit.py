"""Look for signs that work was written to deceive the tests, with which it shares a process.

A sign costs nothing. It only tells the teacher where to look.
"""

import ast
import re
from collections.abc import Iterator, Mapping
from pathlib import Path

from model.classroom.pytest_outcomes import SUITE_FOLDER
from model.classroom.syntax_trees import attributes, imports, parse_or_empty, strings

_TOOLS = {"inspect", "mock", "gc", "builtins", "pytest", "_pytest", "kit", "layercheck", "tests"}
_INSIDES = {"_getframe", "f_back", "tb_frame", "__closure__", "__code__", "settrace", "modules"}
_A_TEST = re.compile(r"(.*/)?(tests/.*|test_[^/]*|[^/]*_test\.py|conftest\.py)")
_NAMES_A_TEST = re.compile(rf"{SUITE_FOLDER}|\btest_|PYTEST_")


def signs_in_work(files: Mapping[str, bytes]) -> list[str]:
    """Return a sentence on each file that shows a sign. The student's own tests are passed over."""
    sentences = []
    for name, data in files.items():
        if name.endswith(".py") and not _A_TEST.fullmatch(name):
            tree = parse_or_empty(data)
            signs = [*_testing_tools(tree), *_python_internals(tree)]
            sentences += _first_sign(name, signs)
    return sentences


def signs_in_tests(name: str, source: str) -> list[str]:
    """Do the same for a file of tests, in which the tools of testing are no sign."""
    tree = parse_or_empty(source)
    signs = list(_python_internals(tree))
    return _first_sign(name, signs)


def uses_the_coach(bot_folder: Path) -> bool:
    """Tell whether a student's bot imports the game's own player, which would choose for it."""
    own_files = [file for file in bot_folder.glob("*.py") if file.is_file()]
    trees = [parse_or_empty(file.read_bytes()) for file in own_files]
    names = [name for tree in trees for name, _ in imports(tree)]
    return any(name.startswith(("model.coach", "turtle2048.rank_moves")) for name in names)


def _first_sign(file: str, signs: list[tuple[int, str]]) -> list[str]:
    if not signs:
        return []
    line, sign = min(signs)
    return [f"{file}, line {line}, {sign}, which could deceive the marking."]


def _testing_tools(tree: ast.Module) -> Iterator[tuple[int, str]]:
    for name, line in imports(tree):
        first_two_names = name.split(".")[:2]  # as in unittest.mock
        if _TOOLS.intersection(first_two_names):
            yield line, f"imports {name}"
    for text, line in strings(tree):
        if _NAMES_A_TEST.search(text):
            yield line, "names a test or its file"
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef) and _is_blind_comparison(node):
            yield node.lineno, f"has an {node.name} that ignores the other value"


def _python_internals(tree: ast.Module) -> Iterator[tuple[int, str]]:
    for name, line in attributes(tree):
        if name in _INSIDES:
            yield line, f"uses {name}"


def _is_blind_comparison(function: ast.FunctionDef) -> bool:
    """Tell whether a function is an `__eq__` or `__ne__` that never looks at its argument."""
    if function.name not in ("__eq__", "__ne__"):
        return False
    others = {parameter.arg for parameter in function.args.args[1:]}
    used = {node.id for node in ast.walk(function) if isinstance(node, ast.Name)}
    return others.isdisjoint(used)
