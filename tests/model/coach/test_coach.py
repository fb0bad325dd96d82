"""The search, its evaluators, the review and the train_points."""

import sys
import zlib
from array import array
from functools import cache
from itertools import islice, product

import pytest
from helpers import NEARLY_LOST, ROOT, random_game, run

import utils
from model import Board, Direction
from model.coach import advice, heuristic, network, odds, rank_moves, search
from model.coach.review import Review
from model.coach.search import Evaluator, Search
from model.play.history import History
from model.rules import Rules

sys.path.append(str(ROOT / "tests" / "tools"))
import train_points
from train_points import pack

POINTS = Evaluator(lambda matrix: 0, per_point=1)


class ChanceOfTile(Search):
    def __init__(self, goal):
        super().__init__(Evaluator(lambda matrix: 0, per_point=0))
        self.goal = goal

    def best(self, matrix, depth, likelihood):
        return 1 if max(map(max, matrix)) >= self.goal else super().best(matrix, depth, likelihood)


@pytest.mark.parametrize(
    "solver, exact",
    [(ChanceOfTile(16), 0.96251125), (ChanceOfTile(32), 0.08288729), (Search(POINTS), 66.964149)],
)
def test_the_search_solves_2x2_exactly(solver, exact):
    empty = Board([[0, 0], [0, 0]])
    firsts = product(empty.empty_cells(), [(2, 0.9), (4, 0.1)])
    value = sum(
        chance / 4 * solver.expected(empty.place(cell, tile).matrix, 40, 1)
        for cell, (tile, chance) in firsts
    )
    assert value == pytest.approx(exact, rel=1e-7)


def test_twos_only_changes_the_odds():
    matrix = ((4, 8), (0, 16))  # after down, a 4 on top would merge, and a 2 would end the game
    assert dict(Search(POINTS).rank(matrix, 2))[Direction.DOWN] == pytest.approx(0.8)
    assert dict(Search(POINTS, twos_only=True).rank(matrix, 2))[Direction.DOWN] == 0
    board = random_game(30).board
    assert rank_moves(board, twos_only=True) != rank_moves(board)


@pytest.mark.parametrize("size", range(4, 9))
@pytest.mark.parametrize("deep", [False, True])
def test_legal_moves_come_best_first_and_the_same_each_time(size, deep):
    board = random_game(60, size).board
    ranked = rank_moves(board, deep)
    assert {move for move, _ in ranked} == set(board.legal_moves())
    assert ranked == sorted(ranked, key=lambda pair: -pair[1]) == rank_moves(board, deep=deep)


@pytest.mark.parametrize(
    "rows",
    [
        [[2, 2], [0, 0]],
        [[2**5000, 2**5000, 2, 0], *[[0] * 4] * 3],
        [[2**5000, 2**5000, 2, 0, 0], *[[0] * 5] * 4],
        [
            [131072, 65536, 32768, 16384],
            [1024, 2048, 4096, 8192],
            [512, 256, 128, 64],
            [0, 8, 16, 32],
        ],
        [[65536, 32768, 2, 0], *[[0] * 4] * 3],
    ],
    ids=["tiny", "huge", "huge 5x5", "no gap", "past training"],
)
def test_any_tiles_will_do(rows):
    board = Board(rows)
    assert {move for move, _ in rank_moves(board, deep=True)} == set(board.legal_moves())


def test_a_lost_board_has_no_moves():
    assert rank_moves(Board([[2, 4], [4, 2]])) == []


def test_the_fast_sum_is_the_plain_sum():
    weights = array("h", zlib.decompress(network.WEIGHTS.read_bytes()))
    evaluator = network.load()
    for board, _ in random_game(80).turns():
        digits, total = [network.digit(tile) for row in board.matrix for tile in row], 0
        for number, cells in enumerate(network.PLACEMENTS):
            index = int("".join(f"{digits[cell]:x}" for cell in cells), 16)
            total += weights[number // 8 * network.TABLE + index]
        assert evaluator.estimate(board.matrix) == max(network.UNIT * total, 1)


def test_evaluators_do_not_care_how_the_board_is_turned():
    matrix = random_game(70).board.matrix
    for estimate in (network.load().estimate, heuristic.health):
        assert len({estimate(utils.rotate(matrix, turns)) for turns in range(4)}) == 1


@pytest.mark.parametrize(
    "row, scaled",
    [
        ((8192, 4096, 64, 2), (8192, 4096, 64, 2)),
        ((65536, 32768, 64, 2), (8192, 4096, 64, 2)),
        ((16384, 16384, 4096, 2), (8192, 8192, 4096, 2)),
    ],
)
def test_the_largest_tiles_are_halved_for_the_network(row, scaled):
    assert advice._scaled_down((row,)) == (scaled,)


@pytest.mark.parametrize("top, readable", [(15, True), (16, False)])
def test_a_chain_without_a_gap_is_read_as_it_is_if_it_can_be(top, readable):
    chain = (tuple(2**power for power in range(5, top + 1)),)
    assert advice._scaled_down(chain) == (chain if readable else None)


@pytest.mark.no_cover  # counting its lines would take longer than running them
@pytest.mark.slow
def test_the_coach_plays_well_and_the_review_agrees_with_it():
    history = History(Rules(target=1024, twos_only=True), seed=1)
    while history.won_at is None:
        history.move(rank_moves(history.board, twos_only=True)[0][0])
    review = Review(history.copy(100))
    while not review.done:
        review.judge_some()
    assert {verdict.grade for verdict in review.verdicts} <= {"best", "forced"}


def test_weights_and_caches_are_bounded():
    assert network.WEIGHTS.stat().st_size < 4_000_000
    members = [
        member for module in (search, network, heuristic, odds) for member in vars(module).values()
    ]
    limits = [member.cache_info().maxsize for member in members if hasattr(member, "cache_info")]
    assert len(limits) == 6
    assert None not in limits


def test_the_weights_load_only_when_needed():
    code = (
        "from controller.commands import cli; from model.coach.advice import _network;"
        "cli.run(['--text', '--size', '4']); print(_network.cache_info().misses)"
    )
    outputs = [run([sys.executable, "-c", code], keys, cwd=ROOT).stdout for keys in ("a\n", "h\n")]
    assert [output.split()[-1] for output in outputs] == ["0", "1"]


@pytest.mark.parametrize(
    "data, fault", [(None, "missing"), (b"junk", "damaged"), (zlib.compress(b"1234"), "damaged")]
)
def test_without_its_weights_the_coach_says_so_and_goes_on(
    start, tmp_path, monkeypatch, data, fault
):
    path, load = tmp_path / "weights.bin", network.load
    if data:
        path.write_bytes(data)
    monkeypatch.setattr(network, "load", lambda: load(path))
    monkeypatch.setattr(advice, "_network", advice._network.__wrapped__)
    player = start(NEARLY_LOST)
    assert f"weights are {fault}" in player.press("h").status
    assert f"weights are {fault}" in player.press("p").status


@cache
def rule_tables(make=train_points._new_tables):
    return make()[:2]  # the slow part, and the same each time


@pytest.fixture
def quick_tables(monkeypatch):
    zeros = array("f", [0]) * network.WEIGHT_COUNT
    tables = lambda: train_points._Tables(*rule_tables(), zeros[:], zeros[:], zeros[:])  # noqa: E731
    monkeypatch.setattr(train_points, "_new_tables", tables)


def test_training_repeats_from_its_seed(quick_tables):
    first, again, other = (next(train_points.train(seed)) for seed in (1, 1, 2))
    assert first == again != other


def test_training_writes_what_it_learned(quick_tables, tmp_path, monkeypatch):
    monkeypatch.setattr(train_points, "pack", lambda weights: pack([64 * max(weights)]))
    train_points.main(["--games", "2", "--output", str(tmp_path / "new.bin")])
    assert array("h", zlib.decompress((tmp_path / "new.bin").read_bytes()))[0] > 0


def test_training_can_go_on_from_stored_weights(quick_tables, monkeypatch):
    monkeypatch.setattr(train_points, "_practise", lambda tables, restart: 0)
    _, weights = next(train_points.train(1, learned=[3, -1]))
    assert list(weights[:3]) == [192, -64, 0]


def test_training_refuses_to_go_on_from_a_damaged_file(tmp_path, capsys):
    (tmp_path / "old.bin").write_bytes(b"junk")
    with pytest.raises(SystemExit):
        train_points.main(["--resume", str(tmp_path / "old.bin")])
    assert capsys.readouterr().err.endswith("error: --resume: old.bin does not unpack\n")


def test_every_fourth_game_restarts_from_its_middle_until_one_is_short(monkeypatch):
    starts, lengths = [], iter([400, 400, 400, 400, 100, 99, 400])

    def play(tables, board):
        starts.append(board)
        return [(board + move, 0) for move in range(next(lengths))]

    monkeypatch.setattr(train_points, "_new_tables", lambda: train_points._Tables(*[()] * 5))
    monkeypatch.setattr(train_points, "_spawn", lambda board: 0)
    monkeypatch.setattr(train_points, "_play", play)
    monkeypatch.setattr(train_points, "_learn", lambda tables, trail: 0)
    list(islice(train_points.train(1), 5))
    assert starts == [0, 0, 0, 0, 200, 250, 0]


@pytest.mark.parametrize("fourth, as_deep", [(1024, True), (512, False)])
def test_quick_play_goes_deep_among_four_large_tiles(fourth, as_deep):
    board = Board([[8192, 4096, 2048, fourth], [16, 32, 64, 128], [2, 8, 4, 2], [0, 0, 0, 4]])
    assert (rank_moves(board) == rank_moves(board, deep=True)) is as_deep
