"""Several people at one computer: whose games are whose, and what each is told about theirs."""

from collections import Counter
from contextlib import closing

import pytest
from saves_kit import account, install, play_games, playing, sql, wander

from model.play.history import History
from model.rules import Rules
from model.session.players import choose_player, rename_player
from model.session.session import Session
from model.store import Database, Listing, Store, rankings


def signed(store, name, moves, rules=None, seed=1):
    session = playing(store, 0, rules, seed)
    choose_player(session, name)
    return wander(session, moves, seed)


def names(store, listing=Listing.HIGHEST, rules=None):
    return [entry.nickname for entry in store.entries(listing, rules or Rules())]


def test_a_first_name_goes_on_all_the_games_that_have_none(open_store):
    session = playing(open_store(), 30)
    session.match.restart()
    game = wander(session, 10).game
    choose_player(session, "Ada")
    assert session.game is game
    assert (names(open_store()), open_store().player) == (["Ada", "Ada"], "Ada")


def test_a_win_stays_with_the_first_name_when_another_is_typed(open_store):
    rules = Rules(target=16)
    signed(open_store(), "Ada", 30, rules)
    bob = signed(open_store(), "Bob", 0, rules)
    assert names(bob.store, Listing.HIGHEST, rules) == ["Ada"]
    assert names(bob.store, Listing.CHEAPEST, rules) == ["Ada"]
    assert (bob.history.moves, bob.replaced_game_id, bob.store.best(4)) == (b"", None, 0)


def test_each_player_comes_back_to_their_own_game(open_store):
    boards = {name: signed(open_store(), name, 9, seed=len(name)).board for name in ("Ada", "Bo")}
    boards[""] = signed(open_store(), "", 5).board
    session = playing(open_store())
    for name, board in boards.items():
        choose_player(session, name)
        assert (session.store.player, session.board, open_store().player) == (name, board, name)


def test_choosing_one_s_own_name_changes_nothing(open_store):
    session = signed(open_store(), "Ada", 1000)
    game = session.game
    choose_player(session, "Ada")
    assert session.game is game


def test_a_name_chosen_before_any_game_begins_none(open_store):
    session = Session(open_store(), Rules())
    for name in ("Ada", "Bob"):
        choose_player(session, name)
    assert (account(open_store()), open_store().player) == ({}, "Bob")


def test_best_is_for_a_player_and_a_size_whatever_the_target(open_store):
    high = signed(open_store(), "Ada", 40, Rules(4, 16)).board.score
    low = signed(open_store(), "Ada", 10, Rules(5)).board.score
    assert signed(open_store(), "Bob", 100).board.score > high
    ada = signed(open_store(), "Ada", 5)
    assert [ada.store.best(size) for size in (4, 5, 6)] == [high, low, 0]


def test_another_player_s_game_is_taken_up_as_an_unranked_copy(open_store):
    ada = signed(open_store(), "Ada", 20)
    bob = signed(open_store(), "Bob", 0)
    before = account(bob.store)[ada.game.id]
    bob.reopen(ada.game.id)
    assert bob.board == ada.board
    assert not wander(bob, 10).game.ranked
    assert (account(bob.store)[ada.game.id], names(bob.store)) == (before, ["Ada"])


def test_a_game_without_a_name_goes_to_whoever_continues_it(open_store):
    session = playing(open_store(), 20)
    unsigned = session.game.id
    session.match.restart()
    choose_player(session, "Ada")
    session.reopen(unsigned)
    assert (session.game.id, names(open_store())) == (unsigned, ["Ada"])


def test_renaming_moves_all_that_is_the_player_s_and_nothing_else(open_store):
    signed(open_store(), "Bob", 40)
    best = signed(open_store(), "Ada", 20, Rules(5)).board.score
    session = signed(open_store(), "Ada", 10)
    session.store.note_practice("a", True)
    heard = []
    session.store.database.progress = heard.append
    rename_player(session, "O'Hara")
    assert heard == [0, 0.5]
    later = playing(open_store())
    assert (later.store.player, later.board, later.store.best(5)) == ("O'Hara", session.board, best)
    assert (later.store.practice_marks(), later.store.players()) == (
        {"a": True},
        {"Bob": 1, "O'Hara": 2},
    )
    assert names(wander(session, 1).store) == ["Bob", "O'Hara"]


@pytest.mark.parametrize(
    "name, obstacle",
    [("bOB", "Bob is another player"), ("", "a name needs at least one character")],
)
def test_renaming_cannot_join_two_players(open_store, name, obstacle):
    signed(open_store(), "Bob", 5)
    session = signed(open_store(), "Ada", 5)
    rename_player(session, "ADA")
    with pytest.raises(ValueError, match=f"^{obstacle}$"):
        rename_player(session, name)
    assert (session.store.player, open_store().players()) == ("ADA", {"ADA": 1, "Bob": 1})


def test_renaming_is_refused_while_nothing_is_saved(open_store, home):
    home.write_bytes(b"")
    session = signed(open_store(), "Ada", 5)
    with pytest.raises(ValueError, match=r"^the data folder is a file$"):
        rename_player(session, "Bob")
    assert session.store.players() == {"Ada": 1}


def test_practice_marks_are_a_player_s_own_and_keep_their_order(open_store):
    session = signed(open_store(), "Ada", 0)
    for position, solved in [("b", False), ("a", False), ("b", True)]:
        session.store.note_practice(position, solved)
    assert list(playing(open_store()).store.practice_marks().items()) == [("b", True), ("a", False)]
    assert signed(open_store(), "Bob", 0).store.practice_marks() == {}


def test_recent_games_are_the_player_s_latest_with_moves_on_any_size(open_store):
    ids = [signed(open_store(), "Ada", 3, Rules(size)).game.id for size in (5, 8, 4, 6)]
    signed(open_store(), "Bob", 3)
    assert signed(open_store(), "Ada", 0, Rules(7)).store.recent_games(3) == ids[:0:-1]


def test_the_last_game_played_has_moves_if_any_has(open_store):
    store = open_store()
    four, five, six = (playing(store, 6 - size, Rules(size)).game.id for size in (4, 5, 6))
    assert [store.last_played(size) for size in (None, 4, 6, 7)] == [five, four, six, None]


@pytest.fixture(scope="module")
def club():
    """A store of 72 games, and each game as loading it alone gives it, the oldest first."""
    with closing(Database(None)) as database:
        store = Store(database)
        play_games(Session(store, Rules(), seed=1), 72, moves=14)
        games = [store.load(game_id) for game_id in account(store)]
        yield store, sorted(games, key=lambda game: game.stamp)


@pytest.mark.parametrize("listing", Listing)
def test_a_listing_agrees_with_sorting_all_the_games(club, listing):
    store, games = club
    rules, sign = Rules(target=16), -1 if listing is Listing.HIGHEST else 1
    listed = [game for game in games if game.history.rules == rules and listing in game.results]
    assert len(listed) > 10
    if listing is Listing.RECENT:
        listed.reverse()
    else:
        listed = sorted(listed, key=lambda game: sign * game.results[listing].score)[:10]
    pages = [store.entries(listing, rules, first) for first in range(0, len(listed), 10)]
    assert [entry[:3] for page in pages for entry in page] == [
        (game.id, game.nickname, game.results[listing]) for game in listed
    ]
    assert (store.length(listing, rules), store.length(listing, Rules(8))) == (len(listed), 0)


def test_a_career_agrees_with_counting_the_player_s_games(club, monkeypatch):
    store, games = club
    monkeypatch.setattr(rankings, "PLOTTED", 5)
    rules = Rules(target=16)
    own = [game for game in games if (game.nickname, game.history.rules) == ("李", rules)]
    if own[-1].history.won_at is None:
        own.pop()
    ends = [game.history.board_at(len(game.history.moves)) for game in own if game.top_score]
    wins = sum(end.max_tile >= 16 for end in ends)
    career = store.career(rules)
    assert career == (wins, Counter(end.max_tile for end in ends), [e.score for e in ends[-5:]])
    assert (career.games, career.reached(16)) == (len(ends), wins)
    assert 0 < wins < len(ends) == career.reached(2)


@pytest.mark.parametrize(
    "target, moves, counts", [(2048, 20, False), (16, 20, True), (2048, 1000, True)]
)
def test_the_game_under_way_counts_once_it_is_won_or_lost(
    open_store, monkeypatch, target, moves, counts
):
    monkeypatch.setattr(rankings, "PLOTTED", 2)
    session, boards = playing(open_store(), 0, Rules(target=target)), []
    for length in (5, 20, 20, moves):
        session.begin(History(session.rules, 1))
        boards.append(wander(session, length).board)
    boards = boards if counts else boards[:-1]
    career = session.store.career(session.rules)
    assert career[1:] == (Counter(b.max_tile for b in boards), [b.score for b in boards[-2:]])


def test_players_and_rules_are_those_with_a_move(club):
    store, _ = club
    assert store.players() == {"Ada": 24, "Zoë": 24, "李": 24}
    assert store.rules_played() == [Rules(4, 16), Rules(5, 16)]


@pytest.mark.parametrize("value", ["'many'", "x'ff'"])
def test_a_damaged_row_does_not_hide_the_others(open_store, home, value):
    bad = signed(open_store(), "Ada", 20).game.id
    signed(open_store(), "Bob", 10)
    sql(home, f"UPDATE results SET score = {value} WHERE game = '{bad}'")
    assert names(open_store()) == ["Bob"]


def test_names_that_differ_in_capitals_are_one_player(open_store):
    ada = signed(open_store(), "Ada", 5)
    signed(open_store(), "Bob", 5)
    assert signed(open_store(), "aDA", 0).game.id == ada.game.id


def test_the_first_release_s_ada_and_ada_become_one_player(open_store, home):
    install("saves-v1.sqlite3", home)
    sql(home, "UPDATE games SET nickname = 'ZOË' WHERE nickname = ''")
    assert (open_store().players(), names(open_store())) == ({"Zoë": 4}, ["Zoë", "Zoë"])


def marks(store, listing):
    (entry,) = store.entries(listing, Rules(target=16))
    return entry.undone, entry.hinted


def test_help_after_a_win_leaves_that_win_clean(open_store):
    playing(open_store(), 40, Rules(target=16)).undo()
    session = playing(open_store(), 1, Rules(target=16))
    session.note_hint()
    assert marks(open_store(), Listing.CHEAPEST) == (False, False)
    assert marks(open_store(), Listing.HIGHEST) == (True, True)


def test_a_cheaper_win_that_undo_made_possible_is_marked(open_store):
    session = playing(open_store(), 40, Rules(target=16))
    first, tries = session.game.results[Listing.CHEAPEST], iter(range(2, 99))
    while session.game.results[Listing.CHEAPEST] == first:
        while session.undo():
            pass
        wander(session, 20, next(tries))
    assert marks(open_store(), Listing.CHEAPEST) == (True, False)


def test_redo_does_not_mark_a_game_as_undone(open_store, home):
    playing(open_store(), 5, Rules(target=16)).undo()
    sql(home, "UPDATE games SET undone = 0")
    assert playing(open_store(), 0, Rules(target=16)).redo()
    assert marks(open_store(), Listing.RECENT) == (False, False)


@pytest.mark.parametrize("screen", ["name", "rename"])
@pytest.mark.parametrize("length", [21, 100_000])
def test_a_piped_name_that_is_too_long_is_refused_whole(command, open_store, screen, length):
    typed = f"left\nup\n{screen}\n{'x' * length}\nAda\n"
    out = command("--text", "--size", 4, "--seed", 1, typed=typed).out
    assert out.count("A name holds at most 20 characters. Type another") == 1
    assert open_store().players() == {"Ada": 1}
