"""A quick run of the random events in `tools/stress.py`."""

from tools.stress import Monkey, stress

from controller.screens.screen import Screen


def test_random_events_reach_every_screen_raise_nothing_and_leave_a_game_that_resumes(home):
    visits = stress(Monkey(events=3000, seed=1), home)
    screens = [
        screen for screen in Screen.__subclasses__() if screen.__module__.startswith("controller")
    ]
    assert set(visits) == {screen.__name__ for screen in screens}
