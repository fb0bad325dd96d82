"""Keep the parts of a picture that have not changed, so that a frame draws only what is new."""

from collections.abc import Callable, Hashable
from typing import Concatenate, ParamSpec

from view.animated.pen import Drawing, Pen

_Arguments = ParamSpec("_Arguments")


class Layers:
    """Drawings that lie one over another.

    For each frame, call `draw` for each drawing from the bottom up, and then call `finish`.
    """

    def __init__(self, pen: Pen) -> None:
        self._pen = pen
        self._last_frame: dict[Hashable, list[Drawing]] = {}
        self._this_frame: dict[Hashable, list[Drawing]] = {}
        self._added = False

    def draw(
        self,
        paint: Callable[Concatenate[Pen, _Arguments], None],
        *arguments: _Arguments.args,
        **keywords: _Arguments.kwargs,
    ) -> Drawing:
        """Call `paint(pen, *arguments)`, or reuse the last frame's drawing of the same call."""
        key = (paint, arguments, *keywords.items(), self._pen.viewport, self._pen.theme)
        if unchanged := self._last_frame.get(key):
            drawing = unchanged.pop()
            if self._added:  # Tk has put a new drawing on top, but it belongs under this one
                drawing.bring_to_front()
        else:
            drawing, self._added = self._pen.start_drawing(), True
            paint(self._pen, *arguments, **keywords)
        self._this_frame.setdefault(key, []).append(drawing)
        return drawing

    def finish(self) -> None:
        """Erase the drawings that this frame did not reuse."""
        for unused in self._last_frame.values():
            for drawing in unused:
                drawing.erase()
        self._last_frame, self._this_frame, self._added = self._this_frame, {}, False
