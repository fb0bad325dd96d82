"""The `check` command: grade each folder in a process of its own, and report."""

import textwrap
from argparse import Namespace
from contextlib import closing
from pathlib import Path

from controller.classroom import ROOT, spreadsheet
from controller.classroom.check import Outcome, check_stage
from controller.classroom.exercise import STAGES, Exercise, StudentError
from controller.classroom.loading import expanded
from controller.classroom.worker import START_UP, Line, Worker
from controller.errors import UsageError
from model.text import printable

PATIENCE = 2.0
"""The seconds that one call may take before it counts as an endless loop."""


def command(options: Namespace) -> int:
    """Check the folders. The exit status is 0 if all pass, and otherwise 1."""
    folders = [Path(name) for name in expanded(options.folders)] or [ROOT]
    folders = [path for path in folders if path.suffix == ".py" or not path.is_file()] or folders
    if len(folders) == 1 and not _utils_of(folders[0]).is_file():
        raise UsageError(f"{folders[0]}: there is no utils.py there")
    header = ["folder", *STAGES, "passed", "first_failure"]
    passes = 0
    with spreadsheet.writing(options.csv, header) as rows:
        for folder in folders:
            outcomes = grade(folder)
            print(_report(outcomes, folder if len(folders) > 1 else None), flush=True)
            marks = ["pass" if outcome.passed else "fail" for outcome in outcomes]
            why = next((outcome.summary for outcome in outcomes if not outcome.passed), "")
            rows.append([str(folder), *marks, marks.count("pass"), why])
            passes += "fail" not in marks
    if len(folders) > 1:
        print(f"{passes} of {len(folders)} folders pass every stage.")
    return 0 if passes == len(folders) else 1


def grade(folder: Path) -> list[Outcome]:
    """Check every stage. After one that hangs or exits, a new process checks the rest."""
    outcomes: list[Outcome] = []
    while stages := STAGES[len(outcomes) :]:
        with closing(Worker(_check, _utils_of(folder).absolute(), stages)) as worker:
            outcomes += _listen(worker, stages)
    return outcomes


def _utils_of(folder: Path) -> Path:
    return folder if folder.suffix == ".py" and folder.is_file() else folder / "utils.py"


def _check(line: Line, path: Path, stages: tuple[str, ...]) -> None:
    """Run in the worker. Send the text of each call before it, and each stage's `Outcome`."""
    line.send("")
    try:
        exercise = Exercise(path)
    except StudentError as error:
        for stage in stages:
            line.send(Outcome(stage, False, str(error)))
        return
    for stage in stages:
        line.send(check_stage(exercise, stage, line.send))


def _listen(worker: Worker, stages: tuple[str, ...]) -> list[Outcome]:
    outcomes: list[Outcome] = []
    call = ""
    try:
        worker.receive(START_UP)
        while len(outcomes) < len(stages):
            message = worker.receive(PATIENCE if call else 2 * PATIENCE)
            if isinstance(message, Outcome):
                outcomes.append(message)
            else:
                call = message
    except (TimeoutError, EOFError) as error:
        hung = isinstance(error, TimeoutError)
        deed = "did not finish in time: is a loop endless?" if hung else "ended the program"
        if not call:
            return [Outcome(stage, False, f"loading utils.py {deed}") for stage in stages]
        stage = stages[len(outcomes)]
        outcomes.append(Outcome(stage, False, f"{stage}() {deed}", f"call:      {call}"))
    return outcomes


def _report(outcomes: list[Outcome], folder: Path | None) -> str:
    """Give a line for each stage, and then the first failure in full."""
    marks = [f"{outcome.stage:7}{'ok' if outcome.passed else 'FAILED'}" for outcome in outcomes]
    lines = (
        [f"{folder}: " + ", ".join(" ".join(mark.split()) for mark in marks)] if folder else marks
    )
    failure = next((outcome for outcome in outcomes if not outcome.passed), None)
    if failure:
        story = [*textwrap.wrap(failure.summary, 96), *failure.details.splitlines()]
        lines += [f"    {line}" for line in story] if folder else ["", *story]
        if not (folder or outcomes[-1].passed) and failure.stage in ("slide", "merge"):
            lines += ["", f"Mend {failure.stage}() first: swipe() may fail only because of it."]
    elif not folder:
        lines += ["", "All four stages pass."]
    return "\n".join(map(printable, lines))
