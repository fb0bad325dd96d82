"""The worker's side of marking with pytest: run a file of tests each time that the parent asks."""

import io
import os
import sys
from collections.abc import Callable
from typing import NamedTuple

from controller.classroom.planting import Planter
from controller.workers.child import ParentPipe
from controller.workers.loading import hide_game_modules
from controller.workers.repeatable import seed_everything
from model.classroom.pytest_outcomes import NO_TESTS, Failure

# Marking does not need these plugins, and each one makes every run slower.
_UNWANTED = (
    "cacheprovider doctest faulthandler pastebin "
    "setuponly setupplan stepwise threadexception unraisableexception"
)
_WITHOUT_PLUGINS = [f"-pno:{name}" for name in _UNWANTED.split()]
_OPTIONS = [*_WITHOUT_PLUGINS, "-qs", "--tb=no", "--basetemp=.tmp"]


class Request(NamedTuple):
    """One run of pytest.

    Attributes:
        arguments: Its command line.
        chosen: The tests to run, if not all of them.
        fault: The number of a fault to plant in `utils.py`, if any.
        measure: True to measure the coverage of `utils.py`.
    """

    arguments: list[str]
    chosen: set[str] | None = None
    fault: int | None = None
    measure: bool = False


def load_pytest() -> None:
    """Import pytest and our plugin, which the parent itself never does."""
    import controller.classroom.pytest_plugin  # noqa: F401


def run_tests(rules: str, before_each: Callable[[], object], parent: ParentPipe) -> None:
    """Answer each `Request`, in the working folder. `rules` is the source to plant faults in."""
    import pytest

    from controller.classroom.pytest_plugin import ReportingPlugin

    os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
    hide_game_modules()
    project = os.getcwd()
    planter = Planter(rules)
    sys.path.insert(0, project)
    while True:
        request = Request(*parent.receive())
        _reset(project)
        before_each()
        plugin = ReportingPlugin(parent, request.chosen, lambda: planter.fault_showed)
        if request.fault is not None:
            planter.plant(request.fault)
        send_coverage = _start_measuring(parent) if request.measure else None
        status = pytest.main([*_OPTIONS, *request.arguments], plugins=[plugin])
        if status == pytest.ExitCode.NO_TESTS_COLLECTED:
            plugin.fail_the_file(Failure(NO_TESTS, by_pytest=True))
        if send_coverage:
            send_coverage()
        parent.send("done", planter.fault_showed)


def _start_measuring(parent: ParentPipe) -> Callable[[], None]:
    """Start to measure the coverage of `utils.py`. Return a function that stops, and sends it."""
    import coverage

    rules = os.path.abspath("utils.py")
    meter = coverage.Coverage(None, branch=True, config_file=False, include="*/work/utils.py")
    meter.start()

    def send() -> None:
        meter.stop()
        percentage = meter.report([rules])
        parent.send("coverage", round(percentage))

    return send


def _reset(project: str) -> None:
    """Undo the common side effects of the last run, and forget the modules that it imported."""
    os.chdir(project)
    seed_everything(0)
    sys.stdin = io.StringIO("\n" * 10)  # for a stray input("Press Enter")
    for name, module in list(sys.modules.items()):
        file = getattr(module, "__file__", None)
        if file and file.startswith(project + os.sep):
            del sys.modules[name]
