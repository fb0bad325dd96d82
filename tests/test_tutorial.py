"""The tutorial, followed as a student would: it does what it says, and builds the real core."""

import ast
import code
import re
import runpy
import sys
from pathlib import Path

import pytest
import student
from display import virtual_display
from environment import window_obstacle
from helpers import CORE, ROOT, run
from student import COMMAND, finished

TUTORIAL = ROOT / "docs" / "tutorial"
CHAPTERS = {n: page.read_text(encoding="utf-8") for n, page in enumerate(finished.CHAPTERS, 1)}
CORE_CHAPTER = 9
FOLDED = re.compile(r"^<details>.*?^</details>$", re.MULTILINE | re.DOTALL)
each_chapter = pytest.mark.parametrize("number", CHAPTERS)


def page(name):
    return (TUTORIAL / name).read_text(encoding="utf-8")


def main_path(number):
    return finished.ANSWER.sub("", CHAPTERS[number])


def files_before(number):
    return {} if number in finished.STARTS_EMPTY else finished.files_after(number - 1)


def with_listings(files, text):
    files = dict(files)
    for listing in finished.LISTING.finditer(text):
        files[listing["file"]] = finished.edited(files.get(listing["file"], ""), listing)
    return files


def definitions(source):
    """Return the statements of each function and method of a file, without their indentation."""
    return {
        node.name: [line.code.strip() for line in finished.statements(ast.unparse(node))]
        for node in ast.walk(ast.parse(source))
        if isinstance(node, ast.FunctionDef)
    }


ONLY_THE_CORE_CHECKS = {
    "model/board.py": {"__post_init__", "place", "is_tile", "to_matrix"},
    "model/rules.py": {"__post_init__", "__str__", "largest_tile"},
    "view/renderer.py": {"__init__", "next_event", "close"},
}
"""The functions that the core adds, or adds to, for the checks that the tutorial leaves out."""

LONGER_IN_THE_CORE = {
    "model/rules.py": {"from model.board import Board", "@dataclass(frozen=True)"},
}


@pytest.mark.parametrize("name", [name for name in CORE if name != "main.py"])
def test_the_chapters_build_the_shipped_core(name):
    """If this fails after a change to the core, make the same change in the chapter's listing."""
    typed = finished.files_after(CORE_CHAPTER)[name]
    shipped = (ROOT / name).read_text(encoding="utf-8")
    typed_lines = {line.code.strip() for line in finished.statements(typed)}
    shipped_lines = {line.code.strip() for line in finished.statements(shipped)}
    assert typed_lines - shipped_lines == LONGER_IN_THE_CORE.get(name, set())
    ours, theirs = definitions(typed), definitions(shipped)
    different = {function for function in theirs if ours.get(function) != theirs[function]}
    assert different == ONLY_THE_CORE_CHECKS.get(name, set())


# Running the commands.


@pytest.fixture(scope="module")
def display():
    if window_obstacle():
        yield None
    else:
        with virtual_display(student.SCREEN) as name:
            yield name


def is_as_shown(shown, printed):
    """Compare two outputs. `...` stands for any text, and on a line of its own for any lines."""
    printed = re.sub(r"in \d+\.\d+s", "in 0.01s", printed)
    printed = re.sub(r"^ {4}[ ~]*\^[~^]*\n(?=  File|\w)", "", printed, flags=re.M)  # since 3.11
    printed = re.sub(r"(No module named '\w+')\. Did you mean.*", r"\1", printed)  # since 3.15
    pattern = re.sub(r"(?m)^\\\.\\\.\\\.\\\n", "(?s:.*)", re.escape(shown))
    return re.fullmatch(pattern.replace(r"\.\.\.", ".*"), printed)


def follow(text, files, folder, display):
    for command in student.commands(text, files, folder):
        if display or not student.needs_window(command):
            printed = student.run(command, folder, display)
            assert is_as_shown(command["printed"], printed), (command[0], printed)


@each_chapter
@pytest.mark.no_cover
def test_every_command_and_every_answer_does_what_is_said(number, display):
    """Each answer is added to the one before it, as by a student who does them all."""
    follow(CHAPTERS[number], files_before(number), Path("mine"), display)


@pytest.mark.no_cover
def test_the_page_on_errors_shows_what_is_printed(display):
    follow(page("errors.md"), finished.files_after(1), Path("mine"), display)


@each_chapter
def test_the_answers_can_be_typed_in_any_order(number):
    files = finished.files_after(number)
    for answer in reversed(finished.ANSWER.findall(CHAPTERS[number])):
        before, files = files, with_listings(files, answer)
        assert (files != before) == bool(finished.LISTING.search(answer))
        for name, text in files.items():
            compile(text, name, "exec")


@pytest.mark.no_cover
def test_plain_pytest_works_in_chapter_2(monkeypatch):
    """Unlike `python -m pytest`, the `pytest` command does not search the current folder."""
    monkeypatch.setenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1")
    finished.write_files(finished.files_after(2), Path("mine"))
    Path("command.py").write_text("import pytest; pytest.console_main()")
    assert "1 passed" in run([sys.executable, Path("command.py").resolve()], cwd="mine").stdout


# Run main.py twice in one process. Each time, close the window as its button would.
TWICE = """
import runpy, tkinter, turtle

def listen(screen, *_, usual=turtle.TurtleScreen.listen):
    usual(screen)
    window = screen.getcanvas().winfo_toplevel()
    def close():
        print("played")
        window.tk.call(window.protocol("WM_DELETE_WINDOW"))
    window.after(20, close)

turtle.TurtleScreen.listen = listen
for _ in range(2):
    runpy.run_path("main.py")
    print("closed:", tkinter._default_root is None)
"""


@pytest.mark.skipif(bool(window_obstacle()), reason=window_obstacle())
@pytest.mark.no_cover
@pytest.mark.parametrize("number", [1, 7, 8])
def test_a_program_plays_twice_in_one_process_as_in_spyder(number, display, monkeypatch):
    """The other chapters open and close the window as one of these does."""
    monkeypatch.setenv("DISPLAY", display)
    finished.write_files(finished.files_after(number), Path())
    result = run([sys.executable, "-c", TWICE])
    assert (result.stdout, result.stderr) == ("played\nclosed: True\n" * 2, "")


@pytest.mark.no_cover
def test_the_last_exercise_s_tests_catch_code_in_the_wrong_layer(monkeypatch):
    monkeypatch.setenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1")
    files = with_listings({}, CHAPTERS[finished.EXERCISE])
    for name, right, wrong in [
        ("model.py", "self.lives -= 1", "self.lives -= 1; print('Oh no')"),
        ("controller.py", "if self.puzzle.lost:", "if self.puzzle.lives == 0:"),
        ("view.py", 'input("> ").lower()', 'input("> ").lower().strip("0123456789")'),
    ]:
        files[name] = files[name].replace(right, wrong)
    finished.write_files(files, Path())
    printed = run([sys.executable, "-m", "pytest", "-q", "--tb=no"]).stdout
    assert set(re.findall(r"FAILED \S+::test_(\w+)", printed)) >= {
        "the_model_prints_nothing",
        "the_controller_has_no_rule_of_its_own",
        "the_view_does_not_judge_what_was_typed",
    }


@pytest.mark.parametrize("name", ["docs/mvc.md", *CORE[:-2]])
def test_an_example_runs_when_it_is_copied_to_a_prompt(name, capsys):
    """The site's copy button keeps what follows a prompt, and the empty lines."""
    text = (ROOT / name).read_text(encoding="utf-8")
    typed = re.findall(r"^ *(?:>>> |\.\.\. |$)(.*)", text, re.MULTILINE)
    if name in CORE:  # as the reference says to
        typed.insert(0, f"from {name.removesuffix('.py').replace('/', '.')} import *")
    console = code.InteractiveConsole()
    console.showtraceback = console.showsyntaxerror = lambda *_, **__: pytest.fail(line)
    for line in typed:
        console.push(line)
    assert capsys.readouterr().out


# The shape of the pages.


@pytest.mark.parametrize("number", range(1, finished.EXERCISE))
def test_every_exercise_has_an_answer_that_runs(number):
    exercises = re.split(r"^\*\*\d\.\*\*", CHAPTERS[number], flags=re.MULTILINE)[1:]
    assert exercises
    for exercise in exercises:
        (answer,) = finished.ANSWER.findall(exercise)
        assert COMMAND.search(answer)


def test_each_of_twelve_pieces_is_python_and_has_its_layer():
    pieces = re.split(r"^\*\*\d+\.\*\*", page("which-layer.md"), flags=re.MULTILINE)[1:]
    assert len(pieces) == 12
    for piece in pieces:
        ast.parse(re.search(r"```python\n(.*?)```", piece, re.DOTALL)[1])
        (answer,) = finished.ANSWER.findall(piece)
        assert re.search(r"\*\*(Model|View|Controller|Split it)\.\*\* \S", answer)


@each_chapter
def test_no_listing_or_command_is_passed_over(number):
    text = CHAPTERS[number]
    assert len(finished.LISTING.findall(text)) == text.count("\n**`")
    lesson = text.partition("## Exercises")[0]
    assert len(re.findall(r"\n\*\*`.*:\n\n```python", lesson)) == lesson.count("```python")
    assert len(COMMAND.findall(text)) == text.count("\n$ ")
    assert "\n## Recap\n" in text
    assert f"(images/layers-{number}.svg)" in text


@each_chapter
def test_something_runs_about_every_40_lines(number):
    unrun = 0
    for step in student.steps(FOLDED.sub("", CHAPTERS[number])):
        lines = [] if step.re is COMMAND else (step["code"] or "").splitlines()
        unrun = 0 if step.re is COMMAND else unrun + sum(bool(line) for line in lines)
        assert unrun <= 44, step[0]


def test_the_student_stays_in_one_folder_until_the_last_exercise():
    for number in range(1, finished.EXERCISE):
        lesson = CHAPTERS[number].partition("## Finished files")[0]
        assert re.findall(r"finished\.py (.*)", lesson) == [f"{number} --compare ."]


def test_no_listing_changes_a_constant():
    for text in CHAPTERS.values():
        assert not re.findall(r"\b[A-Z_]{2,}(?:\.append\(|\[.*\] = | \+= )", text)


def test_the_first_tile_takes_about_20_lines_and_the_first_game_about_80():
    assert finished.LISTING.search(CHAPTERS[1])["code"].count("\n") <= 21
    assert sum(bool(line) for line in finished.files_after(1)["main.py"].splitlines()) <= 80


def test_the_drawings_are_up_to_date():
    drawings = runpy.run_path(ROOT / "tests/tools/draw_tutorial.py")["drawings"]()
    assert {path.name: page(path) for path in TUTORIAL.glob("images/*.svg")} == drawings


# Nothing is used before it is explained.


def glossary(text):
    """Return each word of a table, in lower case, with the rest of its row."""
    rows = re.findall(r"^\| (.+?) \| (.*)", text.partition("| Word |")[2], re.MULTILINE)
    return {word.lower().strip("`").replace("\\", ""): rest for word, rest in rows}


PYTHON_WORDS = glossary(page("glossary.md"))
DESIGN_WORDS = glossary(page("../mvc.md"))


def explained_in(text):
    """Return the words that are in italics, which is how a chapter explains a word."""
    prose = re.sub(r"```.*?```", "", text, flags=re.DOTALL)
    words = re.findall(r"(?<![*\w`\"])\*(`[^`]+`|\w[\w -]*)\*(?!\*)", prose)
    words = {word.lower().strip("`") for word in words}
    return {word if word in PYTHON_WORDS else word.removesuffix("s") for word in words}


@each_chapter
def test_a_chapter_explains_about_ten_pieces_of_python_and_the_glossary_has_them(number):
    listed = {word for word, rest in PYTHON_WORDS.items() if re.search(rf"\| \[{number}\b", rest)}
    assert explained_in(main_path(number)) - DESIGN_WORDS.keys() == listed
    assert len(explained_in(FOLDED.sub("", CHAPTERS[number])) & listed) <= 11


SYNTAX = {
    ast.Assert: "assert", ast.Break: "break", ast.ClassDef: "class", ast.Dict: "dictionary",
    ast.GeneratorExp: "generator expression", ast.Global: "global", ast.BitOr: "|",
    ast.IfExp: "conditional expression", ast.ImportFrom: "from", ast.In: "in", ast.Is: "is",
    ast.IsNot: "is", ast.JoinedStr: "f-string", ast.keyword: "keyword argument", ast.Pow: "**",
    ast.Lambda: "lambda", ast.ListComp: "comprehension", ast.NotIn: "in", ast.Raise: "raise",
    ast.Starred: "star", ast.Try: "try", ast.With: "with",
}  # fmt: skip


def python_in(source):
    """Yield the glossary's word for each piece of syntax, and each function that is called."""
    for node in ast.walk(ast.parse(source)):
        yield SYNTAX.get(type(node))
        if isinstance(node, ast.Call):
            yield ast.unparse(node.func).rpartition(".")[2]
        if getattr(node, "decorator_list", None):
            yield "decorator"
        if getattr(node, "bases", None):
            yield "inheritance"


@each_chapter
def test_no_python_is_typed_before_the_chapter_that_explains_it(number):
    typed = [text for _, files in finished.stages(number) for text in files.values()]
    for word in {word for text in set(typed) for word in python_in(text)} & PYTHON_WORDS.keys():
        assert int(re.search(r"\| \[(\d+)", PYTHON_WORDS[word])[1]) <= number, word


def test_chapter_2_brings_its_harder_python_one_piece_at_a_time():
    sections = [explained_in(text) for text in re.split(r"(?m)^## ", main_path(2))]
    harder = {"tuple", "type hint", "comprehension", "zip"}
    assert [words & harder for words in sections if words & harder] == [
        {"tuple"},
        {"type hint"},
        {"comprehension"},
        {"zip"},
    ]


def test_finished_files_go_only_into_a_new_folder():
    command = [sys.executable, finished.__file__, 2, "mine"]
    assert run(command).returncode == 0
    assert Path("mine/utils.py").read_text() == finished.files_after(2)["utils.py"]
    Path("mine/utils.py").write_text("my own work")
    result = run(command)
    assert (result.returncode, "Name a new folder" in result.stderr) == (2, True)
    assert Path("mine/utils.py").read_text() == "my own work"
