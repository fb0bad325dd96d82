"""Long games resume from stored boards, and yet the seed and the moves remain the truth."""

import pytest
from saves_kit import playing, sql, wander

from model.play.history import History
from model.rules import Rules
from model.session.session import Session
from model.standard.game import StandardRules
from model.store import CannotOpenError
from model.store.boards import PART

RULES = Rules(8, target=512)


@pytest.fixture(scope="module")
def long_game():
    """A game of four parts and a bit, which is won in its second part."""
    history = History(RULES, seed=1)
    for turn in range(1100):
        moves = history.board.legal_moves()
        history.move(moves[turn % len(moves)])
    assert PART < history.won_at < 2 * PART
    return history


@pytest.fixture
def replays(monkeypatch):
    """Collect the number of each move that is played, or played again."""
    turns, spawn = [], StandardRules.spawn

    def noting(rules, board, seed, turn):
        turns.extend([turn] if turn > 0 else [])
        return spawn(rules, board, seed, turn)

    monkeypatch.setattr(StandardRules, "spawn", noting)
    return turns


def saved(store, history, length=1100):
    session = Session(store, RULES)
    session.begin(history.copy(length))
    return session


def facts(history):
    return history.moves, history.moves_made, history.board, history.won_at


@pytest.mark.parametrize("length", [1, PART - 1, PART, PART + 1, 2 * PART, 1100])
def test_resuming_plays_no_move_again(open_store, long_game, replays, length):
    session = saved(open_store(), long_game, length)
    replays.clear()
    assert facts(playing(open_store(), 0, RULES).history) == facts(session.history)
    assert replays == []


def test_an_earlier_position_is_played_from_the_board_before_it(open_store, long_game, replays):
    saved(open_store(), long_game)
    history = playing(open_store(), 0, RULES).history
    for cursor, first in [(1099, 1025), (1098, 1089), (770, 769), (512, 513), (200, 1), (199, 193)]:
        expected = long_game.board_at(cursor)
        replays.clear()
        assert history.board_at(cursor) == expected
        assert replays == list(range(first, cursor + 1))


def test_a_move_plays_none_again_and_stores_its_board(open_store, long_game, replays):
    session = saved(open_store(), long_game, 2 * PART - 1)
    replays.clear()
    wander(session, 2)
    assert facts(playing(open_store(), 0, RULES).history) == facts(session.history)
    assert set(replays) == {2 * PART, 2 * PART + 1}


def test_the_boards_that_are_left_behind_by_a_new_line_are_not_used(open_store, home, long_game):
    saved(open_store(), long_game)
    session = playing(open_store(), 0, RULES)
    session.history.seek(PART - 4)
    session.reopen(session.game.id)
    session.undo()
    wander(session, 70, seed=3)
    truth = History(RULES, long_game.seed)
    truth.play_letters(session.history.moves.decode())
    for history in (session.history, playing(open_store(), 0, RULES).history):
        assert (facts(history), history.board_at(PART)) == (facts(truth), truth.board_at(PART))
    assert sql(home, "SELECT part FROM boards") == [(0,), (1,)]


@pytest.mark.parametrize("length", [PART + 10, 2 * PART])
def test_a_game_cut_back_to_before_its_win_is_not_won(open_store, home, long_game, length):
    saved(open_store(), long_game, length)
    sql(home, "DELETE FROM boards WHERE part = 1")
    sql(home, "DELETE FROM moves WHERE part = 1")
    sql(home, f"UPDATE games SET cursor = {PART}")
    assert facts(playing(open_store(), 0, RULES).history) == facts(long_game.copy(PART))


def test_a_game_saved_at_its_winning_move_has_just_been_won(open_store, long_game):
    saved(open_store(), long_game, long_game.won_at)
    assert playing(open_store(), 0, RULES).history.just_won


@pytest.mark.parametrize(
    "statement, first",
    [
        ("DELETE FROM boards", 1),
        ("UPDATE boards SET board = board || '1' WHERE part > 2", 769),
        ("UPDATE boards SET seal = seal + 1 WHERE part = 4", 1025),
        ("UPDATE boards SET seal = seal - 1 WHERE part = 4", 1025),
        ("UPDATE boards SET board = 'what, this?' WHERE part = 4", 1025),
    ],
)
def test_lost_boards_are_made_again_once(open_store, home, long_game, replays, statement, first):
    saved(open_store(), long_game)
    boards = sql(home, "SELECT * FROM boards")
    sql(home, statement)
    replays.clear()
    assert facts(playing(open_store(), 0, RULES).history) == facts(long_game)
    assert (replays, sql(home, "SELECT * FROM boards")) == (list(range(first, 1101)), boards)


@pytest.mark.parametrize("change", ["seed = '5'", "twos_only = 1"])
def test_a_board_is_not_believed_against_the_seed_or_the_rules(open_store, home, long_game, change):
    game_id = saved(open_store(), long_game, 12).game.id
    sql(home, f"UPDATE games SET {change}")
    with pytest.raises(CannotOpenError, match="damaged"):
        open_store().load(game_id)


def test_a_slow_load_reports_progress_and_can_be_given_up(open_store, home, long_game):
    def give_up(share):
        raise KeyboardInterrupt(share)

    saved(open_store(), long_game)
    sql(home, "DELETE FROM boards")
    store = open_store()
    store.database.progress = give_up
    with pytest.raises(KeyboardInterrupt, match=f"^{1000 / 1100}$"):
        Session(store, RULES).resume(RULES)
    assert facts(playing(open_store(), 0, RULES).history) == facts(long_game)


@pytest.mark.parametrize(
    "length, undos, moves, parts",
    [
        (1100, 1, 0, []),
        (1100, 0, 1, [4]),
        (2 * PART, 0, 1, [2]),
        (2 * PART, 1, 1, [1]),
        (PART + 1, 2, 1, [0]),
    ],
)
@pytest.mark.no_cover
def test_a_save_writes_only_the_parts_that_changed(
    open_store, long_game, length, undos, moves, parts
):
    saved(open_store(), long_game, length)
    session = playing(open_store(), 0, RULES)
    read = session.store.database.read
    read("CREATE TEMP TABLE written (name, part)")
    for table in ("moves", "boards"):
        read(f"""CREATE TEMP TRIGGER note_{table} AFTER INSERT ON {table}
            BEGIN INSERT INTO written VALUES ('{table}', new.part); END""")
    for _ in range(undos):
        session.undo()
    wander(session, moves)
    expected = [(table, part) for table in ("moves", "boards") for part in parts]
    assert [tuple(row) for row in read("SELECT * FROM written")] == expected


def test_boards_made_for_a_game_with_moves_undone_are_the_same(open_store, home, long_game):
    saved(open_store(), long_game, PART + 9)
    boards = sql(home, "SELECT * FROM boards")
    sql(home, "DELETE FROM boards")
    sql(home, "UPDATE games SET cursor = 5")
    sql(home, "DELETE FROM results")
    assert playing(open_store(), 0, RULES).board == long_game.board_at(5)
    assert sql(home, "SELECT * FROM boards") == boards


def test_the_resumed_position_is_forgotten_once_another_move_replaces_it(open_store, long_game):
    saved(open_store(), long_game, 70)
    session = playing(open_store(), 0, RULES)
    session.undo()
    other = next(way for way in session.board.legal_moves() if way != long_game.move_at(69))
    session.match.move(other)
    board = session.board
    wander(session, 1).undo()
    assert session.board == board != long_game.board_at(70)
