"""`finished.py N --compare FOLDER`, on folders that are right, and on typing mistakes."""

import ast
import re
from pathlib import Path

import pytest
from student import finished

CHAPTER = 8
RIGHT = finished.files_after(CHAPTER)


@pytest.fixture
def compare(monkeypatch, capsys):
    """Write some files, and return the command's exit code and what it prints about them."""

    def run(files, chapter=CHAPTER):
        Path("mine").mkdir()
        finished.write_files(files, Path("mine"))
        monkeypatch.setattr("sys.argv", ["finished.py", str(chapter), "--compare", "mine"])
        return finished.main(), capsys.readouterr().out

    return run


def without_docstrings(text):
    text = re.sub(r'(    def (show|next_event).*:\n +)""".*"""\n(?=\n|$)', r"\1pass\n", text)
    return re.sub(r'(?m)^ *""".*"""\n', "", text)


STYLES = {
    "no docstrings": without_docstrings,
    "comments and blank lines": lambda text: "# mine\n" + text.replace("\n", "  # yes\n\n"),
    "other quotes, wrapping and brackets": lambda text: ast.unparse(ast.parse(text)),
    "tabs": lambda text: text.replace("    ", "\t"),
    "a byte-order mark": lambda text: "\N{BYTE ORDER MARK}" + text,
}


@pytest.mark.parametrize("style", STYLES)
def test_the_same_code_in_another_style_with_files_of_one_s_own_is_the_same(compare, style):
    files = {name: STYLES[style](text) for name, text in RIGHT.items()} | {"mine.py": "def ("}
    assert compare(files) == (0, "Your code is the same as chapter 8's.\n")


@pytest.mark.parametrize(
    "name, right, wrong",
    [
        ("utils.py", "cells[right] *= 2", "cells[right] += 2"),
        ("utils.py", "    return tuple(cells), points", "        return tuple(cells), points"),
        ("utils.py", "for row in matrix:", "for row in matrix"),
        ("utils.py", "merge(slide(row))", "merge(slide(row)"),
        ("utils.py", "    total = 0", "total = 0"),
        ("model/match.py", "    def __init__(", "def __init__("),
        ("model/board.py", "class Board", "classBoard"),
        ("model/board.py", "@dataclass(frozen=True)", "@dataclass"),
        ("model/match.py", "def __init__(", "def _init_("),
        ("model/match.py", "matrix == self.board", "matrix = self.board"),
        ("view/renderer.py", '512: "#7c1777"', '512: "#7c1778"'),
        ("view/renderer.py", "ink: str = DARK", "ink: str = LIGHT"),
        ("controller/game.py", '"Goodbye"', '"Goodbye'),
    ],
)
def test_a_mistake_is_shown_with_its_file_its_line_and_both_versions(compare, name, right, wrong):
    number = RIGHT[name].partition(right)[0].count("\n") + 1
    mistyped = RIGHT[name].replace(right, wrong)
    status, printed = compare(RIGHT | {name: mistyped})
    assert (status, printed.splitlines()[:3]) == (
        1,
        [
            f"{name}, line {number}, differs from chapter 8.",
            f"  Yours:   |{mistyped.splitlines()[number - 1]}",
            f"  Chapter: |{RIGHT[name].splitlines()[number - 1]}",
        ],
    )


@pytest.mark.parametrize("line", ["            else:", "def move(turns):", "turtle.listen()"])
def test_a_missing_line_is_shown(compare, line):
    right = finished.files_after(1)["main.py"]
    status, printed = compare({"main.py": right.replace(f"{line}\n", "")}, chapter=1)
    assert (status, f"  Chapter: |{line}\n" in printed) == (1, True)


def test_a_method_that_is_empty_without_its_docstring_is_not_the_same(compare):
    frame = re.sub(r'""".*"""', "", RIGHT["view/frame.py"])
    status, printed = compare(RIGHT | {"view/frame.py": frame})
    assert status == 1
    assert re.match(r"Python cannot read view/frame.py at line \d+: expected an indented", printed)


def test_an_extra_line_is_shown(compare):
    status, printed = compare(RIGHT | {"main.py": "print(1)\n" + RIGHT["main.py"]})
    assert status == 1
    assert "line 1, differs from chapter 8.\n  Yours:   |print(1)\n  Chapter: |(nothing)" in printed


def test_a_harmless_difference_does_not_hide_a_mistake(compare):
    right = finished.files_after(1)["main.py"]
    mistyped = right.replace("colour", "color").replace("*= 2", "+= 2")
    _, printed = compare({"main.py": mistyped}, chapter=1)
    assert re.findall(r"Yours: +\| *(.*)", printed) == [
        "def draw_cell(x, y, color, text):",
        "cells[right] += 2",
    ]


def test_a_spelling_that_is_used_on_many_lines_is_shown_once(compare):
    mistyped = RIGHT["view/renderer.py"].replace("colour", "color").replace("> 32000", "< 32000")
    _, printed = compare(RIGHT | {"view/renderer.py": mistyped})
    assert printed.count("Yours:") == 2
    assert "< 32000" in printed


def test_many_differences_are_counted_and_not_all_shown(compare):
    extra_lines = "".join(f"print({number})\n" for number in range(9))
    _, printed = compare(RIGHT | {"main.py": extra_lines + RIGHT["main.py"]})
    assert printed.count("Yours:") == 4
    assert "That is 4 of 9 differences." in printed


def test_a_missing_file_is_named(compare):
    status, printed = compare({name: RIGHT[name] for name in RIGHT if name != "model/rules.py"})
    assert (status, printed.startswith("model/rules.py is missing")) == (1, True)


def test_in_the_middle_of_a_chapter_the_mistake_is_shown_and_not_what_is_still_to_type(compare):
    _, files = finished.stages(CHAPTER)[4]
    mistyped = files["test_game.py"].replace("Game(None", "Game(none")
    status, printed = compare(files | {"test_game.py": mistyped})
    assert (status, printed.startswith("test_game.py, line 9,")) == (1, True)


def test_half_a_chapter_with_no_mistake_is_right_so_far_but_not_finished(compare):
    status, printed = compare(finished.stages(1)[2][1], chapter=1)
    assert status == 1
    assert printed.startswith("There is no mistake so far")
    assert 'Go on under "A move"' in printed
    assert "Chapter: |def slide(row):" in printed


@pytest.mark.parametrize(
    "chapter, skipped, shown",
    [(8, "def news", "def news("), (10, "moves = self", "        moves = self.match")],
)
def test_after_a_skipped_listing_the_next_one_is_not_blamed(compare, chapter, skipped, shown):
    files = finished.files_after(chapter - 1)
    listings = list(finished.LISTING.finditer(finished.CHAPTERS[chapter - 1].read_text("utf-8")))
    index = next(n for n, listing in enumerate(listings) if skipped in listing["code"])
    for listing in [*listings[:index], listings[index + 1]]:
        files[listing["file"]] = finished.edited(files.get(listing["file"], ""), listing)
    status, printed = compare(files, chapter)
    assert (status, f"Chapter: |{shown}" in printed) == (1, True)


def test_the_last_exercise_is_not_called_finished(compare):
    assert "Run the tests" in compare(finished.files_after(11), chapter=11)[1]


def test_a_folder_that_is_not_there_is_a_wrong_call(monkeypatch, capsys):
    monkeypatch.setattr("sys.argv", ["finished.py", "1", "--compare", "nowhere"])
    with pytest.raises(SystemExit, match="2"):
        finished.main()
    assert "nowhere is not a folder" in capsys.readouterr().err
