"""A copy of the whole game for a student to edit, and plain `python main.py` in a real window."""

import json
import os
import shutil
import subprocess
import sys
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from display import shared_display, wait_until
from helpers import CORE, ROOT, run

GAME, MATCH = "controller/game.py", "model/match.py"
FRAME, RENDERER = "view/frame.py", "view/renderer.py"
BASIC = "Playing the basic game, because the full game "

# Python runs this before main.py. Once a window listens for keys, it writes down the words, the
# colours and the boxes on its canvas twenty times a second. It imports nothing of the game.
WATCH = """
import json, os, turtle

def describe(canvas, item):
    kind, box = canvas.type(item), canvas.bbox(item)
    if kind == "image" and box and box[2] - box[0] > 1:
        middle = (box[2] - box[0]) // 2, (box[3] - box[1]) // 2
        levels = canvas.tk.splitlist(canvas.tk.call(canvas.itemcget(item, "image"), "get", *middle))
        return kind, "", "#" + bytes(map(int, levels)).hex(), box
    colour = "" if kind == "image" else canvas.itemcget(item, "fill")
    return kind, canvas.itemcget(item, "text") if kind == "text" else "", colour, box

def report(root):
    canvas, seen = root.winfo_children()[1], os.environ["SEEN"]
    with open(seen + ".new", "w") as file:
        json.dump([describe(canvas, item) for item in canvas.find_all()], file)
    os.replace(seen + ".new", seen)
    root.timer = root.after(50, report, root)

def listen(screen, usual=turtle.TurtleScreen.listen):
    usual(screen)
    root = screen.getcanvas().winfo_toplevel()
    root.timer = root.after(50, report, root)
    stop = lambda: root.tk.call("after", "cancel", root.timer)
    root.bind("<Destroy>", lambda event: event.widget is root and stop())

turtle.TurtleScreen.listen = listen
"""


@cache
def shared_copy(scratch):
    """One copy serves many tests, so that the files that none of them edits are compiled once."""
    return EditedGame(scratch / "edited")


class EditedGame:
    def __init__(self, folder):
        self.folder = folder / "game"
        for name in ("model", "view", "controller"):
            shutil.copytree(ROOT / name, self.folder / name)
        self.watcher = folder / "watcher"
        self.watcher.mkdir()
        (self.watcher / "sitecustomize.py").write_text(WATCH)
        self.restore()

    def restore(self):
        for name in CORE:
            self.write(name, (ROOT / name).read_text(encoding="utf-8"))
        return self

    def read(self, name):
        return (self.folder / name).read_text(encoding="utf-8")

    def write(self, name, text):
        path = self.folder / name
        path.write_text(text, encoding="utf-8")
        for compiled in path.parent.glob(f"__pycache__/{path.stem}.*"):
            compiled.unlink()  # Python may miss two edits in one second

    def edit(self, name, old, new):
        """Replace the last `old` in a file: any before it are in docstrings. "" is the end."""
        before, found, after = self.read(name).rpartition(old) if old else (self.read(name), 1, "")
        assert found, old
        self.write(name, before + new + after)

    def add_above(self, name, start, *lines):
        """Put some lines of a method's body above another."""
        self.edit(name, f"\n        {start}", "\n        ".join(["", *lines, start]))

    def add_key(self, key, *lines):
        body = [f"    {line}" for line in lines]
        self.add_above(GAME, 'if event.key == "n"', f"if event.key == {key!r}:", *body)

    def python(self, *arguments, typed=""):
        """Run Python in the copy's folder. With no display, the full game plays in text mode."""
        return run([sys.executable, *arguments], typed, cwd=self.folder, env=_environment())

    @contextmanager
    def window(self, *arguments, typed="4\n"):
        seen = Path("seen.json").resolve()
        seen.unlink(missing_ok=True)
        env = _environment(DISPLAY=shared_display(), PYTHONPATH=str(self.watcher), SEEN=str(seen))
        pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
        command = [sys.executable, "main.py", *arguments]
        with subprocess.Popen(command, cwd=self.folder, env=env, text=True, **pipes) as process:
            try:
                process.stdin.write(typed)
                process.stdin.flush()
                yield Window(process, env, seen)
            finally:
                process.kill()


def _environment(**more):
    return os.environ | {"PYTHONDONTWRITEBYTECODE": "", "COVERAGE_PROCESS_CONFIG": ""} | more


class Window:
    def __init__(self, process, env, seen):
        self.process, self._env, self._seen = process, env, seen
        wait_until(lambda: self.words or process.poll() is not None)
        assert process.poll() is None, process.stderr.read()
        wait_until(lambda: "2048" in self.do("getwindowfocus", "getwindowname"))

    def do(self, *words):
        return run(["xdotool", *words], env=self._env).stdout

    @property
    def items(self):
        """The kind, the words, the colour and the box of everything on the canvas."""
        return json.loads(self._seen.read_text()) if self._seen.exists() else []

    @property
    def words(self):
        return " ".join(words for _, words, _, _ in self.items if words)

    @property
    def colours(self):
        return {colour for _, _, colour, _ in self.items}

    @property
    def is_full_game(self):
        return "Best" in self.words

    def shows(self, words, after=""):
        """Press some keys, and wait for some words."""
        if after:
            self.do("key", *after.split())
        try:
            return wait_until(lambda: words in self.words)
        except AssertionError:
            raise AssertionError(f"no {words!r} in {self.words!r}") from None

    def quit(self):
        """Press Q, and return what was printed."""
        self.do("key", "q")
        printed, errors = self.process.communicate(timeout=30)
        assert (self.process.returncode, errors) == (0, ""), errors
        return printed
