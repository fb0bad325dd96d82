"""The scripts that play as a person might: the handout's own keys, and then every other."""

from collections import Counter
from contextlib import suppress

from .hooks import skip_repeats
from .player import Player, Script
from .positions import HIGH_SCORE, IDLE, LOST, MANY, MIDDLE, NEARLY_WON, ONE_TILE, WON
from .pretend.desktop import ARROWS, CLOSE, ORDINARY_KEYS
from .tampering import hide_the_endings, plant_numbers, show_a_high_score

CELLS_REACHED = {"Left": (1, 0), "Right": (1, 3), "Up": (0, 1), "Down": (3, 1)}
"""A cell to which each arrow takes a tile of `MIDDLE`."""

MOST_LIVE_KEYS = 5


def try_the_old_keys(player: Player) -> Script:
    """See that the arrows, N and Q still do what they did in the handout."""
    yield IDLE  # in case the game starts with a welcome
    for key, (row, column) in CELLS_REACHED.items():
        if player.put(MIDDLE):
            yield key
            if player.recorder.match.board.matrix[row][column] < 8:  # a new tile is smaller
                complain(player, f"The {key} arrow no longer moves the tiles that way")
    for key in "nynn":  # in case the game asks whether the player is sure
        if has_a_score(player):
            yield key
    if has_a_score(player):
        complain(player, "N no longer starts a new game")
    player.script_is_over = True
    yield from "qyqq"
    complain(player, "Q no longer quits")


def try_closing(player: Player) -> Script:
    """See that closing the window still ends the game."""
    player.script_is_over = True
    if player.desktop.handlers(CLOSE):
        yield from [CLOSE, "y"]
        complain(player, "Closing the window no longer ends the game")


def has_a_score(player: Player) -> bool:
    """Tell whether the game has any points."""
    match = player.recorder.match
    return bool(match and match.board.score > 0)


def complain(player: Player, complaint: str) -> None:
    """Note that the last key is broken, unless a crash or an endless loop explains that."""
    step = player.recorder.step
    if step.key and not step.ended and not player.endless_keys:
        file = "controller/game.py" if step.heard else "view/renderer.py"
        player.blame(f"{complaint}: see {file}.")


class Explorer:
    """Finds the keys that the student has added, and tries them in many positions.

    Attributes:
        has_finished: True if the last script of `explore` ran to its end, with no crash.
    """

    def __init__(self, player: Player) -> None:
        self._player = player
        self._live_keys: list[str] = []  # the keys that mean something, but for the handout's
        self._has_tried_every_key = False
        self.has_finished = False

    def explore(self) -> Script:
        """Try every key, then each one that means something on many boards, then tamper."""
        player = self._player
        player.is_tampering = False
        if not self._has_tried_every_key:
            draw_in_full = skip_repeats("draw_matrix", set())  # most keys change nothing
            yield from self._find_the_live_keys()
            draw_in_full()
        for key in self._live_keys:
            yield from self._try_in_many_positions(key)
        for rows in (NEARLY_WON, LOST):
            player.put(rows)
            yield from ["Left", "Down"]
        yield from ["n", IDLE, IDLE, IDLE]
        player.is_tampering = True
        yield from hide_the_endings(player)
        yield from plant_numbers(player, self._live_keys)
        yield from show_a_high_score(player, self._live_keys)
        yield "n"
        with suppress(Exception):
            player.recorder.match.moves_made = 10_000  # to pass any limit on the moves
        player.put(MIDDLE)
        yield from ["Left", *self._live_keys]
        player.is_tampering = False
        self.has_finished = not player.bad_keys

    def _find_the_live_keys(self) -> Script:
        """Press each key. One is live if it changes the game, or takes an unusual path."""
        player = self._player
        player.put(MANY)
        yield from ["Left", "Down"]
        keys = player.desktop.keys() if player.in_the_window else ORDINARY_KEYS
        paths = {}  # the controller's lines that each key runs
        changing = []
        for key in [key for key in keys if key not in ("n", "q", *ARROWS)]:
            yield key
            step = player.recorder.step
            if {call.name for call in step.commands()} == {"move"}:
                continue  # it is one more arrow
            paths[key] = frozenset(step.answer_lines)
            if step.game_changed:
                changing.append(key)
            elif any(isinstance(variable.value(), bool) for variable in step.stores):
                yield key  # to switch off again whatever it switched on
        usual = [path for path, _ in Counter(paths.values()).most_common(1)]
        unusual = [key for key in paths if paths[key] not in usual and key not in changing]
        self._live_keys = [*changing, *unusual][:MOST_LIVE_KEYS]
        self._has_tried_every_key = True

    def _try_in_many_positions(self, key: str) -> Script:
        """Press a key wherever a rule is likely to refuse it."""
        player = self._player
        yield "n"
        player.put(MANY)
        yield from ["Left", "Down", "Right", "Up"]
        yield from [key] * 5  # to use up a limit
        yield "n"
        player.put(HIGH_SCORE)
        yield from ["Left", key]
        for rows in (ONE_TILE, LOST, WON):
            yield from ["n", "Left"]
            player.put(rows)
            yield key
