"""Read what a worker sends. Someone else's code runs there, so none of it is trusted.

A message is one line of JSON: its kind, and a value. The parent says which kinds it expects,
and the shape of each one's value.
"""

import json
from collections.abc import Mapping
from typing import Any

Shapes = Mapping[str, object]
"""The shape of the value, for each kind of message that is expected. See `fits`."""


def read_message(line: bytes, shapes: Shapes) -> tuple[str, Any]:
    """Return a message's kind and value. Raises `ValueError` if it is not one that is expected."""
    try:
        message = json.loads(line)
    except RecursionError:
        raise ValueError("nested too deeply") from None
    if not fits(message, (str, object)):
        raise ValueError("not a kind and a value")
    kind, value = message
    if kind not in shapes or not fits(value, shapes[kind]):
        raise ValueError(f"an unexpected {kind}")
    return kind, value


def fits(value: object, shape: object) -> bool:
    """Tell whether a value from JSON has a shape.

    A shape is a type, or `object` for anything. A tuple of shapes is a list with one item for
    each, and a list of one shape is a list of any length.

    Examples:
        >>> fits(["a", [1, 2]], (str, [int])), fits(["a", [1, "2"]], (str, [int]))
        (True, False)
    """
    if isinstance(shape, tuple):
        if type(value) is not list or len(value) != len(shape):
            return False
        return all(fits(item, item_shape) for item, item_shape in zip(value, shape))
    if isinstance(shape, list):
        return type(value) is list and all(fits(item, shape[0]) for item in value)
    return shape is object or type(value) is shape
