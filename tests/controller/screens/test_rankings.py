"""The rankings and the nickname."""

from helpers import NEARLY_WON, column

from model.rules import Rules
from model.store import Listing
from view.page import PICK, SIGN, Pointed


def test_the_rankings_hold_the_ten_highest_and_the_ten_cheapest(start):
    rules, scores, wins = Rules(target=16), [], []
    for seed in range(1, 13):
        player = start(rules=rules, seed=seed)
        scores.append(player.wander(45, seed).board.score)
        history = player.session.history
        wins.append(history.board_at(history.won_at).score)
    assert column(player.press("r"), "Score") == [str(n) for n in sorted(scores)[:1:-1]]
    assert column(player.press("right"), "Score") == [str(n) for n in sorted(wins)[:10]]
    assert column(player.press("right", *["down"] * 20), "Score") == [str(n) for n in scores[1::-1]]
    assert player.press("c").board.score == scores[0]


def test_help_taken_is_marked_and_a_set_up_board_is_not_ranked(start):
    for moves, keys in ((40, ""), (30, "u"), (20, "h"), (10, "uh")):
        player = start(seed=1)
        player.wander(moves)
        player.press(*keys)
    frame = start(NEARLY_WON).press("left", "r")
    assert column(frame, "") == ["", "U", "H", "UH"]
    assert player.session.store.entries(Listing.CHEAPEST, Rules()) == []


def test_rankings_go_through_the_rules_played_and_replay_a_row(start):
    start(rules=Rules(5, twos_only=True)).wander(20)
    player = start()
    assert player.press("r", "v", "c").status == "There is no game in this table"
    assert player.press("o").subtitle == "5x5, target 2048, twos only"
    assert player.press(Pointed(PICK, 0), "v").status == "Replay of 20 moves."
    assert player.press("escape", "8").table.rows == ()


def test_a_nickname_signs_the_game_once_and_is_remembered(start):
    player = start()
    player.wander(20)
    name = "Nq 李'); --\N{ZERO WIDTH NON-JOINER}e\N{COMBINING ACUTE ACCENT}"
    assert (
        player.press("enter", *name, "\x1b", "left", "x", "backspace").note.field == name[:-2] + "é"
    )
    assert column(player.press("enter", "r"), "Name") == [name[:-2] + "é"] == [start().frame.name]
    assert player.press(SIGN, "ctrl+u", *"a" * 30).note.field == "a" * 20
    assert "A new player" in player.frame.note.text
    assert player.press("escape").name == name[:-2] + "é"


def test_the_nickname_field_is_visible_from_the_menu(start):
    frame = start().press("escape", SIGN)
    assert frame.typing
    assert not frame.choices
