"""Mark the first assignment: the four functions of `utils.py`."""

import os
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event

from controller.errors import UsageError
from controller.exercise.candidate import Candidate
from controller.workers import ROOT
from model.classroom.full_key import FullKey
from model.classroom.result import StudentResult
from model.classroom.work import RULES, Submission, unpack
from model.exercise import STAGES
from model.exercise.answer_key import AnswerKey
from view.classroom.rules import rules_result
from view.exercise.stages import Explanation


class RulesAssignment:
    """The rules assignment. The seed decides the fresh cases, which every student is tested on."""

    wanted = RULES
    columns = ("folder", *STAGES, "passed", "first_failure", "id", "student", "late", "mark")
    goal = "pass every stage"

    def __init__(self, seed: int = 1, sizes: range | None = None) -> None:
        self._our_fault = ""
        try:
            self._key: AnswerKey = FullKey(seed, sizes)
        except ValueError as error:  # our own utils.py is wrong, so it is all that can be checked
            self._key, self._our_fault = AnswerKey(sizes), str(error)

    def mark(self, submission: Submission, stop: Event) -> StudentResult:
        """Mark one student, with a scratch folder for anything that their code writes."""
        ours = ROOT / RULES.name
        if self._our_fault and not (submission.path and submission.path.resolve() == ours):
            raise UsageError(f"restore {ours} to mark with it: its {self._our_fault}")
        if submission.path and submission.path.exists() and not os.access(submission.path, os.R_OK):
            raise UsageError(f"{submission.path}: you have no permission to read it")
        with TemporaryDirectory(prefix="turtle2048-", ignore_cleanup_errors=True) as folder:
            scratch = Path(folder)
            try:
                notes = [] if submission.path else unpack(submission, RULES, scratch)
            except ValueError as error:
                failures = dict.fromkeys(STAGES, Explanation(str(error)))
                return rules_result(submission, failures, [])._replace(found=False)
            with closing(Candidate(submission.path or scratch / RULES.name, scratch, stop)) as work:
                return rules_result(submission, work.check(self._key), notes + work.notes)
