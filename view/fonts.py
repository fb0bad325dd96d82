"""Choose a typeface, and measure text so that it always fits."""

import tkinter
import tkinter.font
from functools import lru_cache

Font = tuple[str, int, str]
"""A family, a size and a weight. The size is negative, which Tk reads as pixels at any dpi."""

FAMILIES = ("Clear Sans", "Segoe UI", "Helvetica Neue", "Noto Sans", "Ubuntu", "DejaVu Sans")
"""The first of these that is installed is used."""

SMALLEST = 0.72
"""How far a sentence may shrink before it is cut short instead."""


class Fonts:
    """The fonts of one window. Measuring is slow, so the answers are remembered."""

    def __init__(self, widget: tkinter.Misc) -> None:
        self._tk = widget.tk
        installed = set(tkinter.font.families(widget))
        self._family = next((name for name in FAMILIES if name in installed), "Helvetica")
        self.fit = lru_cache(maxsize=2048)(self._fit)
        self.wrap = lru_cache(maxsize=64)(self._wrap)
        self.height = lru_cache(maxsize=256)(self._height)

    def _font(self, pixels: int, bold: bool) -> Font:
        return self._family, -max(pixels, 1), "bold" if bold else "normal"

    def _width(self, text: str, font: Font) -> int:
        return int(self._tk.call("font", "measure", font, "-displayof", ".", text))

    def _height(self, font: Font) -> int:
        return int(self._tk.call("font", "metrics", font, "-linespace"))

    def _fit(self, text: str, pixels: int, bold: bool, room: int) -> tuple[str, Font]:
        """Shrink a text to a width. One word shrinks as far as it must, to keep a number whole."""
        smallest = max(round(pixels * (SMALLEST if " " in text else 0.3)), 1)
        while (width := self._width(text, font := self._font(pixels, bold))) > room:
            if pixels > smallest:
                pixels = max(min(pixels * room // width + 1, pixels - 1), smallest)
            elif len(text) > 1:
                text = text[: max(min(len(text) * room // width, len(text) - 2), 0)] + "…"
            else:
                break
        return text, font

    def _wrap(self, text: str, pixels: int, room: int) -> list[str]:
        lines: list[str] = []
        for word in text.split():
            if lines and self._width(f"{lines[-1]} {word}", self._font(pixels, False)) <= room:
                lines[-1] += f" {word}"
            else:
                lines.append(word)
        return lines
