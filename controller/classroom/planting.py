"""Plant a fault in the rules, for a student's tests to catch. This runs in the worker.

`utils.py` is then an empty file, and each of its functions is a wrapper that looks the same with
or without a fault. So a test learns nothing by reading the source.
"""

import importlib
from collections.abc import Callable
from pathlib import Path
from typing import Any

from model.classroom.mistakes import PLANTED
from model.exercise import STAGES

NO_FAULT = -1
"""Stands for the wrappers alone, with no fault in them."""


class Planter:
    """Replaces the `utils.py` in the working folder, whose source it is given.

    Attributes:
        fault_showed: True if the last fault that was planted has given a wrong answer.
    """

    def __init__(self, source: str) -> None:
        self._source = source
        self.fault_showed = False

    def plant(self, fault: int) -> None:
        """Make `import utils` give wrappers of the four functions, one of them with the fault."""
        self.fault_showed = False
        Path("utils.py").write_text("", encoding="utf-8")
        module = importlib.import_module("utils")
        names = vars(module)
        exec(self._source, names)  # the module now has the right functions, but its file has none
        right: dict[str, Any] = {}
        exec(self._source, right)  # a second copy, which calls no function that has the fault
        wrapped = {stage: names[stage] for stage in STAGES}
        if fault != NO_FAULT:
            wrapped[PLANTED[fault].stage] = PLANTED[fault].function
        for stage in STAGES:
            names[stage] = self._wrap(wrapped[stage], right[stage])
            names[stage].__name__ = stage

    def _wrap(self, function: Callable[..., Any], right: Callable[..., Any]) -> Any:
        def wrapper(*arguments: Any, **named: Any) -> Any:
            expected = right(*arguments, **named)
            try:
                answer = function(*arguments, **named)
            except (TypeError, IndexError, ValueError):  # a fault handles only rows and squares
                return expected
            self.fault_showed = self.fault_showed or answer != expected
            return answer

        return wrapper
