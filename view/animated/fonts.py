"""Choose a typeface, and measure text so that it always fits."""

import re
import tkinter
import tkinter.font
from functools import lru_cache

Font = tuple[str, int, str]
"""A family, a size and a weight. The size is negative, which Tk reads as pixels at any dpi."""

FAMILIES = ("Clear Sans", "Segoe UI", "Helvetica Neue", "Noto Sans", "Ubuntu", "DejaVu Sans")
"""The first of these that is installed is used."""

MIN_WORD_SCALE, MIN_NUMBER_SCALE = 0.72, 0.3
"""How far text may shrink to fit. If it is still too wide, it is cut short."""


class Fonts:
    """The fonts of one window. Measuring is slow, so the results are cached."""

    def __init__(self, widget: tkinter.Misc) -> None:
        self._widget, self._tk = widget, widget.tk
        self._loaded: dict[Font, tkinter.Label] = {}
        installed = set(tkinter.font.families(widget))
        self._family = next((name for name in FAMILIES if name in installed), "Helvetica")
        self.fit = lru_cache(maxsize=2048)(self._fit)
        self.wrap = lru_cache(maxsize=64)(self._wrap)
        self.width = lru_cache(maxsize=2048)(self._width)
        self.height = lru_cache(maxsize=256)(self._height)

    def font(self, pixels: int, bold: bool) -> Font:
        """Return the font of a size and a weight."""
        font = self._family, -max(pixels, 1), "bold" if bold else "normal"
        # Tk unloads a font that nothing uses, and is slow to load it again. So a hidden label does.
        if font not in self._loaded:
            self._loaded[font] = tkinter.Label(self._widget, font=font)
        return font

    def _width(self, text: str, font: Font) -> int:
        return int(self._tk.call("font", "measure", font, "-displayof", ".", text))

    def _height(self, font: Font) -> int:
        return int(self._tk.call("font", "metrics", font, "-linespace"))

    def _fit(self, text: str, pixels: int, bold: bool, max_width: int) -> tuple[str, Font]:
        """Return the text and the font that fit in a width."""
        scale = MIN_NUMBER_SCALE if text.lstrip("+")[:1].isdigit() else MIN_WORD_SCALE
        smallest = max(round(pixels * scale), 1)
        while (width := self._width(text, font := self.font(pixels, bold))) > max_width:
            if pixels > smallest:
                pixels = max(min(pixels * max_width // width + 1, pixels - 1), smallest)
            elif len(text) > 1:
                text = text[: max(min(len(text) * max_width // width, len(text) - 2), 0)] + "…"
            else:
                break
        return text, font

    def _wrap(self, text: str, pixels: int, bold: bool, max_width: int) -> list[str]:
        lines: list[str] = []
        for piece in re.findall(r"\s*[^\s/\\]*[/\\]?", text):  # a word, or a part of a path
            if lines and self._width(lines[-1] + piece, self.font(pixels, bold)) <= max_width:
                lines[-1] += piece
            elif piece.strip():
                lines.append(piece.lstrip())
        return lines
