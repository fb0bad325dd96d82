"""Find the variables outside the match, and see which line stores something in each."""

import sys
from collections import deque
from types import ModuleType
from typing import Any

from .lines import Line
from .record import Record, Step
from .variables import Variable, holds_variables, is_a, snapshot, variables_of


class StoreWatcher:
    """Knows what each variable of one running game held when it was last looked at."""

    def __init__(self, record: Record) -> None:
        self._record = record
        self._snapshots: dict[str, dict[Variable, object]] = {}  # by the variable's name

    def current(self, old: Variable) -> Variable | None:
        """Return the variable that now has the path of one from an earlier step."""
        for variable in self._snapshots.get(old.name, {}):
            if variable == old:
                return variable
        return None

    def look_for_stores(self, line: Line, step: Step) -> None:
        """Give any change of a variable that a line names to that line, which has just run."""
        for name in self._record.source.words_on(line):
            snapshots = self._snapshots.get(name, {})
            for variable, before in snapshots.items():
                snapshots[variable] = snapshot(variable.value())
                if snapshots[variable] != before:
                    step.stores[variable] = line

    def find_variables(self, game: object, other_view: object, match: object) -> None:
        """Find every variable that can be reached from the game, and note what it holds."""
        self._snapshots = {}
        modules = {file.removesuffix(".py").replace("/", ".") for file in self._record.source.used}
        waiting = deque([("game", game), ("view", other_view)])
        waiting += [(name, sys.modules.get(name)) for name in sorted(modules)]
        seen = set()
        while waiting:
            path, holder = waiting.popleft()
            if id(holder) not in seen:
                seen.add(id(holder))
                waiting += self._look_inside(path, holder, modules)
        self._look_inside_the_match(match)

    def _look_inside(self, path: str, holder: object, modules: set[str]) -> list[tuple[str, Any]]:
        """Watch the variables of one holder. Return the holders that are inside it."""
        inner = []
        is_global = isinstance(holder, (ModuleType, type))
        for name, value in variables_of(holder).items():
            if not isinstance(name, str) or name.startswith("__"):
                continue
            if is_a(value, "Match"):
                module = path if isinstance(holder, ModuleType) else type(holder).__module__
                self._record.match_holders.add((module.replace(".", "/") + ".py", name))
            elif holds_variables(value, modules, is_global):
                inner.append((f"{path}.{name}", value))
            else:
                self._watch(Variable(holder, path, name), value)
        return inner

    def _look_inside_the_match(self, match: object) -> None:
        """Watch a list that came from `def __init__(self, past=[])`, which all matches share."""
        defaults = getattr(type(match).__init__, "__defaults__", None) or ()
        for name, value in variables_of(match).items():
            self._record.match_names.add(name)
            if isinstance(value, list) and any(value is default for default in defaults):
                self._watch(Variable(match, "match", name), value)

    def _watch(self, variable: Variable, value: object) -> None:
        self._snapshots.setdefault(variable.name, {})[variable] = snapshot(value)
