"""The rules. Each is a function that reads the `Record`, and adds to the `Findings`.

A line is accused only once, so the rules that give the most useful advice come first.
"""

from .changes import (
    code_that_never_ran_leaves_the_match_alone,
    one_call_makes_a_whole_change,
    only_the_model_changes_the_game,
    the_controller_leaves_the_tiles_alone,
)
from .decisions import only_the_match_refuses, only_the_model_ends_the_game
from .facts import only_the_match_keeps_facts
from .imports import layers_import_only_what_they_may
from .keys import the_model_knows_no_keys, views_pass_keys_on
from .showing import (
    only_frames_are_drawn,
    only_views_choose_how_things_look,
    only_views_use_the_terminal,
    the_model_chooses_no_words,
)

RULES = [
    only_the_model_changes_the_game,
    code_that_never_ran_leaves_the_match_alone,
    the_controller_leaves_the_tiles_alone,
    one_call_makes_a_whole_change,
    only_the_match_refuses,
    only_the_match_keeps_facts,
    only_the_model_ends_the_game,
    only_views_use_the_terminal,
    only_frames_are_drawn,
    only_views_choose_how_things_look,
    the_model_chooses_no_words,
    the_model_knows_no_keys,
    views_pass_keys_on,
    layers_import_only_what_they_may,
]
