"""Compare a student's code with the tutorial's, and find the first line that differs.

Files are compared as Python reads them, statement by statement. So comments, docstrings, blank
lines, the kind of quotes and the way that a long line is wrapped make no difference.
"""

import ast
import re
from collections.abc import Iterator
from difflib import SequenceMatcher, get_close_matches
from functools import cache
from typing import NamedTuple

NO_LINE = "(nothing)"


class Difference(NamedTuple):
    """A line of the student's file, and the line that the chapter has there."""

    number: int
    yours: str
    chapters: str


class Statement(NamedTuple):
    """One statement, without those that are indented under it.

    Attributes:
        code: The statement in a standard form, with four spaces for each level of indentation.
        lines: The indexes of its lines in the file.
    """

    code: str
    lines: range


def differences(yours: str, chapters: str) -> list[Difference]:
    """Return one `Difference` for each statement that is changed, missing or added."""
    mine, theirs = statements(yours), statements(chapters)
    my_lines, their_lines = yours.split("\n"), chapters.split("\n")
    matcher = SequenceMatcher(None, [s.code for s in mine], [s.code for s in theirs], False)
    found = []
    for change, start, end, their_start, their_end in matcher.get_opcodes():
        if change == "equal":
            continue
        for step in range(max(end - start, their_end - their_start)):
            wanted = theirs[their_start + step].lines if their_start + step < their_end else []
            wanted_lines = [their_lines[index] for index in wanted]
            if start + step < end:
                found.append(changed_line(my_lines, mine[start + step].lines, wanted_lines))
            else:  # it belongs just after the student's last statement before it
                number = mine[end - 1].lines.stop + 1 if end else 1
                found.append(Difference(number, NO_LINE, wanted_lines[0]))
    return found


def changed_line(lines: list[str], indexes: range, wanted: list[str]) -> Difference:
    """Return the first line that differs in a statement, which may have several lines."""
    for index, line in zip(indexes, wanted):
        if without_style(lines[index]) != without_style(line):
            return Difference(index + 1, lines[index], line)
    return Difference(indexes[0] + 1, lines[indexes[0]], wanted[0] if wanted else NO_LINE)


def line_with_syntax_error(yours: str, number: int, known: list[str]) -> Difference:
    """Return the line that probably caused a syntax error, with the most similar known line.

    Python may notice a mistake a line or two after it, so this looks back for an unknown line.
    """
    lines = yours.split("\n")
    code = [index for index, line in enumerate(lines[:number]) if without_style(line).strip()]
    right = {without_style(line) for line in known}
    unknown = [index for index in code[-3:] if without_style(lines[index]) not in right]
    index = (unknown or code or [0])[-1]
    similar = get_close_matches(lines[index], known, n=1) or [NO_LINE]
    return Difference(index + 1, lines[index], similar[0])


def without_style(line: str) -> str:
    """Return a line's indentation and its code, with no comment, spaces or single quotes."""
    code = re.sub(r"(^|\s)#.*", "", line).rstrip()
    indentation = code[: len(code) - len(code.lstrip())]
    return indentation + code.replace(" ", "").replace("'", '"')


@cache
def statements(source: str) -> list[Statement]:
    """Return the statements of a file, in order. Raises `SyntaxError` if Python cannot read it."""
    return list(walk(ast.parse(source).body, source.split("\n"), ""))


def walk(block: list[ast.stmt], lines: list[str], indent: str) -> Iterator[Statement]:
    """Yield the statements of a block, each followed by those under it."""
    for node in block:
        if does_nothing(node):
            continue
        decorators = getattr(node, "decorator_list", [])
        heads = ast.unparse(node).split("\n")[: len(decorators) + 1]
        for part, head in zip([*decorators, node], heads):
            last = part.body[0].lineno - 1 if hasattr(part, "body") else part.end_lineno or 0
            yield Statement(indent + head, range(part.lineno - 1, max(last, part.lineno)))
        yield from walk(getattr(node, "body", []), lines, indent + "    ")
        yield from walk(getattr(node, "handlers", []), lines, indent)
        yield from branch("else", getattr(node, "orelse", []), lines, indent)
        yield from branch("finally", getattr(node, "finalbody", []), lines, indent)


def branch(word: str, block: list[ast.stmt], lines: list[str], indent: str) -> Iterator[Statement]:
    """Yield an `else` or a `finally` with its block. Python keeps no line number for the word."""
    if block:
        above = range(block[0].lineno)
        starts = [index for index in above if lines[index].lstrip().startswith((word, "elif"))]
        yield Statement(indent + word, range(starts[-1], starts[-1] + 1))
        yield from walk(block, lines, indent + "    ")


def does_nothing(node: ast.stmt) -> bool:
    """Return True for a docstring, and for the `pass` or `...` that may stand in its place."""
    if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
        return isinstance(node.value.value, str) or node.value.value is ...
    return isinstance(node, ast.Pass)
