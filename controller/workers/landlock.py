"""Confine a worker with Landlock, so that Linux itself refuses, whatever the code tries.

It needs Linux 5.13 or later, and no privileges. The numbers are from `linux/landlock.h`.
"""

import ctypes
import os
import struct
import sys
from collections.abc import Callable
from functools import cache
from pathlib import Path

from controller.workers.access import Access

# The three system calls, and their options.
_CREATE_RULESET = 444
_ADD_RULE = 445
_RESTRICT_SELF = 446
_ASK_VERSION = 1
_RULE_PATH_BENEATH = 1
_PR_SET_NO_NEW_PRIVS = 38

# Each right is one bit. Every version of Landlock after the first has added some.
_EXECUTE = 1 << 0
_WRITE_FILE = 1 << 1
_READ_FILE = 1 << 2
_READ_DIR = 1 << 3
_TRUNCATE = 1 << 14
_MAKE_DEVICES = (1 << 6) | (1 << 11)
_RIGHTS_OF_A_FILE = _WRITE_FILE | _READ_FILE | _TRUNCATE
_FILE_RIGHTS_BY_VERSION = {1: 13, 2: 14, 3: 15, 4: 15, 5: 16}
_BIND_AND_CONNECT = 0b11  # from version 4
_SOCKETS_AND_SIGNALS = 0b11  # from version 6


def version() -> int:
    """Return the version of Landlock that this computer has, or 0 if it has none."""
    if sys.platform != "linux":
        return 0
    try:
        return _system_call(_CREATE_RULESET, None, 0, _ASK_VERSION)
    except OSError:
        return 0


def confine(access: Access, report: Callable[[str], None]) -> None:
    """Confine this thread, and any that it starts, for good. Linux reports nothing."""
    known = version()
    if not known:
        return
    count_of_rights = _FILE_RIGHTS_BY_VERSION[min(known, 5)]
    all_rights = (1 << count_of_rights) - 1
    network = _BIND_AND_CONNECT if known >= 4 else 0
    other_processes = _SOCKETS_AND_SIGNALS if known >= 6 else 0
    # A ruleset names what is forbidden. Each rule then allows some of that under one path.
    forbidden = struct.pack("=QQQ", all_rights, network, other_processes)
    ruleset = _system_call(_CREATE_RULESET, forbidden, len(forbidden), 0)
    for path in access.writable:
        _allow(ruleset, path, all_rights & ~(_EXECUTE | _MAKE_DEVICES))
    for path in access.readable:
        _allow(ruleset, path, _READ_FILE | _READ_DIR)
    for path in filter(Path.is_dir, access.listable):
        _allow(ruleset, path, _READ_DIR)
    switch_on = [ctypes.c_ulong(number) for number in (1, 0, 0, 0)]
    _c_library().prctl(_PR_SET_NO_NEW_PRIVS, *switch_on)
    _system_call(_RESTRICT_SELF, ruleset, 0)
    os.close(ruleset)


def _allow(ruleset: int, path: Path, rights: int) -> None:
    if sys.platform == "linux":  # so that mypy knows of O_PATH
        if not path.is_dir():
            rights &= _RIGHTS_OF_A_FILE
        descriptor = os.open(path, os.O_PATH)
        rule = struct.pack("=Qi", rights, descriptor)
        _system_call(_ADD_RULE, ruleset, _RULE_PATH_BENEATH, rule, 0)
        os.close(descriptor)


def _system_call(*arguments: int | bytes | None) -> int:
    """Make a system call, and return its result. Raises `OSError`."""
    values = [ctypes.c_long(each) if isinstance(each, int) else each for each in arguments]
    result: int = _c_library().syscall(*values)
    if result < 0:
        raise OSError(ctypes.get_errno(), "Landlock refused")
    return result


@cache
def _c_library() -> ctypes.CDLL:
    return ctypes.CDLL(None, use_errno=True)
