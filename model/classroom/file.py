"""A file that was handed in, whether it is on disk or in an archive."""

import struct
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import IO, NamedTuple

from model.files.clutter import is_clutter


class File(NamedTuple):
    """A file on disk or in an archive.

    Attributes:
        parts: Its folders, and then its name.
        open: Opens it for reading.
        is_garbled: True if its path is in an unknown encoding, and so may be misspelt.
    """

    parts: tuple[str, ...]
    open: Callable[[], IO[bytes]]
    is_garbled: bool = False

    @property
    def path(self) -> str:
        """The parts, joined with slashes."""
        return "/".join(self.parts)

    @property
    def name(self) -> str:
        """The last of the parts."""
        return self.parts[-1]

    @property
    def folder(self) -> tuple[str, ...]:
        """The parts before the name."""
        return self.parts[:-1]

    def at(self, parts: tuple[str, ...]) -> "File":
        """Return the same file under another path."""
        return self._replace(parts=parts)


def split_path(path: str) -> tuple[str, ...]:
    """Split a path from an archive. Return no parts for a folder, or a file to pass over."""
    *folders, name = path.replace("\\", "/").split("/")
    folders = [folder for folder in folders if folder not in ("", ".")]
    parts = (*folders, name)
    return () if not name or any(map(is_clutter, parts)) else parts


@contextmanager
def reading(name: str) -> Iterator[None]:
    """Turn the many ways in which reading a file fails into a `ValueError` that names it."""
    try:
        yield
    except (zipfile.BadZipFile, zlib.error, struct.error, EOFError, OverflowError, RuntimeError):
        raise ValueError(f"{name} cannot be read: the zip is damaged, or is not a zip") from None
    except (OSError, ValueError, tarfile.TarError) as error:
        reason = getattr(error, "strerror", None) or error
        raise ValueError(f"{name} cannot be read: {reason}") from None
