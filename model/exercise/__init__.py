"""The exercise of writing `utils.py`: its four stages, and the recorded cases that test them."""

from typing import Any

STAGES = ("slide", "merge", "rotate", "swipe")
"""The functions of `utils.py`, in the order of writing them. Each is one stage of `check`."""

SIZES = range(2, 9)
"""The board sizes that are tested. A mistake is easiest to see on a board smaller than 4x4."""

Arguments = tuple[Any, ...]
"""The arguments of one call: a row or a matrix, and for `rotate` perhaps the number of turns."""
