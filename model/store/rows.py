"""Turn a game into rows of the database's tables, and rows back into a game."""

import json
from dataclasses import replace
from sqlite3 import Connection, Row

from model.board import Board
from model.history import History, Progress, to_letters
from model.rules import Rules
from model.store.saved_game import Entry, Listing, Result, SavedGame, new_id
from model.text import printable

PART = 256
"""The moves in one row of the `moves` table. A save rewrites only the last row."""


def rules_key(rules: Rules) -> tuple[int, str, bool]:
    """Give the columns that hold a set of rules."""
    return rules.size, str(rules.target), rules.twos_only


def write_game(game: SavedGame, connection: Connection) -> SavedGame:
    """Write a game, and return it as it was written."""
    found = connection.execute("SELECT stamp FROM games WHERE id = ?", [game.id]).fetchone()
    if (found["stamp"] if found else 0) != game.stamp:
        game = _branch(game)
    (stamp,) = connection.execute("SELECT ifnull(max(stamp), 0) + 1 FROM games").fetchone()
    history = game.history
    start = json.dumps(history.start.matrix) if history.start else None
    row = [game.id, stamp, *rules_key(history.rules), str(history.seed), start, history.moves_made]
    row += [history.board.stuck, game.nickname, game.ranked, game.undone, game.hinted]
    connection.execute(f"REPLACE INTO games VALUES ({'?, ' * len(row)}?)", [*row, game.replaced])
    first = game.moves_saved // PART
    connection.execute("DELETE FROM moves WHERE game = ? AND part >= ?", (game.id, first))
    for index in range(first * PART, len(history.moves), PART):
        letters = to_letters(history.moves[index : index + PART])
        connection.execute("INSERT INTO moves VALUES (?, ?, ?)", (game.id, index // PART, letters))
    for listing, (score, tile, moves, date) in game.results.items():
        result = (game.id, listing.name.lower(), str(score), str(tile), moves, date)
        connection.execute("REPLACE INTO results VALUES (?, ?, ?, ?, ?, ?)", result)
    return replace(game, stamp=stamp)


def _branch(game: SavedGame) -> SavedGame:
    """Make a separate game of this line of play. Earlier results stay with the other line."""
    branch = replace(game, id=new_id(), moves_saved=0, results={})
    branch.note_results()
    return branch


def read_rules(row: Row) -> Rules:
    """Read the rules from a row of `games`."""
    return Rules(row["size"], int(row["target"]), bool(row["twos_only"]))


def _read_result(row: Row) -> Result:
    return Result(
        int(row["score"]), int(row["tile"]), int(row["moves"]), printable(str(row["date"]))
    )


def read_entry(row: Row) -> Entry:
    """Read a row of `results` joined with its game."""
    nickname = printable(str(row["nickname"]))
    return Entry(row["id"], nickname, _read_result(row), bool(row["undone"]), bool(row["hinted"]))


def read_game(row: Row, letters: str, results: list[Row], progress: Progress | None) -> SavedGame:
    """Read a game from its row, its moves and its results."""
    start = Board(json.loads(row["start"])) if row["start"] else None
    history = History(read_rules(row), int(row["seed"]), start)
    history.play_letters(letters, progress)
    history.seek(row["cursor"])
    return SavedGame(
        history,
        nickname=printable(str(row["nickname"])),
        ranked=bool(row["ranked"]),
        undone=bool(row["undone"]),
        hinted=bool(row["hinted"]),
        results={Listing[result["listing"].upper()]: _read_result(result) for result in results},
        replaced=row["replaced"],
        id=row["id"],
        stamp=row["stamp"],
        moves_saved=len(letters),
    )
