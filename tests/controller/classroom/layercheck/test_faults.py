"""A game that no longer plays: its cap, and the layers that could not be checked."""

import re

import pytest
from feature_solutions import GAME, MATCH, RENDERER, after, in_answer, project
from layer_checks import LAYERS, checked, losses

from controller.classroom import layercheck
from controller.classroom.layercheck import check, limits

ENDS_SOON = (MATCH, "self.moves_made += 1", "raise SystemExit")
WHOLE_MAIN = project()["main.py"]


def in_show(*lines):
    return after(RENDERER, "self.pen.clear()", *lines)


def caps(monkeypatch, findings):
    """Run the test that sets the cap. Return the caps that it records, and what it raises."""
    recorded = []
    monkeypatch.setattr(check, "findings", findings)
    with pytest.raises((AssertionError, TimeoutError)) as raised:
        layercheck.test_the_game_still_plays(lambda *pair: recorded.append(pair))
    return [value for name, value in recorded if name == "cap_if_failed"], str(raised.value)


@pytest.mark.parametrize(
    "edit, why",
    [
        (in_show("frame.clears"), "crashes before its first key: AttributeError: 'Frame'"),
        (in_show("frame.board.best"), "crashes before its first key: AttributeError: 'Board'"),
        (in_show("time.sleep('1')"), "crashes before its first key: TypeError"),
        (in_show("self.draw_box(0, 0)"), "crashes before its first key: TypeError"),
        (in_show("self.pen.write(2, font=('Arial', 9.5))"), 'expected integer but got "9.5"'),
        (in_show("self.pen.write(2, font=('Arial', 9, 'fat'))"), 'unknown font style "fat"'),
        (in_show("self.screen.onkeypress(print, 'Esc')"), 'bad event type or keysym "Esc"'),
        (("main.py", WHOLE_MAIN, ""), "The game ends before its first key."),
        (("main.py", "def main()", "def main("), "SyntaxError"),
    ],
)
def test_with_no_first_frame_the_cap_is_70_and_the_view_earns_nothing(monkeypatch, edit, why):
    found = checked(edit, ENDS_SOON)
    recorded, message = caps(monkeypatch, lambda: found)
    assert (recorded, why in message) == ([70], True)
    assert [layer for layer in LAYERS if found.against(layer)] == ["view"]


def test_a_later_crash_leaves_the_cap_at_90(monkeypatch):
    found = checked((MATCH, "self.moves_made += 1", "self.moves += 1"))
    recorded, message = caps(monkeypatch, lambda: found)
    assert recorded == [70, 90]
    assert re.match(r"The game crashes on the key Left: Attr.*\(model/match.py, line", message)
    assert losses(found) == found.faults


def test_the_lower_cap_is_recorded_before_the_game_can_hang(monkeypatch):
    def hang():
        raise TimeoutError

    assert caps(monkeypatch, hang)[0] == [70]


@pytest.mark.parametrize(
    "test",
    [
        layercheck.test_the_controller_holds_no_rule,
        layercheck.test_the_model_shows_nothing,
        layercheck.test_no_view_changes_the_game,
    ],
)
def test_no_layer_earns_anything_if_the_game_never_ran(monkeypatch, test):
    monkeypatch.setattr(check, "findings", lambda: checked((GAME, "def quit(self)", "def quit(")))
    with pytest.raises(AssertionError, match=r"could not be checked.*SyntaxError.*game\.py, line"):
        test()


def test_a_layer_earns_nothing_if_a_key_imports_a_file_of_it_that_cannot_be_read():
    uses_it = in_answer('if event.key == "9":', "    import model.extra")
    found = checked(uses_it, ("model/extra.py", "", "print('hidden'"), ENDS_SOON)
    assert found.unchecked == {"model": "model/extra.py has a syntax error."}


def test_each_old_key_that_no_longer_works_is_named():
    found = checked(
        (RENDERER, '"Up", "Down"', '"Up"'),
        (GAME, 'event.key == "n"', 'event.key == "N"'),
        (GAME, 'event.key == "q" or event == CLOSE', "False"),
    )
    assert found.faults == [
        "The Down arrow no longer moves the tiles that way: see view/renderer.py.",
        "N no longer starts a new game: see controller/game.py.",
        "Q no longer quits: see controller/game.py.",
        "Closing the window no longer ends the game: see controller/game.py.",
    ]


@pytest.mark.parametrize(
    "body, limit, most",
    [
        ("frame.board.status", "MOST_LINES", 5000),
        ("self.events.append(2)", "MOST_CHANGES", 500),
        ("self.pen.circle(9)", "MOST_TURTLE_CALLS", 20_000),
    ],
)
def test_an_endless_loop_is_stopped_by_counting_its_work(monkeypatch, body, limit, most):
    for name in ("MOST_LINES", "MOST_CHANGES", "MOST_TURTLE_CALLS"):
        monkeypatch.setattr(limits, name, most if name == limit else 10**9)
    found = checked(in_show("while frame.board.score >= 0:", f"    {body}"), ENDS_SOON)
    assert re.fullmatch(r".*, seems to be in an endless loop before its first key.", *found.faults)


def test_an_action_that_marking_refuses_is_a_remark():
    found = checked(in_show("raise PermissionError('starting a program is not allowed')"))
    assert losses(found) == []
    assert re.search("starting a program is not allowed.* does not cap the mark", *found.remarks)
