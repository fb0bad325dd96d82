"""Turn a game into rows of the database's tables, and rows back into a game."""

from collections.abc import Mapping
from sqlite3 import Connection
from typing import Any, NamedTuple

from model.board import Board
from model.play.history import Progress
from model.play.saved_game import CannotOpenError, GameResult, Listing, SavedGame
from model.rules import Rules
from model.standard.game import StandardBoard, StandardRules, checked_matrix
from model.store.boards import PART, ResumedHistory, sealed_boards
from model.words import printable

Row = Mapping[str, Any]
"""The values in one row, by the names of their columns."""

USED, USED_AFTER_WIN = 1, 2
"""What `undone` and `hinted` hold if they are not 0. The second leaves the cheapest win clean."""

_JOINED_MOVES = """SELECT ifnull(group_concat(letters, ''), '') AS letters,
    count(*) = ifnull(max(part) + 1, 0) AS no_gap
    FROM (SELECT * FROM moves WHERE game = ? ORDER BY part)"""
_JOINED_BOARDS = """SELECT ifnull(group_concat(seal || ' ' || board), '')
    FROM (SELECT * FROM boards WHERE game = ? ORDER BY part)"""


class GameRows(NamedTuple):
    """All that the tables hold about one game.

    Attributes:
        game: Its row of `games`.
        letters: Its moves, or None if a part of them is missing.
        boards: Its stored boards, as `ResumedHistory` takes them.
        results: Its rows of `results`.
        own_moves: From its row of `coached`, if that was written with the game's last save.
    """

    game: Row
    letters: str | None
    boards: list[str]
    results: list[Row]
    own_moves: int | None


def rules_key(rules: Rules) -> tuple[int, str, bool]:
    """Return the columns that hold a set of rules."""
    return rules.size, str(rules.target), rules.twos_only


def free_stamp(stamp: int, connection: Connection) -> int:
    """Return the first stamp from this one on that no game has."""
    while connection.execute("SELECT 1 FROM games WHERE stamp = ?", [stamp]).fetchone():
        stamp += 1
    return stamp


def write_game(game: SavedGame, connection: Connection) -> None:
    """Write a game, in place of any that has its id or its stamp."""
    history = game.history
    size, target, twos_only = rules_key(history.rules)
    start = None if history.start is None else str([list(row) for row in history.start.matrix])
    undone_at_win, hinted_at_win = game.marks_at_win
    write_row(
        connection,
        "games",
        id=game.id,
        stamp=game.stamp,
        size=size,
        target=target,
        twos_only=twos_only,
        seed=str(history.seed),
        start=start,
        cursor=history.moves_made,
        finished=history.board.stuck,
        nickname=game.nickname,
        ranked=game.ranked,
        undone=_help_code(game, game.undone, undone_at_win),
        hinted=_help_code(game, game.hinted, hinted_at_win),
        replaced=game.replaced,
    )
    if game.moves_saved < len(history.moves):
        _write_moves(game, connection)
        write_boards(game, game.moves_saved, connection)
    for listing, (score, tile, moves, date) in game.results.items():
        figures = {"score": str(score), "tile": str(tile), "moves": moves, "date": date}
        write_row(connection, "results", game=game.id, listing=listing.key, **figures)
    if game.own_moves is not None:
        write_row(connection, "coached", game=game.id, stamp=game.stamp, own_moves=game.own_moves)


def write_row(connection: Connection, table: str, **values: object) -> None:
    """Add a row to a table, in place of any with the same key. Each keyword names a column."""
    columns = ", ".join(values)
    marks = ", ".join(["?"] * len(values))
    query = f"REPLACE INTO {table} ({columns}) VALUES ({marks})"
    connection.execute(query, list(values.values()))


def _help_code(game: SavedGame, used: bool, used_before_win: bool) -> int:
    """Return the value for the column `undone` or `hinted`."""
    if not used:
        return 0
    return USED_AFTER_WIN if Listing.CHEAPEST in game.results and not used_before_win else USED


def write_boards(game: SavedGame, first_move: int, connection: Connection) -> bool:
    """Store a game's boards again, beginning with the part that `first_move` is in."""
    first = first_move // PART
    connection.execute("DELETE FROM boards WHERE game = ? AND part >= ?", (game.id, first))
    for part, seal, board in sealed_boards(game.history, first):
        write_row(connection, "boards", game=game.id, part=part, seal=seal, board=board)
    return True


def _write_moves(game: SavedGame, connection: Connection) -> None:
    first = game.moves_saved // PART
    moves = game.history.moves
    connection.execute("DELETE FROM moves WHERE game = ? AND part >= ?", (game.id, first))
    for index in range(first * PART, len(moves), PART):
        letters = moves[index : index + PART].decode()
        write_row(connection, "moves", game=game.id, part=index // PART, letters=letters)


def fetch_game(game_id: str, connection: Connection) -> GameRows | None:
    """Fetch the rows of a game, if there is such a game. SQLite joins its parts, for speed."""

    def select(query: str) -> list[Any]:
        return connection.execute(query, [game_id]).fetchall()

    games = select("SELECT * FROM games WHERE id = ?")
    if not games:
        return None
    letters, no_gap = select(_JOINED_MOVES)[0]
    (boards,) = select(_JOINED_BOARDS)[0]
    results = select("SELECT * FROM results WHERE game = ?")
    coached = select("""SELECT own_moves FROM coached JOIN games USING (stamp)
        WHERE game = ? AND id = game""")
    own_moves = coached[0]["own_moves"] if coached else None
    return GameRows(games[0], letters if no_gap else None, boards.split(","), results, own_moves)


def read_rules(row: Row) -> Rules:
    """Read the rules from a row that has their columns."""
    return StandardRules(row["size"], int(row["target"]), row["twos_only"]).checked()


def read_result(row: Row) -> GameResult:
    """Read a row of `results`."""
    date = printable(str(row["date"]))
    return GameResult(int(row["score"]), int(row["tile"]), int(row["moves"]), date)


def _read_board(text: str) -> Board:
    import json  # slow to import, and seldom wanted

    return StandardBoard(checked_matrix(json.loads(text)))


def read_game(rows: GameRows, progress: Progress | None = None) -> tuple[SavedGame, int]:
    """Make a game of its rows. Also tell how many of its moves the stored boards covered.

    Raises:
        CannotOpenError: If the rows do not make a game.
    """
    row = rows.game
    letters = rows.letters
    try:
        if letters is None or not 0 <= row["cursor"] <= len(letters):
            raise ValueError("some of its moves are missing")
        start = _read_board(row["start"]) if row["start"] else None
        history = ResumedHistory(read_rules(row), int(row["seed"]), start)
        covered = history.load_moves(letters, rows.boards, progress)
        if row["cursor"] < len(letters):
            history.seek(row["cursor"])
        results = {Listing[one["listing"].upper()]: read_result(one) for one in rows.results}
    except KeyError as error:
        raise CannotOpenError(f"the saved game is damaged (it has a stray {error})") from error
    except (IndexError, TypeError, ValueError) as error:
        raise CannotOpenError(f"the saved game is damaged ({error})") from error
    game = SavedGame(
        history,
        nickname=printable(str(row["nickname"])),
        ranked=bool(row["ranked"]),
        undone=bool(row["undone"]),
        hinted=bool(row["hinted"]),
        marks_at_win=(row["undone"] == USED, row["hinted"] == USED),
        own_moves=rows.own_moves,
        results=results,
        replaced=row["replaced"],
        id=row["id"],
        stamp=row["stamp"],
        moves_saved=len(letters),
    )
    if covered < len(letters):
        check_last_result(game)
    return game, covered


def check_last_result(game: SavedGame) -> None:
    """Raise `CannotOpenError` unless the moves lead to the result that was saved with them."""
    last = game.results.get(Listing.RECENT)
    if last is None:
        return
    board = game.history.board
    if last != GameResult(board.score, board.max_tile, game.history.moves_made, last.date):
        raise CannotOpenError("the saved game is damaged (its moves do not lead to its score)")
