"""A pytest plugin that tells the parent how each test ends. This runs in the worker."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import pytest

from controller.classroom.pytest_failures import failure_of
from controller.workers.child import ParentPipe
from controller.workers.loading import shortened
from model.classroom.pytest_outcomes import Failure


class ReportingPlugin:
    """pytest calls each method whose name starts with `pytest_`, at that point of a run.

    Args:
        parent: Is sent the messages that `PytestRunner` expects.
        chosen: The tests to run, if not all of them.
        can_stop: Tells whether the next failure settles the matter, so that the run can stop.
    """

    def __init__(
        self, parent: ParentPipe, chosen: set[str] | None, can_stop: Callable[[], bool]
    ) -> None:
        self._parent = parent
        self._chosen = chosen
        self._can_stop = can_stop
        self._project = Path.cwd()
        self._session: Any = None
        self._errors: dict[str, Failure] = {}  # the first exception of each test
        self._not_passed: dict[str, Failure] = {}  # what to say of a test that raised none

    def fail_the_file(self, failure: Failure) -> None:
        """Report that no test can run."""
        self._parent.send("failed", ("", failure))

    @pytest.hookimpl(hookwrapper=True)
    def pytest_load_initial_conftests(self) -> Iterator[None]:
        """Report a `conftest.py` that cannot be imported."""
        outcome: Any = yield
        if outcome.excinfo:
            self.fail_the_file(failure_of(outcome.excinfo[1], self._project))

    def pytest_internalerror(self, excinfo: Any) -> None:
        """Report an error that pytest did not expect, as when an import calls `exit()`."""
        self.fail_the_file(failure_of(excinfo.value, self._project))

    def pytest_collectreport(self, report: Any) -> None:
        """Report a file that skips itself."""
        if report.skipped:
            self.fail_the_file(_why_skipped(report))

    def pytest_warning_recorded(self, warning_message: Any) -> None:
        """Report a test that pytest has passed over."""
        if warning_message.category is pytest.PytestCollectionWarning:
            self._parent.send("not_collected", f"pytest {warning_message.message}")

    def pytest_collection_modifyitems(self, session: Any, items: list[Any]) -> None:
        """Keep only the chosen tests, and listen to what they record."""
        self._session = session
        if self._chosen is not None:
            items[:] = [item for item in items if item.nodeid in self._chosen]
        for item in items:
            item.user_properties = _Properties(self._parent, item.nodeid)
            if "__unittest_expecting_failure__" in item.keywords:
                item.add_marker("skip")

    def pytest_collection_finish(self, session: Any) -> None:
        """Report the tests that are going to run."""
        self._parent.send("collected", [item.nodeid for item in session.items])

    def pytest_exception_interact(self, node: Any, call: Any) -> None:
        """Keep a test's first error. An error in importing a file is reported at once."""
        failure = failure_of(call.excinfo.value, self._project)
        if isinstance(node, pytest.Item):
            self._errors.setdefault(node.nodeid, failure)
        else:
            self.fail_the_file(failure)

    def pytest_runtest_logreport(self, report: Any) -> None:
        """Note a stage of a test that did not pass. An expected failure counts as a skip."""
        is_a_subtest = hasattr(report, "context")
        is_strict_xfail = report.failed and str(report.longrepr).startswith("[XPASS(strict)]")
        is_xfail = hasattr(report, "wasxfail") or is_strict_xfail
        if is_xfail or (report.skipped and not is_a_subtest):
            self._parent.send("skipped", report.nodeid)
            self._not_passed.setdefault(report.nodeid, _why_skipped(report))
        elif report.failed:
            self._not_passed.setdefault(report.nodeid, Failure("it failed"))
            if self._can_stop():
                self._session.shouldstop = "the matter is settled"

    def pytest_runtest_logfinish(self, nodeid: str) -> None:
        """Report a test. It has passed only now, since an earlier report may be of a subtest."""
        if nodeid in self._not_passed:
            failure = self._errors.get(nodeid, self._not_passed[nodeid])
            self._parent.send("failed", (nodeid, failure))
        else:
            self._parent.send("passed", nodeid)


class _Properties(list[tuple[str, Any]]):
    """What `record_property` adds to. Each is sent at once, in case the test never ends."""

    def __init__(self, parent: ParentPipe, test: str) -> None:
        self._parent = parent
        self._test = test

    def append(self, recorded: tuple[str, Any]) -> None:
        name, value = recorded
        if name == "for_teacher":
            self._parent.send("for_teacher", str(value))
        elif name == "cap_if_failed":
            self._parent.send("cap", (self._test, int(value)))


def _why_skipped(report: Any) -> Failure:
    if isinstance(report.longrepr, tuple):
        _file, _line, reason = report.longrepr
        return Failure(shortened(reason))
    return Failure("it is expected to fail")
