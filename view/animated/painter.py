"""Draw a `Page` with turtles: the titles, the score, the status and the matrix."""

from model.paths import Motion
from view.animated import animation, layout, widgets
from view.animated.animation import Sprite
from view.animated.layout import Grid, Rect
from view.animated.pen import Layers, Paper, Pen
from view.page import Choice, Page, tile_label
from view.theme import blend, ink


class Painter:
    """Keeps the picture up to date. Parts of the page that never overlap have separate layers."""

    def __init__(self, paper: Paper) -> None:
        self._stage, self._head = Layers(paper, 4), Layers(paper, 3)
        self._side, self._foot = Layers(paper, 2), Layers(paper, 2)
        self._graph = Layers(paper, 1)

    def draw(self, frame: Page, motion: Motion | None = None, seconds: float = 0) -> None:
        """Draw a frame as it looks that many seconds into a motion."""
        for layers in (self._stage, self._graph, self._head, self._side, self._foot):
            layers.begin()
        self._draw_stage(frame, motion, seconds)
        self._graph.draw(widgets.draw_graph, frame.graph)
        self._draw_head(frame, motion, seconds)
        self._side.draw(widgets.draw_buttons, layout.side_buttons(frame.buttons))
        self._side.draw(widgets.draw_panel, layout.panel(frame), frame.banner, frame.note)
        self._foot.draw(draw_footer, frame.instructions, frame.warning, frame.name)
        self._foot.draw(draw_status, frame.status_line, centred=not (frame.board or frame.table))

    def _draw_stage(self, frame: Page, motion: Motion | None, seconds: float) -> None:
        if frame.board is None:
            if frame.table:
                self._stage.draw(widgets.draw_table, frame.table)
            else:
                self._stage.draw(draw_menu, frame.subtitle, frame.choices)
            self._stage.clear_rest()
            return
        scene, target = animation.scene(frame.board, motion, seconds), frame.board.target
        area = layout.SMALL_BOARD if frame.graph else layout.STAGE
        grid = Grid(area, frame.board.size, scene.angle)
        self._stage.draw(draw_grid, grid)
        self._stage.draw(draw_matrix, grid, scene.resting, target)
        self._stage.draw(draw_matrix, grid, scene.moving, target)
        self._stage.draw(widgets.draw_arrows, area, frame.arrows)

    def _draw_head(self, frame: Page, motion: Motion | None, seconds: float) -> None:
        if frame.board or frame.table:
            self._head.draw(draw_titles, frame.title, frame.subtitle)
        if frame.board:
            self._head.draw(draw_score, frame.board.score, frame.best)
        if frame.board and motion and motion.points and seconds < animation.FLOAT:
            self._head.draw(draw_gain, motion.points, seconds / animation.FLOAT)
        self._head.clear_rest()


def draw_titles(pen: Pen, title: str, subtitle: str) -> None:
    """Write the heading and the line under it."""
    pen.text(layout.TITLE, title, 56 if title.isdigit() else 38, pen.theme.text, bold=True)
    pen.text(layout.SUBTITLE, subtitle, 15, pen.theme.faint)


def draw_score(pen: Pen, score: int, best: int) -> None:
    """Draw the two score boxes."""
    colour = ink(pen.theme.strong)
    for rect, label, points in ((layout.SCORE, "SCORE", score), (layout.BEST, "BEST", best)):
        pen.box(rect, pen.theme.strong)
        pen.text(rect.strip(5, 16), label, 12, colour, "center", bold=True)
        pen.text(rect.inset(6, 0).strip(21, 28), str(points), 23, colour, "center", bold=True)


def draw_gain(pen: Pen, points: int, share: float) -> None:
    """Float "+N" up from the score. It fades as `share` goes from 0 to 1."""
    box, width = layout.SCORE, min(20 + 9 * len(str(points)), layout.SCORE.width)
    rect = Rect(box.x + box.width - width + 4, box.y + 10 - 21 * share, width, 20)
    fade = max(0, 4 * share - 3)
    pen.box(rect, blend(pen.theme.glow, pen.theme.strong, fade), radius=10)
    colour = blend(ink(pen.theme.glow), pen.theme.strong, fade)
    pen.text(rect.inset(3, 0), f"+{points}", 13, colour, "center", bold=True)


def draw_status(pen: Pen, status: str, centred: bool) -> None:
    """Write the answer to the last key."""
    pen.paragraph(layout.STATUS, status, 17, pen.theme.text, "center" if centred else "left")


def draw_footer(pen: Pen, instructions: str, warning: str, name: str) -> None:
    """Write the instructions, or a warning in their place, and the name in the corner."""
    theme = pen.theme
    pen.text(
        layout.INSTRUCTIONS, warning or instructions, 13, theme.bad if warning else theme.faint
    )
    pen.text(layout.NAME, name or "Add your name", 14, theme.faint, "right", bold=True)


def draw_grid(pen: Pen, grid: Grid) -> None:
    """Draw the board with all its cells empty."""
    pen.box(grid.whole(), pen.theme.board, radius=10, angle=grid.angle)
    for row in range(grid.size):
        for column in range(grid.size):
            pen.box(grid.cell(row, column), pen.theme.cell, grid.gap * 0.6, grid.angle)


def draw_matrix(pen: Pen, grid: Grid, sprites: tuple[Sprite, ...], target: int) -> None:
    """Draw tiles. Those that have reached the target glow."""
    for tile, row, column, scale in sprites:
        rect = grid.cell(row, column, scale)
        for spread, strength in ((0.9, 0.3), (0.6, 0.6), (0.3, 1)) if tile >= target else ():
            halo, colour = grid.gap * spread, blend(pen.theme.board, pen.theme.glow, strength)
            pen.box(rect.inset(-halo, -halo), colour, grid.gap * 0.6 + halo, grid.angle)
        draw_tile(pen, rect, tile_label(tile), pen.theme.tile(tile), grid.angle)


def draw_tile(pen: Pen, rect: Rect, label: str, colour: str, angle: float = 0) -> None:
    """Draw one tile. The longer its number, the smaller the digits."""
    pen.box(rect, colour, rect.width * 0.075, angle)
    size = rect.width * min(0.48, 1.1 / len(label))
    pen.text(rect.inset(rect.width * 0.05, 0), label, size, ink(colour), "center", bold=True)


def draw_menu(pen: Pen, subtitle: str, choices: tuple[Choice, ...]) -> None:
    """Draw the welcome screen: the logo, and rows of buttons."""
    theme = pen.theme
    for rect, digit, tile in zip(layout.LOGO.split(4, gap=12), "2048", (8, 16, 32, 2048)):
        draw_tile(pen, rect, digit, theme.tile(tile))
    pen.text(layout.MENU.strip(124, 28), subtitle, 17, theme.faint, "center")
    for number, choice in enumerate(choices):
        pen.text(layout.menu_row(number).strip(-24, 20), choice.label, 14, theme.faint)
    widgets.draw_buttons(pen, layout.menu_buttons(choices))
