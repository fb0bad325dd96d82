"""The play screen, through `Game`."""

import pytest
from helpers import NEARLY_LOST, NEARLY_WON

from controller.app.play import BANNER_MOVES
from model import Board
from model.coach import rank_moves
from model.play.history import History
from model.rules import Rules
from model.store import Listing

WON, LOST = "You have won the game!", "You have lost the game!"
SCREENS = [[], ["escape"], ["r"], ["?"], ["v"], ["x"], ["p"], ["r", "v"], ["escape", "f1"]]


def test_letters_in_either_case_move_like_the_arrows(start):
    ways = (["left", "up", "right", "down"], "awds", "AWDS")
    assert len({start(seed=3).press(*keys).board for keys in ways}) == 1


def test_every_key_changes_the_status_line(start):
    player = start([[2, 0, 0, 0], *[[0] * 4] * 3])
    lines = [player.press(key).status_line for key in ["left", "left", "u", "y", "x", "v", "§"]]
    assert lines[:4] == [
        "Cannot move left",
        "Cannot move left (x2)",
        "Nothing to undo",
        "Nothing to redo",
    ]
    assert lines[-1] == "'§' is not a valid key. Press ? for help"
    assert len(set(lines)) == len(lines)


def test_undo_does_not_roll_the_tile_again(start):
    player = start(seed=3)
    before, after = player.frame.board, player.press("left").board
    assert player.press("ctrl+z").board == before
    assert player.press("left").board == after == player.press("u", "ctrl+y").board


def test_a_win_shows_a_banner_and_play_goes_on(start):
    player = start(NEARLY_WON)
    frame = player.press("left")
    assert (frame.status, frame.banner.heading, frame.timing.motion.points) == (
        WON,
        "You win!",
        2048,
    )
    assert player.press("u").banner is None
    assert player.press("y").status == WON
    assert player.press("right").status == "Moved right"
    assert player.frame.banner
    assert player.wander(BANNER_MOVES).banner is None


def test_only_a_first_win_is_called_that_and_each_win_offers_the_review(start):
    player, cards = start(rules=Rules(target=8), seed=1), []
    for _ in range(2):
        while not player.wander(1, player.session.history.moves_made).banner:
            pass
        cards.append(player.frame.banner)
        assert cards[-1].facts[1][:2] == ("Moves", str(player.frame.scores.moves))
        player.press("n")
    assert [card.badge for card in cards] == ["First win by these rules!", "Keep going for more."]
    assert [button.label for button in cards[0].buttons] == ["Review"]


def test_the_panel_leads_to_the_lessons_until_the_first_move(start):
    player = start(seed=1)
    assert "lessons" in player.frame.note.text
    assert player.press(player.frame.common.buttons[0].key).title == "How to win"
    assert player.press("escape", "left").note is None


def test_a_loss_shows_the_score_and_can_be_undone_in_a_later_run(start):
    player = start(NEARLY_LOST)
    frame = player.press("left")
    assert (frame.status, frame.banner.text) == (LOST, "Final score: 0. Largest tile: 256.")
    buttons = frame.banner.buttons + frame.common.buttons
    assert [button.label for button in buttons if button.strong] == ["Review"]
    assert [button.label for button in buttons].count("New game") == 1
    assert LOST not in (frame.banner.heading, frame.subtitle)
    assert [player.press(key).status for key in "aph"] == [
        f"Cannot move left. {LOST}",
        LOST,
        "No moves are left. U takes one back",
    ]
    later = start()
    assert later.frame.status.startswith("New game")
    assert later.press("u").board == frame.board
    assert later.press("u").banner is None


def test_a_winning_move_that_fills_the_board_is_a_win(start):
    frame = start([*NEARLY_LOST[:3], [1024, 1024, 32, 64]]).press("left")
    assert frame.board.stuck
    assert frame.status == f"No moves are left. {WON}"


@pytest.mark.no_cover
def test_the_end_card_gives_the_place_and_praises_only_a_new_best(start):
    cards = [start(seed=seed).wander(1000, seed).banner for seed in (1, 3, 2)]
    scores = [int(card.text.split()[2].strip(".").replace(",", "")) for card in cards]
    assert scores[2] < scores[0] < scores[1]
    assert [(card.facts[1].detail, card.badge) for card in cards] == [
        ("#1", "New best"),
        ("#1", "New best"),
        ("#3", ""),
    ]
    assert cards[1].text.endswith(" Number 1 in the rankings. New best!")


def test_the_board_has_four_buttons_and_a_move_count(start):
    frame = start(seed=1).wander(7)
    assert [button.label for button in frame.common.buttons] == ["Undo", "Hint", "New game", "Menu"]
    assert frame.scores.moves == 7


def test_autoplay_warns_of_the_ranking_and_undo_says_when_it_is_back(start):
    player = start(seed=1)
    player.wander(5)
    assert player.press("p").status.endswith("unranked until U takes these moves back.")
    player.wait(ticks=2)
    statuses = [player.press(key).status.partition(". ")[2] for key in "puuu"]
    assert statuses == ["", "", "Ranked again, and marked as helped", ""]


def test_ctrl_shift_z_redoes(start):
    assert start(seed=3).press("left", "ctrl+z", "ctrl+shift+z").status == "Redid left"


@pytest.mark.parametrize(
    "rows, news", [([[2048, 0, 0, 0]] * 4, WON), (NEARLY_WON, "New game: 4x4, target 2048.")]
)
def test_a_set_up_board_says_in_whole_sentences_where_the_last_game_went(start, rows, news):
    player = start()
    player.wander(5)
    status = player.game.play.begin(History(Rules(), 1, Board(rows)), False)
    assert status == f"{news} Your unfinished game is kept under R, in Recent games"


def test_a_game_with_no_move_is_not_said_to_be_in_recent_games(start):
    assert start().game.play.begin(History(Rules(), 1), True) == "New game: 4x4, target 2048"


@pytest.mark.parametrize("keys", SCREENS)
@pytest.mark.no_cover
def test_n_restarts_from_any_screen_and_u_brings_the_game_back(start, keys):
    player = start(seed=1)
    old = player.wander(30).board
    new = player.press(*keys, "N").board
    assert (len(new.empty_cells()), new.score) == (14, 0)
    assert player.press("n", "u").board == old
    assert not player.session.game.undone
    assert player.press(*"u" * 30).board == Rules().opening(1)


@pytest.mark.parametrize("keys", SCREENS)
def test_on_any_screen_q_quits_and_every_button_has_a_key_of_its_own(start, keys):
    player = start(seed=1)
    player.wander(5)
    frame = player.press(*keys)
    buttons = [
        *frame.common.buttons,
        *(button for choice in frame.choices for button in choice.buttons),
    ]
    table = [key for action in player.game.stack.top.key_table() for key in action.keys]
    assert len({button.key for button in buttons}) == len(buttons)
    assert {button.key for button in buttons} <= set(table)
    assert player.press("Q").status == "Goodbye"


@pytest.mark.parametrize("moves, comes_back", [(10, True), (11, False)])
def test_undo_reaches_the_old_game_only_from_a_young_one(start, moves, comes_back):
    player = start(seed=1)
    old = player.wander(30).board
    player.press("n")
    player.wander(moves)
    assert (player.press(*"u" * (moves + 1)).board == old) == comes_back


def test_best_is_live_never_falls_and_is_kept(start):
    player = start(rules=Rules(target=16), seed=1)
    frame = player.wander(40)
    assert frame.scores.best == frame.board.score > 0
    assert player.press(*"u" * 20).scores.best == player.press("n").scores.best == frame.scores.best
    assert start(rules=Rules(target=16)).frame.scores.best == frame.scores.best
    assert (start().frame.scores.best, start(rules=Rules(5)).frame.scores.best) == (
        frame.scores.best,
        0,
    )


def test_each_set_of_rules_keeps_its_own_game(start):
    all_rules = [Rules(4), Rules(5), Rules(4, 4096), Rules(4, twos_only=True)]
    boards = [start(rules=rules).wander(9).board for rules in all_rules]
    assert [start(rules=rules).frame.board for rules in all_rules] == boards


def test_autoplay_freezes_the_ranking_and_a_move_key_takes_over(start):
    player = start(seed=1)
    score = player.wander(20).board.score
    player.press("p")
    assert player.wait(ticks=50).board.score > score
    player.press(player.session.board.legal_moves()[0].value)
    assert (player.game.stack.top, player.session.history.moves_made) == (player.game.play, 71)
    player.press("u", "h")
    later = start()
    assert later.wander(10).scores.best == score
    (entry,) = later.session.store.entries(Listing.HIGHEST, Rules())
    assert (entry.result.score, entry.result.moves, entry.undone, entry.hinted) == (
        score,
        20,
        False,
        False,
    )


def test_autoplay_knows_when_no_4_can_come(start):
    player = start(rules=Rules(twos_only=True), seed=1)
    player.press("p")
    player.wait(ticks=80)
    turns = list(player.session.history.turns())
    assert all(move is rank_moves(board, twos_only=True)[0][0] for board, move in turns)
    assert any(move is not rank_moves(board)[0][0] for board, move in turns)


def test_the_points_shown_for_a_move_are_that_move_s_own(start):
    player = start([[8, 8, 16, 0], [0] * 4, [0] * 4, [0] * 4])
    assert [player.press("left").timing.motion.points for _ in range(2)] == [16, 32]


def test_autoplay_has_speeds_and_stops(start):
    player = start([[16, 256, 16, 256], [512, 64, 512, 64], [16, 256, 16, 256], [0, 64, 512, 64]])
    player.press("p", *"+" * 9)
    assert player.game.stack.top.pace == 0
    player.press(*"-" * 9, "§")
    assert player.game.stack.top.pace == 1
    assert player.press("p").status == "Autoplay is off"
    player.press("p", *"+" * 9)
    assert player.wait().status == LOST
