"""Read rows straight from the pages of an SQLite file that SQLite itself gives up on.

SQLite finds a row by walking down a tree of pages, so one bad page hides all those under it.
Here every page is read by itself. The format is at https://www.sqlite.org/fileformat.html.
"""

import math
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

_PAGE_SIZES = (512, 1024, 2048, 4096, 8192, 16384, 32768)
_USUAL_PAGE_SIZE = 4096
_LOG_HEADER, _FRAME_HEADER = 32, 24  # in bytes
_TABLE_LEAF, _INDEX_LEAF, _INDEX_BRANCH = 13, 10, 2  # the first byte of a page that has rows

# The type of each value is a number. From 13 up, an odd one is text and also gives its length.
_INTEGER_BYTES = {1: 1, 2: 2, 3: 3, 4: 4, 5: 6, 6: 8}
_CONSTANTS = {0: None, 8: 0, 9: 1}
_EMPTY_TEXT = 13


class Record(NamedTuple):
    """A row of some table or index. Those of an index or a WITHOUT ROWID table have no `rowid`."""

    rowid: int | None
    values: tuple[Any, ...]


def read_pages(path: Path) -> dict[int, bytes]:
    """Return the pages that are in use by their numbers, with what a write-ahead log adds."""
    data = _contents(path)
    size = _number(data, at=16, length=2)
    if size not in _PAGE_SIZES:
        size = _USUAL_PAGE_SIZE
    pages = {}
    for number, at in enumerate(range(0, len(data), size), 1):
        pages[number] = data[at : at + size]
    log = _contents(Path(f"{path}-wal"))
    pages.update(_committed_pages(log, size))
    _drop_free_pages(pages, size)
    return pages


def records(page: bytes, pages: dict[int, bytes]) -> Iterator[Record]:
    """Yield each record on a page that can be read whole. A long one goes on in other `pages`."""
    kind = page[0]
    if kind not in (_TABLE_LEAF, _INDEX_LEAF, _INDEX_BRANCH):
        return
    header_length = 12 if kind == _INDEX_BRANCH else 8
    count = _number(page, at=3, length=2)
    pointers = range(header_length, len(page), 2)
    for pointer in pointers[:count]:
        with suppress(LookupError, ValueError):
            yield _cell(page, _number(page, pointer, length=2), pages)


def _contents(path: Path) -> bytes:
    return path.read_bytes() if path.exists() else b""


def _committed_pages(log: bytes, size: int) -> dict[int, bytes]:
    """Read a log. It is a run of frames, each a header and a page."""
    salt = log[16:24]
    frame_size = _FRAME_HEADER + size
    committed = {}
    pending = {}
    for at in range(_LOG_HEADER, len(log) - frame_size + 1, frame_size):
        frame = log[at : at + frame_size]
        if frame[8:16] != salt:  # left over from an earlier use of the log
            break
        number = _number(frame, at=0, length=4)
        pending[number] = frame[_FRAME_HEADER:]
        ends_a_transaction = _number(frame, at=4, length=4) != 0
        if ends_a_transaction:
            committed.update(pending)
            pending = {}
    return committed


def _drop_free_pages(pages: dict[int, bytes], size: int) -> None:
    """Drop pages that may hold rows as they once were. Each "trunk" lists some, and the next."""
    first_page = pages.get(1, b"")
    if not first_page.startswith(b"SQLite"):
        return
    trunk_number = _number(first_page, at=32, length=4)
    while trunk_number in pages:
        trunk = pages.pop(trunk_number)
        count = _number(trunk, at=4, length=4)
        for at in range(8, size, 4)[:count]:
            pages.pop(_number(trunk, at, length=4), None)
        trunk_number = _number(trunk, at=0, length=4)


def _cell(page: bytes, at: int, pages: dict[int, bytes]) -> Record:
    """Read the record that starts at one place on a page."""
    kind = page[0]
    size = len(pages.get(1, page))
    if kind == _INDEX_BRANCH:
        at += 4  # skip the number of a child page
    length, at = _varint(page, at)
    rowid = None
    if kind == _TABLE_LEAF:
        rowid, at = _varint(page, at)
    here = _bytes_on_the_page(length, size, kind)
    payload = page[at : at + here]
    # The rest is on overflow pages, each of which starts with the number of the next.
    following = _number(page, at + here, length=4)
    overflow_pages = math.ceil((length - here) / (size - 4))
    for _ in range(min(overflow_pages, len(pages))):
        overflow = pages[following]
        payload += overflow[4:]
        following = _number(overflow, at=0, length=4)
    return Record(rowid, _values(payload, length))


def _bytes_on_the_page(length: int, size: int, kind: int) -> int:
    """Work out how much of a record is on its own page, by the format's formulas."""
    most = size - 35 if kind == _TABLE_LEAF else (size - 12) * 64 // 255 - 23
    if length <= most:
        return length
    least = (size - 12) * 32 // 255 - 23
    leaving_full_pages = least + (length - least) % (size - 4)
    return leaving_full_pages if leaving_full_pages <= most else least


def _values(payload: bytes, length: int) -> tuple[Any, ...]:
    """Read a record: a header that gives the type of each value, and then the values."""
    header_length, in_header = _varint(payload, 0)
    at = header_length
    values = []
    while in_header < header_length:
        kind, in_header = _varint(payload, in_header)
        value, at = _value(payload, at, kind)
        values.append(value)
    if at != length or len(payload) < length:
        raise ValueError("the record is not whole")
    return tuple(values)


def _value(payload: bytes, at: int, kind: int) -> tuple[Any, int]:
    """Read one value. Return it, and where it ends."""
    if kind in _CONSTANTS:
        return _CONSTANTS[kind], at
    if kind >= _EMPTY_TEXT and kind % 2 == 1:
        end = at + (kind - _EMPTY_TEXT) // 2
        text = payload[at:end].decode()
        if "\0" in text:
            raise ValueError("a part of the text has been wiped")
        return text, end
    end = at + _INTEGER_BYTES[kind]  # the saves hold no fractions or bytes, so those raise KeyError
    return int.from_bytes(payload[at:end], "big", signed=True), end


def _varint(data: bytes, at: int) -> tuple[int, int]:
    """Read a number that has seven bits to a byte. Return it, and where it ends."""
    number = 0
    for index in range(at, at + 8):
        continues, digit = divmod(data[index], 128)
        number = number * 128 + digit
        if not continues:
            return number, index + 1
    raise ValueError("no number in the saves is so large")


def _number(data: bytes, at: int, length: int) -> int:
    return int.from_bytes(data[at : at + length], "big")
