"""The themes. The light one takes its page, its board and its tiles from the core's renderer.

To add a theme, add an entry to `THEMES`: the tests check that its text has enough contrast.
"""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import lru_cache

from view.renderer import BOARD, DARK, EMPTY, LIGHT, PAPER, TILE_COLOURS

Colour = str
"""Red, green and blue, as in "#faf8ef"."""


@dataclass(frozen=True, eq=False)  # compared by identity, which is quick
class Theme:
    """A set of colours.

    Attributes:
        page: The window's background.
        card: The background of notes, tables and ordinary buttons.
        text: Words on the page or on a card.
        faint: Less important words.
        board: The board, between its cells.
        cell: An empty cell.
        strong: The main button, and whatever is selected.
        glow: The halo around a tile that has reached the target.
        good: The coach's choice.
        bad: A mistake or a warning.
        tiles: The tiles 2, 4, 8 and so on. Up to 1024, each stands out from the page more
            than the last, and 2048 is gold. Larger ones repeat the last six.
        other_tiles: The colours of any other tiles that the core's renderer lists, such as 3.
    """

    page: Colour
    card: Colour
    text: Colour
    faint: Colour
    board: Colour
    cell: Colour
    strong: Colour
    glow: Colour
    good: Colour
    bad: Colour
    tiles: tuple[Colour, ...]
    other_tiles: dict[int, Colour] = field(default_factory=dict)

    def tile(self, value: int) -> Colour:
        """Return a tile's colour.

        Examples:
            >>> THEMES["light"].tile(2048)
            '#ffd429'
        """
        if value in self.other_tiles:
            return self.other_tiles[value]
        index = value.bit_length() - 2
        beyond = index - len(self.tiles)
        return self.tiles[index if beyond < 0 else beyond % 6 - 6]

    def converted(self, to_hex: Callable[[str], Colour]) -> "Theme":
        """Return the theme with every colour in hex. A student may put "red" in the core."""
        page, board, cell, *tiles = map(to_hex, (self.page, self.board, self.cell, *self.tiles))
        others = {tile: to_hex(colour) for tile, colour in self.other_tiles.items()}
        colours = replace(self, page=page, board=board, cell=cell)
        return replace(colours, tiles=tuple(tiles), other_tiles=others)


_USUAL = [2**power for power in range(1, 18)]

THEMES = {
    "light": Theme(
        page=PAPER,
        card="#eee7da",
        text="#4a4038",
        faint="#6d6258",
        board=BOARD,
        cell=EMPTY,
        strong="#7a6552",
        glow="#ffe873",
        good="#1c6b52",
        bad="#ad2f1c",
        tiles=tuple(TILE_COLOURS.get(tile, DARK) for tile in _USUAL),
        other_tiles={tile: TILE_COLOURS[tile] for tile in TILE_COLOURS if tile not in _USUAL},
    ),
    "dark": Theme(
        page="#1e1a17",
        card="#312b26",
        text="#f1e8dc",
        faint="#b5a898",
        board="#332d28",
        cell="#26211d",
        strong="#dcc5a4",
        glow="#ffdf5e",
        good="#6fd3ab",
        bad="#ff9482",
        tiles=(
            *("#4a423c", "#574c63", "#694e9c", "#9a48a3", "#cb3f72", "#f2625a"),  # 2 to 64
            *("#f87d40", "#fa972c", "#fbb128", "#fccb3a", "#ffe94f"),  # 128 to 2048
            *("#5fe3b0", "#b5f1ff", "#8fc2ff", "#f0d6ff", "#a6dc55", "#ffffff"),
        ),
    ),
}
"""The themes by name, in the order that T goes through them."""


def channels(colour: Colour) -> bytes:
    """Split a colour into red, green and blue, each 0 to 255."""
    return bytes.fromhex(colour[1:])


@lru_cache(maxsize=512)
def blend(start: Colour, end: Colour, share: float) -> Colour:
    """Mix two colours. Tk has no transparent colours, so a fade mixes with the background.

    Examples:
        >>> blend("#000000", "#ff8000", 0.5)
        '#804000'
    """
    pairs = zip(channels(start), channels(end), strict=True)
    return "#" + bytes(round(old + (new - old) * share) for old, new in pairs).hex()


def luminance(colour: Colour) -> float:
    """Return a colour's brightness as WCAG defines it, from 0 to 1."""
    red, green, blue = (
        value / 255 / 12.92 if value <= 10 else ((value / 255 + 0.055) / 1.055) ** 2.4
        for value in channels(colour)
    )
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def contrast(one: Colour, other: Colour) -> float:
    """Return the WCAG contrast of two colours. Text needs 4.5.

    Examples:
        >>> round(contrast("#000000", "#ffffff"))
        21
    """
    darker, lighter = sorted([luminance(one), luminance(other)])
    return (lighter + 0.05) / (darker + 0.05)


@lru_cache(maxsize=256)
def text_colour(background: Colour) -> Colour:
    """Return the dark or the light text colour, whichever is easier to read on a background."""
    return max(DARK, LIGHT, key=lambda colour: contrast(colour, background))
