"""Run `check --gradebook` without running any student's code: their file holds their mark."""

import csv
from pathlib import Path

import pytest
from made_up_class import write_files

from controller.classroom import check
from controller.classroom.marker import Marker
from model.classroom.marks import Marks, Part
from model.classroom.result import Feedback, StudentResult
from model.classroom.work import RULES


class MarkIsTheFile(Marker):
    """An assignment in which each student's file holds their mark."""

    wanted, columns, goal = RULES, (), "pass"

    def game(self, work):
        return work.files

    def _mark(self, work, stop):
        marks = Marks([Part("all", int(work.files["utils.py"]), 100, False)])
        return StudentResult(work.submission, marks, Feedback("done", "", [], "", "", [""], {}, []))


def _mark(row):
    return row.get("Grade", row.get("Rules (1)"))


@pytest.fixture
def enter(command, monkeypatch):
    """Fill a gradebook. Return the copy's mark for each of its rows, and all that was printed."""
    monkeypatch.setattr(check, "choose", lambda options: MarkIsTheFile())

    def run(book, work, *options, encoding="utf-8"):
        Path("book.csv").write_text(book, encoding=encoding)
        write_files("all", {name: str(mark) for name, mark in work.items()})
        result = command("check", "all", "--gradebook", "book.csv", "--csv", "out.csv", *options)
        if not Path("out.csv").exists():
            return None, result.err
        with open("out.csv", encoding=encoding, newline="") as file:
            rows = list(csv.DictReader(file))
        marks = {row.get("ID") or row.get("Identifier"): _mark(row) for row in rows}
        exported = csv.DictReader(book.splitlines())
        return [
            marks.get(row.get("ID") or row.get("Identifier"), "") for row in exported
        ], result.out

    return run
