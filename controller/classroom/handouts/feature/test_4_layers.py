"""The layers: three rules, and a game that still plays. These tests know nothing of the tasks."""

from layercheck import (
    test_no_view_changes_the_game,
    test_the_controller_holds_no_rule,
    test_the_game_still_plays,
    test_the_model_shows_nothing,
)

# The handout stops here.
