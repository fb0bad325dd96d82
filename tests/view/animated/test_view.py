"""The parts of the view that need no display: colours, layout, animation and text."""

from itertools import combinations, pairwise

import pytest
from helpers import NEARLY_LOST

from model import Board, Direction
from model.paths import Motion
from view.animated import animation, layout
from view.frame import Event
from view.page import PICK, SEEK, SIGN, Column, Pointed, Table
from view.terminal import text
from view.terminal.full_screen import screen_lines
from view.terminal.keyboard import split_keys
from view.theme import THEMES, channels, contrast, ink

TILES = [2**power for power in range(1, 40)]
SCREENS = [
    [],
    ["h"],
    ["escape"],
    ["r"],
    ["?"],
    ["v"],
    ["x"],
    ["p"],
    ["enter"],
    ["r", "?"],
    ["v", "?"],
]


def as_deuteranope(colour):
    """Merge the red and green that a deuteranope cannot tell apart (Viénot and others, 1999)."""
    red, green, blue = ((value / 255) ** 2.2 for value in channels(colour))
    yellow = 0.29275 * red + 0.70725 * green
    seen = (yellow, yellow, min(max(blue + 0.02234 * (green - red), 0), 1))
    return "#" + bytes(round(255 * value ** (1 / 2.2)) for value in seen).hex()


@pytest.mark.parametrize("theme", THEMES.values(), ids=THEMES)
def test_all_text_has_a_contrast_of_4_5(theme):
    filled = [*map(theme.tile, TILES), theme.strong, theme.glow, theme.good, theme.bad]
    pairs = [(ink(colour), colour) for colour in filled]
    words = (theme.text, theme.faint, theme.good, theme.bad)
    pairs += [(colour, background) for colour in words for background in (theme.page, theme.card)]
    assert [pair for pair in pairs if contrast(*pair) < 4.5] == []


@pytest.mark.parametrize("theme", THEMES.values(), ids=THEMES)
@pytest.mark.parametrize("eye", [str, as_deuteranope])
def test_successive_tiles_differ_in_greyscale(theme, eye):
    colours = [theme.cell, *map(theme.tile, TILES)]
    assert [pair for pair in pairwise(colours) if contrast(*map(eye, pair)) < 1.15] == []
    assert len(set(colours[:18])) == 18  # a colour of its own up to 131072


@pytest.mark.parametrize(
    "screen", [(1024, 600, 96), (800, 1280, 96), (1366, 768, 192), (3840, 2160, 192)]
)
def test_the_window_fits_the_screen(screen):
    width, height = layout.window_size(*screen)
    assert width <= screen[0]
    assert height + 70 <= screen[1]


@pytest.mark.parametrize("keys", SCREENS)
def test_buttons_do_not_overlap_and_a_click_on_one_is_its_key(start, keys):
    frame = start(NEARLY_LOST).press("left", *keys)
    placed = layout.side_buttons(frame.buttons) + layout.menu_buttons(frame.choices)
    placed += layout.banner_buttons(frame.banner, layout.panel(frame)) if frame.banner else []
    for (one, _), (other, _) in combinations(placed, 2):
        assert not one.inset(-other.width / 2, -other.height / 2).holds(*other.centre)
    assert [layout.click(frame, *rect.centre) for rect, _ in placed] == [
        Event(b.key) for _, b in placed
    ]
    assert layout.click(frame, *layout.NAME.centre) == Event(SIGN)
    assert layout.click(frame, 1, 1) is None


def test_clicks_on_a_row_and_on_the_graph(start):
    player = start(seed=1)
    player.wander(20)
    frame = player.press("r")
    assert layout.click(frame, *layout.table_rows(frame.table)[1].centre) == Pointed(PICK, 0)
    assert layout.click(player.press("v"), *layout.PLOT.centre) == Pointed(SEEK, 0.5)


def test_tiles_slide_then_merges_pop_and_the_new_tile_grows():
    before = Board([[2, 2], [0, 8]])
    after, motion = before.swipe("right").place((1, 0), 2), Motion.of_move(before, Direction.RIGHT)
    start, popping, end = (animation.scene(after, motion, moment) for moment in (0, 0.2, 0.31))
    assert sorted(start.resting + start.moving) == sorted(animation.scene(before, None, 0).resting)
    merged, new = popping.moving
    assert (merged.tile, new.tile) == (4, 2)
    assert merged.scale > 1 > new.scale
    assert end == animation.scene(after, None, 0)


def test_a_turn_starts_where_the_old_board_was_and_stays_in_its_area():
    angles = [
        animation.scene(Board([[0, 2], [0, 0]]), Motion(turns=1), t / 10).angle for t in range(7)
    ]
    grids = [layout.Grid(layout.STAGE, 2, angle) for angle in angles]
    assert grids[0].cell(0, 1) == pytest.approx(grids[-1].cell(0, 0))
    assert grids[2].whole().width < layout.STAGE.width == pytest.approx(grids[0].whole().width)


def test_a_table_lines_up_in_any_script():
    columns = (Column("Name"), Column("Score", numeric=True))
    table = Table("Top", columns, (("李雷", "8"), ("e\N{COMBINING ACUTE ACCENT}", "16")))
    assert text.table_lines(table)[2:] == [
        "  李雷      8",
        "  e\N{COMBINING ACUTE ACCENT}        16",
    ]


@pytest.mark.parametrize("keys", SCREENS)
def test_every_screen_of_8x8_fits_a_small_terminal(start, keys):
    player = start([[2] * 8] * 8)
    frame = player.press("left", *keys)
    lines = screen_lines(frame, 80, 24)
    assert len(lines) <= 24
    assert frame.status in lines
    assert all(len(line) < 80 for line in lines if "\x1b" not in line)


def test_terminal_keys():
    sent = "\x1bOP\x1b[[A\x1bOA\x1b[6~\x1b[15~é\r\x7f\x1b\x1b"
    names = [
        "f1",
        "f1",
        "up",
        "page down",
        "that key",
        "é",
        "enter",
        "backspace",
        "escape",
        "escape",
    ]
    assert split_keys(sent) == names
