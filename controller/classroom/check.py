"""The `check` command: mark every student, on all cores, and write what was asked for."""

import os
import sys
from argparse import Namespace
from contextlib import ExitStack
from pathlib import Path
from threading import Event

from controller.classroom.arguments import check_output, expanded, write_output
from controller.classroom.gradebook import start_entries, write_copy
from controller.classroom.marker import Marker
from controller.classroom.rules_assignment import RulesAssignment
from controller.classroom.stopping import until_stopped
from controller.classroom.suite_assignment import SuiteAssignment
from controller.classroom.tests_assignment import TestsAssignment
from controller.classroom.unpacking import Unpacker
from controller.errors import UsageError
from controller.workers import ROOT
from controller.workers.parallel import cores, in_parallel
from model.classroom.archives import is_archive, is_our_zip, is_zip
from model.classroom.downloads import read_submissions
from model.classroom.entries import Entries
from model.classroom.exports import is_gradebook
from model.classroom.layouts import read_name
from model.classroom.marks import Zero
from model.classroom.result import StudentResult
from model.classroom.work import RULES, Submission, Wanted, has_tests
from model.words import printable
from view.classroom import summary
from view.classroom.gradebook import gradebook_report
from view.classroom.marks import feedback_zip, marks_table


def check(options: Namespace) -> int:
    """Mark the work. The exit status is 0 if all pass, 1 if not, and 130 if the run was stopped."""
    marker = choose(options)
    paths = _paths(options, marker.wanted)
    _check_outputs(options, paths)
    with ExitStack() as open_zips:
        everyone, strays = read_submissions(paths, marker.wanted, open_zips)
        entries = start_entries(options, everyone) if options.gradebook else None
        if entries:
            marker.scale = entries.book.scale
        advice = _advice_on_assignment(marker, everyone)
        results = _mark_everyone(marker, everyone, options.unpack)
    alone = len(everyone) == len(results) == 1 and not everyone[0].system
    if alone and results[0].marks.zero is Zero.NOTHING_READ:
        raise UsageError(f"{paths[0]}: {results[0].first_failure}")
    lines = summary.one_student(results[0]) if alone else summary.whole_class(results, marker.goal)
    lines += summary.listed("In the download, but from no student", strays)
    if results:
        lines += _write_files(options, marker, entries, results)
    lines += advice
    if not alone:
        lines += summary.commonest_failures(results)
    print(*map(printable, lines), sep="\n")
    if len(results) < len(everyone):
        print(f"Stopped after {len(results)} of {len(everyone)} students.", file=sys.stderr)
        return 130
    return 0 if all(result.passed for result in results) else 1


def choose(options: Namespace) -> Marker:
    """Return the assignment to mark. Raises `UsageError` if this computer cannot mark it."""
    if options.tests:
        return TestsAssignment()
    if options.suite:  # --feature names the suite that comes with the game
        return SuiteAssignment(options.suite)
    seed = 1 if options.seed is None else options.seed
    return RulesAssignment(seed, options.sizes)


def _mark_everyone(
    marker: Marker, everyone: list[Submission], unpack_to: Path | None
) -> list[StudentResult]:
    """Mark on all cores, until done or stopped. Return the results in the students' order."""
    unpacker = Unpacker(unpack_to, everyone) if unpack_to else None

    def mark(submission: Submission, stop: Event) -> StudentResult:
        work = marker.read(submission)
        if unpacker and not work.problem:
            unpacker.write(submission, marker.game(work))
        return marker.mark(work, stop)

    jobs = in_parallel(mark, everyone, cores())
    results = until_stopped(jobs, "Students", len(everyone))
    return sorted(results, key=lambda result: everyone.index(result.submission))


def _advice_on_assignment(marker: Marker, everyone: list[Submission]) -> list[str]:
    """Say so if a class has handed in tests, but the rules are being marked."""
    sample = everyone[:10]
    if marker.wanted != RULES or len(sample) == 1:
        return []
    with_tests = [submission for submission in sample if has_tests(submission)]
    if len(with_tests) <= len(sample) / 2:
        return []
    return ["Students handed in test_utils.py. To mark that, not utils.py, add --tests."]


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
    options: Namespace, marker: Marker, entries: Entries | None, results: list[StudentResult]
) -> list[str]:
    """Write the marks and the feedback. Return the report on the gradebook, if there is one."""
    if entries:
        for result in results:
            entries.enter(result, options.replace)
        write_copy(options.csv, entries)
    elif options.csv:
        write_output(options.csv, marks_table(results, marker.columns))
    if options.feedback:
        teachers_marks = entries.teachers_marks() if entries else {}
        write_output(options.feedback, feedback_zip(results, marker.scale, teachers_marks))
    return gradebook_report(entries, str(options.csv)) if entries else []
