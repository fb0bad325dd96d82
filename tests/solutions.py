"""Students' answers to the assignment: right ones in different styles, and wrong ones."""

LOOPS = """
def slide(row):
    tiles = [tile for tile in row if tile != 0]
    print("debug", tiles)
    while len(tiles) < len(row):
        tiles.insert(0, 0)
    return tiles

def merge(row):
    cells = list(row)
    points = 0
    for i in range(len(cells) - 1, 0, -1):
        if cells[i] == cells[i - 1]:
            cells[i], cells[i - 1] = 2 * cells[i], 0
            points += cells[i]
    return cells, points

def rotate(matrix, turns=1):
    n = len(matrix)
    for _ in range(turns):
        matrix = [[matrix[n - 1 - c][r] for c in range(n)] for r in range(n)]
    return matrix

def swipe(matrix):
    rows, total = [], 0
    for r in range(len(matrix[0])):
        cells, points = merge(slide(matrix[r]))
        rows.append(slide(cells))
        total += points
    return [rows, total]
"""

RECURSIVE = """
slide = lambda row: tuple(sorted(row, key=bool))

def merge(row):
    if len(row) < 2:
        return row, 0
    if row[-1] == row[-2]:
        rest, points = merge(row[:-2])
        return rest + (0, 2 * row[-1]), points + 2 * row[-1]
    rest, points = merge(row[:-1])
    return rest + row[-1:], points

def rotate(matrix, turns=1):
    return rotate(tuple(zip(*reversed(matrix))), turns - 1) if turns else matrix

def swipe(matrix):
    rows, points = zip(*(merge(slide(row)) for row in matrix))
    return tuple(map(slide, rows)), sum(points)
"""

LISTS_ONLY = LOOPS.replace("cells = list(row)", "cells = row.copy()")


def loops(old, new):
    assert old in LOOPS
    return LOOPS.replace(old, new)


RIGHT = {"loops": LOOPS, "recursive": RECURSIVE, "lists only": LISTS_ONLY}

BACKWARDS = "range(len(cells) - 1, 0, -1)"
JOIN = "cells[i], cells[i - 1] = 2 * cells[i], 0\n            points += cells[i]"
JOIN_LEFT = "cells[i - 1], cells[i] = 2 * cells[i], 0\n            points += cells[i - 1]"
TWICE = "        cells, more = merge(slide(cells))\n        points += more\n        rows.append"

CASCADES = (
    LOOPS
    + """
def merge(row, once=merge):
    cells, points = once(row)
    if points and once(slide(cells))[1]:
        cells, more = merge(slide(cells))
        points += more
    return cells, points
"""
)

# The source, the first stage to fail, and words that its message must have.
WRONG = {
    "slides left": (loops("insert(0, 0)", "append(0)"), "slide", "Sliding the wrong way"),
    "sorts": (loops("return tiles", "return sorted(tiles)"), "slide", "keep their order"),
    "pads to four": (loops("< len(row)", "< 4"), "slide", "four columns"),
    "no return": (loops("return tiles", "tiles"), "slide", "Is a return missing?"),
    "in place": (loops("cells = list(row)", "cells = row"), "merge", "Changing the argument"),
    "from the left": (loops(BACKWARDS, "range(1, len(cells))"), "merge", "wrong end"),
    "cascades": (CASCADES, "merge", "Merging twice"),
    "joins leftwards": (loops(JOIN, JOIN_LEFT), "merge", "wrong end"),
    "mirror image": (
        loops("list(row)", "list(row)[::-1]").replace("return cells,", "return cells[::-1],"),
        "merge",
        "wrong end",
    ),
    "half points": (loops("+= cells[i]", "+= cells[i] // 2"), "merge", "Wrong points"),
    "last points": (
        loops("points += cells[i]", "points = cells[i] or points"),
        "merge",
        "Wrong points",
    ),
    "one merge": (loops(JOIN, JOIN + "\n            if points: break"), "merge", "pair is missed"),
    "slides too": (loops("return cells,", "return slide(cells),"), "merge", "slide()"),
    "three pairs": (loops(BACKWARDS, "(3, 2, 1)"), "merge", "four columns"),
    "no points": (loops("return cells, points", "return cells"), "merge", "must return a pair"),
    "is": (loops("cells[i] == cells", "cells[i] is cells"), "merge", "with =="),
    "wraps round": (loops(BACKWARDS, "range(len(cells) - 1, -1, -1)"), "merge", "index -1"),
    "floats": (loops("2 * cells[i]", "2.0 * cells[i]"), "merge", "whole numbers"),
    "anticlockwise": (loops("[n - 1 - c][r]", "[c][n - 1 - r]"), "rotate", "Turning the wrong way"),
    "transposes": (loops("[n - 1 - c][r]", "[c][r]"), "rotate", "wrong answer"),
    "one turn": (loops("range(turns)", "range(1)"), "rotate", "Ignoring turns"),
    "no default": (loops("turns=1", "turns"), "rotate", "TypeError"),
    "n is four": (loops("n = len(matrix)", "n = 4"), "rotate", "four columns"),
    "merges twice": (loops("        rows.append", TWICE), "swipe", "Merging twice"),
    "no last slide": (loops("append(slide(cells))", "append(cells)"), "swipe", "gap is left"),
    "no first slide": (loops("slide(matrix[r])", "matrix[r]"), "swipe", "must meet first"),
    "last row's points": (loops("total += points", "total = points"), "swipe", "Wrong points"),
    "raises": (loops("total = [], 0", "total = [], 1 // 0"), "swipe", "(utils.py, line 25)"),
    "missing": (loops("def swipe", "def sweep"), "swipe", "no function swipe()"),
}
