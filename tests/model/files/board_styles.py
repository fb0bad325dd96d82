"""Print a board as people and programs do. Each style takes a matrix and some dice."""

import json
import pprint
import textwrap

from view.pages.labels import tile_label


def random_matrix(dice, size=None):
    size, crowding = size or dice.choice([4, 4, 5, 6, 7, 8]), dice.choice([0.1, 0.5, 1])
    rows = [
        [2 ** dice.randint(1, 21) if dice.random() < crowding else 0 for _ in range(size)]
        for _ in range(size)
    ]
    rows[dice.randrange(size)][dice.randrange(size)] = 2
    return tuple(map(tuple, rows))


def spelt(matrix, dice, empties):
    number = dice.choice(
        [
            *[str] * 4,
            tile_label,
            "{}.0".format,
            "{}.".format,
            "{:.9e}".format,
            "np.int64({})".format,
            "**{}**".format,
            lambda tile: f"{tile // 1024}k" if tile >= 1024 else str(tile),
        ]
    )
    empty = dice.choice(empties)
    return [[number(tile) if tile else empty for tile in row] for row in matrix]


def labelled(rows, dice):
    """Add a header, an index column, both or neither. Say whether there is a header."""
    size = len(rows)
    counts = [range(size), range(1, size + 1), "ABCDEFGH"[:size], range(size, 0, -1)]
    header = dice.choice([None, [f"c{n}" for n in range(size)], *counts[:3]])
    index = dice.choice([None, None, [f"Row {n + 1}:" for n in range(size)], *counts])
    if index:
        rows = [[str(label), *row] for label, row in zip(index, rows)]
    if header:
        rows = [[dice.choice(["", "row"])] * bool(index) + list(map(str, header)), *rows]
    return rows, bool(header)


def spaced(matrix, dice):
    rows, _ = labelled(spelt(matrix, dice, ["0", ".", "-", "_", "NaN"]), dice)
    width = max(len(cell) for row in rows for cell in row)
    return "\n".join(" ".join(cell.rjust(width) for cell in row) for row in rows)


def separated(matrix, dice):
    rows, _ = labelled(spelt(matrix, dice, ["0", "", "."]), dice)
    separator, quote = dice.choice([",", ", ", ";", "\t"]), dice.choice(["", '"'])
    return "\n".join(separator.join(quote + cell + quote for cell in row) for row in rows)


def markdown(matrix, dice):
    rows, has_header = labelled(spelt(matrix, dice, ["0", "", "-"]), dice)
    if not has_header and dice.random() < 0.5:
        rows.insert(0, [" "] * len(rows[0]))
    rows.insert(1, [dice.choice(["-", "---", ":-:", "--:"])] * len(rows[0]))
    gap = dice.choice(["", " "])
    return "\n".join("|" + "".join(f"{gap}{cell}{gap}|" for cell in row) for row in rows)


def boxed(matrix, dice):
    rows, _ = labelled(spelt(matrix, dice, ["0", "", "."]), dice)
    bar, dash, cross = dice.choice(["|-+", "│─┼", "║═╬", "|=|"])
    lines = [bar + "".join(cell.center(9) + bar for cell in row) for row in rows]
    if dice.random() < 0.3:  # tall tiles
        padding = bar + (" " * 9 + bar) * len(rows[0])
        lines = [f"{padding}\n{line}\n{padding}" for line in lines]
    rule = cross + (dash * 9 + cross) * len(rows[0])
    return "\n".join([rule, *(f"{line}\n{rule}" for line in lines)])


def nested(matrix, dice):
    (left, right), gap = dice.choice(["[]", "()", "{}"]), dice.choice([", ", ",", " "])
    rows = [left + gap.join(row) + right for row in spelt(matrix, dice, ["0", "None", "null"])]
    if " " in gap:  # as NumPy wraps long rows
        rows = [textwrap.fill(row, 75, break_on_hyphens=False) for row in rows]
    inside = (gap.strip() + dice.choice(["", "\n "])).join(rows)
    return dice.choice(["{}", "board = {};", "array({}, dtype=int32)"]).format(
        left + inside + right
    )


def dumped(matrix, dice):
    value = dice.choice([[list(row) for row in matrix], [tile for row in matrix for tile in row]])
    if dice.random() < 0.3:
        return pprint.pformat(value, width=dice.choice([20, 80]))
    value = dice.choice([value, {"score": 2048, "board": value, "last": [1, 2]}])
    return json.dumps(value, indent=dice.choice([None, 2, "\t"]))


def flat(matrix, dice):
    cells = [cell for row in spelt(matrix, dice, ["0", "."]) for cell in row]
    return dice.choice([" ", ",", ", ", "\t"]).join(cells)


def game_state(matrix, dice):
    cells = [
        [
            {"position": {"x": x, "y": y}, "value": tile} if tile else None
            for y, tile in enumerate(c)
        ]
        for x, c in enumerate(zip(*matrix))
    ]
    state = {"grid": {"size": len(matrix), "cells": cells}, "score": 8, "over": False}
    text = json.dumps(state, indent=dice.choice([None, 1]))
    return dice.choice([text, f"'{text}'", json.dumps(json.dumps(state))])


STYLES = [spaced, separated, markdown, boxed, nested, dumped, flat, game_state]


def pasted(text, dice):
    """Put a text among the things that come with it out of an editor, a chat or an e-mail."""
    before = dice.choice(["", "", "Puzzle 12\n", "```\n", "# 2 4 8 16\n\n", "Score: 4  Best: 8\n"])
    text = before + text + dice.choice(["", "\n", "\n```", "\n\nWhat now?"])
    if dice.random() < 0.2 and '"cells"' not in text:
        text = textwrap.indent(text, "> ")
    return text.replace("\n", dice.choice(["\n", "\r\n"]))
