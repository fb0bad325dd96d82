"""The rankings, the Progress tab and the choice of player."""

import pytest
from helpers import NEARLY_WON, column, random_game

from model.play.history import History
from model.rules import Rules
from model.store import Listing
from view.pages.page import PICK, SIGN, Pointed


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


def labels(frame):
    return [button.label for button in frame.common.buttons]


@pytest.fixture
def many(start):
    """A player who is looking at 23 recent games, of which the latest has 23 moves."""
    player = start(rules=Rules(6))
    for moves in range(1, 24):
        player.press("n")
        player.wander(moves)
    player.press("r", "3")
    return player


def test_a_click_on_a_tab_shows_it(start):
    player = start()
    tabs = player.press("r").tabs
    for tab in tabs:
        assert [one.label for one in player.press(tab.key).tabs if one.strong] == [tab.label]
    assert [tab.label for tab in tabs] == ["Highest", "Cheapest", "Recent", "Progress"]
    assert player.press("right").status == "Highest scores: 4x4, target 2048"
    assert player.press("left").status == "Progress: 4x4, target 2048"


def test_only_the_buttons_that_can_do_something_are_shown(many):
    assert set(labels(many.frame)) == {"Continue", "Review", "Next page", "Other rules", "Back"}
    assert set(labels(many.press("1"))) == {"Continue", "Review", "Other rules", "Back"}
    assert labels(many.press("2")) == labels(many.press("p")) == ["Other rules", "Back"]


def test_pages_turn_and_the_last_leads_to_the_first(many):
    keys = ["page down", "page down", "page up", "page down", "page down", "page up"]
    assert [column(many.press(key), "#")[0] for key in keys] == ["11", "21", "11", "21", "1", "1"]


def test_a_row_clicked_on_a_later_page_is_the_game_that_continues(many):
    frame = many.press("page down", Pointed(PICK, 3))
    assert (frame.table.selected, column(frame, "Moves")[3]) == (3, "10")
    assert many.press("c").status == "Resumed your game after 10 moves"


def test_a_key_makes_the_database_do_no_more_work_for_more_games(start):
    def steps():
        counted = []
        connection.set_progress_handler(lambda: counted.append(1), 1)
        player.press("r", "3", "down", "2", "1", "o", "r")
        connection.set_progress_handler(None, 1)
        return len(counted)

    player, work = start(seed=1), []
    connection = player.session.store.database._connection
    for games in (15, 100):
        for _ in range(games):
            player.session.begin(random_game(8, seed=1))
        work.append(steps())
    assert 0 < work[1] < 1.05 * work[0]  # random ids make a step or two of difference


@pytest.mark.no_cover
def test_progress_counts_the_player_s_own_finished_games(start):
    rules, ends = Rules(target=128), []
    for seed, name in enumerate(["Ada", "Ada", "Bob", "Ada", "Ada"], 7):
        player = start(rules=rules)
        player.press("enter", *name, "enter")
        player.session.begin(History(rules, seed))
        ends += [player.wander(1000, seed).board] if name == "Ada" else []
        player.wander(1000)
    player.press("n")
    frame = player.wander(10) and player.press("r", "p")
    assert [(end.max_tile, end.score) for end in ends] == [
        (64, 568),
        (128, 1308),
        (128, 1468),
        (32, 468),
    ]
    assert frame.note.heading == "Ada: 2 wins in 4 games (50%)"
    assert frame.table.rows == (
        ("128", "2", "50%"),
        ("64", "3", "75%"),
        ("32", "4", "100%"),
        ("16", "4", "100%"),
        ("8", "4", "100%"),
    )
    assert frame.graph.scale == ("0", "800", "1,600")
    assert frame.graph.points == tuple((n / 3, end.score / 1600) for n, end in enumerate(ends))


def test_progress_has_no_plot_until_there_are_two_games(start):
    player = start(seed=1)
    assert player.press("r", "p").table.footnote == "No finished games yet."
    player.press("escape")
    player.wander(1000)
    frame = player.press("r", "p")
    assert (frame.graph, frame.note.heading) == (None, "0 wins in 1 game (0%)")


def test_a_first_name_signs_the_game_and_is_remembered(start):
    player = start()
    player.wander(20)
    name = "Nq 李'); --\N{ZERO WIDTH NON-JOINER}e\N{COMBINING ACUTE ACCENT}"
    frame = player.press("enter", *name, "\x1b", "left", "x", "backspace")
    assert (frame.note.field, frame.table) == (name[:-2] + "é", None)
    assert frame.note.text == "Your name goes on this game. For someone else, choose New player."
    assert (
        column(player.press("enter", "r"), "Name")
        == [name[:-2] + "é"]
        == [start().frame.common.name]
    )
    assert player.press(SIGN, *"a" * 30).note.field == "a" * 20
    assert player.press("escape").common.name == name[:-2] + "é"


@pytest.mark.parametrize("key, names", [("enter", {"Ada"}), ("ctrl+n", {"(no name)"})])
@pytest.mark.no_cover
def test_adding_a_name_claims_every_unnamed_game_unless_it_is_a_new_player(start, key, names):
    player = start(seed=2)
    player.wander(1000, 2)
    player.press("n")
    best = player.wander(1000).scores.best
    frame = player.press(SIGN, *"Ada")
    assert frame.note.text.startswith("Your name goes on all 2 games that have none.")
    assert labels(frame) == ["OK", "New player", "Cancel"]
    assert player.press(key).scores.best == (best if key == "enter" else 0)
    assert set(column(player.press("r"), "Name")) == names


def test_the_nickname_field_is_visible_from_the_menu(start):
    frame = start().press("escape", SIGN)
    assert frame.typing
    assert not frame.choices


@pytest.fixture
def bob(start):
    """Bob is playing, with 5 moves made. Ada has left a game of 20."""
    player = start()
    for name, moves in (("Ada", 20), ("Bob", 5)):
        player.press("enter", *name, "enter")
        player.wander(moves)
    return player


@pytest.mark.parametrize("keys", [[*"Ada"], [*" aDA "], ["up"], ["down"], [Pointed(PICK, 0)]])
def test_a_player_is_chosen_by_typing_by_the_arrows_or_by_a_click(bob, keys):
    frame = bob.press("enter", *keys)
    assert (frame.table.rows, frame.table.selected) == ((("Ada", "1"), ("Bob", "1")), 0)
    assert labels(frame) == ["OK", "Cancel"]
    frame = bob.press("enter")
    assert (frame.common.name, frame.status) == (
        "Ada",
        "Playing as Ada. Resumed your game after 20 moves",
    )


def test_a_new_name_is_a_new_player_with_a_new_game(bob):
    frame = bob.press("enter", *"Cy")
    assert (frame.note.text, frame.table.selected) == ("A new player. Bob keeps this game.", -1)
    frame = bob.press("enter")
    assert (frame.status, frame.board.score, frame.scores.best) == ("Playing as Cy", 0, 0)


def test_an_empty_field_plays_with_no_name(bob):
    frame = bob.press("enter", "ctrl+u", "enter")
    assert (frame.status, frame.common.name, frame.board.score) == ("Playing with no name", "", 0)


def test_the_eleventh_player_is_on_a_second_page(start):
    player = start()
    for name in "ABCDEFGHIJKL":
        player.press("enter", name, "enter")
        player.wander(1)
    assert column(player.press("enter"), "Player") == ["K", "L"]
    assert player.press(Pointed(PICK, 0), "enter").common.name == "K"


@pytest.mark.parametrize("key, stays", [("p", False), ("x", False), ("r", True), ("escape", True)])
def test_a_change_of_player_closes_the_screens_that_were_about_the_last_game(bob, key, stays):
    bob.press(key)
    opened = bob.game.stack.top
    bob.press(SIGN, *"Ada", "enter")
    assert bob.game.stack.top is (opened if stays else bob.game.play)


def test_coming_back_to_a_damaged_game_says_so(bob, home):
    (home / "spare.sqlite3").unlink()
    bob.session.store.database.read("UPDATE games SET seed = 'x' WHERE nickname = 'Ada'")
    status = bob.press("enter", *"Ada", "enter").status
    assert status.startswith("Playing as Ada. New game, because the saved game is damaged")


def test_continuing_another_player_s_game_says_that_it_is_a_copy(bob):
    assert bob.press("r", "c").status == "This is an unranked copy of Ada's game"
    assert (bob.frame.common.name, bob.session.history.moves_made) == ("Bob", 20)


@pytest.mark.parametrize("keys", [["f2", *"Rob"], [*"Rob", "ctrl+r"]])
def test_renaming_keeps_the_game_and_changes_the_rankings(bob, keys):
    board = bob.frame.board
    frame = bob.press("enter", *keys, "enter")
    assert (frame.status, frame.board) == ("Renamed to Rob", board)
    assert column(bob.press("r", "3"), "Name") == ["Rob", "Ada"]


def test_renaming_to_another_player_s_name_is_refused(bob):
    frame = bob.press("enter", "f2", *"Ada", "enter")
    assert frame.status == "Not renamed: Ada is another player. Type another, or press Esc"
    assert (frame.common.name, frame.typing) == ("Bob", True)


def test_the_review_of_another_player_s_game_names_them(start):
    player = start(seed=1)
    player.wander(20)
    player.press("enter", *"Ada", "enter", "enter", *"Cy", "enter")
    assert player.press("r", "v").subtitle == "Played by Ada"
