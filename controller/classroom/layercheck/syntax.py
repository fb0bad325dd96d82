"""Small questions about a syntax node."""

import ast

CHANGING_FUNCTIONS = {"append", "appendleft", "extend", "insert", "remove", "pop", "popleft"}
CHANGING_FUNCTIONS |= {"clear", "add", "discard", "update", "sort", "setattr", "__setattr__"}


def changed_by(node: ast.AST) -> ast.expr | None:
    """Return what a node may change, such as the `rows` of `rows[0] = 2` or of `rows.append`."""
    if isinstance(node, (ast.Attribute, ast.Subscript)) and not isinstance(node.ctx, ast.Load):
        return node.value
    if isinstance(node, ast.Attribute) and node.attr in CHANGING_FUNCTIONS:
        return node.value
    if isinstance(node, ast.Name) and node.id in CHANGING_FUNCTIONS:
        return node
    return None


def is_a_calculation(function: ast.FunctionDef) -> bool:
    """Tell whether a function changes only its own variables, and has no `while` to get stuck in.

    Examples:
        >>> is_a_calculation(ast.parse("def f(): rows = []; rows.append(2)").body[0])
        True
        >>> is_a_calculation(ast.parse("def f(rows): rows.append(2)").body[0])
        False
    """
    nodes = list(ast.walk(function))
    names = [node for node in nodes if isinstance(node, ast.Name)]
    own_variables = {name.id for name in names if isinstance(name.ctx, ast.Store)}
    for node in nodes:
        if isinstance(node, (ast.While, ast.Global, ast.Nonlocal)):
            return False
        changed = changed_by(node)
        if changed and ast.unparse(changed) not in own_variables:
            return False
    return True


def is_a_log_entry(node: ast.AST) -> bool:
    """Tell whether a node is a call such as `logging.debug(...)`."""
    if isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute):
        return node.func.attr in ("debug", "info", "warning")
    return False


def has_show(node: ast.ClassDef) -> bool:
    """Tell whether a class has a `show` method."""
    return any(getattr(statement, "name", "") == "show" for statement in node.body)
