"""The parts of the window that need no display: colours, sizes, animation and smooth edges."""

import math
import sys
import zlib
from itertools import pairwise
from types import SimpleNamespace

import pytest
from helpers import ROOT, run

from model import Board, Direction
from model.play.paths import Motion
from view.animated import animation, opening, smooth
from view.animated.geometry import Grid, Rect
from view.pages.theme import THEMES, channels, contrast, text_colour

TILES = [2**power for power in range(1, 40)]


def as_deuteranope(colour):
    """Merge the red and green that a deuteranope cannot tell apart (Viénot and others, 1999)."""
    red, green, blue = ((value / 255) ** 2.2 for value in channels(colour))
    yellow = 0.29275 * red + 0.70725 * green
    seen = (yellow, yellow, min(max(blue + 0.02234 * (green - red), 0), 1))
    return "#" + bytes(round(255 * value ** (1 / 2.2)) for value in seen).hex()


@pytest.mark.parametrize("theme", THEMES.values(), ids=THEMES)
def test_all_text_has_a_contrast_of_4_5(theme):
    filled = [*map(theme.tile, TILES), theme.strong, theme.glow, theme.good, theme.bad]
    pairs = [(text_colour(colour), colour) for colour in filled]
    words = (theme.text, theme.faint, theme.good, theme.bad)
    pairs += [(colour, background) for colour in words for background in (theme.page, theme.card)]
    assert [pair for pair in pairs if contrast(*pair) < 4.5] == []


@pytest.mark.parametrize("theme", THEMES.values(), ids=THEMES)
@pytest.mark.parametrize("eye", [str, as_deuteranope])
def test_successive_tiles_differ_in_greyscale(theme, eye):
    colours = [theme.cell, *map(theme.tile, TILES)]
    assert [pair for pair in pairwise(colours) if contrast(*map(eye, pair)) < 1.15] == []
    assert len(set(colours[:18])) == 18  # a colour of its own up to 131072


@pytest.mark.parametrize("name", ["light", "dark"])
def test_up_to_1024_each_tile_stands_out_from_the_page_more_than_the_last(name):
    theme = THEMES[name]
    standing_out = [contrast(theme.tile(tile), theme.page) for tile in TILES[:10]]
    assert standing_out == sorted(standing_out)


@pytest.mark.parametrize(
    "screen", [(1024, 600, 96), (800, 1280, 96), (1366, 768, 192), (3840, 2160, 192)]
)
def test_the_window_fits_the_screen(screen):
    width, height = pytest.importorskip("view.animated.desktop").window_size(*screen)
    assert width <= screen[0]
    assert height + 70 <= screen[1]


def test_tiles_slide_then_merges_pop_and_the_new_tile_grows():
    before = Board([[2, 2], [0, 8]])
    after, motion = before.swipe("right").place((1, 0), 2), Motion.of_move(before, Direction.RIGHT)
    start, popping, end = (animation.sprites(after, motion, moment) for moment in (0, 0.2, 0.31))
    assert sorted(start) == sorted(animation.sprites(before))
    *_, merged, new = popping
    assert (merged.tile, new.tile) == (4, 2)
    assert merged.scale > 1 > new.scale
    assert end == animation.sprites(after)


def test_a_turn_starts_where_the_old_board_was():
    area = Rect(0, 0, 100, 100)
    angles = [animation.angle(Motion(turns=1), seconds) for seconds in (0, 1)]
    first, last = (Grid(area, 2, angle) for angle in angles)
    assert first.cell(0, 1) == pytest.approx(last.cell(0, 0))


def painted_area(png, width):
    """Add up how solid each pixel of a picture is."""
    data = zlib.decompress(png[png.index(b"IDAT") + 4 :])
    rows = [data[start + 1 :][: 4 * width] for start in range(0, len(data), 4 * width + 1)]
    return sum(sum(row[3::4]) for row in rows) / 255


@pytest.mark.parametrize("width, height, radius", [(40, 30, 9), (20, 20, 10)])
def test_a_rounded_box_has_the_area_that_geometry_gives_it(width, height, radius):
    png = smooth.rounded_box(width, height, radius, "#102030")
    expected = width * height - (4 - math.pi) * radius**2
    assert painted_area(png, width) == pytest.approx(expected, abs=1.5)


def test_a_slanting_line_has_the_area_that_geometry_gives_it():
    png = smooth.line(50, 60, ((10, 10), (40, 50)), 4, "#102030")
    assert painted_area(png, 50) == pytest.approx(50 * 4 + math.pi * 2**2, abs=1.5)


def test_tk_8_5_gets_advice_rather_than_a_black_window(monkeypatch):
    monkeypatch.setitem(sys.modules, "tkinter", SimpleNamespace(TkVersion=8.5))
    monkeypatch.setitem(sys.modules, "turtle", SimpleNamespace())
    with pytest.raises(opening.NoWindowError) as refusal:
        opening.open_window(animated=True)
    assert str(refusal.value) == (
        "Tk 8.5 is too old: for the window, install Python from python.org."
    )


@pytest.mark.parametrize("hidden, loaded", [("nothing", "True"), ("tkinter", "False")])
def test_preloading_needs_no_display_and_no_tkinter(hidden, loaded):
    pytest.importorskip("tkinter")
    code = (
        f"import sys; sys.modules[{hidden!r}] = None; from view.animated.opening import preload;"
        "preload(); print('view.animated.window' in sys.modules)"
    )
    result = run([sys.executable, "-c", code], cwd=ROOT)
    assert (result.stdout.strip(), result.stderr) == (loaded, "")
