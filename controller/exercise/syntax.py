"""Parse a student's file even if it has syntax errors, and look for common typos in it."""

import ast
import re
import warnings
from collections.abc import Container, Iterator

_STARTS_A_STATEMENT = re.compile(r"(?!(else|elif|except|finally)\b)[^\s#]")


def parse(source: str, file: str) -> tuple[list[ast.stmt], list[tuple[str, SyntaxError]]]:
    """Return the valid statements, and each error with the name of its function, or with ""."""
    lines, start = source.split("\n"), 0
    statements, errors = [], []

    def parse_up_to(end: int) -> list[ast.stmt] | SyntaxError:
        try:
            tree = ast.parse("\n" * start + "\n".join(lines[start:end]), file)
            with warnings.catch_warnings(record=True):  # they are shown when the code is run
                compile(tree, file, "exec")  # this finds a `return` outside a function
        except SyntaxError as error:
            return error
        return tree.body

    while start < len(lines):
        starts = [n for n in range(start + 1, len(lines)) if _STARTS_A_STATEMENT.match(lines[n])]
        next_def = next((n for n in starts if lines[n].startswith(("def ", "class "))), len(lines))
        function = re.match(r"\s*def\s+(\w+)", lines[start])
        # A function goes on as far as its last `return`, even past a line that lost its indent.
        returns = [n for n in range(start, next_def) if re.match(r"\s*return\b", lines[n])]
        last_line = max(returns) if function and returns else start
        earliest_end = next((n for n in starts if n > last_line), len(lines))
        # Try the whole rest of the file. Then try one statement, whose string or bracket may
        # span later starts. Last, try to cut off a badly indented line at the statement's end.
        for end in [len(lines), *starts[:50], next_def, *range(earliest_end - 1, start, -1)]:
            part = parse_up_to(end)
            if isinstance(part, list) and (end >= earliest_end or all(map(_is_complete, part))):
                statements += part
                break
        else:
            error, end = parse_up_to(next_def), earliest_end
            assert isinstance(error, SyntaxError)
            errors.append((function[1] if function else "", error))
        start = end
    return statements, errors


def _is_complete(statement: ast.stmt) -> bool:
    """Tell whether a statement is certainly finished. A function is if it always returns."""
    if isinstance(statement, ast.FunctionDef):
        return _always_returns(statement.body)
    return not hasattr(statement, "body")


def _always_returns(body: list[ast.stmt]) -> bool:
    if body and isinstance(last := body[-1], ast.If):
        return _always_returns(last.body) and _always_returns(last.orelse)
    return bool(body) and isinstance(body[-1], ast.Return)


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
            passed = node.args if node.func.id in ("map", "isinstance") else []
            yield from (name.id for name in [node.func, *passed] if isinstance(name, ast.Name))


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
                    functions += {definitions[used]} - set(functions)
    return ""
