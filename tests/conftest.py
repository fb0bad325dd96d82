"""Fixtures. Every test gets a data folder of its own, and no display unless it asks for one."""

import io
import os
import signal
import sys
import threading
from typing import NamedTuple

import pytest
from helpers import ROOT, Player
from hypothesis import HealthCheck, settings

from controller.commands import cli, progress
from controller.workers import room
from model.store import Database, Store, connecting

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

connecting.SYNCHRONOUS = "OFF"  # the tests make thousands of moves, and the power stays on

# A shell's background job ignores Ctrl-C, and so would every program that a test starts.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.hookimpl(wrapper=True)
def pytest_pyfunc_call(pyfuncitem):
    """Make `no_cover` hold under xdist, where a second tracer is running, and in new processes."""
    if not pyfuncitem.get_closest_marker("no_cover"):
        return (yield)
    tracer = sys.gettrace()
    with pytest.MonkeyPatch.context() as patch:
        patch.delenv("COVERAGE_PROCESS_CONFIG", raising=False)
        sys.settrace(None)
        try:
            return (yield)
        finally:
            sys.settrace(tracer)


def pytest_sessionfinish(session):
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if os.environ.get("CI") and reporter and reporter.stats.get("skipped"):
        session.exitstatus = pytest.ExitCode.TESTS_FAILED


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("TURTLE2048_HOME", str(tmp_path / "home"))
    monkeypatch.delenv("DISPLAY", raising=False)
    monkeypatch.delenv("NO_COLOR", raising=False)
    monkeypatch.chdir(tmp_path)
    return tmp_path / "home"


@pytest.fixture(autouse=True)
def workers(monkeypatch, request):
    """Let workers be measured like any other process, and draw no progress bar for them."""
    monkeypatch.setattr(room, "_INHERITED", [*room._INHERITED, "COVERAGE_PROCESS_CONFIG"])
    monkeypatch.setattr(room.Room, "writable", lambda one: [one.folder, *measurements()])
    if request.path.parent.name in ("classroom", "exercise", "workers", "layercheck"):
        monkeypatch.setattr(progress.ProgressBar, "advance", lambda bar: None)
        monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)  # each worker starts sooner


def measurements():
    if "COVERAGE_PROCESS_CONFIG" not in os.environ:
        return []
    (ROOT / "build" / "coverage").mkdir(parents=True, exist_ok=True)
    return [ROOT / "build" / "coverage"]


@pytest.fixture
def unmeasured(monkeypatch):
    """Leave coverage off in the workers of a test that starts many. It would double their cost."""
    monkeypatch.delenv("COVERAGE_PROCESS_CONFIG", raising=False)


class AtOnce(threading.Thread):
    """A thread whose work is done when `start` returns, so that no test races with it."""

    def start(self):
        super().start()
        self.join()


@pytest.fixture(autouse=True)
def spare_is_copied_at_once(monkeypatch):
    monkeypatch.setattr("model.store.database.Thread", AtOnce)


@pytest.fixture
def open_store(home):
    """Open the data folder as one more run of the program would."""
    databases = []

    def opener(folder=home):
        databases.append(Database(folder))
        return Store(databases[-1])

    yield opener
    for database in databases:
        database.close()


@pytest.fixture
def start(open_store):
    """Start a `Game` on the real database, to be played key by key."""
    return lambda *arguments, **options: Player(open_store(), *arguments, **options)


class Run(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def command(monkeypatch, capsys):
    """Run the command line in this process, with some text as its input."""

    def run(*arguments, typed=""):
        monkeypatch.setattr(sys, "stdin", io.StringIO(typed))
        return Run(cli.run([str(argument) for argument in arguments]), *capsys.readouterr())

    return run
