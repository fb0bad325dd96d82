"""The rules: they name each planted breach, and accuse no right design."""

import re

import pytest
from feature_solutions import (
    BREACHES,
    PLAIN,
    RENDERER,
    RIGHT,
    SHOW_BEST,
    START,
    after,
    before,
)
from layer_checks import LAYERS, checked, losses


@pytest.mark.parametrize(
    "name, remark",
    [("observers", r"calls best_changed\(\) in view"), ("memories", "repeats a rule of the match")],
)
def test_what_only_looks_like_a_breach_is_a_remark(name, remark):
    found = checked(*RIGHT[name])
    assert losses(found) == []
    assert re.search(remark, " ".join(found.remarks))


@pytest.mark.parametrize("turn", range(5))
def test_each_breach_is_named_in_its_layer(turn):
    """To save time, a run has two breaches in each layer."""
    planted = [list(layer.values())[2 * turn : 2 * turn + 2] for layer in BREACHES]
    found = checked(*PLAIN, *(edit for pair in planted for edits, _, _ in pair for edit in edits))
    for layer, pair in zip(LAYERS, planted):
        for _, _, sentence in pair:
            assert re.search(sentence, " ".join(found.against(layer)))


def test_a_view_may_read_a_match_that_it_is_given_and_the_teacher_is_told():
    found = checked(
        *PLAIN,
        before("main.py", START, "renderer.match = match"),
        after(RENDERER, SHOW_BEST, "self.write(0, 275, self.match.clears_left, 12)"),
    )
    assert losses(found) == []
    assert re.fullmatch(r"view/renderer.py, line \d+, reads the match, .*", *found.remarks)


def test_a_tile_function_is_followed_if_it_changes_a_global():
    found = checked(
        (
            "utils.py",
            "        total += points\n",
            "        total += points\n        keep(points)\n",
        ),
        ("utils.py", "", "best = 0\ndef keep(n):\n    global best\n    best = max(best, n)\n"),
        after(RENDERER, "self.pen.clear()", "import utils", "self.pen.write(utils.best)"),
    )
    assert "keeps `best` where every match shares it" in " ".join(found.against("model"))
