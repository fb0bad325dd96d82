"""Read Python source as code, so that comments, docstrings, hints and layout make no difference."""

import ast
import zlib
from collections.abc import Iterator

_HINTS = ("annotation", "returns")


def checksum(*nodes: ast.AST) -> str:
    """Return eight hex digits that stand for some code, the same in every version of Python.

    Examples:
        >>> checksum(ast.parse("x = 'a'")) == checksum(ast.parse('x=("a")  # the same'))
        True
        >>> checksum(ast.parse("x = 'a'")) == checksum(ast.parse("x = 'b'"))
        False
    """
    return f"{zlib.crc32(_outline(list(nodes)).encode()):08x}"


def _outline(value: object) -> str:
    """Write a syntax tree as text, without its empty or zero fields: new Pythons add such ones."""
    if isinstance(value, list):
        return "".join(_outline(item) for item in value if not _is_docstring(item))
    if isinstance(value, ast.Constant):
        return f"{value.value!a}," if value.value != "" else ""  # 3.12 puts "" in some f-strings
    if not isinstance(value, ast.AST):
        return f"{value}," if value else ""
    fields = {name: _outline(part) for name, part in ast.iter_fields(value) if name not in _HINTS}
    inside = "".join(f"{name}={text}" for name, text in fields.items() if text)
    return f"{type(value).__name__}({inside})"


def _is_docstring(node: object) -> bool:
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)


def definitions(tree: ast.Module) -> dict[str, list[ast.AST]]:
    """Return the code that makes or changes each of a module's names.

    Examples:
        >>> found = definitions(ast.parse("A, B = 1, [2]; B.append(A)"))
        >>> [ast.unparse(node) for node in found["B"]]
        ['[2]', 'B.append(A)']
    """
    found: dict[str, list[ast.AST]] = {}
    for statement in tree.body:
        for name, node in _defined_by(statement):
            found.setdefault(name, []).append(node)
    return found


def _defined_by(statement: ast.stmt) -> Iterator[tuple[str, ast.AST]]:
    match statement:
        case ast.FunctionDef(name=name) | ast.ClassDef(name=name):
            yield name, statement
        case ast.Assign(targets=[ast.Tuple(elts=names)], value=ast.Tuple(elts=values)):
            yield from zip(map(ast.unparse, names), values)
        case _:
            for node in ast.walk(statement):
                match node:
                    case (
                        ast.Name(id=name, ctx=ast.Store())
                        | ast.Attribute(value=ast.Name(id=name))
                        | ast.Subscript(value=ast.Name(id=name), ctx=ast.Store())
                        | ast.alias(name=name)
                    ):
                        yield name, statement


def methods(tree: ast.Module, class_name: str) -> dict[str, ast.FunctionDef]:
    """Return the methods of one of a module's classes, by name."""
    body = _class_body(tree, class_name)
    return {node.name: node for node in body if isinstance(node, ast.FunctionDef)}


def attributes(tree: ast.Module, class_name: str) -> list[str]:
    r"""List the fields of one of a module's classes, and the attributes that its methods set.

    Examples:
        >>> attributes(ast.parse("class A:\n  x: int\n  def f(self): self.y = z = 0"), "A")
        ['x', 'y']
    """
    names = set()
    for statement in _class_body(tree, class_name):
        for target, _ in assignments(statement):
            owner, _dot, name = target.rpartition(".")
            if owner == "self" or not isinstance(statement, ast.FunctionDef):
                names.add(name)
    return sorted(names)


def assignments(code: ast.AST) -> Iterator[tuple[str, ast.AST]]:
    """Yield each name or attribute that some code assigns to, with the statement that does it."""
    for statement in ast.walk(code):
        if isinstance(statement, ast.Assign | ast.AnnAssign | ast.AugAssign):
            for node in ast.walk(statement):
                if isinstance(node, ast.Name | ast.Attribute) and isinstance(node.ctx, ast.Store):
                    yield ast.unparse(node), statement


def _class_body(tree: ast.Module, class_name: str) -> list[ast.stmt]:
    classes = {node.name: node.body for node in tree.body if isinstance(node, ast.ClassDef)}
    return classes.get(class_name, [])
