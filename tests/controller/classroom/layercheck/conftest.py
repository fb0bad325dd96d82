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

    def measured(tracer):
        def trace(frame, event, argument):
            current = sys.gettrace()
            settrace(meter)
            line_tracer = sys.call_tracing(tracer, (frame, event, argument))
            is_the_check = frame.f_globals.get("__name__", "").startswith(layercheck.__name__)
            result = meter(frame, event, argument) if is_the_check else None
            settrace(current)
            return measured(line_tracer) if line_tracer else result

        return trace

    def set_both(tracer):
        settrace(meter if tracer is meter else measured(tracer or (lambda *arguments: None)))

    monkeypatch.setattr(sys, "settrace", set_both)
