"""Draw a win as it passes over the board, and the news that stays beside it."""

from view.animated import animation, widgets
from view.animated.geometry import Point, Rect
from view.animated.pen import Pen
from view.pages.page import Banner
from view.pages.theme import ink


def draw_confetti(pen: Pen, area: Rect, source: Point, seconds: float) -> None:
    """Throw scraps in the colours of the tiles from a point, within an area."""
    for number, ((x, y), side, degrees) in enumerate(animation.confetti(source, area, seconds)):
        if area.inset(side, side).holds(x, y):
            colour = pen.theme.tile((2048, 64, 2048, 256, 16, 512)[number % 6])
            pen.turned_square(Rect.around((x, y), side, side), colour, 1, degrees)


def draw_ribbon(pen: Pen, area: Rect, words: str) -> None:
    """Announce a win across the middle of the board."""
    gold, ribbon = pen.theme.tile(2048), Rect.around(area.centre, 0.84 * area.width, 58)
    pen.box(ribbon.inset(-4, -4), pen.theme.page, radius=33)
    pen.box(ribbon, gold, radius=29)
    pen.text(ribbon.inset(24, 0), words, 26, ink(gold), "center", bold=True)


def draw_banner(pen: Pen, band: Rect, figures: Rect, banner: Banner) -> None:
    """Keep the news beside the board. At a game's end, its figures go with it."""
    fill = pen.theme.tile(2048) if banner.won else pen.theme.bad
    inside, remark = band.inset(12, 8), banner.badge if banner.facts else banner.text
    pen.box(band, fill, behind=pen.theme.page)
    heading = inside.strip(0, inside.height - 22) if remark else inside
    pen.paragraph(heading, banner.heading, 28, ink(fill), "center", bold=True)
    pen.text(inside.foot(24), remark, 15, ink(fill), "center")
    for rect, fact in zip(figures.split(len(banner.facts)), banner.facts):
        widgets.draw_figure(pen, rect, fact.label, fact.detail)
