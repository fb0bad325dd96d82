"""Mark the first assignment: the four functions of `utils.py`."""

import os
from contextlib import closing
from threading import Event

from controller.classroom.handouts import rules_handout
from controller.classroom.marker import Marker, Work
from controller.errors import UsageError
from controller.exercise.candidate import Candidate
from controller.workers import ROOT
from model.classroom import marks
from model.classroom.full_key import FullKey
from model.classroom.result import StudentResult
from model.classroom.work import RULES, Submission
from model.exercise import STAGES
from model.exercise.answer_key import AnswerKey
from view.classroom.rules import rules_feedback
from view.exercise.stages import Explanation, with_refusals


class RulesAssignment(Marker):
    """The rules assignment. The seed decides the fresh cases, which every student is tested on."""

    wanted = RULES
    columns = ("folder", *STAGES, "passed", "first_failure", "id", "student", "late", "mark")
    goal = "pass every stage"

    def __init__(self, seed: int = 1, sizes: range | None = None) -> None:
        super().__init__()
        self._our_fault = ""
        try:
            self._key: AnswerKey = FullKey(seed, sizes)
        except ValueError as error:  # our own utils.py is wrong, so it is all that can be checked
            self._key = AnswerKey(sizes)
            self._our_fault = str(error)

    def read(self, submission: Submission) -> Work:
        """Find the work. Raises `UsageError` for trouble that is not the student's."""
        ours = ROOT / RULES.name
        path = submission.path
        if self._our_fault and (path is None or path.resolve() != ours):
            raise UsageError(f"restore {ours} to mark with it: its {self._our_fault}")
        if path and path.exists() and not os.access(path, os.R_OK):
            raise UsageError(f"{path}: you have no permission to read it")
        return super().read(submission)

    def game(self, work: Work) -> dict[str, bytes]:
        """Return the handout, with the student's functions in it."""
        return rules_handout() | work.files

    def _mark(self, work: Work, stop: Event) -> StudentResult:
        with closing(Candidate(work.files, stop)) as candidate:
            if work.problem:
                failures = dict.fromkeys(STAGES, Explanation(work.problem))
            else:
                failures = candidate.check(self._key)
        any_ran = any(failure.ran for failure in failures.values())
        sheet = marks.for_rules(failures, any_ran)
        summaries = [failure.summary for failure in failures.values()]
        notes = with_refusals(work.notes + candidate.notes, candidate.refusals, summaries)
        feedback = rules_feedback(sheet, failures, notes)
        return StudentResult(
            work.submission, sheet, feedback, notes, candidate.refusals, candidate.limits
        )
