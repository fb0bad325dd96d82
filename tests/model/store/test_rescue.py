"""A damaged database: all that can be read is carried into a new one, and nothing wrong."""

import os
import shutil
from contextlib import closing
from pathlib import Path
from statistics import mean

import pytest
from saves_kit import (
    account,
    account_of,
    compare,
    damages,
    install,
    play_games,
    playing,
    sql,
    wander,
)

from model import Board
from model.play.history import History
from model.rules import Rules
from model.session.session import Session
from model.store import Database, Listing, Store, connecting, rescue

GAMES = 8
POSIX = pytest.mark.skipif(os.name != "posix", reason="Windows cannot rename a file that is open")


@pytest.fixture(scope="module")
def sound(tmp_path_factory):
    """A data folder with a bit of everything, and the account of its games."""
    folder = tmp_path_factory.mktemp("sound")
    with closing(Database(folder)) as database:
        session = Session(Store(database), Rules(), seed=1)
        play_games(session, GAMES - 2)
        session.begin(History(Rules(), 10**2000, Board([[2, 2, 0, 0]] * 4)))
        wander(session, 2)
        session.begin(History(Rules(6, 16), 1))
        wander(session, 257).game.stop_ranking()
        wander(session, 3)
        session.store.remember("theme", "dark")
        for position, solved in [("b", False), ("a", False), ("b", True)]:
            session.store.note_practice(position, solved)
    return folder, account_of(folder)


@pytest.fixture
def truth(sound, home):
    shutil.copytree(sound[0], home)
    return sound[1]


def zero(home, *tables, spare=False):
    """Wipe the first page of some tables. With none, wipe the first page of the file."""
    query = "SELECT rootpage FROM sqlite_master WHERE name = '{}'"
    pages = [sql(home, query.format(table))[0][0] for table in tables] or [1]
    with (home / "saves.sqlite3").open("r+b") as file:
        for page in pages:
            file.seek((page - 1) * 4096)
            file.write(bytes(4096))
    if not spare:
        (home / "spare.sqlite3").unlink(missing_ok=True)


def notice(home, outcome, number=1):
    kept = home / f"damaged-{number}.sqlite3"
    return f"The saves were damaged: {outcome}. The old file is kept as {kept}."


def test_the_games_are_read_without_the_first_page_and_the_file_is_kept(open_store, home, truth):
    for number in (1, 2):
        zero(home)
        damaged = (home / "saves.sqlite3").read_bytes()
        with closing(Database(home)) as database:
            assert database.take_notice() == notice(home, "8 games rescued", number)
            assert (database.take_notice(), database.trouble) == ("", "")
            assert account(Store(database)) == truth
        assert (home / f"damaged-{number}.sqlite3").read_bytes() == damaged
    assert not [*home.glob("draft*"), *home.glob("rescued*")]


def test_the_settings_the_practice_and_the_order_of_play_come_along(open_store, home, truth):
    before = [sql(home, f"SELECT * FROM {table}") for table in ("ranks", "boards", "coached")]
    zero(home)
    store = open_store()
    assert (store.player, store.setting("theme"), store.setting("size")) == ("李", "dark", "6")
    assert list(store.practice_marks().items()) == [("b", True), ("a", False)]
    assert [
        sql(home, f"SELECT * FROM {table}") for table in ("ranks", "boards", "coached")
    ] == before


def test_stored_boards_spare_a_rescue_the_playing_of_moves(open_store, home, truth, monkeypatch):
    zero(home)
    monkeypatch.setattr(History, "move", None)
    monkeypatch.setattr("model.store.rescue.write_game", lambda *arguments: None)
    assert open_store().database.notice == notice(home, "8 games rescued")


def test_lost_results_are_worked_out_again_without_their_dates(open_store, home, truth):
    zero(home, "results")
    found = account(open_store())
    assert compare(found, truth) == (GAMES, 0, 0)
    assert {result[3] for game in found.values() for result in game[-1].values()} == {""}


@pytest.mark.parametrize("target, moves, own", [(8, 0, 1), (2048, 1, 0), (16, 5, 30), (8, None, 5)])
def test_only_the_results_that_a_game_had_are_worked_out(open_store, home, target, moves, own):
    with closing(Database(home)) as database:
        session = playing(Store(database), moves or 0, Rules(target=target))
        while moves is None and not session.history.just_won:
            wander(session, 1, session.history.moves_made)
        session.game.stop_ranking()
        wander(session, own)
    truth = account_of(home)
    zero(home, "results")
    assert compare(account(open_store()), truth) == (1, 0, 0)


@pytest.mark.parametrize(
    "statement",
    [
        "DELETE FROM moves WHERE part = 0 AND length(letters) = 256",
        "DELETE FROM moves WHERE part = 1",
        "DELETE FROM games WHERE size = 6",
        "UPDATE games SET cursor = 259 WHERE size = 6",
        "UPDATE results SET score = '4' WHERE moves = 260",
        "UPDATE results SET score = '999999' WHERE moves = 260",
    ],
)
def test_a_game_that_is_not_whole_is_counted_as_lost(open_store, home, truth, statement):
    sql(home, statement)
    zero(home, "tallies")
    store = open_store()
    assert store.database.notice == notice(home, "7 games rescued, at least 1 lost")
    assert compare(account(store), truth) == (GAMES - 1, 0, 0)


def test_a_game_undone_to_its_start_does_not_come_back_without_its_moves(open_store, home):
    with closing(Database(home)) as database:
        playing(Store(database), 1).undo()
    sql(home, "DELETE FROM moves")
    zero(home, "tallies")
    assert account(open_store()) == {}


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: data[:5000],
        lambda data: b"my shopping list" * 100,
        lambda data: data[:47] + b"\x09" + data[48:],
        lambda data: data[:63] + b"\x00" + data[64:],
        lambda data: data.replace(b"CREATE TABLE moves", b"CREATE TABLE \xffoves"),
        lambda data: data[:8192] + b"\xff" * 4096 + data[12288:],
    ],
    ids=["emptied", "cut", "overwritten", "format", "version 0", "not text", "scribbled"],
)
def test_the_spare_has_what_the_damaged_file_has_lost(open_store, home, truth, damage):
    path = home / "saves.sqlite3"
    path.write_bytes(damage(path.read_bytes()))
    store = open_store()
    assert store.database.notice.startswith("The saves were damaged: 8 games rescued.")
    assert (account(store), store.setting("theme")) == (truth, "dark")


def test_games_that_only_the_spare_has_are_said_to_be_from_an_older_copy(open_store, home, truth):
    (home / "saves.sqlite3").write_bytes(b"")
    older = "8 games rescued. 8 came from the spare copy, and may lack the last moves"
    assert open_store().database.notice == notice(home, older)


def test_that_is_said_even_if_the_rescue_cannot_be_saved(open_store, home, truth, monkeypatch):
    refuse = Path.read_bytes  # which raises for a folder
    monkeypatch.setattr("model.store.opening.finish_rescue", lambda at: at == home and refuse(at))
    (home / "saves.sqlite3").write_text("my shopping list")
    told = open_store().database.notice
    assert told.startswith("Not saving") and "8 came from the spare copy" in told


@pytest.mark.no_cover
def test_after_a_kill_the_spare_is_within_100_moves_and_the_player_is_told(open_store, home):
    with closing(Database(home)) as database:
        playing(Store(database), 20, Rules(6))
    playing(open_store(), 449, Rules(6))
    killed = shutil.copytree(home, Path("killed"))
    zero(killed, "moves", spare=True)
    session = playing(open_store(killed), 0, Rules(6))
    moves = session.history.moves_made
    assert 369 <= moves < 469
    told = f"1 game rescued. One came from the spare copy, and is at move {moves} instead of 469"
    assert session.store.database.notice == notice(killed, told)


@pytest.mark.parametrize("table", ["moves", "ranks"])
def test_a_missing_table_is_damage(open_store, home, truth, table):
    sql(home, f"DROP TABLE {table}")
    store = open_store()
    assert (account(store), store.length(Listing.RECENT, Rules(6, 16))) == (truth, 1)


@pytest.mark.parametrize("table, newest", [("tallies", True), ("moves", False)])
def test_the_saves_come_before_an_older_spare(open_store, home, truth, table, newest):
    older = (home / "spare.sqlite3").read_bytes()
    with closing(Database(home)) as database:
        playing(Store(database), 3, Rules(6, 16)).store.remember("theme", "light")
    later = account_of(home)
    (home / "spare.sqlite3").write_bytes(older)
    zero(home, table, spare=True)
    store = open_store()
    assert (account(store), store.setting("theme")) == (later if newest else truth, "light")


def test_the_dates_of_results_come_from_the_spare(open_store, home, truth):
    zero(home, "results", spare=True)
    assert account(open_store()) == truth


def test_damage_to_a_large_file_is_rescued_when_it_is_met(open_store, home, truth, monkeypatch):
    monkeypatch.setattr(connecting, "SMALL", 4096)
    zero(home, "results")
    store = open_store()
    assert store.database.notice == ""
    session = playing(store, 1, Rules(6, 16))
    database, game_id = store.database, session.game.id
    assert (database.notice, database.trouble) == (notice(home, "8 games rescued"), "")
    assert open_store().load(game_id).history.board == session.board


def test_a_rescue_shows_progress_and_can_be_given_up(home, truth):
    def give_up(share):
        heard.append(share)
        if share > 0.95:
            raise KeyboardInterrupt

    zero(home)
    heard, before = [], {path.name: path.read_bytes() for path in home.iterdir()}
    with pytest.raises(KeyboardInterrupt):
        Database(home, give_up)
    assert {path.name: path.read_bytes() for path in home.iterdir()} == before
    pages, games = len(before["saves.sqlite3"]) // 4096, len(truth)
    reading = [done / pages / 4 for done in range(pages)]
    carrying = [(2 + done / games) / 4 for done in range(2 * games)]
    assert heard == reading + carrying


def test_a_rescue_killed_between_its_two_renames_is_finished_next_time(open_store, home, truth):
    (home / "saves.sqlite3").rename(home / "rescued.sqlite3")
    (home / "saves.sqlite3-wal").write_bytes(b"the log of the damaged file")
    assert account(open_store()) == truth
    assert (home / "damaged-1.sqlite3-wal").read_bytes() == b"the log of the damaged file"


def test_of_two_copies_that_rescue_together_one_sets_the_file_aside(home, truth):
    others = [home]
    zero(home)
    with closing(Database(home, lambda share: others and Database(others.pop()).close())) as late:
        assert (late.notice, late.trouble, account(Store(late))) == ("", "", truth)
    assert [path.name for path in home.glob("[dr]*")] == ["damaged-1.sqlite3"]


def test_a_file_that_cannot_be_set_aside_is_read_but_left(open_store, home, truth, monkeypatch):
    def in_use(source, target, move=rescue.move_database):
        if source.parent == home:
            attempts.append(source)
            raise PermissionError(13, "The file is in use")
        move(source, target)

    attempts = []
    monkeypatch.setattr(rescue, "move_database", in_use)
    zero(home)
    store = open_store()
    assert account(store) == truth
    playing(store, 3)
    assert (store.database.trouble, len(attempts)) == ("the file is in use", 1)
    assert [path.name for path in home.iterdir()] == ["saves.sqlite3"]


@POSIX
def test_a_copy_that_is_running_follows_the_games_into_the_new_file(open_store, home, truth):
    session = playing(open_store(), 2, Rules(6, 16))
    game_id = session.game.id
    rescue.rescue(home, (home / "saves.sqlite3").stat().st_ino, lambda share: None)
    wander(session, 2)
    assert open_store().load(game_id).history.board == session.board


@pytest.mark.parametrize("spare", [True, False])
@pytest.mark.no_cover
def test_sweep_of_every_page_zeroed_and_every_cut(home, sound, spare):
    folder, truth = sound
    shares = {"zeroed": [], "cut": []}
    for kind, data in damages((folder / "saves.sqlite3").read_bytes()):
        shutil.rmtree(home, ignore_errors=True)
        home.mkdir()
        (home / "saves.sqlite3").write_bytes(data)
        if spare:
            shutil.copy(folder / "spare.sqlite3", home)
        back, wrong, _ = compare(account_of(home), truth)
        assert wrong == 0
        shares[kind].append(back / GAMES)
    assert mean(shares["zeroed"]) >= 0.8
    assert not spare or {*shares["zeroed"], *shares["cut"]} == {1}


@pytest.mark.parametrize("page, games", [(1, 200), (11, 158)])
@pytest.mark.no_cover
@pytest.mark.slow
def test_sweep_of_some_pages_of_200_games_from_the_first_release(open_store, home, page, games):
    install("saves-v1-200-games.sqlite3", home)
    data = (home / "saves.sqlite3").read_bytes()
    (home / "saves.sqlite3").write_bytes(
        data[: (page - 1) * 4096] + bytes(4096) + data[page * 4096 :]
    )
    store = open_store()
    assert f"damaged: {games} games rescued" in store.database.notice
    assert sum(store.players().values()) == games
