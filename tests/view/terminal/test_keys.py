"""Keys on other people's keyboards: as Tk and terminals report them, and under a real X server."""

import os
import shutil
import subprocess
from collections import namedtuple

import pytest
from display import virtual_display, wait_until
from environment import window_obstacle
from helpers import MAIN, ROOT, run

from model import Board
from model.rules import Rules
from view.frame import CLOSE
from view.pages.keys import as_meant, typed_key
from view.pages.page import Note, Page
from view.terminal.keyboard import split_keys

window_input = pytest.importorskip("view.animated.window_input")
Press = namedtuple("Press", "keysym char state keycode", defaults=(0, 0))  # as in Tk's events

PAGES = (Page(board=Board([[2, 0], [0, 0]])), Page(), Page(note=Note("Name", field="")))
SHIFT, CONTROL, COMMAND, NUM_LOCK, WINDOWS_ALT = 0x1, 0x4, 0x8, 0x10, 0x20000


def meanings(event):
    """Return what a key does on the board, on the menu and in a name."""
    return " ".join(as_meant(event, page).key for page in PAGES)


@pytest.mark.parametrize(
    "platform, press, expected",
    [
        ("linux", Press("Cyrillic_tse", "ц", 0, 25), "w w ц"),
        ("linux", Press("Thai_fofan", "ฟ", 0, 38), "a a ฟ"),
        ("linux", Press("slash", "/", 0, 24), "q q /"),  # Hebrew
        ("linux", Press("apostrophe", "'", 0, 24), "' ' '"),  # Dvorak
        ("linux", Press("q", "q", 0, 38), "q q q"),  # French
        ("linux", Press("parenleft", "(", 0, 14), "( 5 ("),
        ("linux", Press("minus", "-", 0, 15), "- 6 -"),
        ("linux", Press("question", "?", SHIFT, 16), "? ? ?"),  # Russian
        ("linux", Press("EuroSign", "€", 0x80, 26), "€ € €"),
        ("linux", Press("8", "8", 0, 17), "8 8 8"),
        ("linux", Press("KP_8", "8", NUM_LOCK, 80), "up 8 8"),
        ("linux", Press("KP_Up", "", 0, 80), "up up up"),
        ("win32", Press("??", "ц", 0, ord("W")), "w w ц"),
        ("win32", Press("4", "4", 0x8, 0x64), "left 4 4"),
        ("win32", Press("q", "@", CONTROL | WINDOWS_ALT, ord("Q")), "@ @ @"),
        ("darwin", Press("Cyrillic_tse", "ц", 0, 0x0D000446), "w w ц"),
    ],
    ids=ascii,
)
def test_a_key_on_the_board_on_the_menu_and_in_a_name(platform, press, expected):
    (event,) = window_input.key_events(press, platform)
    assert meanings(event) == expected


@pytest.mark.parametrize(
    "platform, press, expected",
    [
        ("linux", Press("Z", "\x1a", CONTROL | SHIFT, 52), ["ctrl+shift+z"]),
        ("linux", Press("Z", "\x1a", CONTROL | 0x2, 52), ["ctrl+z"]),  # Caps Lock
        ("linux", Press("z", "\x1a", CONTROL, 29), ["ctrl+z"]),  # German
        ("linux", Press("Cyrillic_es", "\x03", CONTROL, 54), [CLOSE.key]),
        ("linux", Press("Shift_L", "", CONTROL, 50), []),
        ("linux", Press("q", "q", 0x8, 24), []),  # Alt
        ("linux", Press("dead_acute", "", 0, 21), []),
        ("linux", Press("??", "李明"), ["李", "明"]),
        ("win32", Press("??", "\x1a", CONTROL, ord("Z")), ["ctrl+z"]),
        ("win32", Press("F4", "", WINDOWS_ALT, 0x73), []),
        ("darwin", Press("c", "c", COMMAND), []),
        ("darwin", Press("c", "\x03", CONTROL), [CLOSE.key]),
        ("darwin", Press("z", "z", COMMAND | SHIFT), ["ctrl+shift+z"]),
    ],
    ids=ascii,
)
def test_shortcuts_and_silent_keys(platform, press, expected):
    assert [event.key for event in window_input.key_events(press, platform)] == expected


@pytest.mark.parametrize(
    "sent, expected",
    [
        ("Ы", "s s Ы"),
        ("ς", "w w ς"),
        ("ש", "a a ש"),
        ("ي", "d d ي"),
        ("(", "( 5 ("),
        ("-", "- - -"),
        ("2", "down 2 2"),
        ("\x1bOQ", "f2 f2 f2"),
        ("\x1b[122;6u", "ctrl+shift+z ctrl+shift+z ctrl+shift+z"),
        ("\x1b[99~", "that key that key that key"),
    ],
    ids=ascii,
)
def test_what_a_terminal_sends(sent, expected):
    (key,) = split_keys(sent)
    assert meanings(typed_key(key)) == expected


OBSTACLE = window_obstacle() or ("" if shutil.which("setxkbmap") else "it needs setxkbmap")
real = pytest.mark.skipif(bool(OBSTACLE), reason=OBSTACLE)

# X11's numbers for keys, by their places on an American keyboard.
Q, W, E, A, S, D, Z, N, FIVE, BRACKET = 24, 25, 26, 38, 39, 40, 52, 57, 14, 34
ENTER, ESCAPE, CTRL, SHIFT_KEY, NUM, PAD_4, PAD_6 = 36, 9, 37, 50, 77, 83, 85


@pytest.fixture(scope="module")
def env():
    with virtual_display() as display:  # of its own, since the layout changes
        yield {"DISPLAY": display, "LC_ALL": "C.UTF-8"}


@pytest.fixture
def play(env, open_store):
    env, store = {**os.environ, **env}, open_store()

    def player(layout, *keys):
        """Press keys in the real game, the last of which quits."""
        assert run(["setxkbmap", layout], env=env).returncode == 0
        game = subprocess.Popen([*MAIN, "--size", "4", "--seed", "1", "--no-animation"], env=env)
        try:
            focus = ["xdotool", "getwindowfocus", "getwindowname"]
            wait_until(lambda: run(focus, env=env).stdout == "turtle2048\n")
            wait_until(lambda: store.latest(Rules())[0])  # the game has begun, so it is listening
            for key in keys:
                chord = key if isinstance(key, tuple) else (key,)
                # With a 0 before it, xdotool cannot take a key's number for the name of a digit.
                run(["xdotool", "key", "+".join(f"0{code}" for code in chord)], env=env)
            assert game.wait(60) == 0
        finally:
            game.kill()
            game.wait()

    return player


@real
def test_a_russian_keyboard_plays_by_place_and_types_a_russian_name(play, command):
    name = [ENTER, (SHIFT_KEY, Z), Q, A, ENTER]
    undo, redo = (CTRL, Z), (CTRL, SHIFT_KEY, Z)
    play("ru", *name, A, W, D, S, undo, undo, redo, NUM, PAD_4, NUM, PAD_6, Q)
    assert command("export").out.split()[-2] == "LURLR"
    assert " Яйф " in command("scores").out


@real
def test_a_french_keyboard_types_sizes_and_accents_and_q_stays_q(play, command):
    play("fr", ENTER, Q, BRACKET, E, ENTER, ESCAPE, FIVE, ENTER, *[S, D] * 4, A)
    assert "size 5" in command("export").out
    assert " aê " in command("scores").out


@real
def test_a_mac_s_dead_key_leaves_no_stray_accent(env):
    """Tk's events for a Mac's dead key, replayed on X11."""
    script = """if True:
        import tkinter
        from view.animated.window_input import Input
        canvas = tkinter.Canvas()
        canvas.pack()
        queue = []
        keys = Input(canvas, queue, lambda: None)
        canvas.wait_visibility()
        canvas.master.focus_force()  # as Windows does when it shows a window
        canvas.update()
        for event in ["<<TkStartIMEMarkedText>>", "<Key-quotedbl>", "<<TkEndIMEMarkedText>>",
                      "<<TkClearIMEMarkedText>>", "<Key-e>"]:
            canvas.master.event_generate(event)
        print(*(event.key for event in queue))
    """
    assert run([MAIN[0], "-c", script], env={**os.environ, **env}, cwd=ROOT).stdout == "e\n"
