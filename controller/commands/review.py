"""The `review` command: the coach's verdict on a game, as text."""

import sys
from argparse import Namespace

from controller.commands.launch import load_record
from controller.commands.progress import ProgressBar
from model.coach.review import Review
from model.coach.winning import caveat
from view.coach.review import report_lines


def review(options: Namespace) -> int:
    """Print the coach's review of a record."""
    history = load_record(options)
    if warning := caveat(history.rules.size):
        print(warning, file=sys.stderr)
    analysis = Review(history)
    with ProgressBar("Analysing", len(history.moves)) as bar:
        while not analysis.done:
            bar.advance(analysis.judge_some())
    print(*report_lines(analysis), sep="\n")
    return 0
