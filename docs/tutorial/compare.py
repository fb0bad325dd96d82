"""Compare a student's code with the tutorial's, and find the lines that differ.

Files are compared as Python reads them, statement by statement. So comments, docstrings, blank
lines, the kind of quotes and the way that a long line is wrapped make no difference.
"""

import ast
import re
from collections import Counter
from collections.abc import Iterator
from difflib import SequenceMatcher
from functools import cache
from typing import NamedTuple

NO_LINE = "(nothing)"


class Difference(NamedTuple):
    """A line of the student's file, and the line that the chapter has there."""

    number: int
    yours: str
    chapters: str

    @property
    def slip(self) -> str:
        """The words and signs that differ. A name that is always misspelled gives the same slip."""
        yours = Counter(without_style(self.yours).split())
        chapters = Counter(without_style(self.chapters).split())
        return f"{sorted(yours - chapters)} for {sorted(chapters - yours)}"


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
    return compared(yours, statements(yours), chapters, statements(chapters))


def cause_of_syntax_error(yours: str, number: int, versions: list[str]) -> Difference | None:
    """Compare a file that Python cannot read, line by line, with the most similar version.

    Python may notice a mistake some lines after it, so prefer the last difference up to that line.
    """
    results = [compared(yours, code_lines(yours), text, code_lines(text)) for text in versions]
    nearest = min(results, key=len)
    earlier = [difference for difference in nearest if difference.number <= number]
    return earlier[-1] if earlier else next(iter(nearest), None)


def compared(
    yours: str, mine: list[Statement], chapters: str, theirs: list[Statement]
) -> list[Difference]:
    """Match up the statements of two files, and return a `Difference` for each of the rest."""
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


def without_style(line: str) -> str:
    """Return a line's indentation and code, with standard spacing and quotes, and no comment."""
    code = re.sub(r"(^|\s)#.*", "", line).rstrip()
    indentation = code[: len(code) - len(code.lstrip())]
    return indentation + " ".join(re.findall(r"\w+|\S", code.replace("'", '"')))


def code_lines(source: str) -> list[Statement]:
    """Take each line for a statement, unless it is blank, a comment or a one-line docstring."""
    return [
        Statement(without_style(line), range(index, index + 1))
        for index, line in enumerate(source.split("\n"))
        if not re.fullmatch(r'\s*(""".*""")?\s*(#.*)?', line)
    ]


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
