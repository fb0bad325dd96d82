"""The `check` command: mark every student, on all cores, and write what was asked for."""

import os
import sys
from argparse import Namespace
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path

from controller.classroom.arguments import check_output, expanded, write_output
from controller.classroom.gradebook import start_entries, write_copy
from controller.classroom.rules_assignment import RulesAssignment
from controller.classroom.stopping import until_stopped
from controller.classroom.suite_assignment import SuiteAssignment
from controller.classroom.tests_assignment import TestsAssignment
from controller.errors import UsageError
from controller.workers import ROOT
from controller.workers.parallel import cores, in_parallel
from model.classroom.archives import is_archive, is_our_zip, is_zip
from model.classroom.downloads import read_submissions
from model.classroom.entries import Entries
from model.classroom.exports import is_gradebook
from model.classroom.layouts import read_name
from model.classroom.result import StudentResult
from model.classroom.scale import Scale
from model.classroom.work import RULES, Wanted, has_tests
from model.words import printable
from view.classroom import marks as outputs
from view.classroom.gradebook import gradebook_report


def check(options: Namespace) -> int:
    """Mark the work. The exit status is 0 if all pass, 1 if not, and 130 if the run was stopped."""
    assignment = choose(options)
    paths = _paths(options, assignment.wanted)
    _check_outputs(options, paths)
    with ExitStack() as open_zips:
        everyone, strays = read_submissions(paths, assignment.wanted, open_zips)
        entries = start_entries(options, everyone) if options.gradebook else None
        sample = everyone[:10] if assignment.wanted == RULES and len(everyone) > 1 else []
        mostly_tests = sum(map(has_tests, sample)) > len(sample) / 2
        marking = in_parallel(assignment.mark, everyone, cores())
        results = until_stopped(marking, "Students", len(everyone))
    results.sort(key=lambda result: everyone.index(result.submission))
    alone = len(everyone) == len(results) == 1 and not everyone[0].system
    if alone and not results[0].found:
        raise UsageError(f"{paths[0]}: {results[0].first_failure}")
    lines = outputs.report(results, assignment.goal, alone)
    lines += outputs.listed("In the download, but from no student", strays)
    if results and entries:
        for result in results:
            entries.enter(result, options.replace)
        lines += gradebook_report(entries, str(options.csv))
    if results:
        _write_files(options, assignment.columns, entries, results)
    if mostly_tests:
        lines.append("Students handed in test_utils.py. To mark that, not utils.py, add --tests.")
    print(*map(printable, lines), sep="\n")
    if len(results) < len(everyone):
        print(f"Stopped after {len(results)} of {len(everyone)} students.", file=sys.stderr)
        return 130
    return 0 if all(result.passed for result in results) else 1


def choose(options: Namespace) -> RulesAssignment | TestsAssignment | SuiteAssignment:
    """Return the assignment to mark. Raises `UsageError` if this computer cannot mark it.

    Each kind has `mark`, `wanted` (the files to hand in), `columns` and `goal` (for the summary).
    """
    if options.tests:
        return TestsAssignment()
    if options.suite:  # --feature names the suite that comes with the game
        return SuiteAssignment(options.suite)
    return RulesAssignment(1 if options.seed is None else options.seed, options.sizes)


def _paths(options: Namespace, wanted: Wanted) -> list[Path]:
    """Return the paths to mark, without the other files that a wildcard such as `*` matched."""
    if wanted != RULES and not options.paths:
        raise UsageError("this assignment needs the PATH of a download, or of a student's folder")
    paths = [Path(name) for name in expanded(options.paths)] or [ROOT]
    if len(paths) == 1 and not os.path.exists(paths[0]):
        raise UsageError(f"{paths[0]}: no such file or folder, so there is no {wanted.name} there")
    work = [path for path in paths if _may_be_work(path)] or paths
    for path in paths:
        if path not in work and not options.gradebook and is_gradebook(path):
            raise UsageError(f"{path} is a gradebook: put --gradebook before it")
    return work


def _may_be_work(path: Path) -> bool:
    if path.name == "__MACOSX" or is_our_zip(path):
        return False
    has_code = ".py" in path.name.lower() or is_archive(path.name)
    return has_code or bool(read_name(path.name, False)) or not os.path.isfile(path)


def _check_outputs(options: Namespace, paths: list[Path]) -> None:
    if options.gradebook and not options.csv:
        raise UsageError("--gradebook is only read: add --csv OUT for the copy with the marks")
    if options.column and not options.gradebook:
        raise UsageError("--column picks a column of the --gradebook, and none was given")
    if options.replace and not options.gradebook:
        raise UsageError("--replace overwrites the marks in a --gradebook, and none was given")
    if options.feedback and not is_zip(options.feedback.name):
        raise UsageError(f"--feedback {options.feedback}: name a .zip file")
    if options.csv and is_zip(options.csv.name):
        raise UsageError(f"--csv {options.csv}: name a .csv file")
    if options.csv and not options.gradebook and is_gradebook(options.csv):
        raise UsageError(f"--csv {options.csv} would overwrite a gradebook; use --gradebook for it")
    inputs = [*paths, options.gradebook] if options.gradebook else paths
    check_output("--csv", options.csv, inputs)
    check_output("--feedback", options.feedback, inputs)


def _write_files(
    options: Namespace,
    columns: Sequence[str],
    entries: Entries | None,
    results: list[StudentResult],
) -> None:
    if entries:
        write_copy(options.csv, entries)
    elif options.csv:
        write_output(options.csv, outputs.marks_table(results, columns))
    if options.feedback:
        scale = entries.book.scale if entries else Scale()
        teachers_marks = entries.teachers_marks() if entries else {}
        write_output(options.feedback, outputs.feedback_zip(results, scale, teachers_marks))
