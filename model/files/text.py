"""Read users' text files."""

from functools import cache
from pathlib import Path

LONGEST_SEED = 4300
"""The most digits in a seed. Python itself refuses to read or write a longer number."""

_NOT_TEXT = "this is not a plain text file, or it needs to be saved as UTF-8"


def read_text(path: Path, kilobytes: int) -> str:
    """Read a text file, without the invisible marks that editors leave in it.

    Bytes that are not UTF-8 stay as `decode` leaves them, for the format's reader to interpret.

    Raises:
        OSError: If it cannot be read.
        ValueError: If it is over the limit, or is not text.
    """
    with path.open("rb") as file:
        data = file.read(kilobytes * 1024 + 1)
    if len(data) > kilobytes * 1024:
        limit = f"{kilobytes} KB" if kilobytes < 1024 else f"{kilobytes // 1024} MB"
        raise ValueError(f"the file is too large: the limit is {limit}")
    text = decode(data).rstrip("\0\x1a")
    if "\0" in text:
        raise ValueError(_NOT_TEXT)
    return text.replace("\ufeff", "").replace("\u200b", "")


def decode(data: bytes) -> str:
    """Turn UTF-8, UTF-16 or UTF-32 into text, or raise `ValueError`.

    A byte that is not UTF-8 becomes a surrogate: it encodes back unchanged, and `printable`
    drops it.

    Examples:
        >>> decode("2 4".encode("utf-16")), decode("2 4".encode("utf-8-sig"))
        ('2 4', '2 4')
    """
    import json  # slow to import, and not needed to start a game

    try:
        return data.decode(json.detect_encoding(data), "surrogateescape")
    except UnicodeDecodeError:
        raise ValueError(_NOT_TEXT) from None


def unescape(text: str) -> str:
    """Turn the surrogates that `decode` left into Windows-1252 characters, such as accents."""
    return text.translate(_windows_characters())


@cache
def _windows_characters() -> dict[int, str]:
    """Map each surrogate to its character. It is made when wanted, so a game starts without it."""
    return dict(enumerate(bytes(range(128, 256)).decode("cp1252", "replace"), 0xDC80))
