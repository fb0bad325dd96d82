"""Let coverage see the check of the layers, whose own tracer would otherwise take its place."""

import sys
from sys import settrace

import pytest

from controller.classroom.layercheck import __name__ as package


class SharedTracing:
    """Gives coverage the check's own functions, including those that Python calls as a tracer."""

    def __init__(self, meter):
        self.meter = meter

    def settrace(self, tracer):
        is_the_check_s = getattr(tracer, "__module__", "").startswith(package)
        settrace(self.with_the_meter(tracer) if is_the_check_s else tracer or self.only_the_meter)

    def only_the_meter(self, frame, event, argument):
        if not frame.f_globals.get("__name__", "").startswith(package):
            return None
        current = sys.gettrace()
        self.meter(frame, event, argument)  # this also makes it the only tracer
        settrace(current)
        return self.meter

    def with_the_meter(self, tracer):
        def call_measured(*arguments):
            settrace(self.only_the_meter)
            return tracer(*arguments)

        def both(frame, event, argument):
            if self.only_the_meter(frame, event, argument):
                return self.meter
            current = sys.gettrace()
            if current == self.only_the_meter:  # the check has switched its tracer off
                return None
            for_lines = sys.call_tracing(call_measured, (frame, event, argument))
            settrace(current)
            return for_lines and self.with_the_meter(for_lines)

        return both


@pytest.fixture(autouse=True)
def shared_tracing(monkeypatch):
    if meter := sys.gettrace():
        monkeypatch.setattr(sys, "settrace", SharedTracing(meter).settrace)
