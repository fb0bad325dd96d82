"""No test here may depend on the machine's speed."""

import pytest

from controller.commands import progress
from controller.workers import candidate, suite_assignment, tests_assignment, watch


@pytest.fixture(autouse=True)
def patient(monkeypatch):
    """Give students' code all the time that it needs, and never draw a progress bar."""
    for module in (candidate, suite_assignment, tests_assignment, watch):
        monkeypatch.setattr(module, "TIMEOUT_SECONDS", 100)
    monkeypatch.setattr(progress.ProgressBar, "advance", lambda bar: None)
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)  # each worker starts sooner


@pytest.fixture
def unmeasured(monkeypatch):
    """Leave coverage off in the workers of a test that starts many. It would double their cost."""
    monkeypatch.delenv("COVERAGE_PROCESS_CONFIG", raising=False)
