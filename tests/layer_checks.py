"""Run the check of the layers in this process, on the core with some edits made."""

from pathlib import Path

from feature_solutions import project
from made_up_class import write_files

from controller.classroom.layercheck.check import check

LAYERS = ["controller", "model", "view"]


def checked(*edits):
    """Return the check's `Findings`."""
    return check(Path(write_files("ada", project(*edits))).absolute())


def losses(found):
    """Return every sentence that costs a student points."""
    return [*found.faults, *(sentence for layer in LAYERS for sentence in found.against(layer))]
