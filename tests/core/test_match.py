"""A `Match`: a move, its new tile, and starting again."""

from model.board import Board, Direction
from model.match import Match
from model.rules import Rules


def test_a_match_starts_with_the_opening_of_its_seed():
    match = Match(Rules(5), seed=7)
    assert (match.board, match.moves_made) == (Rules(5).opening(7), 0)


def test_a_move_swipes_and_then_adds_a_tile():
    match = Match(Rules(), seed=2)
    match.board = Board([[0, 0, 8, 8], [0, 0, 0, 0], [0, 0, 0, 0], [0, 0, 0, 0]])
    assert match.move(Direction.LEFT) is True
    assert match.board == Board([[16, 0, 0, 0], [0, 0, 0, 0], [0, 0, 0, 0], [2, 0, 0, 0]], 16)
    assert match.moves_made == 1


def test_a_blocked_move_adds_no_tile_and_is_not_counted():
    match = Match(Rules(), seed=2)
    corner = Board([[8, 0, 0, 0], [0, 0, 0, 0], [0, 0, 0, 0], [0, 0, 0, 0]])
    match.board = corner
    assert match.move(Direction.LEFT) is False
    assert (match.board, match.moves_made) == (corner, 0)


def test_the_same_seed_and_moves_always_give_the_same_game():
    match = Match(Rules(), seed=2048)
    for direction in [Direction.LEFT, Direction.DOWN, Direction.RIGHT, Direction.UP] * 30:
        match.move(direction)
    rows = [[2, 16, 4, 4], [8, 64, 8, 16], [2, 4, 4, 128], [4, 0, 8, 2]]
    assert (match.board, match.moves_made) == (Board(rows, score=1192), 120)


def test_restart_forgets_the_moves():
    match = Match(Rules(), seed=2)
    match.move(Direction.UP)
    match.restart(seed=3)
    assert (match.board, match.moves_made) == (Rules().opening(3), 0)


def test_matches_without_a_seed_differ():
    seeds = {Match(Rules()).seed for _ in range(100)}
    assert len(seeds) > 95  # out of a billion, two may be equal now and then, but never five
