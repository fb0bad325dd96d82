"""List the files in a folder or an archive, and in the archives inside those, within limits.

No name from an archive reaches the disk here, so a path such as `../x` can do no harm.
"""

import gzip
import io
import os
import re
import tarfile
import tempfile
import time
import zipfile
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path
from typing import IO

from model.classroom.file import File, reading, split_path
from model.classroom.zips import zip_files
from model.files.clutter import is_clutter

# The limits on one student's work. What is passed over, such as a `.venv`, does not count.
MAX_MEGABYTES = 50
MAX_FILES = 20_000
MAX_DEPTH = 3

# The limits on one student's archives, with everything in them. They stop a zip bomb.
MAX_PACKED_MEGABYTES = 500
MAX_PACKED_FILES = 200_000

ARCHIVE_ENDING = re.compile(r"\.(zip|tar|tar(-[\da-f-]+| ?\(\d+\))?\.gz|tgz)$", re.IGNORECASE)
"""Matches the end of an archive's name. A second upload may be called `work.tar-1.gz`."""

_MEGABYTE = 1024 * 1024
_OUR_COMMENT = b"Written by turtle2048"  # at the end of each zip that we write
_GZIP_START = b"\x1f\x8b"
_ZIP_INDEX_ENTRY = b"PK\x01\x02"  # a zip has one for each file


class LimitedReader(ExitStack):
    """Reads one student's files. Raises `ValueError` for one that is damaged or over a limit.

    To look inside archives, use it in a `with` statement, which deletes their temporary copies.
    """

    def __init__(self) -> None:
        super().__init__()
        self._bytes_left = MAX_MEGABYTES * _MEGABYTE
        self._files_left = MAX_FILES
        self._packed_bytes_left = MAX_PACKED_MEGABYTES * _MEGABYTE
        self._packed_files_left = MAX_PACKED_FILES

    def read(self, file: File) -> bytes:
        """Read a file. The bytes are counted, because a zip can give a false size."""
        with reading(file.name), file.open() as stream:
            data = stream.read(self._bytes_left + 1)
        if len(data) > self._bytes_left:
            self._bytes_left = 0
            raise _over_limit(file.name, f"{MAX_MEGABYTES} MB")
        self._bytes_left -= len(data)
        return data

    def count_files(self, count: int, name: str) -> None:
        """Count some files against the limit. `name` says what holds them."""
        self._files_left -= count
        if self._files_left < 0:
            raise _over_limit(name, f"{MAX_FILES:,} files")

    def open_archives(self, files: list[File], problems: list[str]) -> list[File]:
        """Replace each archive by the files in it. One that cannot be read adds to `problems`."""
        found = []
        for file in files:
            if not is_archive(file.name):
                found.append(file)
                continue
            try:
                found += self.open_archives(self.inside(file), problems)
            except ValueError as error:
                problems.append(str(error))
        return found

    def inside(self, archive: File) -> list[File]:
        """List the files in an archive, as if it were a folder with the archive's name."""
        name = archive.name
        depth = sum(is_archive(part) for part in archive.parts)
        if depth > MAX_DEPTH:
            raise ValueError(f"{name} is over the limit of {MAX_DEPTH} zips, one inside another")
        copy = self._temporary_copy(archive)
        files = zip_files(copy, name) if is_zip(name) else self._tar_files(copy, name)
        self.count_files(len(files), name)
        return [file.at(archive.parts + file.parts) for file in files]

    def _temporary_copy(self, archive: File) -> IO[bytes]:
        """Copy an archive to a file with no name, because it may be too large for the memory."""
        with reading(archive.name):
            copy = self.enter_context(tempfile.TemporaryFile())  # noqa: SIM115
        for block in _blocks(archive):
            self._count_packed(archive.name, len(block), block.count(_ZIP_INDEX_ENTRY))
            with reading(archive.name):
                copy.write(block)
        copy.seek(0)
        return copy

    def _count_packed(self, name: str, size: int, files: int) -> None:
        self._packed_bytes_left -= size
        self._packed_files_left -= files
        if self._packed_bytes_left < 0:
            raise _over_limit(name, f"{MAX_PACKED_MEGABYTES} MB of archives")
        if self._packed_files_left < 0:
            raise _over_limit(name, f"{MAX_PACKED_FILES:,} files in archives")

    def _tar_files(self, stream: IO[bytes], name: str) -> list[File]:
        """Read the ordinary files in a tar file. Links are left out."""
        with reading(name):
            archive = self.enter_context(tarfile.open(fileobj=stream, mode="r:"))  # noqa: SIM115
        files = []
        for member in _tar_members(archive, name):
            self._count_packed(name, size=0, files=1)
            parts = split_path(member.name)
            if parts and member.isreg() and not member.issparse():
                data = self.read(File(parts, partial(_open_in_tar, archive, member)))
                files.append(File(parts, partial(io.BytesIO, data)))  # threads cannot share a tar
        return files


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


def make_zip(files: dict[str, bytes]) -> bytes:
    """Return a zip of some files. One that starts with `#!` is marked as executable."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.comment = _OUR_COMMENT
        for name, data in files.items():
            member = zipfile.ZipInfo(name, time.localtime()[:6])
            permissions = 0o100755 if data.startswith(b"#!") else 0o100644
            member.create_system = 3  # Unix, so that the permissions are read
            member.external_attr = permissions << 16
            archive.writestr(member, data, zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def disk_file(path: Path) -> File:
    """Return a `File` for a path on disk. It cannot be opened if it `leads_outside`."""
    is_garbled = any("\udc80" <= letter <= "\udcff" for letter in str(path))  # undecoded bytes
    return File((path.name,), partial(_open_on_disk, path), is_garbled)


def leads_outside(path: Path) -> bool:
    """Tell whether a path is a symbolic link to something outside the folder that it is in."""
    target = Path(os.path.realpath(path))
    return not target.is_relative_to(os.path.realpath(path.parent))


def folder_files(folder: Path) -> list[File]:
    """List the files under a folder, except hidden ones and those that tools leave behind."""
    files = []
    for place, folders, names in os.walk(folder):  # it does not follow a link to a folder
        folders[:] = sorted(name for name in folders if not is_clutter(name))
        for name in sorted(names):
            path = Path(place, name)
            if not is_clutter(name) and os.path.isfile(path) and not is_our_zip(path):
                files.append(disk_file(path).at(path.relative_to(folder).parts))
    return files


def _blocks(archive: File) -> Iterator[bytes]:
    """Read an archive a megabyte at a time, and undo gzip's compression."""
    with reading(archive.name), archive.open() as stream:
        is_gzip = stream.read(len(_GZIP_START)) == _GZIP_START
        stream.seek(0)
        source = gzip.GzipFile(fileobj=stream) if is_gzip else stream
        while block := source.read(_MEGABYTE):
            yield block


def _tar_members(archive: tarfile.TarFile, name: str) -> Iterator[tarfile.TarInfo]:
    with reading(name):
        yield from archive


def _open_on_disk(path: Path) -> IO[bytes]:
    if leads_outside(path):
        raise ValueError("it is a link to a file outside its folder")
    return path.open("rb")


def _open_in_tar(archive: tarfile.TarFile, member: tarfile.TarInfo) -> IO[bytes]:
    return archive.extractfile(member) or io.BytesIO()


def _over_limit(name: str, limit: str) -> ValueError:
    return ValueError(f"{name} is over the limit of {limit} a student")
