"""List the files in a folder or an archive, and in the archives inside those, within limits.

Nothing is written to disk here, so a path such as `../x` in an archive can do no harm.
"""

import gzip
import io
import os
import re
import struct
import tarfile
import time
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import IO, NamedTuple

# The limits for one student: data read after decompression, files, and zips inside one another.
MAX_MEGABYTES = 50
MAX_FILES = 20_000
MAX_DEPTH = 3

ARCHIVE_ENDING = re.compile(r"\.(zip|tar|tar(-[\da-f-]+| ?\(\d+\))?\.gz|tgz)$", re.I)
"""Matches the end of an archive's name. A second upload may be called `work.tar-1.gz`."""

_OUR_COMMENT = b"Written by turtle2048"  # at the end of each zip that we write
_CLUTTER = {"__MACOSX", "__pycache__", "site-packages", "node_modules", "venv"}
_FILE_HEADER = b"PK\x01\x02"  # a zip's index has one for each file


class File(NamedTuple):
    """A file on disk or in a zip. `parts` are its folders, and then its name."""

    parts: tuple[str, ...]
    open: Callable[[], IO[bytes]]

    @property
    def path(self) -> str:
        """The parts, joined with slashes."""
        return "/".join(self.parts)


class LimitedReader:
    """Reads one student's files. Raises `ValueError` for one that is damaged or over a limit."""

    def __init__(self) -> None:
        self._bytes, self._files = MAX_MEGABYTES << 20, MAX_FILES

    def read(self, file: File) -> bytes:
        """Read a file. The bytes are counted, because a zip can give a false size."""
        with _zip_errors(file.parts[-1]), file.open() as stream:
            data = stream.read(self._bytes + 1)
        if len(data) > self._bytes:
            self._bytes = 0
            raise ValueError(f"{file.parts[-1]} is over the limit of {MAX_MEGABYTES} MB a student")
        self._bytes -= len(data)
        return data

    def count_files(self, count: int, name: str) -> None:
        """Count some files against the limit. `name` says what holds them."""
        self._files -= count
        if self._files < 0:
            raise ValueError(f"{name} is over the limit of {MAX_FILES:,} files a student")

    def open_archives(self, files: list[File], problems: list[str]) -> list[File]:
        """Replace each archive by the files in it. One that cannot be read adds to `problems`."""
        found = []
        for file in files:
            try:
                is_packed = is_archive(file.parts[-1])
                found += self.open_archives(self.inside(file), problems) if is_packed else [file]
            except ValueError as error:
                problems.append(str(error))
        return found

    def inside(self, archive: File) -> list[File]:
        """List the files in an archive, as if it were a folder with the archive's name."""
        name = archive.parts[-1]
        if sum(map(is_archive, archive.parts)) > MAX_DEPTH:
            raise ValueError(f"{name} is over the limit of {MAX_DEPTH} zips, one inside another")
        data = self.read(archive)
        if data.startswith(b"\x1f\x8b"):  # gzip
            unzipped = gzip.GzipFile(fileobj=io.BytesIO(data))
            data = self.read(File(archive.parts, lambda: io.BufferedReader(unzipped)))
        self.count_files(data.count(_FILE_HEADER if is_zip(name) else b"ustar"), name)
        files = (zip_files if is_zip(name) else _tar_files)(io.BytesIO(data), name)
        return [File(archive.parts + file.parts, file.open) for file in files]


def is_archive(name: str) -> bool:
    """Tell whether a name is that of a zip or a tar file."""
    return bool(ARCHIVE_ENDING.search(name))


def is_zip(name: str) -> bool:
    """Tell whether a name is that of a zip."""
    return name.lower().endswith(".zip")


def is_our_zip(path: Path) -> bool:
    """Tell whether a file is a zip that this program wrote, such as an earlier run's feedback."""
    if is_zip(path.name):
        with suppress(OSError), path.open("rb") as file:
            file.seek(-len(_OUR_COMMENT), os.SEEK_END)
            return file.read() == _OUR_COMMENT
    return False


def disk_file(path: Path, parts: tuple[str, ...] = ()) -> File:
    """Return a `File` for a path on disk. Its parts are just its name, unless others are given."""
    return File(parts or (path.name,), lambda: path.open("rb"))


def folder_files(folder: Path) -> list[File]:
    """List the files under a folder, except hidden ones and those that tools leave behind."""
    files = []
    for place, folders, names in os.walk(folder):
        folders[:] = sorted(name for name in folders if not _is_clutter([name]))
        for path in (Path(place, name) for name in sorted(names) if not _is_clutter([name])):
            if os.path.isfile(path) and not is_our_zip(path):
                files.append(disk_file(path, path.relative_to(folder).parts))
    return files


def zip_files(stream: IO[bytes], name: str) -> list[File]:
    """List the files in a zip, except hidden ones. Raises `ValueError` if it is damaged."""
    with _zip_errors(name):
        archive = zipfile.ZipFile(stream)
    members = archive.infolist()
    return _without_clutter((_name_of(one), partial(_open_member, archive, one)) for one in members)


def _tar_files(stream: IO[bytes], name: str) -> list[File]:
    """List the ordinary files in a tar file. Links are left out."""
    with _zip_errors(name), tarfile.open(fileobj=stream, mode="r:") as archive:
        members = [member for member in archive if member.isreg() and not member.issparse()]
        contents = {one.name: (archive.extractfile(one) or io.BytesIO()).read() for one in members}
    return _without_clutter((path, partial(io.BytesIO, data)) for path, data in contents.items())


def _without_clutter(members: Iterable[tuple[str, Callable[[], IO[bytes]]]]) -> list[File]:
    files = []
    for path, opener in members:
        *folders, last = re.split(r"[/\\]", path)
        parts = (*(folder for folder in folders if folder not in ("", ".")), last)
        if last and not _is_clutter(parts):
            files.append(File(parts, opener))
    return files


def make_zip(files: dict[str, bytes]) -> bytes:
    """Return a zip of some files. One that starts with `#!` is marked as executable."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.comment = _OUR_COMMENT
        for name, data in files.items():
            member = zipfile.ZipInfo(name, time.localtime()[:6])
            member.create_system = 3  # Unix, whose permissions follow
            member.external_attr = (0o100755 if data.startswith(b"#!") else 0o100644) << 16
            archive.writestr(member, data, zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def _is_clutter(parts: Iterable[str]) -> bool:
    return any(part.startswith(".") or part in _CLUTTER for part in parts)


def _name_of(member: zipfile.ZipInfo) -> str:
    """Decode a name as UTF-8 if possible, because macOS uses UTF-8 without setting the flag."""
    with suppress(UnicodeError):
        return member.filename.encode("cp437").decode("utf-8")
    return member.filename


def _open_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> IO[bytes]:
    if member.flag_bits & 1:
        raise ValueError("it needs a password")
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise ValueError("it is packed in an unusual way")  # its size could not be limited
    return archive.open(member)


@contextmanager
def _zip_errors(name: str) -> Iterator[None]:
    """Turn the many ways in which reading fails into a `ValueError`."""
    try:
        yield
    except (zipfile.BadZipFile, zlib.error, struct.error, EOFError, OverflowError, RuntimeError):
        raise ValueError(f"{name} cannot be read: the zip is damaged, or is not a zip") from None
    except (OSError, ValueError, tarfile.TarError) as error:
        reason = getattr(error, "strerror", None) or error
        raise ValueError(f"{name} cannot be read: {reason}") from None
