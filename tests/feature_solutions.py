"""Solutions to the feature assignment, as edits to the core: right ones, and planted breaches.

An edit is a file, the text to find in it, and what replaces that. With "" to find, the new text
goes at the end of the file.
"""

from helpers import CORE, MARKERS, ROOT

MATCH, GAME, FRAME = "model/match.py", "controller/game.py", "view/frame.py"
RENDERER, SPECTATOR, BOARD = "view/renderer.py", "view/spectator.py", "model/board.py"


def project(*edits):
    """Return the files of the core, with some edits made."""
    files = {name: (ROOT / name).read_text(encoding="utf-8") for name in CORE + MARKERS}
    for name, old, new in edits:
        text = files.get(name, "")
        assert not old or text.count(old) == 1, (name, old)
        files[name] = text.replace(old, new) if old else text + new
    return files


def after(name, line, *added):
    """Make an edit that adds lines, indented like a method's body, after a line."""
    return name, line, "\n        ".join([line, *added])


def key_c(*lines):
    body = "".join(f"    {line}\n        " for line in lines)
    return GAME, 'if event.key == "n":', f'if event.key == "c":\n        {body}if event.key == "n":'


INIT, RESTART = "self.rules = rules", "self.moves_made = 0"
MOVED = "self.board = self.rules.spawn(swiped, self.seed, self.moves_made)"
KEEP_BEST = "self.best = max(self.best, self.board.score)"
SHOW_BEST = 'self.write(205, 268, f"Best: {frame.best}", 13, align="right")'
CLEARED = 'return f"Cleared, {self.match.clears_left} left"'
REFUSAL = "if self.clears_left == 0 or len(tiles) < 2:"

# The plain solution.

BEST = [
    after(MATCH, INIT, "self.best = 0"),
    after(MATCH, MOVED, KEEP_BEST),
    (FRAME, '    status: str = ""', '    status: str = ""\n    best: int = 0'),
    (GAME, "status=self.status)", "status=self.status, best=self.match.best)"),
    after(RENDERER, "self.pen.clear()", SHOW_BEST),
]
CLEAR_METHOD = f"""
    def clear(self):
        rows = [list(row) for row in self.board.matrix]
        tiles = [(t, r, c) for r, row in enumerate(rows) for c, t in enumerate(row) if t]
        {REFUSAL}
            return False
        _, r, c = min(tiles)
        rows[r][c] = 0
        self.board = Board(rows, self.board.score, self.board.target)
        self.clears_left -= 1
        return True
"""
CLEAR = [
    (MATCH, "import Direction", "import Board, Direction"),
    after(MATCH, RESTART, "self.clears_left = 3"),
    (MATCH, "", CLEAR_METHOD),
    key_c("if self.match.clear():", f"    {CLEARED}", 'return "Cannot clear"'),
]
PLAIN_SPECTATOR = """
import html

class Spectator:
    def __init__(self, view, path):
        self.view, self.path = view, path

    def show(self, frame):
        self.view.show(frame)
        page = f"<p>Score: {frame.board.score}</p><p>{html.escape(frame.status)}</p><table>"
        for row in frame.board.matrix:
            page += "<tr>" + "".join(f"<td>{tile or ''}</td>" for tile in row) + "</tr>"
        self.path.write_text(page + "</table>")

    def next_event(self):
        return self.view.next_event()
"""
WATCH = [(SPECTATOR, "", PLAIN_SPECTATOR)]
PLAIN = [*BEST, *CLEAR, *WATCH]

# Properties, a method on Board, a guard that asks the model, and a page built as a tree.

WITH_PROPERTIES = [
    (MATCH, INIT, f"{INIT}\n        self._record, self.board = 0, None"),
    after(MATCH, RESTART, "self._record, self._used = self.best, []"),
    (
        MATCH,
        "",
        """
    @property
    def best(self):
        "Nothing here may print(), or know of a <table>."
        return max(self._record, self.board.score if self.board else 0)

    def get_best(self):
        return self.best

    @property
    def clears_left(self):
        return 3 - len(self._used)

    def can_clear(self):
        return self.clears_left > 0 and len(self.board.empty_cells()) < self.board.size**2 - 1

    def clear(self):
        if allowed := self.can_clear():
            self._used.append(self.board)
            self.board = self.board.without_smallest()
        return allowed


if __name__ == "__main__":
    print(Match(Rules()).best)
""",
    ),
    (
        BOARD,
        "    def legal_moves(",
        """    def without_smallest(self):
        flat = [tile for row in self.matrix for tile in row]
        return self.place(divmod(flat.index(min(filter(None, flat))), self.size), 0)

    def legal_moves(""",
    ),
    (BOARD, "if not is_tile(tile):", "if tile != 0 and not is_tile(tile):"),
    (FRAME, '    title: str = "2048"', '    best: int\n    title: str = "2048"'),
    (GAME, "Frame(subtitle", "Frame(self.match.get_best(), subtitle"),
    (GAME, "N restarts, Q quits", "C clears, N restarts, Q quits"),
    key_c(
        "if not self.match.can_clear():", '    return "Cannot clear"', "self.match.clear()", CLEARED
    ),
    after(RENDERER, "self.pen.clear()", 'self.write(0, 268, "Best {:,}".format(frame.best), 13)'),
    (
        SPECTATOR,
        "",
        """
from xml.etree.ElementTree import Element, SubElement, tostring
from .frame import View
from .renderer import TILE_COLOURS

class Spectator(View):
    def __init__(self, view, path):
        self._inner, self._path = view, path

    def next_event(self):
        return self._inner.next_event()

    def show(self, frame):
        body = Element("body")
        SubElement(body, "style").text = "td { width: 4em }"
        SubElement(body, "h1").text = f"{frame.board.score:,} points"
        table = SubElement(SubElement(body, "table"), "tbody")
        for tiles in frame.board.matrix:
            row = SubElement(table, "tr")
            for tile in tiles:
                cell = SubElement(row, "td", bgcolor=TILE_COLOURS.get(tile, "white"))
                SubElement(cell, "b").text = str(tile) if tile else "\\xa0"
        SubElement(body, "p").text = frame.status
        self._path.write_bytes(tostring(body, method="html"))
        self._inner.show(frame)
""",
    ),
    (
        "main.py",
        "    Game(renderer, match)",
        "    from pathlib import Path\n        from view.spectator import Spectator\n"
        '        Game(Spectator(renderer, Path("game.html")), match)',
    ),
]

# A beginner's: loops, a new file in the model, and a page printed to a file.

WITH_LOOPS = [
    (MATCH, "    def __init__(", "    best = 0\n\n    def __init__("),
    after(MATCH, MOVED, "if self.board.score > self.best:", "    self.best = self.board.score"),
    *BEST[2:4],
    after(RENDERER, "self.pen.clear()", 'self.pen.write("best " + str(frame.best))'),
    after(MATCH, RESTART, "self.clears_left = 3"),
    (MATCH, "import random", "import dataclasses\nimport random\nfrom . import finder"),
    (
        "model/finder.py",
        "",
        """
def smallest(matrix):
    found = None
    count = 0
    for i in range(len(matrix)):
        for j in range(len(matrix)):
            if matrix[i][j] != 0:
                count = count + 1
                if found == None or matrix[i][j] < matrix[found[0]][found[1]]:
                    found = (i, j)
    return found, count
""",
    ),
    (
        MATCH,
        "",
        """
    def clear(self):
        cell, count = finder.smallest(self.board.matrix)
        if count > 1 and self.clears_left > 0:
            rows = list(map(list, self.board.matrix))
            rows[cell[0]][cell[1]] = 0
            self.board = dataclasses.replace(self.board, matrix=rows)
            self.clears_left = self.clears_left - 1
            return True
        return False
""",
    ),
    CLEAR[3],
    (
        SPECTATOR,
        "",
        """
class Spectator:
    def __init__(self, view, path):
        self.view = view
        self.path = path
        self.next_event = view.next_event

    def show(self, frame):
        self.view.show(frame)
        with open(self.path, "w") as f:
            print("<TABLE><TR><TD>Score<TD>", frame.board.score, "</TABLE><TABLE border=1>", file=f)
            for row in frame.board.matrix:
                print("<TR>", file=f)
                for tile in row:
                    print("<TD>", "&nbsp;" if tile == 0 else tile, file=f)
            print("</TABLE>", frame.status.replace("&", "&amp;").replace("<", "&lt;"), file=f)
""",
    ),
]

CLUTTER = [
    ("model/match_old.py", "", "print('never imported')"),
    ("conftest.py", "", "1 / 0"),
    ("pytest.ini", "", "[pytest]\naddopts = --nonsense"),
    ("tests/feature/test_1_best.py", "", "def test_mine(): assert False"),
]

SHOWN, C_WORKS = "self.view.show(frame)", "if self.match.clear():"
WRITE_PAGE, START = "self.path.write_text(page", "Game(renderer, match).start()"


def before(name, line, *added):
    """Make an edit that adds lines, indented like a method's body, before a line."""
    return name, line, "\n        ".join([*added, line])


def method(name, *lines):
    """Make an edit that adds a method to `Match`, `Game` or `Renderer`."""
    last = {MATCH: "    def move(", GAME: "    def quit(", RENDERER: "    def close("}[name]
    return name, last, "    " + "\n        ".join(lines) + "\n\n" + last


def game_init(*lines):
    return after(GAME, "self.running = True", *lines)


def renderer_init(*lines):
    return after(RENDERER, "self.screen.listen()", *lines)


def spectator_init(*lines):
    return after(SPECTATOR, "self.view, self.path = view, path", *lines)


def in_answer(*lines):
    return before(GAME, 'if event.key in ("left"', *lines)


def frame_field(name, value):
    """Make the edits that add a field to `Frame`, and fill it in `Game.frame`."""
    field = (FRAME, "best: int = 0", f"best: int = 0\n    {name}: object = None")
    return field, (GAME, "best=self.match.best", f"best=self.match.best, {name}={value}")


# Designs that look like breaches, and are none.

WITH_OBSERVERS = [
    *PLAIN,
    after(MATCH, INIT, "self.callbacks, self.listener = [], None"),
    after(MATCH, KEEP_BEST, "for callback in self.callbacks:", "    callback(self.best)"),
    after(MATCH, KEEP_BEST, "if self.listener:", "    self.listener.best_changed(self)"),
    method(MATCH, "def __str__(self):", 'return f"Record: {self.best}"'),
    method(MATCH, "def save(self, file):", "print(self.best, file=file)"),
    (MATCH, "class Match:", "CACHE = {}\n\n\nclass Match:"),
    (MATCH, "_, r, c = min(tiles)", "_, r, c = CACHE.setdefault(self.board.matrix, min(tiles))"),
    *frame_field("rows", "board.matrix"),
    (GAME, "best=self.match.best", "best=self.record"),
    game_init("self.record = match.best", "match.callbacks.append(self.note)"),
    method(GAME, "def note(self, best):", "self.record = best"),
    method(
        RENDERER, "def best_changed(self, m):", 'self.screen.title("%s: %d" % ("Record", m.best))'
    ),
    before("main.py", START, "match.listener = renderer", 'print("Have fun")'),
]
WITH_MEMORIES = [
    *PLAIN,
    game_init("self.paused, self.pending = False, None"),
    in_answer('if event.key == "p":', "    self.paused = not self.paused", '    return "P"'),
    in_answer('if self.paused and event.key in ("c", "left"):', '    return "Paused"'),
    in_answer(
        'if event.key == "n" and self.match.board.score and not self.pending:',
        "    self.pending = self.restart",
        '    return "Sure?"',
        "self.pending = None",
    ),
    game_init("self.typed = None"),
    method(MATCH, "def sign(self, name):", "self.player = name"),
    in_answer(
        "if self.typed is not None:",
        "    self.match.sign(self.typed + event.key)",
        "    self.typed = None",
        'elif event.key == "e":',
        '    self.typed = "Ada"',
        '    return "Your initial?"',
    ),
    (GAME, C_WORKS, "if self.match.clears_left > 0 and self.match.clear():"),
    renderer_init("import tkinter as tk", "self.label, self.last = tk.Label(window), 0"),
    renderer_init("self.screen.onclick(lambda x, y: self.events.append(Event('left')))"),
    after(RENDERER, SHOW_BEST, 'self.label["text"] = f"+{frame.board.score - self.last}"'),
    before(RENDERER, "self.write(0, -260", "self.last = frame.board.score", "time.sleep(0.5)"),
    spectator_init("self.scores, self.updates = [], 0"),
    after(SPECTATOR, SHOWN, "self.scores.append(frame.board.score)", "self.updates += 1"),
    before(SPECTATOR, WRITE_PAGE, 'page = f"<p>{self.updates}: {self.scores[-5:]}</p>" + page'),
    ("view/spectator_old.py", "", "import controller\nclass Spectator:\n    def show(self): pass"),
]

RIGHT = {"plain": PLAIN, "properties": WITH_PROPERTIES, "loops": WITH_LOOPS}
RIGHT |= {"observers": WITH_OBSERVERS, "memories": WITH_MEMORIES}

# Each breach: its edits to the plain solution, its mark, and what the student is told.

WAY = "return self.move(way) if (way := self.match.way(event.key)) else self.refuse(event)"
LINE = r"\.py, line \d+,"
IN_THE_CONTROLLER = {
    "it sets the best score": (
        [(GAME, '    return f"Moved', '    self.match.best += 0\n            return f"Moved')],
        92,
        rf"controller/game{LINE} sets match.best itself: that belongs in Match",
    ),
    "it counts the clears": (
        [
            (MATCH, REFUSAL, "if len(tiles) < 2:"),
            (GAME, C_WORKS, "if self.match.clears_left and self.match.clear():"),
        ],
        87,
        rf"controller/game{LINE} refuses the key c, though clear\(\) would accept it",
    ),
    "it has a best score of its own": (
        [
            game_init("self.best = 0"),
            after(GAME, "board = self.match.board", "self.best = max(self.best, board.score)"),
            (GAME, "best=self.match.best", "best=max(self.best, 0)"),
        ],
        92,
        rf"controller/game{LINE} keeps a fact of the game in `best`",
    ),
    "it guards the last tile": (
        [
            (MATCH, REFUSAL, "if self.clears_left == 0:"),
            (GAME, C_WORKS, "if len(self.match.board.empty_cells()) < 15 and self.match.clear():"),
        ],
        89,
        rf"controller/game{LINE} refuses the key c because of the tiles",
    ),
    "it looks at the tiles": (
        [after(GAME, "board = self.match.board", "corner = board.matrix[0][0]")],
        92,
        rf"controller/game{LINE} looks at the tiles",
    ),
    "it finishes a move": (
        [
            after(MATCH, INIT, "self.streak = 0"),
            method(MATCH, "def count(self):", "self.streak += 1"),
            (GAME, '    return f"Moved', '    self.match.count()\n            return f"Moved'),
        ],
        92,
        rf"controller/game{LINE} finishes move\(\) with count\(\)",
    ),
    "it keeps old boards": (
        [
            method(MATCH, "def load(self, board):", "self.board = board"),
            game_init("self.past = []"),
            (
                GAME,
                '    return f"Moved',
                '    self.past.append(self.match.board)\n            return f"Moved',
            ),
            in_answer(
                'if event.key == "u" and self.past:',
                "    self.match.load(self.past.pop(0))",
                '    return "Undone"',
            ),
        ],
        92,
        rf"controller/game{LINE} keeps old boards in `past`",
    ),
    "it draws": (
        [
            after(
                GAME, "board = self.match.board", "hasattr(self.view, 'pen') and self.view.pen.up()"
            )
        ],
        92,
        rf"controller/game{LINE} draws: that belongs in a view",
    ),
    "it refuses a key at a high score": (
        [(GAME, C_WORKS, "if self.match.board.score < 500 and self.match.clear():")],
        92,
        rf"controller/game{LINE} refuses the key c, though clear\(\) would accept it",
    ),
    "it sets the match in code that no key reaches": (
        [method(GAME, "def cheat(self):", "self.match.clears_left = 9")],
        92,
        rf"controller/game{LINE} sets match.clears_left itself",
    ),
}
IN_THE_MODEL = {
    "it prints": (
        [after(MATCH, "self.clears_left -= 1", 'print("cleared")')],
        92,
        rf"model/match{LINE} uses print\(\): that belongs in a view",
    ),
    "it prints through a helper": (
        [
            ("debug.py", "", "say = print"),
            after(MATCH, KEEP_BEST, "import debug", "debug.say(self.best)"),
        ],
        92,
        rf"model/match{LINE} prints",
    ),
    "it imports the view": (
        [(MATCH, "import random", "import random\nfrom view import frame")],
        92,
        rf"model/match{LINE} imports view: a model must work without the other layers",
    ),
    "it words the status": (
        [
            method(MATCH, "def excuse(self):", 'return "Cannot clear"'),
            (GAME, 'return "Cannot clear"', "return self.match.excuse()"),
        ],
        92,
        rf"model/match{LINE} chooses the words 'Cannot clear'",
    ),
    "its best score is global": (
        [
            (MATCH, "self.best = 0", "Match.best = 0"),
            (MATCH, KEEP_BEST, "Match.best = max(Match.best, self.board.score)"),
        ],
        89,
        rf"model/match{LINE} keeps `best` where every match shares it",
    ),
    "it knows a key": (
        [
            method(MATCH, "def press(self, key):", 'return key == "c" and self.clear()'),
            (GAME, C_WORKS, "if self.match.press(event.key):"),
        ],
        92,
        rf"model/match{LINE} decides what the key c means",
    ),
    "it has HTML": (
        [("utils.py", "", 'def bold(text):\n    return f"<b>{text}</b>"')],
        92,
        rf"utils{LINE} lays out a web page",
    ),
    "it gives the window orders": (
        [
            after(MATCH, INIT, "self.window = None"),
            after(MATCH, KEEP_BEST, "if self.window:", "    self.window.flash()"),
            method(RENDERER, "def flash(self):", 'self.write(0, 0, "*", 9)'),
            before("main.py", START, "match.window = renderer"),
        ],
        92,
        rf"model/match{LINE} draws, by calling the view's flash\(\)",
    ),
    "it turns a key into a direction": (
        [
            method(MATCH, "def way(self, key):", 'return dict(zip("hl", Direction)).get(key)'),
            (GAME, "return self.refuse(event)", WAY),
        ],
        92,
        rf"model/match{LINE} decides what the key [hl] means",
    ),
    "it has a table of keys": (
        [
            ("utils.py", "", 'KEYS = {"j": "down"}'),
            in_answer("from utils import KEYS", "event = Event(KEYS.get(event.key, event.key))"),
        ],
        92,
        rf"utils{LINE} decides what the key j means",
    ),
}
IN_THE_VIEW = {
    "the window is handed a way to restart": (
        [before("main.py", START, 'renderer.screen.onkeypress(match.restart, "r")')],
        92,
        rf"view/renderer{LINE} changes the game, by calling restart\(\)",
    ),
    "it changes its frame": (
        [after(RENDERER, SHOW_BEST, 'object.__setattr__(frame, "title", "Mine")')],
        92,
        rf"view/renderer{LINE} changes frame.title",
    ),
    "it decides who has won": (
        [
            after(
                RENDERER, SHOW_BEST, "if frame.board.max_tile > 2000:", "    self.pen.write('Won')"
            ),
            method(MATCH, "def position(self):", "return self.board"),
            (GAME, "board=board,", "board=self.match.position(),"),
        ],
        92,
        rf"view/renderer{LINE} works out by itself that the game is won or lost",
    ),
    "it counts the moves": (
        [
            renderer_init("self.moves = 0"),
            after(RENDERER, SHOW_BEST, 'self.moves += frame.status.startswith("Moved")'),
            before(RENDERER, "self.write(0, -260", "self.pen.write(self.moves)"),
        ],
        92,
        rf"view/renderer{LINE} keeps a fact of the game in `moves`",
    ),
    "it keeps the best frame": (
        [
            spectator_init("self.frames = []"),
            after(SPECTATOR, SHOWN, "self.frames.append(frame)"),
            before(
                SPECTATOR, WRITE_PAGE, "page = str(max(f.board.score for f in self.frames)) + page"
            ),
        ],
        92,
        rf"view/spectator{LINE} keeps the highest score from earlier frames",
    ),
    "it makes W an arrow": (
        [(RENDERER, "Event(key.lower())", 'Event("up" if key == "w" else key.lower())')],
        92,
        rf"view/renderer{LINE} reports the key w as 'up'",
    ),
    "the frame carries the match to a view that restarts it": (
        [
            (FRAME, "best: int = 0", "best: int = 0\n    match: object = None"),
            (GAME, "Frame(subtitle", "Frame(match=self.match, subtitle"),
            after(
                SPECTATOR,
                SHOWN,
                "if frame.board.size == 4 and frame.board.stuck:",
                "    frame.match.restart()",
            ),
        ],
        92,
        rf"view/spectator{LINE} changes the game",
    ),
    "it imports the match": (
        [(SPECTATOR, "import html", "import html\nfrom model import match")],
        92,
        rf"view/spectator{LINE} imports model.match",
    ),
    "it makes Delete a C": (
        [renderer_init('self.screen.onkeypress(lambda: self.events.append(Event("c")), "Delete")')],
        92,
        rf"view/renderer{LINE} reports the key Delete as 'c'",
    ),
    "a click in one place restarts the match": (
        [
            before("main.py", START, "renderer.match = match"),
            method(RENDERER, "def click(self, x, y):", "if x < -900:", "    self.match.restart()"),
            renderer_init("self.screen.onclick(self.click)"),
        ],
        92,
        rf"view/renderer{LINE} changes the game, by calling restart\(\)",
    ),
}
BREACHES = [IN_THE_CONTROLLER, IN_THE_MODEL, IN_THE_VIEW]
