"""Replace an attribute for a while. `unittest.mock` can too, but it is slow to import."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager


@contextmanager
def replaced(owner: object, values: Mapping[str, object]) -> Iterator[None]:
    """Give some attributes of a module or a class other values, until the `with` block ends."""
    before = dict(vars(owner))
    for name, value in values.items():
        setattr(owner, name, value)
    try:
        yield
    finally:
        for name in values:
            if name in before:
                setattr(owner, name, before[name])
            else:
                delattr(owner, name)


def do_nothing(*arguments: object, **options: object) -> int:
    """Stand in for any function. Return 0, as a program that succeeds does."""
    return 0
