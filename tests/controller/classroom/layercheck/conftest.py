"""Let coverage see the check of the layers, whose own tracer would otherwise take its place."""

import sys

import pytest

from controller.classroom import layercheck


@pytest.fixture(autouse=True)
def both_tracers(monkeypatch):
    """Give coverage the check's own functions, including those that Python calls as a tracer."""
    meter, settrace = sys.gettrace(), sys.settrace
    if meter is None:
        return

    def only_the_meter(frame, event, argument):
        if not frame.f_globals.get("__name__", "").startswith(layercheck.__name__):
            return None
        current = sys.gettrace()
        meter(frame, event, argument)  # this also makes it the only tracer
        settrace(current)
        return meter

    def call_measured(tracer, *arguments):
        settrace(only_the_meter)
        return tracer(*arguments)

    def with_the_meter(tracer):
        def both(frame, event, argument):
            if only_the_meter(frame, event, argument):
                return meter
            current = sys.gettrace()
            if current is only_the_meter:  # the check has switched its tracer off
                return None
            for_lines = sys.call_tracing(call_measured, (tracer, frame, event, argument))
            settrace(current)
            return for_lines and with_the_meter(for_lines)

        return both

    def set_both(tracer):
        is_the_check_s = getattr(tracer, "__module__", "").startswith(layercheck.__name__)
        settrace(with_the_meter(tracer) if is_the_check_s else tracer or only_the_meter)

    monkeypatch.setattr(sys, "settrace", set_both)
