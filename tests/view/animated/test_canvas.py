"""What is on the canvas of a real window, at moments that the test chooses."""

import gc
from dataclasses import replace
from itertools import pairwise
from types import SimpleNamespace

import pytest
from display import shared_display, wait_until
from environment import window_obstacle
from helpers import NEARLY_LOST, NEARLY_WON
from picture import Picture, pixel, read_canvas

from controller.commands import launch
from model import Board, Direction
from model.rules import Rules
from view.frame import CLOSE, Event
from view.pages.page import (
    PICK,
    SEEK,
    Arrow,
    Button,
    Cause,
    Column,
    Common,
    Graph,
    Item,
    Mark,
    Note,
    Page,
    Par,
    Pointed,
    Pointers,
    Scores,
    Table,
    Timing,
)
from view.pages.theme import THEMES, contrast

pytestmark = pytest.mark.skipif(bool(window_obstacle()), reason=window_obstacle())

WIDE, TALL, SMALL = (860, 620), (480, 700), (500, 360)
LOPSIDED = [[2, 4, 8, 16], [0, 32, 0, 64], [0, 0, 128, 256], [512, 0, 1024, 0]]
CROWDED = [[2 ** (8 * row + column + 1) for column in range(8)] for row in range(7)] + [[2] * 8]
ONE_TILE = [[0] * 4, [64, 0, 0, 0], [0] * 4, [0] * 4]
LIGHT, WON, LOST = THEMES["light"], "You win!", "You have lost the game!"


class Viewer:
    """Shows pages in a window whose clock stands still until it is told to go on."""

    def __init__(self, window):
        self.window, self.now = window, 0.0

    def resize(self, size):
        self.window.root.geometry("{}x{}".format(*size))
        wait_until(lambda: self.window.root.update() or self.look().size == size)

    def show(self, page, seconds=10):
        self.window.show(page)
        return self.look(seconds)

    def look(self, seconds=0):
        self.now += seconds
        self.window._paint()
        return Picture(*read_canvas(self.window.canvas))

    def click(self, point):
        for kind in ("<ButtonPress-1>", "<ButtonRelease-1>"):
            self.now += 0.3
            self.window.canvas.event_generate(
                kind, x=point[0], y=point[1], time=int(self.now * 1e4)
            )
        return self.window._take()


@pytest.fixture
def open_viewer(monkeypatch):
    from view.animated import window

    monkeypatch.setenv("DISPLAY", shared_display())
    viewers = []
    monkeypatch.setattr(window, "time", SimpleNamespace(perf_counter=lambda: viewers[-1].now))

    def opener(animated=True):
        viewers.append(Viewer(window.Window(animated, "{}x{}+0+0".format(*WIDE))))
        return viewers[-1]

    yield opener
    while viewers:
        viewers.pop().window.close()
    gc.collect()  # Tk's objects must be let go by the thread that made them


@pytest.fixture
def viewer(open_viewer):
    return open_viewer()


def across(picture, number):
    """Say which column a tile is in, or how far between two."""
    (first, second, *_), *_ = picture.cells
    (tile,) = (tile for text, tile in picture.tiles if text.content == number)
    return (tile.middle[0] - first.middle[0]) / (second.middle[0] - first.middle[0])


@pytest.mark.parametrize("size", [WIDE, TALL])
def test_the_board_the_score_the_best_and_the_moves_are_drawn(viewer, size):
    viewer.resize(size)
    seen = viewer.show(
        Page(board=Board(LOPSIDED, 1234), status="Hello", scores=Scores(best=5678, moves=90))
    )
    assert seen.matrix == LOPSIDED
    assert (seen.under("Score"), seen.under("Best")) == ("1,234", "5,678")
    assert {"90 moves", "Hello"} <= set(seen.words)


def test_the_panel_is_beside_the_board_in_a_wide_window_and_above_it_in_a_tall_one(viewer, start):
    page = start(LOPSIDED).frame
    wide = viewer.show(page)
    viewer.resize(TALL)
    tall = viewer.look()
    for words in ("2048", "Score", "Undo", "Menu"):
        assert wide.text(words).box[0] > wide.board.box[2]
        assert tall.text(words).box[3] < tall.board.box[1]


@pytest.mark.parametrize("theme", THEMES)
def test_each_tile_has_its_own_colour_and_legible_digits(viewer, theme):
    seen = viewer.show(Page(board=Board(LOPSIDED), common=Common(theme=theme)))
    colours = {int(text.content): tile.colour for text, tile in seen.tiles}
    assert colours == {2**power: THEMES[theme].tiles[power - 1] for power in range(1, 11)}
    assert min(contrast(text.colour, tile.colour) for text, tile in seen.tiles) >= 4.5
    assert seen.background == THEMES[theme].page


def test_the_longest_numbers_stay_on_their_tiles(viewer):
    seen = viewer.show(Page(board=Board(CROWDED)))
    assert {"16384", "131072", "1M", "2^56"} <= {text.content for text, _ in seen.tiles}
    assert all(tile.holds(text.box[:2]) and tile.holds(text.box[2:]) for text, tile in seen.tiles)


def test_a_tile_s_corner_fades_into_the_board(viewer):
    ((_, tile),) = viewer.show(Page(board=Board(ONE_TILE))).tiles
    edge = [pixel(viewer.window.canvas, tile.content, x, 0) for x in range(tile.width // 2)]
    assert edge[-1] == tile.colour
    assert len(set(edge) - {tile.colour, LIGHT.board, "#000000"}) >= 3  # black is see-through


def test_a_tile_slides_to_its_place_and_undo_slides_it_back(viewer, start):
    player = start(ONE_TILE)
    viewer.show(player.frame)
    for key, end in (("right", 3), ("u", 0)):
        viewer.window.show(player.press(key))
        places = [across(viewer.look(seconds), "64") for seconds in (0, 0.02, 0.02, 1)]
        left_to_go = [abs(place - end) for place in places]
        assert 3 > left_to_go[0] > left_to_go[1] > left_to_go[2] > 0.1 > left_to_go[3]


def test_a_merge_swells_a_new_tile_grows_and_the_points_float(viewer, start):
    seen = viewer.show(start([[64, 64, 0, 0], *[[0] * 4] * 3]).press("left"), 0.15)
    (_, new), (_, merged) = sorted(seen.tiles, key=lambda pair: int(pair[0].content))
    assert new.width < seen.cells[0][0].width < merged.width
    assert "+128" in seen.words
    assert "+128" not in viewer.look(1).words


@pytest.mark.parametrize(
    "rows, key", [(ONE_TILE, "right"), (NEARLY_WON, "left"), (NEARLY_LOST, "left")]
)
def test_with_no_animation_nothing_moves(open_viewer, start, rows, key):
    viewer = open_viewer(animated=False)
    first = viewer.show(start(rows).press(key), 0)
    assert [viewer.look(0.3).things for _ in range(4)] == [first.things] * 4


@pytest.mark.parametrize(
    "direction, way", [("left", (-1, 0)), ("right", (1, 0)), ("up", (0, -1)), ("down", (0, 1))]
)
def test_the_hint_s_arrow_is_on_its_side_and_points_its_way(viewer, direction, way):
    seen = viewer.show(
        Page(board=Board(ONE_TILE), pointers=Pointers(arrows=(Arrow(Direction(direction)),)))
    )
    disc = next(thing for thing in seen.things if thing.colour == LIGHT.good)
    arrow = seen.things[seen.things.index(disc) + 1]
    side = [(a - b) / seen.board.width * 2 for a, b in zip(disc.middle, seen.board.middle)]
    assert side == pytest.approx(way, abs=0.1)
    tk, span = viewer.window.canvas.tk, range(min(arrow.width, arrow.height))
    inked = [
        (x, y)
        for x in span
        for y in span
        if not tk.getboolean(tk.call(arrow.content, "transparency", "get", x, y))
    ]
    ahead = [x * way[0] + y * way[1] for x, y in inked]
    assert sum(ahead) / len(ahead) > (min(ahead) + max(ahead)) / 2 + 1  # the head is the heavy end


def test_a_win_passes_over_the_board_while_play_goes_on(viewer, start):
    player = start(NEARLY_WON)
    calm = viewer.show(player.frame)
    seen = viewer.show(player.press("left"), 0.7)
    assert len(seen.things) > len(calm.things) + 40  # confetti
    seen = viewer.show(player.press("right"), 0.5)
    assert seen.board.holds(seen.text(WON).middle)
    seen = viewer.look(2)
    assert not seen.board.holds(seen.text(WON).middle)
    assert seen.matrix == [list(row) for row in player.session.board.matrix]


def test_a_win_is_not_celebrated_again_on_coming_back_to_it(viewer, start):
    player = start(NEARLY_WON)
    for key in ("left", "?"):
        viewer.show(player.press(key))
    seen = viewer.show(player.press("escape"), 0.1)
    assert [
        text for text in seen.texts if text.content == WON and seen.board.holds(text.middle)
    ] == []


@pytest.mark.parametrize("size", [WIDE, TALL])
def test_at_the_end_the_whole_board_stays_in_view_beside_a_card(viewer, start, size):
    viewer.resize(size)
    page = start(seed=1).wander(1000)
    seen = viewer.show(page, 0.7)
    assert seen.matrix == [list(row) for row in page.board.matrix]
    assert [seen.under(label) for label in ("Score", "Largest tile", "Ranking")] == [
        f"{page.board.score:,}",
        str(page.board.max_tile),
        "#1",
    ]
    assert not any(seen.board.holds(seen.text(words).middle) for words in (LOST, "New best"))
    clicks = [viewer.click(seen.text(label).middle) for label in ("Review", "New game")]
    assert (clicks, seen.untidy()) == ([Event("v"), Event("n")], [])


def test_a_long_heading_wraps_and_is_no_smaller_than_its_text(viewer):
    heading = "Won, and then went wrong at move 1,290 of 1,300"
    seen = viewer.show(Page(board=Board(ONE_TILE), note=Note(heading, "Why")))
    (first,) = (text for text in seen.texts if text.content.startswith("Won"))
    assert seen.says(heading)
    assert first.height >= seen.text("Why").height


def test_buttons_keep_their_places_when_another_stands_out(viewer):
    def places(strong):
        buttons = tuple(Button(label, label, label == strong) for label in "abcde")
        placed = viewer.show(Page(board=Board(ONE_TILE), common=Common(buttons=buttons)))
        return [placed.text(label).box[:2] for label in "abcde"]

    assert places("a") == places("d") == places("")


def test_a_marked_cell_is_ringed(viewer):
    plain = viewer.show(Page(board=Board(ONE_TILE)))
    seen = viewer.show(Page(board=Board(ONE_TILE), pointers=Pointers(marked=((2, 1),))))
    (ring,) = (thing for thing in seen.things if thing not in plain.things)
    cell = plain.cells[2][1]
    assert ring.middle == pytest.approx(cell.middle, abs=2)
    assert ring.width > cell.width


@pytest.mark.parametrize("size", [WIDE, TALL])
def test_the_menu_s_buttons_are_grouped_with_learning_first(viewer, start, size):
    viewer.resize(size)
    seen = viewer.show(start().press("escape"))
    headings = [seen.text(words).middle for words in ("Learn to play", "Your games", "More")]
    assert headings == sorted(headings, key=lambda point: point[size == WIDE])
    assert seen.under("Your games") == "Review"


def test_words_that_cannot_fit_are_cut_short(viewer):
    seen = viewer.show(Page(title="W" * 40, board=Board(ONE_TILE)))
    (title,) = (text for text in seen.texts if text.content.startswith("WW"))
    assert (title.content[-1], title.box[2] < seen.size[0]) == ("…", True)


def test_a_turning_board_stays_in_its_place(viewer, start):
    player = start(LOPSIDED)
    still = viewer.show(player.press("up", "x"))
    turning = viewer.show(player.press("right"), 0.15)
    assert turning.text("512").middle != still.text("512").middle
    assert all(still.board.holds(turning.text(words).middle) for words in ("512", "2", "16"))
    assert viewer.look(1).matrix == [list(row) for row in player.frame.board.matrix]


SCREENS = ["", "h", "p", "escape", "?", "r", "r left", "v", "v m", "v l", "x right right", "enter"]


@pytest.mark.parametrize("size, side", [(WIDE, 4), (TALL, 8), (SMALL, 4)])
def test_every_screen_is_tidy_and_its_buttons_can_be_clicked(viewer, start, size, side):
    viewer.resize(size)
    player = start(rules=Rules(side), seed=1)
    player.wander(1000 if side == 4 else 10)
    player.press("u")
    for keys in SCREENS:
        player.game.stack.home()
        for key in keys.split():
            player.press(key)
            player.wait(ticks=0 if key == "p" else 10_000)  # until the coach has judged the game
        seen = viewer.show(page := player.frame)
        assert (keys, seen.untidy()) == (keys, [])
        buttons = [
            *page.common.buttons,
            *page.tabs,
            *(b for row in page.choices for b in row.buttons),
        ]
        for label, key, *_ in buttons:
            places = [text.middle for text in seen.texts if text.content == label]
            assert Event(key) in map(viewer.click, places)


def test_a_bar_s_mark_stands_at_its_share_of_the_bar(viewer):
    shares = {"None": 0, "Some": 0.25, "All": 1}
    bars = [Item(name, "50%", share=0.5, par=Par(share, "")) for name, share in shares.items()]
    legend = Item("Habits", "you", par=Par(0, "steady player"))
    seen = viewer.show(Page(board=Board(NEARLY_WON), note=Note("Verdict", items=(legend, *bars))))
    marks = [thing for thing in seen.things if thing.colour == THEMES["light"].good]
    _, none, some, whole = (mark.middle[0] for mark in marks)
    assert (some - none) / (whole - none) == pytest.approx(0.25, abs=0.02)
    assert seen.says("steady player") and seen.untidy() == []


@pytest.mark.parametrize("size", [WIDE, TALL])
def test_tabs_a_table_a_graph_and_a_long_note_share_a_page(viewer, size):
    viewer.resize(size)
    table = Table("Tiles", (Column("Tile"), Column("Games")), (("512", "3"), ("1024", "7")), 0)
    marks = (Mark(0.5, before=1, after=0.5, cause=Cause.MISTAKE),)
    seen = viewer.show(
        Page(
            tabs=(Button("First", "1"), Button("Second", "2", True)),
            table=table,
            graph=Graph("Scores", ((0, 0), (0.5, 1), (1, 0.2)), marks, 0, ("0", "50", "100")),
            note=Note("A heading", "Some words. " * 16, (Item("Left", "96%", share=0.9),) * 4),
        )
    )
    assert seen.untidy() == []
    low, middle, high = (seen.text(words).middle[1] for words in ("0", "50", "100"))
    assert low - middle == pytest.approx(middle - high, abs=1)
    *_, drop, mark = (thing for thing in seen.things if thing.colour == LIGHT.bad)
    assert mark.middle[1] == pytest.approx(middle, abs=2) and seen.says("mistake")
    assert drop.middle[1] == pytest.approx((high + middle) / 2, abs=2)
    assert viewer.click(mark.middle) == Pointed(SEEK, pytest.approx(0.5, abs=0.01))
    assert viewer.click(seen.text("1024").middle) == Pointed(PICK, 1)
    assert viewer.click(seen.text("First").middle) == Event("1")
    assert viewer.click((1, 1)) is None


def test_a_button_changes_colour_under_the_mouse(viewer, start):
    before = viewer.show(start().frame)
    x, y = before.text("Undo").middle
    viewer.window.canvas.event_generate("<Motion>", x=x, y=y)
    after = viewer.look()
    changed = [
        before.behind(before.text(label)).colour != after.behind(after.text(label)).colour
        for label in ("Undo", "Menu")
    ]
    assert (changed, viewer.window.canvas["cursor"]) == ([True, False], "hand2")


def test_a_long_name_and_a_long_path_stay_in_their_places(viewer):
    path = "/".join(["a-long-folder-name"] * 7)
    seen = viewer.show(
        Page(board=Board(ONE_TILE), status=f"Exported to {path}", common=Common(name="W" * 20))
    )
    assert path in "".join(seen.words)
    assert seen.untidy() == []


def test_nothing_piles_up_on_the_canvas(viewer, start):
    player = start(seed=1)
    page, canvas = player.wander(5), viewer.window.canvas
    counts = []
    for _ in range(3):
        for keys in ("u", "y", "?", "escape", "v", "escape"):
            viewer.show(player.press(keys), 0.15)
        viewer.show(replace(page, timing=Timing(motion=None)))
        counts.append((len(canvas.find_all()), len(canvas.image_names())))
    assert list(pairwise(counts))[-1] == (counts[1], counts[1])


@pytest.mark.parametrize("leave", [Event("q"), CLOSE])
def test_a_long_load_shows_its_progress_and_can_be_left(viewer, leave):
    viewer.window.show(Page(common=Common(theme="dark")))
    viewer.window._input.put(Event("left"))
    launch._show_loading(viewer.window, 0.5)
    seen = Picture(*read_canvas(viewer.window.canvas))
    assert (seen.background, seen.says("Loading the game: 50%")) == (THEMES["dark"].page, True)
    viewer.window._input.put(leave)
    with pytest.raises(KeyboardInterrupt):
        launch._show_loading(viewer.window, 0.6)
