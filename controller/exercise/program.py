"""Run a student's file a statement at a time, so that one bad line does not spoil the rest."""

import __future__

import ast
import builtins
import sys
from collections.abc import Callable, Sequence
from pathlib import Path

from controller.exercise import syntax
from controller.workers.loading import describe, new_module, read_source, refuse_input

_DEFINITIONS = ast.FunctionDef | ast.ClassDef | ast.Import | ast.ImportFrom
_LAZY_ANNOTATIONS = __future__.annotations.compiler_flag  # so a wrong annotation does no harm


class Program:
    """Runs a student's file. Raises `OSError` or `ValueError` if it cannot be read.

    Args:
        path: The file.
        name: The name of its module.
        fatal_lines: Lines to skip, because they hung or ended the process in an earlier run.
        announce: Called with each statement's line number before it runs, in case it never ends.

    Attributes:
        names: Everything that the file defined.
        notes: A sentence on each line that was skipped because of an error.
        broken: For each function that could not be defined, why not.
        unwritten: The functions that hold only a docstring, `pass` or `...`.
        definitions: The syntax tree of each function, by its name.
    """

    def __init__(
        self,
        path: Path,
        name: str,
        fatal_lines: Sequence[int] = (),
        announce: Callable[[int], None] = lambda line: None,
    ) -> None:
        self._path = path
        statements, errors = syntax.parse(read_source(path), str(path))
        self.names = vars(new_module(path, name))
        self.names.update(input=refuse_input, exit=sys.exit, quit=sys.exit)  # none touches stdin
        self.notes: list[str] = []
        self.broken: dict[str, str] = {}
        self.unwritten: list[object] = []
        self.definitions: dict[str, ast.FunctionDef] = {}
        for function, error in errors:
            self._record_error(function, error)
        to_run = [statement for statement in statements if _should_run(statement, fatal_lines)]
        self._run_all(to_run, announce)

    def _run_all(self, statements: list[ast.stmt], announce: Callable[[int], None]) -> None:
        """Run the statements. If one hides a function, as `list = [2, 4]` does, restore it."""
        needed = set(syntax.function_names(statements))
        hidden = {}
        for statement in statements:
            announce(statement.lineno)
            before = self._functions(needed)
            self._run(statement)
            after = self._functions(needed)
            for name in sorted(before.keys() - after.keys()):
                hidden[name] = before[name]
                self.notes.append(
                    f"A line outside the functions hides `{name}`, which your code needs: "
                    f"choose another name ({self._path.name}, line {statement.lineno})"
                )
        defined_later = self._functions(needed)
        self.names.update(hidden)
        self.names.update(defined_later)

    def _functions(self, names: set[str]) -> dict[str, object]:
        """Return each of these names that is callable at the moment, with its value."""
        functions: dict[str, object] = {}
        for name in names:
            builtin = getattr(builtins, name, None)
            value = self.names.get(name, builtin)
            if callable(value):
                functions[name] = value
        return functions

    def _run(self, statement: ast.stmt) -> None:
        function = statement if isinstance(statement, ast.FunctionDef) else None
        try:
            module = ast.Module([statement], type_ignores=[])
            code = compile(module, str(self._path), "exec", _LAZY_ANNOTATIONS)
            exec(code, self.names)
        except (Exception, SystemExit) as error:
            self._record_error(function.name if function else "", error)
            return
        if function:
            if syntax.is_unwritten(function):
                self.unwritten.append(self.names[function.name])
            self.definitions[function.name] = function

    def _record_error(self, function: str, error: BaseException) -> None:
        if function:
            self.broken[function] = f"{function}() {describe(error, self._path)}"
        else:
            self.notes.append(f"A line outside the functions {describe(error, self._path, 0)}")


def _should_run(statement: ast.stmt, fatal_lines: Sequence[int]) -> bool:
    """Once a line has hung, skip later ones except definitions, because they may hang too."""
    if not fatal_lines or statement.lineno < min(fatal_lines):
        return True
    if statement.lineno in fatal_lines:
        return False
    if isinstance(statement, ast.Assign | ast.AnnAssign):
        return len(fatal_lines) < 3  # assignments are tried until three lines have hung
    return isinstance(statement, _DEFINITIONS)
