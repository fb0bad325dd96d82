"""Build a new database from all that can still be read in the saves and in their spare."""

from collections import defaultdict
from contextlib import closing, suppress
from dataclasses import replace
from pathlib import Path
from sqlite3 import Connection, Error

from model.play.history import Progress
from model.play.saved_game import GameResult, Listing, SavedGame
from model.store import raw_pages
from model.store.connecting import connect
from model.store.folder import (
    RESCUED,
    SAVES,
    SPARE,
    drafting,
    finish_rescue,
    identity,
    move_database,
    unused_name,
)
from model.store.rows import (
    GameRows,
    Row,
    check_last_result,
    free_stamp,
    read_game,
    write_game,
    write_row,
)
from model.store.tables import Shape, Tables, by_shape
from model.words import counted

_RESCUED_TABLES = ("games", "moves", "results", "boards", "coached", "settings", "practice")


class _ReadableRows:
    """The rows that can be read from one file: for each table, by the value in its first column."""

    def __init__(self, path: Path, tables: Tables, progress: Progress) -> None:
        self.tables: dict[str, dict[str, list[Row]]] = defaultdict(lambda: defaultdict(list))
        pages = raw_pages.read_pages(path)
        records: list[raw_pages.Record] = []
        for done, page in enumerate(pages.values()):
            progress(done / len(pages))
            records += [one for one in raw_pages.records(page, pages) if _shape(one) in tables]
        records.sort(key=lambda record: record.rowid or 0)
        for record in records:
            table, columns = tables[_shape(record)]
            row = dict(zip(columns, record.values))
            first_value = record.values[0]
            self.tables[table][first_value].append(row)

    def game_rows(self, game_id: str) -> GameRows | None:
        """Gather the rows of a game, if its row of `games` can be read."""
        found = {table: self.tables[table].get(game_id, []) for table in _RESCUED_TABLES}
        if not found["games"]:
            return None
        game = found["games"][-1]
        parts = sorted({(row["part"], row["letters"]) for row in found["moves"]})
        no_gap = [part for part, _ in parts] == list(range(len(parts)))
        boards = sorted(found["boards"], key=lambda row: row["part"])
        own_moves = {row["stamp"]: row["own_moves"] for row in found["coached"]}
        return GameRows(
            game,
            letters="".join(letters for _, letters in parts) if no_gap else None,
            boards=[f"{row['seal']} {row['board']}" for row in boards],
            results=found["results"],
            own_moves=own_moves.get(game["stamp"]),
        )


def rescue(folder: Path, old_file: int | None, progress: Progress) -> tuple[str, Path | None]:
    """Replace the saves, and set the old file aside. `old_file` is the `identity` of that file.

    Nothing is changed until the new file is complete.

    Returns:
        What to tell the player about their games, and where the old file now is, if there was one.
        The text is "" if another copy of the program has rescued the saves meanwhile.
    """
    try:
        summary = _write_new_file(folder, progress)
        if identity(folder / SAVES) == old_file:
            aside = unused_name(folder, "damaged")
            move_database(folder / SAVES, aside)
            finish_rescue(folder)
            return summary, aside if old_file is not None else None
    except (OSError, Error):  # no error, if it is because another copy finished first
        if identity(folder / SAVES) in (old_file, None):
            raise
    finally:
        if (folder / SAVES).exists():
            (folder / RESCUED).unlink(missing_ok=True)
    return "", None


def _write_new_file(folder: Path, progress: Progress) -> str:
    with drafting(folder / RESCUED) as draft, closing(connect(draft, 0, progress)) as new, new:
        tables = by_shape(new, _RESCUED_TABLES)
        saves = _ReadableRows(folder / SAVES, tables, _stage(0, progress))
        spare = _ReadableRows(folder / SPARE, tables, _stage(1, progress))
        new.execute("BEGIN")
        for source in (spare, saves):
            _copy_settings(source, new)
        return _copy_games(saves, spare, new, progress)


def _stage(number: int, progress: Progress) -> Progress:
    """Report on one of the four stages of a rescue as a share of them all."""
    return lambda share: progress((number + share) / 4)


def _shape(record: raw_pages.Record) -> Shape:
    has_rowid = record.rowid is not None
    integers = tuple(isinstance(value, int) for value in record.values)
    return has_rowid, integers


def _copy_games(
    saves: _ReadableRows, spare: _ReadableRows, new: Connection, progress: Progress
) -> str:
    """Write each game that is complete in either file, and say how many there were."""
    ids = {*saves.tables["games"], *spare.tables["games"]}
    played: set[str] = set()
    for source in (saves, spare):
        played.update(source.tables["moves"], source.tables["results"])
    games = []
    for done, game_id in enumerate(sorted(ids)):
        _stage(2, progress)(done / len(ids))
        game = _latest_readable(spare.game_rows(game_id), saves.game_rows(game_id))
        if game and (game.history.moves or game_id not in played):
            games.append(game)
    for done, game in enumerate(sorted(games, key=lambda game: game.stamp)):
        _stage(3, progress)(done / len(games))
        write_game(replace(game, stamp=free_stamp(game.stamp, new), moves_saved=0), new)
    rescued = [game for game in games if game.history.moves]
    lost = len(played - {game.id for game in rescued})
    outcome = counted(len(rescued), "game") + " rescued"
    if lost:
        outcome += f", at least {lost:,} lost"
    return f"{outcome}.{_about_the_spare(rescued, saves)}"


def _about_the_spare(games: list[SavedGame], saves: _ReadableRows) -> str:
    """Say which games came from the spare, unless the saves show that they are up to date."""
    taken = []
    for game in games:
        rows = saves.game_rows(game.id)
        if rows is None or rows.game["stamp"] != game.stamp:
            taken.append((game, rows))
    if not taken:
        return ""
    game, rows = taken[0]
    if rows and len(taken) == 1 and rows.game["stamp"] > game.stamp:
        moves = f"move {game.history.moves_made:,} instead of {rows.game['cursor']:,}"
        return f" One came from the spare copy, and is at {moves}."
    return f" {len(taken):,} came from the spare copy, and may lack the last moves."


def _latest_readable(in_spare: GameRows | None, in_saves: GameRows | None) -> SavedGame | None:
    """Make a game of its later version if possible. In a tie, the spare is the safer one."""
    versions = [rows for rows in (in_spare, in_saves) if rows]
    for rows in sorted(versions, key=lambda rows: -rows.game["stamp"]):
        with suppress(ValueError):
            game, _ = read_game(rows)
            check_last_result(game)
            _restore_results(game)
            return game
    return None


def _restore_results(game: SavedGame) -> None:
    """Work out from the moves any result that is lost. Its date is left blank."""
    history = game.history
    moments = {Listing.RECENT: history.moves_made}  # the move after which each result was made
    if game.ranked or game.own_moves is not None:
        own_moves = len(history.moves) if game.own_moves is None else game.own_moves
        moments[Listing.HIGHEST] = own_moves
        if history.won_at is not None and history.won_at <= own_moves:
            moments[Listing.CHEAPEST] = history.won_at
    for listing, moves in moments.items():
        if history.moves and listing not in game.results:
            board = history.board_at(moves)
            if board.score or listing is Listing.RECENT:
                game.results[listing] = GameResult(board.score, board.max_tile, moves, "")


def _copy_settings(source: _ReadableRows, new: Connection) -> None:
    for table in ("settings", "practice"):
        for rows in source.tables[table].values():
            for row in rows:
                write_row(new, table, **row)
