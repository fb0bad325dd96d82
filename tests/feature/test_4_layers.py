"""The layers: three rules, each counted once for every task that works.

A task works if the first test in its file passes. `layers.py` looks for the breaches.
"""

import breaches as layers
import pytest
import test_1_best as best
import test_2_clear as clear
import test_3_spectator as spectator

TASKS = {
    "best": lambda _: best.test_the_frame_carries_the_best_score_past_a_new_game(),
    "clear": lambda _: clear.test_c_takes_away_a_tile_and_says_how_many_clears_are_left(),
    "spectator": spectator.test_a_game_can_be_played_through_a_spectator,
}

pytestmark = pytest.mark.parametrize("task", TASKS)


def judge(breaches, task, folder):
    __tracebackhide__ = True
    if breaches:
        raise AssertionError(" ".join(breaches[:2]))
    if not layers.succeeds(TASKS[task], folder):
        raise AssertionError(f"the task {task} does not work yet, so its layers earn nothing")


def test_the_controller_holds_no_rule(task, tmp_path):
    judge(layers.in_the_controller(), task, tmp_path)


def test_the_model_shows_nothing(task, tmp_path):
    judge(layers.in_the_model(), task, tmp_path)


def test_no_view_changes_the_game(task, tmp_path):
    judge(layers.in_the_view(), task, tmp_path)
