"""Save a game, or make it a branch: a separate game that began as another one did.

A game branches when it is played on in two places. Its id is then the first game's id, a plus sign
and some random digits, so that all the games with one beginning can be found.
"""

import time
from dataclasses import replace
from sqlite3 import Connection

from model.play.saved_game import SavedGame, new_id
from model.store.rows import fetch_game, write_game


def save_game(game: SavedGame, connection: Connection) -> SavedGame:
    """Write a game with the next stamp, without overwriting others' moves. Return it as written."""
    found = connection.execute("SELECT stamp FROM games WHERE id = ?", [game.id]).fetchone()
    if found is None:
        game = replace(game, moves_saved=0)
    elif found["stamp"] != game.stamp:  # another copy has written, or the file was replaced
        game = replace(game, moves_saved=0)
        if not _is_ahead_of_the_file(game, connection):
            game = replace(game, id=branch_id(game.id), results={})
            game.note_results()
    game = replace(game, stamp=_next_stamp(connection))
    write_game(game, connection)
    return game


def branch_id(game_id: str) -> str:
    """Make an id for a new branch of a game."""
    return f"{_first_id(game_id)}+{new_id()}"


def relatives(game_id: str, connection: Connection) -> list[str]:
    """List the ids of the stored games that began as this one did. Its own comes first."""
    first = _first_id(game_id)
    query = "SELECT id FROM games WHERE id = ? OR id GLOB ?"
    ids = [row["id"] for row in connection.execute(query, [first, f"{first}+*"])]
    return sorted(ids, key=lambda other: other != game_id)


def _first_id(game_id: str) -> str:
    return str(game_id).partition("+")[0]


def _is_ahead_of_the_file(game: SavedGame, connection: Connection) -> bool:
    """Tell whether the file holds just an earlier state of the game."""
    stored = fetch_game(game.id, connection)
    if stored is None or stored.letters is None or stored.game["stamp"] > game.stamp:
        return False
    return game.history.moves.startswith(stored.letters.encode())


def _next_stamp(connection: Connection) -> int:
    """Return the time in microseconds, or a higher number if a save has one that is later."""
    (latest,) = connection.execute("SELECT ifnull(max(stamp), 0) FROM games").fetchone()
    now = time.time_ns() // 1000
    return int(max(now, latest + 1))
