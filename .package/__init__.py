"""The game 2048, as an installed package.

    from turtle2048 import Board, Direction, Status, rank_moves

The game's own modules are called `model` and `utils`, and so are many people's. This file
imports ours, and then gives those names back if the program has files of its own by them.
"""

import sys
from importlib.machinery import PathFinder
from pathlib import Path
from types import ModuleType

__all__ = ["Board", "Direction", "Status", "rank_moves"]

_FOLDER = Path(__file__).resolve().parent


def _means_another(name: str) -> bool:
    """Tell whether the program has a module of its own by this name, imported yet or not."""
    if name not in sys.modules:
        return PathFinder.find_spec(name) is not None
    file = getattr(sys.modules[name], "__file__", None)
    return file is None or not Path(file).resolve().is_relative_to(_FOLDER)


def _forget(names: list[str]) -> dict[str, ModuleType]:
    """Take some modules, with those inside them, out of Python's list of imported modules."""
    found = [name for name in sys.modules if name.partition(".")[0] in names]
    return {name: sys.modules.pop(name) for name in found}


_taken = [name for name in ("model", "utils") if _means_another(name)]
_theirs = _forget(_taken)
sys.path.insert(0, str(_FOLDER))
try:
    from model import Board, Direction, Status
    from model.coach import rank_moves
finally:
    sys.path.remove(str(_FOLDER))
    _forget(_taken)
    sys.modules.update(_theirs)
