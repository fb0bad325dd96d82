"""Make chance the same in each run, even for code that asks for a fresh seed."""

import os
import random
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

from .replacing import replaced


@contextmanager
def same_chances() -> Iterator[None]:
    """Seed `random`, each new `Random()`, and the system's bytes that `secrets` and `uuid` use."""
    system = random.Random(0)
    real_seed, real_module_seed = random.Random.seed, random.seed

    def seed(generator: random.Random, a: Any = None, version: int = 2) -> None:
        real_seed(generator, system.random() if a is None else a, version)

    def module_seed(a: Any = None, version: int = 2) -> None:
        real_module_seed(system.random() if a is None else a, version)

    with ExitStack() as undo:
        undo.callback(random.setstate, random.getstate())
        random.seed(0)
        undo.enter_context(replaced(random.Random, {"seed": seed}))
        undo.enter_context(replaced(random, {"seed": module_seed, "_urandom": system.randbytes}))
        undo.enter_context(replaced(os, {"urandom": system.randbytes}))
        yield
