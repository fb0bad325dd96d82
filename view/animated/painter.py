"""Draw a whole `Page`: choose the parts that it needs, and put each in its place."""

from model.board import Board
from model.words import counted
from view.animated import animation, charts, tiles, widgets
from view.animated.animation import Moment
from view.animated.geometry import Grid, Rect
from view.animated.layers import Layers
from view.animated.layout import Layout, PlacedButtons
from view.animated.pen import Pen
from view.pages.page import Button, Page
from view.pages.theme import blend


class Painter:
    """Keeps the picture up to date.

    The main area and the rest never overlap, so each has its own `Layers`. Within each, what
    changes most often is drawn last, since everything after a new drawing must be raised over it.
    """

    def __init__(self, pen: Pen) -> None:
        self._pen, self._main_area, self._rest = pen, Layers(pen), Layers(pen)
        self._hovered: Button | None = None

    def draw(self, page: Page, layout: Layout, now: Moment, hovered: Button | None = None) -> None:
        """Draw a page as it looks at one moment. `hovered` is the button under the mouse."""
        self._hovered, common, theme = hovered, page.common, self._pen.theme
        if page.board:
            self._draw_board(page, page.board, layout, now)
        elif page.table:
            area, rows = layout.table(page), tuple(layout.table_rows(page))
            self._main_area.draw(charts.draw_table, area, rows, page.table, titled=not page.tabs)
        elif not page.graph:
            self._draw_menu(page, layout)
        self._rest.draw(draw_footer, layout, page.instructions, common.warning, common.name)
        if page.board or page.table or page.graph:
            self._rest.draw(draw_titles, layout, page.title, page.subtitle)
        self._draw_graph(page, layout)
        self._draw_panel(page, layout, now)
        self._rest.draw(Pen.paragraph, layout.status_for(page), page.status_line, 17, theme.text)
        if now.motion and now.motion.points and page.scores:
            share = now.seconds / animation.GAIN_SECONDS
            self._rest.draw(draw_gain, layout.scores, now.motion.points, share)
        self._main_area.finish()
        self._rest.finish()

    def _draw_board(self, page: Page, board: Board, layout: Layout, now: Moment) -> None:
        grid = Grid(layout.board(page), board.size, animation.angle(now.motion, now.seconds))
        step = grid.step * self._pen.viewport.scale
        self._main_area.draw(tiles.draw_grid, grid)
        for tile, cell, scale, (across, down) in animation.sprites(board, now.motion, now.seconds):
            drawing = self._main_area.draw(tiles.draw_tile, grid, tile, cell, scale, board.target)
            drawing.shift(round(across * step), round(down * step))
        self._main_area.draw(tiles.draw_marks, grid, page.pointers.marked)
        self._main_area.draw(tiles.draw_arrows, grid.area, page.pointers.arrows)
        if page.banner and now.since_win < animation.WIN_SECONDS:
            if now.animated:
                winner = grid.cell(*max(animation.sprites(board), key=lambda s: s.tile).cell)
                self._main_area.draw(tiles.draw_confetti, grid.area, winner.centre, now.since_win)
            self._main_area.draw(tiles.draw_ribbon, grid.area, page.banner.heading)

    def _draw_menu(self, page: Page, layout: Layout) -> None:
        rows = zip(layout.choice_rows(page), page.choices)
        labels = [(rect.strip(-26, 22), choice.label) for rect, choice in rows]
        labels += [(rect, group[0][1].group) for rect, group in layout.groups(page)]
        self._main_area.draw(tiles.draw_logo, layout.menu, page.subtitle)
        for rect, label in labels:
            self._main_area.draw(Pen.text, rect, label, 13, self._pen.theme.faint)
        self._draw_buttons(layout.choices(page), show_keys=False)

    def _draw_graph(self, page: Page, layout: Layout) -> None:
        if page.graph:
            area, plot = layout.graph(page), layout.plot(page)
            self._rest.draw(charts.draw_graph, area, plot, page.graph._replace(cursor=None))
            if page.graph.cursor is not None:
                self._rest.draw(charts.draw_cursor, plot, page.graph.cursor)

    def _draw_panel(self, page: Page, layout: Layout, now: Moment) -> None:
        self._draw_buttons(layout.tabs(page), show_keys=False)
        self._draw_buttons(layout.actions(page))
        if page.note:
            self._rest.draw(widgets.draw_note, layout.panel(page), page.note)
        elif page.banner and now.since_win >= animation.WIN_SECONDS:
            self._rest.draw(widgets.draw_banner, *layout.banner()[:2], page.banner)
            self._draw_buttons(layout.banner_buttons(page))
        if page.board and page.scores:
            left, right = layout.scores.split(2)
            self._rest.draw(widgets.draw_number_box, left, "Score")
            self._rest.draw(widgets.draw_number_box, right, "Best")
            self._rest.draw(widgets.draw_number, right, f"{page.scores.best:,}")
            self._rest.draw(widgets.draw_number, left, f"{page.board.score:,}")
            moves = "" if page.scores.moves is None else counted(page.scores.moves, "move")
            self._rest.draw(Pen.text, layout.moves, moves, 15, self._pen.theme.faint, "right")

    def _draw_buttons(self, placed: PlacedButtons, show_keys: bool = True) -> None:
        show_keys = show_keys and widgets.keys_fit(self._pen, placed)
        for rect, button in placed:
            self._rest.draw(widgets.draw_button, rect, button, button == self._hovered, show_keys)


def draw_titles(pen: Pen, layout: Layout, title: str, subtitle: str) -> None:
    """Write the heading and the line under it."""
    pen.text(layout.title, title, 52 if title.isdigit() else 32, pen.theme.text, bold=True)
    pen.text(layout.subtitle, subtitle, 15, pen.theme.faint)


def draw_gain(pen: Pen, scores: Rect, points: int, share: float) -> None:
    """Write a move's points as "+N" in the score's box. It rises and fades as `share` nears 1."""
    rect = scores.split(2)[0].inset(10, 0).part(0.42, 1).strip(9 - 8 * share, 16)
    colour = blend(pen.theme.good, pen.theme.card, max(0, 3 * share - 2))
    pen.text(rect, f"+{points:,}", 15, colour, "right", bold=True)


def draw_footer(pen: Pen, layout: Layout, instructions: str, warning: str, name: str) -> None:
    """Write the instructions, or a warning in their place, and the name in the corner."""
    theme, room = pen.theme, layout.footer.part(0, 0.73)
    pen.paragraph(room, warning or instructions, 13, theme.bad if warning else theme.faint)
    pen.text(layout.name, name or "Add your name", 13, theme.text, "right")
