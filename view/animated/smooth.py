"""Make small pictures with smooth edges, for a turtle to stamp.

Tk draws a curve as a staircase, since it paints each pixel fully or not at all. Here a pixel on
an edge is coloured in proportion to how much of it is covered. That is called anti-aliasing.
All lengths are in pixels.
"""

import math
import struct
import zlib
from itertools import pairwise

from view.animated.geometry import Point
from view.pages.theme import Colour, blend, channels

TRANSPARENT = bytes(4)
"""A pixel is four bytes: red, green, blue, and opacity. This one is fully transparent."""


def rounded_box(
    width: int, height: int, radius: int, colour: Colour, behind: Colour = "", blur: int = 1
) -> bytes:
    """Make a PNG of a rectangle with round corners, whose edge fades over `blur` pixels.

    If the colour `behind` it is known, the edge is mixed with that now. Otherwise it is
    transparent, and Tk must mix it each time that it is drawn, which is much slower.
    """
    radius = min(radius, width // 2, height // 2)
    shades = [TRANSPARENT] + [_pixel(colour, behind, step / 16) for step in range(1, 17)]

    def shade(across: float, down: float) -> bytes:
        inside = (radius - math.hypot(across, down)) / blur + 0.5 / blur
        return shades[round(16 * min(max(inside, 0), 1))]

    def row(down: float) -> bytes:
        left = [shade(across, down) for across in distances]
        return b"".join([*left, shade(0, down) * (width - 2 * radius), *reversed(left)])

    # Only one corner is worked out. The others mirror it, and the middle repeats.
    distances = [radius - place - 0.5 for place in range(radius)]  # from the corner's centre
    top = [row(down) for down in distances]
    return _png(width, [*top, *[row(0)] * (height - 2 * radius), *reversed(top)])


def line(
    width: int, height: int, points: tuple[Point, ...], thickness: float, colour: Colour
) -> bytes:
    """Make a transparent PNG of a line through some points, which must keep clear of its edges."""
    cover = bytearray(width * height)
    reach = thickness / 2 + 0.5
    for start, end in pairwise(_in_short_steps(points)):
        left, right = sorted([start[0], end[0]])
        top, bottom = sorted([start[1], end[1]])
        for y in range(int(top - reach), int(bottom + reach) + 1):
            for x in range(int(left - reach), int(right + reach) + 1):
                opacity = 255 * (reach - _distance((x + 0.5, y + 0.5), start, end))
                if opacity > cover[y * width + x]:
                    cover[y * width + x] = min(round(opacity), 255)
    pixels = bytearray((channels(colour) + b"\0") * len(cover))
    pixels[3::4] = cover
    return _png(width, [bytes(pixels[4 * width * y : 4 * width * (y + 1)]) for y in range(height)])


def _in_short_steps(points: tuple[Point, ...]) -> list[Point]:
    """Split long diagonal segments, so that only the pixels near the line need to be checked."""
    steps = [points[0]]
    for (x, y), (next_x, next_y) in pairwise(points):
        count = int(min(abs(next_x - x), abs(next_y - y)) / 4) + 1
        for step in range(1, count + 1):
            steps.append((x + (next_x - x) * step / count, y + (next_y - y) * step / count))
    return steps


def _distance(point: Point, start: Point, end: Point) -> float:
    """Return the distance from a point to the line segment between two others."""
    x, y = point[0] - start[0], point[1] - start[1]
    across, down = end[0] - start[0], end[1] - start[1]
    along = (x * across + y * down) / (across * across + down * down or 1)
    along = 0 if along < 0 else 1 if along > 1 else along
    return math.hypot(x - along * across, y - along * down)


def _pixel(colour: Colour, behind: Colour, share: float) -> bytes:
    if not behind:
        return channels(colour) + bytes([round(255 * share)])
    return channels(blend(behind, colour, share)) + b"\xff"


def _png(width: int, rows: list[bytes]) -> bytes:
    """Encode rows of pixels as a PNG file, the only format in which Tk reads transparent pixels."""
    header = struct.pack(">IIBBBBB", width, len(rows), 8, 6, 0, 0, 0)  # 8 bits each of RGBA
    data = zlib.compress(b"\0" + b"\0".join(rows), level=0)  # a 0 starts each row
    file = b"\x89PNG\r\n\x1a\n"
    for chunk in (b"IHDR" + header, b"IDAT" + data, b"IEND"):
        file += struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk))
    return file
