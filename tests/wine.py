"""A mark for the tests that cannot run under Wine."""

import ctypes
import sys

import pytest

needs_a_worker_s_clock = pytest.mark.skipif(
    sys.platform == "win32" and hasattr(ctypes.windll.ntdll, "wine_get_version"),
    reason="asked for another process's processor time, Wine gives the caller's own",
)
