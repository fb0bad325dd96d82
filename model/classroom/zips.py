"""List and open the files in a zip."""

import zipfile
from functools import partial
from typing import IO

from model.classroom.file import File, reading, split_path

# Two of the flags that each file in a zip has.
_HAS_PASSWORD = 0x1
_NAME_IS_UTF_8 = 0x800


def zip_files(stream: IO[bytes], name: str) -> list[File]:
    """List the files in a zip, except hidden ones. Raises `ValueError` if it is damaged."""
    with reading(name):
        archive = zipfile.ZipFile(stream)
    files = []
    for member in archive.infolist():
        path = _path_in_utf_8(member)
        if parts := split_path(path or member.filename):
            opener = partial(_open_in_zip, archive, member)
            files.append(File(parts, opener, is_garbled=path is None))
    return files


def _path_in_utf_8(member: zipfile.ZipInfo) -> str | None:
    """Return a file's path if it is in UTF-8, which macOS uses without setting the flag."""
    if member.flag_bits & _NAME_IS_UTF_8:
        return member.filename
    try:
        return member.filename.encode("cp437").decode("utf-8")
    except UnicodeError:
        return None


def _open_in_zip(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> IO[bytes]:
    if member.flag_bits & _HAS_PASSWORD:
        raise ValueError("it needs a password")
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise ValueError("it is packed in an unusual way")  # its size could not be limited
    return archive.open(member)
