"""The worker's side of marking with pytest: run a file of tests, and report how each one ends.

For the testing assignment it also plants faults. `utils.py` is then an empty file, and each of
its functions is a wrapper that looks the same with or without a fault. So a test learns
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
from controller.workers.child import ParentPipe
from controller.workers.loading import hide_game_modules
from model.classroom.mistakes import PLANTED
from model.classroom.pytest_outcomes import NO_TESTS
from model.exercise import STAGES

# Marking does not need these plugins, and each one makes every run slower.
_UNWANTED = (
    "cacheprovider doctest faulthandler pastebin "
    "setuponly setupplan stepwise threadexception unraisableexception"
)
_OPTIONS = [*(f"-pno:{name}" for name in _UNWANTED.split()), "-qs", "--color=no", "--basetemp=.tmp"]


def run_tests(with_coverage: bool, prepare: Callable[[], object], parent: ParentPipe) -> None:
    """Answer each request of a `PytestRunner` with one run of pytest, in the working folder.

    Each message is the name of a field of `Run`, and a value for it. The last is "done".
    """
    os.environ.pop("PYTEST_ADDOPTS", None)
    os.environ.pop("PYTEST_PLUGINS", None)
    os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
    source = (ROOT / "utils.py").read_text(encoding="utf-8")
    hide_game_modules()
    import pytest

    if with_coverage:
        import coverage

        meter = coverage.Coverage(None, branch=True, config_file=False, include="./utils.py")
    sys.path.insert(0, home := os.getcwd())
    sys.dont_write_bytecode = True
    parent.send("ready")
    while True:
        arguments, chosen, fault = parent.receive()
        _reset(home)
        prepare()
        plugin, complaints = _ReportingPlugin(parent, chosen), io.StringIO()
        measuring = with_coverage and fault is None
        if fault is not None:
            plugin.plant(source, fault)
        elif measuring:
            meter.start()
        with contextlib.redirect_stderr(complaints):
            status = pytest.main([*_OPTIONS, *arguments], plugins=[plugin])
        if status == pytest.ExitCode.USAGE_ERROR:  # as when conftest.py cannot be loaded
            plugin.fail("", complaints.getvalue())
        if status == pytest.ExitCode.NO_TESTS_COLLECTED:
            plugin.fail("", NO_TESTS)
        if measuring:
            meter.stop()
        percent = round(meter.report(["utils.py"])) if measuring else None
        parent.send(("done", (percent, plugin.fault_showed)))


class _ReportingPlugin:
    """A pytest plugin that sends each test's outcome. With `chosen`, it runs only those tests."""

    def __init__(self, parent: ParentPipe, chosen: set[str] | None) -> None:
        self._parent, self._chosen = parent, chosen
        self._session: Any = None
        self._failures: dict[str, str] = {}
        self.fault_showed = False

    def fail(self, test: str, text: str) -> None:
        """Keep a test's first failure. A failure of the whole file, named "", is sent at once."""
        self._failures.setdefault(test, text.replace(os.getcwd() + os.sep, ""))
        if not test:
            self.pytest_runtest_logfinish(test)

    def plant(self, source: str, fault: int | str) -> None:
        """Make `import utils` give wrappers of the four functions, one of them with the fault."""
        Path("utils.py").write_text("", encoding="utf-8")
        names = vars(importlib.import_module("utils"))
        right: dict[str, Any] = {}
        exec(source, right)
        exec(source, names)
        wrapped = {stage: names[stage] for stage in STAGES}
        if isinstance(fault, int):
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

    def pytest_collection_modifyitems(self, session: Any, items: list[Any]) -> None:
        self._session = session
        items[:] = [item for item in items if self._chosen is None or item.nodeid in self._chosen]
        for item in filter(_is_expected_to_fail, items):
            item.add_marker("skip")

    def pytest_collection_finish(self, session: Any) -> None:
        self._parent.send(("outcomes", {item.nodeid: None for item in session.items}))

    def pytest_collectreport(self, report: Any) -> None:
        if not report.passed:
            self.fail("", _failure_text(report))

    def pytest_warning_recorded(self, warning_message: Any) -> None:
        if warning_message.category.__name__ == "PytestCollectionWarning":
            self._parent.send(("not_collected", {f"pytest {warning_message.message}"}))

    def pytest_internalerror(self, excrepr: object) -> None:
        self.fail("", str(excrepr))  # as when a file calls exit() while it is imported

    def pytest_runtest_logreport(self, report: Any) -> None:
        for name, value in report.user_properties:
            if name == "for_teacher":
                self._parent.send(("for_teacher", {str(value): None}))
            elif name == "cap_if_failed":
                self._parent.send(("caps", {report.nodeid: int(value)}))
        skips_the_test = report.skipped and not hasattr(report, "context")  # not just a subtest
        if skips_the_test:
            self._parent.send(("skipped", {report.nodeid}))
        if skips_the_test or report.failed:
            self.fail(report.nodeid, _failure_text(report))
        if report.failed and self.fault_showed:
            self._session.shouldstop = "the fault is caught"

    def pytest_runtest_logfinish(self, nodeid: str) -> None:
        # A test has passed only now. An earlier report may have been of just one subtest.
        self._parent.send(("outcomes", {nodeid: self._failures.get(nodeid, "")}))


def _is_expected_to_fail(item: Any) -> bool:
    """Tell whether a test has unittest's `expectedFailure`, or an `xfail` whose condition holds."""
    marks = item.iter_markers("xfail")
    has_xfail = any(any(mark.args or [mark.kwargs.get("condition", True)]) for mark in marks)
    return has_xfail or "__unittest_expecting_failure__" in item.keywords


def _failure_text(report: Any) -> str:
    """Return what pytest would print about a test or a file that failed or was skipped."""
    is_skip = isinstance(report.longrepr, tuple)
    return (report.longrepr[2] if is_skip else report.longreprtext) or "it failed"


def _reset(home: str) -> None:
    """Undo the common side effects of the last run, and forget the modules that it imported."""
    os.chdir(home)
    random.seed(0)
    sys.stdin = io.StringIO("\n" * 10)  # for a stray input("Press Enter")
    for name, module in list(sys.modules.items()):
        if (getattr(module, "__file__", None) or "").startswith(home + os.sep):
            del sys.modules[name]
