"""Read rows straight from the pages of an SQLite file that SQLite itself gives up on.

SQLite finds a row by walking down a tree of pages, so one bad page hides all those under it.
Here every page is read by itself. The format is at https://www.sqlite.org/fileformat.html.
"""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

_TABLE_LEAF, _INDEX_LEAF, _INDEX_BRANCH = 13, 10, 2  # the first byte of a page that has rows
_INTEGER_BYTES = {1: 1, 2: 2, 3: 3, 4: 4, 5: 6, 6: 8}
_CONSTANTS = {0: None, 8: 0, 9: 1}


class Record(NamedTuple):
    """A row of some table or index. Those of an index or a WITHOUT ROWID table have no `rowid`."""

    rowid: int | None
    values: tuple[Any, ...]


def read_pages(path: Path) -> dict[int, bytes]:
    """Return the pages that are in use by their numbers, with what the write-ahead log adds."""
    files = path, Path(f"{path}-wal")
    data, log = (file.read_bytes() if file.exists() else b"" for file in files)
    size = _number(data, 16, 2)
    if size not in (512, 1024, 2048, 8192, 16384, 32768):
        size = 4096
    pages = {at // size + 1: data[at : at + size] for at in range(0, len(data), size)}
    uncommitted = {}
    for at in range(32, len(log) - size - 23, size + 24):
        if log[at + 8 : at + 16] != log[16:24]:  # left over from an earlier use of the log
            break
        uncommitted[_number(log, at, 4)] = log[at + 24 : at + 24 + size]
        if _number(log, at + 4, 4):
            pages |= uncommitted
            uncommitted = {}
    # Free pages may hold rows as they once were. Each "trunk" lists some, and the next trunk.
    number = _number(pages.get(1, b""), 32, 4) if pages.get(1, b"").startswith(b"SQLite") else 0
    while trunk := pages.pop(number, None):
        for at in range(8, size, 4)[: _number(trunk, 4, 4)]:
            pages.pop(_number(trunk, at, 4), None)
        number = _number(trunk, 0, 4)
    return pages


def records(page: bytes, pages: dict[int, bytes]) -> Iterator[Record]:
    """Yield each record on a page that can be read whole. A long one goes on in other `pages`."""
    kind = page[0]
    if kind in (_TABLE_LEAF, _INDEX_LEAF, _INDEX_BRANCH):
        pointers = range(12 if kind == _INDEX_BRANCH else 8, len(page), 2)
        for pointer in pointers[: _number(page, 3, 2)]:
            with suppress(LookupError, ValueError):
                yield _cell(page, _number(page, pointer, 2), pages)


def _cell(page: bytes, at: int, pages: dict[int, bytes]) -> Record:
    rowid, size = None, len(pages.get(1, page))
    length, at = _varint(page, at + 4 if page[0] == _INDEX_BRANCH else at)
    most = (size - 12) * 64 // 255 - 23
    if page[0] == _TABLE_LEAF:
        (rowid, at), most = _varint(page, at), size - 35
    here = length
    if length > most:
        least = (size - 12) * 32 // 255 - 23
        here = least + (length - least) % (size - 4)
        here = here if here <= most else least
    payload, following = page[at : at + here], _number(page, at + here, 4)
    for _ in range(min(len(pages), (length - here + size - 5) // (size - 4))):
        payload, following = payload + pages[following][4:], _number(pages[following], 0, 4)
    return Record(rowid, _values(payload, length))


def _values(payload: bytes, length: int) -> tuple[Any, ...]:
    """Read a record: a header that gives the type of each value, and then the values."""
    header, position = _varint(payload, 0)
    at, values = header, list[Any]()
    while position < header:
        kind, position = _varint(payload, position)
        if kind in _CONSTANTS:
            values.append(_CONSTANTS[kind])
        elif kind >= 13 and kind % 2:
            text = payload[at : (at := at + (kind - 13) // 2)].decode()
            if "\0" in text:
                raise ValueError("a part of the text has been wiped")
            values.append(text)
        else:  # the saves hold no fractions and no bytes, so those raise KeyError
            digits = payload[at : (at := at + _INTEGER_BYTES[kind])]
            values.append(int.from_bytes(digits, "big", signed=True))
    if not at == length <= len(payload):
        raise ValueError("the record is not whole")
    return tuple(values)


def _varint(data: bytes, at: int) -> tuple[int, int]:
    """Read a number that has seven bits to a byte. Return it, and where it ends."""
    number = 0
    for end in range(at + 1, at + 9):
        number = number * 128 + data[end - 1] % 128
        if data[end - 1] < 128:
            return number, end
    raise ValueError("no number in the saves is so large")


def _number(data: bytes, at: int, length: int) -> int:
    return int.from_bytes(data[at : at + length], "big")
