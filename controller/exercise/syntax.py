"""Parse a student's file even if it has syntax errors, and look for common typos in it."""

import ast
import re
import warnings
from collections.abc import Container, Iterator

_STARTS_A_STATEMENT = re.compile(r"(?!(else|elif|except|finally)\b)[^\s#]")
_DEFINES_A_FUNCTION = re.compile(r"\s*def\s+(\w+)")
_RETURNS = re.compile(r"\s*return\b")


def parse(source: str, file: str) -> tuple[list[ast.stmt], list[tuple[str, SyntaxError]]]:
    """Return the valid statements, and each error with the name of its function, or with ""."""
    lines = source.split("\n")
    statements = []
    errors = []
    start = 0
    while start < len(lines):
        starts = [n for n in range(start + 1, len(lines)) if _STARTS_A_STATEMENT.match(lines[n])]
        definitions = [n for n in starts if lines[n].startswith(("def ", "class "))]
        next_def = min(definitions, default=len(lines))
        last_line = _last_return(lines, start, next_def)
        later_starts = [n for n in starts if n > last_line]
        earliest_end = min(later_starts, default=len(lines))
        # Try the whole rest of the file. Then try one statement, whose string or bracket may
        # span later starts. Last, try to cut off a badly indented line at the statement's end.
        cut_short = range(earliest_end - 1, start, -1)
        for end in [len(lines), *starts[:50], next_def, *cut_short]:
            part = _parse_lines(lines, start, end, file)
            if isinstance(part, SyntaxError):
                continue
            if end >= earliest_end or all(_is_complete(statement) for statement in part):
                statements += part
                break
        else:
            error = _parse_lines(lines, start, next_def, file)
            assert isinstance(error, SyntaxError)
            function = _DEFINES_A_FUNCTION.match(lines[start])
            name = function[1] if function else ""
            errors.append((name, error))
            end = earliest_end
        start = end
    return statements, errors


def _last_return(lines: list[str], start: int, end: int) -> int:
    """Find the last `return` of the function at `start`, or return `start` if there is none.

    A function goes on at least that far, even past a line that has lost its indent.
    """
    if not _DEFINES_A_FUNCTION.match(lines[start]):
        return start
    returns = [n for n in range(start, end) if _RETURNS.match(lines[n])]
    return max(returns, default=start)


def _parse_lines(lines: list[str], start: int, end: int, file: str) -> list[ast.stmt] | SyntaxError:
    """Return the statements in some of a file's lines, or their first error."""
    padding = "\n" * start  # so that each line keeps its number
    source = padding + "\n".join(lines[start:end])
    try:
        tree = ast.parse(source, file)
        with warnings.catch_warnings(record=True):  # they are shown when the code is run
            compile(tree, file, "exec")  # this finds a `return` outside a function
    except SyntaxError as error:
        return error
    return tree.body


def _is_complete(statement: ast.stmt) -> bool:
    """Tell whether a statement is certainly finished. A function is if it always returns."""
    if isinstance(statement, ast.FunctionDef):
        return _always_returns(statement.body)
    return not hasattr(statement, "body")


def _always_returns(body: list[ast.stmt]) -> bool:
    if not body:
        return False
    last = body[-1]
    if isinstance(last, ast.If):
        return _always_returns(last.body) and _always_returns(last.orelse)
    return isinstance(last, ast.Return)


def is_unwritten(function: ast.FunctionDef) -> bool:
    """Tell whether a function holds only a docstring, `pass` or `...`."""
    values = (line.value if isinstance(line, ast.Expr) else line for line in function.body)
    return all(isinstance(value, ast.Constant | ast.Pass) for value in values)


def function_names(statements: list[ast.stmt]) -> Iterator[str]:
    """Yield each name that is defined as a function, called, or passed on as in `map(int, row)`."""
    for node in ast.walk(ast.Module(statements, type_ignores=[])):
        if isinstance(node, ast.FunctionDef):
            yield node.name
        elif isinstance(node, ast.Call) and isinstance(node.func, ast.Name):
            yield node.func.id
            if node.func.id in ("map", "isinstance"):
                yield from (passed.id for passed in node.args if isinstance(passed, ast.Name))


def likely_typo(name: str, definitions: dict[str, ast.FunctionDef], stages: Container[str]) -> str:
    """Point out a misused `==` or `is` in a stage's function or its helpers, or return ""."""
    functions = [definitions[name]] if name in definitions else []
    for function in functions:  # the list grows as helpers are found
        for node in ast.walk(function):
            match node:
                case ast.Expr(value=ast.Compare(ops=[ast.Eq()])):
                    return f"Line {node.lineno} only compares, with ==. To assign, use =."
                case ast.Compare(ops=[ast.Is() | ast.IsNot()], comparators=[other]):
                    if ast.unparse(other) not in ("None", "True", "False", "list", "tuple", "int"):
                        return f"Line {node.lineno} uses `is`, which is unsafe for numbers. Use ==."
                case ast.Name(id=used) if used in definitions and used not in stages:
                    if definitions[used] not in functions:
                        functions.append(definitions[used])
    return ""
