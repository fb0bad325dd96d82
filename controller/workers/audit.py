"""Confine a worker with an audit hook, which Python calls before it acts. This works anywhere.

The events and their arguments are listed in Python's manual, under "Audit events table".
"""

import ctypes
import os
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from traceback import walk_stack
from typing import Any, NoReturn

from controller.workers.access import Access

_PROGRAM = "start another program"
_NETWORK = "use the network"
_NATIVE = "call compiled code of its own"

_NEVER = {
    _PROGRAM: "subprocess.Popen os.system os.exec os.fork os.forkpty os.posix_spawn os.spawn "
    "os.startfile webbrowser.open _winapi.CreateProcess",
    _NETWORK: "socket.bind socket.connect socket.sendto socket.sendmsg socket.getaddrinfo "
    "socket.gethostbyname socket.gethostbyaddr socket.getnameinfo",
    _NATIVE: "ctypes.dlsym/handle sqlite3.load_extension",
    "signal another process": "os.killpg resource.prlimit _winapi.OpenProcess",
    "use the system's own settings or files": "winreg.CreateKey winreg.DeleteKey winreg.SetValue "
    "winreg.DeleteValue winreg.SaveKey winreg.LoadKey syslog.syslog _winapi.CreateFile "
    "_winapi.CreateJunction _winapi.CreateNamedPipe",
}
"""The events that are always refused, by what they would do."""

_CHANGES = {
    1: "os.remove os.rmdir os.mkdir os.chmod os.chown os.chflags os.utime os.truncate os.setxattr "
    "os.removexattr shutil.rmtree sqlite3.connect",
    2: "os.rename os.link os.symlink",
}
"""The events that change files, by how many of their first arguments are paths."""

_WRITING = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC | os.O_APPEND


class RefusedError(PermissionError):
    """The work tried something that is not allowed. The message is a sentence for its author."""


def confine(access: Access, report: Callable[[str], None]) -> None:
    """Confine this process for good. `report` is called with a sentence on each refusal."""
    guard = _Guard(access, report)
    checks = guard.checks()

    def hook(event: str, arguments: tuple[Any, ...]) -> None:
        if event in checks:
            checks[event](*arguments)

    sys.addaudithook(hook)
    if sys.platform != "win32":  # `multiprocessing` calls this function, which raises no event
        import _posixsubprocess

        _posixsubprocess.fork_exec = partial(guard.refuse, _PROGRAM)


class _Guard:
    """Has a method for each kind of event. It returns if that is allowed, and raises if not."""

    def __init__(self, access: Access, report: Callable[[str], None]) -> None:
        self._report = report
        self._writable = _prefixes(access.writable)
        self._readable = _prefixes(access.writable + access.readable)
        self._listable = _prefixes(access.listable)

    def checks(self) -> dict[str, Callable[..., None]]:
        """Return the method to call for each event, with the event's arguments."""
        checks: dict[str, Callable[..., None]] = {}
        for action, events in _NEVER.items():
            checks |= dict.fromkeys(events.split(), partial(self.refuse, action))
        for count, events in _CHANGES.items():
            checks |= dict.fromkeys(events.split(), partial(self._change, count))
        return checks | {
            "open": self._open,
            "_winapi.CopyFile2": self._copy,
            "os.listdir": self._list,
            "os.scandir": self._list,
            "os.chdir": self._enter,
            "os.kill": self._signal,
            "socket.__new__": self._new_socket,
            "import": self._import,
            "ctypes.dlopen": self._use_library,
            "ctypes.dlsym": self._use_library,
        }

    def refuse(self, action: str, *arguments: object) -> NoReturn:
        """Tell the parent, and raise an error in the work."""
        sentence = f"For safety, this code may not {action}"
        if "__pycache__" not in action:  # Python keeps a compiled module there if it can
            self._report(sentence)
        raise RefusedError(sentence)

    def _open(self, path: Any, mode: str | None, flags: int) -> None:
        # `os.open` has no mode. A folder that it opens could be the start of a later path,
        # which no event would show, so it may open only the folders that can be changed.
        if flags & _WRITING or (mode is None and os.path.isdir(path)):
            self._change(1, path)
        elif not _is_under(path, self._readable):
            self._refuse_path("read", path)

    def _change(self, count: int, *arguments: Any) -> None:
        for path in arguments[:count]:
            if not _is_under(path, self._writable):
                self._refuse_path("change", path)

    def _copy(self, source: str, target: str, flags: int) -> None:
        self._open(source, "r", os.O_RDONLY)
        self._change(1, target)

    def _list(self, path: Any) -> None:
        if _is_under(path or ".", self._readable) or _key(path) in self._listable:
            return
        callers = [frame.f_globals.get("__name__") for frame, _ in walk_stack(sys._getframe())]
        if "coverage.files" in callers:  # on Windows it tries many folders, which is not reported
            raise RefusedError
        self._refuse_path("list", path)

    def _enter(self, path: Any) -> None:
        if not _is_under(path, self._writable):
            self._refuse_path("move to", path)

    def _signal(self, process: int, signal: int) -> None:
        if process != os.getpid():
            self.refuse("signal another process")

    def _new_socket(self, socket: object, family: int, *others: object) -> None:
        if family != 1:  # AF_UNIX: asyncio makes a pair of those, to talk to itself
            self.refuse(_NETWORK)

    def _import(self, name: str, file: str | None, *others: object) -> None:
        if file and _is_under(file, self._writable):  # only a compiled module's file is given
            self.refuse(_NATIVE)

    def _use_library(self, library: object, *others: object) -> None:
        """Let an installed package use `ctypes`, as pytest does on Windows, but not the work."""
        callers = [frame.f_code.co_filename for frame, _ in walk_stack(sys._getframe())]
        caller = next(file for file in callers if file not in (__file__, ctypes.__file__))
        called_by_work = _is_under(caller, self._writable)  # a name such as "<string>" counts too
        is_a_file = isinstance(library, str) and os.path.isfile(library)
        if called_by_work or (is_a_file and _is_under(library, self._writable)):
            self.refuse(_NATIVE)

    def _refuse_path(self, verb: str, path: Any) -> NoReturn:
        name = os.fsdecode(path)
        shown = name if len(name) <= 90 else f"...{name[-90:]}"
        self.refuse(f"{verb} {shown}: it may use only the files in its own folder")


def _prefixes(paths: list[Path]) -> tuple[str, ...]:
    return tuple(_as_prefix(path) for path in paths)


def _as_prefix(path: str | Path) -> str:
    """End a path with one separator, so that "/game/" is not the start of "/games/"."""
    return os.path.normcase(path).rstrip(os.sep) + os.sep


def _key(path: Any) -> str:
    """Return a path as a prefix, with any links and `..` followed."""
    real_path = os.path.realpath(os.fsdecode(path))
    return _as_prefix(real_path.removeprefix("\\\\?\\"))  # Windows allows that before a long path


def _is_under(path: Any, prefixes: tuple[str, ...]) -> bool:
    if isinstance(path, int):  # a file that is already open
        return True
    if os.path.abspath(path) == os.path.abspath(os.devnull):  # on Windows, it has no real path
        return True
    return _key(path).startswith(prefixes)
