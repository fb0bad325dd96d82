"""Errors that are reported to the user in one sentence, never as a traceback."""

from collections.abc import Iterator
from contextlib import contextmanager


class UsageError(Exception):
    """A wrong call or an unusable file. The program prints it and exits with status 2."""


class BotError(Exception):
    """A bot failed to move. The message says why, and is printed after the bot's name."""


@contextmanager
def as_usage_error(subject: object) -> Iterator[None]:
    """Turn trouble with a file or an option into a `UsageError` that names it.

    Examples:
        >>> with as_usage_error("--size"):
        ...     raise ValueError("too large")
        Traceback (most recent call last):
        controller.errors.UsageError: --size: too large
    """
    try:
        yield
    except (OSError, ValueError) as error:
        raise UsageError(f"{subject}: {getattr(error, 'strerror', None) or error}") from error
