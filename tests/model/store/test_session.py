"""The game in play: what is saved, what is ranked, and which game comes back."""

import datetime

import pytest
from saves_kit import playing, sql, wander

from model import Board, Direction
from model.play.history import History
from model.rules import Rules
from model.session.session import Session
from model.store import Listing

SET_UP = Board([[2, 2, 0, 0], [0] * 4, [0] * 4, [0, 0, 0, 4]])
LAST_MOVE = Board([[2, 4, 8, 16], [32, 64, 128, 256], [2, 4, 8, 16], [0, 32, 64, 128]])


def standing(session):
    """Return the score and the marks of each row of Highest scores."""
    entries = session.store.entries(Listing.HIGHEST, session.rules)
    return [(entry.result.score, entry.undone, entry.hinted) for entry in entries]


def autoplay(session, moves):
    for _ in range(moves):
        session.game.stop_ranking()
        wander(session, 1)


def repeat(action, times):
    assert all(action() for _ in range(times))


def test_a_move_made_after_an_undo_replaces_the_saved_one(open_store):
    session = playing(open_store(), 10)
    old = session.history.move_at(-1)
    session.undo()
    session.match.move(next(move for move in session.board.legal_moves() if move != old))
    later = playing(open_store())
    assert (later.history.moves, later.board) == (session.history.moves, session.board)


def test_what_changes_nothing_says_so_and_is_not_saved(open_store, home):
    session = playing(open_store())
    session.begin(History(Rules(), 1, Board([[2, 0, 0, 0], *[[0] * 4] * 3])))
    before = sql(home, "SELECT * FROM games")
    assert [session.match.move(Direction.LEFT), session.undo(), session.redo()] == [False] * 3
    assert sql(home, "SELECT * FROM games") == before


def test_resuming_does_not_part_a_game_from_a_copy_that_is_playing_it(open_store):
    session = playing(open_store(), 5)
    game_id = session.game.id
    playing(open_store())
    assert wander(session, 1).game.id == game_id


def test_two_copies_each_keep_their_line_and_an_earlier_win_is_listed_once(open_store):
    rules = Rules(target=16)
    first = playing(open_store(), 30, rules)
    second = playing(open_store(), 0, rules)
    wander(first, 3, seed=5)
    wander(second, 3, seed=6)
    store = open_store()
    ids = [entry.game_id for entry in store.entries(Listing.RECENT, rules)]
    assert [store.load(one).history.board for one in ids] == [second.board, first.board]
    assert [store.length(listing, rules) for listing in Listing] == [2, 1, 2]


def test_a_game_s_results_are_its_highest_its_cheapest_win_and_its_last(open_store):
    session = playing(open_store(), 30, Rules(target=16))
    repeat(session.undo, 2)
    history, today = session.history, datetime.date.today().isoformat()
    moments = {Listing.HIGHEST: 30, Listing.CHEAPEST: history.won_at, Listing.RECENT: 28}
    for listing, moves in moments.items():
        (entry,) = open_store().entries(listing, session.rules)
        board = history.board_at(moves)
        assert entry.result == (board.score, board.max_tile, moves, today)


def test_winning_again_keeps_the_cheaper_win(open_store):
    session, wins = playing(open_store(), 0, Rules(target=16)), []
    for seed in range(4):
        while not session.history.just_won:
            wander(session, 1, seed + session.history.moves_made)
        wins.append(session.board.score)
        repeat(session.undo, session.history.moves_made)
    (entry,) = session.store.entries(Listing.CHEAPEST, session.rules)
    assert entry.result.score == min(wins) < max(wins)


def test_undo_and_a_hint_each_mark_the_game(open_store):
    session = playing(open_store(), 20)
    score = session.board.score
    session.note_hint()
    assert standing(session) == [(score, False, True)]
    repeat(session.undo, 1)
    repeat(session.redo, 1)
    assert standing(playing(open_store())) == [(score, True, True)]


def test_autoplay_freezes_the_ranking_and_its_marks(open_store):
    session = playing(open_store(), 20)
    score = session.board.score
    autoplay(session, 10)
    repeat(session.undo, 9)
    session.note_hint()
    assert not wander(session, 10).game.ranked
    assert standing(session) == [(score, False, False)]


@pytest.mark.parametrize("own_moves", [0, 20])
def test_taking_back_the_coach_s_moves_ranks_the_game_again_as_helped(open_store, own_moves):
    autoplay(playing(open_store(), own_moves), 10)
    session = playing(open_store())
    repeat(session.undo, 10)
    wander(session, 15, seed=2)
    assert standing(session) == [(session.board.score, False, True)]


def test_redoing_the_coach_s_moves_does_not_rank_them(open_store):
    session = playing(open_store(), 20)
    score = session.board.score
    autoplay(session, 10)
    repeat(session.undo, 12)
    session = playing(open_store())
    repeat(session.redo, 2)
    assert session.game.ranked
    repeat(session.redo, 8)
    assert (session.game.ranked, standing(session)) == (False, [(score, True, True)])


def test_once_the_coach_s_moves_are_replaced_redo_is_ranked(open_store):
    session = playing(open_store(), 20)
    autoplay(session, 3)
    repeat(session.undo, 3)
    wander(session, 5)
    session = playing(open_store())
    repeat(session.undo, 1)
    repeat(session.redo, 1)
    assert session.game.ranked


def practise(session):
    session.begin(session.history.copy(0), ranked=False)
    return wander(session, 3, seed=9)


@pytest.mark.parametrize("own, coached", [(10, 0), (10, 5), (0, 5)])
def test_practice_does_not_displace_the_player_s_own_game(open_store, own, coached):
    session = playing(open_store(), own)
    autoplay(session, coached)
    game_id = session.game.id
    practise(session)
    assert playing(open_store()).game.id == game_id


@pytest.mark.parametrize("moves", [0, 1000], ids=["not begun", "over"])
def test_practice_is_resumed_when_no_game_of_one_s_own_is_under_way(open_store, moves):
    session = practise(playing(open_store(), moves))
    assert playing(open_store()).game.id == session.game.id


def test_a_set_up_board_is_never_ranked_and_leaves_the_size_as_it_was(open_store):
    session = playing(open_store(), 0, Rules(5))
    session.begin(History(Rules(), 1, SET_UP))
    wander(session, 5)
    assert (standing(session), session.store.best(4), session.place()) == ([], 0, None)
    assert (open_store().setting("size"), session.is_new_best) == ("5", False)
    assert playing(open_store()).board == session.board


def test_a_game_that_is_over_is_not_resumed_but_lies_behind_the_new_one(open_store):
    over = playing(open_store())
    over.begin(History(Rules(), 1, LAST_MOVE))
    over.match.move(Direction.LEFT)
    session = Session(open_store(), Rules(5))
    assert not session.resume(Rules())
    assert (session.rules, session.replaced_game_id) == (Rules(), over.game.id)


def test_restarting_twice_still_remembers_the_game_that_was_played(open_store):
    session = playing(open_store(), 3)
    played = session.game.id
    session.match.restart()
    session.match.restart()
    assert wander(session, 10).replaced_game_id == played
    assert wander(session, 1).replaced_game_id is None


@pytest.mark.parametrize("start", [None, SET_UP])
def test_restarting_remembers_a_first_or_a_set_up_game_without_moves(open_store, start):
    session = playing(open_store())
    session.begin(History(Rules(), 1, start), replaced="earlier" if start else None)
    game_id = session.game.id
    session.match.restart()
    assert session.replaced_game_id == game_id


def test_resuming_the_game_in_play_keeps_it_even_if_it_is_over(open_store):
    session = playing(open_store(), 1000)
    game = session.game
    assert session.resume(Rules())
    assert session.game is game is session.load(game.id)


def test_reopening_a_game_makes_it_the_one_to_resume(open_store):
    session = playing(open_store(), 5)
    first = session.game.id
    session.match.restart()
    session.reopen(first)
    later = Session(open_store(), Rules())
    assert later.resume(Rules())
    assert later.game.id == first


@pytest.mark.parametrize(
    "statement, cause",
    [
        ("UPDATE moves SET letters = 'X' || substr(letters, 2)", "'X'"),
        ("UPDATE moves SET letters = substr(letters, 2)", "some of its moves are missing"),
        ("UPDATE moves SET part = 1", "some of its moves are missing"),
        ("UPDATE games SET cursor = -1", "some of its moves are missing"),
        ("UPDATE games SET cursor = 'x'", "not supported"),
        ("UPDATE games SET seed = x'ff'", "invalid literal"),
    ],
)
def test_a_damaged_game_is_left_as_it_is_and_a_new_one_begins(open_store, home, statement, cause):
    playing(open_store(), 5)  # too few moves for a spare to be made
    sql(home, statement)
    before, session = sql(home, "SELECT * FROM games"), Session(open_store(), Rules())
    with pytest.raises(ValueError, match=f"^the saved game is damaged .*{cause}"):
        session.resume(Rules())
    assert (session.is_playing(Rules()), session.history.moves) == (True, b"")
    assert sql(home, "SELECT * FROM games")[:1] == before


def test_a_game_that_is_not_there_says_so(open_store):
    with pytest.raises(ValueError, match=r"^the saved game is missing$"):
        playing(open_store()).reopen("no such id")


def test_the_seeds_of_new_games_repeat_and_are_short(open_store):
    assert Session(open_store(), Rules(), seed=1).new_seed() == 134364244


def test_place_and_new_best(open_store):
    session, seen = playing(open_store()), []
    for moves in (0, 20, 10, 20, 30):
        session.begin(History(Rules(), 1))
        seen.append((wander(session, moves).place(), session.is_new_best))
    assert seen == [(None, False), (1, True), (2, False), (2, False), (1, True)]


def test_a_score_below_the_game_s_own_highest_is_no_new_best(open_store):
    session = playing(open_store(), 30)
    repeat(session.undo, 10)
    assert (session.place(), session.is_new_best) == (1, False)


def test_a_game_that_the_coach_took_over_has_no_place_and_is_no_new_best(open_store):
    session = playing(open_store(), 30)
    session.game.stop_ranking()
    assert (session.place(), session.is_new_best) == (None, False)


def test_a_new_best_is_still_one_after_the_game_is_resumed(open_store):
    assert playing(open_store(), 70, Rules(5)).board.score > 256
    assert playing(open_store(), 0, Rules(5)).is_new_best
