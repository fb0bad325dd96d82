"""The worker's side of marking with pytest: run a file of tests, and say how each one ends.

For the testing assignment it also plants faults. `utils.py` is then an empty file, and its
functions are stand-ins that look alike whatever is planted behind them. So a test learns
nothing by reading the source.
"""

import contextlib
import importlib
import io
import os
import random
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from controller.workers import ROOT
from controller.workers.child import Line
from controller.workers.loading import forget_the_game
from model.classroom import STAGES
from model.classroom.mistakes import PLANTED
from model.classroom.pytest_outcomes import NO_TESTS

# Each plugin adds to the time of every run, and these have nothing to give to marking.
_UNWANTED = (
    "cacheprovider doctest faulthandler pastebin "
    "setuponly setupplan stepwise threadexception unraisableexception"
)
_OPTIONS = [f"-pno:{plugin}" for plugin in _UNWANTED.split()]
_OPTIONS += ["-qs", "--color=no", "--basetemp=.tmp", "-m", "not skip and not xfail"]


def run_tests(line: Line, with_coverage: bool) -> None:
    """Answer each request of a `PytestRunner` with one run of pytest, in the working folder.

    Outcomes are sent in dictionaries as they come. The last message of a run is a figure:
    the coverage if it is measured, or whether the planted fault gave a wrong answer.
    """
    os.environ.pop("PYTEST_ADDOPTS", None)
    os.environ.pop("PYTEST_PLUGINS", None)
    os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
    source = (ROOT / "utils.py").read_text(encoding="utf-8")
    forget_the_game()
    import pytest

    if with_coverage:
        import coverage

        meter = coverage.Coverage(None, branch=True, config_file=False, include="./utils.py")
    sys.path.insert(0, os.getcwd())
    sys.dont_write_bytecode = True
    home = os.getcwd()
    line.send("ready")
    while True:
        arguments, chosen, fault = line.receive()
        _start_afresh(home)
        watcher, complaints = _Watcher(line, chosen), io.StringIO()
        measuring = with_coverage and fault is None
        if fault is not None:
            watcher.plant(source, fault)
        elif measuring:
            meter.start()
        with contextlib.redirect_stderr(complaints):
            status = pytest.main([*_OPTIONS, *arguments], plugins=[watcher])
        if status == pytest.ExitCode.USAGE_ERROR:  # as when conftest.py cannot be loaded
            watcher.record("", complaints.getvalue())
        if status == pytest.ExitCode.NO_TESTS_COLLECTED:
            watcher.record("", NO_TESTS)
        if measuring:
            meter.stop()
        line.send(round(meter.report(["utils.py"])) if measuring else watcher.exposed)


class _Watcher:
    """A pytest plugin that sends each test's outcome. With `chosen`, it runs only those tests."""

    def __init__(self, line: Line, chosen: set[str] | None) -> None:
        self._line, self._chosen = line, chosen
        self._session: Any = None
        self._failed: set[str] = set()
        self.exposed: bool | None = None

    def record(self, test: str, failure: str) -> None:
        """Send a test's outcome, unless it has already failed. "" is a pass."""
        if test not in self._failed:
            self._line.send({test: failure.replace(os.getcwd() + os.sep, "")})
        if failure:
            self._failed.add(test)

    def plant(self, source: str, fault: int | str) -> None:
        """Make `import utils` give stand-ins, with any fault behind one of them."""
        Path("utils.py").write_text("", encoding="utf-8")
        names = vars(importlib.import_module("utils"))
        right: dict[str, Any] = {}
        exec(source, right)
        exec(source, names)
        behind = {stage: names[stage] for stage in STAGES}
        if isinstance(fault, int):
            behind[PLANTED[fault].stage] = PLANTED[fault].models[0]
        for stage in STAGES:
            names[stage] = self._stand_in(behind[stage], right[stage])
            names[stage].__name__ = stage

    def _stand_in(self, function: Callable[..., Any], right: Callable[..., Any]) -> Any:
        def stand_in(*arguments: Any, **named: Any) -> Any:
            expected = right(*arguments, **named)
            try:
                answer = function(*arguments, **named)
            except (TypeError, IndexError, ValueError):  # the models know only rows and squares
                return expected
            self.exposed = self.exposed or answer != expected
            return answer

        return stand_in

    def pytest_collection_modifyitems(self, session: Any, items: list[Any]) -> None:
        self._session = session
        if self._chosen is not None:
            items[:] = [item for item in items if item.nodeid in self._chosen]

    def pytest_collection_finish(self, session: Any) -> None:
        self._line.send({item.nodeid: None for item in session.items})

    def pytest_collectreport(self, report: Any) -> None:
        if not report.passed:
            self.record("", _failure_in(report))

    def pytest_internalerror(self, excrepr: object) -> None:
        self.record("", str(excrepr))  # as when a file calls exit() while it is imported

    def pytest_runtest_logreport(self, report: Any) -> None:
        for name, sentence in report.user_properties:
            if name == "for_teacher":
                self._line.send(str(sentence))
        if not report.passed:
            self.record(report.nodeid, _failure_in(report))
            if report.failed and self.exposed:
                self._session.shouldstop = "the fault is caught"
        elif report.when == "call":
            self.record(report.nodeid, "")


def _failure_in(report: Any) -> str:
    """Return what pytest would print of a test or a file that failed, or that was skipped."""
    is_skip = isinstance(report.longrepr, tuple)
    return (report.longrepr[2] if is_skip else report.longreprtext) or "it failed"


def _start_afresh(home: str) -> None:
    """Undo what the last run did, as far as that is cheap."""
    os.chdir(home)
    random.seed(0)
    sys.stdin = io.StringIO("\n" * 10)  # for a stray input("Press Enter")
    for name, module in list(sys.modules.items()):
        if (getattr(module, "__file__", None) or "").startswith(home + os.sep):
            del sys.modules[name]
