"""Write the tutorial's drawings: `python tests/tools/draw_tutorial.py`.

Each is an SVG with a background of its own, so that it reads on a light page and on a dark one.
The tiles are moved by `utils`, so a drawing cannot show a wrong move.
"""

import sys
from html import escape
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
sys.path.insert(1, str(ROOT))

import utils
from view.renderer import BOARD, DARK, EMPTY, LIGHT, PAPER, TILE_COLOURS

IMAGES = ROOT / "docs" / "tutorial" / "images"
WIDTH = 400
BANDS = {"View": "#efdcb9", "Controller": "#f8c489", "Model": "#f9a855"}
MARKED = "#123f8c"
CODE = 'font-family="Consolas, Menlo, monospace"'
BOLD = 'font-weight="bold"'


def svg(title, height, parts):
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {height}" '
            f'width="{WIDTH}" height="{height}" font-family="Arial, Helvetica, sans-serif">',
            f"<title>{escape(title)}</title>",
            '<marker id="tip" viewBox="0 0 10 10" refX="9" refY="5" markerWidth="5" '
            f'markerHeight="5" orient="auto"><path d="M0 0 10 5 0 10z" fill="{DARK}"/></marker>',
            box(0, 0, WIDTH, height, PAPER),
            *parts,
            "</svg>\n",
        ]
    )


def box(x, y, width, height, fill, style=""):
    place = f'x="{x:g}" y="{y:g}" width="{width:g}" height="{height:g}"'
    return f'<rect {place} rx="5" fill="{fill}" {style}/>'


def text(x, y, words, size=14, ink=DARK, anchor="middle", style=""):
    look = f'font-size="{size}" fill="{ink}" text-anchor="{anchor}" {style}'
    return f'<text x="{x:g}" y="{y:g}" {look}>{escape(words)}</text>'


def arrow(x, y, to_x, to_y):
    look = f'stroke="{DARK}" stroke-width="2" marker-end="url(#tip)"'
    return f'<path d="M{x:g} {y:g}L{to_x:g} {to_y:g}" {look}/>'


def tiles(x, y, matrix, side=34):
    """Draw a board, from its top left corner."""
    step = side + 4
    parts = [box(x, y, len(matrix[0]) * step + 4, len(matrix) * step + 4, BOARD)]
    for row, values in enumerate(matrix):
        for column, tile in enumerate(values):
            left, top = x + 4 + column * step, y + 4 + row * step
            parts.append(box(left, top, side, side, TILE_COLOURS.get(tile, EMPTY)))
            if tile:
                parts.append(text(left + side / 2, top + side / 2 + 6, str(tile), 17, style=BOLD))
    return parts


def slide_and_merge():
    start = (2, 2, 4, 4, 0)
    merged, points = utils.merge(utils.slide(start))
    rows = [start, utils.slide(start), merged, utils.slide(merged)]
    steps = ["Slide", f"Merge, for {points} points", "Slide again"]
    parts = []
    for number, row in enumerate(rows):
        parts += tiles(30, 16 + 74 * number, [row])
    for number, words in enumerate(steps):
        top = 62 + 74 * number
        parts += [arrow(127, top, 127, top + 25), text(236, top + 17, words, 15, anchor="start")]
    return svg("A row moves right: slide, merge, and slide again", 296, parts)


def rotate():
    start = ((0, 0, 0), (2, 0, 0), (2, 0, 4))
    rotated = utils.rotate(start, 1)
    swiped, _ = utils.swipe(rotated)
    parts = [*tiles(20, 36, start), *tiles(262, 36, rotated)]
    parts += [*tiles(262, 212, swiped), *tiles(20, 212, utils.rotate(swiped, 3))]
    parts += [text(79, 26, "Before", style=BOLD), text(79, 350, "After moving up", style=BOLD)]
    parts += [
        arrow(146, 100, 254, 100),
        text(200, 70, "1. Rotate by"),
        text(200, 88, "1 quarter turn"),
    ]
    parts += [arrow(321, 160, 321, 206), text(310, 188, "2. Move right", anchor="end")]
    parts += [
        arrow(254, 276, 146, 276),
        text(200, 246, "3. Rotate by"),
        text(200, 264, "3 quarter turns"),
    ]
    return svg("To move up, rotate the grid, move right, and rotate it back", 364, parts)


def alias():
    before = ((2, 2), (0, 0))
    after = ((4, 0), (0, 0))
    parts = [text(20, 28, "Now: two names for one board", 15, anchor="start", style=BOLD)]
    parts += [text(90, 74, "self", style=CODE), arrow(114, 69, 156, 76)]
    parts += [text(310, 74, "trial", style=CODE), arrow(284, 69, 244, 76), *tiles(160, 42, after)]
    parts += [text(200, 142, "A move to the left on trial has changed self too.")]
    parts += [
        text(20, 190, "The solution: swipe makes a new board", 15, anchor="start", style=BOLD)
    ]
    parts += [text(36, 249, "self", style=CODE), arrow(58, 244, 92, 244), *tiles(96, 204, before)]
    parts += [
        text(366, 249, "trial", style=CODE),
        arrow(340, 244, 308, 244),
        *tiles(224, 204, after),
    ]
    parts += [text(200, 304, "The first board stays as it was.")]
    return svg("Two names for one board, and two separate boards", 322, parts)


def queue():
    parts = [text(200, 28, "self.events", style=CODE), box(92, 40, 216, 48, BANDS["View"])]
    for number, key in enumerate(["left", "up", "q"]):
        parts += [box(98 + 70 * number, 46, 64, 36, LIGHT), text(130 + 70 * number, 69, key, 15)]
    parts += [text(130, 106, "oldest", 13), text(270, 106, "newest", 13)]
    parts += [arrow(88, 64, 16, 64), text(50, 54, "pop(0)", 13, style=CODE)]
    parts += [arrow(384, 64, 312, 64), text(350, 54, "append", 13, style=CODE)]
    parts += [text(16, 134, "next_event takes one", anchor="start")]
    parts += [text(384, 134, "Each key press adds one", anchor="end")]
    return svg("A queue of events", 152, parts)


def fact():
    steps = [
        ("View", "Renderer.show", "draws it"),
        ("Controller", "Game.frame", "copies it into a frame"),
        ("Model", "match.moves_made", "knows the number"),
    ]
    parts = []
    for number, (layer, code, job) in enumerate(steps):
        top = 14 + 96 * number
        parts += [box(14, top, 372, 54, BANDS[layer])]
        parts += [text(28, top + 33, layer, 16, anchor="start", style=BOLD)]
        parts += [text(250, top + 23, code, style=CODE), text(250, top + 43, job)]
    for top, carried in [(71, "Frame(moves=2)"), (167, "2")]:
        parts += [
            arrow(220, top + 36, 220, top),
            text(232, top + 22, carried, anchor="start", style=CODE),
        ]
    return svg("A fact travels from the model to the view", 274, parts)


# Each part of the game: its name, the chapter that makes it, and what does its job until then.
PARTS = {
    "View": [("Renderer", 7, "draw"), ("TextView", 6, ""), ("Frame", 6, ""), ("Event", 6, "")],
    "Controller": [("Game", 8, "lambdas")],
    "Model": [
        ("utils", 2, "slide"),
        ("Board", 3, "grid"),
        ("Rules", 5, "add_tile"),
        ("Match", 5, "move"),
    ],
}
CHANGED = {
    4: {"Board": "frozen"},
    9: {"Rules": "checks"},
    10: {"Renderer": "moves, click", "Frame": "moves", "Game": "M, U, moves", "Match": "undo"},
}
ARROWS = [("Event", "Frame"), ("calls", "results")]


def chips_after(chapter):
    """Return each layer's parts, as a name, a note and a style."""
    chips = {layer: [] for layer in PARTS}
    for layer, parts in PARTS.items():
        for name, made_in, until_then in parts:
            note = "new" if chapter == made_in else CHANGED.get(chapter, {}).get(name, "")
            if chapter >= made_in:
                chips[layer].append((name, note, "marked" if note else "done"))
            elif name == "Game" and chapter == 7:
                chips[layer].append(("the loop", "in two files", "mixed"))
            elif until_then:
                chips[layer].append((until_then, "in main.py", "mixed"))
    if chapter == 6:
        chips["Controller"].append(("the loop", "play_text.py", "mixed"))
    return chips


def chip(x, y, name, note, style):
    fill, ink, outline = {
        "marked": (MARKED, LIGHT, ""),
        "done": (LIGHT, DARK, f'stroke="{DARK}"'),
        "mixed": ("none", DARK, f'stroke="{DARK}" stroke-dasharray="4 3"'),
    }[style]
    weight = "" if style == "mixed" else BOLD
    parts = [box(x, y, 84, 44, fill, outline)]
    parts.append(text(x + 42, y + (19 if note else 27), name, 14, ink, style=weight))
    return [*parts, text(x + 42, y + 36, note, 12, ink)] if note else parts


def layers(title, chips, arrows):
    parts = []
    for number, (layer, fill) in enumerate(BANDS.items()):
        top = 12 + 112 * number
        parts += [box(12, top, 376, 80, fill)]
        parts += [text(22, top + 20, layer, 16, anchor="start", style=BOLD)]
        left = (WIDTH - 90 * len(chips[layer]) + 6) / 2
        for place, details in enumerate(chips[layer]):
            parts += chip(left + 90 * place, top + 28, *details)
    for number, (down, up) in enumerate(arrows):
        top = 95 + 112 * number
        if down:
            parts += [arrow(180, top, 180, top + 27), text(170, top + 18, down, anchor="end")]
            parts += [arrow(220, top + 27, 220, top), text(230, top + 18, up, anchor="start")]
    return svg(title, 328, parts)


def drawings():
    """Return the text of each drawing, by its file's name."""
    found = {
        "slide-and-merge.svg": slide_and_merge(),
        "rotate.svg": rotate(),
        "alias.svg": alias(),
        "queue.svg": queue(),
        "fact.svg": fact(),
    }
    for chapter in range(1, 11):
        arrows = [] if chapter < 5 else [("", ""), ARROWS[1]] if chapter < 6 else ARROWS
        title = f"The three layers after chapter {chapter}"
        found[f"layers-{chapter}.svg"] = layers(title, chips_after(chapter), arrows)
    names = {"View": ["TextView", "Frame"], "Controller": ["Game"], "Model": ["Puzzle"]}
    chips = {layer: [(name, "new", "marked") for name in names[layer]] for layer in names}
    found["layers-11.svg"] = layers("The word game", chips, [("a string", "Frame"), ARROWS[1]])
    return found


if __name__ == "__main__":
    for name, drawing in drawings().items():
        (IMAGES / name).write_text(drawing, encoding="utf-8", newline="\n")
