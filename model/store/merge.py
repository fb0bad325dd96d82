"""Add to the saves what another file has and they lack: games, moves, results and settings."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from pathlib import Path
from sqlite3 import Connection

from model.play.history import Progress
from model.play.saved_game import CannotOpenError, Listing, SavedGame
from model.store.branches import branch_id, relatives
from model.store.connecting import ERRORS, is_damage, read_copy
from model.store.folder import SPARE, WAITING, move_database, unused_name
from model.store.rows import fetch_game, free_stamp, read_game, write_game
from model.store.spare import fingerprint, note_known
from model.words import counted, printable


def merge_file(path: Path, saves: Connection, progress: Progress) -> str:
    """Merge a file into the saves, in one transaction. Return what to tell the player, or ""."""
    file = fingerprint(path)
    with _readable(path, progress) as other, saves:
        saves.execute("BEGIN IMMEDIATE")
        gained, is_whole = _merge_tables(other, saves, progress) if other else (0, False)
        kept = path
        if not is_whole and path.name == SPARE:  # keep it from being overwritten
            kept = unused_name(path.parent, "old-spare")
            move_database(path, kept)
        note_known(file, saves)
    if is_whole and path.name.startswith(WAITING):
        path.unlink()
        return ""
    news = []
    if gained:
        games = counted(gained, "game")
        news.append(f"{games} came from {path.name}, which had moves that the saves lacked.")
    if not is_whole:
        news.append(f"What is damaged in {kept.name} was left out.")
    return printable(" ".join(news))


def restore_game(game_id: str, folder: Path, saves: Connection) -> SavedGame | None:
    """Put the spare's version of a damaged game in its place, if that is sound, and return it."""
    try:
        with closing(read_copy(folder / SPARE, lambda share: None)) as spare:
            game = _load(game_id, spare)
    except ERRORS:
        return None
    if game is None or not game.history.moves:
        return None
    return _write_whole(game, saves)


@contextmanager
def _readable(path: Path, progress: Progress) -> Iterator[Connection | None]:
    """Yield a copy of a database, or None if it is damaged."""
    try:
        copy = read_copy(path, progress)
    except ERRORS as error:
        if not is_damage(error):
            raise
        yield None
    else:
        with closing(copy):
            yield copy


def _merge_tables(other: Connection, saves: Connection, progress: Progress) -> tuple[int, bool]:
    """Return how many games gained moves, and whether every game could be read."""
    _merge_settings(other, saves)
    gained = 0
    is_whole = True
    ids = _differing_games(other, saves)
    for done, game_id in enumerate(ids):
        progress(done / len(ids))
        game = _load(game_id, other)
        if game is None:
            is_whole = False
        elif _merge_game(game, saves):
            gained += 1
    return gained, is_whole


def _merge_settings(other: Connection, saves: Connection) -> None:
    """Add the settings and the practice that the saves lack. What is solved stays solved."""
    settings = other.execute("SELECT * FROM settings")
    saves.executemany("INSERT OR IGNORE INTO settings VALUES (?, ?)", settings)
    practice = other.execute("SELECT * FROM practice ORDER BY rowid")
    saves.executemany("INSERT OR IGNORE INTO practice VALUES (?, ?, ?)", practice)
    solved = other.execute("SELECT nickname, position FROM practice WHERE solved")
    saves.executemany("UPDATE practice SET solved = 1 WHERE nickname = ? AND position = ?", solved)


def _differing_games(other: Connection, saves: Connection) -> list[str]:
    """List the games that have a row which the saves lack, in the order that they were played."""
    differing = set()
    for table in ("games", "moves", "results"):
        query = f"SELECT * FROM {table}"
        ours = set(saves.execute(query))
        differing |= {row[0] for row in other.execute(query) if row not in ours}
    in_order = other.execute("SELECT id FROM games ORDER BY stamp")
    return [game_id for (game_id,) in in_order if game_id in differing]


def _merge_game(theirs: SavedGame, saves: Connection) -> bool:
    """Add one game, or join it to the same game in the saves. Return True if that added moves."""
    saved = [_load(game_id, saves) for game_id in relatives(theirs.id, saves)]
    if saved and not theirs.history.moves:
        return False
    sound = [game for game in saved if game]
    same = next((ours for ours in sound if _one_continues_the_other(ours, theirs)), None)
    for ours in sound:
        if ours is not same:
            _drop_shared_win(theirs, ours)
    if same:
        return _join(same, theirs, saves)
    if any(ours.id == theirs.id for ours in sound):  # it was played on differently in each file
        theirs.id = branch_id(theirs.id)
    _write_whole(theirs, saves)
    return bool(theirs.history.moves)


def _one_continues_the_other(ours: SavedGame, theirs: SavedGame) -> bool:
    shorter, longer = sorted([ours.history.moves, theirs.history.moves], key=len)
    return longer.startswith(shorter)


def _drop_shared_win(theirs: SavedGame, ours: SavedGame) -> None:
    """Keep a win from being listed twice, if it came before the two games parted."""
    if theirs.results.get(Listing.CHEAPEST) == ours.results.get(Listing.CHEAPEST):
        theirs.results.pop(Listing.CHEAPEST, None)


def _join(ours: SavedGame, theirs: SavedGame, saves: Connection) -> bool:
    """Keep the version that is further on, or else the later one. Return True if it added moves."""
    our_moves = len(ours.history.moves)
    their_moves = len(theirs.history.moves)
    if (their_moves, theirs.stamp) > (our_moves, ours.stamp):
        theirs.id = ours.id
        _take_the_best(theirs, ours)
        _write_whole(theirs, saves)
    else:
        _take_the_best(ours, theirs)
        write_game(ours, saves)
    return their_moves > our_moves


def _take_the_best(kept: SavedGame, dropped: SavedGame) -> None:
    """Give a game its other version's name, if it has none, and any result that is better."""
    kept.nickname = kept.nickname or dropped.nickname
    better = []
    if dropped.top_score > kept.top_score:
        better.append(Listing.HIGHEST)
    win = kept.results.get(Listing.CHEAPEST)
    other_win = dropped.results.get(Listing.CHEAPEST)
    if other_win and (win is None or other_win.score < win.score):
        better.append(Listing.CHEAPEST)
        kept.marks_at_win = dropped.marks_at_win
    for listing in better:
        kept.results[listing] = dropped.results[listing]
        kept.undone = kept.undone or dropped.undone
        kept.hinted = kept.hinted or dropped.hinted


def _load(game_id: str, connection: Connection) -> SavedGame | None:
    """Return a game, or None if it is missing or damaged."""
    rows = fetch_game(game_id, connection)
    if rows is None:
        return None
    try:
        game, _ = read_game(rows)
    except CannotOpenError:
        return None
    return game


def _write_whole(game: SavedGame, saves: Connection) -> SavedGame:
    """Write a game from another file. It keeps its place in the order of play."""
    game = replace(game, stamp=free_stamp(game.stamp, saves), moves_saved=0)
    write_game(game, saves)
    return replace(game, moves_saved=len(game.history.moves))
