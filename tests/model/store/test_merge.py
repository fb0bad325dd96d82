"""Two computers, with a folder each or with one between them. No game of either is lost."""

import os
import shutil
import sqlite3
from contextlib import closing, contextmanager
from pathlib import Path
from random import Random

import pytest
from saves_kit import account, account_of, install, playing, sql, wander

from model.rules import Rules
from model.session.players import choose_player
from model.store import Database, Listing, Store, database

RULES = Rules(6, 16)
LETTERS = 7  # where `account` has a game's moves


@contextmanager
def sitting(folder, rules=RULES):
    with closing(Database(folder)) as saves:
        yield playing(Store(saves), 0, rules)


def play(folder, moves, seed=1, rules=RULES):
    with sitting(folder, rules) as session:
        return wander(session, moves, seed).game


def go(session, index):
    """Make the legal move with that index, so that two computers can be made to differ."""
    session.match.move(session.board.legal_moves()[index])


def carry(source, target, name="saves.sqlite3"):
    shutil.copyfile(source / "saves.sqlite3", target / name)


def lines(folder):
    return sorted(game[LETTERS] for game in account_of(folder).values() if game[LETTERS])


def notice_in(folder):
    with closing(Database(folder)) as saves:
        return saves.notice


@pytest.fixture
def away(home):
    """A copy of a data folder that has one game, won, of 40 moves."""
    play(home, 40)
    return shutil.copytree(home, Path("away"))


def test_games_players_and_rankings_of_both_are_kept(home, away, open_store):
    for folder, name, size in [(home, "Ada", 4), (away, "Bo", 5)]:
        with sitting(folder, Rules(size)) as session:
            choose_player(session, name, claim=False)
            wander(session, 12).store.note_practice(name, True)
        play(folder, 3, rules=Rules(7))
    both = account_of(home) | account_of(away)
    carry(away, home)
    store = open_store()
    told = "2 games came from spare.sqlite3, which had moves that the saves lacked."
    assert (store.database.notice, account(store)) == (told, both)
    assert store.players() == {"": 1, "Ada": 2, "Bo": 2}
    assert [one.nickname for one in store.entries(Listing.RECENT, Rules(7))] == ["Bo", "Ada"]
    assert [one.nickname for one in store.entries(Listing.HIGHEST, Rules())] == ["Ada"]
    assert sorted(sql(home, "SELECT * FROM practice")) == [("Ada", "Ada", 1), ("Bo", "Bo", 1)]
    assert notice_in(home) == ""


def test_a_game_is_not_lost_behind_a_latest_game_that_is_up_to_date(home, away):
    own = play(home, 5, rules=Rules(4))
    play(home, 2)
    further = play(away, 30)
    carry(away, home)
    expected = sorted([own.history.moves.decode(), further.history.moves.decode()])
    assert lines(home) == expected
    assert sql(home, "SELECT count(*) FROM games", "spare.sqlite3") == [(2,)]


@pytest.mark.parametrize("here, there", [(9, 2), (2, 9), (9, 0), (9, 9)])
def test_one_game_is_kept_at_its_furthest(home, away, here, there):
    games = [play(home, here), play(away, there)]
    furthest = max(games, key=lambda game: game.history.moves_made)
    carry(away, home)
    assert lines(home) == [furthest.history.moves.decode()]
    with sitting(home) as session:
        assert session.board == furthest.history.board


def test_a_game_that_went_two_ways_is_two_games_however_often_it_is_carried(home, away, open_store):
    for folder, index in [(home, 0), (away, 1)]:
        with sitting(folder) as session:
            go(session, index)
    stayed = shutil.copytree(home, Path("stayed"))
    carry(away, home)
    assert len(lines(home)) == 2
    play(stayed, 5)
    expected = sorted(lines(stayed) + lines(away))
    for source, target in [(home, stayed), (stayed, away), (away, home)]:
        carry(source, target)
        assert lines(target) == expected
    assert [open_store().length(listing, RULES) for listing in Listing] == [2, 1, 2]


def test_saves_that_are_carried_back_do_not_bring_back_moves_that_were_undone(home, away):
    with sitting(away) as session:
        session.undo()
        last = session.history.move_at(39)
        session.match.move(next(move for move in session.board.legal_moves() if move != last))
    carry(away, home)
    assert (notice_in(home), lines(home)) == ("", lines(away))


def test_a_name_and_a_higher_score_are_kept_from_the_version_that_is_behind(home, away, open_store):
    with sitting(home) as session:
        choose_player(session, "Ada")
        best = wander(session, 30).board.score
        while session.history.moves_made > 40:
            session.undo()
        go(session, 0)
    with sitting(away) as session:
        go(session, 0)
        go(session, 0)
    carry(away, home)
    (entry,) = open_store().entries(Listing.HIGHEST, RULES)
    assert (entry.nickname, entry.result.score, entry.undone) == ("Ada", best, True)
    assert lines(home) == lines(away)


def test_games_whose_stamps_were_counted_alike_do_not_replace_each_other(home):
    install("saves-release-4.sqlite3", home)
    shutil.copy(home / "saves.sqlite3", home / "spare.sqlite3")
    for table, column in [("games", "id"), ("moves", "game"), ("results", "game")]:
        sql(home, f"UPDATE {table} SET {column} = 'x' || {column}", "spare.sqlite3")
    install("saves-release-4.sqlite3", Path("alone"))
    assert lines(home) == sorted(lines(Path("alone")) * 2)


def test_a_game_that_takes_another_s_old_stamp_leaves_that_game_as_it_was(home, away, open_store):
    (first,) = account_of(home)
    other = play(home, 3, rules=Rules(4))
    sql(home, f"INSERT INTO coached VALUES ('{first}', {other.stamp}, 7)")
    assert open_store().load(first).own_moves is None


@pytest.mark.parametrize("fixture", ["saves-v1.sqlite3", "saves-release-4.sqlite3"])
def test_a_copy_beside_the_saves_is_merged_once_and_left_as_it_is(home, away, fixture):
    install(fixture, Path("other"))
    carry(Path("other"), home, "saves (conflicted copy).sqlite3")
    copy = home / "saves (conflicted copy).sqlite3"
    before = copy.read_bytes()
    assert "games came from saves (conflicted copy).sqlite3" in notice_in(home)
    assert account_of(home) == account_of(away) | account_of(Path("other"))
    assert (notice_in(home), copy.read_bytes()) == ("", before)


def test_a_copy_that_is_no_database_is_told_of_once(home, away):
    (home / "saves-2.sqlite3").write_bytes(b"my shopping list" * 100)
    told = "What is damaged in saves-2.sqlite3 was left out."
    assert [notice_in(home), notice_in(home), lines(home)] == [told, "", lines(away)]


def test_a_merge_that_is_given_up_changes_nothing(home, away):
    def give_up(share):
        if share > 0:
            raise KeyboardInterrupt

    play(home, 5, rules=Rules(4))
    play(home, 5, rules=Rules(5))
    carry(away, home)
    before = {path.name: path.read_bytes() for path in home.iterdir()}
    with pytest.raises(KeyboardInterrupt):
        Database(home, give_up)
    assert {path.name: path.read_bytes() for path in home.iterdir()} == before


@pytest.mark.skipif(os.name != "posix", reason="Windows cannot replace a file that is open")
def test_saves_that_are_replaced_during_play_keep_their_moves(home, away):
    with sitting(away) as session:
        go(session, 1)
    theirs = lines(away)
    with sitting(home) as session:
        go(session, 0)
        (away / "saves.sqlite3").replace(home / "saves.sqlite3")
        go(session, 0)
    assert lines(home) == sorted([*theirs, session.history.moves.decode()])


@pytest.mark.parametrize("seed", range(2))
def test_after_any_play_and_copying_every_line_of_moves_is_there(home, away, seed):
    dice, played = Random(seed), {home: set(), away: set()}
    for _ in range(10):
        here, there = dice.sample([home, away], 2)
        with sitting(here) as session:
            if dice.random() < 0.15:
                session.match.restart()
            wander(session, dice.randrange(1, 6), dice.random())
        played[here].add(session.history.moves.decode())
        if dice.random() < 0.4:
            carry(here, there)
            played[there] |= played[here]
            found = lines(there)
            assert all(any(line.startswith(one) for line in found) for one in played[there])


@pytest.mark.parametrize("fixture", ["saves-v1.sqlite3", "saves-release-4.sqlite3"])
def test_two_programs_share_a_folder_with_no_file_that_needs_one_computer(home, fixture):
    install(fixture, home)
    before = lines(home)
    install(fixture, home)  # as it came, with a write-ahead log
    with sitting(home, Rules(7, 64)) as one, sitting(home, Rules(8, 64)) as other:
        for turn in range(15):
            wander(one, 1, turn)
            wander(other, 1, turn)
        assert sorted(path.name for path in home.iterdir()) == ["saves.sqlite3", "spare.sqlite3"]
    added = [session.history.moves.decode() for session in (one, other)]
    assert lines(home) == sorted(before + added)


@pytest.mark.parametrize("from_the_start", [True, False])
def test_moves_made_while_the_saves_stay_locked_are_there_next_time(
    home, away, monkeypatch, from_the_start
):
    monkeypatch.setattr(database, "TIMEOUT_SECONDS", 0.01)
    with closing(sqlite3.connect(home / "saves.sqlite3")) as other:
        if from_the_start:
            other.execute("BEGIN IMMEDIATE")
        with sitting(home) as session:
            if not from_the_start:
                other.execute("BEGIN IMMEDIATE")
            played = [wander(session, 5).history.moves.decode()]
            session.match.restart()
            played.append(wander(session, 5).history.moves.decode())
            assert session.store.flush()
            assert session.store.database.trouble == database.LOCKED
    assert lines(home) == sorted(played)
    assert sorted(path.name for path in home.iterdir()) == ["saves.sqlite3", "spare.sqlite3"]
