"""The layers: three rules, and a game that still plays. `layers.py` looks for the breaches."""

import re

import layercheck as layers
import pytest
from kit import ScriptedView, board_with, frame_with, match_with, play


def test_the_controller_holds_no_rule(tasks_written):
    judge(layers.in_the_controller(), tasks_written, needed=1)


def test_the_model_shows_nothing(tasks_written):
    judge(layers.in_the_model(), tasks_written, needed=1)


def test_no_view_changes_the_game(tasks_written):
    judge(layers.in_the_view(), tasks_written, needed=1)


test_the_game_still_plays = layers.test_the_game_still_plays


def judge(breaches, tasks_written, needed):
    __tracebackhide__ = True
    layers.fail_for(breaches)
    if sum(tasks_written.values()) < needed:
        missing = ", ".join(task for task, is_written in tasks_written.items() if not is_written)
        raise AssertionError(f"the layers earn nothing for a task that is not written: {missing}")


@pytest.fixture(scope="module")
def tasks_written(tmp_path_factory):
    """Tell, for each task, whether it does something or has code that fails as it runs."""
    page = tmp_path_factory.mktemp("spectator") / "game.html"
    return {
        "best": is_written("model/match.py", r"\.best\b|def best\b", best_rises, best_is_shown),
        "clear": is_written("model/match.py", r"def clear\b", clear_works, c_works),
        "spectator": is_written("view/spectator.py", r"write|open\(", lambda: page_is_made(page)),
    }


def is_written(file, sign_of_work, *trials):
    """Tell whether any trial succeeds, or one fails although the file has the task's code."""
    results = []
    errors = [layers.attempt(lambda trial=trial: results.append(trial())) for trial in trials]
    path = layers.project_folder() / file
    source = path.read_text(encoding="utf-8", errors="replace") if path.exists() else ""
    has_a_bug = any(error and not isinstance(error, NotImplementedError) for error in errors)
    return any(results) or (has_a_bug and bool(re.search(sign_of_work, source)))


def best_rises():
    from model.board import Direction

    match = match_with([8, 8, 0, 0])
    match.move(Direction.LEFT)
    best_during_the_game = match.best
    match.restart()
    return best_during_the_game or match.best


def best_is_shown():
    return any(getattr(frame, "best", 0) for frame in play(match_with([8, 8, 0, 0]), "left", "n"))


def clear_works():
    match = match_with([8, 2, 4, 0])
    match.clear()
    return match.board != board_with([8, 2, 4, 0]) or getattr(match, "clears_left", 3) == 2


def c_works():
    first, last = play(match_with([8, 2, 4, 0]), "c")
    return first.board != last.board


def page_is_made(page):
    from view.spectator import Spectator

    Spectator(ScriptedView(), page).show(frame_with())
    return page.read_bytes()


# The handout stops here.


@pytest.mark.parametrize("tasks", [2, 3])
@pytest.mark.parametrize("layer", ["controller", "model", "view"])
def test_each_rule_counts_again_for_each_further_task(tasks_written, layer, tasks):
    judge(layers.findings().breaches_in(layer), tasks_written, needed=tasks)
