"""The teacher's answer key. It calls our own `utils.py`, so it knows the answer to any call."""

from random import Random
from typing import Any

import utils
from model.classroom import Arguments
from model.classroom.answer_key import AnswerKey, Failing, complexity, size_of
from model.classroom.cases import fresh_calls, smaller_calls


class FullKey(AnswerKey):
    """The recorded cases, followed by fresh random ones that are in no handout.

    The seed decides the fresh cases. Raises `ValueError` if the game's own rules are wrong.
    """

    def __init__(self, seed: int, sizes: range | None = None) -> None:
        super().__init__(sizes)
        for stage, calls in fresh_calls(Random(f"check:{seed}"), self.sizes).items():
            try:
                answers = {c: getattr(utils, stage)(*c) for c in [*self.cases[stage], *calls]}
            except Exception as error:
                raise ValueError(f"{stage}() raised {type(error).__name__}") from error
            if not self.cases[stage].items() <= answers.items():
                raise ValueError(f"{stage}() gives a wrong answer")
            self.cases[stage] = answers

    def right_answer(self, stage: str, arguments: Arguments) -> Any:
        """Return the right answer, and work it out if the call is not one of the cases."""
        return super().right_answer(stage, arguments) or getattr(utils, stage)(*arguments)

    def shrink(self, call: Arguments, failing: Failing, sizes: range) -> Arguments:
        """Simplify a failing call one step at a time, for as long as it still fails."""
        while True:
            calls = [new for new in set(smaller_calls(call)) if complexity(new) < complexity(call)]
            still = failing(sorted((new for new in calls if size_of(new) in sizes), key=complexity))
            if not still:
                return call
            call = still[0]
