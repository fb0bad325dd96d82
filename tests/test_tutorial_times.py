"""The tutorial's times follow from the method that it states, and the course plan adds them up."""

import re

from helpers import ROOT
from student import COMMAND, finished

FRONT_PAGE = (ROOT / "docs/tutorial/README.md").read_text(encoding="utf-8")
PLAN = (ROOT / "docs/course-plan.md").read_text(encoding="utf-8")
STATED = {
    int(chapter): int(minutes)
    for chapter, minutes in re.findall(r"^\| \[(\d+)\. .* \| (\d+) \|$", FRONT_PAGE, re.M)
}


def estimate(chapter):
    """Return the minutes that a chapter takes without its exercises, to the nearest five."""
    text = finished.CHAPTERS[chapter - 1].read_text(encoding="utf-8")
    lesson = text.partition("## Exercises")[0]
    prose = re.sub(r"```.*?```|<!--.*?-->", "", lesson, flags=re.S)
    words = [word for word in prose.split() if re.search(r"\w", word)]
    code = "".join(listing["code"] or "" for listing in finished.LISTING.finditer(lesson))
    lines = [line for line in code.splitlines() if line]
    commands = COMMAND.findall(lesson)
    minutes = len(words) / 100 + len(lines) / 2 + 2 * len(commands)
    return 5 * round(minutes / 5)


def test_each_chapter_s_time_follows_from_its_length():
    """If this fails after a change to a chapter, put the new figure in the tutorial's README."""
    chapters = range(1, finished.EXERCISE)
    assert {n: STATED[n] for n in chapters} == {n: estimate(n) for n in chapters}


def test_the_plan_s_chapters_fit_the_time_that_it_gives_them():
    sessions = re.findall(r"^\| [^|]+ \| (\d+) \| (.*) \|$", PLAN, re.M)
    typed = []
    for minutes, work in sessions:
        numbers = re.search(r"[Tt]ype \[?chapters? ([\d, and]+)|$", work)[1] or ""
        chapters = [int(number) for number in re.findall(r"\d+", numbers)]
        assert sum(STATED[chapter] for chapter in chapters) <= int(minutes), work
        typed += chapters
    assert typed == [2, 3, 4, 5, 6, 8, 10]
