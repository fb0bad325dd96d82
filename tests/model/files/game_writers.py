"""Write a game as 2048Verse and andstatus/game2048 do, from the descriptions of their formats."""

import json
import string

VERSE_ALPHABET = (
    string.digits
    + string.ascii_lowercase
    + string.ascii_uppercase
    + bytes([*range(0xC0, 0x100), 0xA4, 0xBE]).decode("latin-1")
)


def new_tiles(before, after):
    return [
        (row, column, after.matrix[row][column])
        for row, column in before.empty_cells()
        if after.matrix[row][column]
    ]


def opening(history):
    rows = enumerate(history.board_at(0).matrix)
    return [(row, column, tile) for row, tiles in rows for column, tile in enumerate(tiles) if tile]


def steps(history):
    """List each move's name with the row, the column and the value of the tile that followed."""
    boards = [board for board, _ in history.turns()] + [history.board]
    return [
        (move.value, *new_tiles(before.swipe(move), after)[0])
        for (before, move), after in zip(history.turns(), boards[1:])
    ]


def verse_entry(move, row, column, tile, time=0):
    bits = f"{time:011b}{row:03b}{column:03b}{tile.bit_length() - 2:02b}"
    bits += f"{['up', 'down', 'left', 'right'].index(move):02b}"
    return "".join(VERSE_ALPHABET[int(bits[start : start + 7], 2)] for start in (0, 7, 14))


def verse_text(history):
    entries = [("left", *tile) for tile in opening(history)] + steps(history)
    body = "".join(verse_entry(*entry, time=n * 997 % 2048) for n, entry in enumerate(entries))
    return f"{history.rules.size}x{history.rules.size}-1_{body}"


def andstatus_objects(history):
    """List the header and the plies. The game must open with one tile."""

    def placed(row, column, tile):
        first = {"piece": tile.bit_length() - 1, "square": {"x": column, "y": row}}
        return {"seconds": 0, "moves": [{"move": "place", "first": first}]}

    pieces = [max(tile.bit_length() - 1, 0) for row in history.board.matrix for tile in row]
    final = {"pieces": pieces, "score": history.board.score // 2}
    objects = [{"finalBoard": final, "type": "org.andstatus.game2048:GameRecord:2"}]
    objects += [placed(*tile) for tile in opening(history)]
    for move, *tile in steps(history):
        objects += [{"moves": [], "player": "user", "ply": move}, placed(*tile)]
    return objects


def andstatus_text(objects, between="", indent=None):
    return between.join(json.dumps(value, indent=indent) for value in objects)
