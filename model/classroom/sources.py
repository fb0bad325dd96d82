"""Read what a student's Python file defines and imports, without running it."""

import ast

from model.classroom.syntax_trees import LONGEST_TO_PARSE, parse_or_empty

LAYERS = ("model", "view", "controller")


def functions_in(code: str) -> list[str]:
    r"""List the top-level functions of some code, and the methods of its classes.

    Examples:
        >>> functions_in("def slide(row): pass\nclass Tile:\n    def draw(self): pass")
        ['slide', 'Tile.draw']
    """
    names = []
    for statement in _statements(code):
        if isinstance(statement, ast.FunctionDef):
            names.append(statement.name)
        elif isinstance(statement, ast.ClassDef):
            methods = [part for part in statement.body if isinstance(part, ast.FunctionDef)]
            names += [f"{statement.name}.{method.name}" for method in methods]
    return names


def modules_named_in(code: str) -> list[str]:
    """List the paths of the layers' modules that some code may import.

    A layer's folder is listed too, if the code cannot work with a single file in its place.

    Examples:
        >>> modules_named_in("from view import frame; from model.match import Match")
        ['view/frame.py', 'model/', 'model/match.py']
    """
    paths = []
    for statement in _statements(code):
        for node in ast.walk(statement):
            paths += _paths_named_by(node)
    return list(dict.fromkeys(paths))


def _paths_named_by(node: ast.AST) -> list[str]:
    if isinstance(node, ast.Import):
        return [path for alias in node.names for path in _folder_and_module(alias.name)]
    if isinstance(node, ast.ImportFrom) and node.module in LAYERS:
        return [f"{node.module}/{alias.name}.py" for alias in node.names if alias.name != "*"]
    if isinstance(node, ast.ImportFrom):
        return _folder_and_module(node.module or "")
    if isinstance(node, ast.Constant) and isinstance(node.value, str):  # as for `import_module`
        return _folder_and_module(node.value)[1:]  # only a guess, so it does not need the folder
    return []


def _folder_and_module(dotted_name: str) -> list[str]:
    layer, _, rest = dotted_name.partition(".")
    module = rest.partition(".")[0]
    if layer in LAYERS and module.isidentifier():
        return [f"{layer}/", f"{layer}/{module}.py"]
    return []


def _statements(code: str) -> list[ast.stmt]:
    """Parse some code. If it has a syntax error, parse only its imports and its `def` lines."""
    if whole := parse_or_empty(code).body:
        return whole
    statements = []
    for line in code[:LONGEST_TO_PARSE].splitlines():
        if outline := _outline(line):
            statements += parse_or_empty(outline).body
    return statements


def _outline(line: str) -> str:
    """Make a whole statement from a line that starts an import or a function, or return ""."""
    start, bracket, _ = line.strip().partition("(")
    if start.startswith(("import ", "from ")):
        return f"{start} *" if bracket else start
    if line.startswith("def "):
        return f"{start}(): pass"
    if start.startswith("def "):
        return f"class Unknown:\n    {start}(): pass"
    return ""
