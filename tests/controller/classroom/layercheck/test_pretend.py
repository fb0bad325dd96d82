"""The stand-in for tkinter: ordinary code costs nothing, even where it is only faked."""

import importlib
import sys

import pytest
from feature_solutions import RENDERER, after, method, renderer_init
from layer_checks import checked, losses

from controller.classroom.layercheck import pretend_tkinter

IMPORTS = """import string
import tkinter as tk
from tkinter import Label, RAISED, messagebox
from tkinter.scrolledtext import ScrolledText
"""

ADDITIONS = {
    "press a key": [
        renderer_init("while not self.events:", "    self.screen.update()", "self.events.clear()")
    ],
    "start button": [
        renderer_init(
            "go = tk.IntVar()",
            "start = tk.Button(window, text='Start', command=lambda: go.set(1))",
            "start.wait_variable(go)",
            "start.destroy()",
            "assert go.get() == 1 and not start.winfo_exists()",
        )
    ],
    "relief": [renderer_init("Label(window, text='Hello', relief=RAISED).pack()")],
    "variable": [
        renderer_init("self.height = tk.IntVar(value=12)"),
        after(RENDERER, "self.pen.clear()", "self.write(0, 0, '*', self.height.get() + 1)"),
    ],
    "question on closing": [
        (RENDERER, "partial(self.events.append, CLOSE)", "self.ask"),
        method(
            RENDERER,
            "def ask(self):",
            "if messagebox.askquestion('Quit', 'Sure?') == 'yes':",
            "    self.events.append(CLOSE)",
        ),
    ],
    "event": [renderer_init("window.bind('<Button-1>', lambda event: event.widget.focus_set())")],
    "timer": [renderer_init("window.after(ms=500, func=lambda: window.title('Go'))")],
    "scrolled text": [renderer_init("ScrolledText(window).insert('end', 'Hello')")],
    "help window": [
        renderer_init(
            "rules = tk.Toplevel(window)",
            "rules.protocol('WM_DELETE_WINDOW', rules.destroy)",
            "rules.bind('<KeyPress-Left>', lambda event: rules.destroy())",
        )
    ],
    "second binding": [renderer_init("window.bind('<KeyPress-Left>', lambda event: None)")],
}


def with_tkinter(*edits):
    return checked((RENDERER, "import string\n", IMPORTS), *edits)


def test_the_commonest_additions_play_to_the_end():
    found = with_tkinter(*(edit for edits in ADDITIONS.values() for edit in edits))
    assert (losses(found), found.remarks) == ([], [])


@pytest.mark.parametrize(
    "line, cause",
    [
        ("1 / tk.Scale(window, from_=1).get()", "the game uses tkinter's get"),
        ("a, b, c, d = tk.Canvas().coords(tk.Canvas().create_oval((0, 0, 9, 9)))", "coords"),
        ("tk.IntVar().trace_info()", "the check cannot follow this design"),
    ],
)
def test_a_failure_after_something_that_is_only_faked_is_one_remark(line, cause):
    found = with_tkinter(renderer_init(line))
    assert (losses(found), found.fails_to_start) == ([], False)
    [remark] = found.remarks
    assert remark.startswith("The game crashes before its first key") and cause in remark


def test_a_label_and_a_button_do_not_excuse_a_crash():
    found = with_tkinter(
        renderer_init("Label(window, text='Hello').pack()", "tk.Button(window).grid()", "1 / 0")
    )
    assert found.fails_to_start


@pytest.fixture
def modules():
    """Put back the real tkinter and turtle after a test."""
    before = dict(sys.modules)
    yield
    for name in [name for name in sys.modules if name.startswith(("tkinter", "turtle"))]:
        del sys.modules[name]
    sys.modules.update(before)


def star_import(module):
    names = {}
    exec(f"from {module} import *", names)
    return names


@pytest.mark.parametrize("inner", ["", ".ttk", ".messagebox", ".font", ".filedialog", ".constants"])
def test_a_star_import_gives_what_the_real_one_does(modules, inner):
    real = star_import(f"tkinter{inner}")
    for_files = {"READABLE", "WRITABLE", "EXCEPTION"}
    pretend_tkinter()
    ours = star_import(f"tkinter{inner}")
    assert real.keys() - ours.keys() <= for_files
    constants = [name for name in real.keys() - for_files if isinstance(real[name], (str, int))]
    assert {name: ours[name] for name in constants} == {name: real[name] for name in constants}


def test_a_key_goes_to_the_closest_binding_of_each_widget_that_listens(modules):
    desktop = pretend_tkinter()
    tk = importlib.import_module("tkinter")
    heard = []
    window = tk.Tk()
    canvas, label = tk.Canvas(window), tk.Label(window)
    canvas.bind("<Key>", lambda event: heard.append("any"))
    canvas.bind("<space>", lambda event: heard.append(event.char))
    canvas.bind("<space>", lambda event: heard.append(event.widget), add="+")
    label.bind("<space>", lambda event: heard.append("label"))
    label.bind_all("<KeyRelease>", lambda event: heard.append(event.keysym))
    canvas.focus_set()
    desktop.press("space")
    canvas.unbind("<space>")
    desktop.press("space")
    assert heard == [" ", canvas, "space", "any", "space"]
    assert desktop.faked == []


def test_a_hidden_window_for_dialogs_is_not_taken_for_the_game_s(modules):
    desktop = pretend_tkinter()
    tk = importlib.import_module("tkinter")
    tk.Tk().withdraw()
    game = tk.Tk()
    tk.Tk()
    assert desktop.root is game
