"""Read users' text files."""

from functools import cache
from pathlib import Path

LONGEST_SEED = 4300
"""The most digits in a seed. Python itself refuses to read or write a longer number."""

_NOT_TEXT = "this is not a plain text file, or it needs to be saved as UTF-8"


def read_text(path: Path, kilobytes: int) -> str:
    """Read a text file, without the invisible marks that editors leave in it.

    Bytes that are not UTF-8 stay as `decode_exactly` leaves them, for the format's reader.

    Raises:
        OSError: If it cannot be read.
        ValueError: If it is over the limit, or is not text.
    """
    with path.open("rb") as file:
        data = file.read(kilobytes * 1024 + 1)
    if len(data) > kilobytes * 1024:
        limit = f"{kilobytes} KB" if kilobytes < 1024 else f"{kilobytes // 1024} MB"
        raise ValueError(f"the file is too large: the limit is {limit}")
    text = decode_exactly(data).rstrip("\0\x1a")
    if "\0" in text:
        raise ValueError(_NOT_TEXT)
    return text.replace("\ufeff", "").replace("\u200b", "")


def decode(data: bytes, errors: str = "replace") -> str:
    """Turn UTF-8, UTF-16 or UTF-32 into text. `errors` says what becomes of any other byte.

    Examples:
        >>> decode("2 4".encode("utf-16")), decode("2 4".encode("utf-8-sig"))
        ('2 4', '2 4')
    """
    import json  # slow to import, and not needed to start a game

    return data.decode(json.detect_encoding(data), errors)


def decode_exactly(data: bytes) -> str:
    """Decode a file in which every byte matters, such as a game with a byte for each move.

    A byte that is not UTF-8 becomes a surrogate: it encodes back unchanged, and `printable`
    drops it. Raises `ValueError` for a file that only starts like UTF-16 or UTF-32.
    """
    try:
        return decode(data, "surrogateescape")
    except UnicodeDecodeError:
        raise ValueError(_NOT_TEXT) from None


def unescape(text: str) -> str:
    """Turn the surrogates of `decode_exactly` into Windows-1252 characters, such as accents."""
    return text.translate(_windows_characters())


@cache
def _windows_characters() -> dict[int, str]:
    """Map each surrogate to its character. It is made when wanted, so a game starts without it."""
    other_bytes = bytes(range(128, 256))
    surrogates = other_bytes.decode("ascii", "surrogateescape")
    characters = other_bytes.decode("cp1252", "replace")
    return {ord(surrogate): character for surrogate, character in zip(surrogates, characters)}
