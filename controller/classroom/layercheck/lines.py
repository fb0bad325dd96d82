"""The layers, and a line of the project that runs for one of them."""

from functools import cache
from typing import NamedTuple

MODEL, VIEW, CONTROLLER, MAIN = "model", "view", "controller", "main"

NO_LAYER = ""
"""The layer of a file that is in no layer's folder."""


class Line(NamedTuple):
    """A line of the project, with the layer for which it runs and the function that holds it."""

    file: str
    number: int
    layer: str
    function: str = ""

    def __str__(self) -> str:
        return f"{self.file}, line {self.number}"

    @property
    def place(self) -> tuple[str, int]:
        """The file and the number."""
        return self.file, self.number


OUTSIDE = Line("", 0, MAIN)
"""What calls the project's first line."""


@cache
def layer_of(file: str) -> str:
    """Return the layer of a file, by its folder.

    Examples:
        >>> layer_of("view/frame.py"), layer_of("utils.py"), layer_of("main.py")
        ('view', 'model', '')
    """
    if file == "utils.py":
        return MODEL
    folder = file.partition("/")[0]
    return folder if folder in (MODEL, VIEW, CONTROLLER) else NO_LAYER
