"""Draw a `Page` with turtles: the titles, the score, the status and the matrix."""

from model.board import Board
from model.files.text import counted
from view.animated import animation, charts, endings, tiles, widgets
from view.animated.animation import Moment
from view.animated.geometry import Grid, Rect
from view.animated.layers import Layers
from view.animated.layout import Layout
from view.animated.pen import Paper, Pen
from view.pages.page import Button, Page
from view.pages.theme import blend


class Painter:
    """Keeps the picture up to date. Parts of the page that never overlap have separate layers."""

    def __init__(self, paper: Paper) -> None:
        self._stage, self._graph = Layers(paper, 13), Layers(paper, 2)
        self._head, self._buttons = Layers(paper, 3), Layers(paper, 2)
        self._note, self._foot = Layers(paper, 2), Layers(paper, 2)

    def draw(self, page: Page, layout: Layout, now: Moment, hovered: Button | None = None) -> None:
        """Draw a page as it looks at one moment, with the mouse over one of its buttons."""
        if page.board:
            self._draw_board(page, page.board, layout, now)
            self._draw_win(page, page.board, layout, now)
        elif page.table:
            area, rows = layout.table(page), layout.table_rows(page)
            self._stage.draw(charts.draw_table, area, rows, page.table, headed=not page.tabs)
        elif not page.graph:
            self._draw_menu(page, layout, hovered)
        self._draw_graph(page, layout)
        self._draw_head(page, layout, now)
        self._buttons.draw(widgets.draw_buttons, layout.actions(page), hovered)
        self._buttons.draw(widgets.draw_buttons, layout.tabs(page), hovered, keyed=False)
        if page.note:
            self._note.draw(widgets.draw_note, layout.panel(page), page.note)
        elif page.banner and now.since_win >= animation.WIN:
            self._note.draw(endings.draw_banner, *layout.banner()[:2], page.banner)
            self._note.draw(widgets.draw_buttons, layout.card_buttons(page), hovered)
        self._foot.draw(draw_footer, layout, page.instructions, page.warning, page.name)
        self._foot.draw(draw_status, layout.status_for(page), page.status_line)
        for part in (self._stage, self._graph, self._head, self._buttons, self._note, self._foot):
            part.finish()

    def _draw_board(self, page: Page, board: Board, layout: Layout, now: Moment) -> None:
        scene = animation.scene(board, now.motion, now.seconds)
        grid = Grid(layout.board(page), board.size, scene.angle)
        self._stage.draw(tiles.draw_grid, grid)
        self._stage.draw(tiles.draw_matrix, grid, scene.resting, board.target)
        for sprites, down, across in scene.moving:  # stamped once, and then only shifted
            pen = self._stage.draw(tiles.draw_matrix, grid, sprites, board.target)
            pen.shift(across * grid.step, down * grid.step)
        self._stage.draw(tiles.draw_marks, grid, page.marked)
        self._stage.draw(tiles.draw_arrows, grid.area, page.arrows)

    def _draw_win(self, page: Page, board: Board, layout: Layout, now: Moment) -> None:
        if page.banner is None or now.since_win >= animation.WIN:
            return
        area = layout.board(page)
        if now.animated:
            row = next(n for n, tiles in enumerate(board.matrix) if board.max_tile in tiles)
            winner = Grid(area, board.size).cell(row, board.matrix[row].index(board.max_tile))
            self._stage.draw(endings.draw_confetti, area, winner.centre, now.since_win)
        self._stage.draw(endings.draw_ribbon, area, page.banner.heading)

    def _draw_menu(self, page: Page, layout: Layout, hovered: Button | None) -> None:
        rows = zip(layout.choice_rows(page), page.choices)
        labels = [(rect.strip(-26, 22), choice.label) for rect, choice in rows]
        labels += [(rect, group[0][1].group) for rect, group in layout.groups(page)]
        self._stage.draw(draw_welcome, layout.menu, page.subtitle, labels)
        self._stage.draw(widgets.draw_buttons, layout.choices(page), hovered, keyed=False)

    def _draw_graph(self, page: Page, layout: Layout) -> None:
        if page.graph:
            area, plot = layout.graph(page), layout.plot(page)
            self._graph.draw(charts.draw_graph, area, plot, page.graph._replace(cursor=None))
            if page.graph.cursor is not None:
                self._graph.draw(charts.draw_cursor, plot, page.graph.cursor)

    def _draw_head(self, page: Page, layout: Layout, now: Moment) -> None:
        if page.board or page.table or page.graph:
            self._head.draw(draw_titles, layout, page.title, page.subtitle)
        if page.board and page.best is not None:
            self._head.draw(draw_scores, layout, page.board.score, page.best, page.moves)
            if now.motion and now.motion.points and now.seconds < animation.FLOAT:
                share = now.seconds / animation.FLOAT
                self._head.draw(draw_gain, layout.scores, now.motion.points, share)


def draw_titles(pen: Pen, layout: Layout, title: str, subtitle: str) -> None:
    """Write the heading and the line under it."""
    pen.text(layout.title, title, 52 if title.isdigit() else 32, pen.theme.text, bold=True)
    pen.text(layout.subtitle, subtitle, 15, pen.theme.faint)


def draw_scores(pen: Pen, layout: Layout, score: int, best: int, moves: int | None) -> None:
    """Draw the score, the best and the move count."""
    left, right = layout.scores.split(2)
    widgets.draw_figure(pen, left, "Score", f"{score:,}")
    widgets.draw_figure(pen, right, "Best", f"{best:,}")
    if moves is not None:
        pen.text(layout.moves, counted(moves, "move"), 15, pen.theme.faint, "right")


def draw_gain(pen: Pen, scores: Rect, points: int, share: float) -> None:
    """Float "+N" up the corner of the score. It fades as `share` goes from 0 to 1."""
    rect = scores.split(2)[0].inset(10, 0).part(0.42, 1).strip(9 - 8 * share, 16)
    colour = blend(pen.theme.good, pen.theme.card, max(0, 3 * share - 2))
    pen.text(rect, f"+{points:,}", 15, colour, "right", bold=True)


def draw_status(pen: Pen, rect: Rect, status: str) -> None:
    """Write the answer to the last key."""
    pen.paragraph(rect, status, 17, pen.theme.text)


def draw_footer(pen: Pen, layout: Layout, instructions: str, warning: str, name: str) -> None:
    """Write the instructions, or a warning in their place, and the name in the corner."""
    theme, room = pen.theme, layout.footer.part(0, 0.73)
    pen.paragraph(room, warning or instructions, 13, theme.bad if warning else theme.faint)
    pen.text(layout.name, name or "Add your name", 13, theme.text, "right")


def draw_welcome(pen: Pen, area: Rect, subtitle: str, labels: list[tuple[Rect, str]]) -> None:
    """Draw the logo, the line under it, and the label over each row or group of buttons."""
    tiles.draw_logo(pen, area)
    pen.text(area.strip(132, 30), subtitle, 17, pen.theme.text, "center")
    for rect, label in labels:
        pen.text(rect, label, 13, pen.theme.faint)
