"""Follow the tutorial as a student would: type its listings, and run its commands.

A comment under a command says what to do while it runs, in this order:
`<!-- type six 6; click 400 310; press Left Up; see Moved up -->`. Each word after `type` is a line
for the terminal. `see` is a text or a colour that the window must come to show. `open window` is
for a program that opens a window and ends by itself.
"""

import os
import re
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

from display import wait_until

ROOT = Path(__file__).resolve().parents[1]
sys.path.append(str(ROOT / "docs" / "tutorial"))

import finished

SCREEN = "1000x700"
"""On this screen, one unit of the renderer's page is one pixel."""

COMMAND = re.compile(
    r"^```console\n\$ python (?P<arguments>.*)\n(?P<printed>(?s:.*?))```\n"
    r"(?:<!-- (?P<actions>.*) -->\n)?(?:\n!\[.*\]\((?P<picture>.*\.png)\))?",
    re.MULTILINE,
)

# Python runs this before the student's program. It seeds `random`, echoes typed lines as a
# terminal would, and notes in a file what the turtle does.
SITECUSTOMIZE = """
import builtins, os, random

def echoing_input(prompt="", usual=input):
    print(line := usual(prompt))
    return line

def note_calls(owner, name):
    def noted(self, *arguments, usual=getattr(owner, name), **options):
        with open(os.environ["TURTLE_NOTES"], "a") as notes:
            print(name, *arguments[:1], file=notes)
        return usual(self, *arguments, **options)
    setattr(owner, name, noted)

random.seed(1)
builtins.input = echoing_input
if "DISPLAY" in os.environ:
    import turtle
    note_calls(turtle.TurtleScreen, "listen")
    for name in ("clear", "write", "fillcolor"):
        note_calls(turtle.RawTurtle, name)
"""


def steps(text):
    """Return the listings and the commands of some text, in order."""
    found = [*finished.LISTING.finditer(text), *COMMAND.finditer(text)]
    return sorted(found, key=re.Match.start)


def actions(command):
    return dict(part.split(" ", 1) for part in (command["actions"] or "").split("; ") if part)


def needs_window(command):
    return bool(actions(command).keys() - {"type"})


def commands(text, files, folder):
    """Type each listing of some text into `files`. Yield each command, with `folder` up to date."""
    for step in steps(text):
        if step.re is COMMAND:
            folder.mkdir(exist_ok=True)
            finished.write_files(files, folder)
            yield step
        else:
            files[step["file"]] = finished.edited(files.get(step["file"], ""), step)


def run(command, folder, display, look=lambda: None):
    """Run a command, and return what it printed. `look` is called before its window is closed."""
    todo = actions(command)
    arguments = [w.replace("../turtle2048", str(ROOT)) for w in shlex.split(command["arguments"])]
    with tempfile.TemporaryDirectory() as scratch:
        Path(scratch, "sitecustomize.py").write_text(SITECUSTOMIZE)
        notes = Path(scratch, "notes")
        notes.touch()
        env = os.environ | {
            "PYTHONPATH": scratch,
            "TURTLE_NOTES": str(notes),
            "PYTHONDONTWRITEBYTECODE": "1",
            "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1",
            "COVERAGE_PROCESS_CONFIG": "",
        }
        env.pop("DISPLAY", None)
        if needs_window(command):
            env["DISPLAY"] = display
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        with subprocess.Popen(
            [sys.executable, *arguments], cwd=folder, env=env, text=True, **pipes
        ) as process:
            try:
                process.stdin.write("".join(f"{line}\n" for line in todo.get("type", "").split()))
                process.stdin.flush()
                if todo.keys() & {"click", "press", "see"}:
                    use_window(todo, notes, display, look)
                return process.communicate(timeout=60)[0]
            finally:
                process.kill()


def use_window(todo, notes, display, look):
    def call(*words):
        env = os.environ | {"DISPLAY": display}
        return subprocess.run(words, env=env, capture_output=True, text=True).stdout

    def on_show():
        lines = notes.read_text().rpartition("clear\n")[2].splitlines()
        return [line.partition(" ")[2] for line in lines]

    titles = ("2048\n", "Python Turtle Graphics\n")
    wait_until(lambda: call("xdotool", "getwindowfocus", "getwindowname") in titles)
    if "click" in todo or "press" in todo:
        wait_until(lambda: "listen" in notes.read_text())
    if "click" in todo:
        place = todo["click"].split()
        call("xdotool", "getwindowfocus", "mousemove", "--window", "%1", *place, "click", "1")
    if "press" in todo:
        call("xdotool", "key", *todo["press"].split())
    if "see" in todo:
        try:
            wait_until(lambda: todo["see"] in on_show())
        except AssertionError:
            raise AssertionError(f"no {todo['see']!r} in the window: {on_show()}") from None
        look()
        call("wmctrl", "-c", ":ACTIVE:")
