"""The replay, and the review that it opens on."""

import pytest
from helpers import FIXTURES, THREE_TURNS, casual_game, column

from controller.app import replay
from model import Board
from model.coach import winning
from model.coach.winning import advise
from model.files.record import read_record
from model.play.history import History
from model.rules import Rules
from view.frame import Event
from view.pages.page import SEEK, Arrow, Cause, Item, Pointed

TRAP = [[2, 4, 8, 16], [32, 16, 128, 256], [4, 2, 8, 16], [0, 64, 32, 128]]  # left loses at once


@pytest.fixture
def by_survival(monkeypatch):
    monkeypatch.setattr(winning, "applies", lambda board, twos_only: False)


def reviewing(start, history=None):
    player = start()
    history = history or read_record(FIXTURES / "record-v1.txt")
    player.session.begin(history)
    player.press("v")
    player.wait()
    return player


def test_a_lost_game_opens_on_the_move_that_its_verdict_names(start):
    player = reviewing(start, casual_game(THREE_TURNS))
    assert player.frame.note.heading == "Move 295: turning point"
    assert player.press("end").note.heading == "It turned at move 295"
    assert player.press("o").status.startswith("Progress")


def test_a_drop_that_was_bad_luck_is_marked_and_says_so(start):
    player = reviewing(start, casual_game(THREE_TURNS))
    mark = next(mark for mark in player.frame.graph.marks if mark.cause is Cause.LUCK)
    fall = f"from {mark.before:.0%} to {mark.after:.0%}."
    assert player.press(Pointed(SEEK, mark.across)).note.text.startswith(
        f"Bad luck: the new tile cut the chance {fall}"
    )
    assert player.press("left").note.items[0].share == mark.before


def test_the_review_does_not_jump_away_from_where_the_player_has_gone(start):
    player = start()
    player.session.begin(casual_game(THREE_TURNS))
    player.press("v", "home")
    assert player.wait().graph.cursor == 0


def test_a_gamble_is_a_mistake_even_with_little_chance_left(start):
    player = reviewing(start, read_record(FIXTURES / "record-v1.txt"))
    assert player.frame.note.heading == "Lost little by little"
    headings = [player.press("m").note.heading for _ in range(2)]
    assert headings == ["Move 96: mistake", "Move 120: mistake"]
    slight = player.press(*["left"] * 4).note  # it gives up 1 point
    assert slight.heading == "Move 116: risky" and "loses at once 1 time in 10" in slight.text


def test_the_review_knows_when_no_4_can_come(start):
    gamble = Board([[2, 4, 16, 4], [8, 64, 8, 2], [4, 128, 4, 0], [16, 2, 8, 2]])
    history = History(Rules(twos_only=True), 1, gamble)
    history.play_letters("R")
    note = reviewing(start, history).press("end").note
    assert note.text.startswith("Survival fell from 100% to 0% ")
    assert note.text.endswith("To watch for: leaving the last gap where a new tile may not merge.")


def test_a_review_by_survival_opens_on_its_fatal_move_and_ends_on_its_verdict(start, by_survival):
    player = reviewing(start)
    assert player.frame.note.heading == "Move 120: blunder"
    verdict = player.press("end")
    assert (verdict.board.matrix, verdict.note.heading) == (
        player.session.board.matrix,
        "Lost at move 120",
    )
    count = "4 mistakes in 120 moves, including 1 blunder."
    assert verdict.note.text == f"{count} Habit to work on: three ways."
    assert verdict.instructions.startswith("Three ways counts the moves in your three main")


def test_m_walks_through_the_mistakes_and_round_again(start, by_survival):
    player = reviewing(start)
    assert [player.press("m").note.heading for _ in range(6)] == [
        "Lost at move 120",
        "Move 96: mistake",
        "Move 113: mistake",
        "Move 116: mistake",
        "Move 120: blunder",
        "Lost at move 120",
    ]


def test_a_mistake_shows_both_moves_and_the_reason(start, by_survival):
    player = reviewing(start)
    frame = player.press("end", "m", "m", "m", "m")
    assert frame.status == "Mistake 4 of 4: played right, but down was better"
    assert frame.board == player.session.history.board_at(119)
    assert frame.pointers.arrows == (Arrow("right", good=False), Arrow("down"))
    assert frame.note.text.startswith("Right loses at once 9 times in 10. The new tile fills")
    assert frame.note.items == (
        Item("right", "played 10%", False, 0.1),
        Item("down", "best 100%", True, 1),
    )


def test_a_safe_move_has_no_arrows_and_no_blame(start, by_survival):
    frame = reviewing(start).press("home")
    assert frame.note.heading in ("Move 1: fine", "Move 1: best")
    assert (frame.pointers.arrows, frame.note.items) == ((), ())
    assert frame.note.text.endswith(", which was safe.")


def test_the_graph_plots_survival_on_a_fixed_scale(start, by_survival):
    graph = reviewing(start).frame.graph
    assert graph.scale == ("0%", "50%", "100%")
    assert (len(graph.points), graph.points[0]) == (120, (0, 1))
    assert sorted((mark.across, mark.after) for mark in graph.marks) == [
        *((n / 120, 0.9) for n in (95, 112, 115)),
        (119 / 120, 0.1),
    ]


def test_a_long_game_s_graph_keeps_its_dips(start, by_survival, monkeypatch):
    monkeypatch.setattr(replay, "GRAPH_POINTS", 7)
    graph = reviewing(start).frame.graph
    assert len(graph.points) < 15 and {(95 / 120, 0.9), (119 / 120, 0.1)} < set(graph.points)


def test_keys_are_obeyed_while_the_coach_works(start):
    player = start(seed=1)
    player.wander(50)
    assert player.press("v").graph.label == "Analysing the game: 0%"
    assert player.press("m").status == "Still analysing"
    assert player.press("right").note.heading == "Move 2"
    player.game.answer(Event("q"))
    assert not player.game.running


def test_a_game_without_mistakes_says_so(start):
    player = start(seed=1)
    player.wander(5)
    player.press("v")
    assert player.wait().note[:2] == ("Not lost yet", "No mistakes in 5 moves.")
    assert player.press("m").status == "The coach found no mistake"


@pytest.mark.parametrize("moves, loud", [(5, []), (1000, ["Next mistake"])])
def test_next_mistake_stands_out_only_if_there_is_one(start, moves, loud):
    player = start(seed=1)
    player.wander(moves)
    player.press("v")
    assert [button.label for button in player.wait().common.buttons if button.strong] == loud


@pytest.mark.parametrize("key, cursor", [("right", 1), ("down", 10), ("left", 49), ("up", 40)])
def test_the_first_step_is_on_from_the_start_or_back_from_the_end(start, key, cursor):
    player = start(seed=1)
    player.wander(50)
    assert player.press("v", key).board == player.session.history.board_at(cursor)


def test_the_replay_steps_and_jumps_without_touching_the_game(start):
    player = start(seed=1)
    end = player.wander(50).board
    at = player.session.history.board_at
    player.press("v", "home")
    keys = ["left", "right", "right", "left", "down", "end", "right", "up", Pointed(SEEK, 0.5)]
    assert [player.press(key).board for key in keys] == [
        at(n) for n in (0, 1, 2, 1, 11, 50, 50, 40, 25)
    ]
    assert player.press("escape").board == end


def test_the_replay_plays_from_the_start_pauses_and_stops_at_the_end(start):
    player = start(seed=1)
    end = player.wander(50).board
    player.press("v", " ")
    assert player.wait(ticks=3).board == player.session.history.board_at(3)
    assert player.press(" ").status == "Paused"
    player.press("p")
    assert player.wait().board == end


def test_play_can_be_taken_up_at_a_mistake(start, by_survival):
    player = start(TRAP)
    player.press("left", "v")
    player.wait()
    assert player.press("c").board == Board(TRAP)


def test_a_game_from_another_program_is_taken_up_with_tiles_of_its_own(start):
    player, game = start(), read_record(FIXTURES / "games" / "made-up.vrs")
    app = player.game
    app.stack.open(replay.ReplayScreen(app.stack, game, len(game.moves), app.play.begin))
    assert player.press("down", "c").board.matrix == game.board_at(10).matrix
    player.wander(3)
    assert (player.session.history.moves_made, player.session.game.ranked) == (3, False)


def test_a_game_taken_up_is_new_and_unranked(start):
    player = start(seed=1)
    best = player.wander(20).scores.best
    player.press("v", "down", "c")
    assert player.wander(60).scores.best == best < player.frame.board.score
    assert column(player.press("r", "3"), "Moves") == ["70", "20"]


def test_a_turning_point_that_was_recovered_from_is_not_blamed(start):
    history = History(Rules(), 4, Board([[0] * 4, [0] * 4, [8, 4, 2, 0], [512, 128, 32, 4]]))
    history.play_letters("U")
    for _ in range(30):
        history.move(advise(history.board, twos_only=False)[0].move)
    assert reviewing(start, history.copy(5)).press("m").status.endswith("was better")
    assert reviewing(start, history).press("m").status.endswith("was better. You got away with it")


def test_an_unclear_move_has_no_arrows_and_is_not_counted(start):
    crowded = Board([[4, 0, 4, 2], [2, 16, 32, 8], [32, 64, 128, 8], [2048, 512, 256, 128]])
    history = History(Rules(), 1, crowded)
    history.play_letters("U")
    player = reviewing(start, history)
    assert player.frame.note.text.startswith("No mistakes")
    frame = player.press("home")
    assert (frame.note.heading, frame.pointers.arrows) == ("Move 1: unclear", ())
    assert frame.note.text.endswith(" may have been better.")
