"""Each layer imports only what it needs for its own job."""

import ast
import re

from ..lines import CONTROLLER, MODEL, VIEW
from ..record import Record
from ..report import Findings
from .advice import IN_A_VIEW

FORBIDDEN = {
    MODEL: ["view", "controller", "main", "turtle", "tkinter", "html"],
    VIEW: ["model.match", "controller", "main"],
    CONTROLLER: ["turtle", "tkinter"],
}
ADVICE = {
    MODEL: "a model must work without the other layers, so move what needs it out of the model",
    VIEW: "a view needs only the Frame that it is shown",
    CONTROLLER: f"drawing is not its job, and {IN_A_VIEW}",
}


def layers_import_only_what_they_may(record: Record, found: Findings) -> None:
    """Read the imports, including those inside a function that never ran."""
    for line, node in record.source.nodes_in(MODEL, VIEW, CONTROLLER):
        for module in imported_by(node):
            if any(is_inside(module, package) for package in FORBIDDEN[line.layer]):
                found.breach(line, f"imports {module}", ADVICE[line.layer])


def is_inside(module: str, package: str) -> bool:
    """Tell whether a module is a package, or a part of it."""
    return module == package or module.startswith(package + ".")


def imported_by(node: ast.AST) -> list[str]:
    """Return the modules that a node may import.

    Examples:
        >>> imported_by(ast.parse("from model import match").body[0])
        ['model', 'model.match']
    """
    if isinstance(node, ast.Import):
        return [alias.name for alias in node.names]
    if isinstance(node, ast.ImportFrom) and node.module and node.level == 0:
        inner = [f"{node.module}.{alias.name}" for alias in node.names]
        return [node.module, *inner]
    if isinstance(node, ast.Call) and node.args and isinstance(node.args[0], ast.Constant):
        function = ast.unparse(node.func)
        if re.search("(import_module|__import__)$", function):
            return [str(node.args[0].value)]
    return []
