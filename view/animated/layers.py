"""Keep the parts of a picture that have not changed, so that a frame draws only what moves."""

from collections.abc import Callable
from typing import Concatenate, ParamSpec

from view.animated.pen import Paper, Pen

_Details = ParamSpec("_Details")


class Layers:
    """Up to `most` drawings that lie one over another, each with its own pen.

    For each frame, call `draw` for each layer from the bottom up, and then `finish`.
    """

    def __init__(self, paper: Paper, most: int) -> None:
        self._paper = paper
        self._spare = Pen(paper)
        self._pens = [Pen(paper) for _ in range(most)]
        self._shown: list[object] = [None] * most
        self._next, self._covered = 0, False

    def draw(
        self,
        paint: Callable[Concatenate[Pen, _Details], None],
        *details: _Details.args,
        **named: _Details.kwargs,
    ) -> Pen:
        """Call `paint(pen, *details)`, unless that is on show already. Return the pen."""
        index, wanted = self._next, (paint, details, named, self._paper.viewport, self._paper.theme)
        self._next += 1
        if self._covered or wanted != self._shown[index]:
            # The new drawing is made before the old one is rubbed out, because Tk forgets a
            # font that is not on show, and is slow to load it again.
            paint(self._spare, *details, **named)
            self._pens[index], self._spare = self._spare, self._pens[index]
            self._spare.clear()
            self._shown[index], self._covered = wanted, True  # the newest drawing is on top
        return self._pens[index]

    def finish(self) -> None:
        """Empty the layers that this frame has not drawn, and get ready for the next frame."""
        for index in range(self._next, len(self._pens)):
            if self._shown[index] is not None:
                self._pens[index].clear()
                self._shown[index] = None
        self._next, self._covered = 0, False
