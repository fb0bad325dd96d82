"""Make a worker's random numbers the same on every run, so that a mark is too."""

import os
import random
import time
from typing import Any

_seeds = random.Random()
_usual_seed = random.Random.seed


def seed_everything(seed: float) -> None:
    """Seed `random`, and also each generator that would be seeded by the system or the clock.

    That covers `random.Random()`, `random.seed()`, `secrets` and NumPy's generators.
    """
    _usual_seed(_seeds, f"generators:{seed}")
    random.Random.seed = _seed  # type: ignore[method-assign]
    random.seed = random._inst.seed
    os.urandom = random._urandom = _seeds.randbytes  # type: ignore[attr-defined]
    random.seed(seed)


def _seed(self: random.Random, a: Any = None, version: int = 2) -> None:
    """Take the place of `Random.seed`, with the same parameters."""
    is_the_time = isinstance(a, int | float) and time.time() - 5 < a <= time.time()
    if a is None or is_the_time:
        a = _seeds.getrandbits(64)
    _usual_seed(self, a, version)
